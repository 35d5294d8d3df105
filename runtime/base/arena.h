// arena.h: many small allocations that are freed together. All zero is an empty arena.
#pragma once

#include <string.h>

#include "runtime/base/memory.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    ArenaChunk *chunk;
    char *next;
    char *end;
} Arena;

typedef Arena ArenaMark;

void arena_add_chunk(Arena *arena, size_t size);

// Zeroed, and aligned for pointers and doubles.
static inline void *arena_allocate(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (UNLIKELY(!arena->next || size > (size_t)(arena->end - arena->next)))
        arena_add_chunk(arena, size);
    void *block = arena->next;
    arena->next += size;
    return memset(block, 0, size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *block, size_t size);
char *arena_copy_string(Arena *arena, const char *string);

static inline ArenaMark arena_mark(const Arena *arena)
{
    return *arena;
}

// Frees all that was allocated since the mark.
void arena_rewind(Arena *arena, ArenaMark mark);
void arena_free(Arena *arena);
