#include "runtime/base/memory.h"

#include <stdio.h>
#include <string.h>

#include "runtime/base/low_memory.h"

void memory_exhausted(void)
{
    fputs("typescope: out of memory\n", stderr);
    _Exit(EXIT_OUT_OF_MEMORY);
}

void *memory_allocate(size_t size)
{
    void *block = NULL;
    while (!(block = calloc(1, MAXIMUM(size, 1)))) {
        if (!memory_reserve_spend())
            memory_exhausted();
    }
    return block;
}

void *memory_resize(void *block, size_t size)
{
    void *resized = NULL;
    while (!(resized = realloc(block, MAXIMUM(size, 1)))) {
        if (!memory_reserve_spend())
            memory_exhausted();
    }
    return resized;
}

void *memory_copy(const void *block, size_t size)
{
    void *copy = memory_resize(NULL, size);
    return size ? memcpy(copy, block, size) : copy;
}

char *memory_copy_string(const char *string)
{
    return memory_copy(string, strlen(string) + 1);
}
