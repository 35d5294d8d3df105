// code_memory.h: room for machine code. A page is writable or executable, never both.
//
// It is one range, small enough that any part can reach any other with a 32-bit jump.
#pragma once

#include "runtime/base/vector.h"

typedef struct {
    uint8_t *start;
    size_t size;
} CodeRange;

typedef struct {
    uint8_t *base;
    VECTOR(CodeRange) free_ranges; // In order of address, and never adjacent.
} CodeMemory;

bool code_memory_reserve(CodeMemory *memory);
void code_memory_destroy(CodeMemory *memory);

size_t code_memory_used(const CodeMemory *memory);
CodeRange code_memory_take(CodeMemory *memory, size_t size); // Empty if there is no room.
void code_memory_release(CodeMemory *memory, CodeRange range);

// These affect whole pages, so no machine code may run between the two. False if the system refuses.
bool code_range_make_writable(CodeRange range);
bool code_range_make_executable(CodeRange range);
