// frame.h: one call in progress, of a script's function or of a built-in, in any tier.
//
// Frames lie one after another on the Vm's own stack, which grows upwards and is scanned as the C
// stack is. A frame holds no pointer to itself, so a generator suspends by copying it.
#pragma once

#include "runtime/object/cell.h"

typedef uint32_t Instruction; // One word of bytecode: an opcode or an operand.

enum {
    FRAME_FROM_C = 1,    // Returning from it leaves the interpreter.
    FRAME_CONSTRUCT = 2, // `new_target` is set, and a result that is no object gives way to `receiver`.
    FRAME_ASYNC = 4,     // An exception that leaves it rejects its coroutine's promise.
    FRAME_OBSERVED = 8,  // The profiler or the debugger wants to hear how it ends: see VmHooks.
    FRAME_MACHINE = 16,  // Machine code took it over in a loop, and may give it back to that interpreter.
};

// A script function's registers start at `receiver`.
enum { REGISTER_THIS, REGISTER_CONTEXT, REGISTER_FIRST_PARAMETER };

enum { MAX_ARGUMENTS = 500000 };

struct Frame {
    Frame *caller;
    Code *code; // NULL for a built-in.
    Object *callee;
    const Instruction *pc; // The instruction in progress, whenever anything else can look.
    uint32_t count;        // Of the arguments that were passed.
    uint32_t flags;
    Value new_target; // In a built-in's frame, undefined for a plain call.
    Value receiver;
    Value context;     // The closure's Context, or zero.
    Value arguments[]; // In a script function: the parameters, then the other registers.
};

ALWAYS_INLINE Value *frame_registers(Frame *frame)
{
    return (Value *)((char *)frame + offsetof(Frame, receiver));
}

ALWAYS_INLINE Value call_argument(const Frame *call, uint32_t index)
{
    return index < call->count ? call->arguments[index] : VALUE_UNDEFINED;
}
