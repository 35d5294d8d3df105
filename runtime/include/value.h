// value.h: a JavaScript value in 64 bits.
//
//   0000 pppp pppp pppp   a pointer to a cell, as it is, so that the collector can spot it anywhere
//   0000 0000 0000 00xx   a constant; all but VALUE_EMPTY have bit 1 set, which no pointer has
//   0002 .... to FFFC ....  a double's bits plus 2^49
//   FFFE 0000 iiii iiii   a 32-bit integer
//
// A whole number may be held in either form: compare numbers through value_as_number.
#pragma once

#include <math.h>
#include <string.h>

#include "runtime/base/compiler.h"

typedef uint64_t Value;

#define VALUE_INT_TAG UINT64_C(0xFFFE000000000000)
#define VALUE_DOUBLE_OFFSET (UINT64_C(1) << 49)
#define VALUE_CONSTANT_BIT UINT64_C(2)
#define VALUE_NOT_CELL_MASK (VALUE_INT_TAG | VALUE_CONSTANT_BIT)

// No value: a hole in an array, or a variable before its declaration. Scripts never see it, and it
// must be ruled out before asking what a value is, because it looks like a null pointer.
#define VALUE_EMPTY ((Value)0x00)
#define VALUE_NULL ((Value)0x02)
#define VALUE_FALSE ((Value)0x06)
#define VALUE_TRUE ((Value)0x07)
#define VALUE_UNDEFINED ((Value)0x0A)
#define VALUE_EXCEPTION ((Value)0x12) // Something was thrown, and waits in the Vm.
#define VALUE_NAN (UINT64_C(0x7FF8000000000000) + VALUE_DOUBLE_OFFSET)

#define MAX_SAFE_INTEGER INT64_C(9007199254740991)

// The spec's "?". The thrown value waits in the Vm while VALUE_EXCEPTION travels up the C stack.
// Write one TRY per statement.
#define TRY(expression)                             \
    __extension__({                                 \
        Value outcome_ = (expression);              \
        if (UNLIKELY(value_is_exception(outcome_))) \
            return VALUE_EXCEPTION;                 \
        outcome_;                                   \
    })

ALWAYS_INLINE bool value_is_exception(Value value)
{
    return value == VALUE_EXCEPTION;
}
ALWAYS_INLINE bool value_is_undefined(Value value)
{
    return value == VALUE_UNDEFINED;
}
ALWAYS_INLINE bool value_is_null(Value value)
{
    return value == VALUE_NULL;
}
ALWAYS_INLINE bool value_is_nullish(Value value)
{
    return (value | 8) == VALUE_UNDEFINED;
}
ALWAYS_INLINE bool value_is_boolean(Value value)
{
    return (value | 1) == VALUE_TRUE;
}
ALWAYS_INLINE bool value_is_int(Value value)
{
    return value >= VALUE_INT_TAG;
}
ALWAYS_INLINE bool value_is_number(Value value)
{
    return (value & VALUE_INT_TAG) != 0;
}
ALWAYS_INLINE bool value_is_cell(Value value)
{
    return (value & VALUE_NOT_CELL_MASK) == 0;
}

ALWAYS_INLINE Value value_from_bool(bool flag)
{
    return VALUE_FALSE | flag;
}
ALWAYS_INLINE Value value_from_int(int32_t integer)
{
    return VALUE_INT_TAG | (uint32_t)integer;
}
ALWAYS_INLINE int32_t value_as_int(Value value)
{
    return (int32_t)value;
}

// Any cell: an Object, a String and so on.
ALWAYS_INLINE Value value_from_cell(const void *cell)
{
    return (Value)(uintptr_t)cell;
}
ALWAYS_INLINE void *value_as_cell(Value value)
{
    return (void *)(uintptr_t)value;
}

// Always the double form. Only for the result of arithmetic on values: a NaN with a payload, as
// raw memory may hold, would be taken for something else.
ALWAYS_INLINE Value value_from_double(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits + VALUE_DOUBLE_OFFSET;
}

ALWAYS_INLINE double value_as_double(Value value)
{
    uint64_t bits = value - VALUE_DOUBLE_OFFSET;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Any double, in the integer form where it fits.
ALWAYS_INLINE Value value_from_number(double number)
{
    if (number >= INT32_MIN && number <= INT32_MAX) {
        int32_t integer = (int32_t)number;
        if (integer == number && (integer || !signbit(number)))
            return value_from_int(integer);
    }
    return UNLIKELY(isnan(number)) ? VALUE_NAN : value_from_double(number);
}

ALWAYS_INLINE double value_as_number(Value value)
{
    return value_is_int(value) ? value_as_int(value) : value_as_double(value);
}

// Lengths and indexes, up to 2^53.
ALWAYS_INLINE Value value_from_integer(int64_t integer)
{
    return integer == (int32_t)integer ? value_from_int((int32_t)integer) : value_from_double((double)integer);
}

ALWAYS_INLINE int64_t value_as_integer(Value value)
{
    return value_is_int(value) ? value_as_int(value) : (int64_t)value_as_double(value);
}
