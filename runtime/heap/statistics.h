// statistics.h: the heap's figures, for node:v8.
#pragma once

#include "runtime/heap/heap.h"

// In bytes.
typedef struct {
    size_t size;
    size_t young;
    size_t old;
    size_t external;
} HeapStatistics;

HeapStatistics heap_statistics(const Heap *heap);

size_t heap_cell_size(const Heap *heap, const Cell *cell);

// `observer` is called before and after each collection, and must not allocate cells. NULL removes it.
void heap_set_observer(Heap *heap, void (*observer)(Heap *heap, bool has_finished));
