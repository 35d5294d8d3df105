// disposable.h: scripts that node:vm makes, which may be collected, with their context, when nothing refers to them.
#pragma once

#include "runtime/object/code.h"

// For a script that has just been compiled and has not run. A recording keeps only so many of them: of those that
// the program built, and of the copies of each file.
void script_make_disposable(Vm *vm, Script *script);
