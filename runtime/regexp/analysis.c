#include "runtime/regexp/analysis.h"

const SymbolSet every_symbol = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, 3}};

SymbolSet symbol_set_union(const SymbolSet *a, const SymbolSet *b)
{
    SymbolSet result;
    for (size_t word = 0; word < SYMBOL_SET_WORDS; word++)
        result.words[word] = a->words[word] | b->words[word];
    return result;
}

static SymbolSet symbol_set_intersection(const SymbolSet *a, const SymbolSet *b)
{
    SymbolSet result;
    for (size_t word = 0; word < SYMBOL_SET_WORDS; word++)
        result.words[word] = a->words[word] & b->words[word];
    return result;
}

bool symbol_sets_overlap(const SymbolSet *a, const SymbolSet *b)
{
    SymbolSet shared = symbol_set_intersection(a, b);
    return memcmp(&shared, &(SymbolSet){0}, sizeof shared) != 0;
}

static void symbol_set_add(SymbolSet *set, uint32_t symbol)
{
    set->words[symbol / 64] |= (uint64_t)1 << symbol % 64;
}

static void symbol_set_add_range(SymbolSet *set, CharacterRange range)
{
    if (range.end > SYMBOL_ABOVE_LATIN1)
        symbol_set_add(set, SYMBOL_ABOVE_LATIN1);
    uint32_t end = MINIMUM(range.end, SYMBOL_ABOVE_LATIN1);
    for (uint32_t first = range.first; first < end; first = (first | 63) + 1) {
        uint32_t count = MINIMUM(end, (first | 63) + 1) - first;
        set->words[first / 64] |= UINT64_MAX >> (64 - count) << first % 64;
    }
}

SymbolSet term_guard(const Term *term, const SymbolSet *follow)
{
    SymbolSet passed = symbol_set_intersection(&term->summary->passes, follow);
    return symbol_set_union(&term->summary->consumes, &passed);
}

bool term_reads_pairs(const Pattern *pattern, const Term *set)
{
    for (size_t index = 0; pattern->unicode && index < set->range_count; index++) {
        CharacterRange range = set->ranges[index];
        if (range.end > 0x10000 || (range.end > 0xD800 && range.first < 0xE000))
            return true;
    }
    return false;
}

static uint32_t bounded(uint64_t length)
{
    return (uint32_t)MINIMUM(length, REGEXP_UNBOUNDED);
}

static void summarize_set(const Pattern *pattern, const Term *term, TermSummary *summary)
{
    for (size_t index = 0; index < term->range_count; index++)
        symbol_set_add_range(&summary->consumes, term->ranges[index]);
    summary->shortest = 1;
    summary->longest = term_reads_pairs(pattern, term) ? 2 : 1;
}

static void summarize_sequence(const Term *term, TermSummary *summary)
{
    summary->passes = every_symbol;
    for (const Term *child = term->child; child; child = child->next) {
        const TermSummary *part = child->summary;
        SymbolSet reached = symbol_set_intersection(&summary->passes, &part->consumes);
        summary->consumes = symbol_set_union(&summary->consumes, &reached);
        summary->passes = symbol_set_intersection(&summary->passes, &part->passes);
        summary->shortest = bounded((uint64_t)summary->shortest + part->shortest);
        summary->longest = bounded((uint64_t)summary->longest + part->longest);
        summary->ends_input |= part->ends_input;
    }
}

static void summarize_alternation(const Term *term, TermSummary *summary)
{
    summary->shortest = REGEXP_UNBOUNDED;
    summary->ends_input = true;
    summary->has_optional_groups = summary->has_groups;
    for (const Term *child = term->child; child; child = child->next) {
        const TermSummary *part = child->summary;
        summary->consumes = symbol_set_union(&summary->consumes, &part->consumes);
        summary->passes = symbol_set_union(&summary->passes, &part->passes);
        summary->shortest = MINIMUM(summary->shortest, part->shortest);
        summary->longest = MAXIMUM(summary->longest, part->longest);
        summary->ends_input &= part->ends_input;
    }
}

static void summarize_repeat(const Term *term, TermSummary *summary)
{
    *summary = *term->child->summary;
    summary->shortest = bounded((uint64_t)summary->shortest * term->minimum);
    summary->longest = bounded((uint64_t)summary->longest * term->maximum);
    if (!term->minimum) {
        summary->passes = every_symbol;
        summary->ends_input = false;
        summary->has_optional_groups = summary->has_groups;
    }
}

static void summarize_lookaround(const Term *term, TermSummary *summary)
{
    summary->passes = term->behind || term->negated ? every_symbol : term_guard(term->child, &every_symbol);
    summary->has_optional_groups |= term->negated && summary->has_groups;
    if (term->negated && !term->behind && term->child->kind == TERM_SET) {
        for (size_t word = 0; word < SYMBOL_ABOVE_LATIN1 / 64; word++)
            summary->passes.words[word] = ~term->child->summary->consumes.words[word];
    }
}

static void summarize_term(const Pattern *pattern, const Term *term, TermSummary *summary)
{
    switch (term->kind) {
    case TERM_SET:
        summarize_set(pattern, term, summary);
        break;
    case TERM_SEQUENCE:
        summarize_sequence(term, summary);
        break;
    case TERM_ALTERNATION:
        summarize_alternation(term, summary);
        break;
    case TERM_GROUP:
        *summary = *term->child->summary;
        summary->has_groups = true;
        break;
    case TERM_REPEAT:
        summarize_repeat(term, summary);
        break;
    case TERM_LOOKAROUND:
        summarize_lookaround(term, summary);
        break;
    case TERM_BACKREFERENCE:
        summary->consumes = summary->passes = every_symbol;
        summary->longest = REGEXP_UNBOUNDED;
        break;
    case TERM_LINE_END:
        symbol_set_add(&summary->passes, '\n');
        symbol_set_add(&summary->passes, '\r');
        symbol_set_add(&summary->passes, SYMBOL_ABOVE_LATIN1);
        FALLTHROUGH;
    case TERM_INPUT_END:
        symbol_set_add(&summary->passes, SYMBOL_END_OF_INPUT);
        summary->ends_input = term->kind == TERM_INPUT_END;
        break;
    case TERM_INPUT_START:
    case TERM_LINE_START:
    case TERM_WORD_BOUNDARY:
        summary->passes = every_symbol;
        break;
    }
}

static bool summarize_tree(Pattern *pattern, Term *term, const void *stack_limit)
{
    if (stack_is_exhausted(stack_limit))
        return false;
    TermSummary *summary = ARENA_NEW(&pattern->arena, TermSummary);
    for (Term *child = term->child; child; child = child->next) {
        if (!summarize_tree(pattern, child, stack_limit))
            return false;
        summary->has_groups |= child->summary->has_groups;
        summary->has_optional_groups |= child->summary->has_optional_groups;
    }
    summarize_term(pattern, term, summary);
    term->summary = summary;
    return true;
}

bool pattern_summarize(Pattern *pattern, const void *stack_limit)
{
    return summarize_tree(pattern, pattern->root, stack_limit);
}
