// ECMA-262 23.1.3: the methods of Array.prototype that change an array in place.
#include "runtime/builtins/array/array_like.h"

// Moves `count` elements, in the order that lets the two ranges overlap.
static Value move_elements(Vm *vm, Object *object, int64_t to, int64_t from, int64_t count, bool backwards)
{
    for (int64_t step = 0; step < count; step++) {
        int64_t offset = backwards ? count - 1 - step : step;
        Value element = TRY(element_find(vm, object, from + offset));
        TRY(element_put(vm, object, to + offset, element));
    }
    return VALUE_UNDEFINED;
}

static void splice_directly(Vm *vm, Array *array, const Splice *splice, uint32_t length)
{
    if (splice->start == 0 && splice->removed > splice->added) {
        array_remove_front(array, splice->removed - splice->added);
    } else if (splice->removed != splice->added) {
        object_reserve_elements(vm, &array->object, length);
        Value *start = array->object.elements + splice->start;
        memmove(start + splice->added, start + splice->removed,
                (length - splice->start - splice->added) * sizeof(Value));
        if (length < array->length)
            array_truncate(array, length);
        array->length = length;
    }
    for (uint32_t index = 0; index < splice->added; index++)
        cell_store(vm, array, &array->object.elements[splice->start + index], splice->items[index]);
}

// Replaces a range with other items, and returns the new length. All five of push, pop, shift, unshift
// and splice come to this.
static Value replace_range(Vm *vm, ArrayLike array, const Splice *splice)
{
    int64_t length = array.length - splice->removed + splice->added;
    Array *plain = array_like_as_plain(vm, array);
    if (plain && length <= MAX_ELEMENTS) {
        splice_directly(vm, plain, splice, length);
        return value_from_integer(length);
    }
    TRY(array_like_check_length(vm, length));
    int64_t rest = splice->start + splice->removed;
    if (length != array.length)
        TRY(move_elements(vm, array.object, splice->start + splice->added, rest, array.length - rest,
                          length > array.length));
    for (int64_t index = array.length - 1; index >= length; index--)
        TRY(element_put(vm, array.object, index, VALUE_EMPTY));
    for (uint32_t index = 0; index < splice->added; index++)
        TRY(object_set_index(vm, array.object, splice->start + index, splice->items[index]));
    TRY(array_like_set_length(vm, array.object, length));
    return value_from_integer(length);
}

// The receiver, if it is an array whose elements may be used directly up to its capacity.
ALWAYS_INLINE Array *usual_receiver(Vm *vm, const Call *call)
{
    bool is_usual =
        value_is_array(call->receiver) && value_as_object(call->receiver)->shape == vm->realm->plain_array_shape;
    return is_usual ? value_as_array(call->receiver) : NULL;
}

static NEVER_INLINE Value insert_arguments(Vm *vm, const Call *call, bool at_end)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    return replace_range(vm, array, &(Splice){at_end ? array.length : 0, 0, call->count, call->arguments});
}

static NEVER_INLINE Value remove_one(Vm *vm, const Call *call, bool at_end)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Splice splice = {.start = at_end && array.length ? array.length - 1 : 0, .removed = array.length > 0};
    Value element = array.length ? TRY(element_get(vm, array.object, splice.start)) : VALUE_UNDEFINED;
    TRY(replace_range(vm, array, &splice));
    return element;
}

// 23.1.3.23 Array.prototype.push ( ...items )
static Value array_push(Vm *vm, const Call *call)
{
    Array *array = usual_receiver(vm, call);
    if (UNLIKELY(!array || call->count != 1 || array->length >= object_element_capacity(&array->object)))
        return insert_arguments(vm, call, true);
    cell_store(vm, array, &array->object.elements[array->length++], call->arguments[0]);
    return value_from_int((int32_t)array->length);
}

// 23.1.3.22 Array.prototype.pop ( )
static Value array_pop(Vm *vm, const Call *call)
{
    Array *array = usual_receiver(vm, call);
    if (UNLIKELY(!array || array->length - 1 >= object_element_capacity(&array->object)))
        return remove_one(vm, call, true);
    Value element = array->object.elements[--array->length];
    array->object.elements[array->length] = VALUE_EMPTY;
    return value_or_undefined(element);
}

// 23.1.3.27 Array.prototype.shift ( )
static Value array_shift(Vm *vm, const Call *call)
{
    return remove_one(vm, call, false);
}

// 23.1.3.37 Array.prototype.unshift ( ...items )
static Value array_unshift(Vm *vm, const Call *call)
{
    return insert_arguments(vm, call, false);
}

// 23.1.3.31 Array.prototype.splice ( start, deleteCount, ...items )
static Value array_splice(Vm *vm, const Call *call)
{
    ArrayLike array;
    Splice splice;
    TRY(array_like_open(vm, call, &array));
    TRY(splice_from_arguments(vm, call, array.length, &splice));
    Object *removed = value_as_object(TRY(array_species_create(vm, array.object, splice.removed)));
    TRY(elements_copy(vm, removed, 0, array.object, splice.start, splice.removed));
    TRY(array_like_set_length(vm, removed, splice.removed));
    TRY(replace_range(vm, array, &splice));
    return value_from_cell(removed);
}

// 23.1.3.4 Array.prototype.copyWithin ( target, start [ , end ] )
static Value array_copy_within(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    int64_t to = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 0), array.length, 0)));
    int64_t from = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 1), array.length, 0)));
    int64_t end = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 2), array.length, array.length)));
    int64_t count = MINIMUM(end - from, array.length - to);
    if (count > 0 && array_like_as_plain(vm, array))
        memmove(array.object->elements + to, array.object->elements + from, count * sizeof(Value));
    else
        TRY(move_elements(vm, array.object, to, from, count, from < to && to < from + count));
    return value_from_cell(array.object);
}

// 23.1.3.7 Array.prototype.fill ( value [ , start [ , end ] ] )
static Value array_fill(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Value value = call_argument(call, 0);
    int64_t index = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 1), array.length, 0)));
    int64_t end = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 2), array.length, array.length)));
    if (array.object->cell.kind == CELL_ARRAY)
        TRY(array_check_room(vm, end - index));
    if (array_like_as_plain(vm, array)) {
        for (Value *elements = array.object->elements; index < end; index++)
            elements[index] = value;
        cell_barrier(vm, array.object);
    }
    for (; index < end; index++)
        TRY(element_put(vm, array.object, index, value));
    return value_from_cell(array.object);
}

// 23.1.3.26 Array.prototype.reverse ( )
static Value array_reverse(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Value *elements = array_like_as_plain(vm, array) ? array.object->elements : NULL;
    for (int64_t low = 0, high = array.length - 1; low < high; low++, high--) {
        Value first = elements ? elements[low] : TRY(element_find(vm, array.object, low));
        Value last = elements ? elements[high] : TRY(element_find(vm, array.object, high));
        if (elements) {
            elements[low] = last;
            elements[high] = first;
        } else if (first != VALUE_EMPTY || last != VALUE_EMPTY) {
            TRY(element_put(vm, array.object, low, last));
            TRY(element_put(vm, array.object, high, first));
        }
    }
    return value_from_cell(array.object);
}

const Builtin array_changing_methods[] = {
    BUILTIN_METHOD("copyWithin", array_copy_within, 2),
    BUILTIN_METHOD("fill", array_fill, 1),
    BUILTIN_METHOD("pop", array_pop, 0, .inline_as = INLINE_ARRAY_POP),
    BUILTIN_METHOD("push", array_push, 1, .inline_as = INLINE_ARRAY_PUSH),
    BUILTIN_METHOD("reverse", array_reverse, 0),
    BUILTIN_METHOD("shift", array_shift, 0),
    BUILTIN_METHOD("splice", array_splice, 2),
    BUILTIN_METHOD("unshift", array_unshift, 1),
    BUILTIN_END,
};
