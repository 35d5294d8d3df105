#include "runtime/jit/assembler/code_memory.h"

#include <string.h>
#include <sys/mman.h>

enum { RESERVED_SIZE = 256 * 1024 * 1024, CODE_ALIGNMENT = 64, PAGE_BYTES = 4096 };

bool code_memory_reserve(CodeMemory *memory)
{
    void *base = mmap(NULL, RESERVED_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        return false;
    memory->base = base;
    VECTOR_PUSH(&memory->free_ranges, (CodeRange){base, RESERVED_SIZE});
    return true;
}

void code_memory_destroy(CodeMemory *memory)
{
    if (memory->base)
        munmap(memory->base, RESERVED_SIZE);
    VECTOR_FREE(&memory->free_ranges);
}

size_t code_memory_used(const CodeMemory *memory)
{
    size_t used = memory->base ? RESERVED_SIZE : 0;
    VECTOR_FOR_EACH (range, &memory->free_ranges)
        used -= range->size;
    return used;
}

CodeRange code_memory_take(CodeMemory *memory, size_t size)
{
    size = (size + CODE_ALIGNMENT - 1) / CODE_ALIGNMENT * CODE_ALIGNMENT;
    VECTOR_FOR_EACH (range, &memory->free_ranges) {
        if (range->size > size) { // Never all of it, so that none becomes empty.
            range->start += size;
            range->size -= size;
            return (CodeRange){range->start - size, size};
        }
    }
    return (CodeRange){0};
}

static uint8_t *page_below(uint8_t *address)
{
    return address - (uintptr_t)address % PAGE_BYTES;
}

void code_memory_release(CodeMemory *memory, CodeRange range)
{
    VECTOR_RESERVE(&memory->free_ranges, memory->free_ranges.count + 1);
    CodeRange *ranges = memory->free_ranges.items;
    size_t first = 0;
    while (first < memory->free_ranges.count && ranges[first].start + ranges[first].size < range.start)
        first++;
    uint8_t *start = range.start;
    uint8_t *end = range.start + range.size;
    size_t after = first;
    for (; after < memory->free_ranges.count && ranges[after].start <= range.start + range.size; after++) {
        start = MINIMUM(start, ranges[after].start);
        end = MAXIMUM(end, ranges[after].start + ranges[after].size);
    }
    memmove(ranges + first + 1, ranges + after, (memory->free_ranges.count - after) * sizeof *ranges);
    memory->free_ranges.count += first + 1 - after;
    ranges[first] = (CodeRange){start, (size_t)(end - start)};

    // The pages that have just become wholly free go back to the system.
    uint8_t *low = MAXIMUM(page_below(start + PAGE_BYTES - 1), page_below(range.start));
    uint8_t *high = MINIMUM(page_below(end), page_below(range.start + range.size + PAGE_BYTES - 1));
    if (low < high)
        madvise(low, (size_t)(high - low), MADV_DONTNEED);
}

static bool protect(CodeRange range, int protection)
{
    uint8_t *start = page_below(range.start);
    return mprotect(start, (size_t)(range.start + range.size - start), protection) == 0;
}

bool code_range_make_writable(CodeRange range)
{
    return protect(range, PROT_READ | PROT_WRITE);
}
bool code_range_make_executable(CodeRange range)
{
    return protect(range, PROT_READ | PROT_EXEC);
}
