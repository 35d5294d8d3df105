#include "protocol/feedback/snapshot_queue.h"

#include "runtime/base/clock.h"

enum {
    FREE_MICROSECONDS = 100000, // So much may be owed to the program before messages wait. Small snapshots never do.
    KEPT_MICROSECONDS = MICROSECONDS_PER_SECOND,
};

typedef struct SharedResult {
    const char *key;
    const void *session;
    cJSON *parameters;
    int64_t begin_time;
    int64_t last_use_time;
    JsonWriter value;
} SharedResult;

void snapshot_queue_clear(Inspector *inspector)
{
    SharedResult *shared = inspector->shared_result;
    if (!shared)
        return;
    cJSON_Delete(shared->parameters);
    json_writer_free(&shared->value);
    free(shared);
    inspector->shared_result = NULL;
}

void snapshot_queue_tick(Inspector *inspector)
{
    const SharedResult *shared = inspector->shared_result;
    if (shared && clock_microseconds(CLOCK_MONOTONIC) >
                      MAXIMUM(shared->last_use_time, inspector->program_due_time) + KEPT_MICROSECONDS)
        snapshot_queue_clear(inspector);
}

// The result must also show what the client's earlier commands did.
static bool answers(const SharedResult *shared, const Client *client, const void *session, const cJSON *parameters,
                    const char *key)
{
    return shared && client->arrival_time &&
           MAXIMUM(client->arrival_time, client->last_change_time) < shared->begin_time &&
           strcmp(shared->key, key) == 0 && shared->session == session &&
           (parameters ? cJSON_Compare(shared->parameters, parameters, true) : !shared->parameters);
}

// Only the latest is owed in full, since those before it may have been taken while the program was paused.
static void charge(Inspector *inspector, int64_t began, int64_t cost)
{
    int64_t already_owed = MINIMUM(MAXIMUM(inspector->program_due_time - began, 0), FREE_MICROSECONDS);
    inspector->program_due_time = began + cost + already_owed + cost;
}

void snapshot_queue_answer(Client *client, const void *session, const cJSON *parameters, JsonWriter *result,
                           const char *key, SnapshotWriter *write)
{
    Inspector *inspector = client->inspector;
    int64_t began = clock_microseconds(CLOCK_MONOTONIC);
    if (!answers(inspector->shared_result, client, session, parameters, key)) {
        snapshot_queue_clear(inspector);
        SharedResult *fresh = NEW(SharedResult);
        *fresh = (SharedResult){key, session, cJSON_Duplicate(parameters, true), began, .value = {.may_fail = true}};
        write(client, parameters, &fresh->value);
        inspector->shared_result = fresh;
    }
    SharedResult *shared = inspector->shared_result;
    if (shared->value.has_failed)
        result->has_failed = true;
    else
        json_raw(result, key, shared->value.buffer.bytes, shared->value.buffer.size);
    client->is_only_reading = true;
    shared->last_use_time = clock_microseconds(CLOCK_MONOTONIC);
    // A client inside the program is the program, and has no queue.
    if (client->arrival_time)
        charge(inspector, began, shared->last_use_time - began);
    if (!client->arrival_time || result->has_failed || (parameters && !shared->parameters))
        snapshot_queue_clear(inspector);
}

bool inspector_owes_program_a_turn(const Inspector *inspector)
{
    return inspector->program_due_time > clock_microseconds(CLOCK_MONOTONIC) + FREE_MICROSECONDS;
}
