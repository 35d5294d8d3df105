// snapshot_queue.h: keeps a queue of requests for snapshots from stalling the program.
//
// A snapshot that was begun after a request came is as good an answer to it as a new one. So requests that wait
// together share one result. And the program gets as much time between snapshots as they take.
#pragma once

#include "protocol/inspector_state.h"

typedef void SnapshotWriter(Client *client, const cJSON *parameters, JsonWriter *value);

// Writes the value of `key`, by `write` or from a shared result. Equal keys, sessions and parameters ask for the same.
void snapshot_queue_answer(Client *client, const void *session, const cJSON *parameters, JsonWriter *result,
                           const char *key, SnapshotWriter *write);

// Frees the shared result: at once, or when no request has wanted it for a while.
void snapshot_queue_clear(Inspector *inspector);
void snapshot_queue_tick(Inspector *inspector);
