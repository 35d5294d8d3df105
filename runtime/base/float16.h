// float16.h: IEEE 754 binary16, which has 5 bits of exponent and 10 of fraction.
#pragma once

#include <math.h>
#include <stdint.h>

// To nearest, ties to even, in one step: going through float would round twice.
static inline uint16_t float16_from_double(double number)
{
    uint16_t sign = signbit(number) ? 0x8000 : 0;
    double magnitude = fabs(number);
    if (isnan(number))
        return 0x7E00;
    if (magnitude >= 65520)
        return sign | 0x7C00;
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    // The leading bit adds the last one to the exponent, and rounding up carries into it.
    return sign | (uint16_t)(((exponent + 14) << 10) + (int)nearbyint(ldexp(magnitude, 10 - exponent)));
}

static inline double float16_to_double(uint16_t bits)
{
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    if (exponent == 0x1F && fraction)
        return NAN;
    double magnitude = exponent == 0x1F ? INFINITY
                       : exponent       ? ldexp(fraction + 0x400, exponent - 25)
                                        : ldexp(fraction, -24);
    return bits & 0x8000 ? -magnitude : magnitude;
}
