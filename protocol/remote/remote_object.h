// remote_object.h: values as the protocol's RemoteObject, and back from its CallArgument.
#pragma once

#include "protocol/inspector_state.h"
#include "runtime/include/inspect.h"

// For whom values are written, and how.
typedef struct {
    Client *client;
    const char *group; // That the ids go into, or NULL.
    bool with_preview;
} Mirror;

// Runs no JavaScript. Returns the id that it gave the value, or zero if it needs none.
uint64_t remote_write(const Mirror *mirror, JsonWriter *writer, const char *key, Value value);
// The same without the braces.
uint64_t remote_write_members(const Mirror *mirror, JsonWriter *writer, Value value);

// `type` and `subtype`.
void remote_write_kind(JsonWriter *writer, Value value);

// preview.c: an ObjectPreview.
void remote_write_preview(Vm *vm, JsonWriter *writer, const char *key, Value value);

// by_value.c: a RemoteObject that holds a copy. Runs getters, so it belongs inside an evaluation.
// Returns VALUE_EXCEPTION if one throws; any other failure is in `failure`.
Value remote_write_by_value(Client *client, JsonWriter *writer, const char *key, Value value, Reply *failure);
Reply remote_read_argument(Client *client, const cJSON *argument, Value *value);
