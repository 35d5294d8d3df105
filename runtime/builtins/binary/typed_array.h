// typed_array.h: making and reading typed arrays and DataViews from C (ECMA-262 10.4.5).
//
// Both are views: a DataView is a TypedArray struct of ELEMENT_UINT8 with a class of its own. A view
// that its buffer no longer covers is out of bounds, and then has no elements.
#pragma once

#include "runtime/builtins/binary/array_buffer.h"

extern const ObjectClass typed_array_classes[ELEMENT_TYPE_COUNT];
extern const ObjectClass data_view_class;

ALWAYS_INLINE TypedArray *value_as_typed_array(Value value) // Or NULL.
{
    return value_has_kind(value, CELL_TYPED_ARRAY) ? value_as_cell(value) : NULL;
}

static inline TypedArray *value_as_view(Value value) // A typed array, a DataView or NULL.
{
    return value_has_kind(value, CELL_TYPED_ARRAY) ? value_as_cell(value) : value_as_instance(value, &data_view_class);
}

// The base 2 logarithm of an element's size.
ALWAYS_INLINE unsigned element_shift(ElementType type)
{
    static const uint8_t shifts[ELEMENT_TYPE_COUNT] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 1, 3, 3};
    return shifts[type];
}

static inline bool typed_array_is_out_of_bounds(const TypedArray *view)
{
    return !view->buffer->data ||
           view->byte_offset + (view->length << element_shift(view->type)) > view->buffer->byte_length;
}

// In elements, as of now.
static inline size_t typed_array_length(const TypedArray *view)
{
    if (UNLIKELY(typed_array_is_out_of_bounds(view)))
        return 0;
    return view->tracks_length ? (view->buffer->byte_length - view->byte_offset) >> element_shift(view->type)
                               : view->length;
}

static inline size_t typed_array_byte_length(const TypedArray *view)
{
    return typed_array_length(view) << element_shift(view->type);
}

typedef struct {
    uint8_t *data;
    size_t size;
} ByteSpan;

// The bytes of a buffer, a typed array or a DataView: none if it is detached or out of bounds. False
// for any other value.
bool value_as_bytes(Value value, ByteSpan *span);

// On a new buffer of zeros: fill its `data`. `prototype` is NULL for the type's own.
Value typed_array_new(Vm *vm, ElementType type, size_t length, Object *prototype);

// On a part of `buffer`, which the caller has checked.
TypedArray *typed_array_new_view(Vm *vm, ElementType type, ArrayBuffer *buffer, size_t byte_offset, size_t length,
                                 Object *prototype);

// TypedArrayGetElement and TypedArraySetElement. Outside the array they give undefined and do nothing.
Value typed_array_get(Vm *vm, const TypedArray *array, uint64_t index);
Value typed_array_set(Vm *vm, TypedArray *array, uint64_t index, Value value);

// The getter of `length`, so that a cache can tell that nobody replaced it.
Value typed_array_get_length(Vm *vm, const Call *call);
