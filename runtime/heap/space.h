// space.h: the heap's own bookkeeping, shared by the files of this folder.
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/heap/heap.h"

// A fourth age: old, remembered, and on the C stack at every collection since it was made.
enum { AGE_HELD = AGE_REMEMBERED + 1 };

enum {
    MARK_WORDS_PER_BLOCK = BLOCK_SIZE / CELL_ALIGNMENT / 64,
    LARGEST_SMALL_SIZE = BLOCK_SIZE / 2,
};

typedef enum {
    BLOCK_FREE,
    BLOCK_SMALL, // Cells of one size class.
    BLOCK_LARGE, // The first of a run of blocks that holds one cell.
    BLOCK_TAIL,  // The others of such a run.
} BlockState;

// Blocks are named by number. Block zero is never used, so zero can end a list.
typedef struct {
    uint8_t state;
    uint8_t size_class;
    bool is_dirty; // It may hold something other than zeroes.
    uint16_t cell_size;
    uint16_t live_count; // As of the last collection.
    // Every cell below this offset is marked or was handed out since the last collection. Above it,
    // an unmarked cell is dead and its pointers may dangle.
    uint32_t allocated_to;
    union {
        uint32_t reciprocal; // Small: 2^32 / cell_size, rounded up.
        uint32_t length;     // Large: of the run.
        uint32_t head;       // Tail.
    };
    uint32_t next_available;
} Block;

typedef struct {
    uint32_t interval;
    uint32_t countdown;
    uint32_t allocations_since_check;
    uint32_t check_count;
    HashMap recent;  // The cells made since the last check.
    HashMap written; // Those that have been young or remembered since.
    Cell *suspect;   // The one being checked.
} Stress;

// A cell that lives if some key does.
typedef struct {
    Cell *cell;
    size_t next; // The number of the next one for the same key, from one; or zero.
} Dependent;

typedef struct HeapSpace {
    HeapClient client;
    const void *stack_base;
    size_t limit;
    size_t hard_limit; // Takes the place of `limit` when that is soft, and has been passed.
    void (*soft_limit_passed)(Heap *heap);

    Block *blocks;
    uint64_t *used_bits;  // One for each block.
    uint32_t block_limit; // Of the reserved range.
    uint32_t block_count; // One past the highest ever used.
    uint32_t used_block_count;
    uint32_t lowest_free; // No free block lies below.

    uint32_t current[SIZE_CLASS_COUNT];   // The block that each run lies in.
    uint32_t available[SIZE_CLASS_COUNT]; // Lists of blocks with room.
    VECTOR(uint32_t) touched;             // Blocks allocated from since the last collection.

    CellVector remembered;
    CellVector offered; // Found on a stack.
    CellVector deferred;
    VECTOR(Dependent) dependents;
    HashMap first_dependents; // From a key that is not marked yet.
    CellVector young_watched;
    CellVector old_watched;

    size_t young_bytes;
    size_t young_limit;
    size_t largest_young_limit;
    size_t old_bytes;
    size_t external_bytes;
    size_t full_limit;          // For old and external bytes together.
    size_t bytes_since_ceiling; // Allocated since the heap was last found at its ceiling.
    unsigned vain_collections;  // How often in a row that was very little.
    unsigned trace_nesting;
    bool is_collecting;
    void (*observer)(Heap *heap, bool has_finished);
    Stress stress;
} HeapSpace;

static inline char *block_start(const Heap *heap, uint32_t number)
{
    return heap->base + (size_t)number * BLOCK_SIZE;
}
static inline uint64_t *block_marks(const Heap *heap, uint32_t number)
{
    return heap->marks + (size_t)number * MARK_WORDS_PER_BLOCK;
}

static inline void flip_mark(Heap *heap, const void *cell)
{
    size_t bit = (size_t)((const char *)cell - heap->base) / CELL_ALIGNMENT;
    heap->marks[bit / 64] ^= UINT64_C(1) << (bit % 64);
}

// The start of the cell that an address lies in, whether or not one was allocated there.
static inline Cell *cell_around(const Heap *heap, const void *address)
{
    size_t offset = (size_t)((const char *)address - heap->base);
    uint32_t number = (uint32_t)(offset / BLOCK_SIZE);
    const Block *block = &heap->space->blocks[number];
    if (block->state != BLOCK_SMALL)
        return (Cell *)block_start(heap, block->state == BLOCK_TAIL ? block->head : number);
    size_t index = (offset % BLOCK_SIZE * block->reciprocal) >> 32;
    return (Cell *)(block_start(heap, number) + index * block->cell_size);
}

static inline Block *block_of(const Heap *heap, const Cell *cell)
{
    return &heap->space->blocks[(size_t)((const char *)cell - heap->base) / BLOCK_SIZE];
}

static inline size_t block_cell_size(const Block *block)
{
    return block->state == BLOCK_SMALL ? block->cell_size : (size_t)block->length * BLOCK_SIZE;
}

// blocks.c
void blocks_reserve(Heap *heap);
void blocks_unreserve(Heap *heap);
uint32_t blocks_take(Heap *heap, uint32_t count); // Zero if there is no such run.
void blocks_release(Heap *heap, uint32_t first, uint32_t count);
void blocks_return_to_system(Heap *heap, size_t bytes_to_keep);

// allocate.c: after marking, makes the room that was found available again.
void allocator_reclaim(Heap *heap);

// collect.c
void collect_as_needed(Heap *heap);
// The blocks in use never take more than this. What lies between it and the limit is the room for garbage.
static inline size_t heap_ceiling(const HeapSpace *space)
{
    return space->limit + MAXIMUM(space->limit / 10, (size_t)1 << 20);
}
// For an allocation that would pass the ceiling: collects, and passes the limit if what lives leaves no room for
// `size`.
void collect_at_ceiling(Heap *heap, size_t size);
// Returns only if the limit was soft, and `size` is within the hard one.
void heap_pass_limit(Heap *heap, size_t size);
_Noreturn void heap_exhausted(Heap *heap);

// stress.c
void stress_before_allocation(Heap *heap);
void stress_after_allocation(Heap *heap, Cell *cell);
_Noreturn void stress_report_missed_barrier(Heap *heap, const Cell *target);
