// Reading and writing properties along the prototype chain: [[Get]], [[Set]] and [[HasProperty]].
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"
#include "runtime/object/proxy.h"
#include "runtime/object/wrapper.h"

static Object *next_holder(const Object *object, PropertyKey key)
{
    return key_is_private(key) ? NULL : object->shape->prototype;
}

static Value call_getter(Vm *vm, Value getter, Value receiver)
{
    return value_is_undefined(getter) ? getter : vm_call(vm, getter, receiver, NO_ARGUMENTS);
}

Value object_get_with_receiver(Vm *vm, Object *object, PropertyKey key, Value receiver)
{
    for (; object; object = next_holder(object, key)) {
        if (object_intercepts(vm, object, key)) {
            if (object_class(object)->get)
                return object_class(object)->get(vm, object, key, receiver);
            Descriptor found;
            if (TRY(object_get_own_property(vm, object, key, &found)) == VALUE_TRUE)
                return descriptor_is_accessor(&found) ? call_getter(vm, found.getter, receiver) : found.value;
            continue;
        }
        Attributes attributes = 0;
        const Value *place = object_find(object, key, &attributes);
        if (place && (attributes & ATTRIBUTE_ACCESSOR))
            return call_getter(vm, ((Accessor *)value_as_cell(*place))->getter, receiver);
        if (place)
            return *place;
    }
    return VALUE_UNDEFINED;
}

Value object_get(Vm *vm, Object *object, PropertyKey key)
{
    return object_get_with_receiver(vm, object, key, value_from_cell(object));
}

Value object_get_index(Vm *vm, Object *object, int64_t index)
{
    Value element = object_element(object, (uint64_t)index);
    return element != VALUE_EMPTY ? element : object_get(vm, object, key_from_integer(vm, index));
}

Value throw_read_of_nullish(Vm *vm, Value base, Value key)
{
    return throw_type_error(vm, "Cannot read properties of %s (reading '%s')", value_describe(vm, base),
                            value_describe(vm, key));
}

Value throw_write_to_nullish(Vm *vm, Value base, Value key)
{
    return throw_type_error(vm, "Cannot set properties of %s (setting '%s')", value_describe(vm, base),
                            value_describe(vm, key));
}

Value value_get(Vm *vm, Value base, PropertyKey key)
{
    if (value_is_object(base))
        return object_get_with_receiver(vm, value_as_object(base), key, base);
    if (value_is_nullish(base))
        return throw_read_of_nullish(vm, base, key_to_value(vm, key));
    if (value_is_string(base)) {
        String *string = value_as_string(base);
        if (key_is_index(key) && key_as_index(key) < string_length(string))
            return value_from_cell(string_from_unit(vm, text_at(string_text(vm, string), key_as_index(key))));
        if (key_equals(key, KEY(vm, "length")))
            return value_from_int((int32_t)string_length(string));
    }
    return object_get_with_receiver(vm, primitive_prototype(vm, base), key, base);
}

Value object_has(Vm *vm, Object *object, PropertyKey key)
{
    for (; object; object = next_holder(object, key)) {
        if (object_intercepts(vm, object, key) && object_class(object)->has)
            return object_class(object)->has(vm, object, key);
        if (TRY(object_has_own(vm, object, key)) == VALUE_TRUE)
            return VALUE_TRUE;
    }
    return VALUE_FALSE;
}

Value object_has_index(Vm *vm, Object *object, int64_t index)
{
    return object_element(object, (uint64_t)index) != VALUE_EMPTY ? VALUE_TRUE
                                                                  : object_has(vm, object, key_from_integer(vm, index));
}

// The end of OrdinarySet, once nothing in the chain has objected.
static Value set_on_receiver(Vm *vm, PropertyKey key, Value value, Value receiver)
{
    if (!value_is_object(receiver))
        return VALUE_FALSE;
    Descriptor wanted = descriptor_of_data(value, ATTRIBUTES_DEFAULT);
    Descriptor existing;
    if (TRY(object_get_own_property(vm, value_as_object(receiver), key, &existing)) == VALUE_TRUE) {
        if (!(existing.attributes & ATTRIBUTE_WRITABLE))
            return VALUE_FALSE;
        wanted.fields = FIELD_VALUE;
    }
    return object_try_define(vm, value_as_object(receiver), key, &wanted);
}

// ECMA-262 10.1.9.2 OrdinarySetWithOwnDescriptor
Value ordinary_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    bool is_simple = value_from_cell(object) == receiver && !object_intercepts(vm, object, key);
    Attributes attributes = 0;
    Value *place = is_simple ? object_find(object, key, &attributes) : NULL;
    if (place && (attributes & ATTRIBUTE_WRITABLE)) {
        cell_store(vm, object, place, value);
        return VALUE_TRUE;
    }
    for (Object *holder = is_simple && !place ? next_holder(object, key) : object; holder;
         holder = next_holder(holder, key)) {
        if (holder != object && object_intercepts(vm, holder, key) && object_class(holder)->try_set)
            return object_class(holder)->try_set(vm, holder, key, value, receiver);
        Descriptor found;
        if (TRY(object_get_own_property(vm, holder, key, &found)) == VALUE_FALSE)
            continue;
        if (found.attributes & ATTRIBUTE_WRITABLE)
            break;
        if (!descriptor_is_accessor(&found) || value_is_undefined(found.setter))
            return VALUE_FALSE;
        TRY(vm_call(vm, found.setter, receiver, 1, &value));
        return VALUE_TRUE;
    }
    if (!is_simple || shape_has(object->shape, SHAPE_NOT_EXTENSIBLE))
        return set_on_receiver(vm, key, value, receiver);
    object_add_property(vm, object, key, value, ATTRIBUTES_DEFAULT);
    return VALUE_TRUE;
}

Value object_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    if (object_intercepts(vm, object, key) && object_class(object)->try_set)
        return object_class(object)->try_set(vm, object, key, value, receiver);
    return ordinary_try_set(vm, object, key, value, receiver);
}

// Finds the reason again, stopping at a proxy so that no trap runs twice.
Value throw_set_refused(Vm *vm, Value base, PropertyKey key)
{
    const char *name = key_to_utf8(vm, key);
    const char *type = string_to_utf8(vm, vm->typeof_names[value_typeof(base)], NULL);
    Object *object = value_as_object(TRY(convert_to_object(vm, base)));
    for (Object *holder = object; holder; holder = next_holder(holder, key)) {
        if (object_class(holder) == &proxy_class)
            return throw_type_error(vm, "'set' on proxy: trap returned falsish for property '%s'", name);
        Descriptor found;
        if (TRY(object_get_own_property(vm, holder, key, &found)) == VALUE_FALSE)
            continue;
        if (descriptor_is_accessor(&found))
            return throw_type_error(vm, "Cannot set property %s of %s which has only a getter", name,
                                    value_describe(vm, base));
        if (!(found.attributes & ATTRIBUTE_WRITABLE) || holder == object)
            return throw_type_error(vm, "Cannot assign to read only property '%s' of %s '%s'", name, type,
                                    value_describe(vm, base));
        break;
    }
    if (!value_is_object(base))
        return throw_type_error(vm, "Cannot create property '%s' on %s '%s'", name, type, value_describe(vm, base));
    return throw_type_error(vm, "Cannot add property %s, object is not extensible", name);
}

Value value_set(Vm *vm, Value base, PropertyKey key, Value value, bool strict)
{
    if (value_is_nullish(base))
        return throw_write_to_nullish(vm, base, key_to_value(vm, key));
    Object *object = value_as_object(TRY(convert_to_object(vm, base)));
    Value done = TRY(object_try_set(vm, object, key, value, base));
    return done == VALUE_FALSE && strict ? throw_set_refused(vm, base, key) : done;
}

Value object_set(Vm *vm, Object *object, PropertyKey key, Value value)
{
    return value_set(vm, value_from_cell(object), key, value, true);
}

Value object_set_index(Vm *vm, Object *object, int64_t index, Value value)
{
    if (object_element(object, (uint64_t)index) != VALUE_EMPTY) {
        cell_store(vm, object, &object->elements[index], value);
        return VALUE_TRUE;
    }
    if ((uint64_t)index <= MAX_ARRAY_INDEX && object_fill_hole(vm, object, (uint32_t)index, value))
        return VALUE_TRUE;
    return object_set(vm, object, key_from_integer(vm, index), value);
}
