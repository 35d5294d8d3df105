// heap_snapshot.h: all live cells and what they point at, as a .heapsnapshot file for Chrome's DevTools.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/include/vm.h"

// Collects garbage, and then appends the JSON.
void heap_snapshot_write(Vm *vm, Buffer *out);
