// values.c: enums and namespaces, which are types and objects at once.
//
// Each becomes a function that fills the object: `var E; (function (E) { ... })(E || (E = {}));`. So a second
// declaration of a name adds to the first, be that an enum, a namespace, a function or a class.
#include "runtime/syntax/typescript/reading.h"

static uint64_t key_of(uint64_t owner, const Name *name)
{
    return (owner * 0x9E3779B97F4A7C15U ^ (uintptr_t)name) | 1;
}

bool note_value_name(Parser *parser, const Name *name)
{
    TypeScriptReader *reader = parser->typescript;
    return hash_map_insert(&reader->declared, key_of(reader->list_id, name))->number++ == 0;
}

static Names *members_of(TypeScriptReader *reader, uint64_t path_id)
{
    HashEntry *entry = hash_map_insert(&reader->members, path_id);
    if (!entry->pointer)
        entry->pointer = NEW(Names);
    return entry->pointer;
}

static void note_namespace_member(Parser *parser, Name *name)
{
    TypeScriptReader *reader = parser->typescript;
    VECTOR_PUSH(members_of(reader, reader->container->path_id), name);
}

// With each `%` in the template replaced by the first name, and each `@` by the second.
static void append_code(Buffer *out, const char *template, const Name *first, const Name *second)
{
    for (const char *at = template; *at; at++) {
        if (*at == '%' || *at == '@')
            append_name(out, *at == '%' ? first : second);
        else
            buffer_append_byte(out, *at);
    }
}

// The object has the name `%$` inside, so that a member may have the object's own name.
static void append_opening(Parser *parser, Buffer *out, Name *name, bool is_exported, uint64_t path_id)
{
    TypeScriptReader *reader = parser->typescript;
    const Container *container = reader->container;
    bool is_top_level = !container->name && reader->level == container->level;
    if (note_value_name(parser, name)) {
        buffer_format(out, "%s%s ", is_exported && is_top_level ? "export " : "", is_top_level ? "var" : "let");
        append_code(out, "%", name, NULL);
    }
    append_code(out, reader_is_outlining(parser) ? ";" : "; (function (%$, value$) { ", name, NULL);
    VECTOR_FOR_EACH (member, members_of(reader, path_id))
        append_code(out, reader_is_outlining(parser) ? "" : "var @ = %$.@; ", name, *member);
}

static void append_closing(Parser *parser, Buffer *out, Name *name, bool is_exported)
{
    Name *owner = parser->typescript->container->name;
    bool is_member = is_exported && owner;
    append_code(out, is_member ? "})(% = @$.% ||= % || {}, -1);" : "})(% ||= {}, -1);", name, owner);
    if (is_member)
        note_namespace_member(parser, name);
}

static uint64_t path_id_of(Parser *parser, const Name *name, bool is_exported)
{
    const TypeScriptReader *reader = parser->typescript;
    return key_of(is_exported && reader->container->name ? reader->container->path_id : reader->list_id, name);
}

static TypeNode *parse_enum_member(Parser *parser, const Name *owner, Names *members)
{
    TypeNode *member = type_node_new(parser, TYPE_NODE_PROPERTY, parser_position(parser));
    bool is_variable = parser_at(parser, TOKEN_IDENTIFIER) || parser_token(parser) <= TOKEN_USING;
    bool is_quoted = parser_at(parser, TOKEN_STRING);
    member->name = is_quoted ? parse_string(parser) : parse_word(parser);
    CLEANUP(buffer_free) Buffer key = {0};
    buffer_append_string(&key, is_quoted ? "" : "\"");
    buffer_append_text(
        &key, text_slice(parser->lexer.source, member->start, MAXIMUM(member->start, parser->lexer.previous_end)));
    buffer_append_string(&key, is_quoted ? "" : "\"");

    bool has_value = parser_accept(parser, TOKEN_ASSIGN);
    edit_replace(parser, member->start, parser->lexer.previous_end, has_value ? "value$ =" : "value$++");
    if (has_value) {
        Attempt attempt;
        if (attempt_begin(parser, &attempt, ATTEMPT_CONSTRAINT)) { // Only to learn whether it is a literal.
            member->type = skip_expression(parser);
            attempt_end(parser, &attempt, false);
        }
        parse_assignment(parser, IN_ALLOWED);
    }
    type_node_finish(parser, member);

    CLEANUP(buffer_free) Buffer code = {0};
    append_code(&code, "; %$[", owner, NULL);
    buffer_format(&code, "%s] = value$; if (typeof value$ !== \"string\") ", buffer_string(&key));
    append_code(&code, "%$[value$] = ", owner, NULL);
    buffer_format(&code, "%s;", buffer_string(&key));
    if (is_variable) {
        append_code(&code, " var % = value$;", member->name, NULL);
        VECTOR_PUSH(members, member->name);
    }
    edit_replace(parser, member->end, member->end, buffer_string(&code));
    uint32_t comma = parser_position(parser);
    parser_expect_separator(parser, TOKEN_RIGHT_BRACE);
    edit_blank(parser, comma);
    return member;
}

void parse_enum(Parser *parser, uint32_t start, bool is_exported)
{
    TypeScriptReader *reader = parser->typescript;
    TypeNode *node = type_node_new(parser, TYPE_NODE_ENUM, start);
    node->is_exported = is_exported;
    size_t first_edit = reader->edits.count;
    parser_accept(parser, TOKEN_CONST);
    parser_advance(parser);
    node->name = parse_binding_identifier(parser)->reference.name;
    parser_expect(parser, TOKEN_LEFT_BRACE);
    uint64_t path_id = path_id_of(parser, node->name, is_exported);
    CLEANUP(buffer_free) Buffer opening = {0};
    append_opening(parser, &opening, node->name, is_exported, path_id);
    edit_replace(parser, start, parser->lexer.previous_end, buffer_string(&opening));

    size_t base = reader->pending.count;
    while (parser_before(parser, TOKEN_RIGHT_BRACE))
        type_node_push(parser, parse_enum_member(parser, node->name, members_of(reader, path_id)));
    node->items = type_node_take_list(parser, base);
    CLEANUP(buffer_free) Buffer closing = {0};
    append_closing(parser, &closing, node->name, is_exported);
    edit_replace(parser, parser_position(parser), parser->lexer.token.end, buffer_string(&closing));
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    note_declaration(parser, node);

    if (reader->mode == TYPESCRIPT_STRIP)
        refuse_syntax(parser, start, node->end, "TypeScript enum is not supported in strip-only mode");
    if (reader_is_outlining(parser)) {
        reader->edits.count = first_edit;
        edit_replace(parser, start, node->end, buffer_string(&opening));
    }
}

typedef struct {
    Parser *parser;
    Buffer code;
    bool is_mutable;
} MemberExport;

static void export_binding(Node *binding, void *context)
{
    static const char as_accessor[] =
        " Object.defineProperty(@$, \"%\", { get: () => %, set: (value$) => { % = value$; },"
        " enumerable: true, configurable: true });";
    MemberExport *export = context;
    Name *name = binding->reference.name;
    append_code(&export->code, export->is_mutable ? as_accessor : " @$.% = %;", name,
                export->parser->typescript->container->name);
    note_namespace_member(export->parser, name);
}

void export_from_namespace(Parser *parser, Node *declaration)
{
    if (reader_is_outlining(parser) || lexer_has_failed(&parser->lexer))
        return;
    bool is_variable = declaration->kind == NODE_DECLARATION;
    if (!is_variable && declaration->kind != NODE_IDENTIFIER && declaration->kind != NODE_FUNCTION_DECLARATION &&
        declaration->kind != NODE_CLASS_DECLARATION) {
        parser_fail_at(parser, declaration, "Only a declaration can be exported");
        return;
    }
    MemberExport export = {parser, .is_mutable = is_variable && declaration->declaration.kind != DECLARATION_CONST};
    buffer_append_byte(&export.code, ';');
    ast_visit_bindings(declaration, export_binding, &export);
    edit_replace(parser, parser->lexer.previous_end, parser->lexer.previous_end, buffer_string(&export.code));
    buffer_free(&export.code);
}

static bool parse_namespace_from_name(Parser *parser, uint32_t start, bool is_exported);

// From the `.` or the `{` after the name.
static void parse_namespace_body(Parser *parser)
{
    TypeScriptReader *reader = parser->typescript;
    if (parser_accept(parser, TOKEN_DOT)) {
        reader->list_id = ++reader->list_ids;
        reader->container->has_values = parse_namespace_from_name(parser, parser->lexer.previous_end - 1, true);
        return;
    }
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE))
        typescript_parse_statement(parser);
    parser_expect(parser, TOKEN_RIGHT_BRACE);
}

static bool parse_namespace_from_name(Parser *parser, uint32_t start, bool is_exported)
{
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);
    TypeScriptReader *reader = parser->typescript;
    TypeNode *node = type_node_new(parser, TYPE_NODE_NAMESPACE, start);
    node->is_exported = is_exported;
    node->name = parse_binding_identifier(parser)->reference.name;
    uint32_t name_end = parser->lexer.previous_end;
    uint64_t list_id = reader->list_id;
    size_t first_declaration = reader->result->declarations.count;
    Container container = {reader->container, node->name, reader->level + 1,
                           .path_id = path_id_of(parser, node->name, is_exported)};
    Names *members = members_of(reader, container.path_id);
    size_t earlier_count = members->count;

    reader->container = &container;
    parse_namespace_body(parser);
    reader->container = container.outer;
    reader->list_id = list_id;
    node->items = take_declarations(parser, first_declaration);
    note_declaration(parser, node);
    if (!container.has_values)
        return false;

    // The body stays in its own braces, where its declarations may hide those of earlier bodies.
    size_t member_count = members->count;
    members->count = earlier_count;
    CLEANUP(buffer_free) Buffer code = {0};
    append_opening(parser, &code, node->name, is_exported, container.path_id);
    members->count = member_count;
    bool is_inner = lexer_unit(&parser->lexer, start) == '.';
    edit_replace(parser, start, name_end, reader_is_outlining(parser) && is_inner ? "" : buffer_string(&code));
    if (!reader_is_outlining(parser)) {
        code.size = 0;
        append_closing(parser, &code, node->name, is_exported);
        edit_replace(parser, node->end, node->end, buffer_string(&code));
    }
    return true;
}

bool parse_namespace(Parser *parser, uint32_t start, bool is_exported)
{
    Token keyword = parser->lexer.token;
    if (at_word(parser, "module") && !reader_is_outlining(parser))
        refuse_syntax(parser, keyword.start, keyword.end,
                      "`module` keyword is not supported. Use `namespace` instead.");
    parser_advance(parser);
    bool has_values = parse_namespace_from_name(parser, start, is_exported);
    if (has_values && parser->typescript->mode == TYPESCRIPT_STRIP)
        refuse_syntax(parser, start, parser->lexer.previous_end,
                      "TypeScript namespace declaration is not supported in strip-only mode");
    return has_values;
}
