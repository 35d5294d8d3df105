// promise_capability.h: promises of any constructor, and the functions that settle them (ECMA-262 27.2.1).
#pragma once

#include "runtime/interpreter/async/promise.h"

// A PromiseCapability Record. For %Promise% itself the two functions stay VALUE_EMPTY until
// capability_expose, because most are never seen by a script.
typedef struct {
    Value promise;
    Value resolve;
    Value reject;
} Capability;

Value capability_new(Vm *vm, Value constructor, Capability *capability); // NewPromiseCapability
void capability_expose(Vm *vm, Capability *capability);

// Resolves with `outcome`, or if that is VALUE_EXCEPTION, rejects with what was thrown. Both return the promise.
Value capability_settle(Vm *vm, const Capability *capability, Value outcome);
Value capability_reject(Vm *vm, const Capability *capability, Value reason);

// PromiseResolve(constructor, value).
Value promise_from_value_with_constructor(Vm *vm, Value constructor, Value value);

// PerformPromiseThen. Returns the derived promise.
Value promise_perform_then(Vm *vm, Promise *promise, Value on_fulfilled, Value on_rejected, const Capability *derived);

Value promise_then(Vm *vm, const Call *call); // Promise.prototype.then
