// character_set.h: sets of code points, as the parser builds them from classes and escapes.
//
// Ranges are added in any order. A normalized set has them rising, with a gap between any two, so
// that its words read as an inversion list.
#pragma once

#include "runtime/base/unicode.h"
#include "runtime/base/vector.h"

typedef struct {
    uint32_t first;
    uint32_t end; // One past the last.
} CharacterRange;

typedef VECTOR(CharacterRange) CharacterSet;

void character_set_add(CharacterSet *set, uint32_t first, uint32_t end);
void character_set_add_ranges(CharacterSet *set, const CharacterRange *ranges, size_t count);

// Adds what differs only by case from a character of `range`.
void character_set_add_other_cases(CharacterSet *set, CharacterRange range, UnicodeCaseRule rule);
void character_set_close_over_case(CharacterSet *set, UnicodeCaseRule rule);

// These leave their arguments normalized.
void character_set_normalize(CharacterSet *set);
void character_set_invert(CharacterSet *set);
void character_set_subtract(CharacterSet *set, CharacterSet *removed);
void character_set_intersect(CharacterSet *set, CharacterSet *other); // Inverts `other`.
