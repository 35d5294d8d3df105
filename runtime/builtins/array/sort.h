// sort.h: a stable merge sort of values, which takes linear time on runs that are already in order.
//
// A comparison may run JavaScript, throw or contradict itself; the values stay inside their memory.
#pragma once

#include "runtime/object/cell.h"

// A boolean: whether `left` must come strictly before `right`.
typedef Value (*SortOrder)(Vm *vm, Value data, Value left, Value right);

// `values` lies in a cell that the caller made and no script can see, such as a ValueList's. After a
// throw, its contents are of no use.
Value sort_values(Vm *vm, Value *values, size_t count, SortOrder precedes, Value data);

// The order of a script's comparison function.
Value sort_order_of_function(Vm *vm, Value function, Value left, Value right);

// Throws V8's TypeError unless it is undefined or callable.
Value sort_check_function(Vm *vm, Value function);
