// parse_expression.c: operators, from the comma down to the unary ones (ECMA-262 13.4 to 13.16).
#include "runtime/syntax/typescript/hooks.h"

static Operator update_operator(TokenKind kind)
{
    return kind == TOKEN_INCREMENT ? OPERATOR_INCREMENT : OPERATOR_DECREMENT;
}

static Node *parse_postfix(Parser *parser)
{
    uint32_t start = parser_position(parser);
    Node *operand = parse_left_hand_side(parser);
    TokenKind kind = parser_token(parser);
    if (LIKELY(kind != TOKEN_INCREMENT && kind != TOKEN_DECREMENT) || parser_follows_newline(parser))
        return operand;
    parser_check_simple_target(parser, operand, true, "Invalid left-hand side expression in postfix operation");
    Node *node = parser_begin(parser, NODE_UPDATE);
    node->start = start;
    node->operation = update_operator(kind);
    node->operand = operand;
    return parser_finish(parser, node);
}

static Node *parse_prefixed(Parser *parser, NodeKind kind, Operator operation)
{
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);
    Node *node = parser_begin(parser, kind);
    node->operation = operation;
    node->operand = parse_unary(parser);
    if (kind != NODE_UPDATE && parser_at(parser, TOKEN_EXPONENT))
        parser_fail(parser, node->start, parser->lexer.token.end,
                    "Unary operator used immediately before exponentiation expression. "
                    "Parenthesis must be used to disambiguate operator precedence");
    return parser_finish(parser, node);
}

static Node *parse_prefix_update(Parser *parser)
{
    Node *node = parse_prefixed(parser, NODE_UPDATE, update_operator(parser_token(parser)));
    if (node->kind == NODE_UPDATE) {
        node->is_prefix = true;
        parser_check_simple_target(parser, node->operand, true,
                                   "Invalid left-hand side expression in prefix operation");
    }
    return node;
}

static Node *parse_delete(Parser *parser)
{
    Node *node = parse_prefixed(parser, NODE_UNARY, OPERATOR_DELETE);
    if (node->kind != NODE_UNARY)
        return node;
    const Node *operand = node->operand->kind == NODE_OPTIONAL_CHAIN ? node->operand->operand : node->operand;
    if (operand->kind == NODE_IDENTIFIER && parser->function->is_strict)
        parser_fail_at(parser, operand, "Delete of an unqualified identifier in strict mode.");
    else if (operand->kind == NODE_PRIVATE_MEMBER)
        parser_fail_at(parser, operand->member.key, "Private fields can not be deleted");
    return node;
}

void parser_note_await(Parser *parser)
{
    parser->function->await_end = parser->lexer.token.end;
    parser->function->record->is_async = true; // News only for top-level code.
}

Node *parse_unary(Parser *parser)
{
    switch (parser_token(parser)) {
    case TOKEN_NOT:
        return parse_prefixed(parser, NODE_UNARY, OPERATOR_NOT);
    case TOKEN_MINUS:
        return parse_prefixed(parser, NODE_UNARY, OPERATOR_NEGATE);
    case TOKEN_PLUS:
        return parse_prefixed(parser, NODE_UNARY, OPERATOR_PLUS);
    case TOKEN_TILDE:
        return parse_prefixed(parser, NODE_UNARY, OPERATOR_BIT_NOT);
    case TOKEN_TYPEOF:
        return parse_prefixed(parser, NODE_UNARY, OPERATOR_TYPEOF);
    case TOKEN_VOID:
        return parse_prefixed(parser, NODE_UNARY, OPERATOR_VOID);
    case TOKEN_DELETE:
        return parse_delete(parser);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        return parse_prefix_update(parser);
    case TOKEN_AWAIT:
        if (!parser->function->can_await)
            return parse_postfix(parser);
        parser_note_await(parser);
        return parse_prefixed(parser, NODE_AWAIT, OPERATOR_NONE);
    default:
        return parse_postfix(parser);
    }
}

static Precedence current_precedence(const Parser *parser, InOperator in)
{
    if (parser_at(parser, TOKEN_IN) && in == IN_FORBIDDEN)
        return PRECEDENCE_NONE;
    return token_info[parser_token(parser)].precedence;
}

// `??` does not mix with `&&` or `||` without parentheses.
static bool clashes_with(const Node *left, Operator operation)
{
    return left->kind == NODE_LOGICAL && !left->is_parenthesized &&
           (left->operation == OPERATOR_COALESCE) != (operation == OPERATOR_COALESCE);
}

static Precedence right_operand_precedence(Precedence precedence)
{
    if (precedence == PRECEDENCE_COALESCE)
        return PRECEDENCE_BIT_OR;
    return precedence == PRECEDENCE_EXPONENT ? precedence : precedence + 1;
}

// The `#name` of `#name in object`.
static Node *parse_private_operand(Parser *parser, Precedence lowest, InOperator in)
{
    if (lowest > PRECEDENCE_RELATION || in == IN_FORBIDDEN || lexer_peek(&parser->lexer, 1).kind != TOKEN_IN)
        return parser_unexpected_node(parser);
    return parse_private_name(parser);
}

// Precedence climbing: operators of one level are joined in the loop, and only a tighter one recurses.
static Node *parse_binary(Parser *parser, Precedence lowest, InOperator in)
{
    if (UNLIKELY(stack_is_exhausted(parser->stack_limit)))
        return parser_fail_overflow(parser);
    uint32_t start = parser_position(parser);
    Node *left =
        parser_at(parser, TOKEN_PRIVATE_NAME) ? parse_private_operand(parser, lowest, in) : parse_unary(parser);
    for (;;) {
        if (UNLIKELY(parser->typescript) && lowest <= PRECEDENCE_RELATION && typescript_accept_cast(parser, start))
            continue;
        Precedence precedence = current_precedence(parser, in);
        if (precedence < lowest)
            return left;
        Operator operation = token_info[parser_token(parser)].operation;
        bool is_logical = precedence <= PRECEDENCE_AND;
        if (is_logical && clashes_with(left, operation))
            return parser_unexpected_node(parser);
        Node *node = parser_begin(parser, NODE_BINARY);
        if (is_logical)
            node->kind = NODE_LOGICAL;
        else if (left->kind == NODE_PRIVATE_NAME)
            node->kind = NODE_PRIVATE_IN;
        node->start = start;
        node->operation = operation;
        node->binary.left = left;
        node->binary.right = parse_binary(parser, right_operand_precedence(precedence), in);
        left = parser_finish(parser, node);
    }
}

static Node *parse_conditional_after(Parser *parser, Node *test, uint32_t start, InOperator in)
{
    Node *node = parser_new_node(parser, NODE_CONDITIONAL, start);
    parser_advance(parser);
    parser->consequent_start = parser_position(parser);
    node->branch.test = test;
    node->branch.consequent = parse_assignment(parser, IN_ALLOWED);
    parser_expect(parser, TOKEN_COLON);
    node->branch.alternate = parse_assignment(parser, in);
    return parser_finish(parser, node);
}

static bool ends_yield(const Parser *parser)
{
    TokenKind kind = parser_token(parser);
    return parser_at_statement_end(parser) || kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET ||
           kind == TOKEN_COMMA || kind == TOKEN_COLON || kind == TOKEN_IN;
}

static Node *parse_yield(Parser *parser, InOperator in)
{
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);
    parser->function->yield_end = parser->lexer.token.end;
    Node *node = parser_begin(parser, NODE_YIELD);
    if (!ends_yield(parser)) {
        if (parser_accept(parser, TOKEN_STAR))
            node->kind = NODE_YIELD_STAR;
        node->operand = parse_assignment(parser, in);
    }
    return parser_finish(parser, node);
}

static Node *parse_assignment_after(Parser *parser, Node *target, uint32_t start, InOperator in)
{
    static const char message[] = "Invalid left-hand side in assignment";
    Operator operation = token_info[parser_token(parser)].operation;
    bool is_logical = operation >= OPERATOR_AND;
    if (operation == OPERATOR_NONE)
        parser_make_target(parser, target, message);
    else
        parser_check_simple_target(parser, target, !is_logical, message);

    Node *node = parser_begin(parser, NODE_ASSIGN);
    node->start = start;
    node->operation = operation;
    node->assignment.target = target;
    node->assignment.value = parse_assignment(parser, in);
    if (operation == OPERATOR_NONE || is_logical)
        name_function_by_target(parser, node->assignment.value, target);
    return parser_finish(parser, node);
}

void parser_report_cover_error(Parser *parser)
{
    if (UNLIKELY(parser->cover.message))
        parser_fail(parser, parser->cover.start, parser->cover.end, parser->cover.message);
}

ALWAYS_INLINE Node *parse_assignment_level(Parser *parser, InOperator in, bool may_be_pattern)
{
    if (UNLIKELY(parser_at(parser, TOKEN_YIELD)) && parser->function->record->is_generator)
        return parse_yield(parser, in);
    Node *arrow = UNLIKELY(parser->typescript) ? typescript_parse_arrow(parser, in) : NULL;
    if (UNLIKELY(arrow))
        return arrow;
    CoverError earlier = parser->cover;
    parser->cover.message = NULL;

    uint32_t start = parser_position(parser);
    Node *node = parse_binary(parser, PRECEDENCE_COALESCE, in);
    if (parser_at(parser, TOKEN_QUESTION))
        node = parse_conditional_after(parser, node, start, in);
    else if (parser_at(parser, TOKEN_ARROW))
        node = parse_arrow(parser, node, start, in);
    else if (token_is_assignment(parser_token(parser)))
        node = parse_assignment_after(parser, node, start, in);

    if (UNLIKELY(parser->cover.message) && !(may_be_pattern && node_may_become_pattern(node)))
        parser_report_cover_error(parser);
    if (UNLIKELY(earlier.message))
        parser->cover = earlier;
    return node;
}

Node *parse_assignment(Parser *parser, InOperator in)
{
    return parse_assignment_level(parser, in, false);
}

Node *parse_assignment_or_pattern(Parser *parser, InOperator in)
{
    return parse_assignment_level(parser, in, true);
}

Node *parse_sequence_after(Parser *parser, Node *first, uint32_t start, InOperator in)
{
    if (LIKELY(!parser_at(parser, TOKEN_COMMA)))
        return first;
    Node *node = parser_new_node(parser, NODE_SEQUENCE, start);
    size_t base = parser->pending.count;
    parser_push(parser, first);
    while (parser_accept(parser, TOKEN_COMMA))
        parser_push(parser, parse_assignment(parser, in));
    node->list = parser_take_list(parser, base);
    return parser_finish(parser, node);
}

Node *parse_expression(Parser *parser, InOperator in)
{
    uint32_t start = parser_position(parser);
    return parse_sequence_after(parser, parse_assignment(parser, in), start, in);
}
