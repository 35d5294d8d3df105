// parse_function.c: functions and arrows (ECMA-262 15.1 to 15.9), and what makes them lazy.
//
// In the first pass a function is parsed in full, summarised into its record, and its nodes are
// dropped. In a later pass the record is there already, and the parser steps over the function.
#include "runtime/syntax/typescript/hooks.h"

// Syntax.functions is in the order of function_records_compare, after the top-level record.
static FunctionRecord *find_record(const Syntax *syntax, const FunctionRecord *wanted)
{
    FunctionRecord **found = bsearch(&wanted, syntax->functions.items + 1, syntax->functions.count - 1,
                                     sizeof(FunctionRecord *), function_records_compare);
    return found ? *found : NULL;
}

int function_records_compare(const void *left_address, const void *right_address)
{
    const FunctionRecord *left = *(FunctionRecord *const *)left_address;
    const FunctionRecord *right = *(FunctionRecord *const *)right_address;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    // An initializer may start where a private method does.
    return (int)function_is_initializer(right) - (int)function_is_initializer(left);
}

FunctionRecord *parser_record_at(Parser *parser, uint32_t start, FunctionKind kind)
{
    Syntax *syntax = parser->syntax;
    FunctionRecord fresh = {.syntax = syntax,
                            .kind = kind,
                            .start = start,
                            .end = start,
                            .parameters_start = start,
                            .body_start = start,
                            .text_start = start,
                            .text_end = start,
                            .created_at = start,
                            .has_simple_parameters = true,
                            .is_strict = parser->function && parser->function->is_strict};
    if (lexer_has_failed(&parser->lexer))
        return arena_copy(parser->arena, &fresh, sizeof(fresh));
    if (!parser_is_first_pass(parser))
        return find_record(syntax, &fresh);
    VECTOR_PUSH(&syntax->functions, arena_copy(&syntax->arena, &fresh, sizeof(fresh)));
    return VECTOR_LAST(&syntax->functions);
}

Permissions function_permissions(const FunctionRecord *record)
{
    return (Permissions){
        .new_target = record->kind >= FUNCTION_COMMONJS,
        .super_property = function_has_home_object(record),
        .super_call = record->kind == FUNCTION_DERIVED_CONSTRUCTOR,
        .arguments = !function_is_initializer(record),
    };
}

void parser_enter_function(Parser *parser, FunctionState *state, FunctionRecord *record)
{
    *state = (FunctionState){.outer = parser->function, .record = record};
    state->is_strict = record->is_strict;
    state->can_await = record->is_async;
    if (record->kind != FUNCTION_ARROW)
        state->permits = function_permissions(record);
    else // With nothing outside, it is being parsed again, and was checked the first time.
        state->permits = state->outer ? state->outer->permits : (Permissions){true, true, true, true};
    parser->function = state;
}

FunctionTree *parser_new_tree(Parser *parser, FunctionRecord *record)
{
    FunctionTree *tree = ARENA_NEW(parser->arena, FunctionTree);
    tree->record = record;
    return tree;
}

static bool holds_expression(const Node *element)
{
    switch (element->kind) {
    case NODE_DEFAULT:
        return true;
    case NODE_PROPERTY:
        return element->property.is_computed || holds_expression(element->property.value);
    case NODE_REST:
        return holds_expression(element->operand);
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
        NODE_LIST_FOR_EACH (inner, element->list) {
            if (holds_expression(inner))
                return true;
        }
        return false;
    default:
        return false;
    }
}

static void describe_parameters(FunctionRecord *record, NodeList parameters)
{
    record->length = parameters.count;
    for (uint32_t index = 0; index < parameters.count; index++) {
        const Node *parameter = parameters.items[index];
        if (parameter->kind == NODE_IDENTIFIER)
            continue;
        record->has_simple_parameters = false;
        record->has_parameter_expressions |= holds_expression(parameter);
        record->has_rest_parameter = parameter->kind == NODE_REST;
        if (parameter->kind == NODE_DEFAULT || parameter->kind == NODE_REST)
            record->length = MINIMUM(record->length, index);
    }
    record->parameter_count = parameters.count - record->has_rest_parameter;
}

// The parameters began at `start`, and were parsed in the current function state.
static void check_no_yield_or_await(Parser *parser, uint32_t start)
{
    const FunctionState *state = parser->function;
    if (state->yield_end > start)
        parser_fail(parser, state->yield_end - strlen("yield"), state->yield_end,
                    "Yield expression not allowed in formal parameter");
    if (state->await_end > start)
        parser_fail(parser, state->await_end - strlen("await"), state->await_end,
                    "Illegal await-expression in formal parameters of async function");
}

static void check_accessor_parameters(Parser *parser, const FunctionRecord *record)
{
    const char *problem = NULL;
    if (record->kind == FUNCTION_GETTER && (record->parameter_count > 0 || record->has_rest_parameter))
        problem = "Getter must not have any formal parameters.";
    else if (record->kind == FUNCTION_SETTER && record->parameter_count + record->has_rest_parameter != 1)
        problem = "Setter must have exactly one formal parameter.";
    else if (record->kind == FUNCTION_SETTER && record->has_rest_parameter)
        problem = "Setter function argument must not be a rest parameter";
    if (problem)
        parser_fail(parser, record->parameters_start, parser->lexer.previous_end, problem);
}

static NodeList parse_parameters(Parser *parser)
{
    size_t base = parser->pending.count;
    parser_expect(parser, TOKEN_LEFT_PAREN);
    while (parser_before(parser, TOKEN_RIGHT_PAREN)) {
        Node *parameter = parse_binding_element(parser);
        parser_push(parser, parameter);
        if (parameter->kind == NODE_REST && parser_at(parser, TOKEN_COMMA))
            parser_fail_at_token(parser, MESSAGE_REST_PARAMETER_NOT_LAST);
        else if (!parser_at(parser, TOKEN_RIGHT_PAREN) && !parser_accept(parser, TOKEN_COMMA))
            parser_fail_unexpected(parser);
    }
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return parser_take_list(parser, base);
}

static bool is_use_strict(const Parser *parser, const Token *token)
{
    return text_equals(text_slice(parser->lexer.source, token->start + 1, token->end - 1),
                       text_from_ascii("use strict"));
}

// ECMA-262 11.2.1 Directive Prologues.
static void parse_directives(Parser *parser)
{
    FunctionState *state = parser->function;
    Token restricted = {0};
    while (parser_at(parser, TOKEN_STRING)) {
        Token token = parser->lexer.token;
        Node *statement = parse_statement_or_declaration(parser);
        parser_push(parser, statement);
        if (statement->kind != NODE_EXPRESSION_STATEMENT || statement->operand->kind != NODE_STRING)
            return;
        if (token.restriction)
            restricted = token;
        if (!is_use_strict(parser, &token))
            continue;
        state->is_strict = state->record->is_strict = true;
        if (!state->record->has_simple_parameters)
            parser_fail(parser, token.start, token.end,
                        "Illegal 'use strict' directive in function with non-simple parameter list");
        if (restricted.restriction)
            parser_fail(parser, restricted.start, restricted.end, restricted.restriction);
    }
}

NodeList parse_body(Parser *parser)
{
    size_t base = parser->pending.count;
    parse_directives(parser);
    while (parser_before(parser, TOKEN_RIGHT_BRACE))
        parser_push(parser, parse_top_statement(parser));
    return parser_take_list(parser, base);
}

static NodeList parse_function_body(Parser *parser, InOperator in)
{
    if (parser->function->record->has_expression_body) {
        if (parser->consequent_start == parser->function->record->start)
            parser->consequent_start = parser_position(parser); // The body ends where the consequent does.
        Node *statement = parser_new_node(parser, NODE_RETURN, parser_position(parser));
        statement->operand = parse_assignment(parser, in);
        return parser_list_of(parser, parser_finish(parser, statement));
    }
    parser_expect(parser, TOKEN_LEFT_BRACE);
    NodeList body = parse_body(parser);
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    return body;
}

// The first pass over a function, from its `(`, or for an arrow from its body.
static FunctionTree *check_function(Parser *parser, FunctionRecord *record, NodeList arrow_parameters, InOperator in)
{
    FunctionState state;
    parser_enter_function(parser, &state, record);
    FunctionTree *tree = parser_new_tree(parser, record);
    tree->parameters = arrow_parameters;
    bool has_body = true;
    if (record->kind != FUNCTION_ARROW) {
        record->parameters_start = parser_position(parser);
        if (LIKELY(!parser->typescript))
            tree->parameters = parse_parameters(parser);
        else
            has_body = typescript_parse_signature(parser, &tree->parameters);
        check_no_yield_or_await(parser, record->start);
    }
    describe_parameters(record, tree->parameters);
    check_accessor_parameters(parser, record);
    record->body_start = parser_position(parser);
    if (has_body)
        tree->body = parse_function_body(parser, in);
    record->end = record->text_end = parser->lexer.previous_end;
    parser->function = state.outer;

    if (UNLIKELY(parser->typescript)) {
        if (has_body && function_is_class_constructor(record))
            typescript_note_constructor(parser, tree);
    } else if (!lexer_has_failed(&parser->lexer) && !analysis_summarize(&parser->analyzer, tree, parser->arena)) {
        lexer_stop(&parser->lexer);
    }
    return tree;
}

static Node *finish_function(Parser *parser, FunctionRecord *record, NodeList arrow_parameters, InOperator in)
{
    Node *node = parser_new_node(parser, NODE_FUNCTION, record->start);
    node->function.record = record;
    if (!parser_is_first_pass(parser)) {
        lexer_seek(&parser->lexer, record->end);
    } else if (parser->keeps_all_trees) {
        node->function.tree = check_function(parser, record, arrow_parameters, in);
    } else {
        ArenaMark mark = arena_mark(parser->arena);
        bool kept_values = parser->keeps_values;
        parser->keeps_values = false;
        check_function(parser, record, arrow_parameters, in);
        parser->keeps_values = kept_values;
        parser->arrow_head = NULL;
        arena_rewind(parser->arena, mark);
    }
    return parser_finish(parser, node);
}

Node *parse_function_rest(Parser *parser, FunctionRecord *record)
{
    return finish_function(parser, record, (NodeList){0}, IN_ALLOWED);
}

// The name of a function expression obeys that function's rules on `yield` and `await`.
static Node *parse_own_name(Parser *parser, FunctionRecord *record)
{
    FunctionState state;
    parser_enter_function(parser, &state, record);
    Node *name = parse_binding_identifier(parser);
    parser->function = state.outer;
    return name;
}

static Node *parse_function_name(Parser *parser, FunctionRecord *record, Placement placement)
{
    if (!parser_at_parameters(parser))
        return placement == AS_EXPRESSION ? parse_own_name(parser, record) : parse_binding_identifier(parser);
    if (placement == AS_DECLARATION)
        parser_fail(parser, record->start, parser->lexer.previous_end, "Function statements require a function name");
    return NULL;
}

Node *parse_function(Parser *parser, Placement placement)
{
    FunctionRecord *record = parser_record_at(parser, parser_position(parser), FUNCTION_NORMAL);
    record->is_async = parser_accept(parser, TOKEN_ASYNC);
    parser_advance(parser);
    record->is_generator = parser_accept(parser, TOKEN_STAR);
    record->is_declaration = placement != AS_EXPRESSION;
    Node *name = parse_function_name(parser, record, placement);
    if (name) {
        record->name = name->reference.name;
        record->binds_own_name = placement == AS_EXPRESSION;
    }

    Node *node = parse_function_rest(parser, record);
    if (name && record->is_strict && strict_binding_problem(record->name))
        parser_fail_at(parser, name, strict_binding_problem(record->name));
    if (placement == AS_EXPRESSION)
        return node;
    if (!name)
        name_function(parser, node, parser->names->default_word);
    node->kind = NODE_FUNCTION_DECLARATION;
    node->function.binding = name ? name : parser_default_binding(parser, node->start);
    return node;
}

static NodeList parameters_from_head(Parser *parser, Node *head, uint32_t start)
{
    if (node_is_bare_identifier(head))
        return parser_list_of(parser, head);
    if (head != parser->arrow_head) {
        parser_fail(parser, start, parser->lexer.previous_end, "Malformed arrow function parameter list");
        return (NodeList){0};
    }
    parser_make_parameters(parser, head);
    check_no_yield_or_await(parser, start);
    uint32_t await_end = parser->function->await_name_end;
    if (head->is_await && await_end > start)
        parser_fail(parser, await_end - strlen("await"), await_end,
                    "'await' is not a valid identifier name in an async function");
    return head->list;
}

Node *parse_arrow(Parser *parser, Node *head, uint32_t start, InOperator in)
{
    if (parser_follows_newline(parser))
        return parser_unexpected_node(parser);
    NodeList parameters = parameters_from_head(parser, head, start);
    parser_advance(parser);
    FunctionRecord *record = parser_record_at(parser, start, FUNCTION_ARROW);
    record->is_async = head->is_await;
    record->parameters_start = head->start;
    record->has_expression_body = !parser_at(parser, TOKEN_LEFT_BRACE);
    record->calls_eval |= parser->function->eval_end > start;
    return finish_function(parser, record, parameters, in);
}

FunctionTree *parse_function_again(Parser *parser, FunctionRecord *record)
{
    FunctionTree *tree = parser_new_tree(parser, record);
    if (record->is_default_constructor)
        return tree;
    FunctionState state;
    parser_enter_function(parser, &state, record);
    lexer_seek(&parser->lexer, record->parameters_start);
    if (parser_at(parser, TOKEN_LEFT_PAREN))
        tree->parameters = parse_parameters(parser);
    else
        tree->parameters = parser_list_of(parser, parse_identifier(parser));
    parser_accept(parser, TOKEN_ARROW);
    tree->body = parse_function_body(parser, IN_ALLOWED); // The source is cut off at the function's end.
    parser->function = NULL;
    return tree;
}
