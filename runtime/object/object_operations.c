// ECMA-262 7.3 Operations on Objects
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"

Value value_get_method(Vm *vm, Value base, PropertyKey key)
{
    Value method = TRY(value_get(vm, base, key));
    if (value_is_nullish(method))
        return VALUE_UNDEFINED;
    return value_is_callable(method) ? method : throw_not_a_function(vm, method);
}

Value value_invoke(Vm *vm, Value base, PropertyKey key, uint32_t count, const Value *arguments)
{
    return vm_call(vm, TRY(value_get(vm, base, key)), base, count, arguments);
}

Value object_length(Vm *vm, Object *object)
{
    if (object->cell.kind == CELL_ARRAY)
        return value_from_integer(((Array *)object)->length);
    return convert_to_length(vm, TRY(object_get(vm, object, KEY(vm, "length"))));
}

static Value seal_key_by_key(Vm *vm, Object *object, bool freeze)
{
    if (TRY(object_try_prevent_extensions(vm, object)) == VALUE_FALSE)
        return VALUE_FALSE;
    ValueList keys = {0};
    TRY(object_own_keys(vm, object, &keys));
    if (freeze && object->cell.kind == CELL_TYPED_ARRAY && keys.count && key_is_index(value_as_key(keys.items[0])))
        return throw_type_error(vm, "Cannot freeze array buffer views with elements");
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Descriptor wanted = {VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED, .fields = FIELD_CONFIGURABLE};
        Descriptor current;
        if (freeze && TRY(object_get_own_property(vm, object, key, &current)) == VALUE_FALSE)
            continue;
        if (freeze && !descriptor_is_accessor(&current))
            wanted.fields |= FIELD_WRITABLE;
        TRY(object_define(vm, object, key, &wanted));
    }
    return VALUE_TRUE;
}

Value object_seal(Vm *vm, Object *object, bool freeze)
{
    bool is_array = object->cell.kind == CELL_ARRAY;
    if (!is_array && (shape_has(object->shape, SHAPE_EXOTIC) || object_class(object)->try_prevent_extensions))
        return seal_key_by_key(vm, object, freeze);
    if (is_array && freeze) {
        object_own_shape(vm, object, 0);
        ((Array *)object)->length_is_read_only = true;
    }
    object_restrict(vm, object, ATTRIBUTE_CONFIGURABLE | (freeze ? ATTRIBUTE_WRITABLE : 0));
    return VALUE_TRUE;
}

Value object_species_constructor(Vm *vm, Object *object, Object *fallback)
{
    Value constructor = TRY(object_get(vm, object, KEY(vm, "constructor")));
    if (value_is_undefined(constructor))
        return value_from_cell(fallback);
    if (!value_is_object(constructor))
        return throw_type_error(vm, "The .constructor property is not an object");
    Value species = TRY(object_get(vm, value_as_object(constructor), vm_symbol(vm, SYMBOL_SPECIES)));
    if (value_is_nullish(species))
        return value_from_cell(fallback);
    return value_is_constructor(species)
               ? species
               : throw_type_error(vm, "object.constructor[Symbol.species] is not a constructor");
}

Value object_to_list(Vm *vm, Value array_like, ValueList *list)
{
    if (!value_is_object(array_like))
        return throw_type_error(vm, "CreateListFromArrayLike called on non-object");
    Object *object = value_as_object(array_like);
    int64_t length = value_as_integer(TRY(object_length(vm, object)));
    if (length > MAX_ARGUMENTS)
        return throw_stack_overflow(vm);
    for (int64_t index = 0; index < length; index++)
        value_list_push(vm, list, TRY(object_get_index(vm, object, index)));
    return VALUE_UNDEFINED;
}

// `{...source}` of plain data is the source's shape with a copy of its slots.
static bool copy_whole_shape(Vm *vm, Object *target, const Object *source)
{
    Shape *shape = source->shape;
    if (target->shape != vm->realm->shapes[REALM_SHAPE_OBJECT] || object_element_capacity(source) ||
        shape->cell.flags & ~(SHAPE_PRESENCE_CACHED | SHAPE_ABSENCE_CACHED) || shape->class != &ordinary_class ||
        shape->prototype != target->shape->prototype || shape->constructor)
        return false;
    uint32_t count = shape_slot_count(shape);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (shape_attributes_at(shape, slot) != ATTRIBUTES_DEFAULT || key_is_private(shape_key_at(shape, slot)))
            return false;
    }
    object_reserve_slots(vm, target, count);
    memcpy(target->slots, source->slots, count * sizeof(Value));
    CELL_SET(vm, target, shape, shape);
    return true;
}

Value object_copy_data_properties(Vm *vm, Object *target, Value source, const Value *excluded, uint32_t excluded_count)
{
    if (value_is_nullish(source))
        return VALUE_UNDEFINED;
    Object *from = value_as_object(TRY(convert_to_object(vm, source)));
    if (!excluded_count && copy_whole_shape(vm, target, from))
        return VALUE_UNDEFINED;
    ValueList keys = {0};
    TRY(object_own_keys(vm, from, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        bool is_excluded = false;
        for (uint32_t other = 0; other < excluded_count; other++)
            is_excluded |= excluded[other] == key.bits;
        Descriptor found;
        if (is_excluded || TRY(object_get_own_property(vm, from, key, &found)) == VALUE_FALSE ||
            !(found.attributes & ATTRIBUTE_ENUMERABLE))
            continue;
        bool is_plain = descriptor_is_data(&found) && !shape_has(from->shape, SHAPE_EXOTIC);
        Value value = is_plain ? found.value : TRY(object_get(vm, from, key));
        TRY(object_create_data_property(vm, target, key, value));
    }
    return VALUE_UNDEFINED;
}

static Value *find_private(Value base, PropertyKey name)
{
    Attributes attributes = 0;
    return value_is_object(base) ? object_find(value_as_object(base), name, &attributes) : NULL;
}

Value private_get(Vm *vm, Value base, PropertyKey name)
{
    const Value *place = find_private(base, name);
    if (place)
        return *place;
    if (value_is_nullish(base))
        return throw_read_of_nullish(vm, base, name.bits);
    return throw_type_error(vm, "Cannot read private member %s from an object whose class did not declare it",
                            key_to_utf8(vm, name));
}

Value private_set(Vm *vm, Value base, PropertyKey name, Value value)
{
    Value *place = find_private(base, name);
    if (value_is_nullish(base))
        return throw_write_to_nullish(vm, base, name.bits);
    if (!place)
        return throw_type_error(vm, "Cannot write private member %s to an object whose class did not declare it",
                                key_to_utf8(vm, name));
    cell_store(vm, value_as_cell(base), place, value);
    return VALUE_UNDEFINED;
}

Value private_define(Vm *vm, Object *object, PropertyKey name, Value value)
{
    if (find_private(value_from_cell(object), name))
        return throw_type_error(vm, "Cannot initialize %s twice on the same object", key_to_utf8(vm, name));
    object_add_slot(vm, object, name, value, ATTRIBUTE_WRITABLE);
    return VALUE_UNDEFINED;
}
