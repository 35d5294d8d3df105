// arguments.h: arguments objects (ECMA-262 10.4.4).
#pragma once

#include "runtime/object/function.h"

// An unmapped one is ordinary but for its class; `length` is its first slot.
extern const ObjectClass arguments_class;
extern const ObjectClass mapped_arguments_class;

static inline bool object_is_arguments(const Object *object)
{
    return object_class(object) == &arguments_class || object_class(object) == &mapped_arguments_class;
}

// Its `callee` throws unless `callee` is given, as for a sloppy function with simple parameters.
Object *arguments_new(Vm *vm, Object *callee, uint32_t count, const Value *values);

// A copy of a new unmapped object in which argument N is an alias of a slot of `context`.
// `slots->items[N]` is that slot's number, or VALUE_EMPTY.
Object *arguments_map(Vm *vm, const Object *unmapped, Context *context, const ValueArray *slots);
