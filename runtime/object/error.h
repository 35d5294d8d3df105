// error.h: making and throwing errors. Every throw_ function returns VALUE_EXCEPTION.
//
// Messages are worded as V8's, because programs match on them. Formats are UTF-8.
#pragma once

#include "runtime/object/realm.h"

extern const ObjectClass error_class;

Value throw_value(Vm *vm, Value value);
PRINTF_LIKE(3, 4) Value throw_error(Vm *vm, Intrinsic prototype, const char *format, ...);

#define throw_type_error(vm, ...) throw_error(vm, INTRINSIC_TYPE_ERROR_PROTOTYPE, __VA_ARGS__)
#define throw_range_error(vm, ...) throw_error(vm, INTRINSIC_RANGE_ERROR_PROTOTYPE, __VA_ARGS__)
#define throw_reference_error(vm, ...) throw_error(vm, INTRINSIC_REFERENCE_ERROR_PROTOTYPE, __VA_ARGS__)
#define throw_syntax_error(vm, ...) throw_error(vm, INTRINSIC_SYNTAX_ERROR_PROTOTYPE, __VA_ARGS__)

Value throw_not_a_function(Vm *vm, Value value);
Value throw_not_a_constructor(Vm *vm, Value value);

// With its `stack`. `message` may be NULL.
Object *error_new(Vm *vm, Intrinsic prototype, String *message);

// A value as V8's messages show it: `undefined`, `abc`, `Symbol(a)`, `#<Map>`. It runs no JavaScript,
// and the text is collected memory.
const char *value_describe(Vm *vm, Value value);

// The name of the class or function that made an object, as V8 finds it. It runs no JavaScript.
String *object_constructor_name(Vm *vm, Object *object);
