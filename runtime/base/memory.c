#include "runtime/base/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/base/low_memory.h"

enum { HUGE_BLOCK_SIZE = 4 << 20 };

void memory_exhausted(void)
{
    fputs("typescope: out of memory\n", stderr);
    _Exit(EXIT_OUT_OF_MEMORY);
}

// A table of megabytes is read at random, and a file's buffer is filled once: huge pages save TLB misses and faults.
static void *with_huge_pages(void *block, size_t size)
{
    if (size >= HUGE_BLOCK_SIZE) {
        size_t before = (uintptr_t)block % (size_t)getpagesize();
        madvise((char *)block - before, before + size, MADV_HUGEPAGE);
    }
    return block;
}

void *memory_allocate(size_t size)
{
    void *block = NULL;
    while (!(block = calloc(1, MAXIMUM(size, 1)))) {
        if (!memory_reserve_spend())
            memory_exhausted();
    }
    return with_huge_pages(block, size);
}

void *memory_resize(void *block, size_t size)
{
    void *resized = NULL;
    while (!(resized = realloc(block, MAXIMUM(size, 1)))) {
        if (!memory_reserve_spend())
            memory_exhausted();
    }
    return with_huge_pages(resized, size);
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
