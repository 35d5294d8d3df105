// support.h: parsing a UTF-8 string in a test, and finding a node by where it stands.
#pragma once

#include "runtime/syntax/parser.h"
#include "tests/unit/unit.h"

typedef struct {
    Text source;
    Syntax *syntax; // NULL if it was refused.
    SyntaxTree tree;
    ParseError error;
} Parsed;

static inline void parsed_free(Parsed *parsed)
{
    syntax_tree_free(&parsed->tree);
    syntax_free(parsed->syntax);
    text_free(&parsed->source);
}

#define PARSED CLEANUP(parsed_free) Parsed

static inline Parsed try_parse(const char *source, ParseOptions options)
{
    Parsed parsed = {text_decode_utf8(source, strlen(source))};
    parsed.syntax = syntax_parse(parsed.source, &options, &parsed.tree, &parsed.error);
    return parsed;
}

static inline Parsed parse(const char *source, ParseOptions options)
{
    Parsed parsed = try_parse(source, options);
    if (!parsed.syntax)
        fail_msg("%.200s: %s", source, parsed.error.message);
    return parsed;
}

static inline void assert_text(Text text, const char *expected)
{
    CLEANUP(buffer_free) Buffer actual = {0};
    buffer_append_text(&actual, text);
    assert_string_equal(buffer_string(&actual), expected);
}

typedef struct {
    uint32_t position;
    NodeKind kind;
    Node *found;
} NodeSearch;

static inline void search_node(Node *node, void *context)
{
    NodeSearch *search = context;
    if (!search->found && node->kind == search->kind && node->start == search->position)
        search->found = node;
    ast_visit_children(node, search_node, search);
}

// The outermost node of this kind that starts just after the comment `/*!*/`.
static inline Node *marked_node(const Parsed *parsed, NodeKind kind)
{
    Text marker = text_from_ascii("/*!*/");
    NodeSearch search = {text_find(parsed->source, marker, 0) + marker.length, kind};
    NODE_LIST_FOR_EACH (statement, parsed->tree.root->body)
        search_node(statement, &search);
    assert_non_null(search.found);
    return search.found;
}
