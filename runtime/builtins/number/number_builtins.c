// ECMA-262 21.1 Number Objects. Intl supplies toLocaleString.
#include <float.h>

#include "runtime/base/number_format.h"
#include "runtime/builtins/library.h"
#include "runtime/builtins/object/object_builtins.h"
#include "runtime/object/bigint.h"
#include "runtime/object/wrapper.h"

// 21.1.1.1 Number ( value )
static Value number_construct(Vm *vm, const Call *call)
{
    Value number = call->count ? TRY(convert_to_numeric(vm, call->arguments[0])) : value_from_int(0);
    if (value_is_bigint(number))
        number = value_from_number(bigint_to_number(value_as_bigint(number)));
    return value_is_undefined(call->new_target) ? number : wrapper_new(vm, number, call->new_target);
}

// 21.1.2.2 Number.isFinite ( number )
static Value number_is_finite(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    return value_from_bool(value_is_number(value) && isfinite(value_as_number(value)));
}

// 21.1.2.3 Number.isInteger ( number ) and 21.1.2.5 Number.isSafeInteger ( number )
static Value number_is_integer(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (value_is_int(value) || !value_is_number(value))
        return value_from_bool(value_is_int(value));
    double size = fabs(value_as_double(value));
    return value_from_bool(size == floor(size) && size <= (call_variant(call) ? (double)MAX_SAFE_INTEGER : DBL_MAX));
}

// 21.1.2.4 Number.isNaN ( number )
static Value number_is_nan(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    return value_from_bool(value_is_number(value) && isnan(value_as_number(value)));
}

// 21.1.3.7 Number.prototype.valueOf ( )
static Value this_number(Vm *vm, const Call *call)
{
    Value primitive = wrapper_unwrap(call->receiver);
    if (!value_is_number(primitive))
        return throw_type_error(vm, "Number.prototype.%s requires that 'this' be a Number", builtin_name(call));
    return primitive;
}

enum { MAX_DIGITS = 100 };

static Value format_with(Vm *vm, size_t (*format)(double, int, char *), double number, int digits)
{
    char text[NUMBER_TEXT_SIZE];
    return value_from_cell(string_new(vm, text_from_latin1(text, format(number, digits, text))));
}

// 21.1.3.2 Number.prototype.toExponential ( fractionDigits )
static Value number_to_exponential(Vm *vm, const Call *call)
{
    double number = value_as_number(TRY(this_number(vm, call)));
    Value wanted = call_argument(call, 0);
    double digits = value_as_number(TRY(convert_to_integer_or_infinity(vm, wanted)));
    if (!isfinite(number))
        return value_from_cell(string_from_number(vm, number));
    if (digits < 0 || digits > MAX_DIGITS)
        return throw_range_error(vm, "toExponential() argument must be between 0 and 100");
    return format_with(vm, number_format_exponential, number, value_is_undefined(wanted) ? -1 : (int)digits);
}

// 21.1.3.3 Number.prototype.toFixed ( fractionDigits )
static Value number_to_fixed(Vm *vm, const Call *call)
{
    double number = value_as_number(TRY(this_number(vm, call)));
    double digits = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (digits < 0 || digits > MAX_DIGITS)
        return throw_range_error(vm, "toFixed() digits argument must be between 0 and 100");
    if (!(fabs(number) < 1e21))
        return value_from_cell(string_from_number(vm, number));
    return format_with(vm, number_format_fixed, number, (int)digits);
}

// 21.1.3.5 Number.prototype.toPrecision ( precision )
static Value number_to_precision(Vm *vm, const Call *call)
{
    double number = value_as_number(TRY(this_number(vm, call)));
    Value wanted = call_argument(call, 0);
    double digits = value_as_number(TRY(convert_to_integer_or_infinity(vm, wanted)));
    if (value_is_undefined(wanted) || !isfinite(number))
        return value_from_cell(string_from_number(vm, number));
    if (digits < 1 || digits > MAX_DIGITS)
        return throw_range_error(vm, "toPrecision() argument must be between 1 and 100");
    return format_with(vm, number_format_precision, number, (int)digits);
}

static const char digit_letters[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { MAX_RADIX_DIGITS = 1100 }; // On either side of the point, in binary.

// Writes backwards from `end`, and returns the start. Digits below a double's precision are zeros.
static char *write_whole_part(char *end, double whole, unsigned radix)
{
    while (whole / radix >= 0x1p53) {
        *--end = '0';
        whole /= radix;
    }
    uint64_t rest = (uint64_t)whole;
    do
        *--end = digit_letters[rest % radix];
    while (rest /= radix);
    return end;
}

// Stores the digits of `*size` after the point until they single it out from its neighbours, and
// returns how many. It leaves the whole part, which rounding may have raised.
static size_t fraction_digits(double *size, unsigned radix, uint8_t *digits)
{
    double tolerance = fmax((nextafter(*size, INFINITY) - *size) / 2, DBL_TRUE_MIN);
    double rest = modf(*size, size);
    size_t count = 0;
    bool rounds_up = false;
    while (rest >= tolerance && !rounds_up) {
        double digit;
        rest = modf(rest * radix, &digit);
        tolerance *= radix;
        digits[count++] = (uint8_t)digit;
        rounds_up = (rest > 0.5 || (rest == 0.5 && digits[count - 1] % 2)) && rest + tolerance > 1;
    }
    while (rounds_up && count && ++digits[count - 1] == radix)
        count--;
    *size += rounds_up && !count;
    return count;
}

static String *format_in_radix(Vm *vm, double number, unsigned radix)
{
    char text[2 * MAX_RADIX_DIGITS];
    uint8_t fraction[MAX_RADIX_DIGITS];
    double size = fabs(number);
    size_t count = size == floor(size) ? 0 : fraction_digits(&size, radix, fraction);
    char *end = text + MAX_RADIX_DIGITS;
    char *start = write_whole_part(end, size, radix);
    if (number < 0)
        *--start = '-';
    if (count)
        *end++ = '.';
    for (size_t index = 0; index < count; index++)
        *end++ = digit_letters[fraction[index]];
    return string_new(vm, text_from_latin1(start, end - start));
}

// 21.1.3.6 Number.prototype.toString ( [ radix ] )
static Value number_to_string(Vm *vm, const Call *call)
{
    Value number = TRY(this_number(vm, call));
    Value wanted = call_argument(call, 0);
    double radix = value_is_undefined(wanted) ? 10 : value_as_number(TRY(convert_to_integer_or_infinity(vm, wanted)));
    if (radix < 2 || radix > 36)
        return throw_range_error(vm, "toString() radix argument must be between 2 and 36");
    if (radix == 10 || !isfinite(value_as_number(number)))
        return convert_to_string(vm, number);
    return value_from_cell(format_in_radix(vm, value_as_number(number), (unsigned)radix));
}

static const Builtin number_statics[] = {
    BUILTIN_METHOD("isFinite", number_is_finite, 1),
    BUILTIN_METHOD("isInteger", number_is_integer, 1),
    BUILTIN_METHOD("isNaN", number_is_nan, 1),
    BUILTIN_METHOD("isSafeInteger", number_is_integer, 1, .variant = true),
    BUILTIN_NUMBER("MAX_VALUE", DBL_MAX),
    BUILTIN_NUMBER("MIN_VALUE", DBL_TRUE_MIN),
    BUILTIN_NUMBER("NaN", NAN),
    BUILTIN_NUMBER("NEGATIVE_INFINITY", -INFINITY),
    BUILTIN_NUMBER("POSITIVE_INFINITY", INFINITY),
    BUILTIN_NUMBER("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER),
    BUILTIN_NUMBER("MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER),
    BUILTIN_NUMBER("EPSILON", DBL_EPSILON),
    BUILTIN_END,
};

static const Builtin number_methods[] = {
    BUILTIN_METHOD("toExponential", number_to_exponential, 1),
    BUILTIN_METHOD("toFixed", number_to_fixed, 1),
    BUILTIN_METHOD("toPrecision", number_to_precision, 1),
    BUILTIN_METHOD("toString", number_to_string, 1),
    BUILTIN_METHOD("valueOf", this_number, 0),
    BUILTIN_END,
};

void number_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Number", number_construct, 1),
        .intrinsic = INTRINSIC_NUMBER,
        .statics = number_statics,
        .methods = number_methods,
    };
    Object *constructor = builtin_class_install(vm, &class);
    const PropertyKey shared[] = {KEY(vm, "parseFloat"), KEY(vm, "parseInt")};
    for (size_t index = 0; index < COUNT_OF(shared); index++)
        object_put(vm, constructor, shared[index], object_peek_own(vm->realm->global, shared[index]),
                   ATTRIBUTES_BUILTIN);
}
