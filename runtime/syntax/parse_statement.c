// parse_statement.c: statements other than loops and declarations (ECMA-262 14).
#include "runtime/syntax/typescript/hooks.h"

// ECMA-262 B.3.1: sloppy code may label a function, but only where the function could stand bare.
typedef enum { IN_LIST, AS_BODY } StatementPlace;

static Node *parse_statement(Parser *parser, StatementPlace place);

Node *parse_substatement(Parser *parser)
{
    return parse_statement(parser, AS_BODY);
}

Node *parse_block(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_BLOCK, parser_position(parser));
    size_t base = parser->pending.count;
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE))
        parser_push(parser, parse_statement_or_declaration(parser));
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    node->block.statements = parser_take_list(parser, base);
    return parser_finish(parser, node);
}

Node *parse_condition(Parser *parser)
{
    parser_expect(parser, TOKEN_LEFT_PAREN);
    Node *condition = parse_expression(parser, IN_ALLOWED);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return condition;
}

static bool at_sloppy_function(const Parser *parser)
{
    return parser_at(parser, TOKEN_FUNCTION) && !parser->function->is_strict;
}

static Node *parse_sloppy_function(Parser *parser)
{
    if (lexer_peek(&parser->lexer, 1).kind == TOKEN_STAR)
        parser_fail_at_token(parser, "Generators can only be declared at the top level or inside a block.");
    return parse_function(parser, AS_DECLARATION);
}

// ECMA-262 B.3.3: a function as the arm of an `if` is read as if it had braces around it.
static Node *parse_arm(Parser *parser)
{
    if (LIKELY(!at_sloppy_function(parser)))
        return parse_substatement(parser);
    Node *block = parser_new_node(parser, NODE_BLOCK, parser_position(parser));
    block->block.statements = parser_list_of(parser, parse_sloppy_function(parser));
    return parser_finish(parser, block);
}

static Node *parse_if(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_IF);
    node->branch.test = parse_condition(parser);
    node->branch.consequent = parse_arm(parser);
    if (parser_accept(parser, TOKEN_ELSE))
        node->branch.alternate = parse_arm(parser);
    return parser_finish(parser, node);
}

static bool is_using_declaration(const Node *node)
{
    return node->kind == NODE_DECLARATION && node->declaration.kind >= DECLARATION_USING;
}

static Node *parse_case(Parser *parser, bool *has_default)
{
    Node *node = parser_new_node(parser, NODE_CASE, parser_position(parser));
    if (parser_accept(parser, TOKEN_CASE)) {
        node->switch_case.test = parse_expression(parser, IN_ALLOWED);
    } else {
        if (*has_default && parser_at(parser, TOKEN_DEFAULT))
            parser_fail_at_token(parser, "More than one default clause in switch statement");
        parser_expect(parser, TOKEN_DEFAULT);
        *has_default = true;
    }
    parser_expect(parser, TOKEN_COLON);

    size_t base = parser->pending.count;
    while (parser_before(parser, TOKEN_RIGHT_BRACE) && !parser_at(parser, TOKEN_CASE) &&
           !parser_at(parser, TOKEN_DEFAULT)) {
        Node *statement = parse_statement_or_declaration(parser);
        if (is_using_declaration(statement))
            parser_fail_at(parser, statement, "A using declaration in a case must stand in a block");
        parser_push(parser, statement);
    }
    node->switch_case.statements = parser_take_list(parser, base);
    return parser_finish(parser, node);
}

static Node *parse_switch(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_SWITCH);
    node->switch_statement.discriminant = parse_condition(parser);
    JumpTarget target = {parser->function->jump_targets, node};
    parser->function->jump_targets = &target;

    size_t base = parser->pending.count;
    bool has_default = false;
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE))
        parser_push(parser, parse_case(parser, &has_default));
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    node->switch_statement.cases = parser_take_list(parser, base);
    parser->function->jump_targets = target.outer;
    return parser_finish(parser, node);
}

static Node *parse_try(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_TRY);
    node->try_statement.block = parse_block(parser);
    if (parser_accept(parser, TOKEN_CATCH)) {
        if (parser_accept(parser, TOKEN_LEFT_PAREN)) {
            node->try_statement.parameter = parse_binding_target(parser);
            if (UNLIKELY(parser->typescript))
                typescript_parse_annotation(parser, node->try_statement.parameter->start);
            parser_expect(parser, TOKEN_RIGHT_PAREN);
        }
        node->try_statement.handler = parse_block(parser);
    }
    if (parser_accept(parser, TOKEN_FINALLY))
        node->try_statement.finalizer = parse_block(parser);
    else if (!node->try_statement.handler)
        parser_fail(parser, parser->lexer.previous_end - 1, parser->lexer.previous_end,
                    "Missing catch or finally after try");
    return parser_finish(parser, node);
}

static Node *parse_with(Parser *parser)
{
    if (parser->function->is_strict)
        parser_fail_at_token(parser, "Strict mode code may not include a with statement");
    Node *node = parser_begin(parser, NODE_WITH);
    node->with.object = parse_condition(parser);
    node->with.body = parse_substatement(parser);
    return parser_finish(parser, node);
}

static Node *finish_with_semicolon(Parser *parser, Node *node)
{
    parser_expect_semicolon(parser);
    return parser_finish(parser, node);
}

static Node *parse_return(Parser *parser)
{
    const FunctionRecord *record = parser->function->record;
    if (record->kind < FUNCTION_COMMONJS || function_is_initializer(record))
        parser_fail_at_token(parser, "Illegal return statement");
    Node *node = parser_begin(parser, NODE_RETURN);
    if (!parser_at_statement_end(parser))
        node->operand = parse_expression(parser, IN_ALLOWED);
    return finish_with_semicolon(parser, node);
}

static Node *parse_throw(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_THROW);
    if (parser_follows_newline(parser))
        parser_fail_at(parser, parser_finish(parser, node), "Illegal newline after throw");
    node->operand = parse_expression(parser, IN_ALLOWED);
    return finish_with_semicolon(parser, node);
}

static Node *parse_labelled_after(Parser *parser, const Node *label, StatementPlace place)
{
    Node *node = parser_new_node(parser, NODE_LABELLED, label->start);
    node->labelled.label = label->reference.name;
    if (parser_has_label(parser, node->labelled.label))
        lexer_fail(&parser->lexer, label->start, label->end, "Label '%' has already been declared",
                   node->labelled.label->text);
    parser_advance(parser);

    JumpTarget target = {parser->function->jump_targets, node, parser_position(parser)};
    parser->function->jump_targets = &target;
    bool is_function = place == IN_LIST && at_sloppy_function(parser);
    node->labelled.body = is_function ? parse_sloppy_function(parser) : parse_statement(parser, place);
    parser->function->jump_targets = target.outer;
    return parser_finish(parser, node);
}

static Node *parse_expression_statement(Parser *parser, StatementPlace place)
{
    uint32_t start = parser_position(parser);
    Node *expression = parse_expression(parser, IN_ALLOWED);
    if (parser_at(parser, TOKEN_COLON) && node_is_bare_identifier(expression))
        return parse_labelled_after(parser, expression, place);
    Node *node = parser_new_node(parser, NODE_EXPRESSION_STATEMENT, start);
    node->operand = expression;
    return finish_with_semicolon(parser, node);
}

// Refuses a declaration where only a statement may stand, rather than read it as an expression.
static void refuse_declaration(Parser *parser)
{
    Token next = lexer_peek(&parser->lexer, 1);
    bool is_lexical = next.kind == TOKEN_LEFT_BRACKET ||
                      (!next.follows_newline && (token_is_identifier(next.kind) || next.kind == TOKEN_LEFT_BRACE));
    if (parser_at(parser, TOKEN_CLASS))
        parser_fail_unexpected(parser);
    else if (parser_at(parser, TOKEN_LET) && is_lexical)
        parser_fail_at_token(parser, "Lexical declaration cannot appear in a single-statement context");
    else if (parser_at_async_function(parser))
        parser_fail_at_token(parser, "Async functions can only be declared at the top level or inside a block.");
    else if (at_sloppy_function(parser))
        parser_fail_at_token(parser, "In non-strict mode code, functions can only be declared at top level, "
                                     "inside a block, or as the body of an if statement.");
    else if (parser_at(parser, TOKEN_FUNCTION))
        parser_fail_at_token(parser,
                             "In strict mode code, functions can only be declared at top level or inside a block.");
}

static Node *parse_statement(Parser *parser, StatementPlace place)
{
    if (UNLIKELY(stack_is_exhausted(parser->stack_limit)))
        return parser_fail_overflow(parser);
    switch (parser_token(parser)) {
    case TOKEN_LEFT_BRACE:
        return parse_block(parser);
    case TOKEN_SEMICOLON:
        return parser_finish(parser, parser_begin(parser, NODE_EMPTY));
    case TOKEN_DEBUGGER:
        return finish_with_semicolon(parser, parser_begin(parser, NODE_DEBUGGER));
    case TOKEN_VAR:
        return parse_declaration_statement(parser, DECLARATION_VAR);
    case TOKEN_IF:
        return parse_if(parser);
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_DO:
        return parse_loop(parser);
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
        return parse_jump(parser);
    case TOKEN_RETURN:
        return parse_return(parser);
    case TOKEN_THROW:
        return parse_throw(parser);
    case TOKEN_SWITCH:
        return parse_switch(parser);
    case TOKEN_TRY:
        return parse_try(parser);
    case TOKEN_WITH:
        return parse_with(parser);
    case TOKEN_FUNCTION:
    case TOKEN_ASYNC:
    case TOKEN_CLASS:
    case TOKEN_LET:
        refuse_declaration(parser);
        FALLTHROUGH;
    default:
        return parse_expression_statement(parser, place);
    }
}

Node *parse_statement_or_declaration(Parser *parser)
{
    if (UNLIKELY(stack_is_exhausted(parser->stack_limit)))
        return parser_fail_overflow(parser);
    return UNLIKELY(parser->typescript) ? typescript_parse_statement(parser) : parse_plain_statement(parser);
}

Node *parse_plain_statement(Parser *parser)
{
    DeclarationKind kind;
    if (parser_at_declaration(parser, &kind, false))
        return parse_declaration_statement(parser, kind);
    if (parser_at(parser, TOKEN_FUNCTION) || parser_at_async_function(parser))
        return parse_function(parser, AS_DECLARATION);
    if (parser_at(parser, TOKEN_CLASS))
        return parse_class(parser, AS_DECLARATION);
    return parse_statement(parser, IN_LIST);
}

Node *parse_top_statement(Parser *parser)
{
    FunctionKind kind = parser->function->record->kind;
    if (kind == FUNCTION_MODULE)
        return parse_module_item(parser);
    Node *statement = parse_statement_or_declaration(parser);
    if (kind < FUNCTION_COMMONJS && is_using_declaration(statement))
        parser_fail_at(parser, statement, "A using declaration at the top level of a script must stand in a block");
    return statement;
}
