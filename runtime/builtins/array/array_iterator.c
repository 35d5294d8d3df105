// ECMA-262 23.1.5 Array Iterator Objects
#include "runtime/builtins/array/array_iterator.h"

#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/typed_array.h"

Object *array_iterator_new(Vm *vm, Object *target, IterationKind kind)
{
    Object *prototype = vm_intrinsic(vm, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE);
    ArrayIterator *iterator = object_new_of_class(vm, &array_iterator_class, prototype);
    iterator->target = target;
    iterator->kind = kind;
    return &iterator->object;
}

static Value target_length(Vm *vm, Object *target)
{
    if (target->cell.kind != CELL_TYPED_ARRAY)
        return array_like_length(vm, target);
    if (typed_array_is_out_of_bounds((TypedArray *)target))
        return throw_type_error(vm, "Cannot perform Array Iterator.prototype.next on a detached ArrayBuffer");
    return value_from_integer((int64_t)typed_array_length((TypedArray *)target));
}

static Value array_iterator_step(Vm *vm, Object *object)
{
    ArrayIterator *iterator = (ArrayIterator *)object;
    Object *target = iterator->target;
    int64_t index = iterator->index;
    if (!target)
        return VALUE_EMPTY;
    if (index >= value_as_integer(TRY(target_length(vm, target)))) {
        iterator->target = NULL;
        return VALUE_EMPTY;
    }
    iterator->index = index + 1;
    if (iterator->kind == ITERATE_KEYS)
        return value_from_integer(index);
    Value element = TRY(element_get(vm, target, index));
    if (iterator->kind == ITERATE_VALUES)
        return element;
    return value_from_cell(array_from_values(vm, (Value[]){value_from_integer(index), element}, 2));
}

// 23.1.5.2.1 %ArrayIteratorPrototype%.next ( )
static Value array_iterator_next(Vm *vm, const Call *call)
{
    Object *iterator = value_as_object(TRY(builtin_receiver(vm, call, &array_iterator_class)));
    return iterator_result_from_step(vm, array_iterator_step(vm, iterator));
}

static void array_iterator_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((ArrayIterator *)cell)->target);
}

const ObjectClass array_iterator_class = {
    .name = "Array Iterator",
    .size = sizeof(ArrayIterator),
    .hooks = {.trace = array_iterator_trace},
    .next = array_iterator_next,
    .step = array_iterator_step,
};

// Array.prototype.entries ( ), keys ( ) and values ( )
static Value array_iterate(Vm *vm, const Call *call)
{
    Object *object = value_as_object(TRY(convert_to_object(vm, call->receiver)));
    return value_from_cell(array_iterator_new(vm, object, call_variant(call)));
}

const Builtin array_iterating_methods[] = {
    BUILTIN_METHOD("entries", array_iterate, 0, .variant = ITERATE_ENTRIES),
    BUILTIN_METHOD("keys", array_iterate, 0, .variant = ITERATE_KEYS),
    BUILTIN_METHOD("values", array_iterate, 0, .variant = ITERATE_VALUES),
    BUILTIN_ALIAS(SYMBOL_ITERATOR, "values"),
    BUILTIN_END,
};

const Builtin array_iterator_methods[] = {
    BUILTIN_METHOD("next", array_iterator_next, 0),
    BUILTIN_TO_STRING_TAG("Array Iterator"),
    BUILTIN_END,
};
