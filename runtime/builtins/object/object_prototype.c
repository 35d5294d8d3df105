// ECMA-262 20.1.3 Properties of the Object Prototype Object
#include "runtime/builtins/object/object_builtins.h"
#include "runtime/builtins/object/own_properties.h"
#include "runtime/feedback/cache.h"
#include "runtime/object/arguments.h"
#include "runtime/object/proxy.h"
#include "runtime/object/wrapper.h"

// V8 names only these of an array's methods when `this` is missing.
static bool is_named_in_error(const char *method)
{
    static const char *const starts[] = {"concat",  "every", "filter", "find", "forEach",
                                         "indexOf", "map",   "reduce", "some"};
    for (size_t index = 0; index < COUNT_OF(starts); index++) {
        if (strncmp(method, starts[index], strlen(starts[index])) == 0)
            return true;
    }
    return false;
}

Value builtin_receiver_object_slowly(Vm *vm, const Call *call, const char *owner)
{
    if (value_is_nullish(call->receiver) && (strcmp(owner, "Array") != 0 || is_named_in_error(builtin_name(call))))
        return throw_type_error(vm, "%s.prototype.%s called on null or undefined", owner, builtin_name(call));
    return convert_to_object(vm, call->receiver);
}

// 20.1.3.2 Object.prototype.hasOwnProperty ( V )
static Value object_prototype_has_own_property(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, call_argument(call, 0))));
    Object *object = value_as_object(TRY(convert_to_object(vm, call->receiver)));
    if (!key_is_index(key) && !shape_has(object->shape, SHAPE_EXOTIC | SHAPE_LAZY_FUNCTION))
        return value_from_bool(shape_find(object->shape, key) >= 0);
    return object_has_own(vm, object, key);
}

// The next object up, or null. Proxies can make the chain endless.
static Value next_in_chain(Vm *vm, Value object)
{
    TRY(vm_poll(vm));
    return object_get_prototype(vm, value_as_object(object));
}

// 20.1.3.3 Object.prototype.isPrototypeOf ( V )
static Value object_prototype_is_prototype_of(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (!value_is_object(value))
        return VALUE_FALSE;
    Value object = TRY(convert_to_object(vm, call->receiver));
    do
        value = TRY(next_in_chain(vm, value));
    while (value != object && !value_is_null(value));
    return value_from_bool(value == object);
}

// 20.1.3.4 Object.prototype.propertyIsEnumerable ( V )
static Value object_prototype_property_is_enumerable(Vm *vm, const Call *call)
{
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, call_argument(call, 0))));
    return object_has_own_enumerable(vm, value_as_object(TRY(convert_to_object(vm, call->receiver))), key);
}

// 20.1.3.5 Object.prototype.toLocaleString ( )
static Value object_prototype_to_locale_string(Vm *vm, const Call *call)
{
    TRY(builtin_receiver_object(vm, call, "Object"));
    return value_invoke(vm, call->receiver, KEY(vm, "toString"), NO_ARGUMENTS);
}

// The whole result for a value without a Symbol.toStringTag. These are atoms, which compare quickly.
static Value untagged_text(Vm *vm, Value value)
{
    Value primitive = wrapper_unwrap(value);
    if (value_is_string(primitive))
        return LITERAL(vm, "[object String]");
    if (value_is_number(primitive))
        return LITERAL(vm, "[object Number]");
    if (value_is_boolean(primitive))
        return LITERAL(vm, "[object Boolean]");
    if (!value_is_object(value) || object_class(value_as_object(value)) == &ordinary_class)
        return LITERAL(vm, "[object Object]");
    if (TRY(value_is_array_or_proxy_of_one(vm, value)) == VALUE_TRUE)
        return LITERAL(vm, "[object Array]");
    if (value_is_callable(value))
        return LITERAL(vm, "[object Function]");
    if (object_is_arguments(value_as_object(value)))
        return LITERAL(vm, "[object Arguments]");
    const ObjectClass *class = object_class(value_as_object(value));
    if (class == &error_class)
        return LITERAL(vm, "[object Error]");
    if (!strcmp(class->name, "Date"))
        return LITERAL(vm, "[object Date]");
    return strcmp(class->name, "RegExp") ? LITERAL(vm, "[object Object]") : LITERAL(vm, "[object RegExp]");
}

// 20.1.3.6 Object.prototype.toString ( )
Value object_prototype_to_string(Vm *vm, const Call *call)
{
    Value value = call->receiver;
    if (value_is_nullish(value))
        return value_is_null(value) ? LITERAL(vm, "[object Null]") : LITERAL(vm, "[object Undefined]");
    Value untagged = TRY(untagged_text(vm, value));
    PropertyKey key = vm_symbol(vm, SYMBOL_TO_STRING_TAG);
    // A primitive is boxed only if a getter might see it.
    if (!value_is_object(value) && value_is_undefined(cache_peek(vm, NULL, primitive_prototype(vm, value), key)))
        return untagged;
    Value tag = TRY(cache_load(vm, NULL, convert_to_object(vm, value), key));
    if (!value_is_string(tag))
        return untagged;
    StringBuilder text = {.vm = vm};
    string_builder_append_ascii(&text, "[object ");
    string_builder_append_string(&text, value_as_string(tag));
    string_builder_append_unit(&text, ']');
    return string_builder_finish(&text);
}

// 20.1.3.7 Object.prototype.valueOf ( )
static Value object_prototype_value_of(Vm *vm, const Call *call)
{
    return convert_to_object(vm, call->receiver);
}

Value require_prototype(Vm *vm, Value value)
{
    if (value_is_object(value) || value_is_null(value))
        return value;
    return throw_type_error(vm, "Object prototype may only be an Object or null: %s", value_describe(vm, value));
}

Value object_set_prototype(Vm *vm, Object *object, Value prototype)
{
    if (TRY(object_try_set_prototype(vm, object, value_is_null(prototype) ? NULL : value_as_object(prototype))) ==
        VALUE_TRUE)
        return VALUE_UNDEFINED;
    if (object_class(object) == &proxy_class)
        return throw_type_error(vm, "'setPrototypeOf' on proxy: trap returned falsish for property 'undefined'");
    if (object == vm_intrinsic(vm, INTRINSIC_OBJECT_PROTOTYPE))
        return throw_type_error(vm, "Immutable prototype object 'Object.prototype' cannot have their prototype set");
    if (TRY(object_is_extensible(vm, object)) == VALUE_FALSE)
        return throw_type_error(vm, "%s is not extensible", value_describe(vm, value_from_cell(object)));
    return throw_type_error(vm, "Cyclic __proto__ value");
}

// 20.1.3.8.1 get Object.prototype.__proto__
static Value object_prototype_get_proto(Vm *vm, const Call *call)
{
    return object_get_prototype(vm, value_as_object(TRY(convert_to_object(vm, call->receiver))));
}

// 20.1.3.8.2 set Object.prototype.__proto__
static Value object_prototype_set_proto(Vm *vm, const Call *call)
{
    TRY(builtin_receiver_object(vm, call, "set Object"));
    Value prototype = call_argument(call, 0);
    if (!value_is_object(call->receiver) || !(value_is_object(prototype) || value_is_null(prototype)))
        return VALUE_UNDEFINED;
    return object_set_prototype(vm, value_as_object(call->receiver), prototype);
}

// 20.1.3.9.1 and 2: __defineGetter__ ( P, getter ) and __defineSetter__ ( P, setter )
static Value object_prototype_define_accessor(Vm *vm, const Call *call)
{
    Object *object = value_as_object(TRY(convert_to_object(vm, call->receiver)));
    Value function = call_argument(call, 1);
    if (!value_is_callable(function))
        return throw_type_error(vm, "Object.prototype.%s: Expecting function", builtin_name(call));
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, call_argument(call, 0))));
    bool is_getter = call_variant(call) == FIELD_GETTER;
    Descriptor descriptor = descriptor_of_accessor(is_getter ? function : VALUE_UNDEFINED,
                                                   is_getter ? VALUE_UNDEFINED : function, ATTRIBUTES_DEFAULT);
    descriptor.fields &= ~(is_getter ? FIELD_SETTER : FIELD_GETTER);
    TRY(object_define(vm, object, key, &descriptor));
    return VALUE_UNDEFINED;
}

// 20.1.3.9.3 and 4: __lookupGetter__ ( P ) and __lookupSetter__ ( P )
static Value object_prototype_look_up_accessor(Vm *vm, const Call *call)
{
    Value object = TRY(convert_to_object(vm, call->receiver));
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, call_argument(call, 0))));
    Descriptor found;
    while (TRY(object_get_own_property(vm, value_as_object(object), key, &found)) == VALUE_FALSE) {
        object = TRY(next_in_chain(vm, object));
        if (value_is_null(object))
            return VALUE_UNDEFINED;
    }
    if (!descriptor_is_accessor(&found))
        return VALUE_UNDEFINED;
    return call_variant(call) == FIELD_GETTER ? found.getter : found.setter;
}

const Builtin object_prototype_methods[] = {
    BUILTIN_METHOD("__defineGetter__", object_prototype_define_accessor, 2, .variant = FIELD_GETTER),
    BUILTIN_METHOD("__defineSetter__", object_prototype_define_accessor, 2, .variant = FIELD_SETTER),
    BUILTIN_METHOD("hasOwnProperty", object_prototype_has_own_property, 1),
    BUILTIN_METHOD("__lookupGetter__", object_prototype_look_up_accessor, 1, .variant = FIELD_GETTER),
    BUILTIN_METHOD("__lookupSetter__", object_prototype_look_up_accessor, 1, .variant = FIELD_SETTER),
    BUILTIN_METHOD("isPrototypeOf", object_prototype_is_prototype_of, 1),
    BUILTIN_METHOD("propertyIsEnumerable", object_prototype_property_is_enumerable, 1),
    BUILTIN_METHOD("toString", object_prototype_to_string, 0),
    BUILTIN_METHOD("valueOf", object_prototype_value_of, 0),
    BUILTIN_ACCESSOR("__proto__", object_prototype_get_proto, object_prototype_set_proto),
    BUILTIN_METHOD("toLocaleString", object_prototype_to_locale_string, 0),
    BUILTIN_END,
};
