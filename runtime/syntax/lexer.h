// lexer.h: source text to tokens, one at a time.
//
//   - The lexer knows nothing of strictness or of the grammar. The parser asks it to read a `/` again
//     as a regular expression, and a `}` as the rest of a template.
//   - Scanning only checks a literal. Its value is worked out when the parser asks, which the first
//     pass over a function seldom does.
//   - After an error every token is TOKEN_END, so the parser unwinds without testing each result.
#pragma once

#include "runtime/syntax/parser.h"
#include "runtime/syntax/token.h"

#define MESSAGE_INVALID_TOKEN "Invalid or unexpected token"
#define NO_UNIT UINT32_MAX

typedef VECTOR(uint16_t) Units;

typedef struct {
    Token token;           // The next one that the parser has not consumed.
    uint32_t previous_end; // Of the one before.
    Text source;           // Cut off at the end of what is being parsed.
    Syntax *syntax;
    ParseError *error;
    bool collects_comments;
    Units scratch;
} Lexer;

void lexer_advance(Lexer *lexer);
// Continues at `position`, as if a token had ended there.
void lexer_seek(Lexer *lexer, uint32_t position);
// The token that comes `distance` after the current one.
Token lexer_peek(Lexer *lexer, unsigned distance);

// Reports an error (see parse_error_report) and ends the tokens.
void lexer_fail(Lexer *lexer, uint32_t start, uint32_t end, const char *message, Text subject);
void lexer_stop(Lexer *lexer);

static inline bool lexer_has_failed(const Lexer *lexer)
{
    return lexer->error->status != PARSE_OK;
}

// NO_UNIT past the end.
static inline uint32_t lexer_unit(const Lexer *lexer, uint32_t position)
{
    return position < lexer->source.length ? text_at(lexer->source, position) : NO_UNIT;
}

// lexer_literals.c. Each scans the token that begins at token.start, and sets its kind and end.
void lexer_scan_unusual_word(Lexer *lexer); // Private, escaped or not ASCII; or else an error.
void lexer_scan_number(Lexer *lexer);
void lexer_scan_string(Lexer *lexer);
void lexer_scan_template(Lexer *lexer);
// Returns the position of the closing slash.
uint32_t lexer_scan_regexp(Lexer *lexer);

// The value of the current token.
double lexer_number_value(Lexer *lexer);
Name *lexer_bigint_digits(Lexer *lexer, uint32_t *radix);
Name *lexer_string_value(Lexer *lexer); // Also a template piece's cooked text.
Name *lexer_raw_template_value(Lexer *lexer);
