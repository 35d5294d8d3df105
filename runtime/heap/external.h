// external.h: reads what heap_count_external has counted.
#pragma once

#include "runtime/heap/heap.h"

size_t heap_external_bytes(const Heap *heap);
