// members.c: the members of object types, interfaces and ambient classes, and the parameters of their signatures.
#include "runtime/syntax/typescript/reading.h"

TypeNode *skip_expression(Parser *parser)
{
    Token first = parser->lexer.token;
    Name *text = first.kind == TOKEN_STRING ? lexer_string_value(&parser->lexer) : NULL;
    size_t edit_count = parser->typescript->edits.count;
    const Node *value = parse_assignment(parser, IN_ALLOWED);
    parser->typescript->edits.count = edit_count;
    if (value->kind == NODE_UNARY && value->operation == OPERATOR_NEGATE)
        value = value->operand;
    if (value->kind != NODE_NUMBER && (value->kind != NODE_STRING || !text))
        return NULL;
    TypeNode *literal = type_node_new(parser, text ? TYPE_NODE_STRING : TYPE_NODE_NUMBER, first.start);
    literal->name = text;
    return type_node_finish(parser, literal);
}

bool at_modifier(Parser *parser)
{
    static const char *const words[] = {"public",   "private", "protected", "readonly", "override",
                                        "abstract", "declare", "static",    "accessor"};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        if (!at_word(parser, words[index]))
            continue;
        Token next = lexer_peek(&parser->lexer, 1);
        return (token_starts_key(next.kind) || next.kind == TOKEN_STAR || next.kind == TOKEN_LEFT_BRACE) &&
               (!next.follows_newline || parser_at(parser, TOKEN_STATIC));
    }
    return false;
}

static TypeNode *parse_optional_type(Parser *parser)
{
    return parser_accept(parser, TOKEN_COLON) ? parse_type(parser) : NULL;
}

static TypeNode *parse_parameter_type(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_PARAMETER, parser_position(parser));
    while (at_modifier(parser))
        parser_advance(parser);
    node->is_rest = parser_accept(parser, TOKEN_ELLIPSIS);
    if (token_is_identifier(parser_token(parser)) || parser_at(parser, TOKEN_THIS))
        node->name = parse_word(parser);
    else
        parse_binding_target(parser);
    node->is_optional = parser_accept(parser, TOKEN_QUESTION);
    node->type = parse_optional_type(parser);
    if (parser_accept(parser, TOKEN_ASSIGN)) {
        node->is_optional = true;
        skip_expression(parser);
    }
    return type_node_finish(parser, node);
}

void parse_parameter_types(Parser *parser, TypeNode *function)
{
    function->type_parameters = parse_type_parameters(parser);
    size_t base = parser->typescript->pending.count;
    parser_expect(parser, TOKEN_LEFT_PAREN);
    while (parser_before(parser, TOKEN_RIGHT_PAREN)) {
        type_node_push(parser, parse_parameter_type(parser));
        parser_expect_separator(parser, TOKEN_RIGHT_PAREN);
    }
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    function->items = type_node_take_list(parser, base);
}

TypeNode *parse_signature_type(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_FUNCTION, parser_position(parser));
    parse_parameter_types(parser, node);
    if (parser_accept(parser, TOKEN_COLON))
        node->type = parse_result_type(parser);
    return type_node_finish(parser, node);
}

static bool starts_signature(TokenKind kind)
{
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LESS;
}

static bool at_bracketed_name_before(Parser *parser, TokenKind follower)
{
    return parser_at(parser, TOKEN_LEFT_BRACKET) && token_is_identifier(lexer_peek(&parser->lexer, 1).kind) &&
           lexer_peek(&parser->lexer, 2).kind == follower;
}

bool at_index_signature(Parser *parser)
{
    return at_bracketed_name_before(parser, TOKEN_COLON);
}

static bool accept_sign(Parser *parser)
{
    return parser_accept(parser, TOKEN_PLUS) || parser_accept(parser, TOKEN_MINUS);
}

// `[name: key]: type` or `[name in key]: type`.
static void parse_keyed_by_type(Parser *parser, TypeNode *node)
{
    node->kind = at_index_signature(parser) ? TYPE_NODE_INDEX_SIGNATURE : TYPE_NODE_MAPPED;
    parser_advance(parser);
    node->name = parse_word(parser);
    parser_advance(parser);
    node->key = parse_type(parser);
    size_t base = parser->typescript->pending.count;
    if (parser_accept(parser, TOKEN_AS))
        type_node_push(parser, parse_type(parser));
    node->items = type_node_take_list(parser, base);
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
    bool is_removed = parser_at(parser, TOKEN_MINUS);
    accept_sign(parser);
    node->is_optional = parser_accept(parser, TOKEN_QUESTION) && !is_removed;
    node->type = parse_optional_type(parser);
}

static bool accept_before_key(Parser *parser, TokenKind word)
{
    if (!parser_at(parser, word))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return token_starts_key(next.kind) && !next.follows_newline && parser_accept(parser, word);
}

static void parse_named_member(Parser *parser, TypeNode *node)
{
    if (accept_before_key(parser, TOKEN_GET))
        node->kind = TYPE_NODE_GETTER;
    else if (accept_before_key(parser, TOKEN_SET))
        node->kind = TYPE_NODE_SETTER;
    accept_before_key(parser, TOKEN_ASYNC);
    parser_accept(parser, TOKEN_STAR);

    Node *member = parser_new_node(parser, NODE_CLASS_MEMBER, parser_position(parser));
    parse_key(parser, member);
    const Node *key = member->property.key;
    if (!member->property.is_computed)
        node->name = key->kind == NODE_STRING ? key->string : key->reference.name;
    node->is_optional = parser_accept(parser, TOKEN_QUESTION);
    parser_accept(parser, TOKEN_NOT);

    if (starts_signature(parser_token(parser))) {
        node->kind = node->kind == TYPE_NODE_PROPERTY ? TYPE_NODE_METHOD : node->kind;
        node->type = parse_signature_type(parser);
        return;
    }
    node->type = parse_optional_type(parser);
    TypeNode *value = parser_accept(parser, TOKEN_ASSIGN) ? skip_expression(parser) : NULL;
    node->type = node->type ?: value;
}

TypeNode *parse_type_member(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_PROPERTY, parser_position(parser));
    bool is_construction = parser_at(parser, TOKEN_NEW) && starts_signature(lexer_peek(&parser->lexer, 1).kind);
    if (is_construction || starts_signature(parser_token(parser))) {
        parser_accept(parser, TOKEN_NEW);
        node = parse_signature_type(parser);
        node->is_constructor = is_construction;
    } else {
        for (accept_sign(parser); at_modifier(parser); parser_advance(parser)) {
            node->is_static |= parser_at(parser, TOKEN_STATIC);
            node->is_readonly |= at_word(parser, "readonly");
        }
        if (at_index_signature(parser) || at_bracketed_name_before(parser, TOKEN_IN))
            parse_keyed_by_type(parser, node);
        else
            parse_named_member(parser, node);
    }
    type_node_finish(parser, node);
    if (!parser_accept(parser, TOKEN_COMMA))
        parser_expect_semicolon(parser);
    return node;
}

TypeNode *parse_object_type(Parser *parser)
{
    TypeScriptReader *reader = parser->typescript;
    TypeNode *node = type_node_new(parser, TYPE_NODE_OBJECT, parser_position(parser));
    size_t base = reader->pending.count;
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        if (!parser_accept(parser, TOKEN_SEMICOLON))
            type_node_push(parser, parse_type_member(parser));
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    node->items = type_node_take_list(parser, base);
    return type_node_finish(parser, node);
}
