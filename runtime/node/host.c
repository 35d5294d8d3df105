// The life of a program: its start, its event loop, its uncaught exceptions and its end.
#include "runtime/node/host.h"

#include <stdio.h>

#include "runtime/interpreter/async/async_context.h"
#include "runtime/interpreter/async/promise.h"
#include "runtime/node/napi/addons.h"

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
    object_create_index(vm, &node->rejections->object, length + 1, value_from_bool(now_handled));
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
    TRY(library_require(vm, "internal/bootstrap"));
    Value ticks = TRY(library_require(vm, "internal/ticks"));
    node->run_pending = TRY(value_get(vm, ticks, KEY(vm, "runPending")));
    return VALUE_UNDEFINED;
}

NodeHost *node_create(Vm *vm, const NodeOptions *options)
{
    NodeHost *node = node_host(vm);
    node->vm = vm;
    node->options = options;
    node->start_time = uv_hrtime();
    int status = uv_loop_init(&node->loop);
    if (status < 0) {
        fprintf(stderr, "typescope: cannot start the event loop: %s\n", uv_strerror(status));
        exit(EXIT_BOOTSTRAP_FAILED);
    }
    node->loop.data = node;
    node->rejections = array_new(vm, 0);
    vm->async_context = VALUE_UNDEFINED;
    promise_set_rejection_tracker(vm, track_rejection, node);
    fatal_signals_start(node);
    library_start(node);
    es_modules_start(node);
    if (value_is_exception(bootstrap(node))) {
        print_plainly(vm, vm_take_exception(vm));
        exit(EXIT_BOOTSTRAP_FAILED);
    }
    return node;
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
    if (error == VALUE_EMPTY)
        return true;
    Value location = source_location_describe(vm, thrown_at);
    outcome = library_call(vm, "internal/process/uncaught", KEY(vm, "handleUncaught"),
                           ARGUMENTS(error, LITERAL(vm, "uncaughtException"), location));
    Value second_error = value_is_exception(outcome) ? take_error(vm) : VALUE_EMPTY;
    if (second_error != VALUE_EMPTY) {
        print_plainly(vm, error);
        print_plainly(vm, second_error);
        node_exit(node, NODE_EXIT_UNCAUGHT, EXIT_HANDLER_FAILED);
    }
    return true;
}

void node_run_pending(NodeHost *node)
{
    if (vm_is_running(node->vm))
        return;
    while (node_report_if_thrown(node, vm_call(node->vm, node->run_pending, VALUE_UNDEFINED, NO_ARGUMENTS)))
        continue;
    es_modules_report(node);
}

void callback_hold(Vm *vm, HeldCallback *callback, Value function)
{
    callback_release(vm, callback);
    *callback = (HeldCallback){function, async_context_capture(vm, "I/O")};
    vm_retain(vm, callback->function);
    vm_retain(vm, callback->context);
}

void callback_release(Vm *vm, HeldCallback *callback)
{
    if (callback->function == VALUE_EMPTY)
        return;
    vm_release(vm, callback->function);
    vm_release(vm, callback->context);
    callback->function = VALUE_EMPTY;
}

void callback_run(Vm *vm, const HeldCallback *callback, uint32_t count, const Value *arguments)
{
    if (callback->function == VALUE_EMPTY)
        return;
    NodeHost *node = node_host(vm);
    Value outer_context = vm->async_context;
    vm->async_context = callback->context;
    node_report_if_thrown(node, vm_call(vm, callback->function, VALUE_UNDEFINED, count, arguments));
    node_run_pending(node);
    vm->async_context = outer_context;
}

// One of the steps in lib/internal/main.js.
static Value run_step(NodeHost *node, PropertyKey name)
{
    Value result = library_call(node->vm, "internal/main", name, NO_ARGUMENTS);
    return node_report_if_thrown(node, result) ? VALUE_UNDEFINED : result;
}

static void announce_exit(NodeHost *node, NodeExit reason, int status)
{
    if (node->is_exiting)
        return;
    node->is_exiting = true;
    uv_tty_reset_mode();
    // A signal often comes twice, from the terminal and from a parent. The second must not cut the saving short.
    if (reason != NODE_EXIT_SIGNAL)
        fatal_signals_stop(node);
    es_modules_report(node);
    NODE_HOOK(node, exiting, reason, status);
}

int node_run(NodeHost *node)
{
    Vm *vm = node->vm;
    run_step(node, KEY(vm, "start"));
    node_run_pending(node);
    do {
        uv_run(&node->loop, UV_RUN_DEFAULT);
        run_step(node, KEY(vm, "beforeExit"));
        node_run_pending(node);
    } while (uv_loop_alive(&node->loop));
    Value finished = run_step(node, KEY(vm, "finish"));
    int status = value_is_number(finished) ? (int)(value_as_integer(finished) & 0xFF) : 0;
    announce_exit(node, NODE_EXIT_NORMAL, status);
    addons_stop(vm);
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
    announce_exit(node, reason, status);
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
    uv_walk(loop, close_handle, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

void node_destroy(NodeHost *node)
{
    addons_stop(node->vm);
    fatal_signals_stop(node);
    loop_destroy(&node->loop);
}
