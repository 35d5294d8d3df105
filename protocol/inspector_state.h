// inspector_state.h: what the dispatcher and V8's domains share.
#pragma once

#include "protocol/inspector.h"
#include "runtime/base/vector.h"

enum { CONTEXT_ID = 1 };

struct Client {
    Inspector *inspector;
    Channel channel;
    int request_id;
    unsigned holds; // While it is held, its memory outlives its connection.
    bool has_left;
    int64_t arrival_time;     // Of the message that is being dispatched, or zero if it has not waited.
    int64_t last_change_time; // When the last of its commands ended that was not for a snapshot.
    bool is_only_reading;     // Its current command is for a snapshot.
    void *states[];           // One for each of protocol_domains.
};

struct Inspector {
    Vm *vm;
    InspectorHost host;
    cJSON *schema;
    VECTOR(Client *) clients; // With NULL where one has left, so that they may leave during a loop.
    char unique_id[17];

    Client *commanding_client; // Whose command is the innermost that is running, or NULL.
    unsigned command_depth;
    int64_t command_start; // Of the innermost, in the thread's CPU time. Zero once it has paused.
    bool is_waiting_for_client;
    bool is_polling;
    bool wants_termination;
    bool has_ended;
    int last_exception_id;

    int64_t program_due_time; // By then the program has had as long as the snapshots took.
    struct SharedResult *shared_result;

    struct ConsoleHistory *console;
    struct Debugger *debugger;
};

// The clients that are connected, each held while the body runs. The body must not leave the loop.
#define FOR_EACH_CLIENT(client, inspector)                                                         \
    for (size_t client##_index = 0; client##_index < (inspector)->clients.count; client##_index++) \
        for (Client *client = client_hold((inspector)->clients.items[client##_index]); client;     \
             client_release(client), client = NULL)

Client *client_hold(Client *client); // May be NULL.
void client_release(Client *client);

// An error whose message is made for the occasion. It lasts until the next.
PRINTF_LIKE(1, 2) Reply reply_error_format(const char *format, ...);

// For a command that needs nothing done.
Reply command_accept(Client *client, const cJSON *parameters, JsonWriter *result);

// Sends an event that has no parameters.
void client_notify(Client *client, const char *method);

// After a command has run JavaScript.
void inspector_run_pending(Inspector *inspector);
// One turn of the loop that serves clients while the program waits.
void inspector_serve(Inspector *inspector);
