#include "clients/typings/emitters/comment_layout.h"

enum { MINIFIED_LINE_LENGTH = 500, BYTE_ORDER_MARK = 0xFEFF };

static LineColumn locate(const SourceFile *file, uint32_t position)
{
    return line_table_locate(syntax_lines(file->syntax), position);
}

bool layout_starts_line(const SourceFile *file, uint32_t position)
{
    return !text_trim_start(text_slice(file->text, position - locate(file, position).column, position)).length;
}

bool layout_has_room(const SourceFile *file, uint32_t position)
{
    return line_table_line(syntax_lines(file->syntax), locate(file, position).line).length < MINIFIED_LINE_LENGTH;
}

char *layout_line_break(const SourceFile *file, uint32_t position)
{
    const LineTable *lines = syntax_lines(file->syntax);
    uint32_t line = locate(file, position).line;
    size_t next = MINIMUM(line + 1, lines->starts.count - 1);
    Text before = text_slice(file->text, 0, lines->starts.items[next]);
    Buffer text = {0};
    if (next && text_at(before, before.length - 1) == '\r')
        buffer_append_string(&text, "\r");
    else
        buffer_append_string(&text, before.length > 1 && text_at(before, before.length - 2) == '\r' ? "\r\n" : "\n");
    Text code = line_table_line(lines, line);
    for (uint32_t index = 0; index < code.length && unit_is_white_space(text_at(code, index)); index++) {
        if (text_at(code, index) != BYTE_ORDER_MARK)
            buffer_append_text(&text, text_slice(code, index, index + 1));
    }
    return buffer_take(&text);
}

static void append_each(Buffer *out, const char *tags, const char *before, const char *middle, const char *after)
{
    for (size_t length; *tags; tags += length + 1) {
        length = strcspn(tags, "\n");
        buffer_format(out, "%s%s%.*s%s", before, middle, (int)length, tags, after);
    }
}

static void add_comment(Edits *edits, const SourceFile *file, uint32_t position, const char *tags, bool is_apart)
{
    CLEANUP(memory_release) char *line_break = layout_line_break(file, position);
    CLEANUP(buffer_free) Buffer text = {0};
    bool is_short = !strchr(tags, '\n')[1];
    uint32_t start = position;
    if (!layout_starts_line(file, position)) {
        start = text_trim_end(text_slice(file->text, 0, position)).length;
        buffer_append_string(&text, line_break);
    }
    buffer_append_string(&text, "/**");
    append_each(&text, tags, is_short ? "" : line_break, is_short ? " " : " * ", "");
    buffer_format(&text, "%s */%.*s%s", is_short ? "" : line_break, is_apart ? (int)strspn(line_break, "\r\n") : 0,
                  line_break, line_break);
    edits_add(edits, start, position, buffer_string(&text));
}

static bool is_directive(const SourceFile *file, const Comment *comment)
{
    static const char *const marks[] = {"-next-line", "@ts-ignore", "@ts-expect-error", "prettier-ignore",
                                        "ignore next"};
    for (size_t index = 0; index < COUNT_OF(marks); index++) {
        if (text_find(text_slice(file->text, comment->start, comment->end), text_from_ascii(marks[index]), 0) >= 0)
            return true;
    }
    return false;
}

// The comment that has the line above `position` to itself, or NULL.
static const Comment *comment_above(const SourceFile *file, uint32_t position)
{
    const Comment *comment = comment_before(file, position);
    bool is_above = comment && text_at(file->text, comment->start) == '/' && layout_starts_line(file, comment->start) &&
                    locate(file, comment->end).line + 1 >= locate(file, position).line;
    return is_above ? comment : NULL;
}

void layout_add_above(Edits *edits, const SourceFile *file, uint32_t position, const char *tags)
{
    for (const Comment *comment; (comment = comment_above(file, position)) && is_directive(file, comment);)
        position = comment->start;
    add_comment(edits, file, position, tags, false);
}

uint32_t layout_above_comments(const SourceFile *file, uint32_t position)
{
    // JSDoc must stay with its code, even across a blank line.
    CLEANUP(arena_free) Arena arena = {0};
    const DocComment *doc = doc_comment_at(&arena, file, position);
    position = doc ? (doc->overloads ?: doc)->comment->start : position;
    // A file's first comment may be a heading or a pragma, which must stay first.
    for (const Comment *comment; (comment = comment_above(file, position));) {
        if (comment == file->syntax->comments.items && !comment->is_block && !locate(file, comment->start).line &&
            !is_directive(file, comment))
            break;
        position = comment->start;
    }
    return position;
}

void layout_add_apart(Edits *edits, const SourceFile *file, uint32_t position, const char *tags)
{
    add_comment(edits, file, layout_above_comments(file, position), tags, true);
}

void layout_add_inline(Edits *edits, uint32_t position, const char *tags)
{
    CLEANUP(buffer_free) Buffer text = {0};
    buffer_append_string(&text, "/**");
    append_each(&text, tags, "", " ", "");
    buffer_append_string(&text, " */ ");
    edits_add(edits, position, position, buffer_string(&text));
}

void layout_add_tags(Edits *edits, const SourceFile *file, const DocComment *doc, const DocTag *before,
                     const char *tags)
{
    CLEANUP(memory_release) char *line_break = layout_line_break(file, doc->comment->start);
    CLEANUP(buffer_free) Buffer separator = {0};
    CLEANUP(buffer_free) Buffer text = {0};
    buffer_format(&separator, "%s * ", line_break);
    append_each(&text, tags, "", "", buffer_string(&separator));
    edits_add(edits, before->start, before->start, buffer_string(&text));
}

void layout_finish(Edits *edits, const SourceFile *file, const DocComment *doc, const char *tags)
{
    uint32_t inside = doc->comment->start + strlen("/**");
    uint32_t closing = doc->comment->end - strlen("*/");
    CLEANUP(memory_release) char *line_break = layout_line_break(file, inside);
    CLEANUP(buffer_free) Buffer text = {0};
    if (layout_starts_line(file, closing)) {
        CLEANUP(memory_release) char *closing_break = layout_line_break(file, closing);
        append_each(&text, tags, "", "* ", closing_break);
        if (text.size)
            edits_add(edits, closing, closing, buffer_string(&text));
        return;
    }
    uint32_t end = inside + text_trim_end(text_slice(file->text, inside, closing)).length;
    if (end > inside && locate(file, inside).line == locate(file, closing).line) {
        buffer_format(&text, "%s *", line_break);
        edits_add(edits, inside, inside, buffer_string(&text));
        text.size = 0;
    }
    append_each(&text, tags, line_break, " * ", "");
    buffer_format(&text, "%s ", line_break);
    edits_add(edits, end, closing, buffer_string(&text));
}
