// doc_comment.h: JSDoc comments: which one belongs to a declaration, and its tags.
#pragma once

#include "clients/typings/source/source_file.h"

typedef enum {
    TAG_OTHER,
    TAG_PARAM,
    TAG_RETURNS,
    TAG_TYPE,
    TAG_TEMPLATE,
    TAG_TYPEDEF,
    TAG_CALLBACK,
    TAG_PROPERTY,
    TAG_OVERLOAD, // From here on, they have no type and no name.
    TAG_INHERIT,
    TAG_CLASS,
} TagKind;

typedef struct {
    TagKind kind;
    uint32_t start;    // Of the `@`.
    uint32_t word_end; // After `@param`.
    uint32_t head_end; // After its type and its name.
    const char *type;  // What stands between the braces, or NULL.
    const char *name;  // Never NULL. For `@template`, the whole list of names.
    bool is_optional;  // The name is in brackets.
} DocTag;

typedef struct DocComment {
    const Comment *comment;
    const char *description; // Its lines before the first tag, without their stars.
    ARENA_LIST(DocTag) tags;
    const struct DocComment *overloads; // The first of the `@overload` comments before it; in those, the next.
} DocComment;

// NULL if it does not begin with `/**`.
DocComment *doc_comment_parse(Arena *arena, const SourceFile *file, const Comment *comment);
// The comment of the declaration at `anchor`, or NULL.
const DocComment *doc_comment_at(Arena *arena, const SourceFile *file, uint32_t anchor);
const DocComment *doc_comment_of(Arena *arena, const SourceFile *file, const SourceFunction *function);

// What it says but for types: its description, and the tags that explain something. "" for a NULL comment.
const char *doc_comment_prose(Arena *arena, const SourceFile *file, const DocComment *doc);

// The comment that only white space parts from `position`, or NULL.
const Comment *comment_before(const SourceFile *file, uint32_t position);

// Each gives NULL if there is no such tag, or no comment.
const DocTag *doc_find(const DocComment *doc, TagKind kind);
// The `@param` at a position, not counting those like `options.name`.
const DocTag *doc_parameter_at(const DocComment *doc, size_t index);
// The `@param` of a function's parameter: by its name, or else by its position if that tag names no other.
const DocTag *doc_parameter_of(Arena *arena, const DocComment *doc, const FunctionTree *tree, size_t index);

// A parameter without its default or its dots: an IDENTIFIER or a pattern.
const Node *parameter_target(const Node *parameter);
