// collections.h: the heap has one observer, which v8.GCProfiler and the entries of perf_hooks share.
#pragma once

#include "runtime/node/bindings/binding.h"

typedef void CollectionObserver(Heap *heap, bool has_finished);

// For perf_hooks. NULL stops it.
void v8_watch_collections(Vm *vm, CollectionObserver *observer);
