// replacement.h: builds the result of `replace` from its matches, wherever they came from.
#pragma once

#include "runtime/builtins/string/string.h"

typedef enum {
    REPLACE_WITH_TEXT,
    REPLACE_WITH_TEMPLATE, // It has a `$`.
    REPLACE_WITH_FUNCTION,
} ReplacementKind;

typedef struct {
    String *subject; // Flat.
    Value replacer;  // A function, or a flat string.
    ReplacementKind kind;
    uint32_t consumed; // How much of the subject has been copied or replaced.
    StringBuilder builder;
} Replacement;

enum { REPLACER_EXTRA_ARGUMENTS = 3 }; // The position, the subject and the groups.

// Group 0 is the whole match. A function needs `captures`; a template makes do with `spans`.
typedef struct {
    uint32_t position;
    uint32_t length;
    uint32_t group_count;
    const int32_t *spans;
    Value *captures; // Strings or undefined, with room for REPLACER_EXTRA_ARGUMENTS after them.
    Value groups;    // Undefined if no group has a name. An object, for a template.
} ReplacedMatch;

Value replacement_start(Vm *vm, Replacement *replacement, String *subject, Value replacer);

// A match that starts before the end of the previous one is worked out, and then dropped.
Value replacement_add(Replacement *replacement, const ReplacedMatch *match);
Value replacement_finish(Replacement *replacement);
