// typed_comments.c: what only JSDoc says (definitions, casts, the types of variables), and what stays of a comment.
#include "clients/typings/emitters/comment_layout.h"
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/emitters/typescript/jsdoc_syntax.h"
#include "clients/typings/emitters/typescript/typist.h"

void type_variables(Typist *typist, const Use *use)
{
    const NodeList *declarators = &use->node->declaration.declarators;
    NodeKind around = use_outer_kind(use);
    if (around == NODE_FOR_IN || around == NODE_FOR_OF)
        return;
    NODE_LIST_FOR_EACH (declarator, *declarators) {
        const Node *target = declarator->assignment.target;
        const DocComment *doc = doc_comment_at(typist_arena(typist), typist->file, declarator->start);
        if (!doc && declarator == declarators->items[0])
            doc = doc_comment_at(typist_arena(typist), typist->file,
                                 (around == NODE_EXPORT ? use->outer : use)->node->start);
        // `export default` declares a variable that is written nowhere.
        bool is_written = target->kind != NODE_IDENTIFIER || !name_is(target->reference.name, "*default*");
        if (!is_written || !print_best_type(typist, (TypeSources){doc, doc_find(doc, TAG_TYPE), .hint = {"value"}}))
            continue;
        print(&typist->printer, ": %s", typist_take(typist));
        typist_insert(typist, target->end);
    }
}

// The `(` that only white space and comments part from `position`, or -1.
static int64_t opening_before(const Typist *typist, uint32_t position)
{
    for (const Comment *comment; (comment = comment_before(typist->file, position));)
        position = comment->start;
    position = text_trim_end(text_slice(typist->file->text, 0, position)).length;
    return position && typist_unit_at(typist, position - 1) == '(' ? (int64_t)position - 1 : -1;
}

void type_cast(Typist *typist, const Node *node)
{
    bool binds_loosely = (node->kind >= NODE_BINARY && node->kind <= NODE_YIELD_STAR) || node->kind == NODE_FUNCTION;
    uint32_t end = node->end;
    for (int64_t start = node->start; (start = opening_before(typist, (uint32_t)start)) >= 0; binds_loosely = false) {
        uint32_t closing = typist_skip_trivia(typist, end);
        if (typist_unit_at(typist, closing) != ')')
            return;
        const Comment *comment = comment_before(typist->file, (uint32_t)start);
        const DocComment *doc = comment ? doc_comment_parse(typist_arena(typist), typist->file, comment) : NULL;
        const DocTag *tag = doc_find(doc, TAG_TYPE) ?: written_tag(typist, doc, "@satisfies");
        if (print_best_type(typist, (TypeSources){doc, tag, .hint = {"value"}})) {
            if (binds_loosely)
                edits_add(typist->edits, (uint32_t)start + 1, (uint32_t)start + 1, "(");
            print(&typist->printer, "%s %s %s", binds_loosely ? ")" : "", tag->kind == TAG_TYPE ? "as" : "satisfies",
                  typist_take(typist));
            typist_insert(typist, end);
        }
        end = closing + 1;
    }
}

static void print_callback(Typist *typist, const DocComment *doc, const DocTag *callback)
{
    Printer *printer = &typist->printer;
    const char *result = "void";
    size_t count = 0;
    print(printer, "(");
    for (const DocTag *tag = callback + 1; tag <= &VECTOR_LAST(&doc->tags); tag++) {
        if (tag->kind == TAG_CALLBACK || tag->kind == TAG_TYPEDEF)
            break;
        if ((tag->kind != TAG_PARAM && tag->kind != TAG_RETURNS) || strchr(tag->name, '.'))
            continue;
        const char *type = written_type(typist, doc, tag);
        if (type)
            typist_move_tag(typist, tag, KEEP_NAME_AND_PROSE);
        if (tag->kind == TAG_RETURNS) {
            result = type ?: "any";
            continue;
        }
        print(printer, "%s", count++ ? ", " : "");
        const char *name = binding_name_from(typist_arena(typist), tag->name);
        if (tag->type && *tag->type == '.')
            print(printer, "...%s: Array<%s>", name, type ?: "any");
        else
            print(printer, "%s%s: %s", name, tag_is_optional(tag) ? "?" : "", type ?: "any");
    }
    print(printer, ") => %s", result);
}

static void print_definition(Typist *typist, const DocComment *doc, const DocTag *tag)
{
    Printer *printer = &typist->printer;
    const char *type = tag->kind == TAG_TYPEDEF ? written_type(typist, doc, tag) : "";
    if (!type || !is_type_name(tag->name))
        return;
    bool is_interface = strchr(type, '\n') && type[strlen(type) - 1] == '}';
    print(printer, "export %s %s", is_interface ? "interface" : "type", tag->name);
    print_written_variables(typist, doc, ">");
    print(printer, is_interface ? " %s" : " = %s", type);
    if (tag->kind == TAG_CALLBACK)
        print_callback(typist, doc, tag);
    print(printer, is_interface ? "\n" : ";\n");
    typist_move_tag(typist, tag, KEEP_PROSE);
}

static void move_import(Typist *typist, const DocComment *doc, const DocTag *tag)
{
    if (!text_equals(text_slice(typist->file->text, tag->start, tag->word_end), text_from_ascii("@import")))
        return;
    const char *clause = tag_prose(typist, doc, tag);
    const char *line =
        inference_format(&typist->printer.inference, "import type %.*s;\n", (int)strcspn(clause, ";"), clause);
    if (!is_only_types(line))
        return;
    buffer_append_string(&typist->imports, line);
    typist_move_tag(typist, tag, KEEP_NOTHING);
}

static Remainder remainder_of(Typist *typist, const DocComment *doc, const DocTag *tag)
{
    const HashEntry *entry = hash_map_find(&typist->remainders, tag->start);
    Remainder remainder = entry ? (Remainder)entry->number : KEEP_TAG;
    // `[size=1]` says more than the syntax may.
    bool has_default = tag->kind != TAG_TEMPLATE && tag_has_default(typist, tag);
    return remainder == KEEP_TAG || has_default || *tag_prose(typist, doc, tag) ? remainder : KEEP_NOTHING;
}

// Where the words before `position` end, without the stars that open lines.
static uint32_t end_of_words(const Typist *typist, const Comment *comment, uint32_t position)
{
    uint32_t inside = comment->start + (uint32_t)strlen("/**");
    for (;;) {
        position = inside + text_trim_end(text_slice(typist->file->text, inside, position)).length;
        if (position == inside || typist_unit_at(typist, position - 1) != '*' ||
            !layout_starts_line(typist->file, position - 1))
            return position;
        position--;
    }
}

static void remove_type(Typist *typist, const DocTag *tag)
{
    uint32_t start = tag->word_end;
    while (start < tag->head_end && typist_unit_at(typist, start) != '{')
        start++;
    uint32_t end = start;
    for (int depth = 0; end < tag->head_end && (depth || end == start); end++)
        depth += (typist_unit_at(typist, end) == '{') - (typist_unit_at(typist, end) == '}');
    if (tag->type && end > start)
        edits_add(typist->edits, text_trim_end(text_slice(typist->file->text, 0, start)).length, end, "");
}

// False, with no edit, if nothing would be left of the comment.
static bool remove_moved_tags(Typist *typist, const DocComment *doc)
{
    const DocTag *tags = doc->tags.items;
    size_t kept = doc->tags.count;
    while (kept && remainder_of(typist, doc, &tags[kept - 1]) == KEEP_NOTHING)
        kept--;
    if (!kept && doc->tags.count && !*doc->description)
        return false;
    for (const DocTag *tag = tags; tag && tag < tags + kept; tag++) {
        Remainder remainder = remainder_of(typist, doc, tag);
        if (remainder == KEEP_NOTHING)
            edits_add(typist->edits, tag->start, tag[1].start, "");
        else if (remainder == KEEP_NAME_AND_PROSE)
            remove_type(typist, tag);
        else if (remainder == KEEP_PROSE)
            edits_add(typist->edits, tag->start, tag->head_end + (typist_unit_at(typist, tag->head_end) == ' '), "");
    }
    if (kept < doc->tags.count)
        edits_add(typist->edits, end_of_words(typist, doc->comment, tags[kept].start),
                  end_of_words(typist, doc->comment, doc->comment->end - (uint32_t)strlen("*/")), "");
    return true;
}

// With its line, if it has that to itself.
static void remove_comment(Typist *typist, const Comment *comment)
{
    uint32_t end = comment->end;
    bool starts_line = layout_starts_line(typist->file, comment->start);
    while (unit_is_white_space(typist_unit_at(typist, end)) ||
           (starts_line && unit_is_line_terminator(typist_unit_at(typist, end))))
        end++;
    edits_add(typist->edits, comment->start, end, "");
}

static bool is_between_statements(const Typist *typist, const Comment *comment)
{
    NODE_LIST_FOR_EACH (statement, typist->file->parsed.tree.root->body) {
        if (statement->end > comment->start)
            return statement->start > comment->start && layout_starts_line(typist->file, comment->start);
    }
    return layout_starts_line(typist->file, comment->start);
}

static void rewrite_comment(Typist *typist, const DocComment *doc)
{
    const Comment *comment = doc->comment;
    VECTOR_FOR_EACH (tag, &doc->tags) {
        if (tag->kind == TAG_TYPEDEF || tag->kind == TAG_CALLBACK)
            print_definition(typist, doc, tag);
        else if (tag->kind == TAG_OTHER)
            move_import(typist, doc, tag);
    }
    if (typist->text.size && !is_between_statements(typist, comment))
        buffer_format(&typist->definitions, "%s\n", typist_take(typist));
    bool is_kept = remove_moved_tags(typist, doc);
    if (!typist->text.size) {
        if (!is_kept)
            remove_comment(typist, comment);
        return;
    }
    typist->text.size--;
    print(&typist->printer, "%s%s", is_kept ? "\n" : "", typist_take(typist));
    edits_add(typist->edits, is_kept ? comment->end : comment->start, comment->end,
              typist_take_lines(typist, comment->start));
}

void rewrite_comments(Typist *typist)
{
    VECTOR_FOR_EACH (comment, &typist->file->syntax->comments) {
        const DocComment *doc = doc_comment_parse(typist_arena(typist), typist->file, comment);
        if (doc)
            rewrite_comment(typist, doc);
    }
}
