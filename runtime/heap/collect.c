// Marking, and when to do it.
#include <stdio.h>
#include <string.h>

#include "runtime/heap/external.h"
#include "runtime/heap/soft_limit.h"
#include "runtime/heap/space.h"
#include "runtime/heap/statistics.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_FAKE_STACKS
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define HAS_FAKE_STACKS
#endif

#ifdef HAS_FAKE_STACKS
#include <sanitizer/asan_interface.h>
#endif

#define MEGABYTE ((size_t)1 << 20)
#define SMALLEST_YOUNG_LIMIT (4 * MEGABYTE)
#define LARGEST_YOUNG_LIMIT (256 * MEGABYTE)
#define SMALLEST_FULL_LIMIT (12 * MEGABYTE)

void heap_initialize(Heap *heap, const HeapClient *client, const void *stack_base, size_t limit)
{
    *heap = (Heap){.space = NEW(HeapSpace)};
    *heap->space = (HeapSpace){
        .client = *client,
        .stack_base = stack_base,
        .limit = limit,
        .young_limit = SMALLEST_YOUNG_LIMIT,
        .largest_young_limit = LARGEST_YOUNG_LIMIT,
        .full_limit = MINIMUM(SMALLEST_FULL_LIMIT, limit),
    };
    blocks_reserve(heap);
}

static const CellClass *class_of(const Heap *heap, const Cell *cell)
{
    return &heap->space->client.kinds[cell->kind];
}

static void finalize(Heap *heap, Cell *cell)
{
    if (class_of(heap, cell)->finalize)
        class_of(heap, cell)->finalize(heap, cell);
}

void heap_destroy(Heap *heap)
{
    HeapSpace *space = heap->space;
    VECTOR_FOR_EACH (cell, &space->young_watched)
        finalize(heap, *cell);
    while (space->old_watched.count)
        finalize(heap, VECTOR_POP(&space->old_watched));
    CellVector *lists[] = {&heap->gray,      &space->remembered,    &space->offered,
                           &space->deferred, &space->young_watched, &space->old_watched};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        VECTOR_FREE(lists[index]);
    VECTOR_FREE(&space->touched);
    hash_map_free(&space->stress.recent);
    hash_map_free(&space->stress.written);
    blocks_unreserve(heap);
    free(space);
}

void heap_exhausted(Heap *heap)
{
    fputs("FATAL ERROR: JavaScript heap out of memory (--max-old-space-size raises the limit)\n", stderr);
    heap->space->limit = heap->space->hard_limit = SIZE_MAX / 4; // The client may need a few cells to save its work.
    heap->space->client.exhausted(heap);
    _Exit(EXIT_OUT_OF_MEMORY);
}

void heap_set_soft_limit(Heap *heap, size_t limit, size_t young_limit, void (*passed)(Heap *heap))
{
    HeapSpace *space = heap->space;
    space->hard_limit = space->limit;
    space->limit = limit;
    space->full_limit = MINIMUM(space->full_limit, limit);
    space->largest_young_limit = MAXIMUM(young_limit, MEGABYTE);
    space->young_limit = MINIMUM(space->young_limit, MINIMUM(limit, young_limit));
    space->soft_limit_passed = passed;
}

void heap_pass_limit(Heap *heap, size_t size)
{
    HeapSpace *space = heap->space;
    if (size > space->hard_limit || space->limit >= space->hard_limit)
        heap_exhausted(heap);
    space->limit = space->hard_limit;
    space->soft_limit_passed(heap);
}

static void remember_as(Heap *heap, Cell *cell, uint8_t age)
{
    cell->age = age;
    VECTOR_PUSH(&heap->space->remembered, cell);
    if (UNLIKELY(heap->space->stress.interval))
        hash_map_insert(&heap->space->stress.written, (uintptr_t)cell);
}

void heap_remember(Heap *heap, Cell *cell)
{
    remember_as(heap, cell, AGE_REMEMBERED);
}

void heap_tenure(Heap *heap, void *cell)
{
    if (UNLIKELY(heap->space->stress.interval))
        hash_map_remove(&heap->space->stress.recent, (uintptr_t)cell);
    if (heap_is_marked(heap, cell))
        return;
    flip_mark(heap, cell);
    remember_as(heap, cell, AGE_HELD);
}

void heap_watch(Heap *heap, void *cell)
{
    VECTOR_PUSH(&heap->space->young_watched, (Cell *)cell);
}

void heap_defer(Heap *heap, Cell *cell)
{
    VECTOR_PUSH(&heap->space->deferred, cell);
}

size_t heap_external_bytes(const Heap *heap)
{
    return heap->space->external_bytes;
}

void heap_count_external(Heap *heap, ptrdiff_t change)
{
    heap->space->external_bytes += (size_t)change;
    if (change > 0)
        heap->space->young_bytes += (size_t)change;
    // The next allocation must notice, though its run may have room.
    if (change > 0 && heap->space->young_bytes >= heap->space->young_limit)
        memset(heap->runs, 0, sizeof heap->runs);
}

static void trace_gray_cells(Heap *heap);

// The items of a long array would make the stack a third of the heap, so a tall one is worked off where it stands.
NEVER_INLINE static void make_room_for_gray(Heap *heap, const Cell *cell)
{
    enum { TALL_STACK = 1 << 16, NESTING_LIMIT = 16 };
    HeapSpace *space = heap->space;
    if (space->stress.suspect)
        stress_report_missed_barrier(heap, cell);
    if (heap->gray.count >= TALL_STACK && space->trace_nesting < NESTING_LIMIT) {
        space->trace_nesting++;
        trace_gray_cells(heap);
        space->trace_nesting--;
    }
    VECTOR_RESERVE(&heap->gray, heap->gray.count + 1);
}

void heap_mark_unmarked(Heap *heap, Cell *cell)
{
    flip_mark(heap, cell);
    if (UNLIKELY(heap->gray.count == heap->gray.capacity))
        make_room_for_gray(heap, cell);
    heap->gray.items[heap->gray.count++] = cell;
}

void heap_mark_interior(Heap *heap, const void *address)
{
    heap_mark(heap, cell_around(heap, address));
}

void heap_mark_with(Heap *heap, const void *key, void *value)
{
    HeapSpace *space = heap->space;
    if (heap_is_marked(heap, key)) {
        heap_mark(heap, value);
    } else if (!heap_is_marked(heap, value)) {
        HashEntry *first = hash_map_insert(&space->first_dependents, (uintptr_t)key);
        VECTOR_PUSH(&space->dependents, (Dependent){value, first->number});
        first->number = space->dependents.count;
    }
}

static void mark_dependents(Heap *heap, const Cell *key)
{
    const HashEntry *first = hash_map_find(&heap->space->first_dependents, (uintptr_t)key);
    const Dependent *dependents = heap->space->dependents.items;
    for (size_t number = first ? first->number : 0; number; number = dependents[number - 1].next)
        heap_mark(heap, dependents[number - 1].cell);
}

static void offer_word(Heap *heap, uintptr_t word)
{
    HeapSpace *space = heap->space;
    size_t offset = word - (uintptr_t)heap->base;
    if (offset >= (size_t)space->block_count * BLOCK_SIZE || space->blocks[offset / BLOCK_SIZE].state == BLOCK_FREE)
        return;
    Cell *cell = cell_around(heap, heap->base + offset);
    if ((size_t)((char *)cell - heap->base) % BLOCK_SIZE < block_of(heap, cell)->allocated_to ||
        heap_is_marked(heap, cell))
        VECTOR_PUSH(&space->offered, cell);
}

__attribute__((no_sanitize_address)) void heap_offer_words(Heap *heap, const void *start, const void *end)
{
    for (const uintptr_t *word = start; (const void *)word < end; word++)
        offer_word(heap, *word);
    heap->words_traced += (size_t)((const char *)end - (const char *)start) / sizeof(uintptr_t);
}

// A function of its own, so that its caller's saved registers lie above its frame.
NEVER_INLINE __attribute__((no_sanitize_address)) static void offer_c_stack(Heap *heap)
{
    void *const *top = __builtin_frame_address(0);
    heap_offer_words(heap, top, heap->space->stack_base);
#ifdef HAS_FAKE_STACKS
    void *fake_stack = __asan_get_current_fake_stack();
    for (void *const *word = top; fake_stack && (const void *)word < heap->space->stack_base; word++) {
        void *start = NULL;
        void *end = NULL;
        if (__asan_addr_is_in_fake_stack(fake_stack, *word, &start, &end))
            heap_offer_words(heap, start, end);
    }
#endif
}

// Fills `offered`, while the marks still tell live cells from dead ones. The cells that stay held
// come first: returns how many they are.
static size_t gather_stack_cells(Heap *heap)
{
    HeapSpace *space = heap->space;
    space->offered.count = 0;
    __builtin_unwind_init();
    offer_c_stack(heap);
    size_t c_stack_count = space->offered.count;
    size_t held_count = 0;
    for (size_t index = 0; index < c_stack_count; index++) {
        Cell *cell = space->offered.items[index];
        bool is_seen = false;
        if (class_of(heap, cell)->is_storage && (heap->is_full_collection || !heap_is_marked(heap, cell))) {
            for (size_t earlier = 0; earlier < index && !is_seen; earlier++)
                is_seen = space->offered.items[earlier] == cell;
            if (!is_seen)
                heap_offer_words(heap, cell + 1, (char *)cell + block_cell_size(block_of(heap, cell)));
        }
        if (cell->age == AGE_YOUNG || cell->age == AGE_HELD) {
            space->offered.items[index] = space->offered.items[held_count];
            space->offered.items[held_count++] = cell;
        }
    }
    space->client.offer_stacks(heap);
    return held_count;
}

// Cells wait in a short queue between the stack and their turn, while their memory is fetched.
static void trace_gray_cells(Heap *heap)
{
    enum { QUEUE_SIZE = 8 };
    const CellClass *kinds = heap->space->client.kinds;
    Cell *queue[QUEUE_SIZE];
    bool has_dependents = heap->space->dependents.count;
    size_t entered = 0;
    size_t left = 0;
    for (;;) {
        while (heap->gray.count && entered - left < QUEUE_SIZE) {
            Cell *cell = VECTOR_POP(&heap->gray);
            __builtin_prefetch(cell, 1);
            queue[entered++ % QUEUE_SIZE] = cell;
        }
        if (left == entered)
            break;
        Cell *cell = queue[left++ % QUEUE_SIZE];
        cell->age = AGE_OLD;
        if (kinds[cell->kind].trace)
            kinds[cell->kind].trace(heap, cell);
        if (UNLIKELY(has_dependents))
            mark_dependents(heap, cell);
    }
    heap->words_traced += entered * 2;
}

static void mark_everything(Heap *heap)
{
    HeapSpace *space = heap->space;
    if (heap->is_full_collection) {
        memset(heap->marks, 0, (size_t)space->block_count * MARK_WORDS_PER_BLOCK * sizeof(uint64_t));
    } else {
        VECTOR_FOR_EACH (cell, &space->remembered)
            VECTOR_PUSH(&heap->gray, *cell);
    }
    space->remembered.count = 0;
    VECTOR_FOR_EACH (cell, &space->offered)
        heap_mark(heap, *cell);
    space->client.mark_roots(heap);
    while (heap->gray.count) {
        trace_gray_cells(heap);
        while (space->deferred.count) {
            Cell *cell = VECTOR_POP(&space->deferred);
            class_of(heap, cell)->retrace(heap, cell);
        }
    }
    VECTOR_FREE(&space->dependents);
    hash_map_free(&space->first_dependents);
}

// Finalizes the dead, and moves the others to the list of the old.
static void sweep_watched(Heap *heap, CellVector *list)
{
    size_t count = list->count;
    list->count = 0;
    for (size_t index = 0; index < count; index++) {
        Cell *cell = list->items[index];
        if (!heap_is_marked(heap, cell)) {
            finalize(heap, cell);
            continue;
        }
        if (heap->is_full_collection && class_of(heap, cell)->sweep_weak)
            class_of(heap, cell)->sweep_weak(heap, cell);
        VECTOR_PUSH(&heap->space->old_watched, cell);
    }
}

static void plan_next_collection(Heap *heap)
{
    HeapSpace *space = heap->space;
    if (!heap->is_full_collection) {
        // The more a minor collection had to trace, the longer until the next: a huge array that is
        // written to all the time must not make allocation quadratic.
        size_t wanted = MAXIMUM(heap->words_traced * sizeof(uintptr_t) * 3, space->young_limit / 8 * 7);
        wanted = MAXIMUM(MINIMUM(wanted, space->old_bytes / 2), SMALLEST_YOUNG_LIMIT);
        space->young_limit = MINIMUM(wanted, space->largest_young_limit);
        return;
    }
    if (space->old_bytes > space->limit)
        heap_pass_limit(heap, space->old_bytes);
    size_t growth = MAXIMUM(space->old_bytes + space->external_bytes / 2, SMALLEST_FULL_LIMIT);
    size_t room = MAXIMUM(space->limit - space->old_bytes, space->limit / 8);
    space->full_limit = space->old_bytes + space->external_bytes + MINIMUM(growth, room);
    size_t below_ceiling = heap_ceiling(space) - MINIMUM(heap_size(heap), heap_ceiling(space));
    blocks_return_to_system(heap, MINIMUM(space->young_limit + growth, below_ceiling));
}

void heap_collect(Heap *heap, bool full)
{
    HeapSpace *space = heap->space;
    if (space->is_collecting)
        return;
    space->is_collecting = true;
    heap->is_full_collection = full;
    heap->words_traced = 0;
    if (space->observer)
        space->observer(heap, false);

    size_t held_count = gather_stack_cells(heap);
    mark_everything(heap);
    for (size_t index = 0; index < held_count; index++) {
        if (space->offered.items[index]->age != AGE_HELD)
            remember_as(heap, space->offered.items[index], AGE_HELD);
    }

    space->client.after_marking(heap);
    if (full)
        sweep_watched(heap, &space->old_watched);
    sweep_watched(heap, &space->young_watched);
    allocator_reclaim(heap);
    plan_next_collection(heap);
    if (space->observer)
        space->observer(heap, true);
    heap->is_full_collection = false;
    space->is_collecting = false;
}

void heap_set_observer(Heap *heap, void (*observer)(Heap *heap, bool has_finished))
{
    heap->space->observer = observer;
}

size_t heap_cell_size(const Heap *heap, const Cell *cell)
{
    return block_cell_size(block_of(heap, cell));
}

HeapStatistics heap_statistics(const Heap *heap)
{
    return (HeapStatistics){heap_size(heap), heap->space->young_bytes, heap->space->old_bytes,
                            heap->space->external_bytes};
}

void collect_as_needed(Heap *heap)
{
    HeapSpace *space = heap->space;
    // Only a full collection can tell that a limit has been passed, and a soft one is to be told at once.
    bool may_pass = space->limit < space->hard_limit && space->old_bytes + space->young_bytes > space->limit;
    heap_collect(heap, may_pass || space->old_bytes + space->external_bytes >= space->full_limit);
}

void collect_at_ceiling(Heap *heap, size_t size)
{
    enum { VAIN_COLLECTION_LIMIT = 8 };
    HeapSpace *space = heap->space;
    heap_collect(heap, false);
    if (heap_size(heap) + size <= space->limit)
        return;
    heap_collect(heap, true);
    // A heap that is full of gaps which nothing fits would else be collected at every few cells, for ever.
    space->vain_collections = space->bytes_since_ceiling < space->limit / 128 ? space->vain_collections + 1 : 0;
    space->bytes_since_ceiling = 0;
    if (space->old_bytes + size > space->limit || space->vain_collections > VAIN_COLLECTION_LIMIT)
        heap_pass_limit(heap, MAXIMUM(space->old_bytes, space->limit) + size);
}
