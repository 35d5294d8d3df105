// parse_declaration.c: var, let, const and using (ECMA-262 14.3).
#include "runtime/syntax/typescript/hooks.h"

static bool is_name_on_same_line(Token token)
{
    return token_is_identifier(token.kind) && !token.follows_newline;
}

static bool at_let_declaration(Parser *parser)
{
    TokenKind next = lexer_peek(&parser->lexer, 1).kind;
    return token_is_identifier(next) || next == TOKEN_LEFT_BRACKET || next == TOKEN_LEFT_BRACE;
}

static bool at_using_declaration(Parser *parser, bool in_for)
{
    Token next = lexer_peek(&parser->lexer, 1);
    if (!is_name_on_same_line(next))
        return false;
    // `for (using of list)` assigns to a variable called `using`.
    return !in_for || next.kind != TOKEN_OF || lexer_peek(&parser->lexer, 2).kind == TOKEN_ASSIGN;
}

static bool at_await_using_declaration(Parser *parser)
{
    if (!parser->function->can_await)
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return next.kind == TOKEN_USING && !next.follows_newline && is_name_on_same_line(lexer_peek(&parser->lexer, 2));
}

bool parser_at_declaration(Parser *parser, DeclarationKind *kind, bool in_for)
{
    switch (parser_token(parser)) {
    case TOKEN_VAR:
        *kind = DECLARATION_VAR;
        return true;
    case TOKEN_CONST:
        *kind = DECLARATION_CONST;
        return true;
    case TOKEN_LET:
        *kind = DECLARATION_LET;
        return at_let_declaration(parser);
    case TOKEN_USING:
        *kind = DECLARATION_USING;
        return at_using_declaration(parser, in_for);
    case TOKEN_AWAIT:
        *kind = DECLARATION_AWAIT_USING;
        return at_await_using_declaration(parser);
    default:
        return false;
    }
}

static Node *parse_declarator(Parser *parser, DeclarationKind kind, InOperator in)
{
    Node *node = parser_new_node(parser, NODE_DECLARATOR, parser_position(parser));
    node->assignment.target =
        kind >= DECLARATION_USING ? parse_binding_identifier(parser) : parse_binding_target(parser);
    if (UNLIKELY(parser->typescript))
        typescript_parse_annotation(parser, node->start);
    if (parser_accept(parser, TOKEN_ASSIGN)) {
        node->assignment.value = parse_assignment(parser, in);
        name_function_by_target(parser, node->assignment.value, node->assignment.target);
    }
    return parser_finish(parser, node);
}

Node *parse_declaration(Parser *parser, DeclarationKind kind, InOperator in)
{
    if (kind == DECLARATION_AWAIT_USING)
        parser_note_await(parser);
    Node *node = parser_begin(parser, NODE_DECLARATION);
    if (kind == DECLARATION_AWAIT_USING)
        parser_advance(parser);
    node->declaration.kind = kind;
    size_t base = parser->pending.count;
    do
        parser_push(parser, parse_declarator(parser, kind, in));
    while (parser_accept(parser, TOKEN_COMMA));
    node->declaration.declarators = parser_take_list(parser, base);
    return parser_finish(parser, node);
}

void parser_require_initializers(Parser *parser, const Node *declaration)
{
    DeclarationKind kind = declaration->declaration.kind;
    NODE_LIST_FOR_EACH (declarator, declaration->declaration.declarators) {
        if (declarator->assignment.value)
            continue;
        if (declarator->assignment.target->kind != NODE_IDENTIFIER)
            parser_fail_at(parser, declarator, "Missing initializer in destructuring declaration");
        else if (kind == DECLARATION_CONST)
            parser_fail_at(parser, declarator, "Missing initializer in const declaration");
        else if (kind >= DECLARATION_USING)
            parser_fail_at(parser, declarator, "Missing initializer in using declaration");
    }
}

Node *parse_declaration_statement(Parser *parser, DeclarationKind kind)
{
    Node *node = parse_declaration(parser, kind, IN_ALLOWED);
    parser_require_initializers(parser, node);
    parser_expect_semicolon(parser);
    return parser_finish(parser, node);
}
