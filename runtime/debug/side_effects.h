// side_effects.h: ends an evaluation before it changes anything that the program could notice.
//
// A collection first makes every existing cell old, so a young one is the evaluation's own, and may
// be changed. Each function that is called gets a probe on every instruction that stores, and a
// built-in must be on the list in pure_builtins.c. In doubt, the evaluation ends.
#pragma once

#include "runtime/debug/state.h"

// At the start of an evaluation, and at its end with the setting of the one around it.
void side_effects_forbid(Vm *vm, bool forbids);
void side_effects_restore(Vm *vm, bool forbids);

// The hooks. Those that return a Value terminate the script and set `found_side_effect`, if they find one.
void side_effects_guard_code(Vm *vm, Code *code);
Value side_effects_check_call(Vm *vm, Object *callee, Value receiver);
Value side_effects_check_instruction(Vm *vm, Frame *frame);

typedef enum {
    PURITY_NONE,
    PURITY_PURE,
    PURITY_CHANGES_RECEIVER,
    PURITY_MATCHES, // It changes its receiver if that is a global or sticky RegExp.
} Purity;

// pure_builtins.c
Purity builtin_purity(Vm *vm, const NativeFunction *function);

// make.c: whether it is one of make_function's, which only read.
bool is_host_function(const NativeFunction *function);
