// The reserved address range, handed out in runs of blocks, lowest first.
#include <sys/mman.h>

#include "runtime/heap/space.h"

// Defined only under LeakSanitizer.
__attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);

#define LARGEST_RESERVATION ((size_t)64 << 30) // A cell's offset over CELL_ALIGNMENT must fit 32 bits.
#define SMALLEST_RESERVATION ((size_t)32 << 20)
#define HUGE_PAGE_SIZE ((size_t)2 << 20)

// The cells, and after them the marks, the used bits and the Blocks.
static size_t mapping_size(uint32_t block_limit)
{
    return (size_t)block_limit * (BLOCK_SIZE + MARK_WORDS_PER_BLOCK * sizeof(uint64_t) + 1 + sizeof(Block));
}

void blocks_reserve(Heap *heap)
{
    HeapSpace *space = heap->space;
    // Twice the limit leaves room for fragmentation. Where address space is rationed, take less.
    size_t wanted = MINIMUM(space->limit * 2 + SMALLEST_RESERVATION, LARGEST_RESERVATION);
    for (heap->base = MAP_FAILED; heap->base == MAP_FAILED; wanted /= 2) {
        if (wanted < SMALLEST_RESERVATION)
            memory_exhausted();
        space->block_limit = (uint32_t)(wanted / BLOCK_SIZE) & ~63U;
        heap->base = mmap(NULL, mapping_size(space->block_limit), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }
    heap->marks = (uint64_t *)block_start(heap, space->block_limit);
    space->used_bits = block_marks(heap, space->block_limit);
    space->blocks = (Block *)((char *)space->used_bits + space->block_limit);
    space->used_bits[0] = 1;
    space->block_count = space->lowest_free = 1;
    // Huge pages save faults and TLB misses, but a short script should not pay for clearing one.
    madvise(heap->base + HUGE_PAGE_SIZE, (size_t)space->block_limit * BLOCK_SIZE - HUGE_PAGE_SIZE, MADV_HUGEPAGE);
}

void blocks_unreserve(Heap *heap)
{
    munmap(heap->base, mapping_size(heap->space->block_limit));
}

// The first block from `number` up to `end` that is used, or free; else `end`.
static uint32_t find_block(const HeapSpace *space, uint32_t number, uint32_t end, bool used)
{
    for (; number < end; number = (number | 63) + 1) {
        uint64_t word = used ? space->used_bits[number / 64] : ~space->used_bits[number / 64];
        if (word >> (number % 64))
            return MINIMUM(end, number + (uint32_t)__builtin_ctzll(word >> (number % 64)));
    }
    return end;
}

// Cells own malloc memory, which would else seem leaked. Only the part in use is shown: the rest is gigabytes.
static void show_to_leak_checker(Heap *heap, uint32_t block_count)
{
    enum { STRIDE = 512 };
    uint32_t shown = heap->space->block_count == 1 ? 0 : (heap->space->block_count + STRIDE - 1) / STRIDE * STRIDE;
    for (; __lsan_register_root_region && shown < block_count; shown += STRIDE)
        __lsan_register_root_region(block_start(heap, shown), (size_t)STRIDE * BLOCK_SIZE);
}

uint32_t blocks_take(Heap *heap, uint32_t count)
{
    HeapSpace *space = heap->space;
    uint32_t first = space->lowest_free = find_block(space, space->lowest_free, space->block_limit, false);
    for (;;) {
        if (count > space->block_limit - first)
            return 0;
        uint32_t obstacle = find_block(space, first, first + count, true);
        if (obstacle == first + count)
            break;
        first = find_block(space, obstacle, space->block_limit, false);
    }
    for (uint32_t number = first; number < first + count; number++)
        space->used_bits[number / 64] |= UINT64_C(1) << (number % 64);
    show_to_leak_checker(heap, first + count);
    space->block_count = MAXIMUM(space->block_count, first + count);
    space->used_block_count += count;
    return first;
}

void blocks_release(Heap *heap, uint32_t first, uint32_t count)
{
    HeapSpace *space = heap->space;
    for (uint32_t number = first; number < first + count; number++) {
        space->used_bits[number / 64] &= ~(UINT64_C(1) << (number % 64));
        space->blocks[number] = (Block){.state = BLOCK_FREE, .is_dirty = true};
    }
    space->lowest_free = MINIMUM(space->lowest_free, first);
    space->used_block_count -= count;
}

void blocks_return_to_system(Heap *heap, size_t bytes_to_keep)
{
    enum { SHORTEST_RUN = 8 }; // Shorter ones are not worth a system call.
    HeapSpace *space = heap->space;
    size_t blocks_to_keep = bytes_to_keep / BLOCK_SIZE;
    for (uint32_t number = space->lowest_free; number < space->block_count; number++) {
        uint32_t first = number;
        while (number < space->block_count && space->blocks[number].state == BLOCK_FREE &&
               space->blocks[number].is_dirty)
            number++;
        uint32_t kept = (uint32_t)MINIMUM(blocks_to_keep, number - first);
        blocks_to_keep -= kept;
        first += kept;
        if (number - first < SHORTEST_RUN ||
            madvise(block_start(heap, first), (size_t)(number - first) * BLOCK_SIZE, MADV_DONTNEED) != 0)
            continue;
        for (; first < number; first++)
            space->blocks[first].is_dirty = false;
    }
}

bool heap_contains(const Heap *heap, const void *address)
{
    return (uintptr_t)address - (uintptr_t)heap->base < (size_t)heap->space->block_limit * BLOCK_SIZE;
}
