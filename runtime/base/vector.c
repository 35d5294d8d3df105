#include "runtime/base/vector.h"

enum { SMALLEST_CAPACITY = 8 };

void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t doubled = MAXIMUM(*capacity * 2, SMALLEST_CAPACITY);
    *capacity = MAXIMUM(doubled, wanted);
    return memory_resize(items, *capacity * item_size);
}
