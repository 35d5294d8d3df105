// Making objects, tracing them, and reaching their properties without running anything.
#include "runtime/object/object.h"

#include "runtime/object/internal.h"

enum { USUAL_SLOT_CAPACITY = 4 };

const ObjectClass ordinary_class = {"Object", sizeof(Object)};

static Value refuse_other_prototype(Vm *vm, Object *object, Object *prototype)
{
    return value_from_bool(prototype == object->shape->prototype);
}

const ObjectClass object_prototype_class = {"Object", sizeof(Object), .try_set_prototype = refuse_other_prototype};

void *object_new_with_shape(Vm *vm, Shape *shape, uint32_t slot_capacity)
{
    const ObjectClass *class = shape->class;
    slot_capacity = MINIMUM(MAXIMUM(slot_capacity, shape_slot_count(shape)), SHARED_SHAPE_MAX_SLOTS);
    size_t size = (class->size + slot_capacity * sizeof(Value) + CELL_ALIGNMENT - 1) / CELL_ALIGNMENT * CELL_ALIGNMENT;
    Object *object = cell_allocate(vm, class->kind ? class->kind : CELL_OBJECT, size);
    object->cell.small = (uint8_t)((size - class->size) / sizeof(Value));
    object->shape = shape;
    object->slots = (Value *)((char *)object + class->size);
    if (class->hooks.finalize || class->hooks.sweep_weak)
        heap_watch(vm_heap(vm), object);
    return object;
}

Object *object_new(Vm *vm)
{
    return ordinary_object_new(vm, vm->realm->shapes[REALM_SHAPE_OBJECT], USUAL_SLOT_CAPACITY);
}

void *object_new_of_class(Vm *vm, const ObjectClass *class, Object *prototype)
{
    return object_new_with_shape(vm, shape_root(vm, class, prototype, NULL),
                                 class == &ordinary_class ? USUAL_SLOT_CAPACITY : 0);
}

void object_trace(Heap *heap, Cell *cell)
{
    Vm *vm = heap_vm(heap);
    Object *object = (Object *)cell;
    const Shape *shape = object->shape;
    heap_mark(heap, shape);
    if (cell->flags & OBJECT_SLOTS_OUTSIDE)
        heap_mark(heap, storage_header(object->slots));
    uint32_t slot_count = shape_slot_count(shape);
    for (uint32_t slot = 0; slot < slot_count; slot++)
        trace_value(vm, object->slots[slot]);
    heap->words_traced += slot_count;
    if (cell->size) {
        heap_mark_interior(heap, object->elements);
        trace_values(vm, object->elements,
                     cell->kind == CELL_ARRAY ? MINIMUM(cell->size, ((Array *)cell)->length) : cell->size);
    }
    if (shape->class->hooks.trace)
        shape->class->hooks.trace(vm, object);
}

Accessor *accessor_new(Vm *vm, Value getter, Value setter)
{
    Accessor *accessor = cell_allocate(vm, CELL_ACCESSOR, sizeof(Accessor));
    accessor->getter = getter;
    accessor->setter = setter;
    return accessor;
}

void object_add_property(Vm *vm, Object *object, PropertyKey key, Value value, Attributes attributes)
{
    if (key_is_index(key))
        object_add_index(vm, object, key_as_index(key), value, attributes);
    else
        object_add_slot(vm, object, key, value, attributes);
}

void object_put(Vm *vm, Object *object, PropertyKey key, Value value, Attributes attributes)
{
    function_materialize(vm, object);
    Attributes old_attributes = 0;
    Value *place = object_find(object, key, &old_attributes);
    // A new accessor on a prototype counts as a change, so that a Validity can vouch for a getter.
    bool is_watched = (attributes & ATTRIBUTE_ACCESSOR) && shape_has(object->shape, SHAPE_OF_PROTOTYPE);
    if (place && old_attributes == attributes && !is_watched) {
        cell_store(vm, object, place, value);
        return;
    }
    int32_t slot = place ? shape_find(object->shape, key) : -1;
    if (slot >= 0) {
        object_own_shape(vm, object, CHANGE_ALTERS)->table->attributes[slot] = attributes;
        cell_store(vm, object, &object->slots[slot], value);
        return;
    }
    if (place)
        *place = VALUE_EMPTY; // An element cannot have other attributes.
    object_add_property(vm, object, key, value, attributes);
}

void object_put_accessor(Vm *vm, Object *object, PropertyKey key, Value getter, Value setter, Attributes attributes)
{
    object_put(vm, object, key, value_from_cell(accessor_new(vm, getter, setter)),
               (attributes & (ATTRIBUTE_ENUMERABLE | ATTRIBUTE_CONFIGURABLE)) | ATTRIBUTE_ACCESSOR);
}

Value object_peek_own(const Object *object, PropertyKey key)
{
    Attributes attributes = 0;
    const Value *place = object_find(object, key, &attributes);
    return place && !(attributes & ATTRIBUTE_ACCESSOR) ? *place : VALUE_EMPTY;
}

Value object_peek(const Object *object, PropertyKey key)
{
    for (; object; object = object->shape->prototype) {
        Attributes attributes = 0;
        const Value *place = object_find(object, key, &attributes);
        if (place)
            return attributes & ATTRIBUTE_ACCESSOR ? VALUE_EMPTY : *place;
    }
    return VALUE_EMPTY;
}

bool object_intercepts_slowly(Vm *vm, Object *object, PropertyKey key)
{
    if (shape_has(object->shape, SHAPE_EXOTIC))
        return !key_is_private(key) && object_class(object)->intercepts(vm, key);
    if (key_equals(key, KEY(vm, "prototype")) || key_equals(key, KEY(vm, "length")) || key_equals(key, KEY(vm, "name")))
        function_materialize(vm, object);
    return false;
}

const ValueArray *object_simple_enumerable_keys(Vm *vm, Object *object)
{
    if (object_element_capacity(object) || shape_has(object->shape, SHAPE_EXOTIC | SHAPE_HAS_INDEX_KEYS) ||
        object_class(object)->own_keys)
        return NULL;
    return shape_enumerable_keys(vm, object->shape);
}
