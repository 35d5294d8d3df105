// array_buffer.h: making, reading and detaching ArrayBuffers and SharedArrayBuffers from C.
//
// A buffer's bytes never move, not even when it is resized. A pointer to them is good while the
// buffer is alive and until JavaScript next runs, which may detach or shrink it.
#pragma once

#include "runtime/object/typed_array_layout.h"

#define MAX_BUFFER_LENGTH (INT64_C(1) << 32) // In bytes. Past it, a RangeError.

extern const ObjectClass array_buffer_class;
extern const ObjectClass shared_array_buffer_class;

// A buffer of either class, or NULL.
static inline ArrayBuffer *value_as_array_buffer(Value value)
{
    ArrayBuffer *buffer = value_as_instance(value, &array_buffer_class);
    return buffer ? buffer : value_as_instance(value, &shared_array_buffer_class);
}

static inline bool array_buffer_is_detached(const ArrayBuffer *buffer)
{
    return !buffer->data;
}

// An ArrayBuffer of fixed length that holds a copy of `bytes`, or zeros if that is NULL.
Value array_buffer_new(Vm *vm, const void *bytes, size_t size);

// An ArrayBuffer over bytes that the caller keeps for as long as the buffer is alive and not detached.
// A transfer copies them.
Value array_buffer_borrow(Vm *vm, void *bytes, size_t size);

// A flag of the object: only its maker may detach it, as with the buffer of a WebAssembly memory.
enum { ARRAY_BUFFER_PINNED = OBJECT_CLASS_FLAG };

static inline bool array_buffer_is_pinned(const ArrayBuffer *buffer)
{
    return buffer->object.cell.flags & ARRAY_BUFFER_PINNED;
}

// Not for a shared buffer.
void array_buffer_detach(Vm *vm, ArrayBuffer *buffer);

// Throws "Cannot perform ArrayBuffer.prototype.slice on a detached ArrayBuffer" for the running method.
Value throw_detached(Vm *vm, const char *owner, const Call *call);
