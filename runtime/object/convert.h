// convert.h: type conversion and comparison (ECMA-262 7.1 and 7.2).
#pragma once

#include "runtime/object/vm.h"

typedef enum { HINT_DEFAULT, HINT_NUMBER, HINT_STRING } PrimitiveHint;

bool value_is_truthy_slowly(Value value);

ALWAYS_INLINE bool value_is_truthy(Value value)
{
    return value_is_boolean(value) ? value == VALUE_TRUE : value_is_truthy_slowly(value);
}

Typeof value_typeof(Value value);

Value convert_to_primitive(Vm *vm, Value value, PrimitiveHint hint);
Value ordinary_to_primitive(Vm *vm, Object *object, PrimitiveHint hint);
Value convert_to_numeric(Vm *vm, Value value); // A number or a BigInt.
Value convert_to_number_slowly(Vm *vm, Value value);
Value convert_to_string_slowly(Vm *vm, Value value);
Value convert_to_object_slowly(Vm *vm, Value value);

ALWAYS_INLINE Value convert_to_number(Vm *vm, Value value)
{
    return LIKELY(value_is_number(value)) ? value : convert_to_number_slowly(vm, value);
}
ALWAYS_INLINE Value convert_to_string(Vm *vm, Value value)
{
    return LIKELY(value_is_string(value)) ? value : convert_to_string_slowly(vm, value);
}
ALWAYS_INLINE Value convert_to_object(Vm *vm, Value value)
{
    return LIKELY(value_is_object(value)) ? value : convert_to_object_slowly(vm, value);
}

Value convert_to_key(Vm *vm, Value value);   // For value_as_key.
Value convert_to_int32(Vm *vm, Value value); // For value_as_int; cast that for ToUint32 and the narrower ones.
Value convert_to_integer_or_infinity(Vm *vm, Value value); // For value_as_number.

// The next three are for value_as_integer.
Value convert_to_length(Vm *vm, Value value);
// ToIndex. Out of range, it throws a RangeError with `message`.
Value convert_to_index(Vm *vm, Value value, const char *message);
// A position from 0 to `length`, where a negative one counts from the end. Undefined gives `fallback`.
Value convert_to_position(Vm *vm, Value value, int64_t length, int64_t fallback);

// Comparing ropes joins them, so these may collect.
bool value_strictly_equals(Vm *vm, Value a, Value b);
bool value_same_value(Vm *vm, Value a, Value b);
bool value_same_value_zero(Vm *vm, Value a, Value b);
Value value_loosely_equals(Vm *vm, Value a, Value b);
