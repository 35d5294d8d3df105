#include "runtime/object/wrapper.h"

#include "runtime/object/array.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"

static void wrapper_trace(Vm *vm, void *cell)
{
    trace_value(vm, ((Wrapper *)cell)->primitive);
}

static String *wrapped_string(const Object *object)
{
    return value_as_string(((const Wrapper *)object)->primitive);
}

static bool string_intercepts(Vm *vm, PropertyKey key)
{
    return key_is_index(key) || key_equals(key, KEY(vm, "length"));
}

static bool is_supplied_by_string(const Object *object, PropertyKey key)
{
    return !key_is_index(key) || key_as_index(key) < string_length(wrapped_string(object));
}

static Value string_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    if (!is_supplied_by_string(object, key))
        return ordinary_get_own_property(vm, object, key, found);
    Value value = value_get(vm, ((Wrapper *)object)->primitive, key);
    *found = descriptor_of_data(value, key_is_index(key) ? ATTRIBUTE_ENUMERABLE : ATTRIBUTES_NONE);
    return VALUE_TRUE;
}

static Value string_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    if (!is_supplied_by_string(object, key))
        return ordinary_try_define(vm, object, key, descriptor);
    Descriptor current;
    string_get_own_property(vm, object, key, &current);
    return value_from_bool(descriptor_is_compatible(vm, false, descriptor, &current));
}

static Value string_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    return is_supplied_by_string(object, key) ? VALUE_FALSE : ordinary_try_delete(vm, object, key);
}

static Value string_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    if (string_length(wrapped_string(object)) > MAX_ELEMENTS)
        return throw_range_error(vm, "Too many properties to enumerate");
    for (uint32_t index = 0; index < string_length(wrapped_string(object)); index++)
        value_list_push(vm, keys, key_from_index(index).bits);
    uint32_t start = keys->count;
    TRY(ordinary_own_keys(vm, object, keys));
    keys_insert_after_indexes(vm, keys, start, KEY(vm, "length"));
    return VALUE_UNDEFINED;
}

const ObjectClass boolean_wrapper_class = {"Boolean", sizeof(Wrapper), .hooks = {wrapper_trace}};
const ObjectClass number_wrapper_class = {"Number", sizeof(Wrapper), .hooks = {wrapper_trace}};
const ObjectClass symbol_wrapper_class = {"Symbol", sizeof(Wrapper), .hooks = {wrapper_trace}};
const ObjectClass bigint_wrapper_class = {"BigInt", sizeof(Wrapper), .hooks = {wrapper_trace}};
const ObjectClass string_wrapper_class = {
    "String",
    sizeof(Wrapper),
    .hooks = {wrapper_trace},
    .intercepts = string_intercepts,
    .get_own_property = string_get_own_property,
    .try_define = string_try_define,
    .try_delete = string_try_delete,
    .own_keys = string_own_keys,
};

static const struct {
    const ObjectClass *class;
    Intrinsic prototype;
} wrappers[TYPEOF_COUNT] = {
    [TYPEOF_BOOLEAN] = {&boolean_wrapper_class, INTRINSIC_BOOLEAN_PROTOTYPE},
    [TYPEOF_NUMBER] = {&number_wrapper_class, INTRINSIC_NUMBER_PROTOTYPE},
    [TYPEOF_STRING] = {&string_wrapper_class, INTRINSIC_STRING_PROTOTYPE},
    [TYPEOF_SYMBOL] = {&symbol_wrapper_class, INTRINSIC_SYMBOL_PROTOTYPE},
    [TYPEOF_BIGINT] = {&bigint_wrapper_class, INTRINSIC_BIGINT_PROTOTYPE},
};

Object *primitive_prototype(Vm *vm, Value primitive)
{
    return vm_intrinsic(vm, wrappers[value_typeof(primitive)].prototype);
}

Value wrapper_new(Vm *vm, Value primitive, Value new_target)
{
    Typeof type = value_typeof(primitive);
    Value wrapper = TRY(object_from_constructor(vm, wrappers[type].class, new_target, wrappers[type].prototype));
    ((Wrapper *)value_as_cell(wrapper))->primitive = primitive;
    return wrapper;
}

Value wrapper_unwrap(Value value)
{
    if (value_is_object(value) && object_class(value_as_object(value))->hooks.trace == wrapper_trace)
        return ((Wrapper *)value_as_cell(value))->primitive;
    return value;
}
