// wrapper.h: the objects that box primitives. A String object is exotic (ECMA-262 10.4.3).
#pragma once

#include "runtime/object/object.h"

typedef struct {
    Object object;
    Value primitive;
} Wrapper;

extern const ObjectClass boolean_wrapper_class;
extern const ObjectClass number_wrapper_class;
extern const ObjectClass string_wrapper_class;
extern const ObjectClass symbol_wrapper_class;
extern const ObjectClass bigint_wrapper_class;

// The current realm's prototype for a primitive other than undefined and null.
Object *primitive_prototype(Vm *vm, Value primitive);

// `new_target` is undefined for the usual prototype.
Value wrapper_new(Vm *vm, Value primitive, Value new_target);

// The primitive inside `value`, or `value` itself if it is no wrapper.
Value wrapper_unwrap(Value value);
