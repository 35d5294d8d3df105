// typist.h: what the files that put types into a source share.
//
// The source is gone through twice, as printer.h asks, and only the second pass's edits are kept.
#pragma once

#include "clients/typings/emitters/printer.h"
#include "clients/typings/emitters/typescript/typed_source.h"
#include "clients/typings/source/doc_comment.h"
#include "clients/typings/source/uses.h"

// What is left of a tag once its type is in the syntax.
typedef enum { KEEP_TAG, KEEP_NAME_AND_PROSE, KEEP_PROSE, KEEP_NOTHING } Remainder;

typedef struct {
    Printer printer; // First, so that the printer's callback finds the rest.
    SourceFile *file;
    const Renames *renames; // NULL if the file is TypeScript already.
    bool replaces_any;
    Edits *edits;
    Overruled *overruled;
    Buffer text;                      // Where the printer writes.
    Buffer imports;                   // Lines for the top of the file.
    Buffer definitions;               // Likewise: those of comments that stand inside a statement.
    const char *indent;               // One level, as the file has it.
    Signature **signatures;           // As SourceFile.functions. NULL for one that gets no observed types.
    HashMap annotations;              // From where a binding starts, plus one, to its Annotation.
    HashMap typed_places;             // Where a cast's subject or an annotated function's `(` starts, plus one.
    HashMap member_names;             // Each Name that follows a dot or is a key.
    HashMap remainders;               // From where a tag starts.
    ARENA_LIST(const Use *) subjects; // The nodes that may get a type, outer ones first.
} Typist;

static inline Arena *typist_arena(Typist *typist)
{
    return &typist->printer.inference.arena;
}

// typist.c. What was printed since the last call.
const char *typist_take(Typist *typist);
// Inserts that.
void typist_insert(Typist *typist, uint32_t position);
// The same text, whose lines are indented by two spaces a level, as the line at `position` would be continued.
const char *typist_take_lines(Typist *typist, uint32_t position);
// The first position from `position` on that is neither white space nor in a comment.
uint32_t typist_skip_trivia(const Typist *typist, uint32_t position);
// Zero past the end.
uint16_t typist_unit_at(const Typist *typist, uint32_t position);
// Whether a form is worth writing: null alone says only that the run saw no real value.
bool form_is_telling(const Form *form);

// written_types.c. A tag's type in TypeScript's syntax, or NULL if it has none that can be read. `tag` may be NULL.
const char *written_type(Typist *typist, const DocComment *doc, const DocTag *tag);
// Prints the tag's type, or `observed` where that is sharper or the tag is missing or false, and notes the tag as
// moved. `seen` is what the tag is held against. Any of these may be NULL. False if there is nothing to print.
typedef struct {
    const DocComment *doc;
    const DocTag *tag;
    Form *observed;
    const Type *seen;
    Hint hint;
    bool is_rest;
} TypeSources;
bool print_best_type(Typist *typist, TypeSources sources);
// `<T extends U>` from the comment's @template tags. False if it has none.
bool print_written_variables(Typist *typist, const DocComment *doc, const char *closing);
// A tag like `@this {T}`, which doc_comment.h does not know, with its type. Or NULL.
const DocTag *written_tag(Typist *typist, const DocComment *doc, const char *word);
bool tag_is_optional(const DocTag *tag);
bool tag_has_default(Typist *typist, const DocTag *tag);
void typist_move_tag(Typist *typist, const DocTag *tag, Remainder remainder);
// What follows the tag's type and name, on one line.
const char *tag_prose(Typist *typist, const DocComment *doc, const DocTag *tag);

// typed_comments.c. Each takes its type from a comment.
void type_variables(Typist *typist, const Use *use);
void type_cast(Typist *typist, const Node *node);
// Makes declarations of @typedef, @callback and @import, and takes the moved tags out of every comment.
void rewrite_comments(Typist *typist);

// typed_functions.c. NULL if it is typed by its context, or the run says nothing of it.
Signature *infer_own_signature(Typist *typist, const Use *use);
void type_function(Typist *typist, const Use *use);

// typed_classes.c
void type_class(Typist *typist, const Use *use);
// The name of a constructor function's instances, or NULL if it is none.
const char *instance_name(Typist *typist, const SourceFunction *function);
// The interface of that name.
void type_constructor_function(Typist *typist, const Use *use);

// type_imports.c
void print_imported_class(Printer *printer, TypeClass *class, Origin origin, bool as_value);
// `export type { A };` for the classes that a CommonJS file exports, which other files import as types.
void print_type_exports(Typist *typist);
