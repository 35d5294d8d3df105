// resources.h: what a block's `using` declarations, or a DisposableStack, must dispose of (ECMA-262 7.5).
#pragma once

#include "runtime/object/object.h"

// A Record, so it can be held as a Value.
typedef struct Resources Resources;

Resources *resources_new(Vm *vm);

// AddDisposableResource: finds the value's own method.
Value resources_add(Vm *vm, Resources *resources, Value value, bool is_async);

// A function to call without a receiver, with `argument` unless that is VALUE_EMPTY.
void resources_add_callback(Vm *vm, Resources *resources, Value callback, Value argument, bool is_async);

// Notes what the block threw, or what an awaited value was rejected with.
void resources_add_error(Vm *vm, Resources *resources, Value error);

// DisposeResources, last first. It stops at each value that must be awaited and returns it: call it again
// afterwards. At the end it throws the errors that were noted, or returns VALUE_EMPTY.
Value resources_dispose(Vm *vm, Resources *resources);
