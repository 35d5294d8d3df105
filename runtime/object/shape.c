// The tree of shared shapes. Its edges are not stored: a child is found in Vm.shapes by the hash of
// its parent and what it adds, so a shape that nothing uses can be collected.
#include "runtime/object/shape.h"

#include "runtime/object/internal.h"

Shape *shape_new(Vm *vm, const ObjectClass *class, Object *prototype)
{
    if (prototype)
        object_become_prototype(vm, prototype);
    Shape *shape = cell_allocate(vm, CELL_SHAPE, sizeof(Shape));
    shape->cell.flags = class->intercepts ? SHAPE_EXOTIC : 0;
    shape->class = class;
    shape->prototype = prototype;
    shape->origin = current_source_location(vm);
    return shape;
}

Shape *shape_derive(Vm *vm, const Shape *model)
{
    Shape *shape = cell_allocate(vm, CELL_SHAPE, sizeof(Shape));
    shape->cell.flags = model->cell.flags & (uint8_t) ~(SHAPE_PRESENCE_CACHED | SHAPE_ABSENCE_CACHED);
    shape->cell.size = model->cell.size;
    shape->class = model->class;
    shape->prototype = model->prototype;
    shape->constructor = model->constructor;
    shape->table = model->table;
    shape->origin = model->origin;
    return shape;
}

static uint32_t hash_three(const void *first, uint64_t second, uint64_t third)
{
    return hash_word((uintptr_t)first * 31 + second * 1021 + third);
}

Shape *shape_root(Vm *vm, const ObjectClass *class, Object *prototype, Object *constructor)
{
    uint32_t hash = hash_three(prototype, (uintptr_t) class, (uintptr_t)constructor);
    Shape *shape = NULL;
    for (WeakSearch search = weak_set_search(hash); (shape = weak_set_next(&vm->shapes, &search));) {
        if (!shape->parent && shape->class == class && shape->prototype == prototype &&
            shape->constructor == constructor)
            return shape;
    }
    shape = shape_new(vm, class, prototype);
    shape->constructor = constructor;
    weak_set_add(vm_heap(vm), &vm->shapes, hash, shape);
    return shape;
}

static bool adds_property(const Shape *child, const Shape *parent, PropertyKey key, Attributes attributes)
{
    uint32_t slot = shape_slot_count(parent);
    return child->parent == parent && shape_slot_count(child) > slot && child->last_attributes == attributes &&
           key_equals(shape_key_at(child, slot), key);
}

static Shape *new_child(Vm *vm, Shape *parent, PropertyTable *table, uint32_t hash)
{
    Shape *child = shape_derive(vm, parent);
    child->parent = parent;
    child->table = table;
    child->cell.size = table->count;
    child->origin = current_source_location(vm);
    weak_set_add(vm_heap(vm), &vm->shapes, hash, child);
    return child;
}

Shape *shape_with_property(Vm *vm, Shape *parent, PropertyKey key, Attributes attributes)
{
    if (parent->last_child && adds_property(parent->last_child, parent, key, attributes))
        return parent->last_child;
    uint32_t hash = hash_three(parent, key.bits, attributes);
    Shape *child = NULL;
    for (WeakSearch search = weak_set_search(hash); (child = weak_set_next(&vm->shapes, &search));) {
        if (adds_property(child, parent, key, attributes))
            return parent->last_child = child;
    }
    uint32_t count = shape_slot_count(parent);
    PropertyTable *table = parent->table;
    if (!table || table->count != count || count == table->cell.size)
        table = property_table_copy(vm, table, count, count + 1);
    property_table_append(table, key, attributes);
    child = new_child(vm, parent, table, hash);
    child->last_attributes = attributes;
    return parent->last_child = child;
}

Shape *shape_sealed(Vm *vm, Shape *parent, Attributes cleared)
{
    uint32_t count = shape_slot_count(parent);
    uint32_t hash = hash_three(parent, 0, cleared);
    Shape *child = NULL;
    for (WeakSearch search = weak_set_search(hash); (child = weak_set_next(&vm->shapes, &search));) {
        if (child->parent == parent && shape_slot_count(child) == count && child->last_attributes == cleared)
            return child;
    }
    PropertyTable *table = property_table_copy(vm, parent->table, count, count);
    attributes_clear(table, cleared);
    child = new_child(vm, parent, table, hash);
    child->cell.flags |= SHAPE_NOT_EXTENSIBLE;
    child->last_attributes = cleared;
    return child;
}

static bool is_listed(const Shape *shape, uint32_t slot)
{
    PropertyKey key = shape_key_at(shape, slot);
    return key.bits && (shape_attributes_at(shape, slot) & ATTRIBUTE_ENUMERABLE) && value_is_string(key.bits);
}

const ValueArray *shape_enumerable_keys(Vm *vm, Shape *shape)
{
    if (shape->for_in_keys)
        return shape->for_in_keys;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++)
        count += is_listed(shape, slot);
    ValueArray *keys = value_array_new(vm, count);
    for (uint32_t slot = 0, index = 0; index < count; slot++) {
        if (is_listed(shape, slot))
            keys->items[index++] = shape_key_at(shape, slot).bits;
    }
    CELL_SET(vm, shape, for_in_keys, keys);
    return keys;
}

void shape_trace(Heap *heap, Cell *cell)
{
    Shape *shape = (Shape *)cell;
    heap_mark(heap, shape->prototype);
    heap_mark(heap, shape->constructor);
    heap_mark(heap, shape->table);
    heap_mark(heap, shape->parent);
    heap_mark(heap, shape->for_in_keys);
    if (shape_has(shape, SHAPE_OWNED))
        heap_mark(heap, shape->validity);
    else if (heap->is_full_collection)
        shape->last_child = NULL;
}
