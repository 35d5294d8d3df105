// grammar.h: what the files of the recursive-descent parser share. Private to runtime/syntax.
//
//   - A parse function starts at its construct's first token and returns a node, never NULL. After an
//     error the tokens end, every loop stops, and the half-built tree is thrown away unread.
//   - The parser builds no scopes. That is left to the analysis (analysis.h), so an expression that
//     turns out to be a pattern or an arrow's parameters needs only to be relabelled.
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/syntax/analysis.h"
#include "runtime/syntax/lexer.h"

#define MESSAGE_RESERVED_WORD "Unexpected reserved word"
#define MESSAGE_REST_PARAMETER_NOT_LAST "Rest parameter must be last formal parameter"

// A statement that `break` or `continue` may name.
typedef struct JumpTarget {
    struct JumpTarget *outer;
    Node *statement;     // A loop, SWITCH or LABELLED.
    uint32_t body_start; // For a LABELLED.
} JumpTarget;

// What an arrow or a direct eval inherits from the code around it.
typedef struct {
    bool new_target;
    bool super_property;
    bool super_call;
    bool arguments;
} Permissions;

typedef struct FunctionState {
    struct FunctionState *outer;
    FunctionRecord *record;
    JumpTarget *jump_targets;
    Permissions permits;
    bool is_strict;       // Also inside a class in a sloppy function.
    bool can_await;       // `await` is an operator.
    bool is_static_block; // `await` is neither an operator nor a name.

    // Where the latest of each ends. Parentheses that turn out to be parameters are checked against them.
    uint32_t yield_end;
    uint32_t await_end;
    uint32_t await_name_end;
    uint32_t eval_end;
} FunctionState;

// An error unless the literal it is in becomes a pattern: `{a = 1}`, or `__proto__` twice.
typedef struct {
    const char *message;
    uint32_t start;
    uint32_t end;
} CoverError;

typedef struct {
    Lexer lexer;
    Syntax *syntax;
    const KnownNames *names;
    const void *stack_limit;
    Arena *arena; // For nodes.
    FunctionState *function;
    VECTOR(Node *) pending; // The items of the lists being built.
    CoverError cover;
    Node *arrow_head; // The SEQUENCE of the parameters before the current `=>`; is_await if async.
    Analyzer analyzer;
    HashMap export_names;
    bool keeps_all_trees;
    bool keeps_values; // The tree being built will be used, so its literals need their values.

    // Set only while types are being stripped. The tree then serves the parser alone, and is not analysed.
    struct TypeScriptReader *typescript;
    uint32_t consequent_start; // Of what follows the latest `?`.
    bool is_in_decorator;      // For the next chain, a `[` starts the member that it decorates.
} Parser;

// Whether `in` is an operator. It is not in the first clause of a `for`.
typedef enum { IN_FORBIDDEN, IN_ALLOWED } InOperator;

// parser.c
Parser parser_create(Syntax *syntax, uint32_t end, const void *stack_limit, SyntaxTree *tree, ParseError *error);
void parser_release(Parser *parser);
Syntax *syntax_create(Text source);

// grammar.c: errors and lists.
void parser_fail(Parser *parser, uint32_t start, uint32_t end, const char *message);
void parser_fail_at(Parser *parser, const Node *node, const char *message);
void parser_fail_at_token(Parser *parser, const char *message);
void parser_fail_unexpected(Parser *parser);
// Reports the current token, and returns a node to stand for what was expected.
Node *parser_unexpected_node(Parser *parser);
Node *parser_fail_overflow(Parser *parser);
void parser_expect_semicolon(Parser *parser);
// The nodes pushed since pending.count was `first`.
NodeList parser_take_list(Parser *parser, size_t first);
NodeList parser_list_of(Parser *parser, Node *node);
Node *parser_new_reference(Parser *parser, NodeKind kind, Name *name, uint32_t start, uint32_t end);

// parse_expression.c
Node *parse_expression(Parser *parser, InOperator in);
Node *parse_sequence_after(Parser *parser, Node *first, uint32_t start, InOperator in);
Node *parse_assignment(Parser *parser, InOperator in);
// Leaves a literal's cover error in parser->cover, for a caller that may yet make it a pattern.
Node *parse_assignment_or_pattern(Parser *parser, InOperator in);
Node *parse_unary(Parser *parser);
void parser_report_cover_error(Parser *parser);
void parser_note_await(Parser *parser);

// parse_call.c
Node *parse_left_hand_side(Parser *parser);

// parse_primary.c
Node *parse_primary(Parser *parser);
Node *parse_identifier(Parser *parser);
Node *parse_private_name(Parser *parser);
Node *parse_template(Parser *parser, bool is_tagged);
// An argument or an element: an expression, or a SPREAD, which is noted in `owner`.
Node *parse_element(Parser *parser, Node *owner, bool may_be_pattern);
Node *parser_new_hole(Parser *parser);
Name *parse_string(Parser *parser);
void parser_check_identifier(Parser *parser, const Token *token);
bool parser_at_async_function(Parser *parser);

// parse_object.c
typedef struct {
    Token key_token;
    uint32_t start;
    bool is_async;
    bool is_generator;
} MemberHead;

Node *parse_object_literal(Parser *parser);
void parse_key(Parser *parser, Node *member);
// The modifiers and the key. Sets the member's kind to a method's or accessor's, if it is one.
MemberHead parse_member_head(Parser *parser, Node *member);
void parse_method(Parser *parser, Node *member, const MemberHead *head, FunctionKind kind);
// The IDENTIFIER that the key of a shorthand property also is.
Node *parser_shorthand_value(Parser *parser, Node *member, const Token *key_token);
FunctionKind member_function_kind(MemberKind kind);

// parse_pattern.c
Node *parse_binding_identifier(Parser *parser);
Node *parse_binding_target(Parser *parser);
Node *parse_binding_element(Parser *parser); // With its default, or a REST.
void parser_check_binding_name(Parser *parser, const Name *name, uint32_t start, uint32_t end);
// Checks what stands before `++`, `+=` and their like.
void parser_check_simple_target(Parser *parser, const Node *target, bool allows_call, const char *message);
// The same before `=`, `in` and `of`, where a literal becomes a pattern.
void parser_make_target(Parser *parser, Node *target, const char *message);
void parser_make_parameters(Parser *parser, const Node *head);

// parse_function.c
typedef enum { AS_EXPRESSION, AS_DECLARATION, AS_DEFAULT_EXPORT } Placement;

// The record of the function at `start`: a new one in the first pass, and later the same one again.
FunctionRecord *parser_record_at(Parser *parser, uint32_t start, FunctionKind kind);
void parser_enter_function(Parser *parser, FunctionState *state, FunctionRecord *record);
Permissions function_permissions(const FunctionRecord *record);
// For qsort and bsearch over pointers to records.
int function_records_compare(const void *left_address, const void *right_address);
Node *parse_function(Parser *parser, Placement placement);
Node *parse_arrow(Parser *parser, Node *head, uint32_t start, InOperator in);
// From the `(` on, into a FUNCTION node.
Node *parse_function_rest(Parser *parser, FunctionRecord *record);
FunctionTree *parse_function_again(Parser *parser, FunctionRecord *record);
FunctionTree *parser_new_tree(Parser *parser, FunctionRecord *record);
// Directives and statements, up to a `}` or the end.
NodeList parse_body(Parser *parser);

// function_names.c
void name_function(Parser *parser, Node *value, Name *name);
void name_function_by_target(Parser *parser, Node *value, const Node *target);
void name_function_by_key(Parser *parser, const Node *member);

// parse_class.c
Node *parse_class(Parser *parser, Placement placement);
void parse_class_body(Parser *parser, Node *node);
void parse_class_member_rest(Parser *parser, Node *class_node, Node *member); // After any `static`.

// parse_statement.c
Node *parse_statement_or_declaration(Parser *parser);
Node *parse_plain_statement(Parser *parser); // The same, but none of TypeScript's own.
// The same, directly in a function, script or module.
Node *parse_top_statement(Parser *parser);
Node *parse_substatement(Parser *parser);
Node *parse_block(Parser *parser);
Node *parse_condition(Parser *parser);

// parse_declaration.c
// Whether a declaration of variables starts here, and which kind.
bool parser_at_declaration(Parser *parser, DeclarationKind *kind, bool in_for);
Node *parse_declaration(Parser *parser, DeclarationKind kind, InOperator in);
void parser_require_initializers(Parser *parser, const Node *declaration);
Node *parse_declaration_statement(Parser *parser, DeclarationKind kind);

// parse_loop.c
Node *parse_loop(Parser *parser);
Node *parse_jump(Parser *parser);
bool parser_has_label(const Parser *parser, const Name *label);

// parse_module.c
Node *parse_module_item(Parser *parser);
Node *parse_default_export(Parser *parser);
// The IDENTIFIER of the variable that holds a default export with no name.
Node *parser_default_binding(Parser *parser, uint32_t position);

static inline TokenKind parser_token(const Parser *parser)
{
    return parser->lexer.token.kind;
}

static inline bool parser_at(const Parser *parser, TokenKind kind)
{
    return parser_token(parser) == kind;
}

static inline uint32_t parser_position(const Parser *parser)
{
    return parser->lexer.token.start;
}

static inline bool parser_follows_newline(const Parser *parser)
{
    return parser->lexer.token.follows_newline;
}

// Whether a list that ends with `closer` goes on.
static inline bool parser_before(const Parser *parser, TokenKind closer)
{
    return !parser_at(parser, closer) && !parser_at(parser, TOKEN_END);
}

// Whether a semicolon is here, or may be inserted.
static inline bool parser_at_statement_end(const Parser *parser)
{
    return parser_at(parser, TOKEN_SEMICOLON) || !parser_before(parser, TOKEN_RIGHT_BRACE) ||
           parser_follows_newline(parser);
}

static inline bool parser_at_parameters(const Parser *parser)
{
    return parser_at(parser, TOKEN_LEFT_PAREN) || (parser_at(parser, TOKEN_LESS) && parser->typescript);
}

static inline bool parser_is_first_pass(const Parser *parser)
{
    return !parser->syntax->is_checked;
}

static inline void parser_advance(Parser *parser)
{
    lexer_advance(&parser->lexer);
}

static inline bool parser_accept(Parser *parser, TokenKind kind)
{
    if (!parser_at(parser, kind))
        return false;
    parser_advance(parser);
    return true;
}

static inline void parser_expect(Parser *parser, TokenKind kind)
{
    if (UNLIKELY(!parser_accept(parser, kind)))
        parser_fail_unexpected(parser);
}

// After an item of a list: takes the comma, unless the list ends here.
static inline void parser_expect_separator(Parser *parser, TokenKind closer)
{
    if (!parser_at(parser, closer))
        parser_expect(parser, TOKEN_COMMA);
}

ALWAYS_INLINE Node *parser_new_node(Parser *parser, NodeKind kind, uint32_t start)
{
    return ast_new_node(parser->arena, kind, start);
}

// A node that starts with the current token, which is consumed.
ALWAYS_INLINE Node *parser_begin(Parser *parser, NodeKind kind)
{
    Node *node = parser_new_node(parser, kind, parser_position(parser));
    parser_advance(parser);
    return node;
}

// Ends the node with the last token consumed.
static inline Node *parser_finish(const Parser *parser, Node *node)
{
    node->end = parser->lexer.previous_end;
    return node;
}

static inline void parser_push(Parser *parser, Node *node)
{
    VECTOR_PUSH(&parser->pending, node);
}

// Whether this is an array or object literal that could still become a pattern.
static inline bool node_may_become_pattern(const Node *node)
{
    return (node->kind == NODE_ARRAY || node->kind == NODE_OBJECT) && !node->is_parenthesized;
}

static inline bool node_is_bare_identifier(const Node *node)
{
    return node->kind == NODE_IDENTIFIER && !node->is_parenthesized;
}
