// ECMA-262 27.1.3 and 27.1.4: the Iterator constructor, and the parts of its prototype that are no helpers.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"

// 27.1.3.1.1 Iterator ( )
static Value iterator_construct(Vm *vm, const Call *call)
{
    if (TRY(builtin_require_new(vm, call)) == value_from_cell(call->callee))
        return throw_type_error(vm, "Abstract class Iterator not directly constructable");
    return object_from_constructor(vm, &ordinary_class, call->new_target, INTRINSIC_ITERATOR_PROTOTYPE);
}

enum { OF_CONSTRUCTOR, OF_TAG };

// `constructor` and Symbol.toStringTag are accessors only so that old code can assign over them.
static Value overridable_get(Vm *vm, const Call *call)
{
    return call_variant(call) == OF_TAG ? LITERAL(vm, "Iterator")
                                        : value_from_cell(vm_intrinsic(vm, INTRINSIC_ITERATOR));
}

// 7.3.37 SetterThatIgnoresPrototypeProperties ( thisValue, home, p, v )
static Value overridable_set(Vm *vm, const Call *call)
{
    PropertyKey key = call_variant(call) == OF_TAG ? vm_symbol(vm, SYMBOL_TO_STRING_TAG) : KEY(vm, "constructor");
    Object *object = value_as_object(call->receiver);
    if (!value_is_object(call->receiver) || object == vm_intrinsic(vm, INTRINSIC_ITERATOR_PROTOTYPE))
        return throw_type_error(vm, "Cannot assign to read only property '%s' of %s", key_to_utf8(vm, key),
                                value_describe(vm, call->receiver));
    bool exists = TRY(object_has_own(vm, object, key)) == VALUE_TRUE;
    TRY((exists ? object_set : object_create_data_property)(vm, object, key, call_argument(call, 0)));
    return VALUE_UNDEFINED;
}

// Iterator.prototype [ %Symbol.dispose% ] ( )
static Value iterator_dispose(Vm *vm, const Call *call)
{
    Value method = TRY(value_get_method(vm, call->receiver, KEY(vm, "return")));
    if (!value_is_undefined(method))
        TRY(vm_call(vm, method, call->receiver, NO_ARGUMENTS));
    return VALUE_UNDEFINED;
}

static const Builtin iterator_methods[] = {
    BUILTIN_ACCESSOR("constructor", overridable_get, overridable_set, .variant = OF_CONSTRUCTOR),
    BUILTIN_METHOD(SYMBOL_ITERATOR, builtin_return_this, 0),
    BUILTIN_ACCESSOR(SYMBOL_TO_STRING_TAG, overridable_get, overridable_set, .variant = OF_TAG),
    BUILTIN_METHOD(SYMBOL_DISPOSE, iterator_dispose, 0),
    BUILTIN_END,
};

void iterator_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Iterator", iterator_construct, 0),
        .intrinsic = INTRINSIC_ITERATOR,
        .methods = iterator_methods,
    };
    builtin_class_install(vm, &class);
}
