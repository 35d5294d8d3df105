// imports.c: `import`, and `export` of a list. What is marked `type` goes, and all else stays, used or not.
#include "runtime/syntax/typescript/reading.h"

static TypeNode *reference_to(Parser *parser, Name *name, TypeNode *module)
{
    TypeNode *node = type_node_new(parser, TYPE_NODE_REFERENCE, parser->lexer.previous_end);
    node->name = name;
    node->key = module;
    return node;
}

static TypeNode *note_binding(Parser *parser, TypeNodeKind kind, Name *name, TypeNode *target)
{
    TypeNode *node = type_node_new(parser, kind, parser->lexer.previous_end);
    node->name = name;
    node->type = target;
    note_declaration(parser, node);
    return node;
}

static Name *parse_export_name(Parser *parser)
{
    return parser_at(parser, TOKEN_STRING) ? parse_string(parser) : parse_word(parser);
}

// `type` is a name itself in `{ type }` and `{ type as a }`, but not in `{ type as }` or `{ type as as a }`.
static bool at_type_specifier(Parser *parser)
{
    if (!at_word(parser, "type"))
        return false;
    uint32_t words = 0;
    for (TokenKind kind;
         words < 3 && (token_is_word(kind = lexer_peek(&parser->lexer, words + 1).kind) || kind == TOKEN_STRING);)
        words++;
    return words % 2 == 1;
}

static void parse_specifiers(Parser *parser, TypeNodeKind kind, TypeNode *module)
{
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        uint32_t start = parser_position(parser);
        bool is_type = at_type_specifier(parser) && accept_word(parser, "type");
        Name *source_name = parse_export_name(parser);
        Name *name = parser_accept(parser, TOKEN_AS) ? parse_export_name(parser) : source_name;
        note_binding(parser, kind, name, reference_to(parser, source_name, module));
        parser_expect_separator(parser, TOKEN_RIGHT_BRACE);
        if (is_type)
            edit_blank(parser, start);
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);
}

static void parse_request(Parser *parser, TypeNode *module)
{
    module->name = parse_string(parser);
    if (parser_accept(parser, TOKEN_WITH) || (!parser_follows_newline(parser) && parser_accept(parser, TOKEN_ASSERT)))
        parse_object_literal(parser);
    parser_expect_semicolon(parser);
}

static bool at_type_import(Parser *parser)
{
    if (!at_word(parser, "type"))
        return false;
    TokenKind next = lexer_peek(&parser->lexer, 1).kind;
    if (next == TOKEN_FROM)
        return lexer_peek(&parser->lexer, 2).kind != TOKEN_STRING;
    return token_is_identifier(next) || next == TOKEN_LEFT_BRACE || next == TOKEN_STAR;
}

// From the name in `import name = require("module")` or `import name = A.B`.
static TypeNode *parse_import_assignment(Parser *parser, TypeNode *module)
{
    Name *name = parse_word(parser);
    parser_advance(parser);
    TypeNode *target = module;
    if (at_word(parser, "require") && lexer_peek(&parser->lexer, 1).kind == TOKEN_LEFT_PAREN) {
        parser_advance(parser);
        parser_advance(parser);
        module->name = parse_string(parser);
        parser_expect(parser, TOKEN_RIGHT_PAREN);
    } else {
        target = parse_type_reference(parser);
    }
    parser_expect_semicolon(parser);
    return note_binding(parser, TYPE_NODE_IMPORTED, name, target);
}

static void make_constant(Parser *parser, uint32_t start, uint32_t keyword, const TypeNode *binding)
{
    TypeScriptReader *reader = parser->typescript;
    if (reader->mode == TYPESCRIPT_STRIP)
        refuse_syntax(parser, start, parser->lexer.previous_end,
                      "TypeScript import equals declaration is not supported in strip-only mode");
    bool is_member = binding->is_exported && reader->container->name;
    edit_replace(parser, is_member ? start : keyword, keyword + strlen("import"), "const");
    if (is_member)
        export_from_namespace(parser, parser_new_reference(parser, NODE_IDENTIFIER, binding->name, start, start));
}

bool parse_typed_import(Parser *parser, uint32_t start, bool is_exported, bool is_ambient)
{
    uint32_t keyword = parser_position(parser);
    TypeNode *module = type_node_new(parser, TYPE_NODE_IMPORT, keyword);
    parser_advance(parser);
    bool is_type = (at_type_import(parser) && accept_word(parser, "type")) || is_ambient;
    if (token_is_word(parser_token(parser)) && lexer_peek(&parser->lexer, 1).kind == TOKEN_ASSIGN) {
        TypeNode *binding = parse_import_assignment(parser, module);
        binding->is_exported = is_exported;
        if (!is_type)
            make_constant(parser, start, keyword, binding);
        return is_type;
    }
    if (!parser_at(parser, TOKEN_STRING)) {
        bool has_more = !token_is_word(parser_token(parser));
        if (!has_more) {
            note_binding(parser, TYPE_NODE_IMPORTED, parse_word(parser),
                         reference_to(parser, parser->names->default_word, module));
            has_more = parser_accept(parser, TOKEN_COMMA);
        }
        if (has_more && parser_accept(parser, TOKEN_STAR)) {
            parser_expect(parser, TOKEN_AS);
            note_binding(parser, TYPE_NODE_IMPORTED, parse_word(parser), module);
        } else if (has_more) {
            parse_specifiers(parser, TYPE_NODE_IMPORTED, module);
        }
        parser_expect(parser, TOKEN_FROM);
    }
    parse_request(parser, module);
    return is_type;
}

bool at_export_list(Parser *parser)
{
    TokenKind kind = at_word(parser, "type") ? lexer_peek(&parser->lexer, 1).kind : parser_token(parser);
    return kind == TOKEN_LEFT_BRACE || kind == TOKEN_STAR || parser_at(parser, TOKEN_AS);
}

bool parse_typed_export_list(Parser *parser)
{
    if (parser_accept(parser, TOKEN_AS)) { // `export as namespace Name`
        parse_word(parser);
        parse_word(parser);
        parser_expect_semicolon(parser);
        return true;
    }
    TypeScript *result = parser->typescript->result;
    size_t first = result->declarations.count;
    TypeNode *module = type_node_new(parser, TYPE_NODE_IMPORT, parser_position(parser));
    bool is_type = accept_word(parser, "type");
    bool is_whole = parser_accept(parser, TOKEN_STAR);
    if (is_whole)
        note_binding(parser, TYPE_NODE_EXPORTED, parser_accept(parser, TOKEN_AS) ? parse_export_name(parser) : NULL,
                     module);
    else
        parse_specifiers(parser, TYPE_NODE_EXPORTED, module);

    if (is_whole || (parser_at(parser, TOKEN_FROM) && lexer_peek(&parser->lexer, 1).kind == TOKEN_STRING)) {
        parser_expect(parser, TOKEN_FROM);
        parse_request(parser, module);
        return is_type;
    }
    for (size_t index = first; index < result->declarations.count; index++)
        result->declarations.items[index]->type->key = NULL; // They are this file's own.
    parser_expect_semicolon(parser);
    return is_type;
}
