// alignment.h: finds the items of one sequence in another that has more, fewer, and some moved elsewhere.
#pragma once

#include "runtime/base/compiler.h"

enum { NO_PARTNER = UINT32_MAX };

typedef struct {
    uint32_t *keys;
    uint32_t *partners; // For each item, its index in the other sequence.
    uint32_t count;
} Sequence;

// With no partners, and room for the keys.
Sequence sequence_new(uint32_t count);
void sequence_free(Sequence *sequence);

// Pairs two items if neither has a partner and their keys are equal. Either index may be out of range.
bool sequences_pair(Sequence *left, Sequence *right, uint32_t left_index, uint32_t right_index);
// Adds to the pairs that there are, in time that grows with the sequences' length alone.
void sequences_align(Sequence *left, Sequence *right);
