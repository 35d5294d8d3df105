#include "clients/cli/run/launch.h"

#include <errno.h>
#include <unistd.h>

#include "clients/cli/page_typings.h"
#include "clients/cli/run/reports.h"
#include "clients/cli/run/worker_launch.h"
#include "protocol/feedback/recording.h"
#include "runtime/include/node_process.h"
#include "runtime/include/stack_size.h"
#include "server/debug_server.h"
#include "server/open_signal.h"
#include "server/session.h"

enum { V8_STACK_KILOBYTES = 984 }; // The default of --stack-size.

typedef struct {
    DebugServer server; // First, so that the hooks of session.h can share their data.
    const Options *options;
    LaunchHooks hooks;
    Reports reports;
    bool has_finished;
} Launch;

static DebugServer *server_of(void *launch)
{
    return &((Launch *)launch)->server;
}

// Saves all that there is to save. Returns the exit status.
static int finish(Launch *launch, int status)
{
    Vm *vm = launch->server.vm;
    if (launch->has_finished)
        return status;
    launch->has_finished = true;
    reports_save(vm, &launch->reports);
    return launch->hooks.after_end ? launch->hooks.after_end(vm, status, launch->hooks.context) : status;
}

static void on_exiting(void *data, NodeExit reason, int status)
{
    Launch *launch = data;
    int final_status = finish(launch, status);
    if (reason == NODE_EXIT_SIGNAL)
        return;
    fflush(stdout);
    node_signals_release();
    debug_server_linger(&launch->server, launch->hooks.stays_up);
    if (final_status != status)
        exit(final_status);
}

static void on_out_of_memory(Vm *vm, void *data)
{
    finish(data, EXIT_OUT_OF_MEMORY);
}

static void on_main_compiled(void *data, const char *path)
{
    const Launch *launch = data;
    if (launch->options->inspect == INSPECT_BREAK)
        inspector_break_on_start(launch->server.inspector);
}

static void on_console_called(void *data, const char *type, const Value *arguments, size_t count)
{
    if (server_of(data)->inspector)
        inspector_console_called(server_of(data)->inspector, type, arguments, count);
}

static void on_uncaught_exception(void *data, Value exception)
{
    if (server_of(data)->inspector)
        inspector_exception_thrown(server_of(data)->inspector, exception);
}

static void on_module_loaded(void *data, const char *path, Value exports, bool is_es_module)
{
    const Launch *launch = data;
    if (launch->hooks.before_start || launch->server.inspector)
        recording_note_module(launch->server.vm, path, exports);
}

static void on_worker_starting(void *data, Vm *vm, NodeHost *node, NodeHooks *hooks)
{
    const Launch *launch = data;
    worker_launch(launch->options, &launch->server.settings, vm, node, hooks);
}

static void on_take_coverage(void *data)
{
    reports_take_coverage(server_of(data)->vm, &((Launch *)data)->reports);
}

static void on_stop_coverage(void *data)
{
    reports_stop_coverage(&((Launch *)data)->reports);
}

static NodeEntry entry_of(const Options *options, bool stays_up)
{
    if (options->test)
        return NODE_ENTRY_TEST;
    if (options->evaluate)
        return options->print ? NODE_ENTRY_PRINT : NODE_ENTRY_EVAL;
    if (options->operands.count)
        return strcmp(options->operands.items[0], "-") == 0 ? NODE_ENTRY_STDIN : NODE_ENTRY_FILE;
    if (options->print)
        options_refuse("-p requires an argument");
    if (stays_up)
        return NODE_ENTRY_NONE;
    return options->interactive || isatty(STDIN_FILENO) ? NODE_ENTRY_REPL : NODE_ENTRY_STDIN;
}

// A name that the parent chose for this process is kept.
static const char *program_name_of(const Launch *launch)
{
    bool has_own_name = strcmp(program_invocation_short_name, "typescope") == 0;
    return has_own_name && launch->hooks.executable ? launch->hooks.executable : program_invocation_name;
}

static NodeOptions node_options_of(Launch *launch)
{
    const Options *options = launch->options;
    NodeOptions node_options = {
        .entry = entry_of(options, launch->hooks.stays_up),
        .source = options->evaluate,
        .program_name = program_name_of(launch),
        .executable = launch->hooks.executable,
        .arguments = {options->operands.items, options->operands.count},
        .exec_arguments = {options->flags.items, options->flags.count},
        .preloads = {options->requires.items, options->requires.count},
        .catch_signals = launch->hooks.after_end || launch->reports.sampler || launch->reports.coverage,
        .hooks = {.data = launch,
                  .main_compiled = on_main_compiled,
                  .console_called = on_console_called,
                  .uncaught_exception = on_uncaught_exception,
                  .module_loaded = on_module_loaded,
                  .exiting = on_exiting,
                  .worker_starting = on_worker_starting,
                  .take_coverage = on_take_coverage,
                  .stop_coverage = on_stop_coverage},
    };
    session_install_hooks(&node_options.hooks);
    return node_options;
}

static VmOptions vm_options_of(const Options *options)
{
    JitMode eager_mode = options->jit_always ? JIT_ALWAYS : JIT_WHEN_HOT;
    return (VmOptions){
        .heap_limit = (size_t)options->heap_megabytes << 20,
        .gc_stress = options->gc_stress,
        .jit_mode = options->jitless ? JIT_NEVER : eager_mode,
        .trace_tiering = options->trace_tiering,
        .allow_natives = options->allow_natives_syntax,
        .expose_gc = options->expose_gc,
        .print_ast = options->print_ast,
        .print_bytecode = options->print_bytecode,
    };
}

static ServerSettings server_settings_of(const Options *options)
{
    const char *program = options->operands.count && !options->evaluate ? options->operands.items[0] : NULL;
    const char *ways = options->publish_uid ?: "stderr,http";
    static const char *const choices[] = {"stderr", "http", "stderr,http", "http,stderr"};
    size_t choice = 0;
    while (choice < COUNT_OF(choices) && strcmp(ways, choices[choice]) != 0)
        choice++;
    if (choice == COUNT_OF(choices))
        options_refuse("--inspect-publish-uid takes stderr, http or both, not '%s'", ways);
    return (ServerSettings){program,
                            options->host,
                            options->port,
                            &options->allowed_origins,
                            &page_typings,
                            .is_unannounced = !strstr(ways, "stderr"),
                            .is_unlisted = !strstr(ways, "http")};
}

// Whether --test only starts the processes that run the tests, which then have the debugger's port.
static bool only_starts_tests(const Options *options)
{
    for (size_t index = 0; index < options->flags.count; index++) {
        const char *word = options->flags.items[index];
        bool is_value = index > 0 && strstr(options->flags.items[index - 1], "test-isolation") && !strcmp(word, "none");
        if (is_value || strstr(word, "test-isolation=none"))
            return false;
    }
    return options->test;
}

// False if the program must not run without the server that could not be started.
static bool start_serving(Launch *launch, NodeEntry entry)
{
    DebugServer *server = &launch->server;
    const Options *options = launch->options;
    if ((!options->inspect || only_starts_tests(options)) && !launch->hooks.stays_up)
        return true;
    if (!debug_server_open(server, options->host, options->port))
        return options->inspect == INSPECT_LISTEN && !launch->hooks.stays_up;
    if (launch->hooks.stays_up)
        endpoint_print_page(&server->endpoint);
    if (entry == NODE_ENTRY_NONE)
        uv_ref((uv_handle_t *)&server->waker); // All the code will come from clients.
    if (options->inspect >= INSPECT_WAIT)
        inspector_wait_for_client(server->inspector);
    return true;
}

int launch_program(const Options *options, const LaunchHooks *hooks)
{
    // A process runs one program, and the system frees its heap faster than the engine could.
    static Launch launch;
    static NodeOptions node_options;
    VmOptions vm_options = vm_options_of(options);
    Vm *vm = vm_create(&vm_options);
    if (options->stack_kilobytes)
        vm_scale_stack(vm, (double)options->stack_kilobytes / V8_STACK_KILOBYTES);
    launch.hooks = hooks ? *hooks : (LaunchHooks){0};
    launch.options = options;
    launch.server = (DebugServer){server_settings_of(options), vm, .is_quiet = launch.hooks.stays_up};
    launch.reports = reports_start(vm, options, getenv(COVERAGE_VARIABLE), 0);
    vm_set_out_of_memory_handler(vm, on_out_of_memory, &launch);
    if (launch.hooks.before_start)
        launch.hooks.before_start(vm, launch.hooks.context);

    node_options = node_options_of(&launch);
    launch.server.node = node_create(vm, &node_options);
    open_signal_start(&launch.server, !options->ignores_open_signal);
    return start_serving(&launch, node_options.entry) ? node_run(launch.server.node) : EXIT_CANNOT_LISTEN;
}
