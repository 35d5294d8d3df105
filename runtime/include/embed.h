// embed.h: what a program that embeds the engine needs besides vm.h. All text is UTF-8.
//
//   - A function that returns a Value may return VALUE_EXCEPTION: see vm_take_exception.
//   - Given VALUE_EXCEPTION as an `object`, a `function` or a `value`, each passes it on, so calls nest.
#pragma once

#include "runtime/include/vm.h"

// Runs a classic script, and gives its completion value. `url` names it in stack traces and profiles.
Value embed_evaluate(Vm *vm, const char *source, const char *url);

Value embed_global(Vm *vm);
Value embed_string(Vm *vm, const char *string);

// The value converted as a template literal does it, in memory that the caller frees. NULL after an exception.
char *embed_to_string(Vm *vm, Value value);

Value embed_get(Vm *vm, Value object, const char *key);
// As an assignment in strict code. Returns `value`.
Value embed_set(Vm *vm, Value object, const char *key, Value value);

typedef struct {
    Value receiver; // `this`. In embed_call, zero stands for undefined.
    const Value *arguments;
    uint32_t count;
} EmbedCall;

Value embed_call(Vm *vm, Value function, EmbedCall call);

// A function that runs `callback`, which may run JavaScript in turn. `data` is only handed on.
typedef Value (*EmbedCallback)(Vm *vm, void *data, EmbedCall call);
Value embed_function(Vm *vm, const char *name, EmbedCallback callback, void *data);

// For a callback to return.
Value embed_throw_type_error(Vm *vm, const char *message);
