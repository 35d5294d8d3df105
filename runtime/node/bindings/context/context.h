// context.h: the parts of native:context, which serves node:vm.
#pragma once

#include "runtime/node/bindings/binding.h"

// A realm whose global object forwards to `sandbox`, from context_attach_sandbox on.
Realm *context_realm_new(Vm *vm);
void context_attach_sandbox(Vm *vm, Realm *realm, Object *sandbox);

// runGuarded(action, milliseconds, breaksOnSigint) gives [result], or else "timeout" or "signal".
Value context_run_guarded(Vm *vm, const Call *call);
