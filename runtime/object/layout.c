// Changes to an object's shape and slots.
#include "runtime/object/internal.h"

enum {
    LARGEST_INSTANCE_HINT = 64,
    // Compaction spares these, so that a function's `prototype` stays in its slot.
    FIXED_SLOT_COUNT = FUNCTION_PROTOTYPE_SLOT + 1,
};

Shape *object_own_shape(Vm *vm, Object *object, unsigned change)
{
    function_materialize(vm, object);
    Shape *shape = object->shape;
    uint8_t misled = SHAPE_ABSENCE_CACHED | (change & CHANGE_ALTERS ? SHAPE_PRESENCE_CACHED : 0);
    if (shape_has(shape, SHAPE_OF_PROTOTYPE) && shape->validity) {
        validity_break(shape->validity);
        shape->validity = NULL;
    }
    if (shape_has(shape, SHAPE_OWNED) && !shape_has(shape, misled)) {
        shape->type_id = 0;
        shape->for_in_keys = NULL;
        return shape;
    }
    uint32_t count = shape_slot_count(shape);
    PropertyTable *table =
        shape_has(shape, SHAPE_OWNED) ? shape->table : property_table_copy(vm, shape->table, count, count + 1);
    shape = shape_derive(vm, shape);
    shape->cell.flags |= SHAPE_OWNED;
    shape->table = table;
    CELL_SET(vm, object, shape, shape);
    return shape;
}

void object_become_prototype(Vm *vm, Object *object)
{
    if (!shape_has(object->shape, SHAPE_OF_PROTOTYPE))
        object_own_shape(vm, object, 0)->cell.flags |= SHAPE_OF_PROTOTYPE;
}

static void move_slots(Vm *vm, Object *object, Value *slots)
{
    object->cell.flags |= OBJECT_SLOTS_OUTSIDE;
    object->cell.small = (uint8_t)MINIMUM(storage_header(slots)->cell.size, UINT8_MAX);
    CELL_SET(vm, object, slots, slots);
}

void object_reserve_slots(Vm *vm, Object *object, uint32_t count)
{
    bool is_outside = object->cell.flags & OBJECT_SLOTS_OUTSIDE;
    if (count <= (is_outside ? storage_header(object->slots)->cell.size : object->cell.small))
        return;
    uint32_t capacity = count + count / 2 + 2;
    Value *slots = storage_new(vm, capacity);
    for (uint32_t slot = 0; slot < shape_slot_count(object->shape); slot++)
        slots[slot] = object->slots[slot];
    move_slots(vm, object, slots);
}

void shape_note_instance_size(const Shape *shape)
{
    uint32_t count = shape_slot_count(shape);
    if (!shape->constructor || count > LARGEST_INSTANCE_HINT)
        return;
    Code *code = ((Function *)shape->constructor)->code;
    code->instance_slots = (uint8_t)MAXIMUM(code->instance_slots, count + count % 2);
}

void object_add_slot(Vm *vm, Object *object, PropertyKey key, Value value, Attributes attributes)
{
    function_materialize(vm, object);
    Shape *shape = object->shape;
    uint32_t slot = shape_slot_count(shape);
    if (slot >= object->cell.small)
        object_reserve_slots(vm, object, slot + 1);
    if (!shape_has(shape, SHAPE_OWNED) && slot < SHARED_SHAPE_MAX_SLOTS && !key_is_index(key)) {
        object->shape = shape_with_property(vm, shape, key, attributes);
        shape_note_instance_size(object->shape);
    } else {
        shape = object_own_shape(vm, object, CHANGE_ADDS);
        if (slot == shape->table->cell.size)
            CELL_SET(vm, shape, table, property_table_copy(vm, shape->table, slot, slot + 1));
        property_table_append(shape->table, key, attributes);
        shape->cell.size++;
        if (key_is_index(key))
            shape->cell.flags |= SHAPE_HAS_INDEX_KEYS;
    }
    cell_store(vm, object, &object->slots[slot], value);
}

void object_remove_slot(Vm *vm, Object *object, uint32_t slot)
{
    Shape *shape = object->shape;
    object->slots[slot] = VALUE_EMPTY;
    if (shape->parent && slot + 1 == shape_slot_count(shape) && slot == shape_slot_count(shape->parent)) {
        object->shape = shape->parent;
        return;
    }
    PropertyTable *table = object_own_shape(vm, object, CHANGE_ALTERS)->table;
    table->keys[slot].bits = 0;
    table->attributes[slot] = ATTRIBUTES_NONE;
    table->removed_count++;
}

void object_compact_slots(Vm *vm, Object *object)
{
    const PropertyTable *old = object->shape->table;
    if (!shape_has(object->shape, SHAPE_OWNED) || old->removed_count < 8 + old->count / 2)
        return;
    Shape *shape = object_own_shape(vm, object, CHANGE_ALTERS);
    uint32_t room = old->count - old->removed_count + FIXED_SLOT_COUNT + 8;
    PropertyTable *table = property_table_new(vm, room);
    Value *slots = storage_new(vm, room);
    shape->cell.flags &= (uint8_t)~SHAPE_HAS_INDEX_KEYS;
    for (uint32_t slot = 0; slot < old->count; slot++) {
        if (!old->keys[slot].bits && slot >= FIXED_SLOT_COUNT)
            continue;
        slots[table->count] = object->slots[slot];
        property_table_append(table, old->keys[slot], old->attributes[slot]);
        if (key_is_index(old->keys[slot]))
            shape->cell.flags |= SHAPE_HAS_INDEX_KEYS;
    }
    shape->cell.size = table->count;
    CELL_SET(vm, shape, table, table);
    move_slots(vm, object, slots);
}

void object_replace_prototype(Vm *vm, Object *object, Object *prototype)
{
    function_materialize(vm, object);
    realm_note_prototype_change(vm, object);
    if (prototype)
        object_become_prototype(vm, prototype);
    Shape *old = object->shape;
    if (shape_has(old, SHAPE_OWNED)) {
        Shape *shape = object_own_shape(vm, object, CHANGE_ALTERS);
        shape->constructor = NULL;
        CELL_SET(vm, shape, prototype, prototype);
        return;
    }
    Shape *shape = shape_root(vm, old->class, prototype, NULL);
    for (uint32_t slot = 0; slot < shape_slot_count(old); slot++)
        shape = shape_with_property(vm, shape, shape_key_at(old, slot), shape_attributes_at(old, slot));
    object->shape = shape;
}

void object_restrict(Vm *vm, Object *object, Attributes cleared)
{
    function_materialize(vm, object);
    if (cleared)
        object_elements_to_keys(vm, object);
    if (!shape_has(object->shape, SHAPE_OWNED)) {
        bool is_repeat = shape_has(object->shape, SHAPE_NOT_EXTENSIBLE) && object->shape->last_attributes == cleared &&
                         shape_slot_count(object->shape) == shape_slot_count(object->shape->parent);
        if (!is_repeat)
            object->shape = shape_sealed(vm, object->shape, cleared);
        return;
    }
    Shape *shape = object_own_shape(vm, object, CHANGE_ALTERS);
    shape->cell.flags |= SHAPE_NOT_EXTENSIBLE;
    attributes_clear(shape->table, cleared);
}
