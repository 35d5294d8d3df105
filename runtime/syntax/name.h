// name.h: the identifiers and strings of one script, each stored once.
//
// Within one table, equal texts are one Name, so names compare by address. A name's text may point
// into the source, and lives as long as the table.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/base/text.h"

typedef struct Variable Variable;

typedef struct Name {
    Text text;           // A private name includes its `#`.
    void *engine_string; // Never touched here: the engine may cache its own string in it.
    uint32_t hash;       // text_hash(text).

    // The rest is the parser's own.
    uint8_t token;       // The TokenKind of this word.
    bool is_implicit;    // A function declares it on first use: `arguments`, `this` and their like.
    bool is_free;        // During analysis: already listed as a free name.
    bool is_free_target; // During analysis: and assigned.
    Variable *visible;   // During analysis: the innermost variable of this name.
} Name;

typedef struct {
    Name **slots;
    uint32_t capacity; // Zero or a power of two.
    uint32_t count;
    Arena arena;
} NameTable;

// The name for `text`, which must outlive the table.
Name *name_intern(NameTable *table, Text text);
// The same for a text that need not.
Name *name_intern_copy(NameTable *table, Text text);
void name_table_free(NameTable *table);

// Also for names of different tables, such as those of an eval and of its caller.
static inline bool name_equals(const Name *a, const Name *b)
{
    return a == b || (a->hash == b->hash && text_equals(a->text, b->text));
}

static inline bool name_is(const Name *name, const char *ascii)
{
    return text_equals(name->text, text_from_ascii(ascii));
}
