#include "runtime/object/operators.h"

#include "runtime/base/number.h"
#include "runtime/object/bigint.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"

static double remainder_of(double left, double right)
{
    // Whole numbers past 32 bits are common in hashes and random generators, and fmod is slow.
    if (left > 0 && left < (double)MAX_SAFE_INTEGER && right >= 1 && right < (double)MAX_SAFE_INTEGER) {
        int64_t dividend = (int64_t)left;
        int64_t divisor = (int64_t)right;
        if ((double)dividend == left && (double)divisor == right)
            return (double)(dividend % divisor);
    }
    return fmod(left, right);
}

static Value operate_on_numbers(Arithmetic operation, double left, double right)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        return value_from_number(left + right);
    case ARITHMETIC_SUBTRACT:
        return value_from_number(left - right);
    case ARITHMETIC_MULTIPLY:
        return value_from_number(left * right);
    case ARITHMETIC_DIVIDE:
        return value_from_number(left / right);
    case ARITHMETIC_REMAINDER:
        return value_from_number(remainder_of(left, right));
    case ARITHMETIC_POWER:
        return value_from_number(number_power(left, right));
    case ARITHMETIC_AND:
        return value_from_int(number_to_int32(left) & number_to_int32(right));
    case ARITHMETIC_OR:
        return value_from_int(number_to_int32(left) | number_to_int32(right));
    case ARITHMETIC_XOR:
        return value_from_int(number_to_int32(left) ^ number_to_int32(right));
    case ARITHMETIC_SHIFT_LEFT:
        return value_from_int((int32_t)((uint32_t)number_to_int32(left) << (number_to_int32(right) & 31)));
    case ARITHMETIC_SHIFT_RIGHT:
        return value_from_int(number_to_int32(left) >> (number_to_int32(right) & 31));
    default:
        return value_from_integer((uint32_t)number_to_int32(left) >> (number_to_int32(right) & 31));
    }
}

Value operate_binary(Vm *vm, Arithmetic operation, Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right))
        return operate_on_numbers(operation, value_as_number(left), value_as_number(right));
    if (operation == ARITHMETIC_ADD) {
        left = TRY(convert_to_primitive(vm, left, HINT_DEFAULT));
        right = TRY(convert_to_primitive(vm, right, HINT_DEFAULT));
        if (value_is_string(left) || value_is_string(right)) {
            left = TRY(convert_to_string(vm, left));
            right = TRY(convert_to_string(vm, right));
            return string_concat(vm, value_as_string(left), value_as_string(right));
        }
    }
    left = TRY(convert_to_numeric(vm, left));
    right = TRY(convert_to_numeric(vm, right));
    if (value_is_number(left) != value_is_number(right))
        return throw_type_error(vm, "Cannot mix BigInt and other types, use explicit conversions");
    if (value_is_number(left))
        return operate_on_numbers(operation, value_as_number(left), value_as_number(right));
    return bigint_binary(vm, operation, value_as_bigint(left), value_as_bigint(right));
}

Value operate_unary(Vm *vm, UnaryArithmetic operation, Value operand)
{
    operand = TRY(convert_to_numeric(vm, operand));
    if (!value_is_number(operand))
        return bigint_unary(vm, operation, value_as_bigint(operand));
    double number = value_as_number(operand);
    if (operation == UNARY_BIT_NOT)
        return value_from_int(~number_to_int32(number));
    return value_from_number(operation == UNARY_NEGATE      ? -number
                             : operation == UNARY_INCREMENT ? number + 1
                                                            : number - 1);
}

static Order order_of(double left, double right)
{
    return left < right ? ORDER_LESS : left > right ? ORDER_GREATER : left == right ? ORDER_EQUAL : ORDER_NONE;
}

// Beside a BigInt, a string is read as one, and is NaN if it is none.
static Value to_comparable(Vm *vm, Value primitive, bool other_is_bigint)
{
    if (!other_is_bigint || !value_is_string(primitive))
        return convert_to_numeric(vm, primitive);
    Value parsed = TRY(bigint_parse(vm, string_text(vm, value_as_string(primitive))));
    return value_is_undefined(parsed) ? VALUE_NAN : parsed;
}

static Order compare_numerics(Value left, Value right)
{
    if (value_is_bigint(left))
        return value_is_bigint(right) ? bigint_compare(value_as_bigint(left), value_as_bigint(right))
                                      : bigint_compare_number(value_as_bigint(left), value_as_number(right));
    if (value_is_number(right))
        return order_of(value_as_number(left), value_as_number(right));
    Order reversed = bigint_compare_number(value_as_bigint(right), value_as_number(left));
    return reversed == ORDER_LESS ? ORDER_GREATER : reversed == ORDER_GREATER ? ORDER_LESS : reversed;
}

// ECMA-262 7.2.12 IsLessThan ( x, y, LeftFirst )
Value operate_compare(Vm *vm, Value left, Value right)
{
    left = TRY(convert_to_primitive(vm, left, HINT_NUMBER));
    right = TRY(convert_to_primitive(vm, right, HINT_NUMBER));
    if (value_is_string(left) && value_is_string(right)) {
        Text text = string_text(vm, value_as_string(left));
        return value_from_int(order_of(text_compare(text, string_text(vm, value_as_string(right))), 0));
    }
    Value left_numeric = TRY(to_comparable(vm, left, value_is_bigint(right)));
    Value right_numeric = TRY(to_comparable(vm, right, value_is_bigint(left)));
    return value_from_int(compare_numerics(left_numeric, right_numeric));
}

Value ordinary_has_instance(Vm *vm, Value constructor, Value value)
{
    if (!value_is_callable(constructor))
        return VALUE_FALSE;
    const NativeFunction *bound = value_as_bound_function(constructor);
    if (bound) {
        TRY(vm_check_stack(vm));
        return operate_instance_of(vm, value, bound->captures[0]);
    }
    if (!value_is_object(value))
        return VALUE_FALSE;
    Value prototype = TRY(object_get(vm, value_as_object(constructor), KEY(vm, "prototype")));
    if (!value_is_object(prototype))
        return throw_type_error(vm, "Function has non-object prototype '%s' in instanceof check",
                                value_describe(vm, prototype));
    while (!value_is_null(value)) {
        TRY(vm_poll(vm)); // Proxies can make the chain endless.
        value = TRY(object_get_prototype(vm, value_as_object(value)));
        if (value == prototype)
            return VALUE_TRUE;
    }
    return VALUE_FALSE;
}

Value function_has_instance(Vm *vm, const Call *call)
{
    return ordinary_has_instance(vm, call->receiver, call_argument(call, 0));
}

Value operate_instance_of(Vm *vm, Value value, Value constructor)
{
    if (!value_is_object(constructor))
        return throw_type_error(vm, "Right-hand side of 'instanceof' is not an object");
    Value method = TRY(value_get_method(vm, constructor, vm_symbol(vm, SYMBOL_HAS_INSTANCE)));
    if (value_is_undefined(method) && !value_is_callable(constructor))
        return throw_type_error(vm, "Right-hand side of 'instanceof' is not callable");
    if (value_is_undefined(method) || value_is_builtin(method, function_has_instance))
        return ordinary_has_instance(vm, constructor, value);
    return value_from_bool(value_is_truthy(TRY(vm_call(vm, method, constructor, 1, &value))));
}

Value operate_in(Vm *vm, Value key, Value object)
{
    if (!value_is_object(object)) {
        const char *name = value_describe(vm, key);
        return throw_type_error(vm, "Cannot use 'in' operator to search for '%s' in %s", name,
                                value_describe(vm, object));
    }
    return object_has(vm, value_as_object(object), value_as_key(TRY(convert_to_key(vm, key))));
}

Value operate_delete(Vm *vm, Value base, Value key, bool strict)
{
    Object *object = value_as_object(TRY(convert_to_object(vm, base)));
    return (strict ? object_delete : object_try_delete)(vm, object, value_as_key(TRY(convert_to_key(vm, key))));
}
