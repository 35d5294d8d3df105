// regexp.c: flags, and the checks that run before any pattern is compiled.
#include "runtime/regexp/tree.h"

static const char known_letters[] = REGEXP_FLAG_LETTERS;

RegExpFlags regexp_flag_for_letter(uint32_t letter)
{
    return character_is_one_of(letter, known_letters) ? 1U << (strchr(known_letters, (int)letter) - known_letters) : 0;
}

const char *regexp_format_flags(RegExpFlags flags, char letters[sizeof REGEXP_FLAG_LETTERS])
{
    char *end = letters;
    for (; flags; flags &= flags - 1)
        *end++ = known_letters[__builtin_ctz(flags)];
    *end = 0;
    return letters;
}

bool regexp_parse_flags(Text letters, RegExpFlags *flags)
{
    *flags = 0;
    for (uint32_t index = 0; index < letters.length; index++) {
        RegExpFlags flag = regexp_flag_for_letter(text_at(letters, index));
        if (!flag || *flags & flag)
            return false;
        *flags |= flag;
    }
    return (*flags & REGEXP_EITHER_UNICODE) != REGEXP_EITHER_UNICODE;
}

const char *regexp_check_pattern(Text source, RegExpFlags flags, const void *stack_limit)
{
    Pattern pattern;
    const char *error = pattern_parse(&pattern, source, flags, false, stack_limit);
    pattern_tree_free(&pattern);
    return error;
}

void regexp_format_error(Buffer *message, Text pattern, RegExpFlags flags, const char *error)
{
    buffer_append_string(message, "Invalid regular expression: /");
    buffer_append_text(message, pattern);
    char letters[sizeof REGEXP_FLAG_LETTERS];
    buffer_format(message, "/%s: %s", regexp_format_flags(flags, letters), error);
}

bool regexp_check_literal(Text pattern, Text flag_letters, const void *stack_limit, Buffer *message)
{
    RegExpFlags flags;
    if (!regexp_parse_flags(flag_letters, &flags)) {
        buffer_append_string(message, "Invalid regular expression flags");
        return false;
    }
    const char *error = regexp_check_pattern(pattern, flags, stack_limit);
    if (error)
        regexp_format_error(message, pattern, flags, error);
    return !error;
}
