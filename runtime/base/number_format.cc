// The project's one C++ file: double-conversion has no C interface.
#include "runtime/base/number_format.h"

#include <cmath>
#include <double-conversion/double-to-string.h>

using double_conversion::DoubleToStringConverter;
using double_conversion::StringBuilder;

template <typename Conversion> static size_t format_with(char *out, Conversion conversion)
{
    StringBuilder builder(out, NUMBER_TEXT_SIZE);
    conversion(DoubleToStringConverter::EcmaScriptConverter(), &builder);
    size_t length = builder.position();
    builder.Finalize();
    return length;
}

size_t number_format(double number, char out[NUMBER_TEXT_SIZE])
{
    return format_with(out, [=](auto &converter, auto *builder) { converter.ToShortest(number, builder); });
}

size_t number_format_fixed(double number, int fraction_digits, char out[NUMBER_TEXT_SIZE])
{
    if (!(std::fabs(number) < 1e21))
        return number_format(number, out);
    return format_with(out,
                       [=](auto &converter, auto *builder) { converter.ToFixed(number, fraction_digits, builder); });
}

size_t number_format_exponential(double number, int fraction_digits, char out[NUMBER_TEXT_SIZE])
{
    return format_with(
        out, [=](auto &converter, auto *builder) { converter.ToExponential(number, fraction_digits, builder); });
}

size_t number_format_precision(double number, int digits, char out[NUMBER_TEXT_SIZE])
{
    return format_with(out, [=](auto &converter, auto *builder) { converter.ToPrecision(number, digits, builder); });
}
