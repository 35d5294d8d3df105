// regexp.c: flags, and the checks that run before any pattern is compiled.
#include "runtime/regexp/tree.h"

bool regexp_parse_flags(Text letters, RegExpFlags *flags)
{
    static const char known[] = REGEXP_FLAG_LETTERS;
    *flags = 0;
    for (uint32_t index = 0; index < letters.length; index++) {
        uint16_t letter = text_at(letters, index);
        const char *found = letter < 0x80 ? memchr(known, letter, sizeof known - 1) : NULL;
        if (!found || *flags & (1U << (found - known)))
            return false;
        *flags |= 1U << (found - known);
    }
    return (*flags & REGEXP_EITHER_UNICODE) != REGEXP_EITHER_UNICODE;
}

const char *regexp_check_pattern(Text source, RegExpFlags flags, const void *stack_limit)
{
    Pattern pattern;
    const char *error = pattern_parse(&pattern, source, flags, false, stack_limit);
    pattern_free(&pattern);
    return error;
}

void regexp_format_error(Buffer *message, Text pattern, RegExpFlags flags, const char *error)
{
    buffer_append_string(message, "Invalid regular expression: /");
    buffer_append_text(message, pattern);
    buffer_append_byte(message, '/');
    for (unsigned bit = 0; flags >> bit; bit++) {
        if (flags >> bit & 1)
            buffer_append_byte(message, REGEXP_FLAG_LETTERS[bit]);
    }
    buffer_format(message, ": %s", error);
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
