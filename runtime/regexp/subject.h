// subject.h: the matcher's questions about the text that it searches.
//
// All are inlined where the width of the subject is a constant, so each compiles to two plain loops.
#pragma once

#include "runtime/base/unicode.h"
#include "runtime/regexp/program.h"

#define NO_POSITION UINT32_MAX

ALWAYS_INLINE uint32_t subject_unit_symbol(Text subject, uint32_t position)
{
    uint32_t unit = text_at(subject, position);
    return MINIMUM(unit, SYMBOL_ABOVE_LATIN1);
}

ALWAYS_INLINE uint32_t subject_symbol(Text subject, uint32_t position)
{
    return position < subject.length ? subject_unit_symbol(subject, position) : SYMBOL_END_OF_INPUT;
}

ALWAYS_INLINE bool subject_splits_pair(Text subject, uint32_t position)
{
    return subject.wide && position && position < subject.length && unit_is_trail_surrogate(subject.utf16[position]) &&
           unit_is_lead_surrogate(subject.utf16[position - 1]);
}

// The length of the character at `position` if `class` has it, or else zero. It is not at the end.
ALWAYS_INLINE uint32_t subject_match_class(Text subject, uint32_t position, const RegExpClass *class)
{
    uint32_t character = text_at(subject, position);
    if (LIKELY(character < SYMBOL_ABOVE_LATIN1))
        return class->has[character];
    if (class->reads_pairs)
        character = text_code_point_at(subject, position);
    bool found = unicode_inversion_list_contains(class->boundaries, class->boundary_count, character);
    return found ? code_point_unit_count(character) : 0;
}

// Where the character before `position` starts, as `class` reads it.
ALWAYS_INLINE uint32_t subject_step_back(Text subject, uint32_t position, const RegExpClass *class)
{
    return position - 1 - (subject.wide && class->reads_pairs && subject_splits_pair(subject, position - 1));
}

// Past the characters of `class` that start at `position`, up to `*allowance` of them, which it lowers.
ALWAYS_INLINE uint32_t subject_skip_class(Text subject, uint32_t position, const RegExpClass *class,
                                          uint32_t *allowance)
{
    while (subject.wide) {
        uint32_t start = position;
        uint32_t end = MINIMUM(subject.length, position + *allowance);
        while (position < end && subject.utf16[position] <= 0xFF && class->has[subject.utf16[position]])
            position++;
        *allowance -= position - start;
        uint32_t length = position < end ? subject_match_class(subject, position, class) : 0;
        if (!length)
            return position;
        position += length;
        --*allowance;
    }
    uint32_t start = position;
    uint32_t end = MINIMUM(subject.length, position + *allowance);
    if (class->sole_exception != CLASS_NO_SOLE_EXCEPTION && position < end) {
        const uint8_t *found = memchr(subject.latin1 + position, class->sole_exception, end - position);
        position = found ? (uint32_t)(found - subject.latin1) : end;
    } else {
        while (position < end && class->has[subject.latin1[position]])
            position++;
    }
    *allowance -= position - start;
    return position;
}

// Past exactly `count` characters of `class`, or NO_POSITION.
ALWAYS_INLINE uint32_t subject_require_class(Text subject, uint32_t position, const RegExpClass *class, uint32_t count)
{
    for (uint32_t length; count; count--, position += length) {
        if (position == subject.length || !(length = subject_match_class(subject, position, class)))
            return NO_POSITION;
    }
    return position;
}

ALWAYS_INLINE bool subject_has_literal(Text subject, uint32_t position, const uint16_t *units, uint32_t length)
{
    if (length > subject.length - position)
        return false;
    for (uint32_t index = 0; index < length; index++) {
        if (text_at(subject, position + index) != units[index])
            return false;
    }
    return true;
}

// ECMA-262 22.2.2.9.2. With `folding`, the long s and the Kelvin sign count as s and k.
ALWAYS_INLINE bool subject_has_word_character(Text subject, uint32_t position, bool folding)
{
    if (position >= subject.length)
        return false;
    uint32_t unit = text_at(subject, position);
    return (unit | 0x20) - 'a' < 26 || unit - '0' < 10 || unit == '_' || (folding && (unit == 0x17F || unit == 0x212A));
}

ALWAYS_INLINE bool subject_has_prefix(Text subject, uint32_t position, const RegExpStart *start)
{
    for (uint32_t offset = 0; offset < start->prefix_length; offset++) {
        if (!(start->prefix_offsets[subject_unit_symbol(subject, position + offset)] >> offset & 1))
            return false;
    }
    return true;
}

// In wide text the byte may be half of some other unit, which the check of the prefix then rejects.
ALWAYS_INLINE uint32_t subject_find_by_landmark(Text subject, uint32_t position, const RegExpStart *start)
{
    const uint8_t *shifted = subject.latin1 + (start->landmark_offset << subject.wide);
    for (size_t end = subject.length - start->prefix_length + 1; position < end; position++) {
        const uint8_t *from = shifted + ((size_t)position << subject.wide);
        const uint8_t *found = memchr(from, start->landmark, (end - position) << subject.wide);
        if (!found)
            break;
        position = (uint32_t)((found - shifted) >> subject.wide);
        if (subject_has_prefix(subject, position, start))
            return position;
    }
    return NO_POSITION;
}

// The shift-and search: bit n of `alive` says that the last n + 1 units could open a match.
ALWAYS_INLINE uint32_t subject_find_by_prefix(Text subject, uint32_t position, const RegExpStart *start)
{
    uint32_t complete = 1U << (start->prefix_length - 1);
    for (uint32_t alive = 0; position < subject.length;) {
        alive = (2 * alive + 1) & start->prefix_offsets[subject_unit_symbol(subject, position++)];
        if (alive & complete)
            return position - start->prefix_length;
    }
    return NO_POSITION;
}

// The first position from `position` on at which a match may start, or NO_POSITION.
ALWAYS_INLINE uint32_t subject_find_start(Text subject, uint32_t position, const RegExpStart *start)
{
    if (!position && start->guard->has[subject_symbol(subject, 0)])
        return 0;
    if (start->only_at_zero || position + start->prefix_length > subject.length)
        return NO_POSITION;
    if (start->landmark_offset >= 0)
        return subject_find_by_landmark(subject, position, start);
    if (start->prefix_length)
        return subject_find_by_prefix(subject, position, start);
    for (; position <= subject.length; position++) {
        if (start->guard->has[subject_symbol(subject, position)])
            return position;
    }
    return NO_POSITION;
}
