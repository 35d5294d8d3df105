// node.h: runs a program as Node would: its globals, its modules and its event loop.
//
// A NodeHost belongs to the thread of its Vm. A process creates one, which owns the standard streams and the
// signal handlers, and each Worker gets another. Every hook is called on its host's thread and may be NULL.
#pragma once

#include "runtime/base/text.h"
#include "runtime/include/value.h"
#include "runtime/include/vm.h"

typedef struct NodeHost NodeHost;
struct uv_loop_s;

typedef enum {
    NODE_ENTRY_FILE,  // arguments[0] names the main module.
    NODE_ENTRY_EVAL,  // -e: runs `source`.
    NODE_ENTRY_PRINT, // -p: runs `source` and prints its value.
    NODE_ENTRY_STDIN, // Runs what standard input holds.
    NODE_ENTRY_REPL,
    NODE_ENTRY_TEST, // --test: `arguments` are test files and folders.
    NODE_ENTRY_NONE, // Runs the preloads alone, for code that clients send: its uncaught errors are only printed.
} NodeEntry;

typedef struct {
    const char *const *items;
    size_t count;
} NodeStrings;

typedef enum {
    NODE_EXIT_NORMAL,    // The loop ran dry.
    NODE_EXIT_REQUESTED, // process.exit.
    NODE_EXIT_UNCAUGHT,  // An uncaught exception, already printed.
    NODE_EXIT_SIGNAL,    // A fatal signal with no listener; `status` is 128 plus its number.
} NodeExit;

typedef struct NodeHooks {
    void *data; // The first argument of every hook.

    // The preloads have run, and the main script is about to be loaded.
    void (*before_main)(void *data);
    // The main script is compiled, and the next statement to run outside Node's library is the
    // program's first. `path` is NULL for a program that is not a file.
    void (*main_compiled)(void *data, const char *path);

    // A method of the global console was called. `type` is the protocol's name for it: "log",
    // "warning", "error", "dir", "table", "startGroup" and so on.
    void (*console_called)(void *data, const char *type, const Value *arguments, size_t count);
    // An exception or a rejection that nothing handled, before it is printed.
    void (*uncaught_exception)(void *data, Value exception);
    // A file's module has run. `exports` is module.exports, or an ES module's namespace.
    void (*module_loaded)(void *data, const char *path, Value exports, bool is_es_module);

    // Called once, after the 'exit' listeners, however the program ends. It may be called from deep
    // inside a script, and may block and use the Vm. When it returns, the process ends with `status`
    // (or by the signal), so this is the place to save a profile or to wait for a debugger.
    void (*exiting)(void *data, NodeExit reason, int status);

    // Called on a new Worker's thread, before any code of the program: fills the hooks of its host, which start out
    // empty. Its `exiting` comes when that thread ends, before its parent's. Nested workers use this same hook.
    void (*worker_starting)(void *data, Vm *vm, NodeHost *node, struct NodeHooks *hooks);

    // v8.takeCoverage, and v8.stopCoverage.
    void (*take_coverage)(void *data);
    void (*stop_coverage)(void *data);

    // node:inspector. `inspector_connect` opens an in-process client whose replies and events, as
    // JSON text, go to `receive`; it may be called from inside `inspector_dispatch`.
    void *(*inspector_connect)(void *data, void (*receive)(void *receiver, const char *message, size_t size),
                               void *receiver);
    void (*inspector_dispatch)(void *data, void *client, const char *message, size_t size);
    void (*inspector_disconnect)(void *data, void *client);
    // inspector.open, close, url and waitForDebugger. `inspector_open` prints its own complaint and
    // returns false if it cannot listen; `inspector_url` is NULL while nothing listens.
    bool (*inspector_open)(void *data, const char *host, int port);
    void (*inspector_close)(void *data);
    const char *(*inspector_url)(void *data);
    void (*inspector_wait)(void *data);
    // process.debugPort: sets it unless `port` is negative, and gives it.
    int (*inspector_port)(void *data, int port);
    // Sends an event of the Network domain, unless `method` is NULL. Returns whether any client listens.
    bool (*inspector_network_event)(void *data, const char *method, const char *members);
} NodeHooks;

// Everything is borrowed, and must outlive the NodeHost.
typedef struct {
    NodeEntry entry;
    const char *source;         // For NODE_ENTRY_EVAL and NODE_ENTRY_PRINT.
    const char *program_name;   // argv[0] of the process: process.argv0.
    const char *executable;     // process.execPath. NULL for the running program's own file.
    NodeStrings arguments;      // FILE [ARGS]: process.argv from index 1 on.
    NodeStrings exec_arguments; // The flags before FILE: process.execArgv. See node_takes_flag.
    NodeStrings preloads;       // -r, in order.
    bool catch_signals;         // Call `exiting` for a signal too, even in a busy loop.
    NodeHooks hooks;
} NodeOptions;

typedef enum { NODE_FLAG_UNKNOWN, NODE_FLAG_UNAVAILABLE, NODE_FLAG_ALONE, NODE_FLAG_WITH_VALUE } NodeFlag;

// Node's library reads some flags from `exec_arguments` by itself (--no-warnings, --import X,
// --conditions X, --test-reporter X and so on). Says whether `name`, without any "=value", is one.
NodeFlag node_takes_flag(const char *name);

// Installs Node's globals in `vm`, so that a client can evaluate before the program starts.
NodeHost *node_create(Vm *vm, const NodeOptions *options);

// Runs the program and its event loop, calls `exiting`, and returns the exit status. Does not return
// after process.exit, an uncaught exception or a signal.
int node_run(NodeHost *node);

// For a uv_async_t of the host's own, which uv_unref keeps from holding the program alive.
struct uv_loop_s *node_loop(NodeHost *node);

// From any thread: runs the Vm's interrupt handlers soon, whether it is busy or waits in its loop.
void node_interrupt(NodeHost *node);

// Zero, except in a Worker.
uint32_t node_thread_id(const NodeHost *node);
// A variable as this host's thread sees it, in new memory, or NULL.
char *node_get_variable(const NodeHost *node, const char *name);

// Runs what JavaScript left queued: process.nextTick callbacks and promise jobs. For a host that has
// run JavaScript while no script was on the stack. An exception in them is an uncaught one.
void node_run_pending(NodeHost *node);

// Runs the timers and I/O that are ready, and then node_run_pending. Does not block. For a host
// that evaluates inside `exiting`. Returns whether the loop has work left.
bool node_run_ready(NodeHost *node);

// A `require` that resolves from the current folder, for a debugger's console. May throw.
Value node_make_require(NodeHost *node);

// A command of the Network domain. Gives the members of its result as JSON text, or what went wrong, in collected
// memory.
const char *node_run_network_command(NodeHost *node, const char *command, const char *parameters, bool *has_failed);

// The source maps of the program's files, as the JSON of a coverage file's "source-map-cache". It is in
// collected memory. NULL if no file has one.
const char *node_source_map_cache(Vm *vm);

// Ends the process now, through `exiting`, without running any more JavaScript.
_Noreturn void node_exit(NodeHost *node, NodeExit reason, int status);

void node_destroy(NodeHost *node);
