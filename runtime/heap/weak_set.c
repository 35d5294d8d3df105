#include "runtime/heap/weak_set.h"

enum { SMALLEST_CAPACITY = 1024 };

static void place(WeakSet *set, WeakEntry entry)
{
    uint32_t index = entry.hash;
    while (set->entries[index & (set->capacity - 1)].cell)
        index++;
    set->entries[index & (set->capacity - 1)] = entry;
    set->count++;
}

// Keeps all the entries, or with a heap only those of marked cells.
static void rebuild(WeakSet *set, uint32_t capacity, const Heap *heap)
{
    WeakSet rebuilt = {NEW_ARRAY(WeakEntry, capacity), 0, capacity, set->base};
    for (uint32_t index = 0; index < set->capacity; index++) {
        WeakEntry entry = set->entries[index];
        if (entry.cell && (!heap || heap_is_marked(heap, set->base + (size_t)entry.cell * CELL_ALIGNMENT)))
            place(&rebuilt, entry);
    }
    free(set->entries);
    *set = rebuilt;
}

void weak_set_add(Heap *heap, WeakSet *set, uint32_t hash, void *cell)
{
    heap_tenure(heap, cell);
    set->base = heap->base;
    if (set->count >= set->capacity / 2)
        rebuild(set, MAXIMUM(set->capacity * 2, SMALLEST_CAPACITY), NULL);
    place(set, (WeakEntry){hash, (uint32_t)(((char *)cell - heap->base) / CELL_ALIGNMENT)});
}

void weak_set_sweep(const Heap *heap, WeakSet *set)
{
    bool is_sparse = set->capacity > SMALLEST_CAPACITY && set->count < set->capacity / 8;
    rebuild(set, is_sparse ? set->capacity / 2 : set->capacity, heap);
}

void weak_set_free(WeakSet *set)
{
    free(set->entries);
    *set = (WeakSet){0};
}
