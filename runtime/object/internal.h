// internal.h: what the files of this folder, and the caches, share beyond the object model's interface.
#pragma once

#include <stdarg.h>

#include "runtime/object/array.h"
#include "runtime/object/function.h"
#include "runtime/object/vm.h"

// Recent conversions of numbers to strings. Every collection empties it.
enum { NUMBER_STRING_COUNT = 509 };

typedef struct {
    Value number;
    String *string;
} NumberString;

typedef struct NumberStrings {
    NumberString entries[NUMBER_STRING_COUNT];
} NumberStrings;

PRINTF_LIKE(2, 0) String *string_format_list(Vm *vm, const char *format, va_list arguments);

// The table of cell kinds, and the functions in it.
extern const CellClass cell_classes[CELL_KIND_COUNT];
void string_trace(Heap *heap, Cell *cell);
void shape_trace(Heap *heap, Cell *cell);
void property_table_trace(Heap *heap, Cell *cell);
void validity_sweep_weak(Heap *heap, Cell *cell);
void object_trace(Heap *heap, Cell *cell);
void code_trace(Heap *heap, Cell *cell);
void code_sweep_weak(Heap *heap, Cell *cell);
void code_finalize(Heap *heap, Cell *cell);

// Zeroed room for at least `count` values that their owner traces. Returns the first.
Value *storage_new(Vm *vm, size_t count);

ALWAYS_INLINE ValueArray *storage_header(const Value *first)
{
    return (ValueArray *)((char *)first - offsetof(ValueArray, items));
}

// Property tables.
PropertyTable *property_table_new(Vm *vm, uint32_t room);
PropertyTable *property_table_copy(Vm *vm, const PropertyTable *table, uint32_t count, uint32_t room);
void property_table_append(PropertyTable *table, PropertyKey key, Attributes attributes);

// Shapes. The first is in no table, so nothing shares it by chance.
Shape *shape_new(Vm *vm, const ObjectClass *class, Object *prototype);
Shape *shape_derive(Vm *vm, const Shape *model); // Like `model`, with the same table, and no relatives.
// The shared shape that is not extensible and lacks the `cleared` attributes on every public property.
Shape *shape_sealed(Vm *vm, Shape *parent, Attributes cleared);
void attributes_clear(PropertyTable *table, Attributes cleared);
void shape_note_instance_size(const Shape *shape); // So that its constructor's next objects have room.
void validity_break(Validity *validity);

// Changes to an object's layout. They keep the promises of shape.h to the caches.
enum { CHANGE_ADDS = 1, CHANGE_ALTERS = 2 };
Shape *object_own_shape(Vm *vm, Object *object, unsigned change); // Ready to be changed in place.
void object_reserve_slots(Vm *vm, Object *object, uint32_t count);
void object_add_slot(Vm *vm, Object *object, PropertyKey key, Value value, Attributes attributes);
void object_remove_slot(Vm *vm, Object *object, uint32_t slot); // Other slots keep their numbers.
void object_compact_slots(Vm *vm, Object *object);              // If many were removed.
void object_replace_prototype(Vm *vm, Object *object, Object *prototype);
void object_restrict(Vm *vm, Object *object, Attributes cleared);

// Adds a property that the object lacks, as an element if it can be one.
void object_add_property(Vm *vm, Object *object, PropertyKey key, Value value, Attributes attributes);
void object_add_index(Vm *vm, Object *object, uint32_t index, Value value, Attributes attributes);
void object_elements_to_keys(Vm *vm, Object *object);
bool prototypes_have_no_indexes(Vm *vm, const Object *object);
// Stores into an element that is absent, if no check could object. False if the full algorithm must.
bool object_fill_hole(Vm *vm, Object *object, uint32_t index, Value value);
// Call before a prototype gains an index or changes its own prototype.
void realm_note_prototype_change(Vm *vm, const Object *prototype);

bool object_intercepts_slowly(Vm *vm, Object *object, PropertyKey key);

// Whether the class must be asked about `key`. If not, the shape and the elements tell all: a
// function has made the property, if it was to.
ALWAYS_INLINE bool object_intercepts(Vm *vm, Object *object, PropertyKey key)
{
    return UNLIKELY(shape_has(object->shape, SHAPE_EXOTIC | SHAPE_LAZY_FUNCTION)) &&
           object_intercepts_slowly(vm, object, key);
}

// Where an own ordinary property is kept, or NULL.
ALWAYS_INLINE Value *object_find(const Object *object, PropertyKey key, Attributes *attributes)
{
    if (key_is_index(key)) {
        *attributes = ATTRIBUTES_DEFAULT;
        if (object_element(object, key_as_index(key)) != VALUE_EMPTY)
            return &object->elements[key_as_index(key)];
        if (!shape_has(object->shape, SHAPE_HAS_INDEX_KEYS))
            return NULL;
    }
    int32_t slot = shape_find(object->shape, key);
    if (slot < 0)
        return NULL;
    *attributes = shape_attributes_at(object->shape, (uint32_t)slot);
    return &object->slots[slot];
}

// The enumerable string keys in a shape, which has no index keys. Kept with the shape.
const ValueArray *shape_enumerable_keys(Vm *vm, Shape *shape);

// The TypeError for a [[Set]] that returned false.
Value throw_set_refused(Vm *vm, Value base, PropertyKey key);
Value throw_uninitialized(Vm *vm, Text name);
Value throw_read_of_nullish(Vm *vm, Value base, Value key);
Value throw_write_to_nullish(Vm *vm, Value base, Value key);

// Like object_new_with_shape, for a shape of ordinary_class.
ALWAYS_INLINE Object *ordinary_object_new(Vm *vm, Shape *shape, uint32_t slot_capacity)
{
    slot_capacity = (slot_capacity + 1) & ~1U;
    Object *object = cell_allocate(vm, CELL_OBJECT, sizeof(Object) + slot_capacity * sizeof(Value));
    object->cell.small = (uint8_t)slot_capacity;
    object->shape = shape;
    object->slots = (Value *)(object + 1);
    return object;
}

ALWAYS_INLINE uint8_t closure_flags(const Code *code)
{
    return OBJECT_CALLABLE | (code->is_constructor ? OBJECT_CONSTRUCTOR : 0);
}

ALWAYS_INLINE Shape *closure_shape(const Code *code)
{
    return code->realm->shapes[REALM_SHAPE_FUNCTION + code->is_generator + 2 * code->is_async];
}

ALWAYS_INLINE Function *closure_new(Vm *vm, Code *code, Context *context)
{
    Function *function = cell_allocate(vm, CELL_FUNCTION, sizeof(Function));
    function->object.cell.flags = closure_flags(code);
    function->object.shape = closure_shape(code);
    function->code = code;
    function->context = context;
    return function;
}

extern const ObjectClass object_prototype_class; // Its prototype cannot be changed.

// Puts a key that a class supplies before the other names in what ordinary_own_keys appended at `start`.
void keys_insert_after_indexes(Vm *vm, ValueList *keys, uint32_t start, PropertyKey key);

// Where the next frame goes.
ALWAYS_INLINE Frame *frame_end(Frame *frame)
{
    return (Frame *)(frame->code ? frame_registers(frame) + frame->code->register_count
                                 : frame->arguments + frame->count);
}
