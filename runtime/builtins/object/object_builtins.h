// object_builtins.h: the parts of Object that other built-ins use.
#pragma once

#include "runtime/builtins/builtin.h"

extern const Builtin object_prototype_methods[];

Value object_prototype_to_string(Vm *vm, const Call *call);

// The receiver as an object, or "`owner`.prototype.method called on null or undefined".
Value builtin_receiver_object_slowly(Vm *vm, const Call *call, const char *owner);

ALWAYS_INLINE Value builtin_receiver_object(Vm *vm, const Call *call, const char *owner)
{
    return LIKELY(value_is_object(call->receiver)) ? call->receiver : builtin_receiver_object_slowly(vm, call, owner);
}

// `value` if it is an object or null, or else throws.
Value require_prototype(Vm *vm, Value value);

// [[SetPrototypeOf]], throwing V8's TypeErrors. `prototype` is an object or null.
Value object_set_prototype(Vm *vm, Object *object, Value prototype);

// GroupBy on the call's two arguments: a Map of arrays. Its keys are PropertyKeys' values if `by_property`.
Value group_by(Vm *vm, const Call *call, bool by_property);
