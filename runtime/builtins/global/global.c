// ECMA-262 19.1 and 19.2: the values and functions of the global object, but for those of URIs.
#include "runtime/base/number.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/bytecode/compile.h"

// 19.2.1 eval ( x )
static Value global_eval(Vm *vm, const Call *call)
{
    return eval_indirect(vm, call_argument(call, 0));
}

// 19.2.2 isFinite ( number )
static Value global_is_finite(Vm *vm, const Call *call)
{
    double number = value_as_number(TRY(convert_to_number(vm, call_argument(call, 0))));
    return value_from_bool(isfinite(number));
}

// 19.2.3 isNaN ( number )
static Value global_is_nan(Vm *vm, const Call *call)
{
    double number = value_as_number(TRY(convert_to_number(vm, call_argument(call, 0))));
    return value_from_bool(isnan(number));
}

// 19.2.4 parseFloat ( string )
static Value global_parse_float(Vm *vm, const Call *call)
{
    Value input = call_argument(call, 0);
    if (value_is_int(input))
        return input;
    Text text = text_trim_start(string_text(vm, value_as_string(TRY(convert_to_string(vm, input)))));
    double number;
    return number_parse_decimal_prefix(text, &number) ? value_from_number(number) : VALUE_NAN;
}

static Value parse_integer(Text text, int32_t radix)
{
    uint16_t sign = text.length ? text_at(text, 0) : 0;
    uint32_t start = sign == '-' || sign == '+';
    bool has_prefix =
        start + 1 < text.length && text_at(text, start) == '0' && (text_at(text, start + 1) | 0x20) == 'x';
    if (has_prefix && (radix == 0 || radix == 16)) {
        start += 2;
        radix = 16;
    }
    double number;
    if (!number_parse_digits(text_slice(text, start, text.length), radix ? radix : 10, &number))
        return VALUE_NAN;
    return value_from_number(sign == '-' ? -number : number);
}

// 19.2.5 parseInt ( string, radix )
static Value global_parse_int(Vm *vm, const Call *call)
{
    Value input = call_argument(call, 0);
    Value wanted_radix = call_argument(call, 1);
    if (value_is_int(input) && (value_is_undefined(wanted_radix) || wanted_radix == value_from_int(10)))
        return input;
    String *string = value_as_string(TRY(convert_to_string(vm, input)));
    int32_t radix = value_as_int(TRY(convert_to_int32(vm, wanted_radix)));
    if (radix && (radix < 2 || radix > 36))
        return VALUE_NAN;
    return parse_integer(text_trim_start(string_text(vm, string)), radix);
}

static const Builtin global_builtins[] = {
    BUILTIN_NUMBER("Infinity", INFINITY),
    BUILTIN_NUMBER("NaN", NAN),
    BUILTIN_METHOD("eval", global_eval, 1),
    BUILTIN_METHOD("isFinite", global_is_finite, 1),
    BUILTIN_METHOD("isNaN", global_is_nan, 1),
    BUILTIN_METHOD("parseFloat", global_parse_float, 1),
    BUILTIN_METHOD("parseInt", global_parse_int, 2),
    BUILTIN_END,
};

void global_install(Vm *vm)
{
    Object *global = vm->realm->global;
    object_put(vm, global, KEY(vm, "globalThis"), vm->realm->global_this, ATTRIBUTES_BUILTIN);
    object_put(vm, global, KEY(vm, "undefined"), VALUE_UNDEFINED, ATTRIBUTES_NONE);
    builtins_install(vm, global, global_builtins);
    CELL_SET(vm, vm->realm, intrinsics[INTRINSIC_EVAL], value_as_object(object_peek_own(global, KEY(vm, "eval"))));
}
