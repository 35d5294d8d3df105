// tree.h: a parsed pattern.
//
// The flags i, m and s are already applied: a set holds every case of its characters, `.` is a set,
// and `^` has become one of two assertions. Later passes never ask which modifiers were in force.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/regexp/character_set.h"
#include "runtime/regexp/regexp.h"

#define REGEXP_UNBOUNDED ((uint32_t)INT32_MAX)
#define REGEXP_TOO_DEEP "Stack overflow"
#define REGEXP_TOO_LARGE "Regular expression too large"

typedef enum {
    TERM_SET, // One character. A literal is a set of one.
    TERM_SEQUENCE,
    TERM_ALTERNATION,
    TERM_GROUP, // Capturing. Other groups leave no trace.
    TERM_REPEAT,
    TERM_LOOKAROUND,
    TERM_BACKREFERENCE,
    TERM_INPUT_START,
    TERM_INPUT_END,
    TERM_LINE_START,
    TERM_LINE_END,
    TERM_WORD_BOUNDARY,
} TermKind;

typedef struct Term Term;

struct Term {
    TermKind kind;
    bool negated;     // Of a lookaround or a word boundary.
    bool behind;      // Of a lookaround.
    bool lazy;        // Of a repeat.
    bool ignore_case; // Of a backreference or a word boundary.
    Term *child;      // The body, or the first of a list.
    Term *next;
    union {
        struct {
            const CharacterRange *ranges; // Normalized.
            size_t range_count;
        };
        struct {
            uint32_t minimum;
            uint32_t maximum;
            uint32_t first_group; // The groups inside a repeat.
            uint32_t end_group;
        };
        struct {
            uint32_t group;
            bool by_name; // A reference to whichever of `group` and its namesakes took part.
        };
    };
    const struct TermSummary *summary; // See analysis.h.
};

typedef struct {
    Text name;         // Empty if it has none.
    uint32_t namesake; // The nearest earlier group of the same name, or zero.
} PatternGroup;

typedef struct {
    Arena arena; // Holds the terms, their ranges and the names.
    Term *root;
    VECTOR(PatternGroup) groups; // Starting with group 0.
    bool unicode;
    bool has_names;
    bool has_backreferences;
} Pattern;

// ECMA-262 22.2.1 and B.1.2. Returns NULL or the error. Without `build_sets` the tree is of no use
// but the errors are the same. Either way the caller frees `pattern`.
const char *pattern_parse(Pattern *pattern, Text source, RegExpFlags flags, bool build_sets, const void *stack_limit);
void pattern_tree_free(Pattern *pattern);
