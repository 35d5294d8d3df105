// typescript.c: reads a whole source, and applies the edits.
#include "runtime/syntax/typescript/reading.h"

static int compare_edits(const void *left_address, const void *right_address)
{
    const Edit *left = left_address;
    const Edit *right = right_address;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    if ((left->end == left->start) != (right->end == right->start))
        return left->end == left->start ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

static void append_units(Units *out, Text text)
{
    VECTOR_RESERVE(out, out->count + text.length + 1);
    if (text.length)
        text_copy(out->items + out->count, true, text);
    out->count += text.length;
}

static void apply_edit(Units *out, Text source, const Edit *edit, bool may_grow)
{
    uint32_t room = 0;
    while (room < edit->text.length && edit->start + room < edit->end &&
           !unit_is_line_terminator(text_at(source, edit->start + room)))
        room++;
    // An outline keeps every offset, so it goes without a text that does not fit.
    bool is_written = may_grow || room == edit->text.length;
    append_units(out, is_written ? edit->text : (Text){0});
    for (uint32_t index = edit->start + (is_written ? room : 0); index < edit->end; index++)
        VECTOR_PUSH(out, unit_is_line_terminator(text_at(source, index)) ? text_at(source, index) : ' ');
}

static void apply_edits(TypeScriptReader *reader, Text source)
{
    TypeScript *result = reader->result;
    if (reader->edits.count)
        qsort(reader->edits.items, reader->edits.count, sizeof(Edit), compare_edits);
    Units out = {0};
    uint32_t position = 0;
    VECTOR_FOR_EACH (edit, &reader->edits) {
        if (edit->start < position)
            continue; // It lies in a type, which is blank already.
        append_units(&out, text_slice(source, position, edit->start));
        size_t before = out.count;
        apply_edit(&out, source, edit, reader->mode == TYPESCRIPT_TRANSFORM);
        position = edit->end;
        if (out.count - before != edit->end - edit->start)
            VECTOR_PUSH(&result->shifts, (Shift){(uint32_t)out.count, position});
    }
    append_units(&out, text_slice(source, position, source.length));
    result->javascript = text_from_utf16(out.items, out.count);
}

// The grammar is the widest of a module's and a CommonJS file's, since the source may turn out to be either.
static void parse_file(Parser *parser)
{
    FunctionState state;
    parser_enter_function(parser, &state, parser_record_at(parser, 0, FUNCTION_COMMONJS));
    state.can_await = true;
    lexer_seek(&parser->lexer, 0);
    while (!parser_at(parser, TOKEN_END))
        parse_statement_or_declaration(parser);
    parser->function = NULL;
}

static void release_reader(TypeScriptReader *reader)
{
    HASH_MAP_FOR_EACH (entry, &reader->members) {
        VECTOR_FREE((Names *)entry->pointer);
        free(entry->pointer);
    }
    hash_map_free(&reader->members);
    hash_map_free(&reader->declared);
    hash_map_free(&reader->dead_ends);
    VECTOR_FREE(&reader->edits);
    VECTOR_FREE(&reader->pending);
}

bool typescript_read(TypeScript *result, Text source, TypeScriptMode mode, const void *stack_limit, ParseError *error)
{
    *result = (TypeScript){.syntax = syntax_create(source)};
    result->syntax->is_module = true;
    Container file = {.level = 1};
    TypeScriptReader reader = {mode, result, .container = &file};
    SyntaxTree tree;
    Parser parser = parser_create(result->syntax, source.length, stack_limit, &tree, error);
    parser.typescript = &reader;
    parser.consequent_start = UINT32_MAX;
    parse_file(&parser);

    bool succeeded = !lexer_has_failed(&parser.lexer);
    if (succeeded)
        apply_edits(&reader, result->syntax->source);
    release_reader(&reader);
    parser_release(&parser);
    syntax_tree_free(&tree);
    if (!succeeded)
        typescript_free(result);
    return succeeded;
}

void typescript_free(TypeScript *result)
{
    text_free(&result->javascript);
    VECTOR_FREE(&result->shifts);
    VECTOR_FREE(&result->annotations);
    VECTOR_FREE(&result->declarations);
    syntax_free(result->syntax);
    arena_free(&result->arena);
    *result = (TypeScript){0};
}
