// inspector.h: the protocol for one program, as its host sees it.
//
// The host carries whole messages in and out, and reports what the program does. All calls are made
// on the JavaScript thread.
#pragma once

#include "protocol/domain.h"
#include "protocol/profile/profile.h"
#include "runtime/include/vm.h"

typedef struct {
    void *data; // The first argument of each callback.
    const char *title;
    // While paused: waits a short while for messages, and dispatches those that come. False if none ever can.
    bool (*wait_for_messages)(void *data);
    // A command has run JavaScript with no script below it: runs the jobs that it queued.
    void (*run_pending)(void *data);
    Value (*make_require)(void *data); // For the console. May be NULL, and may throw.
    // Writes the list of Feedback.Typings for a URL, which the command-line clients know how to make. May be NULL.
    void (*write_typings)(JsonWriter *json, const char *key, Profile *profile, const char *url);
    // Gives the members of the result as JSON text, or what went wrong. May be NULL.
    const char *(*run_network_command)(void *data, const char *command, const char *parameters, bool *has_failed);
} InspectorHost;

// How messages reach one client.
typedef struct {
    void *data;
    void (*send)(void *data, Buffer *message); // May take the buffer's memory.
    void (*drop)(void *data);                  // Has it disconnected later, since an event was lost. May be NULL.
    bool is_in_process;                        // It cannot be waited for: a pause with no other client ends at once.
    void (*release)(void *data);               // It has been disconnected, and gets nothing more. May be NULL.
} Channel;

Inspector *inspector_create(Vm *vm, const InspectorHost *host);
// Disconnects the clients that are left.
void inspector_destroy(Inspector *inspector);

Client *inspector_connect(Inspector *inspector, const Channel *channel);
void inspector_dispatch(Client *client, const char *message, size_t size);
// The same for a message that has waited since then, by CLOCK_MONOTONIC. Any snapshot that is younger can answer it.
void inspector_dispatch_queued(Client *client, const Buffer *message, int64_t arrival_time);
// May be called while one of the client's commands is running. Nothing more is sent to it.
void inspector_disconnect(Client *client);
// Ten times a second, for each client that keeps up with its events.
void inspector_tick(Client *client);

// Whether further messages should wait. They do for a command that has only just started to run
// JavaScript, so that replies keep their order, but not for one that is paused or takes long.
bool inspector_is_busy(const Inspector *inspector);
// Whether messages should wait for a running program's sake: it gets as much time as snapshots have taken from it.
bool inspector_owes_program_a_turn(const Inspector *inspector);
// After dispatching from an interrupt: whether a client has asked to end the script that is running.
bool inspector_take_termination(Inspector *inspector);

// Dispatches messages until a client sends Runtime.runIfWaitingForDebugger.
void inspector_wait_for_client(Inspector *inspector);
// Pauses at the next statement, if a client has enabled the debugger.
void inspector_break_on_start(Inspector *inspector);

// `type` is the protocol's name for the console method.
void inspector_console_called(Inspector *inspector, const char *type, const Value *arguments, size_t count);
void inspector_exception_thrown(Inspector *inspector, Value exception);
// `members` are those of the event's parameters, as JSON text.
void inspector_network_event(Inspector *inspector, const char *method, const char *members);
bool inspector_watches_network(Inspector *inspector);

// The program has nothing left to run. A client that asked to hear of this may evaluate until it leaves.
void inspector_announce_end(Inspector *inspector);
bool inspector_is_end_delayed(Inspector *inspector);
// From now on nothing can be evaluated, but profiles can still be taken.
void inspector_program_ended(Inspector *inspector);
