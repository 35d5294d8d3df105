// disassembler.h: bytecode as text, for --print-bytecode.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/object/code.h"

// Appends a compiled function's instructions, each after its sites, and then its exception handlers.
void disassemble(Vm *vm, const Code *code, Buffer *out);
