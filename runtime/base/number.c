#include "runtime/base/number.h"

#include <math.h>

#include "runtime/base/buffer.h"
#include "runtime/base/memory.h"

static size_t skip_digits(Text text, size_t index, unsigned radix)
{
    while (index < text.length && number_digit_value(text_at(text, index)) < radix)
        index++;
    return index;
}

static size_t skip_sign(Text text, size_t index)
{
    return index + (index < text.length && (text_at(text, index) == '+' || text_at(text, index) == '-'));
}

// strtod takes more forms than JavaScript does, so it sees only text that was already checked.
static double convert_checked_decimal(Text text)
{
    CLEANUP(buffer_free) Buffer ascii = {0};
    buffer_append_text(&ascii, text);
    return strtod(buffer_string(&ascii), NULL);
}

size_t number_parse_decimal_prefix(Text text, double *result)
{
    size_t start = skip_sign(text, 0);
    Text infinity = text_from_ascii("Infinity");
    size_t end = start + infinity.length;
    if (end > text.length || !text_equals(text_slice(text, start, end), infinity)) {
        end = skip_digits(text, start, 10);
        bool has_point = end < text.length && text_at(text, end) == '.';
        if (has_point)
            end = skip_digits(text, end + 1, 10);
        if (end - start == has_point)
            return 0;
        if (end < text.length && (text_at(text, end) | 0x20) == 'e') {
            size_t exponent_start = skip_sign(text, end + 1);
            size_t exponent_end = skip_digits(text, exponent_start, 10);
            if (exponent_end > exponent_start)
                end = exponent_end;
        }
    }
    *result = convert_checked_decimal(text_slice(text, 0, end));
    return end;
}

size_t number_parse_digits(Text text, unsigned radix, double *result)
{
    size_t end = skip_digits(text, 0, radix);
    uint64_t leading = 0;
    size_t index = 0;
    for (; index < end && leading < (UINT64_C(1) << 58); index++)
        leading = leading * radix + number_digit_value(text_at(text, index));
    if (index < end && radix == 10) {
        *result = convert_checked_decimal(text_slice(text, 0, end));
        return end;
    }
    // The other digits lie below the rounding position: all that counts is whether one is set.
    double scale = 1;
    for (; index < end; index++) {
        leading |= text_at(text, index) != '0';
        scale *= radix;
    }
    *result = (double)leading * scale;
    return end;
}

static unsigned radix_of_prefix(Text text)
{
    if (text.length < 3 || text_at(text, 0) != '0')
        return 10;
    unsigned letter = text_at(text, 1) | 0x20U;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

double number_parse(Text text)
{
    text = text_trim_end(text_trim_start(text));
    double result = 0;
    if (number_parse_digits(text, 10, &result) == text.length)
        return result;
    unsigned radix = radix_of_prefix(text);
    size_t used = radix == 10 ? number_parse_decimal_prefix(text, &result)
                              : 2 + number_parse_digits(text_slice(text, 2, text.length), radix, &result);
    return used == text.length ? result : NAN;
}

int32_t number_wrap_to_int32(double number)
{
    return isfinite(number) ? (int32_t)(uint32_t)(int64_t)fmod(number, 4294967296.0) : 0;
}

double number_power(double base, double exponent)
{
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}
