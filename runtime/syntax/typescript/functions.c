// functions.c: the annotations of bindings, and the signatures of functions and arrows that have code.
#include "runtime/syntax/typescript/reading.h"

void typescript_parse_annotation(Parser *parser, uint32_t start)
{
    Annotation annotation = {ANNOTATION_BINDING, start, parser->lexer.previous_end};
    uint32_t first = parser_position(parser);
    annotation.is_optional = parser_accept(parser, TOKEN_QUESTION);
    if (!parser_follows_newline(parser))
        parser_accept(parser, TOKEN_NOT);
    if (parser_accept(parser, TOKEN_COLON))
        annotation.type = parse_type(parser);
    edit_blank(parser, first);
    if (annotation.type || annotation.is_optional)
        note_annotation(parser, annotation);
}

// Whether there were any. They make the parameter a property too.
static bool parse_parameter_modifiers(Parser *parser)
{
    uint32_t start = parser_position(parser);
    while (at_modifier(parser))
        parser_advance(parser);
    edit_blank(parser, start);
    return parser_position(parser) != start;
}

static Node *parse_parameter(Parser *parser)
{
    TypeScriptReader *reader = parser->typescript;
    parse_decorators(parser);
    bool is_property = parse_parameter_modifiers(parser);
    Node *rest = parser_at(parser, TOKEN_ELLIPSIS) ? parser_begin(parser, NODE_REST) : NULL;
    Node *target = parse_binding_target(parser);
    if (is_property && reader->mode == TYPESCRIPT_STRIP)
        refuse_syntax(parser, target->start, target->end,
                      "TypeScript parameter property is not supported in strip-only mode");
    typescript_parse_annotation(parser, target->start);
    if (parser_accept(parser, TOKEN_ASSIGN))
        parse_assignment(parser, IN_ALLOWED);
    target->is_property = is_property && target->kind == NODE_IDENTIFIER;
    if (!rest)
        return target;
    rest->operand = target;
    return parser_finish(parser, rest);
}

static NodeList parse_typed_parameters(Parser *parser)
{
    size_t base = parser->pending.count;
    parser_expect(parser, TOKEN_LEFT_PAREN);
    if (parser_at(parser, TOKEN_THIS)) {
        uint32_t start = parser_position(parser);
        parser_advance(parser);
        if (parser_accept(parser, TOKEN_COLON))
            parse_type(parser);
        parser_expect_separator(parser, TOKEN_RIGHT_PAREN);
        edit_blank(parser, start);
    }
    while (parser_before(parser, TOKEN_RIGHT_PAREN)) {
        parser_push(parser, parse_parameter(parser));
        parser_expect_separator(parser, TOKEN_RIGHT_PAREN);
    }
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return parser_take_list(parser, base);
}

static bool has_line_break(const Parser *parser, uint32_t start, uint32_t end)
{
    while (start < end && !unit_is_line_terminator(lexer_unit(&parser->lexer, start)))
        start++;
    return start < end;
}

// An arrow may have no line break before its `=>`, nor after `async` or `return`. So where its types hold one, the
// parenthesis beside them moves to their far end.
static NodeList parse_head(Parser *parser, bool is_arrow, bool *has_result)
{
    if (parser_at(parser, TOKEN_LESS)) {
        TypeNode *function = type_node_new(parser, TYPE_NODE_FUNCTION, parser_position(parser));
        function->type_parameters = parse_type_parameters(parser);
        uint32_t opening = parser_position(parser);
        note_annotation(parser, (Annotation){ANNOTATION_TYPE_PARAMETERS, opening, opening,
                                             .type = type_node_finish(parser, function)});
        if (is_arrow && has_line_break(parser, function->start, opening))
            edit_replace(parser, function->start, parser->lexer.token.end, "(");
        else
            edit_blank(parser, function->start);
    }
    Annotation result = {ANNOTATION_RESULT, parser_position(parser)};
    NodeList parameters = parse_typed_parameters(parser);
    result.subject_end = parser->lexer.previous_end;
    uint32_t colon = parser_position(parser);
    *has_result = parser_accept(parser, TOKEN_COLON);
    if (!*has_result)
        return parameters;
    result.type = parse_result_type(parser);
    note_annotation(parser, result);
    uint32_t end = parser->lexer.previous_end;
    if (is_arrow && has_line_break(parser, result.subject_end, end)) {
        edit_replace(parser, result.subject_end - 1, end - 1, "");
        edit_replace(parser, end - 1, end, ")");
    } else {
        edit_blank(parser, colon);
    }
    return parameters;
}

// Reads again, as a FUNCTION, the signature that has just turned out to have no body.
static TypeNode *reread_as_type(Parser *parser, uint32_t start)
{
    Attempt attempt;
    if (!reader_is_outlining(parser) || !attempt_begin(parser, &attempt, ATTEMPT_CONSTRAINT))
        return NULL;
    lexer_seek(&parser->lexer, start);
    TypeNode *signature = parse_signature_type(parser);
    bool is_whole = !lexer_has_failed(&parser->lexer);
    attempt_end(parser, &attempt, false);
    return is_whole ? signature : NULL;
}

bool typescript_parse_signature(Parser *parser, NodeList *parameters)
{
    uint32_t start = parser_position(parser);
    bool has_result = false;
    *parameters = parse_head(parser, false, &has_result);
    if (parser_at(parser, TOKEN_LEFT_BRACE))
        return true;
    Annotation overload = {ANNOTATION_OVERLOAD, start, parser->lexer.previous_end};
    overload.type = reread_as_type(parser, start);
    note_annotation(parser, overload);
    parser_expect_semicolon(parser);
    parser->typescript->signature_end = parser->lexer.previous_end;
    return false;
}

static bool may_start_parameters(TokenKind kind)
{
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LESS;
}

Node *typescript_parse_arrow(Parser *parser, InOperator in)
{
    uint32_t start = parser_position(parser);
    Token first = parser->lexer.token;
    bool is_async = first.kind == TOKEN_ASYNC;
    if (is_async)
        first = lexer_peek(&parser->lexer, 1);
    Attempt attempt;
    if (!may_start_parameters(first.kind) || (is_async && first.follows_newline) ||
        !attempt_begin(parser, &attempt, ATTEMPT_ARROW))
        return NULL;

    bool is_consequent = parser->consequent_start == start;
    parser_accept(parser, TOKEN_ASYNC);
    Node *head = parser_new_node(parser, NODE_SEQUENCE, parser_position(parser));
    bool has_result = false;
    head->list = parse_head(parser, true, &has_result);
    head->is_await = is_async;
    parser->arrow_head = head;
    bool is_arrow = parser_at(parser, TOKEN_ARROW);
    if (!(is_arrow && has_result && is_consequent))
        return attempt_end(parser, &attempt, is_arrow) ? parse_arrow(parser, head, start, in) : NULL;
    // In `a ? (b) : c => d` the colon is the conditional's, unless another follows.
    Node *arrow = parse_arrow(parser, head, start, in);
    return attempt_end(parser, &attempt, parser_at(parser, TOKEN_COLON)) ? arrow : NULL;
}
