// host.h: what the C half of Node's library shares: the host's state, and calls back into JavaScript.
//
// The modules are JavaScript, in lib/. They reach C through `require("native:NAME")`, which is a file
// in bindings/. A binding is thin: it takes arguments that lib/ has checked, and reports a failed
// system call as libuv's negative error number, from which lib/ makes the error.
#pragma once

#include <uv.h>

#include "runtime/builtins/builtin.h"
#include "runtime/include/node.h"

struct NodeHost {
    Vm *vm;
    const NodeOptions *options;
    uv_loop_t loop;
    uint64_t start_time; // By uv_hrtime.
    Object *library;     // The `module` of each part of the library that has been loaded, by name.
    Value require;       // The one that the library's modules get.
    Value run_pending;
    Array *rejections; // See lib/internal/process/rejections.js.
    bool is_exiting;

    struct Worker *worker;           // NULL on the main thread. See threads/worker.h.
    struct Environment *environment; // See threads/environment.h.
    uint32_t thread_id;
    // A worker is ending: every script is terminated at once, and callback_run calls nothing. A loop that repeats a
    // call until it no longer throws must look at this.
    bool is_stopping;
    uv_async_t waker;
    HashMap cleanups;
};

NodeHost *node_host(Vm *vm);

// Calls a hook of NodeHooks, if the host gave it.
#define NODE_HOOK(node, name, ...) \
    ((node)->options->hooks.name ? (node)->options->hooks.name((node)->options->hooks.data, ##__VA_ARGS__) : (void)0)

// The exports of lib/`name`.js, or of a binding.
Value library_require(Vm *vm, const char *name);
Value library_call(Vm *vm, const char *name, PropertyKey function, uint32_t count, const Value *arguments);
void library_start(NodeHost *node);

// For a call made with no script on the stack. If `outcome` is an exception, it goes to the program's
// 'uncaughtException' listeners, or ends the process. Returns whether it was one.
bool node_report_if_thrown(NodeHost *node, Value outcome);

// A function that the loop will call, with the AsyncLocalStorage context in which it was given.
typedef struct {
    Value function; // VALUE_EMPTY while it holds none.
    Value context;
} HeldCallback;

void callback_hold(Vm *vm, HeldCallback *callback, Value function); // Releases any that it held.
void callback_release(Vm *vm, HeldCallback *callback);
// From a libuv callback: calls it, reports what it throws, and runs the ticks and jobs that it queued.
void callback_run(Vm *vm, const HeldCallback *callback, uint32_t count, const Value *arguments);

// When a worker ends, each cleanup runs; then every handle that is still open is closed, with no callback; then
// requests finish; and last the Vm is destroyed. So a cleanup is for what other threads can reach, and for what owns
// handles that it would close later. There is one for each `data`.
void node_add_cleanup(NodeHost *node, VmCallback cleanup, void *data);
void node_remove_cleanup(NodeHost *node, void *data);
void node_run_cleanups(NodeHost *node);

// The steps of node_create and node_run, for a worker. node_start returns false if the host cannot run.
bool node_start(Vm *vm, const NodeOptions *options);
int node_run_to_end(NodeHost *node);
void node_announce_exit(NodeHost *node, NodeExit reason, int status);

// Stops the workers that this thread has started, and waits for them.
void workers_stop_all(NodeHost *node);

// Closes what is still open on it.
void loop_destroy(uv_loop_t *loop);

// Lets the engine load ES modules through lib/.
void es_modules_start(NodeHost *node);
// Calls NodeHooks.module_loaded for those that have run since the last call.
void es_modules_report(NodeHost *node);

// Signals that end the process. See NodeOptions.catch_signals.
void fatal_signals_start(NodeHost *node);
void fatal_signals_rearm(NodeHost *node, int number); // After the program has stopped listening for one.
void fatal_signals_stop(NodeHost *node);

// `{name, line, column, text}`, or undefined for a place that is not in the program's own scripts.
Value source_location_describe(Vm *vm, SourceLocation location);
// Passes `outcome` on. If it is a syntax error, its stack first gains the place and the source line.
Value syntax_error_quote(Vm *vm, Value outcome);
