// word_scanner.h: the names, literals and comments of a source, with no parser.
//
// The lexer needs the parser to tell a division from a regular expression, and decodes a literal only when its function
// is compiled. This goes by the token before, so it reads any text in one quick pass: TypeScript and JSX too.
#pragma once

#include "runtime/base/text.h"

typedef enum { WORD_NAME, WORD_NUMBER, WORD_STRING, WORD_REGEXP, WORD_COMMENT } WordKind;

// Without its delimiters. A piece of a template is a string.
typedef struct {
    WordKind kind;
    uint32_t start;
    uint32_t end;
    bool is_key; // It stands as `name` does in `{ name: value }`.
} SourceWord;

typedef void WordVisitor(void *context, SourceWord word);

void words_scan(Text source, WordVisitor *visit, void *context);

// Of a word's value, with its escapes decoded, and a comment's white space left out. Never zero.
uint64_t word_hash(Text source, SourceWord word);
// The same for a value.
uint64_t word_hash_value(Text value);
