// analysis.h: what can be known about a pattern without a subject.
//
// Every answer errs on the side of "may match", so the compiler can use it to leave out work that
// is sure to fail, and for nothing else.
#pragma once

#include "runtime/regexp/program.h"
#include "runtime/regexp/tree.h"

enum { SYMBOL_SET_WORDS = (SYMBOL_KINDS + 63) / 64 };

typedef struct {
    uint64_t words[SYMBOL_SET_WORDS];
} SymbolSet;

extern const SymbolSet every_symbol;

static inline bool symbol_set_has(const SymbolSet *set, uint32_t symbol)
{
    return set->words[symbol / 64] >> symbol % 64 & 1;
}

SymbolSet symbol_set_union(const SymbolSet *a, const SymbolSet *b);
bool symbol_sets_overlap(const SymbolSet *a, const SymbolSet *b);

// Of a term that is matched forwards. Lengths are in units, and stop at REGEXP_UNBOUNDED.
typedef struct TermSummary {
    SymbolSet consumes; // What it may consume first.
    SymbolSet passes;   // What may come next when it matches without consuming.
    uint32_t shortest;
    uint32_t longest;
    bool ends_input; // Every match of it stops at the end of the subject.
    bool has_groups;
    bool has_optional_groups; // It can match and leave one of its groups unset.
} TermSummary;

// Gives every term its summary. False if the stack ran out.
bool pattern_summarize(Pattern *pattern, const void *stack_limit);

// The symbols at which `term` may match, and then whatever starts with one of `follow`.
SymbolSet term_guard(const Term *term, const SymbolSet *follow);

// Whether a set can tell a surrogate pair from its halves.
bool term_reads_pairs(const Pattern *pattern, const Term *set);

// Fills in all of `start` but its classes.
void pattern_plan_start(const Pattern *pattern, RegExpStart *start);

// The set of RegExpStart.leading_run, or NULL.
const Term *pattern_leading_run(const Pattern *pattern);
