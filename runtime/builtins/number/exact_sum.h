// exact_sum.h: adds doubles without error, and rounds once at the end.
//
// Every finite double is a whole multiple of 2^-1074, so the sum is kept as one long integer.
#pragma once

#include "runtime/base/compiler.h"

enum { EXACT_SUM_WORDS = 35 }; // 2098 bits span all doubles; the rest is room for carries and the sign.

// All zero is the empty sum, which is -0.
typedef struct {
    uint64_t words[EXACT_SUM_WORDS]; // Two's complement, the lowest first.
    double not_finite;               // The sum of the infinities and NaNs.
    bool lost_minus_zero;            // Something other than -0 was added.
} ExactSum;

void exact_sum_add(ExactSum *sum, double number);
double exact_sum_round(const ExactSum *sum); // To nearest, ties to even.
