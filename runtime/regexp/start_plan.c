// start_plan.c: works out where a match can start, so that a search may skip all other positions.
#include "runtime/regexp/analysis.h"

// A set of distances from the start of a match, a bit for each. FAR stands for all that lie past the prefix.
typedef uint32_t Offsets;
enum { FAR = 1 << PREFIX_CAPACITY, MAXIMUM_STEPS = 2000, MAXIMUM_DEPTH = 32 };

typedef struct {
    SymbolSet symbols[PREFIX_CAPACITY];
    int steps; // Nested repeats multiply the work, so it is rationed.
} PrefixWalk;

static Offsets note_symbols(PrefixWalk *walk, Offsets offsets, const SymbolSet *symbols)
{
    for (int offset = 0; offset < PREFIX_CAPACITY; offset++) {
        if (offsets >> offset & 1)
            walk->symbols[offset] = symbol_set_union(&walk->symbols[offset], symbols);
    }
    return (offsets << 1 & (2 * FAR - 1)) | (offsets & FAR);
}

static Offsets note_anything(PrefixWalk *walk, Offsets offsets)
{
    Offsets onwards = (offsets | -offsets) & (2 * FAR - 1);
    note_symbols(walk, onwards, &every_symbol);
    return onwards;
}

static Offsets walk_term(PrefixWalk *walk, const Term *term, Offsets offsets, int depth);

static Offsets walk_repeat(PrefixWalk *walk, const Term *term, Offsets offsets, int depth)
{
    // After so many rounds, a further one changes nothing.
    uint32_t required = MINIMUM(term->minimum, PREFIX_CAPACITY);
    uint32_t optional = MINIMUM(term->maximum - term->minimum, PREFIX_CAPACITY);
    while (required--)
        offsets = walk_term(walk, term->child, offsets, depth);
    for (Offsets fresh = offsets; fresh && optional--; offsets |= fresh)
        fresh = walk_term(walk, term->child, fresh, depth) & ~offsets;
    return offsets;
}

// Notes what `term` may consume when it starts at one of `offsets`, and returns where it may end.
// The match is taken to start past position zero, where `^` always fails.
static Offsets walk_term(PrefixWalk *walk, const Term *term, Offsets offsets, int depth)
{
    if (!(offsets & ~FAR))
        return offsets;
    if (++walk->steps > MAXIMUM_STEPS || depth > MAXIMUM_DEPTH)
        return note_anything(walk, offsets);
    Offsets ends = 0;
    switch (term->kind) {
    case TERM_SET:
        ends = note_symbols(walk, offsets, &term->summary->consumes);
        return term->summary->longest == 2 ? ends | note_symbols(walk, ends, &term->summary->consumes) : ends;
    case TERM_SEQUENCE:
    case TERM_GROUP:
        for (const Term *child = term->child; child && offsets & ~FAR; child = child->next)
            offsets = walk_term(walk, child, offsets, depth + 1);
        return offsets;
    case TERM_ALTERNATION:
        for (const Term *child = term->child; child; child = child->next)
            ends |= walk_term(walk, child, offsets, depth + 1);
        return ends;
    case TERM_REPEAT:
        return walk_repeat(walk, term, offsets, depth + 1);
    case TERM_BACKREFERENCE:
        return note_anything(walk, offsets);
    case TERM_INPUT_START:
        return 0;
    default:
        return offsets;
    }
}

// Higher for a unit that ordinary text has less of.
static int rarity(uint32_t unit)
{
    if (character_is_one_of(unit, " etaoinsr"))
        return 1;
    if (unit - 'a' < 26 || unit - '0' < 10 || character_is_one_of(unit, "\"',./:=-"))
        return 2;
    return 3;
}

static void record_offset(RegExpStart *start, int offset, const SymbolSet *symbols)
{
    uint32_t count = 0;
    uint32_t symbol = 0;
    for (uint32_t word = 0; word < SYMBOL_SET_WORDS; word++) {
        for (uint64_t bits = symbols->words[word]; bits; bits &= bits - 1, count++) {
            symbol = word * 64 + (uint32_t)__builtin_ctzll(bits);
            start->prefix_offsets[symbol] |= 1 << offset;
        }
    }
    bool is_landmark = count == 1 && symbol < SYMBOL_ABOVE_LATIN1;
    if (is_landmark && (start->landmark_offset < 0 || rarity(symbol) > rarity(start->landmark))) {
        start->landmark_offset = offset;
        start->landmark = (uint8_t)symbol;
    }
}

void pattern_plan_start(const Pattern *pattern, RegExpStart *start)
{
    const TermSummary *summary = pattern->root->summary;
    PrefixWalk walk = {0};
    Offsets ends = walk_term(&walk, pattern->root, 1, 0);
    *start = (RegExpStart){
        .only_at_zero = !ends,
        .furthest_from_end = summary->ends_input ? summary->longest : REGEXP_UNBOUNDED,
        .prefix_length = ends ? (uint32_t)__builtin_ctz(ends) : 0,
        .landmark_offset = -1,
    };
    for (int offset = 0; offset < (int)start->prefix_length; offset++)
        record_offset(start, offset, &walk.symbols[offset]);
}

const Term *pattern_leading_run(const Pattern *pattern)
{
    // A backreference could tell where in the run the match started.
    if (pattern->has_backreferences)
        return NULL;
    const Term *term = pattern->root;
    while (term && (term->kind == TERM_SEQUENCE || term->kind == TERM_GROUP))
        term = term->child;
    bool is_run = term && term->kind == TERM_REPEAT && term->maximum == REGEXP_UNBOUNDED;
    return is_run && term->child->kind == TERM_SET ? term->child : NULL;
}
