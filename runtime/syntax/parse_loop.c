// parse_loop.c: loops, and the `break` and `continue` that leave them (ECMA-262 14.7 to 14.9).
#include "runtime/syntax/grammar.h"

static Node *parse_loop_body(Parser *parser, Node *loop)
{
    FunctionState *function = parser->function;
    JumpTarget target = {function->jump_targets, loop};
    function->jump_targets = &target;
    Node *body = parse_substatement(parser);
    function->jump_targets = target.outer;
    return body;
}

static Node *parse_while(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_WHILE);
    node->loop.test = parse_condition(parser);
    node->loop.body = parse_loop_body(parser, node);
    return parser_finish(parser, node);
}

static Node *parse_do_while(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_DO_WHILE);
    node->loop.body = parse_loop_body(parser, node);
    parser_expect(parser, TOKEN_WHILE);
    node->loop.test = parse_condition(parser);
    parser_accept(parser, TOKEN_SEMICOLON); // One is inserted here even on the same line.
    return parser_finish(parser, node);
}

static bool at_in_or_of(const Parser *parser)
{
    return parser_at(parser, TOKEN_IN) || parser_at(parser, TOKEN_OF);
}

static void check_for_each_declaration(Parser *parser, const Node *declaration)
{
    bool is_in = parser_at(parser, TOKEN_IN);
    DeclarationKind kind = declaration->declaration.kind;
    const Node *declarator = declaration->declaration.declarators.items[0];
    // ECMA-262 B.3.5.
    bool may_have_value = is_in && kind == DECLARATION_VAR && !parser->function->is_strict &&
                          declarator->assignment.target->kind == NODE_IDENTIFIER;
    const char *problem = NULL;
    if (declaration->declaration.declarators.count > 1)
        problem = "Invalid left-hand side in % loop: Must have a single binding.";
    else if (declarator->assignment.value && !may_have_value)
        problem = "% loop variable declaration may not have an initializer.";
    else if (is_in && kind >= DECLARATION_USING)
        problem = "Invalid 'using' in % loop";
    if (problem)
        lexer_fail(&parser->lexer, declarator->start, declaration->end, problem,
                   text_from_ascii(is_in ? "for-in" : "for-of"));
}

static Node *parse_for_declaration(Parser *parser, DeclarationKind kind)
{
    Node *declaration = parse_declaration(parser, kind, IN_FORBIDDEN);
    if (at_in_or_of(parser))
        check_for_each_declaration(parser, declaration);
    else
        parser_require_initializers(parser, declaration);
    return declaration;
}

static Node *parse_for_expression(Parser *parser, bool is_await)
{
    CoverError outer_cover = parser->cover;
    parser->cover.message = NULL;
    Token first = parser->lexer.token;
    Node *node = parse_assignment_or_pattern(parser, IN_FORBIDDEN);
    if (parser_at(parser, TOKEN_OF) && first.kind == TOKEN_LET)
        parser_fail_at(parser, node, "The left-hand side of a for-of loop may not be 'let'.");
    else if (parser_at(parser, TOKEN_OF) && first.kind == TOKEN_ASYNC && node->kind == NODE_IDENTIFIER && !is_await)
        parser_fail_at(parser, node, "The left-hand side of a for-of loop may not be 'async'.");
    else if (at_in_or_of(parser))
        parser_make_target(parser, node, "Invalid left-hand side in for-loop");
    else
        node = parse_sequence_after(parser, node, first.start, IN_FORBIDDEN);
    parser_report_cover_error(parser);
    parser->cover = outer_cover;
    return node;
}

static Node *parse_for_each_after(Parser *parser, Node *target, uint32_t start, bool is_await)
{
    bool is_in = parser_at(parser, TOKEN_IN);
    Node *node = parser_new_node(parser, is_in ? NODE_FOR_IN : NODE_FOR_OF, start);
    parser_expect(parser, is_in && !is_await ? TOKEN_IN : TOKEN_OF);
    node->is_await = is_await;
    node->for_each.target = target;
    node->for_each.subject = is_in ? parse_expression(parser, IN_ALLOWED) : parse_assignment(parser, IN_ALLOWED);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    node->for_each.body = parse_loop_body(parser, node);
    return parser_finish(parser, node);
}

static Node *parse_clause(Parser *parser, TokenKind closer)
{
    Node *clause = parser_at(parser, closer) ? NULL : parse_expression(parser, IN_ALLOWED);
    parser_expect(parser, closer);
    return clause;
}

static Node *parse_for(Parser *parser)
{
    uint32_t start = parser_position(parser);
    parser_advance(parser);
    bool is_await = parser_at(parser, TOKEN_AWAIT) && parser->function->can_await;
    if (is_await) {
        parser_note_await(parser);
        parser_advance(parser);
    }
    parser_expect(parser, TOKEN_LEFT_PAREN);

    Node *first = NULL;
    DeclarationKind kind;
    if (parser_at_declaration(parser, &kind, true))
        first = parse_for_declaration(parser, kind);
    else if (!parser_at(parser, TOKEN_SEMICOLON))
        first = parse_for_expression(parser, is_await);
    if (is_await || at_in_or_of(parser))
        return parse_for_each_after(parser, first, start, is_await);

    Node *node = parser_new_node(parser, NODE_FOR, start);
    parser_expect(parser, TOKEN_SEMICOLON);
    node->loop.initializer = first;
    node->loop.test = parse_clause(parser, TOKEN_SEMICOLON);
    node->loop.update = parse_clause(parser, TOKEN_RIGHT_PAREN);
    node->loop.body = parse_loop_body(parser, node);
    return parser_finish(parser, node);
}

Node *parse_loop(Parser *parser)
{
    if (parser_at(parser, TOKEN_FOR))
        return parse_for(parser);
    return parser_at(parser, TOKEN_WHILE) ? parse_while(parser) : parse_do_while(parser);
}

static bool is_loop(const Node *statement)
{
    return statement->kind != NODE_LABELLED && statement->kind != NODE_SWITCH;
}

// Also finds the loop that the label stands on, directly or through more labels, if there is one.
static Node *find_label(const JumpTarget *target, const Name *label, Node **loop)
{
    uint32_t inner_start = 0;
    for (*loop = NULL; target; target = target->outer) {
        Node *statement = target->statement;
        if (statement->kind != NODE_LABELLED || target->body_start != inner_start)
            *loop = is_loop(statement) ? statement : NULL;
        if (statement->kind == NODE_LABELLED && statement->labelled.label == label)
            return statement;
        inner_start = statement->start;
    }
    return NULL;
}

bool parser_has_label(const Parser *parser, const Name *label)
{
    Node *loop;
    return find_label(parser->function->jump_targets, label, &loop) != NULL;
}

static void resolve_labelled_jump(Parser *parser, Node *jump, const Node *label)
{
    Node *loop;
    jump->jump.label = label->reference.name;
    Node *labelled = find_label(parser->function->jump_targets, jump->jump.label, &loop);
    jump->jump.target = jump->kind == NODE_BREAK ? labelled : loop;
    if (!labelled || !jump->jump.target)
        lexer_fail(&parser->lexer, label->start, label->end,
                   labelled ? "Illegal continue statement: '%' does not denote an iteration statement"
                            : "Undefined label '%'",
                   jump->jump.label->text);
}

static void resolve_plain_jump(Parser *parser, Node *jump)
{
    bool is_break = jump->kind == NODE_BREAK;
    const JumpTarget *target = parser->function->jump_targets;
    while (target && !is_loop(target->statement) && !(is_break && target->statement->kind == NODE_SWITCH))
        target = target->outer;
    if (target)
        jump->jump.target = target->statement;
    else
        parser_fail_at(parser, parser_finish(parser, jump),
                       is_break ? "Illegal break statement"
                                : "Illegal continue statement: no surrounding iteration statement");
}

Node *parse_jump(Parser *parser)
{
    Node *node = parser_begin(parser, parser_at(parser, TOKEN_BREAK) ? NODE_BREAK : NODE_CONTINUE);
    if (parser_at_statement_end(parser))
        resolve_plain_jump(parser, node);
    else
        resolve_labelled_jump(parser, node, parse_identifier(parser));
    parser_expect_semicolon(parser);
    return parser_finish(parser, node);
}
