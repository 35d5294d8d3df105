// statements.c: tells TypeScript's statements from JavaScript's, and removes those that leave no code.
#include "runtime/syntax/typescript/reading.h"

static bool at_word_before(Parser *parser, const char *word, TokenKind follower)
{
    if (!at_word(parser, word))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return next.kind == follower && !next.follows_newline;
}

static bool at_import_declaration(Parser *parser)
{
    if (!parser_at(parser, TOKEN_IMPORT))
        return false;
    TokenKind next = lexer_peek(&parser->lexer, 1).kind;
    return next != TOKEN_LEFT_PAREN && next != TOKEN_DOT;
}

// From the `=` of `export = value`.
static void parse_export_assignment(Parser *parser, uint32_t start)
{
    edit_replace(parser, start, parser->lexer.token.end, reader_is_outlining(parser) ? "void" : "module.exports =");
    parser_advance(parser);
    parse_assignment(parser, IN_ALLOWED);
    parser_expect_semicolon(parser);
    if (parser->typescript->mode == TYPESCRIPT_STRIP)
        refuse_syntax(parser, start, parser->lexer.previous_end,
                      "TypeScript export assignment is not supported in strip-only mode");
}

static void note_class_or_function(Parser *parser, Node *node, bool is_exported, bool is_default)
{
    if (node->kind == NODE_FUNCTION_DECLARATION) {
        note_value_name(parser, node->function.binding->reference.name);
    } else if (node->kind == NODE_CLASS_DECLARATION) {
        note_value_name(parser, node->assignment.target->reference.name);
        TypeNode *declaration = VECTOR_LAST(&parser->typescript->result->declarations);
        declaration->is_exported = is_exported;
        declaration->is_default = is_default;
    }
}

// A statement of JavaScript, from after any `export`. NULL if it was a function's signature alone.
static Node *parse_code(Parser *parser, uint32_t start, bool is_exported, bool is_default)
{
    TypeScriptReader *reader = parser->typescript;
    bool is_member = is_exported && reader->container->name;
    if (is_member)
        edit_blank(parser, start);
    parse_decorators(parser);
    if (at_word_before(parser, "abstract", TOKEN_CLASS)) {
        edit_replace(parser, parser_position(parser), parser->lexer.token.end, "");
        parser_advance(parser);
    }
    Node *node = is_default ? parse_default_export(parser) : parse_plain_statement(parser);
    if (lexer_has_failed(&parser->lexer))
        return node;
    if (node->kind == NODE_FUNCTION_DECLARATION && reader->signature_end == parser->lexer.previous_end)
        return NULL;
    note_class_or_function(parser, node, is_exported, is_default);
    if (is_member)
        export_from_namespace(parser, node);
    return node;
}

// NULL if the statement leaves no code.
static Node *parse_kept_statement(Parser *parser)
{
    parse_decorators(parser);
    uint32_t start = parser_position(parser);
    Node *placeholder = parser_new_node(parser, NODE_EMPTY, start);
    bool is_exported = parser_accept(parser, TOKEN_EXPORT);
    bool is_default = is_exported && parser_accept(parser, TOKEN_DEFAULT);
    if (at_type_declaration(parser)) {
        parse_ambient_statement(parser, is_exported, is_default);
        return NULL;
    }
    if (is_default)
        return parse_code(parser, start, true, true);
    if (at_import_declaration(parser))
        return parse_typed_import(parser, start, is_exported, false) ? NULL : placeholder;
    if (is_exported && at_export_list(parser))
        return parse_typed_export_list(parser) ? NULL : placeholder;
    if (at_namespace(parser))
        return parse_namespace(parser, start, is_exported) ? placeholder : NULL;
    if (is_exported && parser_at(parser, TOKEN_ASSIGN))
        parse_export_assignment(parser, start);
    else if (parser_at(parser, TOKEN_ENUM) || at_word_before(parser, "const", TOKEN_ENUM))
        parse_enum(parser, start, is_exported);
    else
        return parse_code(parser, start, is_exported, false);
    return placeholder;
}

Node *typescript_parse_statement(Parser *parser)
{
    TypeScriptReader *reader = parser->typescript;
    uint32_t start = parser_position(parser);
    uint32_t previous_end = parser->lexer.previous_end;
    size_t first_edit = reader->edits.count;
    if (reader->mode == TYPESCRIPT_DECLARATIONS) {
        parse_ambient_statement(parser, false, false);
        edit_remove(parser, first_edit, start, 0);
        return parser_new_node(parser, NODE_EMPTY, start);
    }

    // A statement that starts where the last one ended is in the same list.
    uint64_t list_id = reader->list_id = previous_end == reader->list_end ? reader->list_id : ++reader->list_ids;
    reader->level++;
    Node *node = parse_kept_statement(parser);
    reader->level--;
    reader->list_id = list_id;
    reader->list_end = parser->lexer.previous_end;
    if (node)
        reader->container->has_values = true;
    else
        edit_remove(parser, first_edit, start, previous_end);
    return node ?: parser_new_node(parser, NODE_EMPTY, start);
}
