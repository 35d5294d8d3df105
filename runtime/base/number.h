// number.h: doubles to and from text, in JavaScript's formats.
#pragma once

#include "runtime/base/text.h"

// The length of the longest StrDecimalLiteral that starts `text` (sign, digits, fraction, exponent,
// or Infinity), with its value in `result`. Zero if there is none.
size_t number_parse_decimal_prefix(Text text, double *result);

// The same for unsigned digits in a radix from 2 to 36. Exactly rounded for 10 and for powers of two.
size_t number_parse_digits(Text text, unsigned radix, double *result);

// ECMA-262 7.1.4.1.1 StringToNumber.
double number_parse(Text text);

// 0 to 35 for a digit or a letter, and 36 for anything else.
static inline unsigned number_digit_value(uint32_t unit)
{
    if (unit - '0' < 10)
        return unit - '0';
    return (unit | 0x20) - 'a' < 26 ? (unit | 0x20) - 'a' + 10 : 36;
}

int32_t number_wrap_to_int32(double number);

// ECMA-262 7.1.6 ToInt32.
static inline int32_t number_to_int32(double number)
{
    if (LIKELY(number > -9e18 && number < 9e18))
        return (int32_t)(uint32_t)(int64_t)number;
    return number_wrap_to_int32(number);
}

// ECMA-262 6.1.6.1.3 Number::exponentiate, which differs from pow for a base of 1 or -1.
double number_power(double base, double exponent);
