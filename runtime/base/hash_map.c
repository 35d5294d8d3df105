#include "runtime/base/hash_map.h"

#include <string.h>

#include "runtime/base/memory.h"

static HashEntry *probe(const HashMap *map, uint64_t key)
{
    size_t mask = map->capacity - 1;
    size_t index = hash_word(key) & mask;
    while (map->entries[index].key && map->entries[index].key != key)
        index = (index + 1) & mask;
    return &map->entries[index];
}

HashEntry *hash_map_find(const HashMap *map, uint64_t key)
{
    if (!map->count)
        return NULL;
    HashEntry *entry = probe(map, key);
    return entry->key ? entry : NULL;
}

// Cleared by hand, because a fresh page that is read before it is written faults twice.
static HashEntry *new_entries(size_t capacity)
{
    size_t size = capacity * sizeof(HashEntry);
    return memset(memory_resize(NULL, size), 0, size);
}

static void grow(HashMap *map)
{
    size_t capacity = map->capacity ? map->capacity * 2 : 8;
    HashMap grown = {new_entries(capacity), map->count, capacity};
    HASH_MAP_FOR_EACH (entry, map)
        *probe(&grown, entry->key) = *entry;
    free(map->entries);
    *map = grown;
}

HashEntry *hash_map_insert(HashMap *map, uint64_t key)
{
    if (map->count * 2 >= map->capacity)
        grow(map);
    HashEntry *entry = probe(map, key);
    if (!entry->key) {
        *entry = (HashEntry){.key = key};
        map->count++;
    }
    return entry;
}

void hash_map_remove(HashMap *map, uint64_t key)
{
    HashEntry *removed = hash_map_find(map, key);
    if (!removed)
        return;
    // Later entries of the run move back into the gap, so that no tombstone is needed.
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(removed - map->entries);
    for (size_t index = (gap + 1) & mask; map->entries[index].key; index = (index + 1) & mask) {
        size_t distance_from_home = (index - hash_word(map->entries[index].key)) & mask;
        if (distance_from_home >= ((index - gap) & mask)) {
            map->entries[gap] = map->entries[index];
            gap = index;
        }
    }
    map->entries[gap].key = 0;
    map->count--;
}

void hash_map_free(HashMap *map)
{
    free(map->entries);
    *map = (HashMap){0};
}
