// supported_values.h: ICU's lists of calendars, currencies and so on, as arrays of strings.
#pragma once

#include <unicode/uenum.h>

#include "runtime/builtins/builtin.h"

// Closes `values`, which is NULL if ICU failed. With a keyword's `key`, they are spelt as a tag has them, and
// those that a script may not ask for are left out.
Value values_of_enumeration(Vm *vm, UEnumeration *values, const char *key);

// Sorts such an array in place, and returns it.
Value values_sorted(Value array);

Value intl_supported_values_of(Vm *vm, const Call *call);
