// ECMA-262 23.2.3: the methods of %TypedArray%.prototype that change or copy elements.
//
// Converting an argument may shrink or detach the buffer, so the length is taken again before any
// memory is touched.
#include "runtime/builtins/array/sort.h"
#include "runtime/builtins/binary/view.h"

typedef struct {
    int64_t start;
    int64_t end; // Never before the start.
} Range;

// From the two arguments at `first`.
static Value read_range(Vm *vm, const Call *call, uint32_t first, int64_t length, Range *range)
{
    range->start = value_as_integer(TRY(convert_to_position(vm, call_argument(call, first), length, 0)));
    int64_t end = value_as_integer(TRY(convert_to_position(vm, call_argument(call, first + 1), length, length)));
    range->end = MAXIMUM(range->start, end);
    return VALUE_UNDEFINED;
}

#define CURRENT_LENGTH(vm, call) ((int64_t)typed_array_length(THIS_TYPED_ARRAY(vm, call)))

// 23.2.3.6 %TypedArray%.prototype.copyWithin ( target, start [ , end ] )
static Value typed_array_copy_within(Vm *vm, const Call *call)
{
    int64_t length = CURRENT_LENGTH(vm, call);
    int64_t to = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 0), length, 0)));
    Range range;
    TRY(read_range(vm, call, 1, length, &range));
    int64_t count = MINIMUM(range.end - range.start, length - to);
    if (count <= 0)
        return call->receiver;
    int64_t room = CURRENT_LENGTH(vm, call) - MAXIMUM(to, range.start);
    TypedArray *array = value_as_cell(call->receiver);
    return room > 0 ? typed_array_copy(vm, array, to, array, range.start, MINIMUM(count, room)) : call->receiver;
}

// 23.2.3.9 %TypedArray%.prototype.fill ( value [ , start [ , end ] ] )
static Value typed_array_fill(Vm *vm, const Call *call)
{
    int64_t length = CURRENT_LENGTH(vm, call);
    TypedArray *array = value_as_cell(call->receiver);
    uint64_t bits = element_encode(array->type, TRY(element_convert(vm, array->type, call_argument(call, 0))));
    Range range;
    TRY(read_range(vm, call, 1, length, &range));
    length = CURRENT_LENGTH(vm, call);
    int64_t count = MINIMUM(range.end, length) - range.start;
    if (count <= 0)
        return call->receiver;
    unsigned shift = element_shift(array->type);
    uint8_t *bytes = element_address(array, range.start);
    size_t size = (size_t)count << shift;
    if (!shift || !bits) {
        memset(bytes, (uint8_t)bits, size);
        return call->receiver;
    }
    bits_store(bytes, shift, bits);
    for (size_t filled = (size_t)1 << shift; filled < size; filled *= 2)
        memcpy(bytes + filled, bytes, MINIMUM(filled, size - filled));
    return call->receiver;
}

// 23.2.3.26 %TypedArray%.prototype.set ( source [ , offset ] )
static Value typed_array_set_from(Vm *vm, const Call *call)
{
    TypedArray *target = value_as_typed_array(call->receiver);
    if (!target)
        return throw_not_a_typed_array(vm);
    double offset = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 1))));
    if (offset < 0)
        return throw_range_error(vm, "offset is out of bounds");
    int64_t room = CURRENT_LENGTH(vm, call);
    Value source = TRY(convert_to_object(vm, call_argument(call, 0)));
    TypedArray *other = value_as_typed_array(source);
    if (other)
        TRY(typed_array_validate(vm, call, source));
    size_t count =
        other ? typed_array_length(other) : (size_t)value_as_integer(TRY(object_length(vm, value_as_object(source))));
    if (offset + (double)count > (double)room)
        return throw_range_error(vm, "offset is out of bounds");
    TRY(other ? typed_array_copy(vm, target, (size_t)offset, other, 0, count)
              : typed_array_assign(vm, target, (size_t)offset, value_as_object(source), count));
    return VALUE_UNDEFINED;
}

// 23.2.3.27 %TypedArray%.prototype.slice ( start, end )
static Value typed_array_slice(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    Range range;
    TRY(read_range(vm, call, 0, (int64_t)typed_array_length(array), &range));
    Value result =
        TRY(typed_array_species_create(vm, call, array, ARGUMENTS(value_from_integer(range.end - range.start))));
    if (range.end == range.start)
        return result;
    TypedArray *copy = value_as_cell(result);
    int64_t length = CURRENT_LENGTH(vm, call);
    int64_t count = MINIMUM(range.end, length) - range.start;
    if (count > 0 && copy->buffer != array->buffer)
        return typed_array_copy(vm, copy, 0, array, range.start, count);
    // A species constructor gave a view of the same bytes. The spec then reads what it has just written.
    for (int64_t index = 0; index < count; index++)
        TRY(typed_array_copy(vm, copy, index, array, range.start + index, 1));
    return result;
}

// 23.2.3.30 %TypedArray%.prototype.subarray ( start, end )
static Value typed_array_subarray(Vm *vm, const Call *call)
{
    TypedArray *array = value_as_typed_array(call->receiver);
    if (!array)
        return throw_not_a_typed_array(vm);
    Range range;
    TRY(read_range(vm, call, 0, (int64_t)typed_array_length(array), &range));
    Value arguments[] = {
        value_from_cell(array->buffer),
        value_from_integer((int64_t)array->byte_offset + (range.start << element_shift(array->type))),
        value_from_integer(range.end - range.start),
    };
    bool keeps_tracking = array->tracks_length && value_is_undefined(call_argument(call, 1));
    return typed_array_species_create(vm, call, array, keeps_tracking ? 2 : 3, arguments);
}

// The array that reverse or sort is to change: the receiver, or with a variant a copy of it.
static Value receiver_or_copy(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    if (!call_variant(call))
        return call->receiver;
    TypedArray *copy = value_as_cell(TRY(typed_array_new(vm, array->type, typed_array_length(array), NULL)));
    return typed_array_copy(vm, copy, 0, array, 0, copy->length);
}

// 23.2.3.25 %TypedArray%.prototype.reverse ( ) and toReversed
static Value typed_array_reverse(Vm *vm, const Call *call)
{
    TypedArray *array = value_as_cell(TRY(receiver_or_copy(vm, call)));
    for (size_t low = 0, high = typed_array_length(array); low + 1 < high; low++, high--) {
        uint64_t bits = element_load(array, low);
        element_store(array, low, element_load(array, high - 1));
        element_store(array, high - 1, bits);
    }
    return value_from_cell(array);
}

// 23.2.3.29 %TypedArray%.prototype.sort ( comparator ) and toSorted
static Value typed_array_sort_method(Vm *vm, const Call *call)
{
    TRY(sort_check_function(vm, call_argument(call, 0)));
    return typed_array_sort(vm, value_as_cell(TRY(receiver_or_copy(vm, call))), call_argument(call, 0));
}

// 23.2.3.36 %TypedArray%.prototype.with ( index, value )
static Value typed_array_with(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t length = typed_array_length(array);
    double position = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (position < 0)
        position += (double)length;
    Value numeric = TRY(element_convert(vm, array->type, call_argument(call, 1)));
    size_t left = typed_array_length(array);
    if (position < 0 || position >= (double)left)
        return throw_range_error(vm, "Invalid typed array index");
    TypedArray *copy = value_as_cell(TRY(typed_array_new(vm, array->type, length, NULL)));
    TRY(typed_array_copy(vm, copy, 0, array, 0, MINIMUM(length, left)));
    for (size_t index = left; index < length; index++)
        TRY(typed_array_set(vm, copy, index, VALUE_UNDEFINED));
    TRY(typed_array_set(vm, copy, (uint64_t)position, numeric));
    return value_from_cell(copy);
}

const Builtin typed_array_writing_methods[] = {
    BUILTIN_METHOD("copyWithin", typed_array_copy_within, 2),
    BUILTIN_METHOD("fill", typed_array_fill, 1),
    BUILTIN_METHOD("set", typed_array_set_from, 1),
    BUILTIN_METHOD("slice", typed_array_slice, 2),
    BUILTIN_METHOD("subarray", typed_array_subarray, 2),
    BUILTIN_METHOD("reverse", typed_array_reverse, 0),
    BUILTIN_METHOD("toReversed", typed_array_reverse, 0, .variant = true),
    BUILTIN_METHOD("sort", typed_array_sort_method, 1),
    BUILTIN_METHOD("toSorted", typed_array_sort_method, 1, .variant = true),
    BUILTIN_METHOD("with", typed_array_with, 2),
    BUILTIN_END,
};
