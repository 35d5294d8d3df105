// memory.h: malloc for the program's own tables. Running out ends the process with a message.
//
// Memory whose size a script or a client chooses must be checked against a limit first.
#pragma once

#include <stdlib.h>

#include "runtime/base/compiler.h"

#define EXIT_OUT_OF_MEMORY 134 // As Node.

__attribute__((returns_nonnull, malloc)) void *memory_allocate(size_t size); // Zeroed.
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);
__attribute__((returns_nonnull)) void *memory_copy(const void *block, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_string(const char *string);
_Noreturn void memory_exhausted(void);

// For `CLEANUP(memory_release) char *name = ...`.
static inline void memory_release(void *address_of_pointer)
{
    free(*(void **)address_of_pointer);
}

#define NEW(Type) ((Type *)memory_allocate(sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_allocate(sizeof(Type) * (size_t)(count)))
