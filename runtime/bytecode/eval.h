// eval.h: compiling code that needs more than compile_script gives: a direct eval, and a module.
#pragma once

#include "runtime/bytecode/compile.h"

// Returns a Function that runs `source` as a direct eval would in `scope`, which `caller` must keep
// alive. `context` is the innermost one there, or NULL.
Value compile_eval(Vm *vm, String *source, Script *caller, struct Scope *scope, Context *context);

// Returns a Function for a module's body. Its context is the module's own, and new. The functions that
// the module declares are already in it; the imports are not.
Value compile_module(Vm *vm, String *source, String *name, const CompileOptions *options);

// Throws if the current realm may not compile strings.
Value eval_require_allowed(Vm *vm);
