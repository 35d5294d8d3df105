// function_builtins.h: the built-ins that only pass a call on. Stack traces leave their frames out.
#pragma once

#include "runtime/object/object.h"

Value function_prototype_apply(Vm *vm, const Call *call);
Value function_prototype_call(Vm *vm, const Call *call);
Value reflect_apply(Vm *vm, const Call *call);
Value reflect_construct(Vm *vm, const Call *call);

// Calls `function` with the elements of an array-like.
Value call_with_array_like(Vm *vm, Value function, Value receiver, Value array_like);
