// Spreading, and the steps of the iterator protocol that yield* and for-await take between suspensions.
#include "runtime/bytecode/side_tables.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/interpreter/iteration.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/object/array.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

// Takes at once what an array has up to its first hole.
static void append_packed(Vm *vm, Array *array, Iteration *iteration)
{
    const Array *source = value_as_array(iteration->iterator);
    uint32_t start = (uint32_t)iteration->next;
    uint32_t end = start;
    while (object_element(&source->object, end) != VALUE_EMPTY)
        end++;
    if (end == start || (uint64_t)array->length + (end - start) >= MAX_ELEMENTS)
        return;
    object_reserve_elements(vm, &array->object, array->length + (end - start));
    memcpy(array->object.elements + array->length, source->object.elements + start, (end - start) * sizeof(Value));
    cell_barrier(vm, array);
    array->length += end - start;
    iteration->next = value_from_int((int32_t)end);
}

static Value append_rest(Vm *vm, Array *array, Iteration *iteration)
{
    if (value_is_int(iteration->next) && value_as_array(iteration->iterator)->length > MAX_ELEMENTS)
        return throw_range_error(vm, "Invalid array length");
    if (value_is_int(iteration->next) && iteration->done == VALUE_FALSE)
        append_packed(vm, array, iteration);
    for (Value value; (value = TRY(iteration_step(vm, iteration))) != VALUE_EMPTY;) {
        if (array->length >= MAX_ELEMENTS - 1)
            return throw_range_error(vm, "Invalid array length");
        array_append(vm, array, value);
        TRY(vm_poll(vm));
    }
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(append_all)
{
    Iteration iteration;
    TRY(iteration_open(vm, &iteration, arguments[1]));
    return append_rest(vm, value_as_array(arguments[0]), &iteration);
}

RUNTIME_FUNCTION(append_arguments)
{
    Iteration iteration;
    if (TRY(iteration_try_open(vm, &iteration, arguments[1])) != VALUE_EMPTY)
        return append_rest(vm, value_as_array(arguments[0]), &iteration);
    if (!value_is_nullish(arguments[1]))
        return throw_type_error(vm, "Spread syntax requires ...iterable[Symbol.iterator] to be a function");
    const char *value = value_describe(vm, arguments[1]);
    return throw_type_error(vm, "%s is not iterable (cannot read property %s)", frame_quote_operand(vm, frame) ?: value,
                            value);
}

// Undefined if the value has no such method.
static Value call_iterator_method(Vm *vm, Value iterable, WellKnownSymbol symbol)
{
    Value method = value_is_nullish(iterable) && symbol == SYMBOL_ITERATOR
                       ? VALUE_UNDEFINED
                       : TRY(value_get(vm, iterable, vm_symbol(vm, symbol)));
    const char *adjective = symbol == SYMBOL_ITERATOR ? "iterable" : "async iterable";
    if (value_is_nullish(method))
        return VALUE_UNDEFINED;
    if (!value_is_callable(method))
        return throw_not_iterable(vm, iterable, adjective);
    Value iterator = TRY(vm_call(vm, method, iterable, NO_ARGUMENTS));
    if (!value_is_object(iterator))
        return throw_type_error(vm, "Result of the Symbol.%s method is not an object",
                                symbol == SYMBOL_ITERATOR ? "iterator" : "asyncIterator");
    return iterator;
}

RUNTIME_FUNCTION(get_iterator)
{
    Value iterator = TRY(call_iterator_method(vm, arguments[0], SYMBOL_ITERATOR));
    if (value_is_undefined(iterator))
        return throw_not_iterable(vm, arguments[0], "iterable");
    return iterator;
}

RUNTIME_FUNCTION(next_method)
{
    return object_get(vm, value_as_object(arguments[0]), KEY(vm, "next"));
}

RUNTIME_FUNCTION(get_async_iterator)
{
    Value iterator = TRY(call_iterator_method(vm, arguments[0], SYMBOL_ASYNC_ITERATOR));
    if (!value_is_undefined(iterator))
        return iterator;
    iterator = TRY(call_iterator_method(vm, arguments[0], SYMBOL_ITERATOR));
    if (value_is_undefined(iterator))
        return throw_not_iterable(vm, arguments[0], "async iterable");
    Value next = TRY(runtime_next_method(vm, frame, &iterator, 1));
    return value_from_cell(async_from_sync_iterator_new(vm, value_as_object(iterator), next));
}

RUNTIME_FUNCTION(call_next)
{
    return vm_call(vm, arguments[1], arguments[0], NO_ARGUMENTS);
}

static Value call_if_present(Vm *vm, Value iterator, PropertyKey name, uint32_t count, const Value *arguments)
{
    Value method = TRY(value_get_method(vm, iterator, name));
    return value_is_undefined(method) ? VALUE_EMPTY : vm_call(vm, method, iterator, count, arguments);
}

RUNTIME_FUNCTION(call_return)
{
    return call_if_present(vm, arguments[0], KEY(vm, "return"), NO_ARGUMENTS);
}

RUNTIME_FUNCTION(delegate)
{
    ResumeMode mode = (ResumeMode)value_as_int(arguments[2]);
    if (mode == RESUME_NEXT)
        return vm_call(vm, arguments[1], arguments[0], ARGUMENTS(arguments[3]));
    PropertyKey name = mode == RESUME_THROW ? KEY(vm, "throw") : KEY(vm, "return");
    return call_if_present(vm, arguments[0], name, ARGUMENTS(arguments[3]));
}

RUNTIME_FUNCTION(check_result)
{
    if (!value_is_object(arguments[0]))
        return throw_type_error(vm, "Iterator result %s is not an object", value_describe(vm, arguments[0]));
    return arguments[0];
}

RUNTIME_FUNCTION(result_is_done)
{
    Object *result = value_as_object(TRY(runtime_check_result(vm, frame, arguments, count)));
    return value_from_bool(value_is_truthy(TRY(object_get(vm, result, KEY(vm, "done")))));
}

RUNTIME_FUNCTION(peek_result_value)
{
    return object_peek(value_as_object(arguments[0]), KEY(vm, "value"));
}

RUNTIME_FUNCTION(result_value)
{
    return object_get(vm, value_as_object(arguments[0]), KEY(vm, "value"));
}
