#include "runtime/builtins/number/exact_sum.h"

#include <float.h>
#include <math.h>

enum { LOWEST_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG };

__extension__ typedef __int128 DoubleWord;

static void add_at(uint64_t *words, int index, DoubleWord carry)
{
    for (; carry && index < EXACT_SUM_WORDS; index++) {
        carry += words[index];
        words[index] = (uint64_t)carry;
        carry >>= 64;
    }
}

void exact_sum_add(ExactSum *sum, double number)
{
    sum->lost_minus_zero |= number != 0 || !signbit(number);
    if (!isfinite(number)) {
        sum->not_finite += number;
    } else if (number != 0) {
        int exponent = MAXIMUM(ilogb(number) - (DBL_MANT_DIG - 1), LOWEST_EXPONENT);
        int position = exponent - LOWEST_EXPONENT;
        int64_t mantissa = (int64_t)ldexp(number, -exponent);
        add_at(sum->words, position / 64, mantissa * ((DoubleWord)1 << (position % 64)));
    }
}

double exact_sum_round(const ExactSum *sum)
{
    if (!isfinite(sum->not_finite))
        return sum->not_finite;
    bool is_negative = sum->words[EXACT_SUM_WORDS - 1] >> 63;
    uint64_t words[EXACT_SUM_WORDS];
    for (int index = 0; index < EXACT_SUM_WORDS; index++)
        words[index] = is_negative ? ~sum->words[index] : sum->words[index];
    add_at(words, 0, is_negative);

    // The two highest words decide, given one bit that says whether anything lies below them.
    int low = EXACT_SUM_WORDS - 2;
    while (low > 0 && !words[low + 1])
        low--;
    __extension__ unsigned __int128 leading = (unsigned __int128)words[low + 1] << 64 | words[low];
    for (int index = 0; index < low; index++)
        leading |= words[index] != 0;
    double size = ldexp((double)leading, low * 64 + LOWEST_EXPONENT);
    return is_negative || !sum->lost_minus_zero ? -size : size;
}
