// ECMA-262 21.3 The Math Object
#include <float.h>
#include <sys/random.h>

#include "runtime/base/float16.h"
#include "runtime/base/number.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/builtins/number/exact_sum.h"

#define NUMBER_ARGUMENT(index) value_as_number(TRY(convert_to_number(vm, call_argument(call, index))))

// Halves go up, and the sign of zero is kept.
static double round_half_up(double number)
{
    double above = ceil(number);
    return above - 0.5 > number ? above - 1 : above;
}

static double sign_of(double number)
{
    return number == 0 || isnan(number) ? number : copysign(1, number);
}

// The C library's `cbrt` misses even that of 27.
static double cube_root(double number)
{
    return (double)cbrtl(number);
}

static double round_to_float(double number)
{
    return (float)number;
}

static double round_to_half_float(double number)
{
    return float16_to_double(float16_from_double(number));
}

static double count_leading_zeros(double number)
{
    uint32_t bits = (uint32_t)number_to_int32(number);
    return bits ? __builtin_clz(bits) : 32;
}

// clang-format off
#define UNARY_FUNCTIONS(X) \
    X(acos, acos) X(acosh, acosh) X(asin, asin) X(asinh, asinh) X(atan, atan) X(atanh, atanh) \
    X(cbrt, cube_root) X(clz32, count_leading_zeros) X(cos, cos) X(cosh, cosh) X(exp, exp) X(expm1, expm1) \
    X(f16round, round_to_half_float) X(fround, round_to_float) X(log, log) X(log1p, log1p) X(log2, log2) \
    X(log10, log10) X(sign, sign_of) X(sin, sin) X(sinh, sinh) X(tan, tan) X(tanh, tanh)

#define ROUNDING_FUNCTIONS(X) X(ceil, ceil) X(round, round_half_up) X(trunc, trunc)
// clang-format on

#define AS_UNARY_CALLBACK(name, operation)                       \
    static Value math_##name(Vm *vm, const Call *call)           \
    {                                                            \
        return value_from_number(operation(NUMBER_ARGUMENT(0))); \
    }
UNARY_FUNCTIONS(AS_UNARY_CALLBACK)
AS_UNARY_CALLBACK(abs, fabs)
AS_UNARY_CALLBACK(sqrt, sqrt)

#define AS_ROUNDING_CALLBACK(name, operation)                                                         \
    static Value math_##name(Vm *vm, const Call *call)                                                \
    {                                                                                                 \
        Value number = TRY(convert_to_number(vm, call_argument(call, 0)));                            \
        return value_is_int(number) ? number : value_from_number(operation(value_as_double(number))); \
    }
ROUNDING_FUNCTIONS(AS_ROUNDING_CALLBACK)
AS_ROUNDING_CALLBACK(floor, floor)

// 21.3.2.8 Math.atan2 ( y, x )
static Value math_atan2(Vm *vm, const Call *call)
{
    double y = NUMBER_ARGUMENT(0);
    return value_from_number(atan2(y, NUMBER_ARGUMENT(1)));
}

// 21.3.2.19 Math.hypot ( ...args )
static Value math_hypot(Vm *vm, const Call *call)
{
    double length = 0;
    for (uint32_t index = 0; index < call->count; index++)
        length = hypot(length, NUMBER_ARGUMENT(index));
    return value_from_number(length);
}

// 21.3.2.20 Math.imul ( x, y )
static Value math_imul(Vm *vm, const Call *call)
{
    uint32_t left = (uint32_t)number_to_int32(NUMBER_ARGUMENT(0));
    uint32_t right = (uint32_t)number_to_int32(NUMBER_ARGUMENT(1));
    return value_from_int((int32_t)(left * right));
}

// 21.3.2.25 Math.max ( ...args ) and 21.3.2.26 Math.min ( ...args ). The minimum is the maximum with
// all signs turned round.
ALWAYS_INLINE Value extreme(Vm *vm, const Call *call, int direction)
{
    if (call->count == 2 && value_is_int(call->arguments[0] & call->arguments[1])) {
        bool is_rising = value_as_int(call->arguments[0]) < value_as_int(call->arguments[1]);
        return call->arguments[is_rising == (direction > 0)];
    }
    double best = -INFINITY;
    for (uint32_t index = 0; index < call->count; index++) {
        double number = NUMBER_ARGUMENT(index) * direction;
        if (number > best || isnan(number) || (number == best && !signbit(number)))
            best = number;
    }
    return value_from_number(best * direction);
}

static Value math_max(Vm *vm, const Call *call)
{
    return extreme(vm, call, 1);
}

static Value math_min(Vm *vm, const Call *call)
{
    return extreme(vm, call, -1);
}

// 21.3.2.27 Math.pow ( base, exponent )
static Value math_pow(Vm *vm, const Call *call)
{
    double base = NUMBER_ARGUMENT(0);
    return value_from_number(number_power(base, NUMBER_ARGUMENT(1)));
}

// 21.3.2.28 Math.random ( ): SplitMix64, seeded by the system when first used.
static Value math_random(Vm *vm, const Call *call)
{
    static const Extension generator = {sizeof(uint64_t)};
    uint64_t *state = vm_extension(vm, &generator);
    if (UNLIKELY(!*state) && getentropy(state, sizeof *state) != 0)
        return throw_error(vm, INTRINSIC_ERROR_PROTOTYPE, "The system gave no random bytes");
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return value_from_double((double)((bits ^ (bits >> 31)) >> (64 - DBL_MANT_DIG)) * 0x1p-53);
}

// 21.3.2.34 Math.sumPrecise ( items )
static Value math_sum_precise(Vm *vm, const Call *call)
{
    Iteration items;
    TRY(iteration_open(vm, &items, call_argument(call, 0)));
    ExactSum sum = {0};
    for (Value item; (item = TRY(iteration_step(vm, &items))) != VALUE_EMPTY;) {
        if (!value_is_number(item))
            return iteration_close(vm, &items, throw_type_error(vm, "%s is not a number", value_describe(vm, item)));
        exact_sum_add(&sum, value_as_number(item));
    }
    return value_from_number(exact_sum_round(&sum));
}

#define AS_MATH_ROW(name, operation) BUILTIN_METHOD(#name, math_##name, 1),

static const Builtin math_builtins[] = {
    // clang-format off
    UNARY_FUNCTIONS(AS_MATH_ROW)
    ROUNDING_FUNCTIONS(AS_MATH_ROW)
    BUILTIN_METHOD("atan2", math_atan2, 2),
    // clang-format on
    BUILTIN_METHOD("abs", math_abs, 1, .inline_as = INLINE_MATH_ABS),
    BUILTIN_METHOD("floor", math_floor, 1, .inline_as = INLINE_MATH_FLOOR),
    BUILTIN_METHOD("sqrt", math_sqrt, 1, .inline_as = INLINE_MATH_SQRT),
    BUILTIN_METHOD("hypot", math_hypot, 2),
    BUILTIN_METHOD("imul", math_imul, 2, .inline_as = INLINE_MATH_IMUL),
    BUILTIN_METHOD("max", math_max, 2, .inline_as = INLINE_MATH_MAX),
    BUILTIN_METHOD("min", math_min, 2, .inline_as = INLINE_MATH_MIN),
    BUILTIN_METHOD("pow", math_pow, 2),
    BUILTIN_METHOD("random", math_random, 0),
    BUILTIN_METHOD("sumPrecise", math_sum_precise, 1),
    BUILTIN_NUMBER("E", M_E),
    BUILTIN_NUMBER("LN10", M_LN10),
    BUILTIN_NUMBER("LN2", M_LN2),
    BUILTIN_NUMBER("LOG10E", M_LOG10E),
    BUILTIN_NUMBER("LOG2E", M_LOG2E),
    BUILTIN_NUMBER("PI", M_PI),
    BUILTIN_NUMBER("SQRT1_2", M_SQRT1_2),
    BUILTIN_NUMBER("SQRT2", M_SQRT2),
    BUILTIN_TO_STRING_TAG("Math"),
    BUILTIN_END,
};

void math_install(Vm *vm)
{
    builtin_namespace_install(vm, "Math", math_builtins);
}
