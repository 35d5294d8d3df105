// heap.h: allocates cells, and frees those that nothing reaches. It never moves one.
//
// The heap is one reserved address range, cut into blocks; a block holds cells of one size. A cell
// that survives a collection keeps its mark and is old. A minor collection traces only young cells,
// starting from the roots and from the old cells that were written to. So:
//   - After storing a pointer into a cell, call heap_barrier on that cell.
//   - A new cell needs no barrier while the function that made it still holds it: it stays
//     remembered for as long as every collection finds it on the C stack. Any other cell does.
//   - A word on the C stack keeps a cell alive, even if it points inside. Malloc memory does not.
// There is no sweep: allocation walks over the unmarked runs of a block and zeroes them.
#pragma once

#include "runtime/base/vector.h"

typedef enum {
    AGE_YOUNG,
    AGE_OLD,
    AGE_REMEMBERED, // Old, and to be traced by the next minor collection.
} Age;

typedef struct {
    uint8_t kind; // Its row in the table of kinds. Zero is a cell with nothing to trace.
    uint8_t age;
    uint8_t flags; // These three are the kind's own.
    uint8_t small;
    uint32_t size;
} Cell;

typedef struct Heap Heap;

typedef struct {
    const char *name;
    void (*trace)(Heap *heap, Cell *cell); // Marks what the cell points at. NULL if nothing.
    // After heap_defer: called once, when all that is plainly reachable has been marked.
    void (*retrace)(Heap *heap, Cell *cell);
    // After heap_watch: forgets pointers to dead cells (in full collections), and frees malloc memory.
    // Neither may allocate cells.
    void (*sweep_weak)(Heap *heap, Cell *cell);
    void (*finalize)(Heap *heap, Cell *cell);
    bool is_storage; // Its words are traced by its owner, so a pointer from the stack must not trust them.
} CellClass;

// What the heap needs from the engine around it.
typedef struct {
    const CellClass *kinds;
    void (*offer_stacks)(Heap *heap); // Calls heap_offer_words.
    void (*mark_roots)(Heap *heap);
    void (*after_marking)(Heap *heap); // Dead cells can still be read. It must not allocate any.
    void (*exhausted)(Heap *heap);     // The process ends when it returns.
} HeapClient;

enum {
    CELL_ALIGNMENT = 16,
    LARGEST_INLINE_SIZE = 256,
    SIZE_CLASS_COUNT = 37,
    BLOCK_SIZE = 16 * 1024,
};

// The free run that one size class is handing out.
typedef struct {
    char *next;
    char *end;
} FreeRun;

typedef VECTOR(Cell *) CellVector;

struct Heap {
    FreeRun runs[SIZE_CLASS_COUNT]; // Up to LARGEST_INLINE_SIZE, indexed by size over CELL_ALIGNMENT.
    char *base;
    uint64_t *marks; // One bit for each CELL_ALIGNMENT bytes.
    CellVector gray;
    bool is_full_collection;
    size_t words_traced;
    struct HeapSpace *space;
};

void heap_initialize(Heap *heap, const HeapClient *client, const void *stack_base, size_t limit);
void heap_destroy(Heap *heap);

// Collects at every Nth allocation and verifies the barrier each time. Zero turns it off.
void heap_set_stress(Heap *heap, uint32_t interval);

__attribute__((returns_nonnull)) void *heap_allocate_slowly(Heap *heap, size_t size);

// A zeroed cell. May collect, and never fails: check a size that a script chose against a limit first.
ALWAYS_INLINE void *heap_allocate(Heap *heap, uint8_t kind, size_t size)
{
    size = (size + CELL_ALIGNMENT - 1) & ~(size_t)(CELL_ALIGNMENT - 1);
    Cell *cell;
    FreeRun *run = &heap->runs[MINIMUM(size, LARGEST_INLINE_SIZE) / CELL_ALIGNMENT];
    if (LIKELY(size <= LARGEST_INLINE_SIZE && run->next != run->end)) {
        cell = (Cell *)run->next;
        run->next += size;
    } else {
        cell = heap_allocate_slowly(heap, size);
    }
    cell->kind = kind;
    return cell;
}

// The bytes that a request for `size` really gets.
size_t heap_rounded_size(size_t size);

void heap_remember(Heap *heap, Cell *cell);

// The write barrier. Call it after the store, with no allocation between the two.
ALWAYS_INLINE void heap_barrier(Heap *heap, void *owner)
{
    if (UNLIKELY(((Cell *)owner)->age == AGE_OLD))
        heap_remember(heap, owner);
}

// Makes a cell old at once. Only a full collection can free it, so only then need weak tables and
// caches be checked for it.
void heap_tenure(Heap *heap, void *cell);

// Asks for the kind's sweep_weak and finalize. Once for each cell.
void heap_watch(Heap *heap, void *cell);

// Counts malloc memory that cells own, so that it brings the next collection nearer.
void heap_count_external(Heap *heap, ptrdiff_t change);

void heap_collect(Heap *heap, bool full);

// Calls `visit` for every cell that the last collection found alive. `visit` must not allocate.
void heap_for_each_old_cell(Heap *heap, void (*visit)(Cell *cell, void *data), void *data);

bool heap_contains(const Heap *heap, const void *address);
size_t heap_used(const Heap *heap);
size_t heap_size(const Heap *heap);

// The rest is for use during a collection.

ALWAYS_INLINE bool heap_is_marked(const Heap *heap, const void *cell)
{
    size_t bit = (size_t)((const char *)cell - heap->base) / CELL_ALIGNMENT;
    return (heap->marks[bit / 64] >> (bit % 64)) & 1;
}

void heap_mark_unmarked(Heap *heap, Cell *cell);

// `cell` may be NULL.
ALWAYS_INLINE void heap_mark(Heap *heap, const void *cell)
{
    if (cell && !heap_is_marked(heap, cell))
        heap_mark_unmarked(heap, (Cell *)cell);
}

// Marks the cell that `address` points into.
void heap_mark_interior(Heap *heap, const void *address);

// Words that may be pointers, stale pointers or anything else.
void heap_offer_words(Heap *heap, const void *start, const void *end);

// From `trace`, in a full collection: asks for `retrace`. This is how weak maps are traced.
void heap_defer(Heap *heap, Cell *cell);

// From `retrace`: marks `value` if `key` is marked, now or later in this collection.
void heap_mark_with(Heap *heap, const void *key, void *value);
