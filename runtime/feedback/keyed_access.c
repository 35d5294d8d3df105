#include "runtime/feedback/keyed_access.h"

#include "runtime/feedback/cache.h"
#include "runtime/object/convert.h"

// An object that has gained this many keys by `object[key] = value` is taken for a hash table.
enum { MOST_SHARED_KEYED_SLOTS = 32 };

// An index in the integer form, where `key` is one; else `key`.
static Value normalize_index(HintSlot *hints, Value key)
{
    if (!value_is_number(key) || value_is_int(key))
        return key;
    *hints |= ACCESS_OTHER;
    return value_from_number(value_as_double(key));
}

static bool is_index(Value key)
{
    return value_is_int(key) && value_as_int(key) >= 0;
}

static TypedArray *fast_typed_array(HintSlot *hints, Value base, uint32_t index)
{
    TypedArray *array = value_has_kind(base, CELL_TYPED_ARRAY) ? value_as_cell(base) : NULL;
    if (!array || !typed_array_has_fast_index(array, index))
        return NULL;
    *hints |= (HintSlot)ACCESS_TYPED << array->type;
    return array;
}

static Value load_index(Vm *vm, HintSlot *hints, Value base, uint32_t index)
{
    Value element = value_is_object(base) ? object_element(value_as_object(base), index) : VALUE_EMPTY;
    if (element != VALUE_EMPTY) {
        *hints |= ACCESS_ELEMENT;
        return element;
    }
    const TypedArray *array = fast_typed_array(hints, base, index);
    if (array)
        return typed_element_load(array, index);
    *hints |= value_is_string(base) ? ACCESS_CHARACTER : ACCESS_HOLE;
    if (value_is_object(base) && value_as_object(base)->shape == vm->realm->plain_array_shape)
        return VALUE_UNDEFINED;
    return value_get(vm, base, key_from_index(index));
}

static Value to_key(Vm *vm, HintSlot *hints, Value key)
{
    *hints |= value_is_string(key) || value_is_symbol(key) ? ACCESS_NAME : ACCESS_OTHER;
    if (value_is_string(key) && (value_as_string(key)->cell.flags & (STRING_ATOM | STRING_INDEX)) == STRING_ATOM)
        return key;
    return convert_to_key(vm, key);
}

Value keyed_load(Vm *vm, HintSlot *hints, Value base, Value key)
{
    key = normalize_index(hints, key);
    if (is_index(key))
        return load_index(vm, hints, base, (uint32_t)key);
    if (value_is_nullish(base))
        return throw_read_of_nullish(vm, base, key);
    PropertyKey name = value_as_key(TRY(to_key(vm, hints, key)));
    if (value_is_object(base) && !key_is_index(name)) {
        const Object *object = value_as_object(base);
        int32_t slot = shape_has(object->shape, SHAPE_EXOTIC) ? -1 : shape_find(object->shape, name);
        if (slot >= 0 && !(shape_attributes_at(object->shape, (uint32_t)slot) & ATTRIBUTE_ACCESSOR))
            return object->slots[slot];
    }
    return value_get(vm, base, name);
}

static bool store_index(Vm *vm, HintSlot *hints, Value base, uint32_t index, Value value)
{
    Object *object = value_as_object(base);
    if (object_element(object, index) != VALUE_EMPTY) {
        *hints |= ACCESS_ELEMENT;
        cell_store(vm, object, &object->elements[index], value);
        return true;
    }
    TypedArray *array = value_is_number(value) ? fast_typed_array(hints, base, index) : NULL;
    if (array) {
        typed_element_store(array, index, value);
        return true;
    }
    *hints |= ACCESS_HOLE;
    return object_fill_hole(vm, object, index, value);
}

static void leave_shared_shapes_if_large(Vm *vm, Object *object, PropertyKey key)
{
    const Shape *shape = object->shape;
    if (!shape_has(shape, SHAPE_OWNED) && shape_slot_count(shape) >= MOST_SHARED_KEYED_SLOTS && !key_is_index(key) &&
        shape_find(shape, key) < 0)
        object_own_shape(vm, object, CHANGE_ADDS);
}

Value keyed_store(Vm *vm, HintSlot *hints, Value base, Value key, Value value, bool strict)
{
    key = normalize_index(hints, key);
    if (is_index(key) && value_is_object(base) && store_index(vm, hints, base, (uint32_t)key, value))
        return VALUE_TRUE;
    if (value_is_nullish(base))
        return throw_write_to_nullish(vm, base, key);
    PropertyKey name = value_as_key(is_index(key) ? key : TRY(to_key(vm, hints, key)));
    if (!value_is_object(base) || key_is_index(name))
        return value_set(vm, base, name, value, strict);
    leave_shared_shapes_if_large(vm, value_as_object(base), name);
    return cache_store(vm, NULL, base, name, value, strict);
}

Value keyed_define(Vm *vm, HintSlot *hints, Object *object, Value key, Value value)
{
    if (is_index(key))
        *hints |= ACCESS_HOLE;
    PropertyKey name = value_as_key(is_index(key) ? key : TRY(to_key(vm, hints, key)));
    return object_create_data_property(vm, object, name, value);
}
