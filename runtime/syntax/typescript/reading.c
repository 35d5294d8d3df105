#include "runtime/syntax/typescript/reading.h"

// Attempts nest only through default values and types. Each level may read what it holds again.
enum { DEEPEST_ATTEMPT = 200 };

bool at_word(const Parser *parser, const char *word)
{
    return token_is_word(parser_token(parser)) && name_is(parser->lexer.token.name, word);
}

bool accept_word(Parser *parser, const char *word)
{
    if (!at_word(parser, word))
        return false;
    parser_advance(parser);
    return true;
}

bool at_word_before_name(Parser *parser, const char *word)
{
    if (!at_word(parser, word))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return token_is_identifier(next.kind) && !next.follows_newline;
}

Name *parse_word(Parser *parser)
{
    if (!token_is_word(parser_token(parser))) {
        parser_fail_unexpected(parser);
        return parser->names->empty;
    }
    Name *name = parser->lexer.token.name;
    parser_advance(parser);
    return name;
}

void refuse_syntax(Parser *parser, uint32_t start, uint32_t end, const char *message)
{
    if (lexer_has_failed(&parser->lexer))
        return;
    parser_fail(parser, start, end, message);
    parser->lexer.error->status = PARSE_UNSUPPORTED;
}

void edit_replace(Parser *parser, uint32_t start, uint32_t end, const char *utf8)
{
    TypeScriptReader *reader = parser->typescript;
    Text text = {0};
    if (*utf8) {
        CLEANUP(text_free) Text decoded = text_decode_utf8(utf8, strlen(utf8));
        text = name_intern_copy(&parser->syntax->names, decoded)->text;
    }
    VECTOR_PUSH(&reader->edits, (Edit){start, end, (uint32_t)reader->edits.count, text});
}

void edit_blank(Parser *parser, uint32_t start)
{
    if (parser->lexer.previous_end > start)
        edit_replace(parser, start, parser->lexer.previous_end, "");
}

bool at_continuation(const Parser *parser)
{
    TokenKind kind = parser_token(parser);
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || token_is_template(kind) || kind == TOKEN_PLUS ||
           kind == TOKEN_MINUS || kind == TOKEN_SLASH || kind == TOKEN_SLASH_ASSIGN || kind == TOKEN_STAR ||
           kind == TOKEN_IN || kind == TOKEN_INSTANCEOF;
}

void edit_remove(Parser *parser, size_t first_edit, uint32_t start, uint32_t previous_end)
{
    bool is_open = previous_end > 0 && lexer_unit(&parser->lexer, previous_end - 1) != ';';
    parser->typescript->edits.count = first_edit;
    edit_replace(parser, start, parser->lexer.previous_end, is_open && at_continuation(parser) ? ";" : "");
}

void append_name(Buffer *out, const Name *name)
{
    buffer_append_text(out, name->text);
}

static uint64_t attempt_key(uint32_t position, AttemptKind kind)
{
    return ((uint64_t)position + 1) << 8 | kind;
}

void attempt_rule_out(Parser *parser, uint32_t position, AttemptKind kind)
{
    hash_map_insert(&parser->typescript->dead_ends, attempt_key(position, kind));
}

bool attempt_begin(Parser *parser, Attempt *attempt, AttemptKind kind)
{
    TypeScriptReader *reader = parser->typescript;
    uint64_t key = attempt_key(parser_position(parser), kind);
    if (lexer_has_failed(&parser->lexer) || hash_map_find(&reader->dead_ends, key))
        return false;
    if (reader->attempt_depth == DEEPEST_ATTEMPT) {
        parser_fail_overflow(parser);
        return false;
    }
    reader->attempt_depth++;
    *attempt = (Attempt){key,
                         parser->lexer.token,
                         parser->lexer.previous_end,
                         reader->edits.count,
                         reader->result->annotations.count,
                         reader->result->declarations.count,
                         parser->cover};
    return true;
}

bool attempt_end(Parser *parser, const Attempt *attempt, bool is_right)
{
    TypeScriptReader *reader = parser->typescript;
    ParseError *error = parser->lexer.error;
    reader->attempt_depth--;
    if (error->status == PARSE_STACK_OVERFLOW || (is_right && error->status == PARSE_OK))
        return true;
    hash_map_insert(&reader->dead_ends, attempt->key);
    error->status = PARSE_OK;
    parser->lexer.token = attempt->token;
    parser->lexer.previous_end = attempt->previous_end;
    parser->cover = attempt->cover;
    reader->edits.count = attempt->edit_count;
    reader->result->annotations.count = attempt->annotation_count;
    reader->result->declarations.count = attempt->declaration_count;
    return false;
}

TypeNode *type_node_new(Parser *parser, TypeNodeKind kind, uint32_t start)
{
    TypeNode *node = ARENA_NEW(&parser->typescript->result->arena, TypeNode);
    node->kind = kind;
    node->start = node->end = start;
    return node;
}

TypeNode *type_node_finish(const Parser *parser, TypeNode *node)
{
    node->end = parser->lexer.previous_end;
    return node;
}

void type_node_push(Parser *parser, TypeNode *node)
{
    VECTOR_PUSH(&parser->typescript->pending, node);
}

TypeNodeList type_node_take_list(Parser *parser, size_t first)
{
    TypeScriptReader *reader = parser->typescript;
    uint32_t count = reader->pending.count - first;
    if (count == 0)
        return (TypeNodeList){0};
    reader->pending.count = first;
    return (TypeNodeList){arena_copy(&reader->result->arena, reader->pending.items + first, count * sizeof(TypeNode *)),
                          count};
}

void note_annotation(Parser *parser, Annotation annotation)
{
    VECTOR_PUSH(&parser->typescript->result->annotations, annotation);
}

void note_declaration(Parser *parser, TypeNode *node)
{
    VECTOR_PUSH(&parser->typescript->result->declarations, type_node_finish(parser, node));
}

TypeNodeList take_declarations(Parser *parser, size_t first)
{
    TypeScript *result = parser->typescript->result;
    size_t base = parser->typescript->pending.count;
    for (size_t index = first; index < result->declarations.count; index++)
        type_node_push(parser, result->declarations.items[index]);
    result->declarations.count = first;
    return type_node_take_list(parser, base);
}
