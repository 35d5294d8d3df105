// Finding room for cells: free runs in small blocks, and whole blocks for large cells.
#include <string.h>

#include "runtime/heap/space.h"

enum { INLINE_CLASS_COUNT = LARGEST_INLINE_SIZE / CELL_ALIGNMENT + 1, LONG_RUN = 16 };

// The classes after the inline ones. Each nearly divides a block.
static const uint16_t middle_sizes[SIZE_CLASS_COUNT - INLINE_CLASS_COUNT] = {
    288,  320,  384,  448,  528,  576,  640,  768,  896,  1088,
    1168, 1360, 1632, 2048, 2336, 2720, 3264, 4096, 5456, LARGEST_SMALL_SIZE,
};

static unsigned size_class_for(size_t size)
{
    if (size <= LARGEST_INLINE_SIZE)
        return (unsigned)(size + CELL_ALIGNMENT - 1) / CELL_ALIGNMENT;
    unsigned index = 0;
    while (middle_sizes[index] < size)
        index++;
    return INLINE_CLASS_COUNT + index;
}

static uint32_t size_of_class(unsigned size_class)
{
    return size_class < INLINE_CLASS_COUNT ? size_class * CELL_ALIGNMENT
                                           : middle_sizes[size_class - INLINE_CLASS_COUNT];
}

size_t heap_rounded_size(size_t size)
{
    return size <= LARGEST_SMALL_SIZE ? size_of_class(size_class_for(size))
                                      : (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
}

static bool would_pass_ceiling(const Heap *heap, size_t count)
{
    return heap_size(heap) + count * BLOCK_SIZE > heap_ceiling(heap->space);
}

static uint32_t take_blocks_or_collect(Heap *heap, size_t count)
{
    // No cell moves, so the room between the live ones may be of no use.
    while (would_pass_ceiling(heap, count))
        heap_pass_limit(heap, heap_size(heap) + count * BLOCK_SIZE);
    uint32_t first = blocks_take(heap, (uint32_t)count);
    if (!first) {
        heap_collect(heap, true);
        first = blocks_take(heap, (uint32_t)count);
    }
    if (!first)
        heap_exhausted(heap);
    return first;
}

static void *allocate_large(Heap *heap, size_t size)
{
    HeapSpace *space = heap->space;
    size_t count = (size + BLOCK_SIZE - 1) / BLOCK_SIZE;
    if (would_pass_ceiling(heap, count))
        collect_at_ceiling(heap, count * BLOCK_SIZE);
    uint32_t first = take_blocks_or_collect(heap, count);
    // A long run may lie past free blocks that still take memory.
    if (count >= LONG_RUN && (size_t)space->block_count * BLOCK_SIZE > heap_ceiling(space))
        blocks_return_to_system(heap, heap_ceiling(space) - heap_size(heap));
    for (uint32_t number = first; number < first + count; number++) {
        if (space->blocks[number].is_dirty)
            memset(block_start(heap, number), 0, BLOCK_SIZE);
        space->blocks[number] = (Block){.state = BLOCK_TAIL, .head = first};
    }
    space->blocks[first] = (Block){.state = BLOCK_LARGE, .length = (uint32_t)count, .allocated_to = BLOCK_SIZE};
    VECTOR_PUSH(&space->touched, first);
    space->young_bytes += count * BLOCK_SIZE;
    return block_start(heap, first);
}

// The offset of the first marked cell at or after `offset`, or BLOCK_SIZE.
static uint32_t next_marked_offset(const uint64_t *marks, uint32_t offset)
{
    for (uint32_t bit = offset / CELL_ALIGNMENT; bit < MARK_WORDS_PER_BLOCK * 64; bit = (bit | 63) + 1) {
        uint64_t word = marks[bit / 64] >> (bit % 64);
        if (word)
            return (bit + (uint32_t)__builtin_ctzll(word)) * CELL_ALIGNMENT;
    }
    return BLOCK_SIZE;
}

// Makes the block's next stretch of dead cells the size class's run. False if it has none left.
static bool take_run(Heap *heap, uint32_t number)
{
    HeapSpace *space = heap->space;
    Block *block = &space->blocks[number];
    uint32_t limit = BLOCK_SIZE - BLOCK_SIZE % block->cell_size;
    uint32_t start = block->allocated_to;
    while (start < limit && heap_is_marked(heap, block_start(heap, number) + start))
        start += block->cell_size;
    if (start >= limit)
        return false;
    // Under stress a run is one cell, so that every allocation comes here.
    uint32_t end =
        space->stress.interval ? start + block->cell_size : next_marked_offset(block_marks(heap, number), start);
    block->allocated_to = end = MINIMUM(end, limit);
    FreeRun run = {block_start(heap, number) + start, block_start(heap, number) + end};
    if (block->is_dirty)
        memset(run.next, 0, end - start);
    heap->runs[block->size_class] = run;
    space->young_bytes += end - start;
    return true;
}

static uint32_t next_block(Heap *heap, unsigned size_class)
{
    HeapSpace *space = heap->space;
    if (!space->available[size_class] && would_pass_ceiling(heap, 1))
        collect_at_ceiling(heap, BLOCK_SIZE);
    uint32_t number = space->available[size_class];
    if (number) {
        space->available[size_class] = space->blocks[number].next_available;
    } else {
        number = take_blocks_or_collect(heap, 1);
        Block *block = &space->blocks[number];
        block->state = BLOCK_SMALL;
        block->size_class = (uint8_t)size_class;
        block->cell_size = (uint16_t)size_of_class(size_class);
        block->reciprocal = UINT32_MAX / block->cell_size + 1;
    }
    VECTOR_PUSH(&space->touched, number);
    return number;
}

static void *allocate_small(Heap *heap, unsigned size_class)
{
    HeapSpace *space = heap->space;
    FreeRun *run = &heap->runs[size_class];
    if (run->next == run->end) {
        while (!space->current[size_class] || !take_run(heap, space->current[size_class])) {
            uint32_t number = next_block(heap, size_class);
            space->current[size_class] = number;
        }
    }
    void *cell = run->next;
    run->next += size_of_class(size_class);
    return cell;
}

void *heap_allocate_slowly(Heap *heap, size_t size)
{
    HeapSpace *space = heap->space;
    if (UNLIKELY(space->stress.interval))
        stress_before_allocation(heap);
    if (space->young_bytes >= space->young_limit)
        collect_as_needed(heap);
    void *cell = size > LARGEST_SMALL_SIZE ? allocate_large(heap, size) : allocate_small(heap, size_class_for(size));
    if (UNLIKELY(space->stress.interval))
        stress_after_allocation(heap, cell);
    return cell;
}

static void reclaim_block(Heap *heap, uint32_t number)
{
    HeapSpace *space = heap->space;
    Block *block = &space->blocks[number];
    unsigned live_count = 0;
    for (unsigned word = 0; word < MARK_WORDS_PER_BLOCK; word++) {
        if (block_marks(heap, number)[word])
            live_count += (unsigned)__builtin_popcountll(block_marks(heap, number)[word]);
    }
    space->old_bytes += ((size_t)live_count - block->live_count) * block_cell_size(block);
    if (!live_count) {
        blocks_release(heap, number, block->state == BLOCK_LARGE ? block->length : 1);
        return;
    }
    block->live_count = (uint16_t)live_count;
    block->allocated_to = 0;
    block->is_dirty = true;
    // A block that is nearly full would yield only a few short runs.
    if (block->state == BLOCK_SMALL && live_count * block->cell_size <= BLOCK_SIZE / 4 * 3) {
        block->next_available = space->available[block->size_class];
        space->available[block->size_class] = number;
    }
}

void allocator_reclaim(Heap *heap)
{
    HeapSpace *space = heap->space;
    memset(heap->runs, 0, sizeof heap->runs);
    memset(space->current, 0, sizeof space->current);
    if (heap->is_full_collection) {
        memset(space->available, 0, sizeof space->available);
        for (uint32_t number = space->block_count - 1; number; number--) {
            if (space->blocks[number].state == BLOCK_SMALL || space->blocks[number].state == BLOCK_LARGE)
                reclaim_block(heap, number);
        }
    } else {
        VECTOR_FOR_EACH (number, &space->touched)
            reclaim_block(heap, *number);
    }
    space->touched.count = 0;
    space->bytes_since_ceiling += space->young_bytes;
    space->young_bytes = 0;
}

void heap_for_each_old_cell(Heap *heap, void (*visit)(Cell *cell, void *data), void *data)
{
    for (size_t word = 0; word < (size_t)heap->space->block_count * MARK_WORDS_PER_BLOCK; word++) {
        for (uint64_t bits = heap->marks[word]; bits; bits &= bits - 1)
            visit((Cell *)(heap->base + (word * 64 + (size_t)__builtin_ctzll(bits)) * CELL_ALIGNMENT), data);
    }
}

size_t heap_used(const Heap *heap)
{
    return heap->space->old_bytes + heap->space->young_bytes;
}

size_t heap_size(const Heap *heap)
{
    return (size_t)heap->space->used_block_count * BLOCK_SIZE;
}
