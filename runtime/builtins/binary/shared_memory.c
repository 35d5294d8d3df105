#include "runtime/builtins/binary/shared_memory.h"

#include <pthread.h>

// Growing is rare, so one lock serves all memories.
static pthread_mutex_t growth_lock = PTHREAD_MUTEX_INITIALIZER;

SharedMemory *shared_memory_new(size_t length, size_t capacity, bool is_growable)
{
    uint8_t *bytes = capacity <= MAX_BUFFER_LENGTH ? calloc(MAXIMUM(capacity, 1), 1) : NULL;
    if (!bytes)
        return NULL;
    SharedMemory *memory = NEW(SharedMemory);
    *memory = (SharedMemory){bytes, capacity, is_growable, .references = 1, .length = length};
    return memory;
}

SharedMemory *shared_memory_retain(SharedMemory *memory)
{
    __atomic_add_fetch(&memory->references, 1, __ATOMIC_RELAXED);
    return memory;
}

void shared_memory_release(SharedMemory *memory)
{
    if (__atomic_sub_fetch(&memory->references, 1, __ATOMIC_ACQ_REL))
        return;
    VECTOR_FREE(&memory->buffers);
    free(memory->bytes);
    free(memory);
}

void shared_memory_join(SharedMemory *memory, ArrayBuffer *buffer)
{
    buffer->data = shared_memory_retain(memory)->bytes;
    buffer->max_byte_length = memory->capacity;
    buffer->is_resizable = memory->is_growable;
    buffer->is_shared = true;
    pthread_mutex_lock(&growth_lock);
    buffer->byte_length = memory->length;
    if (memory->is_growable)
        VECTOR_PUSH(&memory->buffers, buffer);
    pthread_mutex_unlock(&growth_lock);
}

void shared_memory_leave(SharedMemory *memory, ArrayBuffer *buffer)
{
    pthread_mutex_lock(&growth_lock);
    for (size_t index = 0; index < memory->buffers.count; index++) {
        if (memory->buffers.items[index] == buffer)
            memory->buffers.items[index] = VECTOR_POP(&memory->buffers);
    }
    pthread_mutex_unlock(&growth_lock);
    shared_memory_release(memory);
}

bool shared_memory_grow(SharedMemory *memory, size_t length)
{
    pthread_mutex_lock(&growth_lock);
    bool grows = length >= memory->length;
    if (grows)
        memory->length = length;
    VECTOR_FOR_EACH (buffer, &memory->buffers)
        __atomic_store_n(&(*buffer)->byte_length, memory->length, __ATOMIC_SEQ_CST);
    pthread_mutex_unlock(&growth_lock);
    return grows;
}
