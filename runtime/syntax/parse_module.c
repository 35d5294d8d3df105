// parse_module.c: import and export (ECMA-262 16.2). The analysis later ties the entries to variables.
#include "runtime/syntax/grammar.h"

// Reports `message` if the name is in the set already.
static void add_unique(Parser *parser, HashMap *set, const Name *name, uint32_t position, const char *message)
{
    if (hash_map_insert(set, (uintptr_t)name)->number++ > 0)
        lexer_fail(&parser->lexer, position, MAXIMUM(position, parser->lexer.previous_end), message, name->text);
}

static Name *parse_word_or_string(Parser *parser)
{
    if (!token_is_word(parser_token(parser)))
        return parse_string(parser);
    Name *name = parser->lexer.token.name;
    parser_advance(parser);
    return name;
}

// ECMA-262 16.2.1 ModuleExportName.
static Name *parse_export_name(Parser *parser)
{
    uint32_t start = parser_position(parser);
    Name *name = parse_word_or_string(parser);
    for (uint32_t index = 0; index < name->text.length;) {
        uint32_t code_point = text_code_point_at(name->text, index);
        if (unit_is_lead_surrogate(code_point) || unit_is_trail_surrogate(code_point))
            parser_fail(parser, start, parser->lexer.previous_end,
                        "Invalid module export name: contains unpaired surrogate");
        index += code_point_unit_count(code_point);
    }
    return name;
}

static void parse_attributes(Parser *parser, ModuleRequest *request)
{
    VECTOR(ImportAttribute) attributes = {0};
    HashMap keys = {0};
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        uint32_t start = parser_position(parser);
        Name *key = parse_word_or_string(parser);
        add_unique(parser, &keys, key, start, "Import attribute has duplicate key '%'");
        parser_expect(parser, TOKEN_COLON);
        VECTOR_PUSH(&attributes, (ImportAttribute){key, parse_string(parser)});
        parser_expect_separator(parser, TOKEN_RIGHT_BRACE);
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    request->attribute_count = attributes.count;
    request->attributes =
        arena_copy(&parser->syntax->arena, attributes.items, attributes.count * sizeof(ImportAttribute));
    VECTOR_FREE(&attributes);
    hash_map_free(&keys);
}

// The specifier and all after it. Sources that a compiler reads still have `assert`, the older spelling of `with`.
static void parse_request(Parser *parser)
{
    ModuleRequest request = {.position = parser_position(parser)};
    request.specifier = parse_string(parser);
    if (parser_accept(parser, TOKEN_WITH) || (!parser_follows_newline(parser) && parser_accept(parser, TOKEN_ASSERT)))
        parse_attributes(parser, &request);
    VECTOR_PUSH(&parser->syntax->module.requests, request);
    parser_expect_semicolon(parser);
}

// The index that the request of the current statement will have.
static uint32_t next_request(const Parser *parser)
{
    return parser->syntax->module.requests.count;
}

static void parse_import_binding(Parser *parser, Name *import_name, uint32_t position)
{
    Node *binding = parse_binding_identifier(parser);
    parser_push(parser, binding);
    VECTOR_PUSH(&parser->syntax->module.imports,
                (ImportEntry){next_request(parser), import_name, binding->reference.name, .position = position});
}

static void parse_named_imports(Parser *parser)
{
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        uint32_t start = parser_position(parser);
        Name *import_name = token_is_word(parser_token(parser)) ? parser->lexer.token.name : NULL;
        if (lexer_peek(&parser->lexer, 1).kind == TOKEN_AS) {
            import_name = parse_export_name(parser);
            parser_advance(parser);
        }
        parse_import_binding(parser, import_name, start);
        parser_expect_separator(parser, TOKEN_RIGHT_BRACE);
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);
}

static void parse_import_clause(Parser *parser)
{
    if (token_is_word(parser_token(parser))) {
        parse_import_binding(parser, parser->names->default_word, parser_position(parser));
        if (!parser_accept(parser, TOKEN_COMMA))
            return;
    }
    if (parser_accept(parser, TOKEN_STAR)) {
        parser_expect(parser, TOKEN_AS);
        parse_import_binding(parser, NULL, parser_position(parser));
    } else {
        parse_named_imports(parser);
    }
}

// `import source name from`, where either word may also be the name: `import source from "x"` is a default import.
static bool at_source_phase(Parser *parser)
{
    if (!token_is_word(parser_token(parser)) || !name_is(parser->lexer.token.name, "source"))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return token_is_word(next.kind) && (next.kind != TOKEN_FROM || lexer_peek(&parser->lexer, 2).kind == TOKEN_FROM);
}

static Node *parse_import(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_IMPORT);
    size_t base = parser->pending.count;
    bool is_source = at_source_phase(parser);
    if (is_source) {
        parser_advance(parser);
        parse_import_binding(parser, parser->names->default_word, parser_position(parser));
        parser_expect(parser, TOKEN_FROM);
    } else if (!parser_at(parser, TOKEN_STRING)) {
        parse_import_clause(parser);
        parser_expect(parser, TOKEN_FROM);
    }
    parse_request(parser);
    VECTOR_LAST(&parser->syntax->module.requests).is_source = is_source;
    node->list = parser_take_list(parser, base);
    return parser_finish(parser, node);
}

static void add_export(Parser *parser, ExportEntry entry)
{
    if (entry.export_name)
        add_unique(parser, &parser->export_names, entry.export_name, entry.position, "Duplicate export of '%'");
    VECTOR_PUSH(&parser->syntax->module.exports, entry);
}

static void add_local_export(Parser *parser, Name *export_name, const Node *binding)
{
    add_export(parser, (ExportEntry){EXPORT_LOCAL, .export_name = export_name, .local_name = binding->reference.name,
                                     .position = binding->start});
}

static void export_binding(Node *binding, void *parser)
{
    add_local_export(parser, binding->reference.name, binding);
}

static void export_binding_as_default(Node *binding, void *context)
{
    Parser *parser = context;
    add_local_export(parser, parser->names->default_word, binding);
}

static void parse_star_export(Parser *parser)
{
    ExportEntry entry = {EXPORT_STAR, next_request(parser), .position = parser_position(parser)};
    parser_advance(parser);
    if (parser_accept(parser, TOKEN_AS)) {
        entry.kind = EXPORT_NAMESPACE;
        entry.export_name = parse_export_name(parser);
    }
    add_export(parser, entry);
    parser_expect(parser, TOKEN_FROM);
    parse_request(parser);
}

static void make_exports_indirect(Parser *parser, size_t first)
{
    ModuleEntries *module = &parser->syntax->module;
    for (size_t index = first; index < module->exports.count; index++) {
        ExportEntry *entry = &module->exports.items[index];
        entry->kind = EXPORT_INDIRECT;
        entry->request = next_request(parser);
        entry->import_name = entry->local_name;
        entry->local_name = NULL;
    }
}

static void parse_named_exports(Parser *parser)
{
    size_t first = parser->syntax->module.exports.count;
    Token not_a_variable = {0}; // An error, unless a `from` follows.
    parser_advance(parser);
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        Token token = parser->lexer.token;
        ExportEntry entry = {EXPORT_LOCAL, .position = token.start, .local_name = parse_export_name(parser)};
        if (token.kind == TOKEN_STRING || entry.local_name->token > TOKEN_ARGUMENTS)
            not_a_variable = token;
        entry.export_name = parser_accept(parser, TOKEN_AS) ? parse_export_name(parser) : entry.local_name;
        add_export(parser, entry);
        parser_expect_separator(parser, TOKEN_RIGHT_BRACE);
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);

    if (parser_accept(parser, TOKEN_FROM)) {
        make_exports_indirect(parser, first);
        parse_request(parser);
    } else if (not_a_variable.end > 0) {
        parser_fail(parser, not_a_variable.start, not_a_variable.end,
                    not_a_variable.kind == TOKEN_STRING ? "Invalid module export name without 'from' clause"
                                                        : MESSAGE_RESERVED_WORD);
    } else {
        parser_expect_semicolon(parser);
    }
}

Node *parser_default_binding(Parser *parser, uint32_t position)
{
    return parser_new_reference(parser, NODE_IDENTIFIER, parser->names->default_binding, position, position);
}

Node *parse_default_export(Parser *parser)
{
    if (parser_at(parser, TOKEN_FUNCTION) || parser_at_async_function(parser))
        return parse_function(parser, AS_DEFAULT_EXPORT);
    if (parser_at(parser, TOKEN_CLASS))
        return parse_class(parser, AS_DEFAULT_EXPORT);

    Node *declarator = parser_new_node(parser, NODE_DECLARATOR, parser_position(parser));
    declarator->assignment.target = parser_default_binding(parser, declarator->start);
    declarator->assignment.value = parse_assignment(parser, IN_ALLOWED);
    name_function(parser, declarator->assignment.value, parser->names->default_word);
    Node *declaration = parser_new_node(parser, NODE_DECLARATION, declarator->start);
    declaration->declaration.kind = DECLARATION_CONST;
    declaration->declaration.declarators = parser_list_of(parser, parser_finish(parser, declarator));
    parser_expect_semicolon(parser);
    return parser_finish(parser, declaration);
}

static bool at_exportable_declaration(Parser *parser)
{
    DeclarationKind kind;
    if (parser_at_declaration(parser, &kind, false))
        return kind < DECLARATION_USING;
    return parser_at(parser, TOKEN_FUNCTION) || parser_at(parser, TOKEN_CLASS) || parser_at_async_function(parser);
}

static Node *parse_export(Parser *parser)
{
    Node *node = parser_begin(parser, NODE_EXPORT);
    if (parser_at(parser, TOKEN_STAR)) {
        parse_star_export(parser);
    } else if (parser_at(parser, TOKEN_LEFT_BRACE)) {
        parse_named_exports(parser);
    } else if (parser_accept(parser, TOKEN_DEFAULT)) {
        node->operand = parse_default_export(parser);
        ast_visit_bindings(node->operand, export_binding_as_default, parser);
    } else if (at_exportable_declaration(parser)) {
        node->operand = parse_statement_or_declaration(parser);
        ast_visit_bindings(node->operand, export_binding, parser);
    } else {
        parser_fail_unexpected(parser);
    }
    return parser_finish(parser, node);
}

Node *parse_module_item(Parser *parser)
{
    if (parser_at(parser, TOKEN_EXPORT))
        return parse_export(parser);
    if (parser_at(parser, TOKEN_IMPORT)) {
        TokenKind next = lexer_peek(&parser->lexer, 1).kind;
        if (next != TOKEN_LEFT_PAREN && next != TOKEN_DOT)
            return parse_import(parser);
    }
    return parse_statement_or_declaration(parser);
}
