#include "runtime/base/arena.h"

enum { FIRST_CHUNK_SIZE = 1024, LARGEST_CHUNK_SIZE = 64 * 1024 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    char bytes[];
};

void arena_add_chunk(Arena *arena, size_t size)
{
    size_t usual = arena->chunk ? MINIMUM(arena->chunk->size * 2, LARGEST_CHUNK_SIZE) : FIRST_CHUNK_SIZE;
    size = MAXIMUM(size, usual);
    ArenaChunk *chunk = memory_resize(NULL, sizeof(ArenaChunk) + size);
    chunk->previous = arena->chunk;
    chunk->size = size;
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + size};
}

void *arena_copy(Arena *arena, const void *block, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, block, size) : copy;
}

char *arena_copy_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string) + 1);
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    while (arena->chunk != mark.chunk) {
        ArenaChunk *previous = arena->chunk->previous;
        free(arena->chunk);
        arena->chunk = previous;
    }
    *arena = mark;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (ArenaMark){0});
}
