// parsed_file.h: a user's file with all its trees, for tools that read it. It may be JavaScript, JSX or TypeScript.
#pragma once

#include "runtime/syntax/typescript/typescript.h"

typedef struct {
    Syntax *syntax; // Its source has the file's offsets, but is only an outline of a file that is not JavaScript.
    SyntaxTree tree;
    TypeScript types; // All zero for JavaScript.
} ParsedFile;

bool file_name_is_typescript(const char *name);
// Whether its extension is one of JavaScript's or TypeScript's.
bool file_name_is_code(const char *name);

// `text` is borrowed. Its language is told by `name`, which may be NULL. On failure there is nothing to free.
bool parsed_file_open(ParsedFile *file, Text text, const char *name, ParseGoal goal, ParseError *error);
void parsed_file_close(ParsedFile *file);

// How deep a walk over its trees may recurse on this thread. See stack_is_exhausted.
const void *parsed_file_stack_limit(void);
