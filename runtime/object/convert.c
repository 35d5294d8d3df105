#include "runtime/object/convert.h"

#include "runtime/base/number.h"
#include "runtime/object/bigint.h"
#include "runtime/object/error.h"
#include "runtime/object/function.h"
#include "runtime/object/wrapper.h"

bool value_is_truthy_slowly(Value value)
{
    if (value_is_cell(value)) {
        const Cell *cell = value_as_cell(value);
        return cell->kind >= CELL_OBJECT || cell->kind == CELL_SYMBOL || cell->size;
    }
    return value_is_number(value) ? fabs(value_as_number(value)) > 0 : value == VALUE_TRUE;
}

Typeof value_typeof(Value value)
{
    if (value_is_number(value))
        return TYPEOF_NUMBER;
    if (!value_is_cell(value))
        return value_is_undefined(value) ? TYPEOF_UNDEFINED : value_is_null(value) ? TYPEOF_OBJECT : TYPEOF_BOOLEAN;
    const Cell *cell = value_as_cell(value);
    if (cell->kind < CELL_OBJECT)
        return TYPEOF_STRING + (cell->kind - CELL_STRING);
    return cell->flags & OBJECT_CALLABLE ? TYPEOF_FUNCTION : TYPEOF_OBJECT;
}

static Value throw_no_primitive(Vm *vm)
{
    return throw_type_error(vm, "Cannot convert object to primitive value");
}

Value ordinary_to_primitive(Vm *vm, Object *object, PrimitiveHint hint)
{
    for (int turn = 0; turn < 2; turn++) {
        Value method = TRY(
            object_get(vm, object, (hint == HINT_STRING) == (turn == 0) ? KEY(vm, "toString") : KEY(vm, "valueOf")));
        if (!value_is_callable(method))
            continue;
        Value result = TRY(vm_call(vm, method, value_from_cell(object), NO_ARGUMENTS));
        if (!value_is_object(result))
            return result;
    }
    return throw_no_primitive(vm);
}

Value convert_to_primitive(Vm *vm, Value value, PrimitiveHint hint)
{
    if (!value_is_object(value))
        return value;
    Value method = TRY(value_get_method(vm, value, vm_symbol(vm, SYMBOL_TO_PRIMITIVE)));
    if (value_is_undefined(method))
        return ordinary_to_primitive(vm, value_as_object(value), hint);
    Value name = hint == HINT_STRING   ? LITERAL(vm, "string")
                 : hint == HINT_NUMBER ? LITERAL(vm, "number")
                                       : LITERAL(vm, "default");
    Value result = TRY(vm_call(vm, method, value, 1, &name));
    return value_is_object(result) ? throw_no_primitive(vm) : result;
}

Value convert_to_number_slowly(Vm *vm, Value value)
{
    value = TRY(convert_to_primitive(vm, value, HINT_NUMBER));
    if (value_is_number(value))
        return value;
    if (!value_is_cell(value))
        return value_is_undefined(value) ? VALUE_NAN : value_from_int(value == VALUE_TRUE);
    if (value_is_string(value))
        return value_from_number(number_parse(string_text(vm, value_as_string(value))));
    return throw_type_error(vm, "Cannot convert a %s value to a number", value_is_symbol(value) ? "Symbol" : "BigInt");
}

Value convert_to_numeric(Vm *vm, Value value)
{
    value = TRY(convert_to_primitive(vm, value, HINT_NUMBER));
    return value_is_bigint(value) ? value : convert_to_number(vm, value);
}

Value convert_to_string_slowly(Vm *vm, Value value)
{
    value = TRY(convert_to_primitive(vm, value, HINT_STRING));
    if (value_is_number(value))
        return value_from_cell(string_from_number(vm, value_as_number(value)));
    if (value_is_nullish(value))
        return value_is_null(value) ? LITERAL(vm, "null") : LITERAL(vm, "undefined");
    if (value_is_boolean(value))
        return value == VALUE_TRUE ? LITERAL(vm, "true") : LITERAL(vm, "false");
    if (value_is_bigint(value))
        return bigint_to_string(vm, value_as_bigint(value), 10);
    return value_is_string(value) ? value : throw_type_error(vm, "Cannot convert a Symbol value to a string");
}

Value convert_to_object_slowly(Vm *vm, Value value)
{
    if (value_is_nullish(value))
        return throw_type_error(vm, "Cannot convert undefined or null to object");
    return value_is_object(value) ? value : wrapper_new(vm, value, VALUE_UNDEFINED);
}

Value convert_to_key(Vm *vm, Value value)
{
    if (value_is_int(value) && value_as_int(value) >= 0)
        return value;
    if (!value_is_string(value)) {
        value = TRY(convert_to_primitive(vm, value, HINT_STRING));
        if (value_is_symbol(value))
            return value;
        value = TRY(convert_to_string(vm, value));
    }
    return key_from_string(vm, value_as_string(value)).bits;
}

Value convert_to_int32(Vm *vm, Value value)
{
    value = TRY(convert_to_number(vm, value));
    return value_is_int(value) ? value : value_from_int(number_to_int32(value_as_double(value)));
}

Value convert_to_integer_or_infinity(Vm *vm, Value value)
{
    value = TRY(convert_to_number(vm, value));
    if (value_is_int(value))
        return value;
    double number = value_as_double(value);
    return isnan(number) ? value_from_int(0) : value_from_number(trunc(number) + 0.0); // The sum turns -0 into 0.
}

Value convert_to_length(Vm *vm, Value value)
{
    double number = value_as_number(TRY(convert_to_integer_or_infinity(vm, value)));
    return value_from_integer(number <= 0 ? 0 : (int64_t)MINIMUM(number, (double)MAX_SAFE_INTEGER));
}

Value convert_to_index(Vm *vm, Value value, const char *message)
{
    value = TRY(convert_to_integer_or_infinity(vm, value));
    double number = value_as_number(value);
    return number >= 0 && number <= (double)MAX_SAFE_INTEGER ? value : throw_range_error(vm, "%s", message);
}

Value convert_to_position(Vm *vm, Value value, int64_t length, int64_t fallback)
{
    if (value_is_undefined(value))
        return value_from_integer(fallback);
    double position = value_as_number(TRY(convert_to_integer_or_infinity(vm, value)));
    position = position < 0 ? MAXIMUM(position + (double)length, 0) : MINIMUM(position, (double)length);
    return value_from_integer((int64_t)position);
}

bool value_strictly_equals(Vm *vm, Value a, Value b)
{
    if (value_is_number(a))
        return value_is_number(b) && value_as_number(a) == value_as_number(b);
    if (a == b)
        return true;
    if (value_is_string(a))
        return value_is_string(b) && string_equals(vm, value_as_string(a), value_as_string(b));
    return value_is_bigint(a) && value_is_bigint(b) &&
           bigint_compare(value_as_bigint(a), value_as_bigint(b)) == ORDER_EQUAL;
}

bool value_same_value_zero(Vm *vm, Value a, Value b)
{
    return value_strictly_equals(vm, a, b) ||
           (value_is_number(a) && value_is_number(b) && isnan(value_as_number(a)) && isnan(value_as_number(b)));
}

bool value_same_value(Vm *vm, Value a, Value b)
{
    if (value_is_number(a) && value_is_number(b) && value_as_number(a) == 0)
        return value_as_number(b) == 0 && !signbit(value_as_number(a)) == !signbit(value_as_number(b));
    return value_same_value_zero(vm, a, b);
}

// ECMA-262 7.2.13 IsLooselyEqual ( x, y )
Value value_loosely_equals(Vm *vm, Value a, Value b)
{
    if (value_is_nullish(a) || value_is_nullish(b))
        return value_from_bool(value_is_nullish(a) && value_is_nullish(b));
    if (value_is_object(a) && value_is_object(b))
        return value_from_bool(a == b);
    if (value_is_object(a) || value_is_object(b)) {
        a = TRY(convert_to_primitive(vm, a, HINT_DEFAULT));
        return value_loosely_equals(vm, a, TRY(convert_to_primitive(vm, b, HINT_DEFAULT)));
    }
    if (value_is_symbol(a) || value_is_symbol(b) || (value_is_string(a) && value_is_string(b)))
        return value_from_bool(value_strictly_equals(vm, a, b));
    return value_from_bool(value_as_int(TRY(operate_compare(vm, a, b))) == ORDER_EQUAL);
}
