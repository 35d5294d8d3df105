// modules.h: the suite's way of finding modules, whose specifiers are all relative paths.
#pragma once

#include "runtime/include/vm.h"

Value read_source(Vm *vm, const char *path); // A string.

void install_module_loader(Vm *vm);

// Parses, links and evaluates a module, naming each in `phase`. Returns the promise of its evaluation.
Value run_module(Vm *vm, const char *path, const char **phase);
