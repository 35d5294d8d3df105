// array.h: Array exotic objects (ECMA-262 10.4.2), and direct access to elements.
#pragma once

#include "runtime/object/object.h"

// Every element at or after `length` is VALUE_EMPTY. The capacity may be below the length.
struct Array {
    Object object;
    uint32_t length;
    bool length_is_read_only; // Then it also owns its shape.
};

enum { MAX_ELEMENTS = 1 << 27 }; // Indexes from here on are keys in the shape.

extern const ObjectClass array_class;

ALWAYS_INLINE bool value_is_array(Value value)
{
    return value_has_kind(value, CELL_ARRAY);
}
ALWAYS_INLINE Array *value_as_array(Value value)
{
    return value_as_cell(value);
}
ALWAYS_INLINE uint32_t object_element_capacity(const Object *object)
{
    return object->cell.size;
}

// The element, or VALUE_EMPTY where only the full lookup can tell.
ALWAYS_INLINE Value object_element(const Object *object, uint64_t index)
{
    return index < object_element_capacity(object) ? object->elements[index] : VALUE_EMPTY;
}

// Empty, with room for `capacity` elements, at most MAX_ELEMENTS. To fill it directly, store into
// `object.elements` and set `length`.
Array *array_new(Vm *vm, uint32_t capacity);
Array *array_new_with_shape(Vm *vm, Shape *shape, uint32_t capacity); // As object_new_with_shape.
Array *array_from_values(Vm *vm, const Value *values, uint32_t count);

// Adds an element, or a hole for VALUE_EMPTY, to an array that no script has changed.
void array_append(Vm *vm, Array *array, Value value);

// Whether reading and writing `elements` directly, in any way that keeps the invariant above, is the
// same as the spec's steps: the array is extensible, its length is writable and within the capacity,
// all its indexes are elements, and no prototype has any. A hole then reads as undefined.
// It holds until JavaScript next runs.
bool array_is_plain(Vm *vm, const Object *object);

// Grows the capacity to at least `capacity`, at most MAX_ELEMENTS. The elements may move.
void object_reserve_elements(Vm *vm, Object *object, uint32_t capacity);

// For a plain array. Both take time only for the elements that go.
void array_truncate(Array *array, uint32_t length);
void array_remove_front(Array *array, uint32_t count);

Value value_is_array_or_proxy_of_one(Vm *vm, Value value); // IsArray: a boolean.
