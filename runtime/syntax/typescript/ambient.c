// ambient.c: declarations that have no code: aliases, interfaces, what follows `declare`, and all of a .d.ts file.
#include "runtime/syntax/typescript/reading.h"

bool at_namespace(Parser *parser)
{
    return at_word_before_name(parser, "namespace") || at_word_before_name(parser, "module");
}

static bool at_declare(Parser *parser)
{
    if (!at_word(parser, "declare"))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return token_is_word(next.kind) && !next.follows_newline && next.kind != TOKEN_IN &&
           next.kind != TOKEN_INSTANCEOF && next.kind != TOKEN_AS;
}

static bool at_alias(Parser *parser)
{
    if (!at_word_before_name(parser, "type"))
        return false;
    TokenKind after_name = lexer_peek(&parser->lexer, 2).kind;
    return after_name == TOKEN_ASSIGN || after_name == TOKEN_LESS;
}

bool at_type_declaration(Parser *parser)
{
    return at_alias(parser) || at_word_before_name(parser, "interface") || at_declare(parser);
}

static TypeNodeList parse_references(Parser *parser)
{
    size_t base = parser->typescript->pending.count;
    do
        type_node_push(parser, parse_type_reference(parser));
    while (parser_accept(parser, TOKEN_COMMA));
    return type_node_take_list(parser, base);
}

static void parse_alias(Parser *parser, TypeNode *node)
{
    node->kind = TYPE_NODE_ALIAS;
    node->name = parse_word(parser);
    node->type_parameters = parse_type_parameters(parser);
    parser_expect(parser, TOKEN_ASSIGN);
    node->type = parse_type(parser);
    parser_expect_semicolon(parser);
}

static void parse_interface(Parser *parser, TypeNode *node)
{
    node->kind = TYPE_NODE_INTERFACE;
    node->name = parse_word(parser);
    node->type_parameters = parse_type_parameters(parser);
    if (parser_accept(parser, TOKEN_EXTENDS))
        node->items = parse_references(parser);
    node->type = parse_object_type(parser);
}

static void parse_ambient_class(Parser *parser, TypeNode *node)
{
    node->kind = TYPE_NODE_CLASS;
    if (token_is_identifier(parser_token(parser)) && !parser_at(parser, TOKEN_IMPLEMENTS))
        node->name = parse_word(parser);
    node->type_parameters = parse_type_parameters(parser);
    if (parser_accept(parser, TOKEN_EXTENDS))
        node->key = parse_type_reference(parser);
    if (parser_accept(parser, TOKEN_IMPLEMENTS))
        parse_references(parser);
    node->type = parse_object_type(parser);
}

static void parse_ambient_function(Parser *parser, TypeNode *node)
{
    node->kind = TYPE_NODE_OVERLOAD;
    parser_accept(parser, TOKEN_STAR);
    if (token_is_identifier(parser_token(parser)))
        node->name = parse_word(parser);
    node->type = parse_signature_type(parser);
    parser_expect_semicolon(parser);
}

static void parse_ambient_enum(Parser *parser, TypeNode *node)
{
    node->kind = TYPE_NODE_ENUM;
    node->name = parse_word(parser);
    node->items = parse_object_type(parser)->items;
}

// Notes all but the last, which is left in `node`.
static void parse_ambient_variables(Parser *parser, TypeNode *node)
{
    node->kind = TYPE_NODE_VARIABLE;
    for (;;) {
        const Node *target = parse_binding_target(parser);
        node->name = target->kind == NODE_IDENTIFIER ? target->reference.name : parser->names->empty;
        node->type = parser_accept(parser, TOKEN_COLON) ? parse_type(parser) : NULL;
        TypeNode *value = parser_accept(parser, TOKEN_ASSIGN) ? skip_expression(parser) : NULL;
        node->type = node->type ?: value;
        if (!parser_accept(parser, TOKEN_COMMA))
            break;
        note_declaration(parser, arena_copy(&parser->typescript->result->arena, node, sizeof *node));
    }
    parser_expect_semicolon(parser);
}

static void parse_ambient_namespace(Parser *parser, TypeNode *node)
{
    TypeScript *result = parser->typescript->result;
    node->kind = TYPE_NODE_NAMESPACE;
    node->name = parser_at(parser, TOKEN_STRING) ? parse_string(parser) : parse_word(parser);
    size_t first = result->declarations.count;
    if (stack_is_exhausted(parser->stack_limit)) {
        parser_fail_overflow(parser);
    } else if (parser_accept(parser, TOKEN_DOT)) {
        TypeNode *inner = type_node_new(parser, TYPE_NODE_NAMESPACE, parser_position(parser));
        inner->is_exported = true;
        parse_ambient_namespace(parser, inner);
        note_declaration(parser, inner);
    } else if (parser_accept(parser, TOKEN_LEFT_BRACE)) {
        while (parser_before(parser, TOKEN_RIGHT_BRACE))
            parse_ambient_statement(parser, false, false);
        parser_expect(parser, TOKEN_RIGHT_BRACE);
    } else {
        parser_expect_semicolon(parser);
    }
    node->items = take_declarations(parser, first);
}

// `export = name` or `export default name`.
static void parse_exported_name(Parser *parser, TypeNode *node, const char *name)
{
    node->kind = TYPE_NODE_EXPORTED;
    node->name = name_intern(&parser->syntax->names, text_from_ascii(name));
    node->type = parse_type_reference(parser);
    parser_expect_semicolon(parser);
}

// Takes the words that come before a declaration's own, and change nothing here.
static void skip_qualifiers(Parser *parser)
{
    if (at_declare(parser))
        parser_advance(parser);
    if (!token_is_word(parser_token(parser)))
        return;
    TokenKind next = lexer_peek(&parser->lexer, 1).kind;
    if ((parser_at(parser, TOKEN_CONST) && next == TOKEN_ENUM) ||
        (at_word(parser, "abstract") && next == TOKEN_CLASS) ||
        (parser_at(parser, TOKEN_ASYNC) && next == TOKEN_FUNCTION))
        parser_advance(parser);
}

static void parse_declared(Parser *parser, TypeNode *node)
{
    skip_qualifiers(parser);
    if (parser_accept(parser, TOKEN_FUNCTION))
        parse_ambient_function(parser, node);
    else if (parser_accept(parser, TOKEN_CLASS))
        parse_ambient_class(parser, node);
    else if (parser_accept(parser, TOKEN_INTERFACE))
        parse_interface(parser, node);
    else if (node->is_default)
        parse_exported_name(parser, node, "default");
    else if (parser_accept(parser, TOKEN_ENUM))
        parse_ambient_enum(parser, node);
    else if (parser_accept(parser, TOKEN_VAR) || parser_accept(parser, TOKEN_LET) || parser_accept(parser, TOKEN_CONST))
        parse_ambient_variables(parser, node);
    else if (accept_word(parser, "type"))
        parse_alias(parser, node);
    else if (accept_word(parser, "namespace") || accept_word(parser, "module") || at_word(parser, "global"))
        parse_ambient_namespace(parser, node);
    else if (node->is_exported && parser_accept(parser, TOKEN_ASSIGN))
        parse_exported_name(parser, node, "=");
    else
        parser_fail_unexpected(parser);
}

void parse_ambient_statement(Parser *parser, bool is_exported, bool is_default)
{
    uint32_t start = parser_position(parser);
    if (!is_exported && parser_accept(parser, TOKEN_SEMICOLON))
        return;
    if (!is_exported && parser_accept(parser, TOKEN_EXPORT)) {
        is_exported = true;
        is_default = parser_accept(parser, TOKEN_DEFAULT);
    }
    if (parser_at(parser, TOKEN_IMPORT)) {
        parse_typed_import(parser, start, is_exported, true);
    } else if (is_exported && !is_default && at_export_list(parser)) {
        parse_typed_export_list(parser);
    } else {
        TypeNode *node = type_node_new(parser, TYPE_NODE_VARIABLE, start);
        node->is_exported = is_exported;
        node->is_default = is_default;
        parse_declared(parser, node);
        note_declaration(parser, node);
    }
}
