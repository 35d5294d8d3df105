// ECMA-262 23.1.3: the methods of Array.prototype that make a new array from parts of others.
#include "runtime/builtins/array/array_like.h"
#include "runtime/feedback/cache.h"

// 23.1.3.2.1 IsConcatSpreadable ( O )
static Value is_spreadable(Vm *vm, Value item)
{
    if (!value_is_object(item))
        return VALUE_FALSE;
    Value flag = TRY(cache_load(vm, NULL, item, vm_symbol(vm, SYMBOL_IS_CONCAT_SPREADABLE)));
    return value_is_undefined(flag) ? value_is_array_or_proxy_of_one(vm, item) : value_from_bool(value_is_truthy(flag));
}

// Makes room in a new array for all that concat is likely to put there.
static void reserve_for_concat(Vm *vm, const Call *call, Object *result)
{
    uint64_t room = 0;
    for (int64_t index = -1; index < call->count; index++) {
        Value item = index < 0 ? call->receiver : call->arguments[index];
        room += value_is_array(item)
                    ? MINIMUM(value_as_array(item)->length, object_element_capacity(value_as_object(item)))
                    : 1;
    }
    if (result->shape == vm->realm->plain_array_shape && room <= MAX_ELEMENTS)
        object_reserve_elements(vm, result, room);
}

// 23.1.3.2 Array.prototype.concat ( ...items )
static Value array_concat(Vm *vm, const Call *call)
{
    Value first = TRY(builtin_receiver_object(vm, call, "Array"));
    Object *result = value_as_object(TRY(array_species_create(vm, value_as_object(first), 0)));
    reserve_for_concat(vm, call, result);
    int64_t length = 0;
    for (int64_t index = -1; index < call->count; index++) {
        Value item = index < 0 ? first : call->arguments[index];
        bool spreads = TRY(is_spreadable(vm, item)) == VALUE_TRUE;
        int64_t count = spreads ? value_as_integer(TRY(array_like_length(vm, value_as_object(item)))) : 1;
        TRY(array_like_check_length(vm, length + count));
        TRY(spreads ? elements_copy(vm, result, length, value_as_object(item), 0, count)
                    : element_create(vm, result, length, item));
        length += count;
    }
    TRY(array_like_set_length(vm, result, length));
    return value_from_cell(result);
}

// 23.1.3.28 Array.prototype.slice ( start, end )
static Value array_slice(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    int64_t start = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 0), array.length, 0)));
    int64_t end = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 1), array.length, array.length)));
    int64_t count = MAXIMUM(end - start, 0);
    Object *result = value_as_object(TRY(array_species_create(vm, array.object, count)));
    TRY(elements_copy(vm, result, 0, array.object, start, count));
    TRY(array_like_set_length(vm, result, count));
    return value_from_cell(result);
}

typedef struct {
    Object *target;
    int64_t length;
} Flattening;

// 23.1.3.13.1 FlattenIntoArray. `mapping` is the call to flatMap, or NULL.
static Value flatten(Vm *vm, Flattening *into, ArrayLike source, double depth, const Call *mapping)
{
    TRY(vm_check_stack(vm));
    for (int64_t index = 0; index < source.length; index++) {
        Value element = TRY(element_find(vm, source.object, index));
        if (element == VALUE_EMPTY)
            continue;
        if (mapping)
            element = TRY(vm_call(vm, mapping->arguments[0], call_argument(mapping, 1),
                                  ARGUMENTS(element, value_from_integer(index), value_from_cell(source.object))));
        if (depth > 0 && TRY(value_is_array_or_proxy_of_one(vm, element)) == VALUE_TRUE) {
            int64_t length = value_as_integer(TRY(array_like_length(vm, value_as_object(element))));
            TRY(flatten(vm, into, (ArrayLike){value_as_object(element), length}, depth - 1, NULL));
        } else {
            TRY(array_check_room(vm, into->length + 1));
            TRY(element_create(vm, into->target, into->length++, element));
        }
    }
    TRY(vm_poll(vm));
    return value_from_cell(into->target);
}

// 23.1.3.13 Array.prototype.flat ( [ depth ] ) and 23.1.3.14 flatMap ( mapperFunction [ , thisArg ] )
static Value array_flat(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    bool maps = call_variant(call);
    Value argument = call_argument(call, 0);
    if (maps && !value_is_callable(argument))
        return throw_type_error(vm, "flatMap mapper function is not callable");
    double depth =
        maps || value_is_undefined(argument) ? 1 : value_as_number(TRY(convert_to_integer_or_infinity(vm, argument)));
    Flattening into = {value_as_object(TRY(array_species_create(vm, array.object, 0)))};
    return flatten(vm, &into, array, depth, maps ? call : NULL);
}

// 23.1.3.33 Array.prototype.toReversed ( )
static Value array_to_reversed(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    TRY(array_check_room(vm, array.length));
    Object *result = value_as_object(TRY(array_create(vm, array.length, VALUE_UNDEFINED)));
    for (int64_t index = 0; index < array.length; index++) {
        Value element = TRY(element_get(vm, array.object, array.length - 1 - index));
        TRY(element_create(vm, result, index, element));
    }
    return value_from_cell(result);
}

// A copy without holes, in which one range is replaced.
static Value spliced_copy(Vm *vm, ArrayLike array, const Splice *splice)
{
    int64_t length = array.length - splice->removed + splice->added;
    TRY(array_check_room(vm, length));
    Object *result = value_as_object(TRY(array_create(vm, length, VALUE_UNDEFINED)));
    for (int64_t index = 0; index < length; index++) {
        int64_t offset = index - splice->start;
        int64_t from = offset < 0 ? index : index - splice->added + splice->removed;
        Value element =
            offset >= 0 && offset < splice->added ? splice->items[offset] : TRY(element_get(vm, array.object, from));
        TRY(element_create(vm, result, index, element));
    }
    return value_from_cell(result);
}

// 23.1.3.35 Array.prototype.toSpliced ( start, skipCount, ...items )
static Value array_to_spliced(Vm *vm, const Call *call)
{
    ArrayLike array;
    Splice splice;
    TRY(array_like_open(vm, call, &array));
    TRY(splice_from_arguments(vm, call, array.length, &splice));
    return spliced_copy(vm, array, &splice);
}

// 23.1.3.39 Array.prototype.with ( index, value )
static Value array_with(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Value relative = TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0)));
    double index = value_as_number(relative) + (value_as_number(relative) < 0 ? (double)array.length : 0);
    if (index < 0 || index >= (double)array.length)
        return throw_range_error(vm, "Invalid index : %s", value_describe(vm, relative));
    Value value = call_argument(call, 1);
    return spliced_copy(vm, array, &(Splice){(int64_t)index, 1, 1, &value});
}

const Builtin array_copying_methods[] = {
    BUILTIN_METHOD("concat", array_concat, 1),
    BUILTIN_METHOD("flat", array_flat, 0),
    BUILTIN_METHOD("flatMap", array_flat, 1, .variant = true),
    BUILTIN_METHOD("slice", array_slice, 2),
    BUILTIN_METHOD("toReversed", array_to_reversed, 0),
    BUILTIN_METHOD("toSpliced", array_to_spliced, 2),
    BUILTIN_METHOD("with", array_with, 2),
    BUILTIN_END,
};
