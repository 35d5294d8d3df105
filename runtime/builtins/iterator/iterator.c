// ECMA-262 27.1.3 and 27.1.4: the Iterator constructor, and the parts of its prototype that are no helpers.
#include "runtime/builtins/iterator/iterator_helper.h"
#include "runtime/builtins/library.h"
#include "runtime/object/operators.h"

// 27.1.3.1.1 Iterator ( )
static Value iterator_construct(Vm *vm, const Call *call)
{
    if (TRY(builtin_require_new(vm, call)) == value_from_cell(call->callee))
        return throw_type_error(vm, "Abstract class Iterator not directly constructable");
    return object_from_constructor(vm, &ordinary_class, call->new_target, INTRINSIC_ITERATOR_PROTOTYPE);
}

// What Iterator.from puts round an iterator that does not inherit the helpers.
typedef struct {
    Object object;
    Iteration source;
} WrappedIterator;

static void wrapped_iterator_trace(Vm *vm, void *cell)
{
    const WrappedIterator *wrapped = cell;
    trace_value(vm, wrapped->source.iterator);
    trace_value(vm, wrapped->source.next);
}

static const ObjectClass wrapped_iterator_class = {"Iterator", sizeof(WrappedIterator),
                                                   .hooks = {.trace = wrapped_iterator_trace}};

// 27.1.3.2.1 Iterator.from ( O )
static Value iterator_from(Vm *vm, const Call *call)
{
    Iteration source;
    TRY(iteration_open_flattenable(vm, &source, call_argument(call, 0), true));
    if (TRY(ordinary_has_instance(vm, value_from_cell(vm_intrinsic(vm, INTRINSIC_ITERATOR)), source.iterator)) ==
        VALUE_TRUE)
        return source.iterator;
    WrappedIterator *wrapped =
        object_new_of_class(vm, &wrapped_iterator_class, vm_intrinsic(vm, INTRINSIC_WRAPPED_ITERATOR_PROTOTYPE));
    wrapped->source = source;
    return value_from_cell(wrapped);
}

// %WrapForValidIteratorPrototype%.next ( )
static Value wrapped_iterator_next(Vm *vm, const Call *call)
{
    const WrappedIterator *wrapped = value_as_cell(TRY(builtin_receiver(vm, call, &wrapped_iterator_class)));
    return vm_call(vm, wrapped->source.next, wrapped->source.iterator, NO_ARGUMENTS);
}

// What an iterator's `return` gives, or VALUE_EMPTY if it has none.
static Value call_return(Vm *vm, Value iterator)
{
    Value method = TRY(value_get_method(vm, iterator, KEY(vm, "return")));
    return value_is_undefined(method) ? VALUE_EMPTY : vm_call(vm, method, iterator, NO_ARGUMENTS);
}

// %WrapForValidIteratorPrototype%.return ( )
static Value wrapped_iterator_return(Vm *vm, const Call *call)
{
    const WrappedIterator *wrapped = value_as_cell(TRY(builtin_receiver(vm, call, &wrapped_iterator_class)));
    Value result = call_return(vm, wrapped->source.iterator);
    return result == VALUE_EMPTY ? iterator_result_from_step(vm, result) : result;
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
    TRY(call_return(vm, call->receiver));
    return VALUE_UNDEFINED;
}

static const Builtin iterator_methods[] = {
    BUILTIN_ACCESSOR("constructor", overridable_get, overridable_set, .variant = OF_CONSTRUCTOR),
    BUILTIN_METHOD(SYMBOL_ITERATOR, builtin_return_this, 0),
    BUILTIN_ACCESSOR(SYMBOL_TO_STRING_TAG, overridable_get, overridable_set, .variant = OF_TAG),
    BUILTIN_METHOD(SYMBOL_DISPOSE, iterator_dispose, 0),
    BUILTIN_END,
};

static const Builtin wrapped_iterator_methods[] = {
    BUILTIN_METHOD("next", wrapped_iterator_next, 0),
    BUILTIN_METHOD("return", wrapped_iterator_return, 0),
    BUILTIN_END,
};

void iterator_install(Vm *vm)
{
    static const Builtin statics[] = {BUILTIN_METHOD("from", iterator_from, 1), BUILTIN_END};
    static const BuiltinClass class = {BUILTIN_METHOD("Iterator", iterator_construct, 0), INTRINSIC_ITERATOR, statics,
                                       iterator_methods};
    builtins_install(vm, builtin_class_install(vm, &class), iterator_combining_statics);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_ITERATOR_PROTOTYPE), iterator_adapting_methods);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_ITERATOR_PROTOTYPE), iterator_consuming_methods);
    builtin_prototype_install(vm, INTRINSIC_ITERATOR_HELPER_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE,
                              iterator_helper_methods);
    builtin_prototype_install(vm, INTRINSIC_WRAPPED_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE,
                              wrapped_iterator_methods);
}
