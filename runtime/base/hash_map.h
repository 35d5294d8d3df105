// hash_map.h: a map from non-zero words (ids, addresses) to words. All zero is empty.
#pragma once

#include "runtime/base/compiler.h"

typedef struct {
    uint64_t key; // Zero in an unused entry.
    union {
        uint64_t number;
        void *pointer;
    };
} HashEntry;

typedef struct {
    HashEntry *entries;
    size_t count;
    size_t capacity; // Zero or a power of two.
} HashMap;

// An entry's address holds until the next insertion or removal.
HashEntry *hash_map_find(const HashMap *map, uint64_t key);
// The entry for `key`, added with a zero value if there was none.
HashEntry *hash_map_insert(HashMap *map, uint64_t key);
void hash_map_remove(HashMap *map, uint64_t key);
void hash_map_free(HashMap *map);

// In no set order. The loop must neither insert nor remove.
#define HASH_MAP_FOR_EACH(entry, map)                                                                   \
    for (HashEntry *entry = (map)->entries; entry && entry < (map)->entries + (map)->capacity; entry++) \
        if (entry->key)

// Spreads every bit of `word` over the result.
static inline uint32_t hash_word(uint64_t word)
{
    word *= 0x9E3779B97F4A7C15U;
    return (uint32_t)(((word ^ (word >> 32)) * 0x9E3779B97F4A7C15U) >> 32);
}
