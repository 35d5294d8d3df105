// regexp.h: regular expressions, from pattern to match. Nothing here knows a JavaScript value.
//
// A pattern is parsed to a tree (tree.h), compiled to bytecode (program.h), and run by a
// backtracking matcher.
//   - A program never changes once compiled, and does not refer to its source.
//   - Matching does not recurse in C, and allocates only when its backtrack stack must grow.
//   - Every position is an offset in UTF-16 units.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/base/text.h"

// In the order of their letters in REGEXP_FLAG_LETTERS.
enum {
    REGEXP_HAS_INDICES = 1 << 0,
    REGEXP_GLOBAL = 1 << 1,
    REGEXP_IGNORE_CASE = 1 << 2,
    REGEXP_MULTILINE = 1 << 3,
    REGEXP_DOT_ALL = 1 << 4,
    REGEXP_UNICODE = 1 << 5,
    REGEXP_UNICODE_SETS = 1 << 6,
    REGEXP_STICKY = 1 << 7,
    REGEXP_EITHER_UNICODE = REGEXP_UNICODE | REGEXP_UNICODE_SETS,
};
typedef uint32_t RegExpFlags;

#define REGEXP_FLAG_LETTERS "dgimsuvy"

enum {
    REGEXP_MAXIMUM_GROUPS = 32767,
    REGEXP_MAXIMUM_PROGRAM_BYTES = 64 << 20,
    REGEXP_MAXIMUM_BACKTRACK_BYTES = 256 << 20,
};

RegExpFlags regexp_flag_for_letter(uint32_t letter); // Or zero.
const char *regexp_format_flags(RegExpFlags flags, char letters[sizeof REGEXP_FLAG_LETTERS]);

// False for an unknown or repeated letter, and for `u` with `v`.
bool regexp_parse_flags(Text letters, RegExpFlags *flags);

// NULL for a valid pattern, or else a constant phrase such as "Nothing to repeat". Builds no
// character sets. Nesting is refused when the C stack reaches `stack_limit`.
const char *regexp_check_pattern(Text source, RegExpFlags flags, const void *stack_limit);

// Appends the whole message of the SyntaxError for such a phrase.
void regexp_format_error(Buffer *message, Text pattern, RegExpFlags flags, const char *error);

// The early errors of a literal. When it is not valid, appends the SyntaxError's whole message.
bool regexp_check_literal(Text pattern, Text flag_letters, const void *stack_limit, Buffer *message);

typedef struct RegExpProgram RegExpProgram;

// NULL on failure, with a constant phrase in `error`.
RegExpProgram *regexp_compile(Text source, RegExpFlags flags, const void *stack_limit, const char **error);
void regexp_free(RegExpProgram *program);

typedef struct {
    uint32_t group_count; // The whole match counts, as group 0.
    const Text *names;    // One for each group, empty if it has none. NULL if no group has a name.
    size_t size;          // Bytes of malloc memory that the program holds.
} RegExpInfo;

static inline const RegExpInfo *regexp_info(const RegExpProgram *program)
{
    return (const RegExpInfo *)program;
}

// The working memory of matches, kept from one to the next. All zero is ready for use.
typedef struct {
    // After a match: the start and end of each group, or -1. They hold until the next match.
    int32_t *captures;
    size_t register_capacity;
    struct RegExpChoice *stack;
    size_t stack_capacity;

    // If set, called now and then during a long match, which it ends by returning false. It may
    // start other matches on the same matcher.
    bool (*poll)(void *context);
    void *poll_context;
} RegExpMatcher;

typedef enum {
    REGEXP_NO_MATCH,
    REGEXP_MATCH,
    REGEXP_STACK_OVERFLOW, // More than REGEXP_MAXIMUM_BACKTRACK_BYTES were needed.
    REGEXP_INTERRUPTED,
} RegExpOutcome;

// The first match at or, unless the program is sticky, after `start`, which is at most the length.
RegExpOutcome regexp_match(RegExpMatcher *matcher, const RegExpProgram *program, Text subject, uint32_t start);
void regexp_matcher_free(RegExpMatcher *matcher);
