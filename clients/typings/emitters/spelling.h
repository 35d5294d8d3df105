// spelling.h: names as TypeScript can read them, whatever a program called its things.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/types/type_text.h"

// Whether `word` is one of `words`, which spaces separate.
bool is_among(const char *word, const char *words);

// An identifier that may name a variable in a module.
bool is_binding_name(const char *name);
// One that may name a class or an interface too.
bool is_type_name(const char *name);

// The nearest binding name: `to-text` gives `toText`, and `class` gives `class_`.
char *binding_name_from(Arena *arena, const char *text);
// The same with a capital.
char *type_name_from(Arena *arena, const char *text);
// `entries` gives `entry`, and `list` gives `listItem`.
char *singular_of(Arena *arena, const char *name);
