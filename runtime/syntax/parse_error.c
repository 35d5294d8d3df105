#include "runtime/syntax/parse_error.h"

#include <stdio.h>

#include "runtime/base/buffer.h"

enum { LONGEST_SUBJECT = 160 }; // In bytes. Leaves room for the rest of every message.

static void append_subject(Buffer *text, Text subject)
{
    size_t limit = text->size + LONGEST_SUBJECT;
    buffer_append_text(text, text_slice(subject, 0, MINIMUM(subject.length, LONGEST_SUBJECT + 1U)));
    if (text->size <= limit)
        return;
    while ((text->bytes[limit] & 0xC0) == 0x80) // Cut between UTF-8 sequences.
        limit--;
    text->size = limit;
    buffer_append_string(text, "...");
}

void parse_error_report(ParseError *error, uint32_t start, uint32_t end, const char *message, Text subject)
{
    if (error->status != PARSE_OK)
        return;
    Buffer text = {0};
    for (const char *at = message; *at; at++) {
        if (*at != '%')
            buffer_append_byte(&text, *at);
        else if (subject.length > 0)
            append_subject(&text, subject);
    }
    *error = (ParseError){PARSE_SYNTAX_ERROR, start, end};
    snprintf(error->message, sizeof(error->message), "%s", buffer_string(&text));
    buffer_free(&text);
}

void parse_error_report_overflow(ParseError *error, uint32_t position)
{
    if (error->status == PARSE_OK)
        *error = (ParseError){PARSE_STACK_OVERFLOW, position, position, "Maximum call stack size exceeded"};
}
