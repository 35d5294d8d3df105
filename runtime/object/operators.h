// operators.h: the language's operators on any values (ECMA-262 13). Both tiers come here for what
// their fast paths leave.
#pragma once

#include "runtime/object/cell.h"

typedef enum {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_REMAINDER,
    ARITHMETIC_POWER,
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_XOR,
    ARITHMETIC_SHIFT_LEFT,
    ARITHMETIC_SHIFT_RIGHT,
    ARITHMETIC_SHIFT_RIGHT_UNSIGNED,
} Arithmetic;

typedef enum { UNARY_NEGATE, UNARY_BIT_NOT, UNARY_INCREMENT, UNARY_DECREMENT } UnaryArithmetic;

// Bits, so that `a <= b` asks for ORDER_LESS | ORDER_EQUAL.
typedef enum { ORDER_NONE = 0, ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4 } Order;

Value operate_binary(Vm *vm, Arithmetic operation, Value left, Value right);
Value operate_unary(Vm *vm, UnaryArithmetic operation, Value operand);
Value operate_compare(Vm *vm, Value left, Value right); // An Order, for value_as_int.
Value operate_instance_of(Vm *vm, Value value, Value constructor);
Value operate_in(Vm *vm, Value key, Value object);
Value operate_delete(Vm *vm, Value base, Value key, bool strict);

Value ordinary_has_instance(Vm *vm, Value constructor, Value value);
Value function_has_instance(Vm *vm, const Frame *call); // Function.prototype[Symbol.hasInstance]
