// emit_recall.h: a field slot's second hit path, in machine code.
#pragma once

#include "runtime/jit/baseline/compiler.h"

// Goes to `hit` if the watched instruction's touch is known to be no news. Keeps RAX and the cached doubles.
void emit_recall(Compiler *c, Label hit);
