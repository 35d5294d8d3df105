// ECMA-262 21.2 BigInt Objects
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/object/bigint_gmp.h"
#include "runtime/object/wrapper.h"

// 21.2.1.1 BigInt ( value )
static Value bigint_construct(Vm *vm, const Call *call)
{
    if (!value_is_undefined(call->new_target))
        return throw_type_error(vm, "BigInt is not a constructor");
    Value primitive = TRY(convert_to_primitive(vm, call_argument(call, 0), HINT_NUMBER));
    if (value_is_int(primitive))
        return value_from_cell(bigint_from_int64(vm, value_as_int(primitive)));
    if (!value_is_number(primitive))
        return convert_to_bigint(vm, primitive);
    double number = value_as_double(primitive);
    if (!isfinite(number) || number != trunc(number))
        return throw_range_error(vm, "The number %s cannot be converted to a BigInt because it is not an integer",
                                 value_describe(vm, primitive));
    mpz_t integer;
    mpz_init_set_d(integer, number);
    return bigint_take(vm, integer);
}

// 21.2.2.1 BigInt.asIntN ( bits, bigint ) and 21.2.2.2 asUintN. The variant is whether it is signed.
static Value bigint_wrap(Vm *vm, const Call *call)
{
    bool is_signed = call_variant(call);
    uint64_t bits = value_as_integer(
        TRY(convert_to_index(vm, call_argument(call, 0), "Invalid value: not (convertible to) a safe integer")));
    BigInt *bigint = value_as_bigint(TRY(convert_to_bigint(vm, call_argument(call, 1))));
    if (bigint_bit_length(bigint) < bits && (is_signed || bigint->sign >= 0))
        return value_from_cell(bigint);
    if (bits && bits <= 64) {
        uint64_t high = bigint_to_uint64(bigint) << (64 - bits);
        return value_from_cell(is_signed ? bigint_from_int64(vm, (int64_t)high >> (64 - bits))
                                         : bigint_from_uint64(vm, high >> (64 - bits)));
    }
    if (bits > BIGINT_MAX_BITS)
        return throw_bigint_too_big(vm);
    TRY(bigint_require_room(vm, bits));
    mpz_t view, result;
    bigint_view(bigint, view);
    mpz_init(result);
    bool is_negative = is_signed && bits && mpz_tstbit(view, bits - 1);
    (is_negative ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(result, view, bits);
    return bigint_take(vm, result);
}

// 21.2.3.4 BigInt.prototype.valueOf ( )
static Value bigint_value_of(Vm *vm, const Call *call)
{
    Value primitive = wrapper_unwrap(call->receiver);
    if (!value_is_bigint(primitive))
        return throw_type_error(vm, "BigInt.prototype.%s requires that 'this' be a BigInt", builtin_name(call));
    return primitive;
}

// 21.2.3.3 BigInt.prototype.toString ( [ radix ] )
static Value bigint_prototype_to_string(Vm *vm, const Call *call)
{
    BigInt *bigint = value_as_bigint(TRY(bigint_value_of(vm, call)));
    double radix = 10;
    if (!value_is_undefined(call_argument(call, 0)))
        radix = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (radix < 2 || radix > 36)
        return throw_range_error(vm, "toString() radix argument must be between 2 and 36");
    return bigint_to_string(vm, bigint, (int)radix);
}

static const Builtin bigint_statics[] = {
    BUILTIN_METHOD("asUintN", bigint_wrap, 2, .variant = false),
    BUILTIN_METHOD("asIntN", bigint_wrap, 2, .variant = true),
    BUILTIN_END,
};

static const Builtin bigint_methods[] = {
    BUILTIN_METHOD("toString", bigint_prototype_to_string, 0),
    BUILTIN_METHOD("valueOf", bigint_value_of, 0),
    BUILTIN_TO_STRING_TAG("BigInt"),
    BUILTIN_END,
};

void bigint_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("BigInt", bigint_construct, 1),
        .intrinsic = INTRINSIC_BIGINT,
        .statics = bigint_statics,
        .methods = bigint_methods,
    };
    builtin_class_install(vm, &class);
}
