#include "runtime/base/low_memory.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *reserve;
static size_t reserve_size;
static unsigned times_spent;

bool memory_reserve_hold(size_t extra)
{
    size_t size = MEMORY_RESERVE_SIZE + extra;
    pthread_mutex_lock(&lock);
    void *block = reserve_size == size ? reserve : realloc(reserve, size);
    if (block) {
        reserve = block;
        reserve_size = size;
    }
    pthread_mutex_unlock(&lock);
    return block;
}

bool memory_reserve_spend(void)
{
    static _Thread_local unsigned times_seen; // Another thread may have spent it since this one's refusal.
    pthread_mutex_lock(&lock);
    times_spent += reserve != NULL;
    free(reserve);
    reserve = NULL;
    reserve_size = 0;
    bool is_news = times_seen != times_spent;
    times_seen = times_spent;
    pthread_mutex_unlock(&lock);
    return is_news;
}

bool buffer_try_reserve(Buffer *buffer, size_t extra)
{
    if (buffer->size + extra < buffer->capacity)
        return true;
    size_t capacity = MAXIMUM(buffer->capacity * 2, buffer->size + extra + 1);
    char *bytes = realloc(buffer->bytes, capacity);
    if (bytes)
        *buffer = (Buffer){bytes, buffer->size, capacity};
    return bytes;
}
