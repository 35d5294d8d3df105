// ECMA-262 28.1 The Reflect Object
#include "runtime/builtins/function/function_builtins.h"
#include "runtime/builtins/library.h"
#include "runtime/builtins/object/object_builtins.h"
#include "runtime/builtins/object/own_properties.h"
#include "runtime/object/descriptor_object.h"

static Value reflect_target(Vm *vm, const Call *call)
{
    Value target = call_argument(call, 0);
    return value_is_object(target) ? target
                                   : throw_type_error(vm, "Reflect.%s called on non-object", builtin_name(call));
}

// The second argument as a key, once the first is known to be an object.
static Value reflect_key(Vm *vm, const Call *call)
{
    TRY(reflect_target(vm, call));
    return convert_to_key(vm, call_argument(call, 1));
}

// 28.1.1 Reflect.apply ( target, thisArgument, argumentsList )
Value reflect_apply(Vm *vm, const Call *call)
{
    Value target = TRY(require_callable(vm, call_argument(call, 0)));
    return call_with_array_like(vm, target, call_argument(call, 1), call_argument(call, 2));
}

// 28.1.2 Reflect.construct ( target, argumentsList [ , newTarget ] )
Value reflect_construct(Vm *vm, const Call *call)
{
    Value target = call_argument(call, 0);
    Value new_target = call->count > 2 ? call->arguments[2] : target;
    if (!value_is_constructor(target) || !value_is_constructor(new_target))
        return throw_not_a_constructor(vm, value_is_constructor(target) ? new_target : target);
    ValueList arguments = {0};
    TRY(object_to_list(vm, call_argument(call, 1), &arguments));
    return vm_construct(vm, target, new_target, arguments.count, arguments.items);
}

// 28.1.3 Reflect.defineProperty ( target, propertyKey, attributes )
static Value reflect_define_property(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(reflect_key(vm, call)));
    Descriptor descriptor;
    TRY(descriptor_from_object(vm, call_argument(call, 2), &descriptor));
    return object_try_define(vm, value_as_object(call->arguments[0]), key, &descriptor);
}

// 28.1.4 Reflect.deleteProperty ( target, propertyKey )
static Value reflect_delete_property(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(reflect_key(vm, call)));
    return object_try_delete(vm, value_as_object(call->arguments[0]), key);
}

// 28.1.5 Reflect.get ( target, propertyKey [ , receiver ] )
static Value reflect_get(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(reflect_key(vm, call)));
    Value receiver = call->arguments[call->count > 2 ? 2 : 0];
    return object_get_with_receiver(vm, value_as_object(call->arguments[0]), key, receiver);
}

// 28.1.6 Reflect.getOwnPropertyDescriptor ( target, propertyKey )
static Value reflect_get_own_property_descriptor(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(reflect_key(vm, call)));
    return object_describe_property(vm, value_as_object(call->arguments[0]), key);
}

// 28.1.7 Reflect.getPrototypeOf ( target )
static Value reflect_get_prototype_of(Vm *vm, const Call *call)
{
    return object_get_prototype(vm, value_as_object(TRY(reflect_target(vm, call))));
}

// 28.1.8 Reflect.has ( target, propertyKey )
static Value reflect_has(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(reflect_key(vm, call)));
    return object_has(vm, value_as_object(call->arguments[0]), key);
}

// 28.1.9 Reflect.isExtensible ( target )
static Value reflect_is_extensible(Vm *vm, const Call *call)
{
    return object_is_extensible(vm, value_as_object(TRY(reflect_target(vm, call))));
}

// 28.1.10 Reflect.ownKeys ( target )
static Value reflect_own_keys(Vm *vm, const Call *call)
{
    return own_keys_array(vm, value_as_object(TRY(reflect_target(vm, call))), KEYS_STRINGS | KEYS_SYMBOLS);
}

// 28.1.11 Reflect.preventExtensions ( target )
static Value reflect_prevent_extensions(Vm *vm, const Call *call)
{
    return object_try_prevent_extensions(vm, value_as_object(TRY(reflect_target(vm, call))));
}

// 28.1.12 Reflect.set ( target, propertyKey, V [ , receiver ] )
static Value reflect_set(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(reflect_key(vm, call)));
    Value receiver = call->arguments[call->count > 3 ? 3 : 0];
    return object_try_set(vm, value_as_object(call->arguments[0]), key, call_argument(call, 2), receiver);
}

// 28.1.13 Reflect.setPrototypeOf ( target, proto )
static Value reflect_set_prototype_of(Vm *vm, const Call *call)
{
    Object *target = value_as_object(TRY(reflect_target(vm, call)));
    Value prototype = TRY(require_prototype(vm, call_argument(call, 1)));
    return object_try_set_prototype(vm, target, value_is_null(prototype) ? NULL : value_as_object(prototype));
}

static const Builtin reflect_builtins[] = {
    BUILTIN_METHOD("defineProperty", reflect_define_property, 3),
    BUILTIN_METHOD("deleteProperty", reflect_delete_property, 2),
    BUILTIN_METHOD("apply", reflect_apply, 3),
    BUILTIN_METHOD("construct", reflect_construct, 2),
    BUILTIN_METHOD("get", reflect_get, 2),
    BUILTIN_METHOD("getOwnPropertyDescriptor", reflect_get_own_property_descriptor, 2),
    BUILTIN_METHOD("getPrototypeOf", reflect_get_prototype_of, 1),
    BUILTIN_METHOD("has", reflect_has, 2),
    BUILTIN_METHOD("isExtensible", reflect_is_extensible, 1),
    BUILTIN_METHOD("ownKeys", reflect_own_keys, 1),
    BUILTIN_METHOD("preventExtensions", reflect_prevent_extensions, 1),
    BUILTIN_METHOD("set", reflect_set, 3),
    BUILTIN_METHOD("setPrototypeOf", reflect_set_prototype_of, 2),
    BUILTIN_TO_STRING_TAG("Reflect"),
    BUILTIN_END,
};

void reflect_install(Vm *vm)
{
    builtin_namespace_install(vm, "Reflect", reflect_builtins);
}
