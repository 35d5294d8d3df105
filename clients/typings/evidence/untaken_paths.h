// untaken_paths.h: where the source may add to an observed type.
//
// A run that saw only null, undefined or empty arrays has not seen the real type, so the source supplies it. Any
// other type only gains a null or an undefined that is written out: its other paths are mostly for other arguments.
#pragma once

#include "clients/typings/evidence/deduction.h"

// Whether something was seen, but only null, undefined or empty arrays.
bool type_is_hollow(const Type *type);
// A hollow type with what was deduced. NULL if that leaves only null or undefined, though there may be more.
const Type *type_fill_hollow(TypeTable *table, const Type *hollow, Deduced deduced);
// What a function returned, with what its other paths add.
const Type *result_with_untaken_paths(Inference *inference, Callee callee, const Type *observed);
