// jsdoc_syntax.h: a type of JSDoc, respelt in TypeScript's syntax. What is TypeScript already stays as it is.
#pragma once

#include "runtime/base/arena.h"

typedef struct {
    const char *text; // NULL if the result is no type.
    bool is_vague;    // It says `*`, `Object`, `Function` or a bare `Array` somewhere.
} Respelling;

// The marks of a whole parameter, `...T` and `T=`, are dropped.
Respelling jsdoc_respell(Arena *arena, const char *type);
// Whether the text is TypeScript of which nothing is left to run.
bool is_only_types(const char *code);
