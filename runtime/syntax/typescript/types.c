// types.c: type expressions, and lists of type arguments and type parameters.
#include "runtime/syntax/typescript/reading.h"

static TypeNode *parse_type_operand(Parser *parser);
static TypeNode *parse_type_where(Parser *parser, bool forbids_conditional);

static TypeNode *begin(Parser *parser, TypeNodeKind kind)
{
    TypeNode *node = type_node_new(parser, kind, parser_position(parser));
    parser_advance(parser);
    return node;
}

bool at_type_list(const Parser *parser)
{
    return parser_at(parser, TOKEN_LESS) || parser_at(parser, TOKEN_SHIFT_LEFT);
}

// Takes one `<` or `>`, though the lexer may have read it as the start of a longer operator.
static void expect_angle(Parser *parser, char angle)
{
    uint32_t position = parser_position(parser);
    if (lexer_unit(&parser->lexer, position) == (uint32_t)angle)
        lexer_seek(&parser->lexer, position + 1);
    else
        parser_fail_unexpected(parser);
}

static TypeNodeList parse_angled(Parser *parser, TypeNode *(*parse_item)(Parser *parser))
{
    size_t base = parser->typescript->pending.count;
    expect_angle(parser, '<');
    do
        type_node_push(parser, parse_item(parser));
    while (parser_accept(parser, TOKEN_COMMA) && lexer_unit(&parser->lexer, parser_position(parser)) != '>');
    expect_angle(parser, '>');
    return type_node_take_list(parser, base);
}

TypeNodeList parse_type_arguments(Parser *parser)
{
    uint32_t start = parser_position(parser);
    TypeNodeList arguments = parse_angled(parser, parse_type);
    if (lexer_has_failed(&parser->lexer))
        attempt_rule_out(parser, start, ATTEMPT_TYPE_ARGUMENTS); // Or `a < b < c < ...` would take quadratic time.
    return arguments;
}

static TypeNode *parse_type_parameter(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_TYPE_PARAMETER, parser_position(parser));
    while (at_word_before_name(parser, "const") || at_word_before_name(parser, "in") ||
           at_word_before_name(parser, "out"))
        parser_advance(parser);
    if (!token_is_identifier(parser_token(parser)))
        parser_fail_unexpected(parser);
    node->name = parse_word(parser);
    if (parser_accept(parser, TOKEN_EXTENDS))
        node->key = parse_type(parser);
    if (parser_accept(parser, TOKEN_ASSIGN))
        node->type = parse_type(parser);
    return type_node_finish(parser, node);
}

TypeNodeList parse_type_parameters(Parser *parser)
{
    return parser_at(parser, TOKEN_LESS) ? parse_angled(parser, parse_type_parameter) : (TypeNodeList){0};
}

static TypeNode *parse_import_type(Parser *parser)
{
    TypeNode *node = begin(parser, TYPE_NODE_IMPORT);
    parser_expect(parser, TOKEN_LEFT_PAREN);
    node->name = parse_string(parser);
    while (parser_accept(parser, TOKEN_COMMA) && parser_at(parser, TOKEN_LEFT_BRACE))
        skip_expression(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return type_node_finish(parser, node);
}

static TypeNode *parse_name_in(Parser *parser, TypeNode *owner)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_REFERENCE, owner ? owner->start : parser_position(parser));
    node->key = owner;
    node->name =
        parser_at(parser, TOKEN_PRIVATE_NAME) ? parse_private_name(parser)->reference.name : parse_word(parser);
    return type_node_finish(parser, node);
}

TypeNode *parse_type_reference(Parser *parser)
{
    TypeNode *node = parser_at(parser, TOKEN_IMPORT) ? parse_import_type(parser) : parse_name_in(parser, NULL);
    while (parser_accept(parser, TOKEN_DOT))
        node = parse_name_in(parser, node);
    if (at_type_list(parser) && !parser_follows_newline(parser))
        node->items = parse_type_arguments(parser);
    return type_node_finish(parser, node);
}

static TypeNode *parse_template_type(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_TEMPLATE, parser_position(parser));
    size_t base = parser->typescript->pending.count;
    while (parser_accept(parser, TOKEN_TEMPLATE_PART)) {
        type_node_push(parser, parse_type(parser));
        if (parser_at(parser, TOKEN_RIGHT_BRACE))
            lexer_scan_template(&parser->lexer);
        else
            parser_fail_unexpected(parser);
    }
    parser_expect(parser, TOKEN_TEMPLATE_END);
    node->items = type_node_take_list(parser, base);
    return type_node_finish(parser, node);
}

static bool at_tuple_label(Parser *parser)
{
    if (!token_is_word(parser_token(parser)))
        return false;
    TokenKind next = lexer_peek(&parser->lexer, 1).kind;
    return next == TOKEN_COLON || (next == TOKEN_QUESTION && lexer_peek(&parser->lexer, 2).kind == TOKEN_COLON);
}

static TypeNode *parse_tuple_element(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_PARAMETER, parser_position(parser));
    node->is_rest = parser_accept(parser, TOKEN_ELLIPSIS);
    if (at_tuple_label(parser)) {
        node->name = parse_word(parser);
        node->is_optional = parser_accept(parser, TOKEN_QUESTION);
        parser_advance(parser);
    }
    node->type = parse_type(parser);
    node->is_optional |= parser_accept(parser, TOKEN_QUESTION);
    return type_node_finish(parser, node);
}

static TypeNode *parse_tuple(Parser *parser)
{
    TypeNode *node = begin(parser, TYPE_NODE_TUPLE);
    size_t base = parser->typescript->pending.count;
    while (parser_before(parser, TOKEN_RIGHT_BRACKET)) {
        type_node_push(parser, parse_tuple_element(parser));
        parser_expect_separator(parser, TOKEN_RIGHT_BRACKET);
    }
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
    node->items = type_node_take_list(parser, base);
    return type_node_finish(parser, node);
}

static TypeNode *parse_number_type(Parser *parser)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_NUMBER, parser_position(parser));
    parser_accept(parser, TOKEN_MINUS);
    if (parser_accept(parser, TOKEN_BIGINT))
        node->kind = TYPE_NODE_BIGINT;
    else
        parser_expect(parser, TOKEN_NUMBER);
    return type_node_finish(parser, node);
}

static TypeNode *parse_primary_type(Parser *parser)
{
    TypeNode *node = NULL;
    switch (parser_token(parser)) {
    case TOKEN_LEFT_PAREN:
        parser_advance(parser);
        node = parse_type(parser);
        parser_expect(parser, TOKEN_RIGHT_PAREN);
        return node;
    case TOKEN_LEFT_BRACE:
        return parse_object_type(parser);
    case TOKEN_LEFT_BRACKET:
        return parse_tuple(parser);
    case TOKEN_STRING:
        node = type_node_new(parser, TYPE_NODE_STRING, parser_position(parser));
        node->name = parse_string(parser);
        return type_node_finish(parser, node);
    case TOKEN_MINUS:
    case TOKEN_NUMBER:
    case TOKEN_BIGINT:
        return parse_number_type(parser);
    case TOKEN_TEMPLATE_PART:
    case TOKEN_TEMPLATE_END:
        return parse_template_type(parser);
    case TOKEN_TYPEOF:
        node = begin(parser, TYPE_NODE_TYPEOF);
        node->type = parse_type_reference(parser);
        return type_node_finish(parser, node);
    default:
        break;
    }
    // What follows a keyword is not its type arguments: `x as number < limit`.
    static const char *const keywords[] = {"any",   "unknown", "never",   "void",   "undefined",
                                           "null",  "true",    "false",   "number", "string",
                                           "const", "bigint",  "boolean", "this",   "symbol"};
    for (size_t index = 0; index < COUNT_OF(keywords); index++) {
        if (at_word(parser, keywords[index]) && lexer_peek(&parser->lexer, 1).kind != TOKEN_DOT)
            return parse_name_in(parser, NULL);
    }
    return parse_type_reference(parser);
}

static TypeNode *parse_postfix_type(Parser *parser)
{
    uint32_t start = parser_position(parser);
    TypeNode *type = parse_primary_type(parser);
    while (!parser_follows_newline(parser) && parser_accept(parser, TOKEN_LEFT_BRACKET)) {
        bool is_array = parser_at(parser, TOKEN_RIGHT_BRACKET);
        TypeNode *node = type_node_new(parser, is_array ? TYPE_NODE_ARRAY : TYPE_NODE_INDEXED, start);
        node->type = type;
        node->key = is_array ? NULL : parse_type(parser);
        parser_expect(parser, TOKEN_RIGHT_BRACKET);
        type = type_node_finish(parser, node);
    }
    return type;
}

// In `infer U extends V ? A : B`, the `extends` is the conditional's, wherever one may stand.
static TypeNode *parse_infer(Parser *parser)
{
    TypeNode *node = begin(parser, TYPE_NODE_INFER);
    node->name = parse_word(parser);
    Attempt attempt;
    if (parser_at(parser, TOKEN_EXTENDS) && attempt_begin(parser, &attempt, ATTEMPT_CONSTRAINT)) {
        parser_advance(parser);
        TypeNode *constraint = parse_type_where(parser, true);
        if (attempt_end(parser, &attempt,
                        parser->typescript->forbids_conditional || !parser_at(parser, TOKEN_QUESTION)))
            node->key = constraint;
    }
    return type_node_finish(parser, node);
}

// NULL if the parentheses or the word here do not begin one.
static TypeNode *parse_function_type(Parser *parser)
{
    bool is_abstract = at_word(parser, "abstract") && lexer_peek(&parser->lexer, 1).kind == TOKEN_NEW;
    Attempt attempt;
    if (!(is_abstract || parser_at(parser, TOKEN_NEW) || parser_at(parser, TOKEN_LESS) ||
          parser_at(parser, TOKEN_LEFT_PAREN)) ||
        !attempt_begin(parser, &attempt, ATTEMPT_FUNCTION_TYPE))
        return NULL;
    TypeNode *node = type_node_new(parser, TYPE_NODE_FUNCTION, parser_position(parser));
    accept_word(parser, "abstract");
    node->is_constructor = parser_accept(parser, TOKEN_NEW);
    parse_parameter_types(parser, node);
    if (!attempt_end(parser, &attempt, parser_accept(parser, TOKEN_ARROW)))
        return NULL;
    node->type = parse_result_type(parser);
    return type_node_finish(parser, node);
}

static TypeNode *parse_type_operand(Parser *parser)
{
    if (stack_is_exhausted(parser->stack_limit))
        return type_node_new(parser, TYPE_NODE_OBJECT, parser_fail_overflow(parser)->start);
    if (at_word_before_name(parser, "infer"))
        return parse_infer(parser);
    if (at_word_before_name(parser, "unique") || at_word(parser, "readonly")) {
        uint32_t start = parser_position(parser);
        parser_advance(parser);
        TypeNode *node = parse_type_operand(parser);
        node->is_readonly = true;
        node->start = start;
        return node;
    }
    if (!at_word(parser, "keyof"))
        return parse_function_type(parser) ?: parse_postfix_type(parser);
    TypeNode *node = begin(parser, TYPE_NODE_KEYOF);
    node->type = parse_type_operand(parser);
    return type_node_finish(parser, node);
}

static TypeNode *parse_joined(Parser *parser, TypeNodeKind kind)
{
    TokenKind joiner = kind == TYPE_NODE_UNION ? TOKEN_BIT_OR : TOKEN_BIT_AND;
    uint32_t start = parser_position(parser);
    size_t base = parser->typescript->pending.count;
    parser_accept(parser, joiner);
    do {
        type_node_push(parser, kind == TYPE_NODE_UNION ? parse_joined(parser, TYPE_NODE_INTERSECTION)
                                                       : parse_type_operand(parser));
    } while (parser_accept(parser, joiner));
    if (parser->typescript->pending.count == base + 1)
        return VECTOR_POP(&parser->typescript->pending);
    TypeNode *node = type_node_new(parser, kind, start);
    node->items = type_node_take_list(parser, base);
    return type_node_finish(parser, node);
}

static TypeNode *parse_conditional_after(Parser *parser, TypeNode *tested)
{
    TypeNode *node = begin(parser, TYPE_NODE_CONDITIONAL);
    node->start = tested->start;
    node->type = tested;
    node->key = parse_type_where(parser, true);
    size_t base = parser->typescript->pending.count;
    parser_expect(parser, TOKEN_QUESTION);
    type_node_push(parser, parse_type(parser));
    parser_expect(parser, TOKEN_COLON);
    type_node_push(parser, parse_type(parser));
    node->items = type_node_take_list(parser, base);
    return type_node_finish(parser, node);
}

static TypeNode *parse_type_where(Parser *parser, bool forbids_conditional)
{
    TypeScriptReader *reader = parser->typescript;
    bool outer = reader->forbids_conditional;
    reader->forbids_conditional = forbids_conditional;
    TypeNode *type = parse_joined(parser, TYPE_NODE_UNION);
    if (!forbids_conditional && parser_at(parser, TOKEN_EXTENDS) && !parser_follows_newline(parser))
        type = parse_conditional_after(parser, type);
    reader->forbids_conditional = outer;
    return type;
}

TypeNode *parse_type(Parser *parser)
{
    return parse_type_where(parser, false);
}

static bool is_word_on_same_line(Token token, const char *word)
{
    return token_is_word(token.kind) && !token.follows_newline && (!word || name_is(token.name, word));
}

TypeNode *parse_result_type(Parser *parser)
{
    Token next = token_is_word(parser_token(parser)) ? lexer_peek(&parser->lexer, 1) : (Token){TOKEN_END};
    bool names_subject = is_word_on_same_line(next, "is");
    bool is_assertion = at_word(parser, "asserts") && !names_subject && is_word_on_same_line(next, NULL);
    if (!names_subject && !is_assertion)
        return parse_type(parser);
    TypeNode *node = type_node_new(parser, TYPE_NODE_PREDICATE, parser_position(parser));
    node->is_assertion = is_assertion && accept_word(parser, "asserts");
    node->name = parse_word(parser);
    if (!parser_follows_newline(parser) && accept_word(parser, "is"))
        node->type = parse_type(parser);
    return type_node_finish(parser, node);
}
