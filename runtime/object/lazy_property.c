#include "runtime/object/lazy_property.h"

#include "runtime/object/vm.h"

// The setter has the first two. RESULT is VALUE_EMPTY until it is known.
enum { CAPTURED_KEY, CAPTURED_ATTRIBUTES, CAPTURED_TARGET, CAPTURED_COMPUTE, CAPTURED_RESULT };

static Value define_data(Vm *vm, const Call *call, Object *object, Value value)
{
    const Value *captures = call_captures(call);
    Descriptor data = descriptor_of_data(value, (Attributes)value_as_int(captures[CAPTURED_ATTRIBUTES]));
    return object_try_define(vm, object, value_as_key(captures[CAPTURED_KEY]), &data);
}

static Value lazy_get(Vm *vm, const Call *call)
{
    Value *captures = call_captures(call);
    if (captures[CAPTURED_RESULT] == VALUE_EMPTY) {
        Value result = TRY(vm_call(vm, captures[CAPTURED_COMPUTE], VALUE_UNDEFINED, NO_ARGUMENTS));
        cell_store(vm, call->callee, &captures[CAPTURED_RESULT], result);
    }
    // The accessor stays if the target was frozen, and the property may have been replaced meanwhile.
    Object *target = value_as_object(captures[CAPTURED_TARGET]);
    Descriptor current;
    if (TRY(object_get_own_property(vm, target, value_as_key(captures[CAPTURED_KEY]), &current)) == VALUE_TRUE &&
        descriptor_is_accessor(&current) && current.getter == value_from_cell(call->callee))
        TRY(define_data(vm, call, target, captures[CAPTURED_RESULT]));
    return captures[CAPTURED_RESULT];
}

static Value lazy_set(Vm *vm, const Call *call)
{
    if (value_is_object(call->receiver))
        TRY(define_data(vm, call, value_as_object(call->receiver), call_argument(call, 0)));
    return VALUE_UNDEFINED;
}

Value lazy_property_define(Vm *vm, Object *target, PropertyKey key, Value compute, bool is_enumerable)
{
    static const Builtin get = {.name = "get", .kind = BUILTIN_KIND_METHOD, .callback = lazy_get};
    static const Builtin set = {.name = "set", .kind = BUILTIN_KIND_METHOD, .callback = lazy_set, .length = 1};
    Attributes attributes = is_enumerable ? ATTRIBUTES_DEFAULT : ATTRIBUTES_BUILTIN;
    const Value captures[] = {key.bits, value_from_int(attributes), value_from_cell(target), compute, VALUE_EMPTY};
    Object *getter = native_function_new(vm, &get, COUNT_OF(captures), captures);
    Object *setter = native_function_new(vm, &set, CAPTURED_TARGET, captures);
    Descriptor accessor = descriptor_of_accessor(value_from_cell(getter), value_from_cell(setter), attributes);
    return object_define(vm, target, key, &accessor);
}

Value lazy_property_settle(Vm *vm, Descriptor *found)
{
    if (!descriptor_is_accessor(found) || !value_is_builtin(found->getter, lazy_get))
        return VALUE_UNDEFINED;
    Value result = TRY(vm_call(vm, found->getter, VALUE_UNDEFINED, NO_ARGUMENTS));
    if (found->attributes & ATTRIBUTE_CONFIGURABLE)
        *found = descriptor_of_data(result, found->attributes | ATTRIBUTE_WRITABLE);
    return VALUE_UNDEFINED;
}
