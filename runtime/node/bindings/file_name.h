// file_name.h: a file's name as a string, with nothing lost.
//
// A name is any bytes. Each byte that is not part of valid UTF-8 stands in the string as a lone
// surrogate, 0xDC00 plus its value. So the library can join and split such names like any others.
#pragma once

#include "runtime/node/bindings/binding.h"

Value file_name_from_bytes(Vm *vm, const uint8_t *bytes, size_t size);
Value file_name_from_string(Vm *vm, const char *name); // Undefined for NULL.
// Terminated, in collected memory. `size` may be NULL.
const char *file_name_to_bytes(Vm *vm, String *name, size_t *size);
