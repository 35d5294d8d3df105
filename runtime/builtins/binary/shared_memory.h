// shared_memory.h: the bytes of buffers that pass between Vms. They lie outside every heap.
#pragma once

#include "runtime/builtins/binary/array_buffer.h"

// The spec's Shared Data Block. Any thread may use these functions.
typedef struct {
    uint8_t *bytes;
    size_t capacity;
    bool is_growable;
    size_t references;
    // Under a lock: the length, and the buffers of all threads that must hear when it grows.
    size_t length;
    VECTOR(ArrayBuffer *) buffers;
} SharedMemory;

// Zeroed, with one reference. NULL if there is no memory for it.
SharedMemory *shared_memory_new(size_t length, size_t capacity, bool is_growable);
SharedMemory *shared_memory_retain(SharedMemory *memory);
void shared_memory_release(SharedMemory *memory);

// Points the buffer at the memory, and keeps its length current until it leaves. It holds a reference meanwhile.
void shared_memory_join(SharedMemory *memory, ArrayBuffer *buffer);
void shared_memory_leave(SharedMemory *memory, ArrayBuffer *buffer);
// False if it is already longer.
bool shared_memory_grow(SharedMemory *memory, size_t length);

// The rest is in array_buffer.c.

Value shared_array_buffer_new(Vm *vm, SharedMemory *memory);
SharedMemory *shared_array_buffer_memory(const ArrayBuffer *buffer); // NULL if its bytes are someone else's.

Value array_buffer_new_resizable(Vm *vm, size_t length, size_t maximum);

// An ArrayBuffer on its way to another Vm.
typedef struct {
    uint8_t *bytes; // From malloc.
    size_t length;
    size_t capacity;
    bool is_resizable;
} LooseBuffer;

// Detaches the buffer. A large one's bytes are not copied.
LooseBuffer array_buffer_take(Vm *vm, ArrayBuffer *buffer);
Value array_buffer_adopt(Vm *vm, LooseBuffer loose);
