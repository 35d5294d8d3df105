// jsx.c: outlines a JSX element as an array of the expressions in it: `<a b={c}>{d}</a>` reads `[      c,  d,   ]`.
//
// Markup is read a unit at a time, since its text is not made of tokens.
#include "runtime/syntax/typescript/reading.h"

typedef struct {
    Parser *parser;
    uint32_t position;
    uint32_t blank_start; // Of the markup that has not been blanked yet.
    const char *opener;   // What is written there.
} Markup;

static uint32_t unit_ahead(const Markup *markup, uint32_t distance)
{
    return lexer_has_failed(&markup->parser->lexer) ? NO_UNIT
                                                    : lexer_unit(&markup->parser->lexer, markup->position + distance);
}

static void blank_until(Markup *markup, uint32_t end)
{
    edit_replace(markup->parser, markup->blank_start, end, markup->opener);
}

static void read_braces(Markup *markup)
{
    Parser *parser = markup->parser;
    blank_until(markup, markup->position + 1);
    lexer_seek(&parser->lexer, markup->position + 1);
    parser_accept(parser, TOKEN_ELLIPSIS);
    if (!parser_at(parser, TOKEN_RIGHT_BRACE))
        parse_expression(parser, IN_ALLOWED);
    if (!parser_at(parser, TOKEN_RIGHT_BRACE))
        parser_fail_unexpected(parser);
    *markup = (Markup){parser, parser_position(parser) + 1, parser_position(parser), ","};
}

static void skip_past(Markup *markup, const char *closer)
{
    uint32_t length = (uint32_t)strlen(closer);
    while (unit_ahead(markup, 0) != NO_UNIT && !(unit_ahead(markup, 0) == (uint32_t)*closer &&
                                                 unit_ahead(markup, length - 1) == (uint32_t)closer[length - 1]))
        markup->position++;
    markup->position += length;
}

// From after the `<`. Returns by how much it changes the depth of open elements.
static int read_tag(Markup *markup)
{
    int change = unit_ahead(markup, 0) == '/' ? -1 : 1;
    uint32_t open_angles = 1; // A tag may have type arguments.
    for (uint32_t unit; open_angles > 0 && (unit = unit_ahead(markup, 0)) != NO_UNIT;) {
        uint32_t next = unit_ahead(markup, 1);
        if (unit == '{' && open_angles == 1) {
            read_braces(markup);
            continue;
        }
        markup->position++;
        if (unit == '"' || unit == '\'')
            skip_past(markup, unit == '"' ? "\"" : "'");
        else if (unit == '/' && (next == '/' || next == '*'))
            skip_past(markup, next == '/' ? "\n" : "*/");
        else if (unit == '/' && next == '>')
            change = MINIMUM(change, 0);
        else if (unit == '=' && next == '>')
            markup->position++;
        else
            open_angles += (unit == '<') - (unit == '>');
    }
    return change;
}

Node *parse_jsx(Parser *parser)
{
    Node *node = parser_new_node(parser, NODE_ARRAY, parser_position(parser));
    Markup markup = {parser, node->start, node->start, "["};
    int depth = 0;
    do {
        uint32_t unit = unit_ahead(&markup, 0);
        if (unit == NO_UNIT) {
            parser_fail(parser, node->start, node->start + 1, "This JSX element is not closed");
            return node;
        }
        if (unit == '{') {
            read_braces(&markup);
        } else {
            markup.position++;
            depth += unit == '<' ? read_tag(&markup) : 0;
        }
    } while (depth > 0);
    uint32_t end = MINIMUM(markup.position, parser->lexer.source.length);
    blank_until(&markup, end - 1);
    edit_replace(parser, end - 1, end, "]");
    lexer_seek(&parser->lexer, end);
    return parser_finish(parser, node);
}
