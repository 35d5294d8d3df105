#include "runtime/base/pairing.h"

#include "runtime/base/hash_map.h"

uint64_t key_mix(uint64_t key, uint64_t word)
{
    key = (key ^ word) * 0x9E3779B97F4A7C15U + 1;
    return (key ^ key >> 29) ?: 1;
}

uint64_t key_mix_string(uint64_t key, const char *string)
{
    for (; string && *string; string++)
        key = key_mix(key, (uint8_t)*string);
    return key_mix(key, 0);
}

static bool is_open(const Candidate *candidate)
{
    return candidate->key && !candidate->partner;
}

void candidates_pair(Candidates *left, Candidates *right)
{
    CLEANUP(hash_map_free) HashMap surplus = {0};
    CLEANUP(hash_map_free) HashMap first = {0}; // With `next`, a chain through the right side for each key.
    CLEANUP(memory_release) Candidate **next = NEW_ARRAY(Candidate *, right->count + 1);
    for (size_t index = right->count; index-- > 0;) {
        Candidate *candidate = &right->items[index];
        if (!is_open(candidate))
            continue;
        hash_map_insert(&surplus, candidate->key)->number++;
        HashEntry *head = hash_map_insert(&first, candidate->key);
        next[index] = head->pointer;
        head->pointer = candidate;
    }
    VECTOR_FOR_EACH (candidate, left) {
        if (is_open(candidate))
            hash_map_insert(&surplus, candidate->key)->number--;
    }
    VECTOR_FOR_EACH (candidate, left) {
        if (!is_open(candidate) || hash_map_find(&surplus, candidate->key)->number)
            continue;
        HashEntry *head = hash_map_find(&first, candidate->key);
        Candidate *other = head->pointer;
        head->pointer = next[other - right->items];
        candidate->partner = other->item;
        other->partner = candidate->item;
    }
}
