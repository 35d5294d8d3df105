// Properties with array indexes as keys: dense elements where they fit, keys in the shape elsewhere.
#include "runtime/object/internal.h"

enum {
    ARRAY_GAP_LIMIT = 1024, // How far past its capacity an object still grows.
    OBJECT_GAP_LIMIT = 128,
    SPARSEST_DENSITY = 16, // Elements are worth it while one in this many is present.
};

void object_reserve_elements(Vm *vm, Object *object, uint32_t capacity)
{
    uint32_t old_capacity = object_element_capacity(object);
    if (capacity <= old_capacity)
        return;
    realm_note_prototype_change(vm, object);
    // Growing by half keeps a caller that adds one element at a time linear.
    Value *elements = storage_new(vm, MAXIMUM(capacity, MINIMUM(old_capacity + old_capacity / 2 + 4, MAX_ELEMENTS)));
    if (old_capacity)
        memcpy(elements, object->elements, old_capacity * sizeof(Value));
    object->cell.size = MINIMUM(storage_header(elements)->cell.size, MAX_ELEMENTS);
    CELL_SET(vm, object, elements, elements);
}

static bool is_worth_growing_to(const Object *object, uint32_t index)
{
    uint32_t capacity = object_element_capacity(object);
    if (index >= MAX_ELEMENTS)
        return false;
    if (index < (object->cell.kind == CELL_ARRAY ? ARRAY_GAP_LIMIT : OBJECT_GAP_LIMIT))
        return true;
    if (index - capacity > ARRAY_GAP_LIMIT || shape_has(object->shape, SHAPE_HAS_INDEX_KEYS))
        return index == capacity && object->elements[capacity - 1] != VALUE_EMPTY;
    uint32_t present = 0;
    for (uint32_t position = capacity; position && present < index / SPARSEST_DENSITY; position--)
        present += object->elements[position - 1] != VALUE_EMPTY;
    return present >= index / SPARSEST_DENSITY;
}

static bool is_plain_index(const Shape *shape, uint32_t slot)
{
    return key_is_index(shape_key_at(shape, slot)) && shape_attributes_at(shape, slot) == ATTRIBUTES_DEFAULT;
}

// An array that is filled from the far end, or at random, starts sparse and ends dense.
static void make_dense_if_worth_it(Vm *vm, Object *object)
{
    uint32_t slot_count = shape_slot_count(object->shape);
    uint64_t count = 0;
    uint32_t highest = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (is_plain_index(object->shape, slot)) {
            count++;
            highest = MAXIMUM(highest, key_as_index(shape_key_at(object->shape, slot)));
        }
    }
    if (highest >= MAX_ELEMENTS || count * SPARSEST_DENSITY <= highest)
        return;
    object_reserve_elements(vm, object, highest + 1);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (is_plain_index(object->shape, slot)) {
            cell_store(vm, object, &object->elements[key_as_index(shape_key_at(object->shape, slot))],
                       object->slots[slot]);
            object_remove_slot(vm, object, slot);
        }
    }
    object_compact_slots(vm, object);
}

void object_add_index(Vm *vm, Object *object, uint32_t index, Value value, Attributes attributes)
{
    if (object->cell.kind == CELL_ARRAY && index >= ((Array *)object)->length)
        ((Array *)object)->length = index + 1;
    if (attributes == ATTRIBUTES_DEFAULT &&
        (index < object_element_capacity(object) || is_worth_growing_to(object, index))) {
        if (index >= object_element_capacity(object))
            object_reserve_elements(vm, object, index + 1);
        cell_store(vm, object, &object->elements[index], value);
        return;
    }
    realm_note_prototype_change(vm, object);
    object_add_slot(vm, object, key_from_index(index), value, attributes);
    uint32_t count = shape_slot_count(object->shape);
    if (count >= 32 && !(count & (count - 1)) &&
        (object->cell.kind == CELL_ARRAY || !shape_has(object->shape, SHAPE_EXOTIC)))
        make_dense_if_worth_it(vm, object);
}

void object_elements_to_keys(Vm *vm, Object *object)
{
    for (uint32_t index = 0; index < object_element_capacity(object); index++) {
        if (object->elements[index] != VALUE_EMPTY)
            object_add_slot(vm, object, key_from_index(index), object->elements[index], ATTRIBUTES_DEFAULT);
    }
    object->cell.size = 0;
    object->elements = NULL;
}

static bool has_exotic_indexes(Vm *vm, const Object *object)
{
    return shape_has(object->shape, SHAPE_EXOTIC) && object->cell.kind != CELL_ARRAY &&
           object_class(object)->intercepts(vm, key_from_index(0));
}

bool prototypes_have_no_indexes(Vm *vm, const Object *object)
{
    while ((object = object->shape->prototype)) {
        if (object_element_capacity(object) || shape_has(object->shape, SHAPE_HAS_INDEX_KEYS) ||
            has_exotic_indexes(vm, object))
            return false;
    }
    return true;
}

static bool accepts_new_elements(Vm *vm, const Object *object)
{
    if (LIKELY(object->shape == vm->realm->plain_array_shape))
        return true;
    if (shape_has(object->shape, SHAPE_NOT_EXTENSIBLE | SHAPE_HAS_INDEX_KEYS) || has_exotic_indexes(vm, object))
        return false;
    bool has_fixed_length = object->cell.kind == CELL_ARRAY && ((const Array *)object)->length_is_read_only;
    return !has_fixed_length && prototypes_have_no_indexes(vm, object);
}

bool object_fill_hole(Vm *vm, Object *object, uint32_t index, Value value)
{
    if (!accepts_new_elements(vm, object))
        return false;
    object_add_index(vm, object, index, value, ATTRIBUTES_DEFAULT);
    return true;
}

bool array_is_plain(Vm *vm, const Object *object)
{
    return object->cell.kind == CELL_ARRAY && ((const Array *)object)->length <= object_element_capacity(object) &&
           accepts_new_elements(vm, object);
}
