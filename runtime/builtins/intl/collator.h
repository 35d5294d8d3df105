// collator.h: the order of strings in a language.
#pragma once

#include "runtime/builtins/builtin.h"

// For localeCompare, whose second and third arguments choose the order: -1, 0 or 1.
Value collator_compare_for_method(Vm *vm, const Call *call, String *left, String *right);
