// reading.h: what the files of the TypeScript reader share. Private to runtime/syntax/typescript.
//
// They keep grammar.h's rule: after an error the tokens end, and a parse function still returns a node.
#pragma once

#include "runtime/syntax/typescript/hooks.h"
#include "runtime/syntax/typescript/typescript.h"

// The range is blanked but for its line breaks, and `text` is written over its start. What does not fit is inserted.
typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t order; // Among those that start at one place.
    Text text;
} Edit;

typedef VECTOR(Name *) Names;

// The statements of a namespace, or of the file.
typedef struct Container {
    struct Container *outer;
    Name *name;       // NULL for the file.
    uint32_t level;   // TypeScriptReader.level of its own statements.
    bool has_values;  // It holds more than types.
    uint64_t path_id; // The same for all declarations of one namespace.
} Container;

typedef struct TypeScriptReader {
    TypeScriptMode mode;
    TypeScript *result;
    VECTOR(Edit) edits;
    VECTOR(TypeNode *) pending; // The items of the lists being built.
    HashMap dead_ends;          // See attempt_begin.
    uint32_t attempt_depth;

    Container *container;
    uint32_t level;    // How deep the current statement lies in others.
    HashMap declared;  // The names that an enum or a namespace would merge with: see values.c.
    HashMap members;   // A namespace's path_id to the Names that it has exported so far.
    uint64_t list_ids; // The last id that was given to a list of statements.
    uint64_t list_id;
    uint32_t list_end; // Where the latest statement ended.

    uint32_t class_start;   // After the `{` of the innermost class.
    uint32_t signature_end; // Of the latest function that had no body.
    bool forbids_conditional;
} TypeScriptReader;

// reading.c: words, edits and attempts.
bool at_word(const Parser *parser, const char *word);
bool accept_word(Parser *parser, const char *word);
// Whether `word` is here, and an identifier follows on its line.
bool at_word_before_name(Parser *parser, const char *word);
Name *parse_word(Parser *parser);
void refuse_syntax(Parser *parser, uint32_t start, uint32_t end, const char *message);

void edit_blank(Parser *parser, uint32_t start); // Up to the end of the last token.
void edit_replace(Parser *parser, uint32_t start, uint32_t end, const char *utf8);
// Blanks from `start` in place of the edits from `first_edit` on, and keeps the neighbours from running together.
void edit_remove(Parser *parser, size_t first_edit, uint32_t start, uint32_t previous_end);
// Whether the current token would continue an expression on the line before.
bool at_continuation(const Parser *parser);
void append_name(Buffer *out, const Name *name);

// A reading that may turn out wrong: `a < b` as type arguments, or `(a)` as parameters.
typedef enum { ATTEMPT_ARROW, ATTEMPT_TYPE_ARGUMENTS, ATTEMPT_FUNCTION_TYPE, ATTEMPT_CONSTRAINT } AttemptKind;

typedef struct {
    uint64_t key;
    Token token;
    uint32_t previous_end;
    size_t edit_count;
    size_t annotation_count;
    size_t declaration_count;
    CoverError cover;
} Attempt;

// False if it has failed here before, which keeps nested attempts from taking exponential time.
bool attempt_begin(Parser *parser, Attempt *attempt, AttemptKind kind);
void attempt_rule_out(Parser *parser, uint32_t position, AttemptKind kind);
// Returns whether it holds. If not, the parser is back where it began.
bool attempt_end(Parser *parser, const Attempt *attempt, bool is_right);

TypeNode *type_node_new(Parser *parser, TypeNodeKind kind, uint32_t start);
TypeNode *type_node_finish(const Parser *parser, TypeNode *node);
void type_node_push(Parser *parser, TypeNode *node);
TypeNodeList type_node_take_list(Parser *parser, size_t first);
void note_annotation(Parser *parser, Annotation annotation);
void note_declaration(Parser *parser, TypeNode *node);
TypeNodeList take_declarations(Parser *parser, size_t first); // For the namespace that they are in.

// types.c
TypeNode *parse_type(Parser *parser);
TypeNode *parse_result_type(Parser *parser); // It may be a predicate.
TypeNode *parse_type_reference(Parser *parser);
bool at_type_list(const Parser *parser);
TypeNodeList parse_type_arguments(Parser *parser);
TypeNodeList parse_type_parameters(Parser *parser); // Empty if there are none.

// members.c
TypeNode *parse_object_type(Parser *parser);
TypeNode *parse_type_member(Parser *parser);
void parse_parameter_types(Parser *parser, TypeNode *function);
TypeNode *parse_signature_type(Parser *parser); // `<T>(a: T): T`
bool at_index_signature(Parser *parser);
bool at_modifier(Parser *parser);
// An expression whose value nothing needs. Gives its type if it is a literal, and otherwise NULL.
TypeNode *skip_expression(Parser *parser);

// ambient.c
bool at_type_declaration(Parser *parser); // `type`, `interface` or `declare`.
// One declaration that has no code, which is noted.
void parse_ambient_statement(Parser *parser, bool is_exported, bool is_default);
bool at_namespace(Parser *parser);

// imports.c. Each reads a whole statement, and returns whether it leaves nothing at run time.
bool parse_typed_import(Parser *parser, uint32_t start, bool is_exported, bool is_ambient);
bool at_export_list(Parser *parser); // After `export`.
bool parse_typed_export_list(Parser *parser);

// values.c: declarations that have code. `start` is that of the statement, with any `export`.
void parse_enum(Parser *parser, uint32_t start, bool is_exported);
bool parse_namespace(Parser *parser, uint32_t start, bool is_exported); // False if it holds only types.
bool note_value_name(Parser *parser, const Name *name);                 // Whether it is the first of that name.
void export_from_namespace(Parser *parser, Node *declaration);

// classes.c
void parse_decorators(Parser *parser);

// jsx.c
Node *parse_jsx(Parser *parser);

static inline bool reader_is_outlining(const Parser *parser)
{
    return parser->typescript->mode >= TYPESCRIPT_OUTLINE;
}
