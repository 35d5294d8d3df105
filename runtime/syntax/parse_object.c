// parse_object.c: object literals, and the keys and methods that classes and patterns share with them.
#include "runtime/base/number_format.h"
#include "runtime/syntax/typescript/hooks.h"

static Name *parse_number_as_key(Parser *parser)
{
    char text[NUMBER_TEXT_SIZE];
    size_t length = number_format(lexer_number_value(&parser->lexer), text);
    parse_primary(parser);
    return name_intern_copy(&parser->syntax->names, text_from_latin1(text, length));
}

static Node *parse_string_key(Parser *parser)
{
    if (!token_starts_key(parser_token(parser)))
        return parser_unexpected_node(parser);
    Node *key = parser_new_node(parser, NODE_STRING, parser_position(parser));
    if (token_is_word(parser_token(parser))) {
        key->string = parser->lexer.token.name;
        parser_advance(parser);
    } else {
        key->string = parser_at(parser, TOKEN_NUMBER) ? parse_number_as_key(parser) : parse_string(parser);
    }
    return parser_finish(parser, key);
}

void parse_key(Parser *parser, Node *member)
{
    if (parser_accept(parser, TOKEN_LEFT_BRACKET)) {
        member->property.is_computed = true;
        member->property.key = parse_assignment(parser, IN_ALLOWED);
        parser_expect(parser, TOKEN_RIGHT_BRACKET);
    } else if (parser_at(parser, TOKEN_BIGINT)) {
        member->property.is_computed = true; // Spelling it in decimal takes the engine's arithmetic.
        member->property.key = parse_primary(parser);
    } else if (parser_at(parser, TOKEN_PRIVATE_NAME) && member->kind == NODE_CLASS_MEMBER) {
        member->property.key = parse_private_name(parser);
    } else {
        member->property.key = parse_string_key(parser);
    }
}

// Takes `async`, `get` or `set`, unless that word is itself the key.
static bool accept_modifier(Parser *parser, TokenKind word)
{
    if (!parser_at(parser, word))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    bool is_modifier = token_starts_key(next.kind);
    if (word == TOKEN_ASYNC)
        is_modifier = (is_modifier || next.kind == TOKEN_STAR) && !next.follows_newline;
    return is_modifier && parser_accept(parser, word);
}

MemberHead parse_member_head(Parser *parser, Node *member)
{
    MemberHead head = {.start = parser_position(parser)};
    if (accept_modifier(parser, TOKEN_GET)) {
        member->property.kind = MEMBER_GETTER;
    } else if (accept_modifier(parser, TOKEN_SET)) {
        member->property.kind = MEMBER_SETTER;
    } else {
        head.is_async = accept_modifier(parser, TOKEN_ASYNC);
        head.is_generator = parser_accept(parser, TOKEN_STAR);
    }
    head.key_token = parser->lexer.token;
    parse_key(parser, member);
    if (UNLIKELY(parser->typescript) && member->kind == NODE_CLASS_MEMBER)
        typescript_parse_member_annotation(parser, &head.key_token);
    if (member->property.kind == MEMBER_VALUE && (head.is_async || head.is_generator || parser_at_parameters(parser)))
        member->property.kind = MEMBER_METHOD;
    return head;
}

FunctionKind member_function_kind(MemberKind kind)
{
    if (kind == MEMBER_GETTER)
        return FUNCTION_GETTER;
    return kind == MEMBER_SETTER ? FUNCTION_SETTER : FUNCTION_METHOD;
}

void parse_method(Parser *parser, Node *member, const MemberHead *head, FunctionKind kind)
{
    FunctionRecord *record = parser_record_at(parser, head->start, kind);
    record->is_async = head->is_async;
    record->is_generator = head->is_generator;
    member->property.value = parse_function_rest(parser, record);
    if (!function_is_class_constructor(record))
        name_function_by_key(parser, member);
}

Node *parser_shorthand_value(Parser *parser, Node *member, const Token *key_token)
{
    if (!token_is_identifier(key_token->kind))
        return parser_unexpected_node(parser);
    parser_check_identifier(parser, key_token);
    member->property.is_shorthand = true;
    return parser_new_reference(parser, NODE_IDENTIFIER, key_token->name, key_token->start, key_token->end);
}

static void note_cover_error(Parser *parser, uint32_t start, uint32_t end, const char *message)
{
    if (!parser->cover.message)
        parser->cover = (CoverError){message, start, end};
}

// `{name}`, or `{name = value}`, which only a pattern may hold.
static Node *parse_shorthand(Parser *parser, Node *member, const Token *key_token)
{
    Node *name = parser_shorthand_value(parser, member, key_token);
    if (!parser_at(parser, TOKEN_ASSIGN))
        return name;
    Node *node = parser_begin(parser, NODE_ASSIGN);
    node->start = name->start;
    node->assignment.target = name;
    node->assignment.value = parse_assignment(parser, IN_ALLOWED);
    name_function_by_target(parser, node->assignment.value, name);
    note_cover_error(parser, node->position, parser->lexer.previous_end, "Invalid shorthand property initializer");
    return parser_finish(parser, node);
}

static Node *parse_property(Parser *parser, bool *has_prototype)
{
    Node *member = parser_new_node(parser, NODE_PROPERTY, parser_position(parser));
    MemberHead head = parse_member_head(parser, member);
    const Node *key = member->property.key;
    if (member->property.kind != MEMBER_VALUE) {
        parse_method(parser, member, &head, member_function_kind(member->property.kind));
    } else if (!parser_accept(parser, TOKEN_COLON)) {
        member->property.value = parse_shorthand(parser, member, &head.key_token);
    } else if (!member->property.is_computed && key->string == parser->names->proto) {
        if (*has_prototype)
            note_cover_error(parser, key->start, key->end,
                             "Duplicate __proto__ fields are not allowed in object literals");
        *has_prototype = true;
        member->property.kind = MEMBER_PROTOTYPE;
        member->property.value = parse_assignment_or_pattern(parser, IN_ALLOWED);
    } else {
        member->property.value = parse_assignment_or_pattern(parser, IN_ALLOWED);
        name_function_by_key(parser, member);
    }
    return parser_finish(parser, member);
}

Node *parse_object_literal(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_OBJECT);
    size_t base = parser->pending.count;
    bool has_prototype = false;
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        bool is_spread = parser_at(parser, TOKEN_ELLIPSIS);
        parser_push(parser, is_spread ? parse_element(parser, node, true) : parse_property(parser, &has_prototype));
        node->has_trailing_comma = parser_at(parser, TOKEN_COMMA);
        parser_expect_separator(parser, TOKEN_RIGHT_BRACE);
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    node->list = parser_take_list(parser, base);
    return parser_finish(parser, node);
}
