// atomics.h: what Atomics.waitAsync needs from its host.
#pragma once

#include "runtime/include/vm.h"

// `timer` is called as setTimeout would be, for each wait that has a time limit.
void atomics_set_timer(Vm *vm, Value timer);
