// parser.h: what the three parts of the pattern parser share: parser.c (structure), escapes.c and
// classes.c.
//
// The first error is kept and moves the position to the end, where every loop stops. So no function
// need check for failure, and each returns something harmless.
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/regexp/tree.h"

enum { PATTERN_END = UNICODE_LIMIT }; // What is read past the last character.

typedef struct {
    Term *term;
    Text name;
} NamedReference;

typedef struct {
    Pattern *pattern;
    Text source;
    uint32_t position;
    RegExpFlags flags; // With the modifiers in force.
    bool build_sets;
    bool backward; // Inside a lookbehind.
    const char *error;
    const void *stack_limit;
    size_t set_bytes;

    // An escape's meaning can depend on groups that come later, so these are found by looking ahead.
    uint32_t total_groups; // Zero until then.
    bool has_names;

    const struct OpenDisjunction *disjunction;
    HashMap group_by_name;
    VECTOR(NamedReference) named_references;
} PatternParser;

// A string of a class is its length and then its code points.
typedef const uint32_t *ClassString;

// What a class or a class escape matches. When case is ignored, it is closed over case and its strings
// are canonical.
typedef struct {
    CharacterSet characters;
    VECTOR(ClassString) strings; // None has length one.
    bool may_contain_strings;    // ECMA-262 22.2.1.7, which goes by syntax alone.
} ClassContents;

static inline uint32_t pattern_peek_at(const PatternParser *parser, uint32_t distance)
{
    uint32_t index = parser->position + distance;
    return index < parser->source.length ? text_at(parser->source, index) : PATTERN_END;
}

static inline uint32_t pattern_peek(const PatternParser *parser)
{
    return pattern_peek_at(parser, 0);
}

static inline bool pattern_accept(PatternParser *parser, uint32_t unit)
{
    bool found = pattern_peek(parser) == unit;
    parser->position += found;
    return found;
}

static inline bool pattern_ignores_case(const PatternParser *parser)
{
    return parser->flags & REGEXP_IGNORE_CASE;
}

static inline UnicodeCaseRule pattern_case_rule(const PatternParser *parser)
{
    return parser->pattern->unicode ? UNICODE_CASE_FOLDING : UNICODE_CASE_LEGACY;
}

// parser.c
void pattern_fail(PatternParser *parser, const char *error);
bool pattern_is_too_deep(PatternParser *parser);
uint32_t pattern_take_character(PatternParser *parser, bool join_surrogates);
uint32_t pattern_take_decimal(PatternParser *parser); // At most REGEXP_UNBOUNDED.
void pattern_look_ahead_for_groups(PatternParser *parser);
Term *pattern_new_term(PatternParser *parser, TermKind kind, Term *child);

// escapes.c. Each starts after the backslash, or for a name after the `<`.
Term *pattern_parse_atom_escape(PatternParser *parser);
uint32_t pattern_parse_character_escape(PatternParser *parser, bool in_class);
bool pattern_parse_class_escape(PatternParser *parser, ClassContents *contents, bool in_class); // False if it is none.
Text pattern_parse_group_name(PatternParser *parser);

// classes.c
Term *pattern_parse_class(PatternParser *parser); // After the `[`.
Term *pattern_character_term(PatternParser *parser, uint32_t character);
Term *pattern_set_term(PatternParser *parser, CharacterSet *set);         // Frees the set.
Term *pattern_class_term(PatternParser *parser, ClassContents *contents); // Frees the contents.
void pattern_add_string(PatternParser *parser, ClassContents *contents, const uint32_t *code_points, size_t length);
