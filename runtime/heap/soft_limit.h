// soft_limit.h: a limit on the heap that does not end the process.
#pragma once

#include "runtime/heap/heap.h"

// When the heap passes `limit`, it calls `passed` once, and goes on up to the limit that it was made with. That call
// may come in the middle of a collection, so all it can do is ask for an interrupt. At most `young_limit` bytes are
// allocated between two collections.
void heap_set_soft_limit(Heap *heap, size_t limit, size_t young_limit, void (*passed)(Heap *heap));
