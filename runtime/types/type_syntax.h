// type_syntax.h: TypeScript's rules for keys, strings, unions and parentheses, for whoever writes a type as text.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/base/vector.h"

// Whether TypeScript reads it as one name. A reserved word counts.
bool is_identifier(const char *name);
bool is_identifier_unit(uint16_t unit, bool is_first);

// A string literal that ends no comment and no line.
void type_text_append_quoted(Buffer *out, const char *string);
// A property key as it stands in a type: bare if it is an identifier, and quoted if not.
void type_text_append_key(Buffer *out, const char *key);

// How loosely the text of a type holds together, from the tightest.
typedef enum {
    BINDS_TIGHTLY,     // It may stand before `[]`.
    BINDS_AS_UNION,    // It may be a member of a union. `typeof T` and `readonly T[]` count as this too.
    BINDS_AS_FUNCTION, // It must stand alone.
} TypeBinding;

// Puts the text from `start` on in parentheses, if it binds more loosely than its place allows.
void type_text_enclose(Buffer *out, size_t start, TypeBinding binding, TypeBinding allowed);

typedef struct {
    size_t start;
    size_t size;
    TypeBinding binding;
} MemberText;

// A union being written to `out`, with the rest zero at first. A member that reads like an earlier one is left out.
typedef struct {
    Buffer *out;
    MemberText last; // Its writer sets the binding, unless that is tight.
    bool has_last;
    VECTOR(MemberText) earlier;
} UnionText;

// Call it before writing each member.
void union_text_next(UnionText *text);
// Puts in the bars and parentheses, and frees `text`.
TypeBinding union_text_finish(UnionText *text);
