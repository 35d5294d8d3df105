// parse_call.c: members, calls, `new`, `super` and `import` (ECMA-262 13.3).
#include "runtime/syntax/typescript/hooks.h"

static Node *parse_callee(Parser *parser, bool in_new);

// Notes in `owner` whether there is a spread or a trailing comma.
static NodeList parse_arguments(Parser *parser, Node *owner, bool may_be_parameters)
{
    size_t base = parser->pending.count;
    parser_expect(parser, TOKEN_LEFT_PAREN);
    while (parser_before(parser, TOKEN_RIGHT_PAREN)) {
        parser_push(parser, parse_element(parser, owner, may_be_parameters));
        owner->has_trailing_comma = parser_at(parser, TOKEN_COMMA);
        if (!parser_at(parser, TOKEN_RIGHT_PAREN) && !parser_accept(parser, TOKEN_COMMA))
            parser_fail(parser, parser->lexer.previous_end - 1, parser->lexer.previous_end,
                        "missing ) after argument list");
    }
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return parser_take_list(parser, base);
}

// Whether this is the word `async`, with no escapes, parentheses or line break after it.
static bool is_async_keyword(const Parser *parser, const Node *node)
{
    return node_is_bare_identifier(node) && node->reference.name->token == TOKEN_ASYNC &&
           node->end - node->start == strlen("async") && !parser_follows_newline(parser);
}

static Node *make_async_arrow_head(Parser *parser, const Node *call, uint32_t parenthesis)
{
    Node *head = parser_new_node(parser, NODE_SEQUENCE, parenthesis);
    head->list = call->call.arguments;
    head->has_trailing_comma = call->has_trailing_comma;
    head->is_await = true;
    return parser->arrow_head = head;
}

static Node *parse_call(Parser *parser, Node *callee, uint32_t start, bool is_optional)
{
    uint32_t parenthesis = parser_position(parser);
    bool may_be_arrow = !is_optional && is_async_keyword(parser, callee);
    bool follows_name = (callee->kind == NODE_IDENTIFIER || callee->kind == NODE_MEMBER) && !callee->is_parenthesized;
    Node *node = parser_new_node(parser, NODE_CALL, start);
    node->position = follows_name && !is_optional ? callee->position : parenthesis;
    node->call.callee = callee;
    node->call.arguments = parse_arguments(parser, node, may_be_arrow);
    if (may_be_arrow && parser_at(parser, TOKEN_ARROW))
        return make_async_arrow_head(parser, node, parenthesis);

    if (callee->kind == NODE_IDENTIFIER && callee->reference.name->token == TOKEN_EVAL && !is_optional) {
        node->is_direct_eval = true;
        parser->function->record->calls_eval = true;
        parser->function->eval_end = parser->lexer.previous_end;
    }
    return parser_finish(parser, node);
}

// After the dot.
static Node *parse_named_member(Parser *parser, Node *object, uint32_t start)
{
    Node *node = parser_new_node(parser, NODE_MEMBER, parser_position(parser));
    node->start = start;
    node->member.object = object;
    if (LIKELY(token_is_word(parser_token(parser)))) {
        node->member.name = parser->lexer.token.name;
        parser_advance(parser);
    } else if (parser_at(parser, TOKEN_PRIVATE_NAME)) {
        if (object->kind == NODE_SUPER)
            parser_fail_at_token(parser, "Unexpected private field");
        node->kind = NODE_PRIVATE_MEMBER;
        node->member.key = parse_private_name(parser);
    } else {
        return parser_unexpected_node(parser);
    }
    return parser_finish(parser, node);
}

static Node *parse_index(Parser *parser, Node *object, uint32_t start)
{
    Node *node = parser_begin(parser, NODE_INDEX);
    node->start = start;
    node->member.object = object;
    node->member.key = parse_expression(parser, IN_ALLOWED);
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
    return parser_finish(parser, node);
}

static Node *parse_tagged_template(Parser *parser, Node *tag, uint32_t start)
{
    Node *node = parser_new_node(parser, NODE_TAGGED_TEMPLATE, parser_position(parser));
    node->start = start;
    node->binary.left = tag;
    node->binary.right = parse_template(parser, true);
    return parser_finish(parser, node);
}

// What follows a `?.`.
static Node *parse_optional_link(Parser *parser, Node *object, uint32_t start)
{
    Node *node;
    if (parser_at(parser, TOKEN_LEFT_PAREN))
        node = parse_call(parser, object, start, true);
    else if (parser_at(parser, TOKEN_LEFT_BRACKET))
        node = parse_index(parser, object, start);
    else if (token_is_template(parser_token(parser)))
        return object; // The caller refuses it.
    else
        node = parse_named_member(parser, object, start);
    node->is_optional = true;
    return node;
}

// A primary expression and the links after it. The callee of `new` stops before a call.
ALWAYS_INLINE Node *parse_chain(Parser *parser, bool in_new)
{
    uint32_t start = parser_position(parser);
    bool is_decorator = parser->is_in_decorator;
    parser->is_in_decorator = false;
    Node *node = parse_callee(parser, in_new);
    bool is_optional_chain = false;
    for (;;) {
        TokenKind kind = parser_token(parser);
        if (kind == TOKEN_DOT) {
            parser_advance(parser);
            node = parse_named_member(parser, node, start);
        } else if (kind == TOKEN_LEFT_PAREN && !in_new) {
            node = parse_call(parser, node, start, false);
        } else if (kind == TOKEN_LEFT_BRACKET && !is_decorator) {
            node = parse_index(parser, node, start);
        } else if (kind == TOKEN_QUESTION_DOT) {
            if (in_new)
                parser_fail_at_token(parser, "Invalid optional chain from new expression");
            parser_advance(parser);
            if (UNLIKELY(parser->typescript))
                typescript_accept_suffix(parser, start);
            node = parse_optional_link(parser, node, start);
            is_optional_chain = true;
        } else if (!token_is_template(kind)) {
            if (LIKELY(!parser->typescript) || !typescript_accept_suffix(parser, start))
                break;
        } else if (is_optional_chain) {
            parser_fail_at_token(parser, "Invalid tagged template on optional chain");
        } else {
            node = parse_tagged_template(parser, node, start);
        }
    }
    if (LIKELY(!is_optional_chain))
        return node;
    Node *chain = parser_new_node(parser, NODE_OPTIONAL_CHAIN, start);
    chain->operand = node;
    return parser_finish(parser, chain);
}

static Node *parse_new(Parser *parser)
{
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);
    uint32_t start = parser_position(parser);
    parser_advance(parser);
    if (parser_accept(parser, TOKEN_DOT)) {
        parser_expect(parser, TOKEN_TARGET);
        uint32_t end = parser->lexer.previous_end;
        if (!parser->function->permits.new_target)
            parser_fail(parser, start, end, "new.target expression is not allowed here");
        return parser_new_reference(parser, NODE_NEW_TARGET, parser->names->new_target, start, end);
    }
    Node *node = parser_new_node(parser, NODE_NEW, start);
    node->call.callee = parse_chain(parser, true);
    if (parser_at(parser, TOKEN_LEFT_PAREN))
        node->call.arguments = parse_arguments(parser, node, false);
    return parser_finish(parser, node);
}

static Node *parse_super(Parser *parser, bool in_new)
{
    const KnownNames *names = parser->names;
    Permissions permits = parser->function->permits;
    Node *node = parser_finish(parser, parser_begin(parser, NODE_SUPER));
    node->super.this_value = parser_new_reference(parser, NODE_THIS, names->this_value, node->start, node->end);

    if (permits.super_property && (parser_at(parser, TOKEN_DOT) || parser_at(parser, TOKEN_LEFT_BRACKET))) {
        node->super.home_object =
            parser_new_reference(parser, NODE_IDENTIFIER, names->home_object, node->start, node->end);
    } else if (permits.super_call && parser_at(parser, TOKEN_LEFT_PAREN) && !in_new) {
        node->kind = NODE_SUPER_CALL;
        node->super.active_function =
            parser_new_reference(parser, NODE_IDENTIFIER, names->active_function, node->start, node->end);
        node->super.new_target =
            parser_new_reference(parser, NODE_NEW_TARGET, names->new_target, node->start, node->end);
        node->super.arguments = parse_arguments(parser, node, false);
    } else {
        parser_fail_at(parser, node, "'super' keyword unexpected here");
    }
    return parser_finish(parser, node);
}

static Node *parse_import_expression(Parser *parser, bool in_new)
{
    Node *node = parser_finish(parser, parser_begin(parser, NODE_IMPORT_CALL));
    if (parser_accept(parser, TOKEN_DOT)) {
        node->kind = NODE_IMPORT_META;
        parser_expect(parser, TOKEN_META);
        parser_finish(parser, node);
        if (!parser->syntax->is_module)
            parser_fail_at(parser, node, "Cannot use 'import.meta' outside a module");
        return node;
    }
    if (!parser_at(parser, TOKEN_LEFT_PAREN) && !parser->syntax->is_module)
        parser_fail_at(parser, node, "Cannot use import statement outside a module");
    else if (in_new)
        parser_fail_at(parser, node, "Cannot use new with import");

    parser_expect(parser, TOKEN_LEFT_PAREN);
    if (parser_at(parser, TOKEN_RIGHT_PAREN))
        parser_fail_at_token(parser, "import() requires a specifier");
    node->binary.left = parse_assignment(parser, IN_ALLOWED);
    if (parser_accept(parser, TOKEN_COMMA) && !parser_at(parser, TOKEN_RIGHT_PAREN)) {
        node->binary.right = parse_assignment(parser, IN_ALLOWED);
        parser_accept(parser, TOKEN_COMMA);
    }
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return parser_finish(parser, node);
}

static Node *parse_intrinsic(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_INTRINSIC);
    node->intrinsic.name = parse_identifier(parser)->reference.name;
    node->intrinsic.arguments = parse_arguments(parser, node, false);
    if (node->has_spread)
        parser_fail_at(parser, parser_finish(parser, node), "Intrinsic calls do not support spread arguments");
    return parser_finish(parser, node);
}

static Node *parse_callee(Parser *parser, bool in_new)
{
    switch (parser_token(parser)) {
    case TOKEN_IDENTIFIER:
        return parse_identifier(parser);
    case TOKEN_NEW:
        return parse_new(parser);
    case TOKEN_SUPER:
        return parse_super(parser, in_new);
    case TOKEN_IMPORT:
        return parse_import_expression(parser, in_new);
    case TOKEN_PERCENT:
        return parser->syntax->allow_natives ? parse_intrinsic(parser) : parser_unexpected_node(parser);
    default:
        return parse_primary(parser);
    }
}

Node *parse_left_hand_side(Parser *parser)
{
    return parse_chain(parser, false);
}
