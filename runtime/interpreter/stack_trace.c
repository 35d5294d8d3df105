// Making an error only copies its frames, under a private key. `stack` is an accessor that turns them
// into text when it is first read, and most errors that are caught are never asked.
#include "runtime/interpreter/stack_trace.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/error/error_builtins.h"
#include "runtime/builtins/function/function_builtins.h"
#include "runtime/interpreter/async/async_trace.h"

typedef struct {
    Record record;
    Realm *realm;
    uint32_t count;
    CallSite sites[];
} Trace;

typedef struct {
    Symbol *key; // Holds a Trace, and later the value of `stack`.
    Object *getter;
    Object *setter;
    Object *call_site_prototype;
    Object *formatter; // The host's.
    bool is_preparing; // Error.prepareStackTrace is running, and is not asked about its own errors.
} TraceState;

static void trace_state_trace(Vm *vm, void *data)
{
    const TraceState *state = data;
    trace_cell(vm, state->key);
    trace_cell(vm, state->getter);
    trace_cell(vm, state->setter);
    trace_cell(vm, state->formatter);
    trace_cell(vm, state->call_site_prototype);
}

static const Extension trace_extension = {sizeof(TraceState), .trace = trace_state_trace};

static void trace_trace(Vm *vm, void *cell)
{
    const Trace *trace = cell;
    trace_cell(vm, trace->realm);
    for (uint32_t index = 0; index < trace->count; index++)
        call_site_trace(vm, &trace->sites[index]);
}

static Value trace_text(Vm *vm, const String *heading, const Trace *trace)
{
    StringBuilder text = {.vm = vm};
    string_builder_append_string(&text, heading);
    for (uint32_t index = 0; index < trace->count; index++) {
        string_builder_append_ascii(&text, "\n    at ");
        call_site_describe(&text, &trace->sites[index]);
    }
    return string_builder_finish(&text);
}

static Value prepare_with(Vm *vm, TraceState *state, Value prepare, Object *error, const Trace *trace)
{
    if (!state->call_site_prototype)
        state->call_site_prototype = call_site_prototype_new(vm);
    Array *sites = array_new(vm, trace->count);
    for (uint32_t index = 0; index < trace->count; index++)
        array_append(vm, sites,
                     value_from_cell(call_site_object_new(vm, state->call_site_prototype, &trace->sites[index])));
    state->is_preparing = true;
    Value stack = vm_call(vm, prepare, value_from_cell(trace->realm->intrinsics[INTRINSIC_ERROR]),
                          ARGUMENTS(value_from_cell(error), value_from_cell(sites)));
    state->is_preparing = false;
    return stack;
}

static Value format_trace(Vm *vm, TraceState *state, Object *error, const Trace *trace)
{
    Value prepare = TRY(object_get(vm, trace->realm->intrinsics[INTRINSIC_ERROR], KEY(vm, "prepareStackTrace")));
    if (!value_is_callable(prepare) && state->formatter)
        prepare = value_from_cell(state->formatter);
    if (value_is_callable(prepare) && !state->is_preparing)
        return prepare_with(vm, state, prepare, error, trace);
    return trace_text(vm, value_as_string(TRY(error_to_string(vm, error))), trace);
}

void stack_trace_set_formatter(Vm *vm, Object *formatter)
{
    ((TraceState *)vm_extension(vm, &trace_extension))->formatter = formatter;
}

// The receiver, or the error that it inherits from, or NULL.
static Object *find_holder(const TraceState *state, Value receiver)
{
    Object *holder = value_is_object(receiver) ? value_as_object(receiver) : NULL;
    while (holder && object_peek_own(holder, key_from_symbol(state->key)) == VALUE_EMPTY)
        holder = holder->shape->prototype;
    return holder;
}

static Value stack_get(Vm *vm, const Call *call)
{
    TraceState *state = vm_extension(vm, &trace_extension);
    Object *holder = find_holder(state, call->receiver);
    Value stack = holder ? object_peek_own(holder, key_from_symbol(state->key)) : VALUE_UNDEFINED;
    if (!value_has_kind(stack, CELL_RECORD))
        return stack;
    stack = TRY(format_trace(vm, state, holder, value_as_cell(stack)));
    object_put(vm, holder, key_from_symbol(state->key), stack, ATTRIBUTE_WRITABLE);
    return stack;
}

// It acts as if `stack` were a data property: an object that only inherits it gets one of its own.
static Value stack_set(Vm *vm, const Call *call)
{
    const TraceState *state = vm_extension(vm, &trace_extension);
    Object *holder = find_holder(state, call->receiver);
    if (value_from_cell(holder) == call->receiver)
        object_put(vm, holder, key_from_symbol(state->key), call_argument(call, 0), ATTRIBUTE_WRITABLE);
    else if (value_is_object(call->receiver))
        TRY(object_create_data_property(vm, value_as_object(call->receiver), KEY(vm, "stack"), call_argument(call, 0)));
    return VALUE_UNDEFINED;
}

static const TraceState *trace_state(Vm *vm)
{
    static const Builtin accessor = BUILTIN_ACCESSOR("stack", stack_get, stack_set);
    TraceState *state = vm_extension(vm, &trace_extension);
    if (!state->key) {
        state->key = symbol_new(vm, NULL, SYMBOL_IS_PRIVATE);
        state->getter = native_function_new(vm, &accessor, 0, NULL);
        state->setter = native_setter_new(vm, &accessor);
    }
    return state;
}

static bool is_internal(const Frame *frame)
{
    return frame->code && frame->code->script->origin == SCRIPT_INTERNAL;
}

static bool is_shown(const Frame *frame)
{
    if (frame->code)
        return !is_internal(frame) || frame->code->is_revealed;
    Value callee = value_from_cell(frame->callee);
    if (!frame->callee || !value_has_kind(callee, CELL_NATIVE_FUNCTION) || value_as_bound_function(callee))
        return false;
    const NativeFunction *function = value_as_cell(callee);
    NativeCallback callback = function->callback;
    bool passes_call_on = callback == function_prototype_call || callback == function_prototype_apply ||
                          callback == reflect_apply || callback == reflect_construct;
    if (passes_call_on || (function->builtin->name && !*function->builtin->name))
        return false;
    // A built-in belongs to the script that called it.
    while (frame && !frame->code)
        frame = frame->caller;
    return frame && !is_internal(frame);
}

static const Frame *shown_frame_from(const Frame *frame)
{
    while (frame && !is_shown(frame))
        frame = frame->caller;
    return frame;
}

static Trace *trace_new(Vm *vm, const Frame *first, double limit)
{
    static const CellHooks hooks = {.trace = trace_trace};
    uint32_t count = 0;
    for (const Frame *frame = first; count + 1 <= limit && (frame = shown_frame_from(frame)); frame = frame->caller)
        count++;
    uint32_t async_count =
        count + 1 <= limit ? async_trace_collect(vm, NULL, (uint32_t)fmin(limit - count, UINT32_MAX)) : 0;
    Trace *trace = record_new(vm, &hooks, sizeof *trace + (count + async_count) * sizeof(CallSite));
    trace->realm = vm->realm;
    for (const Frame *frame = first; trace->count < count; frame = frame->caller) {
        frame = shown_frame_from(frame);
        bool is_construct = frame->code ? frame->flags & FRAME_CONSTRUCT : !value_is_undefined(frame->new_target);
        bool has_receiver = frame->receiver != VALUE_EMPTY && !(frame->code && frame->code->is_arrow);
        trace->sites[trace->count++] =
            (CallSite){frame->callee, frame->code, has_receiver ? frame->receiver : VALUE_UNDEFINED,
                       frame->code ? frame_offset(frame) : 0, is_construct};
    }
    if (async_count)
        trace->count += async_trace_collect(vm, trace->sites + count, async_count);
    return trace;
}

void stack_trace_capture(Vm *vm, Object *object, const Object *skip_through)
{
    const Frame *first = vm->frame;
    if (skip_through) {
        while (first && first->callee != skip_through)
            first = first->caller;
        first = first ? first->caller : NULL;
    }
    const Object *constructor = vm_intrinsic(vm, INTRINSIC_ERROR);
    Value limit = constructor ? object_peek(constructor, KEY(vm, "stackTraceLimit")) : VALUE_EMPTY;
    Value stack =
        value_is_number(limit) ? value_from_cell(trace_new(vm, first, value_as_number(limit))) : VALUE_UNDEFINED;
    const TraceState *state = trace_state(vm);
    object_put_accessor(vm, object, KEY(vm, "stack"), value_from_cell(state->getter), value_from_cell(state->setter),
                        ATTRIBUTE_CONFIGURABLE);
    object_put(vm, object, key_from_symbol(state->key), stack, ATTRIBUTE_WRITABLE);
}

static String *peek_text(const Object *object, PropertyKey key, Value fallback)
{
    Value value = object_peek(object, key);
    return value_as_string(value != VALUE_EMPTY && value_is_string(value) ? value : fallback);
}

String *stack_trace_peek(Vm *vm, Object *object)
{
    Value stack = object_peek_own(object, KEY(vm, "stack"));
    if (stack == VALUE_EMPTY)
        stack = value_or_undefined(object_peek_own(object, key_from_symbol(trace_state(vm)->key)));
    if (value_has_kind(stack, CELL_RECORD)) {
        String *name = peek_text(object, KEY(vm, "name"), LITERAL(vm, "Error"));
        Value heading = error_heading(vm, name, peek_text(object, KEY(vm, "message"), LITERAL(vm, "")));
        stack = value_is_exception(heading) ? heading : trace_text(vm, value_as_string(heading), value_as_cell(stack));
        if (value_is_exception(stack))
            vm_take_exception(vm); // It is too long for a string.
    }
    return value_is_string(stack) ? value_as_string(stack) : NULL;
}

const CallSite *stack_trace_site(Vm *vm, const Object *object, uint32_t index)
{
    Value stack = value_or_undefined(object_peek_own(object, key_from_symbol(trace_state(vm)->key)));
    const Trace *trace = value_has_kind(stack, CELL_RECORD) ? value_as_cell(stack) : NULL;
    return trace && index < trace->count && !trace->sites[index].is_async ? &trace->sites[index] : NULL;
}
