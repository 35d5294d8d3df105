// bigint.h: integers of any size, on GMP.
#pragma once

#include "runtime/object/operators.h"

struct BigInt {
    Cell cell;    // `size` is the number of limbs, of which the last is not zero.
    int64_t sign; // -1, 0 or 1. A whole word, so that no limb lies where an object has its shape.
    uint64_t limbs[];
};

BigInt *bigint_from_int64(Vm *vm, int64_t integer);
BigInt *bigint_from_uint64(Vm *vm, uint64_t integer);
uint64_t bigint_to_uint64(const BigInt *bigint); // Modulo 2^64.
double bigint_to_number(const BigInt *bigint);

Value bigint_parse(Vm *vm, Text text); // StringToBigInt: undefined if it is none.
Value bigint_to_string(Vm *vm, const BigInt *bigint, int radix);
Value convert_to_bigint(Vm *vm, Value value);

Value bigint_binary(Vm *vm, Arithmetic operation, const BigInt *left, const BigInt *right);
Value bigint_unary(Vm *vm, UnaryArithmetic operation, const BigInt *operand);
Order bigint_compare(const BigInt *left, const BigInt *right);
Order bigint_compare_number(const BigInt *left, double right);
