// results.h: Buffers and errors with codes, for the bindings that make their own.
#pragma once

#include "runtime/node/bindings/binding.h"

// A Buffer that holds a copy of the bytes, or zeros if `data` is NULL. Throws if there is no room.
Value buffer_from_bytes(Vm *vm, const void *data, size_t size);

// `code` may be NULL.
Object *coded_error_new(Vm *vm, Intrinsic prototype, const char *code, const char *message);
Value throw_coded_error(Vm *vm, Intrinsic prototype, const char *code, const char *message);
