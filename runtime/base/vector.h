// vector.h: a growable array of any type, in malloc memory. All zero is empty.
//
//   VECTOR(int) numbers = {0};
//   VECTOR_PUSH(&numbers, 7);
//   VECTOR_FOR_EACH (number, &numbers) printf("%d", *number);
//   VECTOR_FREE(&numbers);
//
// Growing moves the items. The macros evaluate `vector` more than once.
#pragma once

#include "runtime/base/memory.h"

#define VECTOR(Type)     \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

__attribute__((returns_nonnull)) void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#define VECTOR_RESERVE(vector, wanted)                                                                       \
    ((size_t)(wanted) > (vector)->capacity                                                                   \
         ? (void)((vector)->items =                                                                          \
                      vector_grow((vector)->items, &(vector)->capacity, (wanted), sizeof(*(vector)->items))) \
         : (void)0)

// The item is computed first, so it may come from the vector itself or push to it.
#define VECTOR_PUSH(vector, ...)                              \
    do {                                                      \
        __typeof__(*(vector)->items) pushed_ = (__VA_ARGS__); \
        VECTOR_RESERVE(vector, (vector)->count + 1);          \
        (vector)->items[(vector)->count++] = pushed_;         \
    } while (0)

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])
#define VECTOR_FREE(vector) (free((vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

// `item` points at each item in turn. The loop must not grow the vector.
#define VECTOR_FOR_EACH(item, vector) \
    for (__typeof__(&*(vector)->items) item = (vector)->items; item && item < (vector)->items + (vector)->count; item++)
