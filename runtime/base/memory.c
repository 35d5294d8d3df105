#include "runtime/base/memory.h"

#include <stdio.h>
#include <string.h>

void memory_exhausted(void)
{
    fputs("typescope: out of memory\n", stderr);
    _Exit(EXIT_OUT_OF_MEMORY);
}

void *memory_allocate(size_t size)
{
    void *block = calloc(1, MAXIMUM(size, 1));
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t size)
{
    void *resized = realloc(block, MAXIMUM(size, 1));
    if (!resized)
        memory_exhausted();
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
