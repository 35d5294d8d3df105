// source_file.h: a script's text as it is now, parsed, with each function tied to what the profile says of it.
//
//   - Every position here is in the present text. A profile's offsets only ever identify a function.
//   - A function keeps its record if its text is the same but for comments and white space. Without the recorded
//     source, it must be the same to the letter.
#pragma once

#include "clients/typings/source/list.h"
#include "protocol/profile/profile.h"
#include "runtime/syntax/parsed_file.h"

enum { NO_ANCHOR = UINT32_MAX };

// `this.name = value`, a field in a class's body, or a variable's declaration.
typedef struct {
    const Name *name;
    uint32_t anchor;
    const Node *value; // Or NULL.
    bool is_static;
    bool is_conditional; // Its statement is not directly in its function's body.
} SourceField;

typedef struct {
    const FunctionTree *tree;        // NULL for an initializer.
    const ProfileFunction *recorded; // NULL if it is new or has changed.
    bool has_changed;                // It ran, but as another text.
    uint32_t anchor;                 // Where its comment belongs. A function that is only passed on has NO_ANCHOR.
    bool is_expression;
    bool is_static;
    const Variable *binding;        // The variable that names it, or its class.
    const Node *class_node;         // For a member or a constructor.
    uint32_t class_anchor;          // For a constructor.
    ARENA_LIST(SourceField) fields; // A constructor has those of its class's body too.
    ARENA_LIST(SourceField) variables;
    ARENA_LIST(SourceField) exports;           // `exports.name = value`.
    ARENA_LIST(const Node *) forwarding_calls; // Those that pass on one of its parameters.
    ARENA_LIST(const Node *) returns;          // The operand of each `return`, which may be NULL.
    ARENA_LIST(const Node *) return_guards;    // For each, the test of the `if` that it stands in, or NULL.
    const Node *returned;                      // The operand of its last `return`.

    uint32_t this_return_count;
    bool returns_value; // In a `return` statement.
    bool computes;      // It returns a sum or the like, or asks for the type of a parameter.
} SourceFunction;

// How the source uses a variable, or the properties of one name.
typedef enum { USED_WITH_KEY = 1, USED_WITH_NAME = 2 } Usage;

typedef struct {
    Text text;
    bool is_lossless; // The text gives the file's bytes again: it was valid UTF-8.
    bool has_changed;
    ParsedFile parsed;
    Syntax *syntax;            // The same as `parsed` has.
    SourceFunction *functions; // As Syntax.functions.
    HashMap by_recorded_start; // From a ProfileFunction's start, plus one.
    HashMap by_binding;        // From a Variable.
    HashMap usages;            // From a Variable, or a property's Name.
    HashMap required;          // From the Name in `const name = require("...")` to the specifier's Name.
    HashMap made_variables;    // From the Name of a variable with a comment and no function literal, to its anchor.
    HashMap top_anchors;       // From the Name of a top-level variable, or in `exports.name = value`, to its anchor.
    HashMap required_members;  // The Name in `const { name } = require("...")`.
    HashMap uses;              // See uses.h, as for the next.
    HashMap calls;
    Arena arena;
} SourceFile;

// Reads `path` if that is a file, and otherwise the recorded source. NULL on failure, with the cause in `error`.
SourceFile *source_file_open(const ProfileScript *script, const char *path, Buffer *error);
void source_file_free(SourceFile *file);

// The function that was recorded at `start`, or the one that took its name. NULL if it is gone.
const SourceFunction *source_function_recorded_at(const SourceFile *file, uint32_t start);
// The function or class that a variable is bound to, or NULL.
const SourceFunction *source_function_bound_to(const SourceFile *file, const Variable *variable);
// Whether a Variable, or the property of a Name, is only ever indexed by computed keys.
bool source_uses_as_map(const SourceFile *file, const void *variable_or_name);

// As the profile spells names, in `arena`. A NULL name is "".
char *name_to_string(Arena *arena, const Name *name);
// The reverse: the file's own Name for a string.
const Name *source_name(SourceFile *file, const char *string);
char *source_function_name(Arena *arena, const SourceFunction *function);

// outline.c: the specifier if the node is `require("specifier")`, or NULL.
Name *required_specifier(const Node *node);
// Fills in what the tree says of each function.
void source_file_outline(SourceFile *file, const void *stack_limit);

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `function`.
#define SOURCE_FOR_EACH_FUNCTION(function, file)                                         \
    for (SourceFunction *function = (file)->functions + 1;                               \
         (function) < (file)->functions + (file)->syntax->functions.count; (function)++) \
        if ((function)->tree)
// NOLINTEND(bugprone-macro-parentheses)
