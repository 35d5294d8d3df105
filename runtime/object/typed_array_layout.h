// typed_array_layout.h: as much of buffers and typed arrays as the element fast paths must see.
#pragma once

#include "runtime/object/object.h"

// In the order of their intrinsics.
typedef enum {
    ELEMENT_INT8,
    ELEMENT_UINT8,
    ELEMENT_UINT8_CLAMPED,
    ELEMENT_INT16,
    ELEMENT_UINT16,
    ELEMENT_INT32,
    ELEMENT_UINT32,
    ELEMENT_FLOAT32,
    ELEMENT_FLOAT64,
    ELEMENT_FLOAT16, // The fast paths stop before this one.
    ELEMENT_BIGINT64,
    ELEMENT_BIGUINT64,
    ELEMENT_TYPE_COUNT,
} ElementType;

typedef struct {
    Object object;
    uint8_t *data; // NULL exactly when it is detached. It never moves.
    size_t byte_length;
    size_t max_byte_length;
    bool is_resizable;
    bool is_shared;
} ArrayBuffer;

// Its class has the kind CELL_TYPED_ARRAY.
typedef struct {
    Object object;
    uint8_t *data; // The buffer's, plus byte_offset.
    ArrayBuffer *buffer;
    // Indexes below this may be used directly unless the buffer is detached. It is the length, or
    // zero if the buffer can be resized, the type has no fast path, or the length is 2^31 or more.
    uint32_t fast_length;
    uint8_t type; // An ElementType.
    bool tracks_length;
    size_t length; // Unless it tracks the buffer's.
    size_t byte_offset;
} TypedArray;
