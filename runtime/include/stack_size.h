// stack_size.h: how deep a Vm lets a program recurse.
#pragma once

#include "runtime/include/vm.h"

// Makes the stack `factor` times its default size, within what the thread's own stack can bear.
// Only for a Vm that has run no script yet.
void vm_scale_stack(Vm *vm, double factor);
