// ECMA-262 20.2 Function Objects
#include "runtime/builtins/function/function_builtins.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/bytecode/compile.h"
#include "runtime/object/arguments.h"
#include "runtime/object/operators.h"

// 20.2.1.1 Function ( ...parameterArgs, bodyArg )
static Value function_construct(Vm *vm, const Call *call)
{
    return function_from_source(vm, call, false, false);
}

// How many elements of an array or an arguments object can be passed from where they lie, or -1.
static int64_t packed_length(Vm *vm, Value array_like)
{
    int64_t length = -1;
    if (value_is_array(array_like)) {
        length = value_as_array(array_like)->length;
    } else if (value_as_instance(array_like, &arguments_class)) {
        Value property = object_peek_own(value_as_object(array_like), KEY(vm, "length"));
        length = value_is_int(property) ? value_as_int(property) : -1;
    }
    for (int64_t index = 0; index < length; index++) {
        if (object_element(value_as_object(array_like), index) == VALUE_EMPTY)
            return -1;
    }
    return length <= MAX_ARGUMENTS ? length : -1;
}

Value call_with_array_like(Vm *vm, Value function, Value receiver, Value array_like)
{
    int64_t length = packed_length(vm, array_like);
    if (length >= 0)
        return vm_call(vm, function, receiver, length, value_as_object(array_like)->elements);
    ValueList arguments = {0};
    TRY(object_to_list(vm, array_like, &arguments));
    return vm_call(vm, function, receiver, arguments.count, arguments.items);
}

// 20.2.3.1 Function.prototype.apply ( thisArg, argArray )
Value function_prototype_apply(Vm *vm, const Call *call)
{
    if (!value_is_callable(call->receiver))
        return throw_type_error(vm, "Function.prototype.apply was called on %s, which is a %s and not a function",
                                value_describe(vm, call->receiver),
                                string_to_utf8(vm, vm->typeof_names[value_typeof(call->receiver)], NULL));
    if (value_is_nullish(call_argument(call, 1)))
        return vm_call(vm, call->receiver, call_argument(call, 0), NO_ARGUMENTS);
    return call_with_array_like(vm, call->receiver, call->arguments[0], call->arguments[1]);
}

// 20.2.3.3 Function.prototype.call ( thisArg, ...args )
Value function_prototype_call(Vm *vm, const Call *call)
{
    return vm_call(vm, call->receiver, call_argument(call, 0), call->count ? call->count - 1 : 0, call->arguments + 1);
}

// A closure that has not made its properties yet can tell them from its code, and stay as it is.
static const Code *untouched_code(Object *function)
{
    bool is_untouched = function->cell.kind == CELL_FUNCTION && shape_has(function->shape, SHAPE_LAZY_FUNCTION);
    return is_untouched ? ((Function *)function)->code : NULL;
}

static Value length_for_binding(Vm *vm, Object *target)
{
    if (untouched_code(target))
        return value_from_integer(untouched_code(target)->length);
    if (TRY(object_has_own(vm, target, KEY(vm, "length"))) == VALUE_FALSE)
        return value_from_int(0);
    Value length = TRY(object_get(vm, target, KEY(vm, "length")));
    return value_is_number(length) ? convert_to_integer_or_infinity(vm, length) : value_from_int(0);
}

static Value name_for_binding(Vm *vm, Object *target)
{
    const Code *code = untouched_code(target);
    Value name = code ? value_from_cell_or_null(code->name) : TRY(object_get(vm, target, KEY(vm, "name")));
    Value prefix = LITERAL(vm, "bound ");
    return value_is_string(name) ? string_concat(vm, value_as_string(prefix), value_as_string(name)) : prefix;
}

// 20.2.3.2 Function.prototype.bind ( thisArg, ...args )
static Value function_prototype_bind(Vm *vm, const Call *call)
{
    if (!value_is_callable(call->receiver))
        return throw_type_error(vm, "Bind must be called on a function");
    Object *target = value_as_object(call->receiver);
    uint32_t count = call->count ? call->count - 1 : 0;
    Object *bound =
        value_as_object(TRY(bound_function_new(vm, target, call_argument(call, 0), count, call->arguments + 1)));
    double length = value_as_number(TRY(length_for_binding(vm, target)));
    object_put(vm, bound, KEY(vm, "length"), value_from_number(length > count ? length - count : 0),
               ATTRIBUTE_CONFIGURABLE);
    Value name = TRY(name_for_binding(vm, target));
    object_put(vm, bound, KEY(vm, "name"), name, ATTRIBUTE_CONFIGURABLE);
    return value_from_cell(bound);
}

// 20.2.3.5 Function.prototype.toString ( )
static Value function_prototype_to_string(Vm *vm, const Call *call)
{
    Value function = call->receiver;
    if (value_is_function(function))
        return value_from_cell(code_source_text(vm, value_as_function(function)->code));
    if (!value_is_callable(function))
        return throw_type_error(vm, "Function.prototype.toString requires that 'this' be a Function");
    if (!value_has_kind(function, CELL_NATIVE_FUNCTION) || value_as_bound_function(function))
        return LITERAL(vm, "function () { [native code] }");
    const Builtin *row = ((NativeFunction *)value_as_cell(function))->builtin;
    if (row->name || !row->symbol) {
        bool is_identifier = row->name && !strpbrk(row->name, "&+`'"); // As some of RegExp's getters are not.
        return value_from_cell(string_format(vm, "function %s() { [native code] }", is_identifier ? row->name : ""));
    }
    const char *symbol = string_to_utf8(vm, vm->symbols[row->symbol]->description, NULL);
    return value_from_cell(string_format(vm, "function [%s]() { [native code] }", symbol));
}

static const Builtin function_methods[] = {
    BUILTIN_METHOD("apply", function_prototype_apply, 2),
    BUILTIN_METHOD("bind", function_prototype_bind, 1),
    BUILTIN_METHOD("call", function_prototype_call, 1, .inline_as = INLINE_FUNCTION_CALL),
    BUILTIN_METHOD("toString", function_prototype_to_string, 0),
    BUILTIN_METHOD(SYMBOL_HAS_INSTANCE, function_has_instance, 1, .attributes = BUILTIN_ATTRIBUTES(ATTRIBUTES_NONE)),
    BUILTIN_END,
};

void function_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Function", function_construct, 1),
        .intrinsic = INTRINSIC_FUNCTION,
        .methods = function_methods,
    };
    builtin_class_install(vm, &class);

    // 10.2.4 AddRestrictedFunctionProperties ( F, realm )
    Object *prototype = vm_intrinsic(vm, INTRINSIC_FUNCTION_PROTOTYPE);
    Value thrower = value_from_cell(vm_intrinsic(vm, INTRINSIC_THROW_TYPE_ERROR));
    object_put_accessor(vm, prototype, KEY(vm, "arguments"), thrower, thrower, ATTRIBUTE_CONFIGURABLE);
    object_put_accessor(vm, prototype, KEY(vm, "caller"), thrower, thrower, ATTRIBUTE_CONFIGURABLE);
}
