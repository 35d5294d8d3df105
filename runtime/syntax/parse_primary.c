// parse_primary.c: identifiers, literals and parentheses (ECMA-262 13.1 and 13.2).
#include "runtime/regexp/regexp.h"
#include "runtime/syntax/typescript/hooks.h"

void parser_check_identifier(Parser *parser, const Token *token)
{
    FunctionState *function = parser->function;
    TokenKind word = token->name->token;
    const char *problem = NULL;
    if (word == TOKEN_AWAIT) {
        function->await_name_end = token->end;
        if (function->can_await || function->is_static_block || parser->syntax->is_module)
            problem = MESSAGE_RESERVED_WORD;
    } else if (word == TOKEN_ARGUMENTS && !function->permits.arguments) {
        problem = "'arguments' is not allowed in class field initializer or static initialization block";
    } else if (token_is_reserved_when_strict(word) && function->is_strict) {
        problem = MESSAGE_STRICT_RESERVED_WORD;
    } else if (word == TOKEN_YIELD && function->record->is_generator) {
        problem = "Unexpected identifier 'yield'";
    } else if (!token_is_identifier(word)) {
        problem = "Keyword must not contain escaped characters";
    }
    if (problem)
        parser_fail(parser, token->start, token->end, problem);
}

Node *parse_identifier(Parser *parser)
{
    const Token *token = &parser->lexer.token;
    if (UNLIKELY(!token_is_identifier(token->kind)))
        return parser_unexpected_node(parser);
    Node *node = parser_new_node(parser, NODE_IDENTIFIER, token->start);
    node->end = token->end;
    node->reference.name = token->name;
    if (UNLIKELY(token->name->token > TOKEN_EVAL))
        parser_check_identifier(parser, token);
    parser_advance(parser);
    return node;
}

// The current token, a word, as a reference.
static Node *parse_reference(Parser *parser, NodeKind kind)
{
    const Token *token = &parser->lexer.token;
    Node *node = parser_new_reference(parser, kind, token->name, token->start, token->end);
    parser_advance(parser);
    return node;
}

Node *parse_private_name(Parser *parser)
{
    return parser_at(parser, TOKEN_PRIVATE_NAME) ? parse_reference(parser, NODE_PRIVATE_NAME)
                                                 : parser_unexpected_node(parser);
}

static void skip_literal(Parser *parser)
{
    if (UNLIKELY(parser->lexer.token.restriction) && parser->function->is_strict)
        parser_fail_at_token(parser, parser->lexer.token.restriction);
    parser_advance(parser);
}

Name *parse_string(Parser *parser)
{
    if (!parser_at(parser, TOKEN_STRING))
        return parser_unexpected_node(parser)->reference.name;
    Name *value = lexer_string_value(&parser->lexer);
    skip_literal(parser);
    return value;
}

static Node *parse_literal(Parser *parser, NodeKind kind)
{
    Lexer *lexer = &parser->lexer;
    Node *node = parser_new_node(parser, kind, parser_position(parser));
    if (parser->keeps_values) {
        if (kind == NODE_STRING)
            node->string = lexer_string_value(lexer);
        else if (kind == NODE_NUMBER)
            node->number = lexer_number_value(lexer);
        else
            node->bigint.digits = lexer_bigint_digits(lexer, &node->bigint.radix);
    }
    skip_literal(parser);
    return parser_finish(parser, node);
}

static void check_regexp(Parser *parser, Text pattern, Text flags)
{
    Buffer message = {0};
    if (!regexp_check_literal(pattern, flags, parser->stack_limit, &message)) {
        // The message quotes the pattern, which may be long, before it gives the reason.
        const char *reason = strrchr(buffer_string(&message), ':');
        Text quoted = text_decode_utf8(message.bytes, reason ? (size_t)(reason - message.bytes) : message.size);
        Buffer format = {0};
        buffer_format(&format, "%%%s", reason ? reason : "");
        const Token *token = &parser->lexer.token;
        lexer_fail(&parser->lexer, token->start, token->end, buffer_string(&format), quoted);
        buffer_free(&format);
        text_free(&quoted);
    }
    buffer_free(&message);
}

static Node *parse_regexp(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    Node *node = parser_new_node(parser, NODE_REGEXP, parser_position(parser));
    uint32_t slash = lexer_scan_regexp(lexer);
    if (lexer_has_failed(lexer))
        return node;
    Text pattern = text_slice(lexer->source, node->start + 1, slash);
    Text flags = text_slice(lexer->source, slash + 1, lexer->token.end);
    if (parser_is_first_pass(parser))
        check_regexp(parser, pattern, flags);
    if (parser->keeps_values) {
        node->regexp.pattern = name_intern(&parser->syntax->names, pattern);
        node->regexp.flags = name_intern(&parser->syntax->names, flags);
    }
    parser_advance(parser);
    return parser_finish(parser, node);
}

static Node *parse_template_string(Parser *parser, bool is_tagged)
{
    Lexer *lexer = &parser->lexer;
    Node *node = parser_new_node(parser, NODE_TEMPLATE_STRING, parser_position(parser));
    const char *bad_escape = lexer->token.restriction;
    if (parser->keeps_values) {
        node->template_string.cooked = bad_escape ? NULL : lexer_string_value(lexer);
        node->template_string.raw = is_tagged ? lexer_raw_template_value(lexer) : NULL;
    }
    if (bad_escape && !is_tagged)
        parser_fail_at_token(parser, bad_escape);
    parser_advance(parser);
    return parser_finish(parser, node);
}

// Every second node of those pending from `first`.
static NodeList take_alternate(Parser *parser, size_t first)
{
    NodeList list = {.count = (parser->pending.count + 1 - first) / 2};
    list.items = ARENA_NEW_ARRAY(parser->arena, Node *, list.count);
    for (uint32_t index = 0; index < list.count; index++)
        list.items[index] = parser->pending.items[first + 2 * index];
    return list;
}

Node *parse_template(Parser *parser, bool is_tagged)
{
    Node *node = parser_new_node(parser, NODE_TEMPLATE, parser_position(parser));
    size_t base = parser->pending.count;
    while (parser_at(parser, TOKEN_TEMPLATE_PART)) {
        parser_push(parser, parse_template_string(parser, is_tagged));
        parser_push(parser, parse_expression(parser, IN_ALLOWED));
        if (parser_at(parser, TOKEN_RIGHT_BRACE))
            lexer_scan_template(&parser->lexer);
        else
            parser_fail_at_token(parser, "Missing } in template expression");
    }
    if (parser_at(parser, TOKEN_TEMPLATE_END))
        parser_push(parser, parse_template_string(parser, is_tagged));
    node->template_literal.strings = take_alternate(parser, base);
    node->template_literal.expressions = take_alternate(parser, base + 1);
    parser->pending.count = base;
    return parser_finish(parser, node);
}

Node *parse_element(Parser *parser, Node *owner, bool may_be_pattern)
{
    Node *spread = parser_at(parser, TOKEN_ELLIPSIS) ? parser_begin(parser, NODE_SPREAD) : NULL;
    Node *value =
        may_be_pattern ? parse_assignment_or_pattern(parser, IN_ALLOWED) : parse_assignment(parser, IN_ALLOWED);
    if (LIKELY(!spread))
        return value;
    owner->has_spread = true;
    spread->operand = value;
    return parser_finish(parser, spread);
}

Node *parser_new_hole(Parser *parser)
{
    Node *hole = parser_new_node(parser, NODE_HOLE, parser_position(parser));
    hole->end = hole->start;
    return hole;
}

// An array literal's elements, or what stands in parentheses, from after the opening token.
static void parse_elements(Parser *parser, Node *owner, TokenKind closer)
{
    size_t base = parser->pending.count;
    while (parser_before(parser, closer)) {
        bool is_hole = closer == TOKEN_RIGHT_BRACKET && parser_at(parser, TOKEN_COMMA);
        parser_push(parser, is_hole ? parser_new_hole(parser) : parse_element(parser, owner, true));
        owner->has_trailing_comma = parser_at(parser, TOKEN_COMMA);
        parser_expect_separator(parser, closer);
    }
    owner->list = parser_take_list(parser, base);
}

static Node *parse_array_literal(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_ARRAY);
    parse_elements(parser, node, TOKEN_RIGHT_BRACKET);
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
    return parser_finish(parser, node);
}

// ECMA-262 13.2 CoverParenthesizedExpressionAndArrowParameterList.
static Node *parse_parenthesized(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_SEQUENCE);
    uint32_t inner_start = parser_position(parser);
    parse_elements(parser, node, TOKEN_RIGHT_PAREN);
    node->end = parser->lexer.previous_end;
    uint32_t closer = parser_position(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    if (parser_at(parser, TOKEN_ARROW))
        return parser->arrow_head = node;

    NODE_LIST_FOR_EACH (element, node->list) {
        if (element->kind == NODE_SPREAD)
            parser_fail(parser, element->start, element->start + strlen("..."), "Unexpected token '...'");
    }
    if (node->list.count == 0 || node->has_trailing_comma)
        parser_fail(parser, closer, closer + 1, "Unexpected token ')'");
    if (node->list.count == 1)
        node = node->list.items[0];
    else
        node->start = node->position = inner_start;
    node->is_parenthesized = true;
    return node;
}

bool parser_at_async_function(Parser *parser)
{
    if (!parser_at(parser, TOKEN_ASYNC))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return next.kind == TOKEN_FUNCTION && !next.follows_newline;
}

// An async function, `async name =>`, or just a name. `async (...) =>` is first read as a call.
static Node *parse_async(Parser *parser)
{
    if (parser_at_async_function(parser))
        return parse_function(parser, AS_EXPRESSION);
    Node *word = parse_identifier(parser);
    if (!token_is_identifier(parser_token(parser)) || parser_follows_newline(parser) ||
        lexer_peek(&parser->lexer, 1).kind != TOKEN_ARROW)
        return word;
    Node *head = parser_new_node(parser, NODE_SEQUENCE, parser_position(parser));
    head->list = parser_list_of(parser, parse_identifier(parser));
    head->is_await = true;
    return parser->arrow_head = head;
}

Node *parse_primary(Parser *parser)
{
    switch (parser_token(parser)) {
    case TOKEN_THIS:
        return parse_reference(parser, NODE_THIS);
    case TOKEN_NULL:
        return parser_finish(parser, parser_begin(parser, NODE_NULL));
    case TOKEN_TRUE:
        return parser_finish(parser, parser_begin(parser, NODE_TRUE));
    case TOKEN_FALSE:
        return parser_finish(parser, parser_begin(parser, NODE_FALSE));
    case TOKEN_STRING:
        return parse_literal(parser, NODE_STRING);
    case TOKEN_NUMBER:
        return parse_literal(parser, NODE_NUMBER);
    case TOKEN_BIGINT:
        return parse_literal(parser, NODE_BIGINT);
    case TOKEN_SLASH:
    case TOKEN_SLASH_ASSIGN:
        return parse_regexp(parser);
    case TOKEN_TEMPLATE_PART:
    case TOKEN_TEMPLATE_END:
        return parse_template(parser, false);
    case TOKEN_LEFT_BRACKET:
        return parse_array_literal(parser);
    case TOKEN_LEFT_BRACE:
        return parse_object_literal(parser);
    case TOKEN_LEFT_PAREN:
        return parse_parenthesized(parser);
    case TOKEN_FUNCTION:
        return parse_function(parser, AS_EXPRESSION);
    case TOKEN_CLASS:
        return parse_class(parser, AS_EXPRESSION);
    case TOKEN_ASYNC:
        return parse_async(parser);
    case TOKEN_LESS:
        return parser->typescript ? typescript_parse_angle_bracket(parser) : parser_unexpected_node(parser);
    case TOKEN_AT:
        return parser->typescript ? typescript_parse_decorated_class(parser) : parser_unexpected_node(parser);
    default:
        return parse_identifier(parser);
    }
}
