// expressions.c: casts, `!`, and the type arguments of calls.
#include "runtime/syntax/typescript/reading.h"

// TypeScript's own rule: `a < b > c` compares, but `f<T>(c)`, `f<T>;` and `f<T> || g` do not.
static bool may_follow_type_arguments(const Parser *parser)
{
    TokenKind kind = parser_token(parser);
    bool touches = parser_position(parser) == parser->lexer.previous_end;
    if (kind == TOKEN_LEFT_PAREN || token_is_template(kind))
        return true;
    if (lexer_unit(&parser->lexer, parser_position(parser)) == '>' || kind == TOKEN_LESS || kind == TOKEN_PLUS ||
        kind == TOKEN_MINUS || (touches && lexer_unit(&parser->lexer, parser_position(parser)) == '='))
        return false;
    if (parser_follows_newline(parser) || token_info[kind].precedence != PRECEDENCE_NONE || kind == TOKEN_AS ||
        kind == TOKEN_IMPLEMENTS || at_word(parser, "satisfies"))
        return true;
    return !token_starts_key(kind) && kind != TOKEN_LEFT_BRACE && (kind < TOKEN_NOT || kind > TOKEN_DECREMENT);
}

bool typescript_accept_suffix(Parser *parser, uint32_t start)
{
    uint32_t position = parser_position(parser);
    if (parser_at(parser, TOKEN_NOT) && !parser_follows_newline(parser)) {
        note_annotation(parser, (Annotation){ANNOTATION_NON_NULL, start, parser->lexer.previous_end});
        parser_advance(parser);
    } else {
        Attempt attempt;
        if (!at_type_list(parser) || !attempt_begin(parser, &attempt, ATTEMPT_TYPE_ARGUMENTS))
            return false;
        parse_type_arguments(parser);
        if (!attempt_end(parser, &attempt, may_follow_type_arguments(parser)) || lexer_has_failed(&parser->lexer))
            return false;
    }
    edit_blank(parser, position);
    return true;
}

bool typescript_accept_cast(Parser *parser, uint32_t start)
{
    if (parser_follows_newline(parser) || !(parser_at(parser, TOKEN_AS) || at_word(parser, "satisfies")))
        return false;
    Annotation cast = {ANNOTATION_CAST, start, parser->lexer.previous_end};
    uint32_t keyword = parser_position(parser);
    parser_advance(parser);
    cast.type = parse_type(parser);
    note_annotation(parser, cast);
    // No call or index can follow a cast, so one on the next line starts a statement.
    bool ends_statement = parser_follows_newline(parser) && at_continuation(parser) &&
                          token_info[parser_token(parser)].precedence == PRECEDENCE_NONE;
    edit_replace(parser, keyword, parser->lexer.previous_end, ends_statement ? ";" : "");
    return true;
}

Node *typescript_parse_angle_bracket(Parser *parser)
{
    TypeScriptMode mode = parser->typescript->mode;
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);
    if (mode == TYPESCRIPT_OUTLINE_JSX)
        return parse_jsx(parser);
    uint32_t start = parser_position(parser);
    TypeNode *type = parse_type_arguments(parser).items[0];
    // An object literal must not become an arrow's body or a block. An outline has no room for parentheses.
    const char *outlined = parser_at(parser, TOKEN_LEFT_BRACE) ? "0||" : "";
    edit_replace(parser, start, parser->lexer.previous_end, mode == TYPESCRIPT_TRANSFORM ? "(" : outlined);
    Annotation cast = {ANNOTATION_CAST, parser_position(parser), .type = type};
    Node *operand = parse_unary(parser);
    cast.subject_end = parser->lexer.previous_end;
    note_annotation(parser, cast);
    if (mode == TYPESCRIPT_TRANSFORM)
        edit_replace(parser, cast.subject_end, cast.subject_end, ")");
    else if (mode == TYPESCRIPT_STRIP)
        refuse_syntax(parser, start, cast.subject_end,
                      "The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip mode. "
                      "Instead, use the 'as' syntax: `expr as T`.");
    return operand;
}

Node *typescript_parse_decorated_class(Parser *parser)
{
    parse_decorators(parser);
    return parser_at(parser, TOKEN_CLASS) ? parse_class(parser, AS_EXPRESSION) : parser_unexpected_node(parser);
}
