// async_tracking.h: how async_hooks learns of the callbacks that bindings hold.
#pragma once

#include "runtime/node/host.h"

// What to hold in place of `function`. It is the function itself until a program asks for async ids.
Value async_tracking_wrap(Vm *vm, Value function);
// Takes what that gave, when it will not be called again. Safe while the collector runs.
void async_tracking_release(Vm *vm, Value held);
