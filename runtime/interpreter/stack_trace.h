// stack_trace.h: the `stack` property of errors, in V8's words.
#pragma once

#include "runtime/interpreter/call_site.h"

// Gives `object` its `stack`, from the frames above the innermost call of `skip_through` (all of
// them, if that is NULL). It obeys Error.stackTraceLimit. It runs no JavaScript and does not throw,
// since it also serves a stack overflow: Error.prepareStackTrace waits until `stack` is read.
void stack_trace_capture(Vm *vm, Object *object, const Object *skip_through);

// The text of an object's own `stack`, or NULL. It runs no JavaScript, so it looks past getters and
// Error.prepareStackTrace, and leaves `stack` as it is.
String *stack_trace_peek(Vm *vm, Object *object);

// One of the frames that were captured for `object`. NULL past the last, and once `stack` has been read.
const CallSite *stack_trace_site(Vm *vm, const Object *object, uint32_t index);

// A function that stands in for Error.prepareStackTrace while the program has set none. It may be NULL.
void stack_trace_set_formatter(Vm *vm, Object *formatter);
