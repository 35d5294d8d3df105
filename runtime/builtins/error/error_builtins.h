// error_builtins.h: the parts of the error constructors that others use.
#pragma once

#include "runtime/object/object.h"

Value error_heading(Vm *vm, String *name, String *message); // "name: message", or the one that is not empty.
Value error_to_string(Vm *vm, Object *error);               // What Error.prototype.toString gives.

// For a disposal that threw `error` while `suppressed` was on its way.
Object *suppressed_error_new(Vm *vm, Value error, Value suppressed);
