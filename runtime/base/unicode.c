#include "runtime/base/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 38 };

typedef struct {
    uint32_t first_boundary;
    uint32_t boundary_count;
    uint32_t first_string_word;
    uint32_t string_words;
} SetRow;

typedef struct {
    char name[NAME_SIZE];
    uint16_t set;
} NameRow;

#include "unicode_tables.inc"

bool unicode_inversion_list_contains(const uint32_t *boundaries, size_t count, uint32_t code_point)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (boundaries[middle] <= code_point)
            low = middle + 1;
        else
            count = middle;
    }
    return low & 1;
}

static bool set_contains(const SetRow *set, uint32_t code_point)
{
    return unicode_inversion_list_contains(boundary_table + set->first_boundary, set->boundary_count, code_point);
}

bool unicode_has_id_start(uint32_t code_point)
{
    return set_contains(&set_table[SET_ID_START], code_point);
}

bool unicode_has_id_continue(uint32_t code_point)
{
    return set_contains(&set_table[SET_ID_CONTINUE], code_point);
}

static int compare_name(const void *name, const void *row)
{
    return strcmp(name, ((const NameRow *)row)->name);
}

static const NameRow *find_name(const char *prefix, const char *value)
{
    char name[NAME_SIZE];
    if (snprintf(name, sizeof name, "%s%s", prefix, value) >= NAME_SIZE)
        return NULL;
    return bsearch(name, name_table, COUNT_OF(name_table), sizeof(NameRow), compare_name);
}

// The table knows a property by its short name only, and a lone name may be a general category.
static const NameRow *find_expression(const char *expression)
{
    static const char long_names[][2][20] = {
        {"General_Category=", "gc="}, {"Script=", "sc="}, {"Script_Extensions=", "scx="}};
    for (size_t index = 0; index < COUNT_OF(long_names); index++) {
        size_t length = strlen(long_names[index][0]);
        if (strncmp(expression, long_names[index][0], length) == 0)
            return find_name(long_names[index][1], expression + length);
    }
    const NameRow *row = find_name("", expression);
    return row ? row : find_name("gc=", expression);
}

bool unicode_find_property(const char *expression, UnicodeProperty *property)
{
    const NameRow *row = find_expression(expression);
    if (!row)
        return false;
    const SetRow *set = &set_table[row->set];
    *property = (UnicodeProperty){boundary_table + set->first_boundary, set->boundary_count,
                                  string_table + set->first_string_word, set->string_words};
    return true;
}

const UnicodeCaseLink *unicode_case_links_from(UnicodeCaseRule rule, uint32_t first, const UnicodeCaseLink **end)
{
    bool folding = rule == UNICODE_CASE_FOLDING;
    const UnicodeCaseLink *low = folding ? simple_folding_table : legacy_case_table;
    const UnicodeCaseLink *high = low + (folding ? COUNT_OF(simple_folding_table) : COUNT_OF(legacy_case_table));
    *end = high;
    while (low < high) {
        const UnicodeCaseLink *middle = low + (high - low) / 2;
        if (middle->code_point < first)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t unicode_case_next(UnicodeCaseRule rule, uint32_t code_point)
{
    const UnicodeCaseLink *end;
    const UnicodeCaseLink *link = unicode_case_links_from(rule, code_point, &end);
    return link < end && link->code_point == code_point ? link->next : code_point;
}

uint32_t unicode_case_canonical(UnicodeCaseRule rule, uint32_t code_point)
{
    if (code_point < 0x80)
        return code_point - 'a' < 26 ? code_point - 0x20 : code_point;
    // A cycle rises until it wraps round to its least member.
    uint32_t next = unicode_case_next(rule, code_point);
    while (next > code_point) {
        code_point = next;
        next = unicode_case_next(rule, code_point);
    }
    return next;
}
