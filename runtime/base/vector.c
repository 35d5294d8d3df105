#include "runtime/base/vector.h"

enum { SMALLEST_SIZE = 56 }; // In bytes. A profile has a vector or two for every site, and most hold one item.

void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t doubled = MAXIMUM(*capacity * 2, SMALLEST_SIZE / item_size);
    *capacity = MAXIMUM(doubled, wanted);
    return memory_resize(items, *capacity * item_size);
}
