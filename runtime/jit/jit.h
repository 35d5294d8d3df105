// jit.h: the second tier: when functions get machine code, how it is entered, and how it is left.
//
// Machine code keeps every register in the interpreter's own frame, so either tier can take over from
// the other at any instruction with nothing to translate. It is written for what the feedback vector
// has seen. When a script does something new, the frame goes on in the interpreter, which learns it,
// and the function is compiled again once it is hot again.
#pragma once

#include "runtime/feedback/vector.h"

// Arms a new vector's counters for the Vm's JitMode.
void jit_arm(Vm *vm, FeedbackVector *feedback, unsigned drop_count);

// Compiles a function that has bytecode, if that can be done. `reason` is a static string.
void jit_compile(Vm *vm, Code *code, const char *reason);

// Runs the innermost frame, which has just been entered and whose Code has ENTRY_MACHINE_CODE. The
// result is not yet finished: see frame_finish. The frame stays the innermost.
Value jit_run(Vm *vm, Frame *frame);

// The same from the loop whose start the frame stands at, once the loop budget is spent. VALUE_EMPTY
// means that the interpreter must go on instead, at the innermost frame, with `*outcome` for
// interpreter_run.
Value jit_run_loop(Vm *vm, Frame *frame, Value *outcome);

// Throws away all machine code that contains the function. Its frames go on in the interpreter.
void jit_drop(Vm *vm, Code *code);
// The same for every function on the stack: for the debugger, which changes frames from outside.
void jit_drop_running(Vm *vm);

void jit_trace(Vm *vm, const Code *code);
void jit_forget(Vm *vm, Code *code); // When it is collected.
void jit_destroy(Vm *vm);
