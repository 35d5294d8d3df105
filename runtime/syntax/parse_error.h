// parse_error.h: why a source was refused. The first error stands, and later ones are dropped.
#pragma once

#include "runtime/base/text.h"

typedef enum {
    PARSE_OK,
    PARSE_SYNTAX_ERROR,
    PARSE_STACK_OVERFLOW, // To be thrown as a RangeError.
    PARSE_UNSUPPORTED,    // Valid TypeScript that cannot be erased.
} ParseStatus;

typedef struct {
    ParseStatus status;
    uint32_t start; // The offending text.
    uint32_t end;
    char message[256]; // UTF-8, worded as V8's.
} ParseError;

// `subject` takes the place of a `%` in the message, cut short if it is long.
void parse_error_report(ParseError *error, uint32_t start, uint32_t end, const char *message, Text subject);
void parse_error_report_overflow(ParseError *error, uint32_t position);
