// list.h: a VECTOR that grows in an arena, and so is never freed by itself.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/base/vector.h"

#define ARENA_LIST(Type) VECTOR(Type)

static inline void *list_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 2;
    void *grown = arena_allocate(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

// The item is computed first, so that may push to the same list.
#define LIST_PUSH(arena, list, ...)                                                                              \
    do {                                                                                                         \
        __typeof__(*(list)->items) listed_ = (__VA_ARGS__);                                                      \
        (list)->items =                                                                                          \
            list_make_room(arena, (list)->items, (list)->count, &(list)->capacity, sizeof(__typeof__(listed_))); \
        (list)->items[(list)->count++] = listed_;                                                                \
    } while (0)

#define LIST_SORT(list, compare) \
    ((list)->count ? qsort((list)->items, (list)->count, sizeof(__typeof__(*(list)->items)), compare) : (void)0)
