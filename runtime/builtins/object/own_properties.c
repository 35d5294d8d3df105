#include "runtime/builtins/object/own_properties.h"

#include "runtime/object/array.h"

static bool shape_has_enumerable_symbol(const Shape *shape)
{
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++) {
        PropertyKey key = shape_key_at(shape, slot);
        if (key.bits && key_is_symbol(key) && (shape_attributes_at(shape, slot) & ATTRIBUTE_ENUMERABLE))
            return true;
    }
    return false;
}

Value own_properties_start(Vm *vm, OwnProperties *walk, Object *object, bool with_symbols)
{
    const ValueArray *simple = object_simple_enumerable_keys(vm, object);
    bool is_everything = simple && simple->cell.size == shape_slot_count(object->shape);
    if (is_everything || (simple && !(with_symbols && shape_has_enumerable_symbol(object->shape)))) {
        *walk = (OwnProperties){object, simple->items, simple->cell.size, .is_simple = true};
        return VALUE_UNDEFINED;
    }
    ValueList keys = {0};
    *walk = (OwnProperties){object};
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        if (with_symbols || !key_is_symbol(value_as_key(keys.items[index])))
            keys.items[walk->count++] = keys.items[index];
    }
    walk->keys = keys.items;
    return VALUE_UNDEFINED;
}

Value own_properties_start_enumerable(Vm *vm, OwnProperties *walk, Object *object)
{
    TRY(own_properties_start(vm, walk, object, false));
    if (walk->is_simple)
        return VALUE_UNDEFINED;
    Value *keys = (Value *)walk->keys; // The walk's own list.
    uint32_t kept = 0;
    for (uint32_t index = 0; index < walk->count; index++) {
        if (TRY(object_has_own_enumerable(vm, object, value_as_key(keys[index]))) == VALUE_TRUE)
            keys[kept++] = keys[index];
    }
    walk->count = kept;
    return VALUE_UNDEFINED;
}

Value own_properties_get(Vm *vm, const OwnProperties *walk, uint32_t index)
{
    Value value = own_properties_peek(walk, index);
    if (value != VALUE_EMPTY)
        return value;
    PropertyKey key = value_as_key(walk->keys[index]);
    if (TRY(object_has_own_enumerable(vm, walk->object, key)) == VALUE_FALSE)
        return VALUE_EMPTY;
    return object_get(vm, walk->object, key);
}

Value object_has_own_enumerable(Vm *vm, Object *object, PropertyKey key)
{
    Descriptor found;
    bool exists = TRY(object_get_own_property(vm, object, key, &found)) == VALUE_TRUE;
    return value_from_bool(exists && (found.attributes & ATTRIBUTE_ENUMERABLE));
}

Value own_keys_array(Vm *vm, Object *object, int kinds)
{
    ValueList keys = {0};
    TRY(object_own_keys(vm, object, &keys));
    Array *result = array_new(vm, kinds & KEYS_STRINGS ? MINIMUM(keys.count, MAX_ELEMENTS) : 0);
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        if (kinds & (key_is_symbol(key) ? KEYS_SYMBOLS : KEYS_STRINGS))
            array_append(vm, result, key_to_value(vm, key));
    }
    return value_from_cell(result);
}
