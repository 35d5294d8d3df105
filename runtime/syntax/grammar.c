#include "runtime/syntax/grammar.h"

void parser_fail(Parser *parser, uint32_t start, uint32_t end, const char *message)
{
    lexer_fail(&parser->lexer, start, end, message, (Text){0});
}

void parser_fail_at(Parser *parser, const Node *node, const char *message)
{
    parser_fail(parser, node->start, node->end, message);
}

void parser_fail_at_token(Parser *parser, const char *message)
{
    parser_fail(parser, parser->lexer.token.start, parser->lexer.token.end, message);
}

static const char *unexpected_message(const Parser *parser, TokenKind kind)
{
    switch (kind) {
    case TOKEN_END:
        return "Unexpected end of input";
    case TOKEN_NUMBER:
    case TOKEN_BIGINT:
        return "Unexpected number";
    case TOKEN_AT:
        return MESSAGE_INVALID_TOKEN;
    case TOKEN_STRING:
        return "Unexpected string";
    case TOKEN_TEMPLATE_PART:
    case TOKEN_TEMPLATE_END:
        return "Unexpected template string";
    case TOKEN_AWAIT:
    case TOKEN_ENUM:
        return MESSAGE_RESERVED_WORD;
    default:
        if (token_is_reserved_when_strict(kind) && parser->function->is_strict)
            return MESSAGE_STRICT_RESERVED_WORD;
        return token_is_identifier(kind) || kind == TOKEN_PRIVATE_NAME ? "Unexpected identifier '%'"
                                                                       : "Unexpected token '%'";
    }
}

void parser_fail_unexpected(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    Token token = lexer->token;
    lexer_fail(lexer, token.start, token.end, unexpected_message(parser, token.kind),
               text_slice(lexer->source, token.start, token.end));
}

Node *parser_unexpected_node(Parser *parser)
{
    parser_fail_unexpected(parser);
    return parser_new_reference(parser, NODE_IDENTIFIER, parser->names->empty, 0, 0);
}

Node *parser_fail_overflow(Parser *parser)
{
    parse_error_report_overflow(parser->lexer.error, parser_position(parser));
    return parser_unexpected_node(parser);
}

void parser_expect_semicolon(Parser *parser)
{
    uint32_t end = parser->lexer.previous_end;
    if (LIKELY(parser_at_statement_end(parser)))
        parser_accept(parser, TOKEN_SEMICOLON);
    else if (parser->function->await_name_end == end)
        parser_fail(parser, end - strlen("await"), end,
                    "await is only valid in async functions and the top level bodies of modules");
    else
        parser_fail_unexpected(parser);
}

NodeList parser_take_list(Parser *parser, size_t first)
{
    uint32_t count = parser->pending.count - first;
    if (count == 0)
        return (NodeList){0};
    parser->pending.count = first;
    return (NodeList){arena_copy(parser->arena, parser->pending.items + first, count * sizeof(Node *)), count};
}

NodeList parser_list_of(Parser *parser, Node *node)
{
    return (NodeList){arena_copy(parser->arena, &node, sizeof(node)), 1};
}

Node *parser_new_reference(Parser *parser, NodeKind kind, Name *name, uint32_t start, uint32_t end)
{
    Node *node = parser_new_node(parser, NODE_IDENTIFIER, start);
    node->kind = kind;
    node->end = end;
    node->reference.name = name;
    return node;
}
