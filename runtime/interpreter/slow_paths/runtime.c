#include "runtime/interpreter/slow_paths/runtime.h"

#define AS_RUNTIME_ROW(id, name) {#name, runtime_##name},
const RuntimeFunction runtime_functions[] = {RUNTIME_FUNCTIONS(AS_RUNTIME_ROW)};
