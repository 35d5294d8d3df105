// atomics.h: what Atomics.waitAsync needs from its host.
#pragma once

#include "runtime/include/vm.h"

// `timer` is called as setTimeout would be, for each wait that has a time limit.
void atomics_set_timer(Vm *vm, Value timer);

// `wake` is called on any thread that notifies a waitAsync of this Vm. The host then calls atomics_settle_notified.
void atomics_set_waker(Vm *vm, void (*wake)(void *data), void *data);
void atomics_settle_notified(Vm *vm);
// After this, `wake` is not called again.
void atomics_abandon_waits(Vm *vm);
