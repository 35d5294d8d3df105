// iteration.h: the iterator protocol (ECMA-262 7.4), for loops and for built-ins alike.
#pragma once

#include "runtime/object/object.h"

// An Iterator Record. It fits three registers.
typedef struct {
    Value iterator; // When `next` is an integer: an array that is walked with no iterator object.
    Value next;     // The method, or the next index.
    Value done;     // A boolean. Stepping sets it at the end, and when it throws.
} Iteration;

// GetIterator(iterable, sync).
Value iteration_open(Vm *vm, Iteration *iteration, Value iterable);
// The same, but VALUE_EMPTY if it is not iterable.
Value iteration_try_open(Vm *vm, Iteration *iteration, Value iterable);
// GetIteratorFromMethod and GetIteratorDirect. With these two, `iterator` is always the real one.
Value iteration_open_with_method(Vm *vm, Iteration *iteration, Value iterable, Value method);
Value iteration_open_direct(Vm *vm, Iteration *iteration, Object *iterator);

// IteratorStepValue: the next value, or VALUE_EMPTY at the end.
Value iteration_step(Vm *vm, Iteration *iteration);
// IteratorStep, for an elision: the same, but the value may be left unread.
Value iteration_elide(Vm *vm, Iteration *iteration);

// IteratorClose, unless it is done. Returns `outcome`, which may be VALUE_EXCEPTION, or what `return` threw.
Value iteration_close(Vm *vm, Iteration *iteration, Value outcome);

// Appends all the values. It is a RangeError if there are more than MAX_ELEMENTS.
Value iterable_to_list(Vm *vm, Value iterable, ValueList *list);

// `adjective` is "iterable" or "async iterable".
Value throw_not_iterable(Vm *vm, Value value, const char *adjective);

Object *iterator_result_new(Vm *vm, Value value, bool done);

// The result object for what an ObjectClass's `step` gave.
Value iterator_result_from_step(Vm *vm, Value step);
