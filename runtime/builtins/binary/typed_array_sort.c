// Sorting a typed array. Numeric order needs no comparisons: each element maps to an unsigned key
// in the same order, and the keys are sorted a byte at a time.
#include "runtime/builtins/array/sort.h"
#include "runtime/builtins/binary/view.h"

enum { SHORTEST_RADIX_SORT = 64 };

typedef struct {
    uint64_t sign;     // The top bit, unless the type is unsigned.
    uint64_t infinity; // Its bits, for a float. Else zero.
} KeyFormat;

static KeyFormat key_format(ElementType type)
{
    static const uint64_t infinities[ELEMENT_TYPE_COUNT] = {
        [ELEMENT_FLOAT16] = 0x7C00, [ELEMENT_FLOAT32] = 0x7F800000, [ELEMENT_FLOAT64] = 0x7FF0000000000000};
    bool is_signed = element_is_float(type) || type == ELEMENT_INT8 || type == ELEMENT_INT16 || type == ELEMENT_INT32 ||
                     type == ELEMENT_BIGINT64;
    return (KeyFormat){(uint64_t)is_signed << ((8 << element_shift(type)) - 1), infinities[type]};
}

// A negative float's other bits grow the wrong way, and a NaN goes last whatever its sign.
ALWAYS_INLINE uint64_t sort_key(KeyFormat format, uint64_t bits)
{
    uint64_t magnitude = bits & (format.sign - 1);
    if (!format.infinity)
        return bits ^ format.sign;
    return bits == magnitude || magnitude > format.infinity ? magnitude | format.sign : format.sign - 1 - magnitude;
}

static void insertion_sort(TypedArray *array, size_t length, KeyFormat format)
{
    for (size_t next = 1; next < length; next++) {
        uint64_t bits = element_load(array, next);
        size_t index = next;
        for (; index && sort_key(format, element_load(array, index - 1)) > sort_key(format, bits); index--)
            element_store(array, index, element_load(array, index - 1));
        element_store(array, index, bits);
    }
}

// Moves the elements in the order of one byte of their keys, unless all agree in it.
static bool radix_pass(const uint8_t *from, uint8_t *to, size_t length, unsigned shift, KeyFormat format, unsigned byte)
{
    size_t starts[256] = {0};
    for (size_t index = 0; index < length; index++)
        starts[(uint8_t)(sort_key(format, bits_load(from + (index << shift), shift)) >> 8 * byte)]++;
    for (size_t digit = 0, total = 0; digit < COUNT_OF(starts); digit++) {
        size_t count = starts[digit];
        if (count == length)
            return false;
        starts[digit] = total;
        total += count;
    }
    for (size_t index = 0; index < length; index++) {
        uint64_t bits = bits_load(from + (index << shift), shift);
        bits_store(to + (starts[(uint8_t)(sort_key(format, bits) >> 8 * byte)]++ << shift), shift, bits);
    }
    return true;
}

static Value sort_numerically(Vm *vm, TypedArray *array, size_t length)
{
    KeyFormat format = key_format(array->type);
    if (length < SHORTEST_RADIX_SORT) {
        insertion_sort(array, length, format);
        return value_from_cell(array);
    }
    unsigned shift = element_shift(array->type);
    CLEANUP(memory_release) uint8_t *scratch = malloc(length << shift);
    if (!scratch)
        return throw_range_error(vm, "Array buffer allocation failed");
    uint8_t *sides[] = {array->data, scratch};
    unsigned current = 0;
    for (unsigned byte = 0; byte < 1U << shift; byte++)
        current ^= radix_pass(sides[current], sides[!current], length, shift, format, byte);
    if (current)
        memcpy(array->data, scratch, length << shift);
    return value_from_cell(array);
}

Value typed_array_sort(Vm *vm, TypedArray *array, Value compare)
{
    size_t length = typed_array_length(array);
    if (value_is_undefined(compare))
        return sort_numerically(vm, array, length);
    if (length > MAX_ELEMENTS)
        return throw_range_error(vm, "Custom comparefn not supported for huge TypedArrays");
    ValueArray *values = value_array_new(vm, length);
    for (size_t index = 0; index < length; index++)
        cell_store(vm, values, &values->items[index], typed_array_get(vm, array, index));
    TRY(sort_values(vm, values->items, length, sort_order_of_function, compare));
    for (size_t index = 0; index < length; index++)
        TRY(typed_array_set(vm, array, index, values->items[index]));
    return value_from_cell(array);
}
