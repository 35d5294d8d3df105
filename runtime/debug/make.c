// Making and reaching values for a client.
#include "runtime/builtins/builtin.h"
#include "runtime/debug/side_effects.h"
#include "runtime/include/inspect.h"
#include "runtime/interpreter/async/promise.h"
#include "runtime/object/bigint.h"

Value make_string(Vm *vm, Text text)
{
    return value_from_cell(string_new(vm, text));
}

Value make_bigint(Vm *vm, Text digits)
{
    Value bigint = bigint_parse(vm, digits);
    if (value_is_exception(bigint))
        vm_take_exception(vm);
    return value_is_exception(bigint) ? VALUE_UNDEFINED : bigint;
}

Value make_array(Vm *vm)
{
    return value_from_cell(array_new(vm, 0));
}

void make_element(Vm *vm, Value array, Value element)
{
    array_append(vm, value_as_array(array), element);
}

Value make_object(Vm *vm)
{
    return value_from_cell(object_new(vm));
}

void make_property(Vm *vm, Value object, Text key, Value value)
{
    object_create_data_property(vm, value_as_object(object), key_from_text(vm, key), value);
}

Value make_type_error(Vm *vm, const char *message)
{
    return throw_type_error(vm, "%s", message);
}

// A C function and its argument, in a cell.
typedef struct {
    Record record;
    union {
        HostFunction call;
        SettledCallback settled;
    };
    void (*collected)(void *context); // May be NULL.
    void *context;
} Closure;

static void finalize_closure(Vm *vm, void *cell)
{
    const Closure *closure = cell;
    if (closure->collected)
        closure->collected(closure->context);
}

static Closure *closure_new(Vm *vm, void *context)
{
    static const CellHooks hooks = {.finalize = finalize_closure};
    Closure *closure = record_new(vm, &hooks, sizeof(Closure));
    closure->context = context;
    return closure;
}

static Value call_host_function(Vm *vm, const Call *call)
{
    const Closure *closure = value_as_cell(call_captures(call)[0]);
    return closure->call(vm, closure->context, call_argument(call, 0));
}

bool is_host_function(const NativeFunction *function)
{
    return function->callback == call_host_function;
}

Value make_function(Vm *vm, const char *name, HostFunction call, void *context)
{
    static const Builtin row = BUILTIN_METHOD("", call_host_function, 1);
    Closure *closure = closure_new(vm, context);
    closure->call = call;
    Object *function = native_function_new(vm, &row, ARGUMENTS(value_from_cell(closure)));
    function_set_name(vm, function, key_from_ascii(vm, name), NULL);
    return value_from_cell(function);
}

static Value report_settled(Vm *vm, Value data, Value result, bool rejected)
{
    Closure *closure = value_as_cell(data);
    closure->collected = NULL;
    closure->settled(closure->context, result, rejected);
    return VALUE_UNDEFINED;
}

static Value ignore_settled(Vm *vm, Value data, Value result, bool rejected)
{
    return VALUE_UNDEFINED;
}

void inspect_when_settled(Vm *vm, Value promise, SettledCallback settled, void (*collected)(void *context),
                          void *context)
{
    Promise *awaited = value_as_instance(promise, &promise_class);
    if (!awaited) {
        settled(context, promise, false);
    } else if (awaited->state == PROMISE_PENDING) {
        Closure *closure = closure_new(vm, context);
        closure->settled = settled;
        closure->collected = collected;
        promise_when_settled(vm, awaited, report_settled, value_from_cell(closure));
    } else {
        promise_when_settled(vm, awaited, ignore_settled, VALUE_UNDEFINED); // A rejection is now handled.
        settled(context, awaited->result, awaited->state == PROMISE_REJECTED);
    }
}

Value inspect_get(Vm *vm, Value object, Text key)
{
    return value_get(vm, object, key_from_text(vm, key));
}

Value inspect_element(Value array, uint32_t index)
{
    return value_or_undefined(object_element(value_as_object(array), index));
}

Value inspect_global(Vm *vm)
{
    return vm->first_realm->global_this;
}

Value inspect_global_lexical_names(Vm *vm)
{
    const Shape *shape = vm->first_realm->global_lexicals->shape;
    Value names = make_array(vm);
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++) {
        if (shape_key_at(shape, slot).bits)
            make_element(vm, names, shape_key_at(shape, slot).bits);
    }
    return names;
}
