// parse_pattern.c: binding patterns, and expressions that turn out to be targets or parameters.
#include "runtime/syntax/grammar.h"

#define MESSAGE_BAD_TARGET "Invalid destructuring assignment target"
#define MESSAGE_REST_NOT_LAST "Rest element must be last element"

typedef enum { FOR_ASSIGNMENT, FOR_BINDING } PatternUse;

void parser_check_binding_name(Parser *parser, const Name *name, uint32_t start, uint32_t end)
{
    const char *problem = parser->function->is_strict ? strict_binding_problem(name) : NULL;
    if (problem)
        parser_fail(parser, start, end, problem);
}

Node *parse_binding_identifier(Parser *parser)
{
    Node *node = parse_identifier(parser);
    parser_check_binding_name(parser, node->reference.name, node->start, node->end);
    return node;
}

static Node *parse_default_after(Parser *parser, Node *target)
{
    if (!parser_at(parser, TOKEN_ASSIGN))
        return target;
    Node *node = parser_begin(parser, NODE_DEFAULT);
    node->start = target->start;
    node->assignment.target = target;
    node->assignment.value = parse_assignment(parser, IN_ALLOWED);
    name_function_by_target(parser, node->assignment.value, target);
    return parser_finish(parser, node);
}

Node *parse_binding_element(Parser *parser)
{
    if (!parser_at(parser, TOKEN_ELLIPSIS))
        return parse_default_after(parser, parse_binding_target(parser));
    Node *rest = parser_begin(parser, NODE_REST);
    rest->operand = parse_binding_target(parser);
    if (parser_at(parser, TOKEN_ASSIGN))
        parser_fail_at_token(parser, "Rest parameter may not have a default initializer");
    return parser_finish(parser, rest);
}

static Node *parse_array_binding_element(Parser *parser)
{
    if (!parser_at(parser, TOKEN_COMMA))
        return parse_binding_element(parser);
    return parser_new_hole(parser);
}

static Node *parse_binding_property(Parser *parser)
{
    if (parser_at(parser, TOKEN_ELLIPSIS)) {
        Node *rest = parse_binding_element(parser);
        if (rest->operand->kind != NODE_IDENTIFIER)
            parser_fail_at(parser, rest->operand, "`...` must be followed by an identifier in declaration contexts");
        return rest;
    }
    Node *member = parser_new_node(parser, NODE_PROPERTY, parser_position(parser));
    Token key_token = parser->lexer.token;
    parse_key(parser, member);
    if (parser_accept(parser, TOKEN_COLON)) {
        member->property.value = parse_default_after(parser, parse_binding_target(parser));
    } else {
        Node *name = parser_shorthand_value(parser, member, &key_token);
        parser_check_binding_name(parser, name->reference.name, name->start, name->end);
        member->property.value = parse_default_after(parser, name);
    }
    return parser_finish(parser, member);
}

Node *parse_binding_target(Parser *parser)
{
    bool is_array = parser_at(parser, TOKEN_LEFT_BRACKET);
    if (!is_array && !parser_at(parser, TOKEN_LEFT_BRACE))
        return parse_binding_identifier(parser);
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);

    TokenKind closer = is_array ? TOKEN_RIGHT_BRACKET : TOKEN_RIGHT_BRACE;
    Node *pattern = parser_begin(parser, is_array ? NODE_ARRAY_PATTERN : NODE_OBJECT_PATTERN);
    size_t base = parser->pending.count;
    while (parser_before(parser, closer)) {
        Node *element = is_array ? parse_array_binding_element(parser) : parse_binding_property(parser);
        if (element->kind == NODE_REST && parser_at(parser, TOKEN_COMMA))
            parser_fail_at(parser, element, MESSAGE_REST_NOT_LAST);
        parser_push(parser, element);
        parser_expect_separator(parser, closer);
    }
    parser_expect(parser, closer);
    pattern->list = parser_take_list(parser, base);
    return parser_finish(parser, pattern);
}

void parser_check_simple_target(Parser *parser, const Node *target, bool allows_call, const char *message)
{
    switch (target->kind) {
    case NODE_IDENTIFIER:
        parser_check_binding_name(parser, target->reference.name, target->start, target->end);
        break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        break;
    default: // ECMA-262 B.3.9: sloppy code may assign to a call, and throws when it does.
        if (target->kind != NODE_CALL || !allows_call || parser->function->is_strict)
            parser_fail_at(parser, target, message);
    }
}

static void convert_elements(Parser *parser, const Node *owner, PatternUse use, const char *misplaced_rest);

static bool is_pattern(const Node *node)
{
    return node->kind == NODE_ARRAY_PATTERN || node->kind == NODE_OBJECT_PATTERN;
}

// The left side of an inner `=` is an assignment pattern already. For a binding it is checked again.
static void convert_target(Parser *parser, Node *node, PatternUse use)
{
    if (node_may_become_pattern(node)) {
        node->kind = node->kind == NODE_ARRAY ? NODE_ARRAY_PATTERN : NODE_OBJECT_PATTERN;
        convert_elements(parser, node, use, MESSAGE_REST_NOT_LAST);
    } else if (is_pattern(node)) {
        if (use == FOR_BINDING)
            convert_elements(parser, node, use, MESSAGE_REST_NOT_LAST);
    } else if (use == FOR_BINDING && !node_is_bare_identifier(node)) {
        bool is_property = node->kind == NODE_MEMBER || node->kind == NODE_INDEX;
        parser_fail_at(parser, node, is_property ? "Illegal property in declaration context" : MESSAGE_BAD_TARGET);
    } else {
        parser_check_simple_target(parser, node, false, MESSAGE_BAD_TARGET);
    }
}

static void convert_element(Parser *parser, Node *node, PatternUse use)
{
    if (node->kind == NODE_ASSIGN && node->operation == OPERATOR_NONE && !node->is_parenthesized)
        node->kind = NODE_DEFAULT;
    switch (node->kind) {
    case NODE_HOLE:
        break;
    case NODE_DEFAULT:
        convert_target(parser, node->assignment.target, use);
        break;
    case NODE_PROPERTY:
        if (node->property.kind == MEMBER_PROTOTYPE)
            node->property.kind = MEMBER_VALUE;
        convert_element(parser, node->property.value, use);
        break;
    case NODE_SPREAD:
    case NODE_REST:
        node->kind = NODE_REST;
        convert_target(parser, node->operand, use);
        break;
    default:
        convert_target(parser, node, use);
    }
}

static void convert_elements(Parser *parser, const Node *owner, PatternUse use, const char *misplaced_rest)
{
    for (uint32_t index = 0; index < owner->list.count; index++) {
        Node *element = owner->list.items[index];
        convert_element(parser, element, use);
        if (element->kind != NODE_REST)
            continue;
        if (index + 1 < owner->list.count || owner->has_trailing_comma)
            parser_fail_at(parser, element, misplaced_rest);
        else if (owner->kind == NODE_OBJECT_PATTERN && is_pattern(element->operand))
            parser_fail_at(parser, element->operand,
                           "`...` must be followed by an assignable reference in assignment contexts");
    }
}

void parser_make_target(Parser *parser, Node *target, const char *message)
{
    if (node_may_become_pattern(target)) {
        parser->cover.message = NULL;
        convert_target(parser, target, FOR_ASSIGNMENT);
    } else {
        parser_check_simple_target(parser, target, true, message);
    }
}

void parser_make_parameters(Parser *parser, const Node *head)
{
    parser->cover.message = NULL;
    convert_elements(parser, head, FOR_BINDING, MESSAGE_REST_PARAMETER_NOT_LAST);
}
