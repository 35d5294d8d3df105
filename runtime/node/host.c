// The life of a program: its start, its event loop, its uncaught exceptions and its end.
#include "runtime/node/host.h"

#include <stdio.h>

#include "runtime/builtins/binary/atomics.h"
#include "runtime/interpreter/async/async_context.h"
#include "runtime/interpreter/async/promise.h"
#include "runtime/node/async_tracking.h"
#include "runtime/node/milestones.h"
#include "runtime/node/napi/addons.h"
#include "runtime/node/threads/worker.h"
#include "runtime/node/whole_process.h"

enum { EXIT_HANDLER_FAILED = 7, EXIT_BOOTSTRAP_FAILED = 10, SIGNAL_STATUS_BASE = 128 };

static void trace_host(Vm *vm, void *state)
{
    NodeHost *node = state;
    trace_cell(vm, node->library);
    trace_cell(vm, node->rejections);
    trace_value(vm, node->require);
    trace_value(vm, node->run_pending);
}

NodeHost *node_host(Vm *vm)
{
    static const Extension extension = {.size = sizeof(NodeHost), .trace = trace_host};
    return vm_extension(vm, &extension);
}

static void track_rejection(Vm *vm, void *data, Promise *promise, bool now_handled)
{
    NodeHost *node = data;
    uint32_t length = node->rejections->length;
    object_create_index(vm, &node->rejections->object, length, value_from_cell(promise));
    object_create_index(vm, &node->rejections->object, length + 1, now_handled ? VALUE_TRUE : async_context_value(vm));
}

// For when the library itself cannot print it.
static void print_plainly(Vm *vm, Value error)
{
    Value text = value_is_object(error) ? object_get(vm, value_as_object(error), KEY(vm, "stack")) : error;
    if (value_is_exception(text))
        vm_take_exception(vm);
    fprintf(stderr, "%s\n",
            value_is_string(text) ? string_to_utf8(vm, value_as_string(text), NULL) : value_describe(vm, error));
}

static Value bootstrap(NodeHost *node)
{
    Vm *vm = node->vm;
    if (node->worker)
        TRY(library_require(vm, "internal/worker/thread"));
    TRY(library_require(vm, "internal/bootstrap"));
    Value ticks = TRY(library_require(vm, "internal/ticks"));
    node->run_pending = TRY(value_get(vm, ticks, KEY(vm, "runPending")));
    return VALUE_UNDEFINED;
}

static void on_wake(uv_async_t *waker)
{
    NodeHost *node = waker->loop->data;
    if (node_report_if_thrown(node, vm_poll(node->vm)))
        return;
    atomics_settle_notified(node->vm);
    node_run_pending(node);
}

static void wake(void *node)
{
    uv_async_send(&((NodeHost *)node)->waker);
}

void node_interrupt(NodeHost *node)
{
    vm_request_interrupt(node->vm);
    wake(node);
}

bool node_start(Vm *vm, const NodeOptions *options)
{
    NodeHost *node = node_host(vm);
    node->vm = vm;
    node->options = options;
    node->start_time = uv_hrtime();
    milestone_reach(vm, MILESTONE_HOST_STARTED);
    int status = uv_loop_init(&node->loop);
    if (status < 0) {
        if (!node->worker)
            fprintf(stderr, "typescope: cannot start the event loop: %s\n", uv_strerror(status));
        return false;
    }
    node->loop.data = node;
    uv_loop_configure(&node->loop, UV_METRICS_IDLE_TIME);
    milestone_reach(vm, MILESTONE_LOOP_MADE);
    uv_async_init(&node->loop, &node->waker, on_wake);
    uv_unref((uv_handle_t *)&node->waker);
    atomics_set_waker(vm, wake, node);
    node->rejections = array_new(vm, 0);
    vm->async_context = VALUE_UNDEFINED;
    promise_set_rejection_tracker(vm, track_rejection, node);
    if (!node->worker)
        fatal_signals_start(node);
    library_start(node);
    es_modules_start(node);
    milestone_reach(vm, MILESTONE_LIBRARY_READY);
    if (value_is_exception(bootstrap(node))) {
        print_plainly(vm, vm_take_exception(vm));
        return false;
    }
    milestone_reach(vm, MILESTONE_BOOTSTRAPPED);
    if (node->worker) // Its script counts as work of the loop.
        milestone_reach(vm, MILESTONE_LOOP_STARTED);
    return true;
}

NodeHost *node_create(Vm *vm, const NodeOptions *options)
{
    if (!node_start(vm, options))
        exit(EXIT_BOOTSTRAP_FAILED);
    return node_host(vm);
}

uint32_t node_thread_id(const NodeHost *node)
{
    return node->thread_id;
}

char *node_get_variable(const NodeHost *node, const char *name)
{
    return environment_get(node->environment, name);
}

// Takes the exception. VALUE_EMPTY if it was a debugger's termination, which is nobody's error.
static Value take_error(Vm *vm)
{
    bool was_terminated = vm_is_terminating(vm);
    Value error = vm_take_exception(vm);
    return was_terminated ? VALUE_EMPTY : error;
}

bool node_report_if_thrown(NodeHost *node, Value outcome)
{
    if (LIKELY(!value_is_exception(outcome)))
        return false;
    Vm *vm = node->vm;
    SourceLocation thrown_at = vm->exception_location;
    Value error = take_error(vm);
    if (error == VALUE_EMPTY || node->is_stopping)
        return true;
    Value location = source_location_describe(vm, thrown_at);
    outcome = library_call(vm, "internal/process/uncaught", KEY(vm, "handleUncaught"),
                           ARGUMENTS(error, LITERAL(vm, "uncaughtException"), location));
    Value second_error = value_is_exception(outcome) ? take_error(vm) : VALUE_EMPTY;
    if (second_error != VALUE_EMPTY) {
        print_plainly(vm, error);
        print_plainly(vm, second_error);
        if (!node->worker)
            node_exit(node, NODE_EXIT_UNCAUGHT, EXIT_HANDLER_FAILED);
        worker_exit(node, EXIT_HANDLER_FAILED);
        vm_take_exception(vm);
    }
    return true;
}

void node_run_pending(NodeHost *node)
{
    if (vm_is_running(node->vm))
        return;
    while (!node->is_stopping &&
           node_report_if_thrown(node, vm_call(node->vm, node->run_pending, VALUE_UNDEFINED, NO_ARGUMENTS)))
        continue;
    if (!node->is_stopping)
        es_modules_report(node);
}

void callback_hold(Vm *vm, HeldCallback *callback, Value function)
{
    function = async_tracking_wrap(vm, function);
    callback_release(vm, callback);
    *callback = (HeldCallback){function, async_context_capture(vm, "I/O")};
    vm_retain(vm, callback->function);
    vm_retain(vm, callback->context);
}

void callback_release(Vm *vm, HeldCallback *callback)
{
    if (callback->function == VALUE_EMPTY)
        return;
    async_tracking_release(vm, callback->function);
    vm_release(vm, callback->function);
    vm_release(vm, callback->context);
    callback->function = VALUE_EMPTY;
}

void callback_run(Vm *vm, const HeldCallback *callback, uint32_t count, const Value *arguments)
{
    NodeHost *node = node_host(vm);
    if (callback->function == VALUE_EMPTY || node->is_stopping)
        return;
    Value outer_context = vm->async_context;
    vm->async_context = callback->context;
    node_report_if_thrown(node, vm_call(vm, callback->function, VALUE_UNDEFINED, count, arguments));
    node_run_pending(node);
    vm->async_context = outer_context;
}

// One of the steps in lib/internal/main.js.
static Value run_step(NodeHost *node, PropertyKey name)
{
    if (node->is_stopping)
        return VALUE_UNDEFINED;
    Value result = library_call(node->vm, "internal/main", name, NO_ARGUMENTS);
    return node_report_if_thrown(node, result) ? VALUE_UNDEFINED : result;
}

void node_announce_exit(NodeHost *node, NodeExit reason, int status)
{
    if (node->is_exiting)
        return;
    node->is_exiting = true;
    if (!node->worker)
        uv_tty_reset_mode();
    // A signal often comes twice, from the terminal and from a parent. The second must not cut the saving short.
    if (!node->worker)
        fatal_signals_defer(node);
    workers_stop_all(node);
    es_modules_report(node);
    NODE_HOOK(node, exiting, reason, status);
}

int node_run_to_end(NodeHost *node)
{
    Vm *vm = node->vm;
    run_step(node, KEY(vm, "start"));
    node_run_pending(node);
    milestone_reach(vm, MILESTONE_LOOP_STARTED);
    do {
        uv_run(&node->loop, UV_RUN_DEFAULT);
        on_wake(&node->waker); // The last worker may have notified a waitAsync just before it ended.
        if (uv_loop_alive(&node->loop))
            continue;
        run_step(node, KEY(vm, "beforeExit"));
        node_run_pending(node);
    } while (uv_loop_alive(&node->loop) && !node->is_stopping);
    milestone_reach(vm, MILESTONE_LOOP_ENDED);
    Value finished = run_step(node, KEY(vm, "finish"));
    return value_is_number(finished) ? (int)value_as_integer(finished) : 0;
}

int node_run(NodeHost *node)
{
    int status = node_run_to_end(node) & 0xFF;
    node_announce_exit(node, NODE_EXIT_NORMAL, status);
    addons_stop(node->vm);
    return status;
}

struct uv_loop_s *node_loop(NodeHost *node)
{
    return &node->loop;
}

bool node_run_ready(NodeHost *node)
{
    uv_run(&node->loop, UV_RUN_NOWAIT);
    node_run_pending(node);
    return uv_loop_alive(&node->loop);
}

Value node_make_require(NodeHost *node)
{
    return library_call(node->vm, "internal/main", KEY(node->vm, "makeRequire"), NO_ARGUMENTS);
}

void node_exit(NodeHost *node, NodeExit reason, int status)
{
    node_announce_exit(node, reason, status);
    if (reason == NODE_EXIT_SIGNAL) {
        // The parent should see a death by signal, not a status.
        fflush(NULL);
        signal(status - SIGNAL_STATUS_BASE, SIG_DFL);
        raise(status - SIGNAL_STATUS_BASE);
    }
    exit(status);
}

static void close_handle(uv_handle_t *handle, void *data)
{
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void loop_destroy(uv_loop_t *loop)
{
    // A request that finishes may open another handle, and a uv_stop may still be pending.
    do {
        uv_walk(loop, close_handle, NULL);
        uv_run(loop, UV_RUN_ONCE);
    } while (uv_loop_close(loop) == UV_EBUSY);
}

void node_add_cleanup(NodeHost *node, VmCallback cleanup, void *data)
{
    hash_map_insert(&node->cleanups, (uintptr_t)data)->number = (uintptr_t)cleanup;
}

void node_remove_cleanup(NodeHost *node, void *data)
{
    if (hash_map_find(&node->cleanups, (uintptr_t)data))
        hash_map_remove(&node->cleanups, (uintptr_t)data);
}

void node_run_cleanups(NodeHost *node)
{
    workers_stop_all(node);
    atomics_abandon_waits(node->vm);
    HashMap cleanups = node->cleanups;
    node->cleanups = (HashMap){0};
    HASH_MAP_FOR_EACH (entry, &cleanups)
        ((VmCallback)(uintptr_t)entry->number)(node->vm, value_as_cell(entry->key));
    hash_map_free(&cleanups);
}

void node_destroy(NodeHost *node)
{
    if (!node->worker)
        fatal_signals_stop(node);
    addons_stop(node->vm);
    node_run_cleanups(node);
    if (node->loop.data)
        loop_destroy(&node->loop);
}
