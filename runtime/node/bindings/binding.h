// binding.h: how bindings read arguments and build results. list.h names them.
//
// A wrong argument is the library's fault, or that of a program that tampered with it. It reads as
// zero or as empty, so that it can never do more harm than a wrong result.
#pragma once

#include "runtime/builtins/binary/typed_array.h"
#include "runtime/node/host.h"

double argument_number(const Call *call, uint32_t index);
int64_t argument_integer(const Call *call, uint32_t index);
String *argument_string(Vm *vm, const Call *call, uint32_t index);
const char *argument_utf8(Vm *vm, const Call *call, uint32_t index); // In collected memory.
ByteSpan argument_bytes(const Call *call, uint32_t index);

// The part of `bytes` from `start` to `end`, or as much of it as there is.
ByteSpan bytes_slice(ByteSpan bytes, int64_t start, int64_t end);

Value value_from_utf8(Vm *vm, const char *string); // Undefined for NULL.
Value value_from_utf8_list(Vm *vm, const char *const *strings, size_t count);
Value value_from_numbers(Vm *vm, const double *numbers, size_t count);
Value value_from_address(Vm *vm, const void *socket_address); // The IP address alone.

// Adds an ordinary property to a result.
void result_put(Vm *vm, Object *result, const char *name, Value value);

#define ARRAY_OF(vm, ...) value_from_cell(array_from_arguments(vm, ARGUMENTS(__VA_ARGS__)))

static inline Array *array_from_arguments(Vm *vm, uint32_t count, const Value *values)
{
    return array_from_values(vm, values, count);
}
