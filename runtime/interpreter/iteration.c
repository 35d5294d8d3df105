#include "runtime/interpreter/iteration.h"

#include "runtime/builtins/array/array_iterator.h"
#include "runtime/bytecode/side_tables.h"
#include "runtime/feedback/cache.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

Value iteration_open_direct(Vm *vm, Iteration *iteration, Object *iterator)
{
    Value next = TRY(cache_load(vm, NULL, value_from_cell(iterator), KEY(vm, "next")));
    // An integer here would mean an array. As a double it fails in the same way when it is called.
    *iteration = (Iteration){value_from_cell(iterator),
                             value_is_int(next) ? value_from_double(value_as_int(next)) : next, VALUE_FALSE};
    return VALUE_UNDEFINED;
}

Value iteration_open_with_method(Vm *vm, Iteration *iteration, Value iterable, Value method)
{
    Value iterator = TRY(vm_call(vm, method, iterable, NO_ARGUMENTS));
    if (!value_is_object(iterator))
        return throw_type_error(vm, "Result of the Symbol.iterator method is not an object");
    return iteration_open_direct(vm, iteration, value_as_object(iterator));
}

// Whether a script could not tell that no array iterator was made.
static bool array_iterators_are_pristine(Vm *vm)
{
    Object *prototype = vm_intrinsic(vm, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE);
    return cache_peek(vm, NULL, prototype, KEY(vm, "next")) ==
               value_from_cell(vm_intrinsic(vm, INTRINSIC_ARRAY_ITERATOR_NEXT)) &&
           value_is_undefined(cache_peek(vm, NULL, prototype, KEY(vm, "return")));
}

static void remember_method(Vm *vm, MethodPlace *place, Intrinsic holder, PropertyKey key)
{
    Object *prototype = vm_intrinsic(vm, holder);
    int32_t slot = shape_find(prototype->shape, key);
    *place = slot < 0 ? (MethodPlace){0} : (MethodPlace){prototype_validity(vm, prototype), (uint32_t)slot};
    cell_barrier(vm, vm->realm);
}

ALWAYS_INLINE bool still_has_method(Vm *vm, const MethodPlace *place, Intrinsic holder, Intrinsic method)
{
    return place->validity && validity_holds(place->validity) &&
           vm_intrinsic(vm, holder)->slots[place->slot] == value_from_cell(vm_intrinsic(vm, method));
}

// Whether nothing has changed since an array was last found to need no iterator.
ALWAYS_INLINE bool is_usual_array(Vm *vm, Value value)
{
    const Realm *realm = vm->realm;
    return value_is_object(value) && value_as_object(value)->shape == realm->shapes[REALM_SHAPE_ARRAY] &&
           still_has_method(vm, &realm->array_values, INTRINSIC_ARRAY_PROTOTYPE, INTRINSIC_ARRAY_VALUES) &&
           still_has_method(vm, &realm->array_iterator_next, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE,
                            INTRINSIC_ARRAY_ITERATOR_NEXT);
}

static Value open_array(Iteration *iteration, Value array)
{
    *iteration = (Iteration){array, value_from_int(0), VALUE_FALSE};
    return VALUE_UNDEFINED;
}

Value throw_not_iterable(Vm *vm, Value value, const char *adjective)
{
    static const char call[] = "(...)";
    const char *quoted = frame_quote_operand(vm, vm->frame);
    int callee_length = quoted ? (int)strlen(quoted) - (int)strlen(call) : 0;
    if (callee_length > 0 && strcmp(quoted + callee_length, call) == 0)
        return throw_type_error(vm, "%.*s is not a function or its return value is not %s", callee_length, quoted,
                                adjective);
    if (quoted)
        return throw_type_error(vm, "%s is not %s", quoted, adjective);
    const char *type = string_to_utf8(vm, vm->typeof_names[value_typeof(value)], NULL);
    bool shows_value = !value_is_object(value) && !value_is_undefined(value) && !value_is_symbol(value);
    return throw_type_error(vm, "%s%s%s is not iterable (cannot read property Symbol(Symbol.iterator))", type,
                            shows_value ? " " : "", shows_value ? value_describe(vm, value) : "");
}

NEVER_INLINE static Value open_by_lookup(Vm *vm, Iteration *iteration, Value iterable)
{
    Value method =
        value_is_nullish(iterable) ? iterable : TRY(cache_load(vm, NULL, iterable, vm_symbol(vm, SYMBOL_ITERATOR)));
    if (value_is_array(iterable) && method == value_from_cell(vm_intrinsic(vm, INTRINSIC_ARRAY_VALUES)) &&
        array_iterators_are_pristine(vm)) {
        if (value_as_object(iterable)->shape == vm->realm->shapes[REALM_SHAPE_ARRAY]) {
            remember_method(vm, &vm->realm->array_values, INTRINSIC_ARRAY_PROTOTYPE, vm_symbol(vm, SYMBOL_ITERATOR));
            remember_method(vm, &vm->realm->array_iterator_next, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE, KEY(vm, "next"));
        }
        return open_array(iteration, iterable);
    }
    return value_is_callable(method) ? iteration_open_with_method(vm, iteration, iterable, method) : VALUE_EMPTY;
}

Value iteration_try_open(Vm *vm, Iteration *iteration, Value iterable)
{
    return is_usual_array(vm, iterable) ? open_array(iteration, iterable) : open_by_lookup(vm, iteration, iterable);
}

Value iteration_open(Vm *vm, Iteration *iteration, Value iterable)
{
    Value outcome = iteration_try_open(vm, iteration, iterable);
    return outcome == VALUE_EMPTY ? throw_not_iterable(vm, iterable, "iterable") : outcome;
}

static Value throw_bad_result(Vm *vm, Value result)
{
    return throw_type_error(vm, "Iterator result %s is not an object", value_describe(vm, result));
}

ALWAYS_INLINE Value next_value(Vm *vm, Iteration *iteration, bool wants_value)
{
    Object *iterator = value_as_object(iteration->iterator);
    if (value_is_int(iteration->next)) {
        uint32_t index = (uint32_t)iteration->next;
        if (index >= ((Array *)iterator)->length)
            return VALUE_EMPTY;
        iteration->next++;
        return object_get_index(vm, iterator, index);
    }
    const ObjectClass *class = object_class(iterator);
    if (wants_value && class->step && value_is_builtin(iteration->next, class->next) && !vm->hooks.before_call) {
        TRY(vm_check_stack(vm));
        return class->step(vm, iterator);
    }
    Value result = TRY(vm_call(vm, iteration->next, iteration->iterator, NO_ARGUMENTS));
    if (!value_is_object(result))
        return throw_bad_result(vm, result);
    if (value_is_truthy(TRY(cache_load(vm, NULL, result, KEY(vm, "done")))))
        return VALUE_EMPTY;
    return wants_value ? cache_load(vm, NULL, result, KEY(vm, "value")) : VALUE_UNDEFINED;
}

ALWAYS_INLINE Value advance(Vm *vm, Iteration *iteration, bool wants_value)
{
    if (iteration->done == VALUE_TRUE)
        return VALUE_EMPTY;
    Value value = value_is_exception(vm_poll(vm)) ? VALUE_EXCEPTION : next_value(vm, iteration, wants_value);
    if (value == VALUE_EMPTY || value_is_exception(value))
        iteration->done = VALUE_TRUE;
    return value;
}

Value iteration_step(Vm *vm, Iteration *iteration)
{
    return advance(vm, iteration, true);
}

Value iteration_elide(Vm *vm, Iteration *iteration)
{
    return advance(vm, iteration, false);
}

static Value call_return(Vm *vm, Value iterator)
{
    Value method = TRY(value_get_method(vm, iterator, KEY(vm, "return")));
    if (value_is_undefined(method))
        return method;
    Value result = TRY(vm_call(vm, method, iterator, NO_ARGUMENTS));
    return value_is_object(result) ? result : throw_bad_result(vm, result);
}

// Array iterators may have gained a `return` since the walk began without one. Then the iterator is made after all.
static bool array_walk_needs_closing(Vm *vm, Iteration *iteration)
{
    const Validity *validity = vm->realm->array_iterator_next.validity;
    Object *prototype = vm_intrinsic(vm, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE);
    if ((validity && validity_holds(validity)) ||
        value_is_undefined(cache_peek(vm, NULL, prototype, KEY(vm, "return"))))
        return false;
    ArrayIterator *iterator =
        (ArrayIterator *)array_iterator_new(vm, value_as_object(iteration->iterator), ITERATE_VALUES);
    iterator->index = (uint32_t)iteration->next;
    *iteration = (Iteration){value_from_cell(iterator), VALUE_UNDEFINED, VALUE_FALSE};
    return true;
}

Value iteration_close(Vm *vm, Iteration *iteration, Value outcome)
{
    if (iteration->done == VALUE_TRUE || vm->is_terminating)
        return outcome;
    if (value_is_int(iteration->next) && !array_walk_needs_closing(vm, iteration))
        return outcome;
    iteration->done = VALUE_TRUE;
    if (!value_is_exception(outcome)) {
        TRY(call_return(vm, iteration->iterator));
        return outcome;
    }
    Value exception = vm->exception;
    SourceLocation location = vm->exception_location;
    bool was_seen = vm->exception_was_seen;
    call_return(vm, iteration->iterator);
    throw_value(vm, exception);
    vm->exception_location = location;
    vm->exception_was_seen = was_seen;
    return outcome;
}

Value iterable_to_list(Vm *vm, Value iterable, ValueList *list)
{
    Iteration iteration;
    TRY(iteration_open(vm, &iteration, iterable));
    for (Value value; (value = TRY(iteration_step(vm, &iteration))) != VALUE_EMPTY;) {
        if (list->count == MAX_ELEMENTS)
            return iteration_close(vm, &iteration, throw_range_error(vm, "Invalid array length"));
        value_list_push(vm, list, value);
    }
    return VALUE_UNDEFINED;
}

Object *iterator_result_new(Vm *vm, Value value, bool done)
{
    Object *result = ordinary_object_new(vm, vm->realm->shapes[REALM_SHAPE_ITERATOR_RESULT], 2);
    result->slots[0] = value;
    result->slots[1] = value_from_bool(done);
    return result;
}

Value iterator_result_from_step(Vm *vm, Value step)
{
    return value_from_cell(iterator_result_new(vm, value_or_undefined(TRY(step)), step == VALUE_EMPTY));
}
