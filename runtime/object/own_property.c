// The internal methods that look at one object alone (ECMA-262 10.1), and their dispatch to exotic classes.
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"
#include "runtime/object/proxy.h"

Value ordinary_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    Attributes attributes = 0;
    const Value *place = object_find(object, key, &attributes);
    if (!place)
        return VALUE_FALSE;
    if (attributes & ATTRIBUTE_ACCESSOR) {
        const Accessor *accessor = value_as_cell(*place);
        *found = descriptor_of_accessor(accessor->getter, accessor->setter, attributes);
    } else {
        *found = descriptor_of_data(*place, attributes);
    }
    return VALUE_TRUE;
}

Value object_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    if (object_intercepts(vm, object, key) && object_class(object)->get_own_property)
        return object_class(object)->get_own_property(vm, object, key, found);
    return ordinary_get_own_property(vm, object, key, found);
}

Value object_has_own(Vm *vm, Object *object, PropertyKey key)
{
    Attributes attributes = 0;
    Descriptor found;
    if (object_intercepts(vm, object, key))
        return object_get_own_property(vm, object, key, &found);
    return value_from_bool(object_find(object, key, &attributes));
}

// ECMA-262 10.1.6.3 ValidateAndApplyPropertyDescriptor, its first half.
bool descriptor_is_compatible(Vm *vm, bool extensible, const Descriptor *wanted, const Descriptor *current)
{
    if (!current)
        return extensible;
    if (current->attributes & ATTRIBUTE_CONFIGURABLE)
        return true;
    unsigned changed = (wanted->attributes ^ current->attributes) & wanted->fields;
    if (changed & (ATTRIBUTE_CONFIGURABLE | ATTRIBUTE_ENUMERABLE))
        return false;
    if (descriptor_is_accessor(current)) {
        return !descriptor_is_data(wanted) && (!(wanted->fields & FIELD_GETTER) || wanted->getter == current->getter) &&
               (!(wanted->fields & FIELD_SETTER) || wanted->setter == current->setter);
    }
    if (descriptor_is_accessor(wanted))
        return false;
    if (current->attributes & ATTRIBUTE_WRITABLE)
        return true;
    return !(changed & ATTRIBUTE_WRITABLE) &&
           (!(wanted->fields & FIELD_VALUE) || value_same_value(vm, wanted->value, current->value));
}

Value ordinary_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    Descriptor current = descriptor_of_data(VALUE_UNDEFINED, ATTRIBUTES_NONE);
    bool exists = ordinary_get_own_property(vm, object, key, &current) == VALUE_TRUE;
    bool extensible = !shape_has(object->shape, SHAPE_NOT_EXTENSIBLE) || key_is_private(key);
    if (!descriptor_is_compatible(vm, extensible, descriptor, exists ? &current : NULL))
        return VALUE_FALSE;
    uint8_t fields = descriptor->fields;
    Attributes attributes = ((descriptor->attributes & fields) | (current.attributes & ~fields)) & ATTRIBUTES_DEFAULT;
    if (descriptor_is_accessor(descriptor) || (descriptor_is_accessor(&current) && !descriptor_is_data(descriptor))) {
        object_put_accessor(vm, object, key, fields & FIELD_GETTER ? descriptor->getter : current.getter,
                            fields & FIELD_SETTER ? descriptor->setter : current.setter, attributes);
    } else {
        object_put(vm, object, key, fields & FIELD_VALUE ? descriptor->value : current.value, attributes);
    }
    return VALUE_TRUE;
}

Value object_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    if (object_intercepts(vm, object, key) && object_class(object)->try_define)
        return object_class(object)->try_define(vm, object, key, descriptor);
    return ordinary_try_define(vm, object, key, descriptor);
}

Value object_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    if (TRY(object_try_define(vm, object, key, descriptor)) == VALUE_TRUE)
        return VALUE_TRUE;
    if (object_class(object) == &proxy_class)
        return throw_type_error(vm, "'defineProperty' on proxy: trap returned falsish for property '%s'",
                                key_to_utf8(vm, key));
    if (TRY(object_has_own(vm, object, key)) == VALUE_TRUE)
        return throw_type_error(vm, "Cannot redefine property: %s", key_to_utf8(vm, key));
    if (object->cell.kind == CELL_TYPED_ARRAY && key_is_index(key))
        return throw_type_error(vm, "Invalid typed array index");
    return throw_type_error(vm, "Cannot define property %s, object is not extensible", key_to_utf8(vm, key));
}

Value object_create_data_property(Vm *vm, Object *object, PropertyKey key, Value value)
{
    Attributes attributes = 0;
    if (!shape_has(object->shape, SHAPE_EXOTIC | SHAPE_LAZY_FUNCTION | SHAPE_NOT_EXTENSIBLE) &&
        !object_find(object, key, &attributes)) {
        object_add_property(vm, object, key, value, ATTRIBUTES_DEFAULT);
        return VALUE_TRUE;
    }
    Descriptor descriptor = descriptor_of_data(value, ATTRIBUTES_DEFAULT);
    return object_define(vm, object, key, &descriptor);
}

Value object_create_index(Vm *vm, Object *object, int64_t index, Value value)
{
    if (object->shape == vm->realm->plain_array_shape && index <= MAX_ARRAY_INDEX) {
        object_add_index(vm, object, (uint32_t)index, value, ATTRIBUTES_DEFAULT);
        return VALUE_TRUE;
    }
    return object_create_data_property(vm, object, key_from_integer(vm, index), value);
}

Value ordinary_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    if (key_is_index(key) && object_element(object, key_as_index(key)) != VALUE_EMPTY) {
        object->elements[key_as_index(key)] = VALUE_EMPTY;
        return VALUE_TRUE;
    }
    int32_t slot = shape_find(object->shape, key);
    if (slot < 0)
        return VALUE_TRUE;
    if (!(shape_attributes_at(object->shape, (uint32_t)slot) & ATTRIBUTE_CONFIGURABLE))
        return VALUE_FALSE;
    object_remove_slot(vm, object, (uint32_t)slot);
    object_compact_slots(vm, object);
    return VALUE_TRUE;
}

Value object_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    if (object_intercepts(vm, object, key) && object_class(object)->try_delete)
        return object_class(object)->try_delete(vm, object, key);
    return ordinary_try_delete(vm, object, key);
}

Value object_delete(Vm *vm, Object *object, PropertyKey key)
{
    if (TRY(object_try_delete(vm, object, key)) == VALUE_TRUE)
        return VALUE_TRUE;
    if (object_class(object) == &proxy_class)
        return throw_type_error(vm, "'deleteProperty' on proxy: trap returned falsish for property '%s'",
                                key_to_utf8(vm, key));
    return throw_type_error(vm, "Cannot delete property '%s' of %s", key_to_utf8(vm, key),
                            value_describe(vm, value_from_cell(object)));
}

static int compare_key_bits(const void *left, const void *right)
{
    Value a = *(const Value *)left;
    Value b = *(const Value *)right;
    return (a > b) - (a < b);
}

static void append_keys_that(Vm *vm, const Shape *shape, bool (*test)(PropertyKey key), ValueList *keys)
{
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++) {
        if (shape_key_at(shape, slot).bits && test(shape_key_at(shape, slot)))
            value_list_push(vm, keys, shape_key_at(shape, slot).bits);
    }
}

static bool is_index(PropertyKey key)
{
    return key_is_index(key);
}
static bool is_name(PropertyKey key)
{
    return value_is_string(key.bits);
}
static bool is_public_symbol(PropertyKey key)
{
    return key_is_symbol(key) && !key_is_private(key);
}

Value ordinary_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    function_materialize(vm, object);
    uint32_t start = keys->count;
    uint32_t end = object_element_capacity(object);
    if (object->cell.kind == CELL_ARRAY) // One that has been emptied keeps its capacity.
        end = MINIMUM(end, ((Array *)object)->length);
    for (uint32_t index = 0; index < end; index++) {
        if (object->elements[index] != VALUE_EMPTY)
            value_list_push(vm, keys, key_from_index(index).bits);
    }
    if (shape_has(object->shape, SHAPE_HAS_INDEX_KEYS)) {
        append_keys_that(vm, object->shape, is_index, keys);
        if (keys->count > start)
            qsort(keys->items + start, keys->count - start, sizeof(Value), compare_key_bits);
    }
    append_keys_that(vm, object->shape, is_name, keys);
    append_keys_that(vm, object->shape, is_public_symbol, keys);
    return VALUE_UNDEFINED;
}

void keys_insert_after_indexes(Vm *vm, ValueList *keys, uint32_t start, PropertyKey key)
{
    value_list_push(vm, keys, key.bits);
    uint32_t position = keys->count - 1;
    for (; position > start && !key_is_index(value_as_key(keys->items[position - 1])); position--)
        keys->items[position] = keys->items[position - 1];
    keys->items[position] = key.bits;
}

Value object_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    return (object_class(object)->own_keys ? object_class(object)->own_keys : ordinary_own_keys)(vm, object, keys);
}

Value object_get_prototype(Vm *vm, Object *object)
{
    if (UNLIKELY(object_class(object)->get_prototype))
        return object_class(object)->get_prototype(vm, object);
    return value_from_cell_or_null(object->shape->prototype);
}

Value object_try_set_prototype(Vm *vm, Object *object, Object *prototype)
{
    if (object_class(object)->try_set_prototype)
        return object_class(object)->try_set_prototype(vm, object, prototype);
    if (prototype == object->shape->prototype)
        return VALUE_TRUE;
    if (shape_has(object->shape, SHAPE_NOT_EXTENSIBLE))
        return VALUE_FALSE;
    // Only a prototype can be in the new chain already.
    for (const Object *above = prototype; above;
         above = shape_has(object->shape, SHAPE_OF_PROTOTYPE) ? above->shape->prototype : NULL) {
        if (above == object)
            return VALUE_FALSE;
    }
    object_replace_prototype(vm, object, prototype);
    return VALUE_TRUE;
}

Value object_is_extensible(Vm *vm, Object *object)
{
    if (object_class(object)->is_extensible)
        return object_class(object)->is_extensible(vm, object);
    return value_from_bool(!shape_has(object->shape, SHAPE_NOT_EXTENSIBLE));
}

Value ordinary_try_prevent_extensions(Vm *vm, Object *object)
{
    if (!shape_has(object->shape, SHAPE_NOT_EXTENSIBLE))
        object_restrict(vm, object, ATTRIBUTES_NONE);
    return VALUE_TRUE;
}

Value object_try_prevent_extensions(Vm *vm, Object *object)
{
    if (object_class(object)->try_prevent_extensions)
        return object_class(object)->try_prevent_extensions(vm, object);
    return ordinary_try_prevent_extensions(vm, object);
}
