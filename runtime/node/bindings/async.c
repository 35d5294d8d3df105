// native:async: tells lib/internal/async of promises, of held callbacks, and of resources that have ended.
#include "runtime/interpreter/async/promise_events.h"
#include "runtime/node/async_tracking.h"
#include "runtime/node/bindings/binding.h"

typedef struct {
    Value on_promise;
    Value on_hold; // VALUE_EMPTY while callbacks are not tracked.
    Value on_ended;
    bool wants_ended;
    VECTOR(double) ended; // Async ids.
    uv_idle_t idle;       // Runs while there are any.
} Tracking;

static void trace_tracking(Vm *vm, void *state)
{
    const Tracking *tracking = state;
    trace_value(vm, tracking->on_promise);
    trace_value(vm, tracking->on_hold);
    trace_value(vm, tracking->on_ended);
}

static void destroy_tracking(Vm *vm, void *state)
{
    Tracking *tracking = state;
    tracking->wants_ended = false;
    VECTOR_FREE(&tracking->ended);
}

static Tracking *tracking_of(Vm *vm)
{
    static const Extension extension = {.size = sizeof(Tracking), .trace = trace_tracking, .destroy = destroy_tracking};
    return vm_extension(vm, &extension);
}

static void terminate_again(Vm *vm, void *data)
{
    vm_remove_interrupt_handler(vm, terminate_again, NULL);
    vm_terminate(vm);
}

// For callers that cannot fail. The library catches what hooks throw, which leaves a full stack, for which the
// event is dropped, and a termination, which is raised again at the next chance.
static Value call_quietly(Vm *vm, Value function, uint32_t count, const Value *arguments)
{
    if (vm->exception != VALUE_EMPTY)
        return VALUE_UNDEFINED;
    Value result = vm_call(vm, function, VALUE_UNDEFINED, count, arguments);
    if (!value_is_exception(result))
        return result;
    if (vm_is_terminating(vm)) {
        vm_add_interrupt_handler(vm, terminate_again, NULL);
        vm_request_interrupt(vm);
    }
    vm_take_exception(vm);
    return VALUE_UNDEFINED;
}

static void on_promise_event(Vm *vm, int event, Object *promise, Object *parent)
{
    call_quietly(
        vm, tracking_of(vm)->on_promise,
        ARGUMENTS(value_from_int(event), value_from_cell(promise), parent ? value_from_cell(parent) : VALUE_UNDEFINED));
}

// watchPromises(listener) calls it with (PromiseEvent, promise, parent). Undefined ends that.
static Value async_watch_promises(Vm *vm, const Call *call)
{
    tracking_of(vm)->on_promise = call_argument(call, 0);
    vm->hooks.promise_event = value_is_callable(call_argument(call, 0)) ? on_promise_event : NULL;
    return VALUE_UNDEFINED;
}

enum { CAPTURED_FUNCTION, CAPTURED_ID };
enum { FILES_NAMED = 4 };

static Value call_tracked(Vm *vm, const Call *call)
{
    return vm_call(vm, call_captures(call)[CAPTURED_FUNCTION], call->receiver, call->count, call->arguments);
}

// tagCallback(function, asyncId) gives a function whose release ends that id.
static Value async_tag_callback(Vm *vm, const Call *call)
{
    static const Builtin row = BUILTIN_METHOD("", call_tracked, 0);
    Value id = value_from_number(argument_number(call, 1));
    return value_from_cell(native_function_new(vm, &row, ARGUMENTS(call_argument(call, 0), id)));
}

// watchCallbacks(wrap) calls it with (function, the library files on the stack, innermost first).
static Value async_watch_callbacks(Vm *vm, const Call *call)
{
    tracking_of(vm)->on_hold = call_argument(call, 0);
    return VALUE_UNDEFINED;
}

Value async_tracking_wrap(Vm *vm, Value function)
{
    Value wrap = tracking_of(vm)->on_hold;
    if (LIKELY(wrap == VALUE_EMPTY) || !value_is_callable(function))
        return function;
    Array *files = array_new(vm, 0);
    for (const Frame *frame = vm->frame; frame && files->length < FILES_NAMED; frame = frame->caller) {
        if (frame->code && frame->code->script->origin == SCRIPT_INTERNAL)
            array_append(vm, files, value_from_cell(frame->code->script->name));
    }
    Value wrapped = call_quietly(vm, wrap, ARGUMENTS(function, value_from_cell(files)));
    return value_is_callable(wrapped) ? wrapped : function;
}

static void on_idle(uv_idle_t *idle)
{
    NodeHost *node = idle->loop->data;
    uv_idle_stop(idle);
    node_report_if_thrown(node, vm_call(node->vm, tracking_of(node->vm)->on_ended, VALUE_UNDEFINED, NO_ARGUMENTS));
    node_run_pending(node);
}

static void note_ended(Tracking *tracking, double id)
{
    if (!tracking->wants_ended || uv_is_closing((uv_handle_t *)&tracking->idle))
        return;
    VECTOR_PUSH(&tracking->ended, id);
    uv_idle_start(&tracking->idle, on_idle);
}

void async_tracking_release(Vm *vm, Value held)
{
    if (UNLIKELY(value_is_builtin(held, call_tracked)))
        note_ended(tracking_of(vm), value_as_number(((NativeFunction *)value_as_cell(held))->captures[CAPTURED_ID]));
}

// watchEnded(listener) calls it, on the next turn of the loop, when takeEnded has something. Undefined ends that.
static Value async_watch_ended(Vm *vm, const Call *call)
{
    Tracking *tracking = tracking_of(vm);
    tracking->wants_ended = value_is_callable(call_argument(call, 0));
    if (tracking->wants_ended)
        tracking->on_ended = call_argument(call, 0);
    return VALUE_UNDEFINED;
}

static Value async_note_ended(Vm *vm, const Call *call)
{
    note_ended(tracking_of(vm), argument_number(call, 0));
    return VALUE_UNDEFINED;
}

static Value async_take_ended(Vm *vm, const Call *call)
{
    Tracking *tracking = tracking_of(vm);
    Array *ids = array_new(vm, 0);
    // A collection may add more meanwhile.
    for (size_t index = 0; index < tracking->ended.count; index++)
        array_append(vm, ids, value_from_number(tracking->ended.items[index]));
    tracking->ended.count = 0;
    return value_from_cell(ids);
}

void async_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("watchPromises", async_watch_promises, 1),
        BUILTIN_METHOD("watchCallbacks", async_watch_callbacks, 1),
        BUILTIN_METHOD("watchEnded", async_watch_ended, 1),
        BUILTIN_METHOD("tagCallback", async_tag_callback, 2),
        BUILTIN_METHOD("noteEnded", async_note_ended, 1),
        BUILTIN_METHOD("takeEnded", async_take_ended, 0),
        BUILTIN_END,
    };
    uv_idle_t *idle = &tracking_of(vm)->idle;
    uv_idle_init(&node_host(vm)->loop, idle);
    uv_unref((uv_handle_t *)idle);
    builtins_install(vm, exports, functions);
}
