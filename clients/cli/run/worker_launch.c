#include "clients/cli/run/worker_launch.h"

#include "clients/cli/run/reports.h"
#include "protocol/feedback/worker_profiles.h"
#include "server/debug_server.h"
#include "server/session.h"

typedef struct {
    DebugServer server; // First, so that the hooks of session.h can share their data.
    NodeHooks *hooks;
    Reports reports;
    WorkerRecorder *recorder;
} WorkerLaunch;

static void on_module_loaded(void *data, const char *path, Value exports, bool is_es_module)
{
    const WorkerLaunch *launch = data;
    if (worker_recorder_is_in_use(launch->recorder) || launch->server.inspector)
        recording_note_module(launch->server.vm, path, exports);
}

static void on_console_called(void *data, const char *type, const Value *arguments, size_t count)
{
    const WorkerLaunch *launch = data;
    if (launch->server.inspector)
        inspector_console_called(launch->server.inspector, type, arguments, count);
}

static void on_take_coverage(void *data)
{
    WorkerLaunch *launch = data;
    reports_take_coverage(launch->server.vm, &launch->reports);
}

static void on_stop_coverage(void *data)
{
    reports_stop_coverage(&((WorkerLaunch *)data)->reports);
}

static void on_exiting(void *data, NodeExit reason, int status)
{
    WorkerLaunch *launch = data;
    *launch->hooks = (NodeHooks){0};
    reports_save(launch->server.vm, &launch->reports);
    worker_recorder_finish(launch->recorder);
    debug_server_free(&launch->server);
}

void worker_launch(const Options *options, const ServerSettings *settings, Vm *vm, NodeHost *node, NodeHooks *hooks)
{
    WorkerLaunch *launch = NEW(WorkerLaunch);
    CLEANUP(memory_release) char *coverage_folder = node_get_variable(node, COVERAGE_VARIABLE);
    *launch = (WorkerLaunch){{*settings, vm, node}, hooks};
    launch->reports = reports_start(vm, options, coverage_folder, node_thread_id(node));
    launch->recorder = worker_recorder_start(vm, node);
    *hooks = (NodeHooks){.data = launch,
                         .console_called = on_console_called,
                         .module_loaded = on_module_loaded,
                         .exiting = on_exiting,
                         .take_coverage = on_take_coverage,
                         .stop_coverage = on_stop_coverage};
    session_install_hooks(hooks);
}
