// ECMA-262 6.1.6.2 The BigInt Type
#include "runtime/base/number.h"
#include "runtime/object/bigint_gmp.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

__extension__ typedef __int128 Int128;
__extension__ typedef unsigned __int128 Uint128;

static BigInt *bigint_from_limbs(Vm *vm, int sign, const void *limbs, size_t count)
{
    BigInt *bigint = cell_allocate(vm, CELL_BIGINT, sizeof(BigInt) + count * sizeof(uint64_t));
    bigint->cell.size = (uint32_t)count;
    bigint->sign = sign;
    memcpy(bigint->limbs, limbs, count * sizeof(uint64_t));
    return bigint;
}

static BigInt *bigint_from_int128(Vm *vm, Int128 integer)
{
    Uint128 magnitude = integer < 0 ? -(Uint128)integer : (Uint128)integer;
    uint64_t limbs[] = {(uint64_t)magnitude, (uint64_t)(magnitude >> 64)};
    int sign = (integer > 0) - (integer < 0);
    return limbs[1] ? bigint_from_limbs(vm, sign, limbs, 2) : bigint_from_limbs(vm, sign, limbs, sign != 0);
}

BigInt *bigint_from_int64(Vm *vm, int64_t integer)
{
    return bigint_from_int128(vm, integer);
}

BigInt *bigint_from_uint64(Vm *vm, uint64_t integer)
{
    return bigint_from_int128(vm, integer);
}

Value throw_bigint_too_big(Vm *vm)
{
    return throw_range_error(vm, "Maximum BigInt size exceeded");
}

Value bigint_take(Vm *vm, mpz_t integer)
{
    Value result =
        mpz_size(integer) > BIGINT_MAX_BITS / 64
            ? throw_bigint_too_big(vm)
            : value_from_cell(bigint_from_limbs(vm, mpz_sgn(integer), mpz_limbs_read(integer), mpz_size(integer)));
    mpz_clear(integer);
    return result;
}

uint64_t bigint_to_uint64(const BigInt *bigint)
{
    return bigint->sign ? (uint64_t)bigint->sign * bigint->limbs[0] : 0;
}

// GMP truncates. Here the top 64 bits are rounded by the processor, with the lowest standing for all below it.
double bigint_to_number(const BigInt *bigint)
{
    uint32_t count = bigint->cell.size;
    if (count <= 1)
        return count ? (double)bigint->sign * (double)bigint->limbs[0] : 0;
    Uint128 top = ((Uint128)bigint->limbs[count - 1] << 64 | bigint->limbs[count - 2])
                  << __builtin_clzll(bigint->limbs[count - 1]);
    bool inexact = (uint64_t)top != 0 || (count > 2 && !mpn_zero_p((const mp_limb_t *)bigint->limbs, count - 2));
    return (double)bigint->sign * ldexp((double)((uint64_t)(top >> 64) | inexact), (int)bigint_bit_length(bigint) - 64);
}

// Takes a prefix such as "0x" off the text.
static unsigned take_radix(Text *text)
{
    unsigned letter = text->length > 2 && text_at(*text, 0) == '0' ? text_at(*text, 1) | 0x20 : 0;
    unsigned radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (radix != 10)
        *text = text_slice(*text, 2, text->length);
    return radix;
}

// 7.1.14 StringToBigInt ( str )
Value bigint_parse(Vm *vm, Text text)
{
    text = text_trim_end(text_trim_start(text));
    unsigned radix = take_radix(&text);
    bool negative = false;
    if (radix == 10 && text.length > 1 && (text_at(text, 0) == '-' || text_at(text, 0) == '+')) {
        negative = text_at(text, 0) == '-';
        text = text_slice(text, 1, text.length);
    }
    while (text.length && text_at(text, 0) == '0')
        text = text_slice(text, 1, text.length);
    for (uint32_t index = 0; index < text.length; index++) {
        if (number_digit_value(text_at(text, index)) >= radix)
            return VALUE_UNDEFINED;
    }
    if (!text.length)
        return value_from_cell(bigint_from_int64(vm, 0));
    if ((text.length - 1) * log2(radix) > BIGINT_MAX_BITS)
        return throw_bigint_too_big(vm);

    TRY(bigint_require_working_room(vm, (uint64_t)text.length * 4));
    CLEANUP(memory_release) char *digits = memory_allocate(text.length + 1);
    text_copy(digits, false, text);
    mpz_t integer;
    mpz_init_set_str(integer, digits, (int)radix);
    if (negative)
        mpz_neg(integer, integer);
    return bigint_take(vm, integer);
}

Value bigint_to_string(Vm *vm, const BigInt *bigint, int radix)
{
    mpz_t view;
    size_t size = mpz_sizeinbase(bigint_view(bigint, view), radix) + 2;
    if (size > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    TRY(bigint_require_working_room(vm, bigint_bit_length(bigint) + size * 8 / 10));
    CLEANUP(memory_release) char *digits = memory_allocate(size);
    return value_from_cell(string_from_ascii(vm, mpz_get_str(digits, radix, view)));
}

// 7.1.13 ToBigInt ( argument )
Value convert_to_bigint(Vm *vm, Value value)
{
    if (LIKELY(value_is_bigint(value)))
        return value;
    Value primitive = TRY(convert_to_primitive(vm, value, HINT_NUMBER));
    if (value_is_bigint(primitive))
        return primitive;
    if (value_is_boolean(primitive))
        return value_from_cell(bigint_from_int64(vm, primitive == VALUE_TRUE));
    if (!value_is_string(primitive))
        return throw_type_error(vm, "Cannot convert %s to a BigInt", value_describe(vm, primitive));
    Value parsed = TRY(bigint_parse(vm, string_text(vm, value_as_string(primitive))));
    if (value_is_undefined(parsed))
        return throw_syntax_error(vm, "Cannot convert %s to a BigInt", value_describe(vm, primitive));
    return parsed;
}

// Of one with at most one limb.
static Int128 small_value(const BigInt *bigint)
{
    return bigint->sign ? bigint->sign * (Int128)bigint->limbs[0] : 0;
}

// False if the result needs GMP.
static bool small_binary(Arithmetic operation, const BigInt *left, const BigInt *right, Int128 *result)
{
    Int128 a = small_value(left), b = small_value(right);
    switch (operation) {
    case ARITHMETIC_ADD:
        return *result = a + b, true;
    case ARITHMETIC_SUBTRACT:
        return *result = a - b, true;
    case ARITHMETIC_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result);
    case ARITHMETIC_DIVIDE:
        return *result = a / b, true;
    case ARITHMETIC_REMAINDER:
        return *result = a % b, true;
    case ARITHMETIC_AND:
        return *result = a & b, true;
    case ARITHMETIC_OR:
        return *result = a | b, true;
    case ARITHMETIC_XOR:
        return *result = a ^ b, true;
    case ARITHMETIC_SHIFT_LEFT:
        return b >= 0 && b < 63 && (*result = a * ((Int128)1 << b), true);
    case ARITHMETIC_SHIFT_RIGHT:
        return b >= 0 && b < 127 && (*result = a >> b, true);
    default:
        return false;
    }
}

// The magnitude, or anything past the limit if it is.
static uint64_t saturated_magnitude(const BigInt *bigint)
{
    return bigint_bit_length(bigint) > 31 ? UINT32_MAX : bigint->sign ? bigint->limbs[0] : 0;
}

static Value bigint_shift(Vm *vm, const BigInt *operand, const BigInt *distance, bool leftwards)
{
    uint64_t bits = operand->sign ? saturated_magnitude(distance) : 0;
    leftwards = leftwards == (distance->sign >= 0);
    if (leftwards && bigint_bit_length(operand) + bits > BIGINT_MAX_BITS)
        return throw_bigint_too_big(vm);
    TRY(bigint_require_room(vm, bigint_bit_length(operand) + (leftwards ? bits : 0)));
    mpz_t view, result;
    mpz_init(result);
    (leftwards ? mpz_mul_2exp : mpz_fdiv_q_2exp)(result, bigint_view(operand, view), bits);
    return bigint_take(vm, result);
}

static Value bigint_power(Vm *vm, const BigInt *base, const BigInt *exponent)
{
    if (exponent->sign < 0)
        return throw_range_error(vm, "Exponent must be non-negative");
    mpz_t view, result;
    bigint_view(base, view);
    uint64_t times = saturated_magnitude(exponent);
    if (bigint_bit_length(base) <= 1) {
        times = times ? 2 - (exponent->limbs[0] & 1) : 0; // For 0, 1 and -1 only the parity matters.
    } else {
        long scale;
        double fraction = fabs(mpz_get_d_2exp(&scale, view));
        double bits = ((double)scale + log2(fraction)) * (double)times;
        if (bits >= BIGINT_MAX_BITS)
            return throw_bigint_too_big(vm);
        TRY(bigint_require_working_room(vm, (uint64_t)bits));
    }
    mpz_init(result);
    mpz_pow_ui(result, view, times);
    return bigint_take(vm, result);
}

Value bigint_binary(Vm *vm, Arithmetic operation, const BigInt *left, const BigInt *right)
{
    static void (*const functions[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [ARITHMETIC_ADD] = mpz_add,       [ARITHMETIC_SUBTRACT] = mpz_sub,     [ARITHMETIC_MULTIPLY] = mpz_mul,
        [ARITHMETIC_DIVIDE] = mpz_tdiv_q, [ARITHMETIC_REMAINDER] = mpz_tdiv_r, [ARITHMETIC_AND] = mpz_and,
        [ARITHMETIC_OR] = mpz_ior,        [ARITHMETIC_XOR] = mpz_xor,
    };
    if ((operation == ARITHMETIC_DIVIDE || operation == ARITHMETIC_REMAINDER) && !right->sign)
        return throw_range_error(vm, "Division by zero");
    Int128 small;
    if (left->cell.size <= 1 && right->cell.size <= 1 && small_binary(operation, left, right, &small))
        return value_from_cell(bigint_from_int128(vm, small));

    if (operation == ARITHMETIC_SHIFT_RIGHT_UNSIGNED)
        return throw_type_error(vm, "BigInts have no unsigned right shift, use >> instead");
    if (operation == ARITHMETIC_SHIFT_LEFT || operation == ARITHMETIC_SHIFT_RIGHT)
        return bigint_shift(vm, left, right, operation == ARITHMETIC_SHIFT_LEFT);
    if (operation == ARITHMETIC_POWER)
        return bigint_power(vm, left, right);
    if (operation == ARITHMETIC_MULTIPLY && bigint_bit_length(left) + bigint_bit_length(right) > BIGINT_MAX_BITS + 1)
        return throw_bigint_too_big(vm);
    uint64_t bits = bigint_bit_length(left) + bigint_bit_length(right);
    bool multiplies =
        operation == ARITHMETIC_MULTIPLY || operation == ARITHMETIC_DIVIDE || operation == ARITHMETIC_REMAINDER;
    TRY(multiplies ? bigint_require_working_room(vm, bits) : bigint_require_room(vm, bits));
    mpz_t left_view, right_view, result;
    mpz_init(result);
    functions[operation](result, bigint_view(left, left_view), bigint_view(right, right_view));
    return bigint_take(vm, result);
}

Value bigint_unary(Vm *vm, UnaryArithmetic operation, const BigInt *operand)
{
    if (operation == UNARY_NEGATE)
        return value_from_cell(bigint_from_limbs(vm, (int)-operand->sign, operand->limbs, operand->cell.size));
    return bigint_binary(vm, operation == UNARY_BIT_NOT ? ARITHMETIC_XOR : ARITHMETIC_ADD, operand,
                         bigint_from_int64(vm, operation == UNARY_INCREMENT ? 1 : -1));
}

static Order order_from_sign(int sign)
{
    return sign < 0 ? ORDER_LESS : sign ? ORDER_GREATER : ORDER_EQUAL;
}

Order bigint_compare(const BigInt *left, const BigInt *right)
{
    mpz_t left_view, right_view;
    return order_from_sign(mpz_cmp(bigint_view(left, left_view), bigint_view(right, right_view)));
}

Order bigint_compare_number(const BigInt *left, double right)
{
    mpz_t view;
    return isnan(right) ? ORDER_NONE : order_from_sign(mpz_cmp_d(bigint_view(left, view), right));
}
