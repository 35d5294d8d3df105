#include "runtime/regexp/character_set.h"

void character_set_add(CharacterSet *set, uint32_t first, uint32_t end)
{
    VECTOR_PUSH(set, (CharacterRange){first, end});
}

void character_set_add_ranges(CharacterSet *set, const CharacterRange *ranges, size_t count)
{
    // Merging before growing keeps a class that repeats a large property from piling up copies.
    if (set->count + count > set->capacity) {
        character_set_normalize(set);
        VECTOR_RESERVE(set, 2 * set->count + count);
    }
    for (size_t index = 0; index < count; index++)
        set->items[set->count++] = ranges[index];
}

void character_set_add_other_cases(CharacterSet *set, CharacterRange range, UnicodeCaseRule rule)
{
    const UnicodeCaseLink *end;
    const UnicodeCaseLink *link = unicode_case_links_from(rule, range.first, &end);
    for (; link < end && link->code_point < range.end; link++) {
        // Where the cycle comes back into the range, that character's own link takes over.
        for (uint32_t next = link->next; next < range.first || next >= range.end; next = unicode_case_next(rule, next))
            character_set_add(set, next, next + 1);
    }
}

void character_set_close_over_case(CharacterSet *set, UnicodeCaseRule rule)
{
    for (size_t index = 0, count = set->count; index < count; index++)
        character_set_add_other_cases(set, set->items[index], rule);
}

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const CharacterRange *)a)->first - (int)((const CharacterRange *)b)->first;
}

static bool is_normalized(const CharacterSet *set)
{
    for (size_t index = 1; index < set->count; index++) {
        if (set->items[index].first <= set->items[index - 1].end)
            return false;
    }
    return true;
}

void character_set_normalize(CharacterSet *set)
{
    if (is_normalized(set))
        return;
    qsort(set->items, set->count, sizeof(CharacterRange), compare_ranges);
    CharacterRange *last = set->items;
    VECTOR_FOR_EACH (range, set) {
        if (range->first <= last->end)
            last->end = MAXIMUM(last->end, range->end);
        else
            *++last = *range;
    }
    set->count = (size_t)(last - set->items) + 1;
}

void character_set_invert(CharacterSet *set)
{
    character_set_normalize(set);
    uint32_t gap_start = 0;
    size_t count = 0;
    for (size_t index = 0; index < set->count; index++) {
        CharacterRange range = set->items[index];
        if (range.first > gap_start)
            set->items[count++] = (CharacterRange){gap_start, range.first};
        gap_start = range.end;
    }
    set->count = count;
    if (gap_start < UNICODE_LIMIT)
        character_set_add(set, gap_start, UNICODE_LIMIT);
}

void character_set_subtract(CharacterSet *set, CharacterSet *removed)
{
    character_set_normalize(removed);
    character_set_invert(set);
    character_set_add_ranges(set, removed->items, removed->count);
    character_set_invert(set);
}

void character_set_intersect(CharacterSet *set, CharacterSet *other)
{
    character_set_invert(other);
    character_set_subtract(set, other);
}
