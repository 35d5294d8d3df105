// Classes, methods, private accessors and `super`.
#include "runtime/feedback/cache.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/function.h"

static void trace_initializer_symbol(Vm *vm, void *state)
{
    trace_cell(vm, *(Symbol **)state);
}

PropertyKey class_initializer_key(Vm *vm)
{
    static const Extension extension = {sizeof(Symbol *), trace_initializer_symbol};
    Symbol **symbol = vm_extension(vm, &extension);
    if (!*symbol)
        *symbol = symbol_new(vm, string_from_ascii(vm, "initializer"), SYMBOL_IS_PRIVATE);
    return key_from_symbol(*symbol);
}

static Value inherited_prototype(Vm *vm, Value heritage)
{
    if (heritage == VALUE_EMPTY)
        return value_from_cell(vm_intrinsic(vm, INTRINSIC_OBJECT_PROTOTYPE));
    if (value_is_null(heritage))
        return heritage;
    if (!value_is_constructor(heritage))
        return throw_type_error(vm, "Class extends value %s is not a constructor or null",
                                value_describe(vm, heritage));
    Value prototype = TRY(object_get(vm, value_as_object(heritage), KEY(vm, "prototype")));
    if (!value_is_object(prototype) && !value_is_null(prototype))
        return throw_type_error(vm, "Class extends value does not have valid prototype property %s",
                                value_describe(vm, prototype));
    return prototype;
}

// ECMA-262 15.7.14 ClassDefinitionEvaluation, as far as linking the constructor and its prototype.
RUNTIME_FUNCTION(define_class)
{
    Function *constructor = value_as_function(arguments[0]);
    Value heritage = arguments[1];
    Value parent = TRY(inherited_prototype(vm, heritage));
    Object *prototype =
        object_new_of_class(vm, &ordinary_class, value_is_null(parent) ? NULL : value_as_object(parent));
    object_become_prototype(vm, prototype);
    if (heritage != VALUE_EMPTY && !value_is_null(heritage))
        TRY(object_try_set_prototype(vm, &constructor->object, value_as_object(heritage)));
    function_materialize(vm, &constructor->object);
    object_put(vm, &constructor->object, KEY(vm, "prototype"), value_from_cell(prototype), ATTRIBUTES_NONE);
    object_put(vm, prototype, KEY(vm, "constructor"), arguments[0], ATTRIBUTES_BUILTIN);
    CELL_SET(vm, constructor, home_object, prototype);
    return value_from_cell(prototype);
}

RUNTIME_FUNCTION(define_method)
{
    Object *home = value_as_object(arguments[0]);
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, arguments[1])));
    Value closure = arguments[2];
    int32_t flags = value_as_int(arguments[3]);
    if (value_is_function(arguments[0]) && key_equals(key, KEY(vm, "prototype")))
        return throw_type_error(vm, "Classes may not have a static property named 'prototype'");
    CELL_SET(vm, value_as_function(closure), home_object, home);
    if (flags & METHOD_UNNAMED)
        function_set_name(vm, value_as_object(closure), key,
                          flags & METHOD_GETTER   ? "get"
                          : flags & METHOD_SETTER ? "set"
                                                  : NULL);

    Attributes attributes = flags & METHOD_ENUMERABLE ? ATTRIBUTES_DEFAULT : ATTRIBUTES_BUILTIN;
    Descriptor descriptor = descriptor_of_data(closure, attributes);
    if (flags & METHOD_GETTER) {
        descriptor = descriptor_of_accessor(closure, VALUE_UNDEFINED, attributes);
        descriptor.fields &= ~FIELD_SETTER;
    } else if (flags & METHOD_SETTER) {
        descriptor = descriptor_of_accessor(VALUE_UNDEFINED, closure, attributes);
        descriptor.fields &= ~FIELD_GETTER;
    }
    return object_define(vm, home, key, &descriptor);
}

RUNTIME_FUNCTION(set_home_object)
{
    CELL_SET(vm, value_as_function(arguments[0]), home_object, value_as_object(arguments[1]));
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(set_function_name)
{
    function_set_name(vm, value_as_object(arguments[0]), value_as_key(TRY(convert_to_key(vm, arguments[1]))), NULL);
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(set_initializer)
{
    return private_define(vm, value_as_object(arguments[0]), class_initializer_key(vm), arguments[1]);
}

RUNTIME_FUNCTION(new_private_name)
{
    return value_from_cell(symbol_new(vm, value_as_string(arguments[0]), SYMBOL_IS_PRIVATE));
}

RUNTIME_FUNCTION(define_private_accessor)
{
    Object *object = value_as_object(arguments[0]);
    PropertyKey name = value_as_key(arguments[1]);
    if (shape_find(object->shape, name) >= 0)
        return throw_type_error(vm, "Cannot initialize private methods twice on the same object");
    object_put_accessor(vm, object, name, arguments[2], arguments[3], ATTRIBUTES_NONE);
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(call_private_getter)
{
    PropertyKey name = value_as_key(arguments[1]);
    const Accessor *accessor = value_as_cell(TRY(private_get(vm, arguments[0], name)));
    if (value_is_undefined(accessor->getter))
        return throw_type_error(vm, "'%s' was defined without a getter", key_to_utf8(vm, name));
    return vm_call(vm, accessor->getter, arguments[0], NO_ARGUMENTS);
}

RUNTIME_FUNCTION(call_private_setter)
{
    PropertyKey name = value_as_key(arguments[1]);
    const Accessor *accessor = value_as_cell(TRY(private_get(vm, arguments[0], name)));
    if (value_is_undefined(accessor->setter))
        return throw_type_error(vm, "'%s' was defined without a setter", key_to_utf8(vm, name));
    return vm_call(vm, accessor->setter, arguments[0], ARGUMENTS(arguments[2]));
}

// A home object is always ordinary, so its shape has the answer.
RUNTIME_FUNCTION(super_base)
{
    return value_from_cell_or_null(value_as_object(arguments[0])->shape->prototype);
}

RUNTIME_FUNCTION(get_super)
{
    if (value_is_null(arguments[0]))
        return throw_type_error(vm, "Cannot read properties of null (reading '%s')", value_describe(vm, arguments[1]));
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, arguments[1])));
    Value data = key_is_index(key) ? VALUE_NULL : cache_peek(vm, NULL, value_as_object(arguments[0]), key);
    return !value_is_null(data) ? data : object_get_with_receiver(vm, value_as_object(arguments[0]), key, arguments[2]);
}

RUNTIME_FUNCTION(set_super)
{
    if (value_is_null(arguments[0]))
        return throw_type_error(vm, "Cannot set properties of null (setting '%s')", value_describe(vm, arguments[1]));
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, arguments[1])));
    Value stored = TRY(object_try_set(vm, value_as_object(arguments[0]), key, arguments[3], arguments[2]));
    if (stored == VALUE_FALSE && arguments[4] == VALUE_TRUE)
        return throw_type_error(vm, "Cannot assign to read only property '%s' of object '%s'", key_to_utf8(vm, key),
                                value_describe(vm, arguments[2]));
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(bind_this)
{
    Context *context = value_as_cell(arguments[0]);
    for (int32_t depth = value_as_int(arguments[1]); depth > 0; depth--)
        context = context->outer;
    Value *slot = &context->slots[value_as_int(arguments[2])];
    if (*slot != VALUE_EMPTY)
        return throw_reference_error(vm, SUPER_CALLED_TWICE);
    cell_store(vm, context, slot, arguments[3]);
    return VALUE_UNDEFINED;
}

// ECMA-262 10.2.2 [[Construct]] looks at the result when the constructor's context is already gone.
static Realm *realm_of_caller(Vm *vm, const Frame *frame)
{
    for (frame = frame->caller; frame; frame = frame->caller) {
        if (frame->code)
            return frame->code->realm;
        if (frame->callee && frame->callee->cell.kind == CELL_NATIVE_FUNCTION)
            return ((const NativeFunction *)frame->callee)->realm;
    }
    return vm->realm;
}

Value throw_missing_super_call(Vm *vm, const Frame *frame)
{
    Realm *own = vm->realm;
    vm->realm = realm_of_caller(vm, frame);
    throw_uninitialized(vm, text_from_ascii("this"));
    vm->realm = own;
    return VALUE_EXCEPTION;
}

RUNTIME_FUNCTION(refuse_result)
{
    Realm *own = vm->realm;
    vm->realm = realm_of_caller(vm, frame);
    throw_type_error(vm, "Derived constructors may only return object or undefined");
    vm->realm = own;
    return VALUE_EXCEPTION;
}
