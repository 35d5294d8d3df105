// pairing.h: finds the items of one list in another by keys, as the functions of two versions of a file.
#pragma once

#include "runtime/base/text.h"
#include "runtime/base/vector.h"

typedef struct {
    uint64_t key; // Zero stays out of the round.
    const void *item;
    const void *partner; // The other side's item, once found.
} Candidate;

typedef VECTOR(Candidate) Candidates;

// Pairs candidates that have no partner yet. Those of one key pair up in order, if both sides have equally many.
void candidates_pair(Candidates *left, Candidates *right);

// Never zero.
uint64_t key_mix(uint64_t key, uint64_t word);
uint64_t key_mix_string(uint64_t key, const char *string);
