// element.h: values to and from the bytes of one element (ECMA-262 25.1.3.14 and 25.1.3.17).
//
// Bits are an element's bytes in the low end of a word. The processor is little-endian.
#pragma once

#include "runtime/base/float16.h"
#include "runtime/base/number.h"
#include "runtime/builtins/binary/typed_array.h"
#include "runtime/builtins/builtin.h"
#include "runtime/object/bigint.h"

// In the order of ElementType.
#define ELEMENT_TYPES(X)                     \
    X(ELEMENT_INT8, "Int8")                  \
    X(ELEMENT_UINT8, "Uint8")                \
    X(ELEMENT_UINT8_CLAMPED, "Uint8Clamped") \
    X(ELEMENT_INT16, "Int16")                \
    X(ELEMENT_UINT16, "Uint16")              \
    X(ELEMENT_INT32, "Int32")                \
    X(ELEMENT_UINT32, "Uint32")              \
    X(ELEMENT_FLOAT32, "Float32")            \
    X(ELEMENT_FLOAT64, "Float64")            \
    X(ELEMENT_FLOAT16, "Float16")            \
    X(ELEMENT_BIGINT64, "BigInt64")          \
    X(ELEMENT_BIGUINT64, "BigUint64")

ALWAYS_INLINE bool element_is_bigint(ElementType type)
{
    return type >= ELEMENT_BIGINT64;
}

ALWAYS_INLINE bool element_is_float(ElementType type)
{
    return type >= ELEMENT_FLOAT32 && type <= ELEMENT_FLOAT16;
}

// The address need not be aligned.
ALWAYS_INLINE uint64_t bits_load(const uint8_t *address, unsigned shift)
{
    uint16_t half;
    uint32_t word;
    uint64_t whole;
    switch (shift) {
    case 0:
        return *address;
    case 1:
        return memcpy(&half, address, sizeof half), half;
    case 2:
        return memcpy(&word, address, sizeof word), word;
    default:
        return memcpy(&whole, address, sizeof whole), whole;
    }
}

ALWAYS_INLINE void bits_store(uint8_t *address, unsigned shift, uint64_t bits)
{
    switch (shift) {
    case 0:
        *address = (uint8_t)bits;
        break;
    case 1:
        memcpy(address, &bits, sizeof(uint16_t));
        break;
    case 2:
        memcpy(address, &bits, sizeof(uint32_t));
        break;
    default:
        memcpy(address, &bits, sizeof bits);
    }
}

// For an index that is known to be inside the array.
ALWAYS_INLINE uint8_t *element_address(const TypedArray *array, size_t index)
{
    return array->data + (index << element_shift(array->type));
}

ALWAYS_INLINE uint64_t element_load(const TypedArray *array, size_t index)
{
    return bits_load(element_address(array, index), element_shift(array->type));
}

ALWAYS_INLINE void element_store(TypedArray *array, size_t index, uint64_t bits)
{
    bits_store(element_address(array, index), element_shift(array->type), bits);
}

// ToBigInt or ToNumber, as the type asks.
ALWAYS_INLINE Value element_convert(Vm *vm, ElementType type, Value value)
{
    return element_is_bigint(type) ? convert_to_bigint(vm, value) : convert_to_number(vm, value);
}

// `numeric` comes from element_convert. Bits above the element's size are left over from the value.
static inline uint64_t element_encode(ElementType type, Value numeric)
{
    switch (type) {
    case ELEMENT_UINT8_CLAMPED:
        return value_as_number(numeric) > 0 ? (uint64_t)lrint(MINIMUM(value_as_number(numeric), 255)) : 0;
    case ELEMENT_FLOAT16:
        return float16_from_double(value_as_number(numeric));
    case ELEMENT_FLOAT32:
        return bits_load((const uint8_t *)&(float){(float)value_as_number(numeric)}, 2);
    case ELEMENT_FLOAT64:
        return bits_load((const uint8_t *)&(double){value_as_number(numeric)}, 3);
    case ELEMENT_BIGINT64:
    case ELEMENT_BIGUINT64:
        return bigint_to_uint64(value_as_bigint(numeric));
    default:
        return (uint32_t)(value_is_int(numeric) ? value_as_int(numeric) : number_to_int32(value_as_double(numeric)));
    }
}

ALWAYS_INLINE uint64_t element_truncate(ElementType type, uint64_t bits)
{
    return bits & (UINT64_MAX >> (64 - (8 << element_shift(type))));
}

// Only a BigInt allocates.
static inline Value element_decode(Vm *vm, ElementType type, uint64_t bits)
{
    union {
        uint64_t bits;
        float single;
        double number;
    } as = {bits};
    switch (type) {
    case ELEMENT_INT8:
        return value_from_int((int8_t)bits);
    case ELEMENT_INT16:
        return value_from_int((int16_t)bits);
    case ELEMENT_INT32:
        return value_from_int((int32_t)bits);
    case ELEMENT_FLOAT16:
        return value_from_number(float16_to_double((uint16_t)bits));
    case ELEMENT_FLOAT32:
        return value_from_number(as.single);
    case ELEMENT_FLOAT64:
        return value_from_number(as.number);
    case ELEMENT_BIGINT64:
        return value_from_cell(bigint_from_int64(vm, (int64_t)bits));
    case ELEMENT_BIGUINT64:
        return value_from_cell(bigint_from_uint64(vm, bits));
    default:
        return value_from_integer((int64_t)bits);
    }
}
