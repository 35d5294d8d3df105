// ECMA-262 20.3 Boolean Objects
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/object/wrapper.h"

// 20.3.1.1 Boolean ( value )
static Value boolean_construct(Vm *vm, const Call *call)
{
    Value boolean = value_from_bool(value_is_truthy(call_argument(call, 0)));
    return value_is_undefined(call->new_target) ? boolean : wrapper_new(vm, boolean, call->new_target);
}

// 20.3.3.3.1 ThisBooleanValue ( value )
static Value this_boolean(Vm *vm, const Call *call, const char *method)
{
    Value primitive = wrapper_unwrap(call->receiver);
    if (!value_is_boolean(primitive))
        return throw_type_error(vm, "Boolean.prototype.%s requires that 'this' be a Boolean", method);
    return primitive;
}

// 20.3.3.2 Boolean.prototype.toString ( )
static Value boolean_to_string(Vm *vm, const Call *call)
{
    return convert_to_string(vm, TRY(this_boolean(vm, call, "toString")));
}

// 20.3.3.3 Boolean.prototype.valueOf ( )
static Value boolean_value_of(Vm *vm, const Call *call)
{
    return this_boolean(vm, call, "valueOf");
}

static const Builtin boolean_methods[] = {
    BUILTIN_METHOD("toString", boolean_to_string, 0), // name, function, its `length`
    BUILTIN_METHOD("valueOf", boolean_value_of, 0),
    BUILTIN_END,
};

void boolean_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Boolean", boolean_construct, 1),
        .intrinsic = INTRINSIC_BOOLEAN,
        .methods = boolean_methods,
    };
    builtin_class_install(vm, &class);
}
