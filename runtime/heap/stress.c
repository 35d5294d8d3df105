// --gc-stress: collects all the time, and checks that no store missed the write barrier.
//
// A check traces the whole heap, so it cannot run at every allocation. Instead each check covers all
// the time since the last: a cell that points at one made in that time must have been young or
// remembered at some point in it.
#include <stdio.h>
#include <string.h>

#include "runtime/heap/space.h"

enum {
    OLD_BYTES_PER_ALLOCATION = 16 * 1024, // Spaces the checks so that their cost per allocation is constant.
    CHECKS_PER_FULL_COLLECTION = 4,
};

void heap_set_stress(Heap *heap, uint32_t interval)
{
    if (interval)
        heap_collect(heap, false); // Ends the long runs, and leaves no young cell that a check would not know.
    Stress *stress = &heap->space->stress;
    stress->interval = stress->countdown = interval;
    VECTOR_FOR_EACH (cell, &heap->space->remembered) {
        if (interval)
            hash_map_insert(&stress->written, (uintptr_t)*cell);
    }
}

void stress_report_missed_barrier(Heap *heap, const Cell *target)
{
    const CellClass *kinds = heap->space->client.kinds;
    const Cell *owner = heap->space->stress.suspect;
    fprintf(stderr, "typescope: a store missed the write barrier: the old %s at %p points at the new %s at %p\n",
            kinds[owner->kind].name, (const void *)owner, kinds[target->kind].name, (const void *)target);
    abort();
}

static void check_cell(Cell *cell, void *data)
{
    Heap *heap = data;
    HeapSpace *space = heap->space;
    if (!space->client.kinds[cell->kind].trace || hash_map_find(&space->stress.written, (uintptr_t)cell))
        return;
    space->stress.suspect = cell;
    space->client.kinds[cell->kind].trace(heap, cell);
}

// Hides the marks of the recent cells, and traces all the others with no room to mark anything:
// heap_mark_unmarked then reports its caller.
static void check_barriers(Heap *heap)
{
    Stress *stress = &heap->space->stress;
    HASH_MAP_FOR_EACH (entry, &stress->recent) {
        Cell *cell = entry->pointer;
        entry->pointer = heap_is_marked(heap, cell) ? cell : NULL;
        if (entry->pointer)
            flip_mark(heap, cell);
    }
    CellVector gray = heap->gray;
    heap->gray = (CellVector){0};
    heap_for_each_old_cell(heap, check_cell, heap);
    heap->gray = gray;
    stress->suspect = NULL;
    HASH_MAP_FOR_EACH (entry, &stress->recent) {
        if (entry->pointer)
            flip_mark(heap, entry->pointer);
    }
    hash_map_free(&stress->recent);
    hash_map_free(&stress->written);
    VECTOR_FOR_EACH (cell, &heap->space->remembered)
        hash_map_insert(&stress->written, (uintptr_t)*cell);
}

void stress_before_allocation(Heap *heap)
{
    Stress *stress = &heap->space->stress;
    stress->allocations_since_check++;
    if (--stress->countdown)
        return;
    stress->countdown = stress->interval;
    collect_as_needed(heap);
    if (stress->allocations_since_check < heap->space->old_bytes / OLD_BYTES_PER_ALLOCATION)
        return;
    stress->allocations_since_check = 0;
    check_barriers(heap);
    if (++stress->check_count % CHECKS_PER_FULL_COLLECTION == 0)
        heap_collect(heap, true);
}

void stress_after_allocation(Heap *heap, Cell *cell)
{
    hash_map_insert(&heap->space->stress.recent, (uintptr_t)cell)->pointer = cell;
    hash_map_insert(&heap->space->stress.written, (uintptr_t)cell);
}
