// classes.c: what TypeScript adds to a class that has code.
#include "runtime/syntax/typescript/reading.h"

// Node leaves decorators in, where they are syntax errors. An outline drops them.
void parse_decorators(Parser *parser)
{
    size_t first_edit = parser->typescript->edits.count;
    uint32_t start = parser_position(parser);
    while (parser_accept(parser, TOKEN_AT)) {
        parser->is_in_decorator = true;
        parse_left_hand_side(parser);
    }
    if (reader_is_outlining(parser) && parser_position(parser) != start)
        edit_remove(parser, first_edit, start, 0);
}

void typescript_parse_class_rest(Parser *parser, Node *class_node)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_CLASS, class_node->start);
    node->name = class_node->class_literal.name;
    uint32_t start = parser_position(parser);
    node->type_parameters = parse_type_parameters(parser);
    edit_blank(parser, start);
    if (parser_accept(parser, TOKEN_EXTENDS)) {
        class_node->class_literal.heritage = parse_left_hand_side(parser);
        start = parser_position(parser);
        if (at_type_list(parser))
            parse_type_arguments(parser);
        edit_blank(parser, start);
    }
    start = parser_position(parser);
    if (parser_accept(parser, TOKEN_IMPLEMENTS)) {
        do
            parse_type_reference(parser);
        while (parser_accept(parser, TOKEN_COMMA));
    }
    edit_blank(parser, start);
    uint32_t outer_start = parser->typescript->class_start;
    parser->typescript->class_start = parser->lexer.token.end;
    parse_class_body(parser, class_node);
    parser->typescript->class_start = outer_start;
    note_declaration(parser, node);
}

typedef struct {
    bool is_static;
    bool has_no_code;
} Modifiers;

static Modifiers parse_modifiers(Parser *parser)
{
    TypeScriptReader *reader = parser->typescript;
    Modifiers modifiers = {0};
    size_t first_edit = reader->edits.count;
    bool keeps_word = false;
    for (; at_modifier(parser); parser_advance(parser)) {
        modifiers.is_static |= parser_at(parser, TOKEN_STATIC);
        modifiers.has_no_code |= at_word(parser, "declare") || at_word(parser, "abstract");
        bool stays = parser_at(parser, TOKEN_STATIC) || (at_word(parser, "accessor") && !reader_is_outlining(parser));
        keeps_word |= stays;
        if (!stays)
            edit_replace(parser, parser_position(parser), parser->lexer.token.end, "");
    }
    // The modifier may be all that ended a field on the line before.
    if (reader->edits.count > first_edit && !keeps_word && at_continuation(parser))
        reader->edits.items[first_edit].text = text_from_ascii(";");
    return modifiers;
}

void typescript_parse_member_annotation(Parser *parser, const Token *key)
{
    TypeScriptReader *reader = parser->typescript;
    size_t edit_count = reader->edits.count;
    typescript_parse_annotation(parser, key->start);
    // A field's type may be all that keeps it from being read as a modifier of the next member.
    bool is_word_of_head = key->kind == TOKEN_GET || key->kind == TOKEN_SET || key->kind == TOKEN_STATIC;
    bool ends_field = parser_follows_newline(parser) && !parser_at(parser, TOKEN_ASSIGN) &&
                      !parser_at(parser, TOKEN_SEMICOLON) && !parser_at_parameters(parser);
    if (reader->edits.count > edit_count && is_word_of_head && ends_field)
        VECTOR_LAST(&reader->edits).text = text_from_ascii(";");
}

Node *typescript_parse_class_member(Parser *parser, Node *class_node)
{
    TypeScriptReader *reader = parser->typescript;
    uint32_t start = parser_position(parser);
    uint32_t previous_end = parser->lexer.previous_end;
    size_t first_edit = reader->edits.count;
    parse_decorators(parser);
    Modifiers modifiers = parse_modifiers(parser);
    Node *member = parser_new_node(parser, NODE_CLASS_MEMBER, start);
    member->property.is_static = modifiers.is_static;
    if (at_index_signature(parser)) {
        parse_type_member(parser);
        modifiers.has_no_code = true;
    } else {
        parse_class_member_rest(parser, class_node, member);
    }
    if (modifiers.has_no_code || reader->signature_end == parser->lexer.previous_end)
        edit_remove(parser, first_edit, start, previous_end);
    return parser_finish(parser, member);
}

static uint32_t end_of_super_call(NodeList body, uint32_t fallback)
{
    NODE_LIST_FOR_EACH (statement, body) {
        if (statement->kind == NODE_EXPRESSION_STATEMENT && statement->operand->kind == NODE_SUPER_CALL)
            return statement->end;
    }
    return fallback;
}

void typescript_note_constructor(Parser *parser, const FunctionTree *tree)
{
    uint32_t class_start = parser->typescript->class_start;
    CLEANUP(buffer_free) Buffer fields = {0};
    CLEANUP(buffer_free) Buffer assignments = {0};
    NODE_LIST_FOR_EACH (parameter, tree->parameters) {
        if (!parameter->is_property || parser->typescript->mode != TYPESCRIPT_TRANSFORM)
            continue;
        CLEANUP(buffer_free) Buffer name = {0};
        append_name(&name, parameter->reference.name);
        buffer_format(&fields, " %s;", buffer_string(&name));
        buffer_format(&assignments, "; this.%s = %s;", name.bytes, name.bytes);
    }
    if (!fields.size)
        return;
    uint32_t position = end_of_super_call(tree->body, tree->record->body_start + 1);
    edit_replace(parser, class_start, class_start, buffer_string(&fields));
    edit_replace(parser, position, position, buffer_string(&assignments));
}
