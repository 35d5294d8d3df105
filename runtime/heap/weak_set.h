// weak_set.h: a hash set of tenured cells that does not keep them alive. All zero is empty.
//
// The user supplies hashes and compares candidates:
//   for (WeakSearch search = weak_set_search(hash); (cell = weak_set_next(set, &search));)
#pragma once

#include "runtime/heap/heap.h"

typedef struct {
    uint32_t hash;
    uint32_t cell; // Its offset in the heap over CELL_ALIGNMENT. Zero in an unused entry.
} WeakEntry;

typedef struct {
    WeakEntry *entries;
    uint32_t count;
    uint32_t capacity;
    char *base;
} WeakSet;

typedef struct {
    uint32_t hash;
    uint32_t index;
} WeakSearch;

static inline WeakSearch weak_set_search(uint32_t hash)
{
    return (WeakSearch){hash, hash};
}

// The next cell that was added under the search's hash, or NULL.
static inline void *weak_set_next(const WeakSet *set, WeakSearch *search)
{
    while (set->count) {
        WeakEntry entry = set->entries[search->index++ & (set->capacity - 1)];
        if (!entry.cell)
            break;
        if (entry.hash == search->hash)
            return set->base + (size_t)entry.cell * CELL_ALIGNMENT;
    }
    return NULL;
}

// Tenures the cell.
void weak_set_add(Heap *heap, WeakSet *set, uint32_t hash, void *cell);
// After the marking of a full collection: drops the dead.
void weak_set_sweep(const Heap *heap, WeakSet *set);
void weak_set_free(WeakSet *set);
