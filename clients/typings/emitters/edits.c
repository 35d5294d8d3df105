#include "clients/typings/emitters/edits.h"

#include "clients/typings/source/list.h"
#include "runtime/types/type_table.h"

enum { CONTEXT_LINES = 3 };

void edits_add(Edits *edits, uint32_t start, uint32_t end, const char *text)
{
    VECTOR_PUSH(edits, (Edit){start, end, memory_copy_string(text), edits->count});
}

void edits_free(Edits *edits)
{
    VECTOR_FOR_EACH (edit, edits)
        free(edit->text);
    VECTOR_FREE(edits);
}

static int compare_edits(const void *a, const void *b)
{
    const Edit *left = a;
    const Edit *right = b;
    return COMPARE_NUMBERS(left->start, right->start) ?: COMPARE_NUMBERS(left->order, right->order);
}

// The text from `start` to `end`, with the edits from `first` to `last`, which lie there.
static void apply_range(Buffer *out, Text source, uint32_t start, uint32_t end, const Edit *first, const Edit *last)
{
    for (const Edit *edit = first; edit != last; edit++) {
        buffer_append_text(out, text_slice(source, start, MAXIMUM(start, edit->start)));
        buffer_append_string(out, edit->text);
        start = MAXIMUM(start, edit->end);
    }
    buffer_append_text(out, text_slice(source, start, end));
}

void edits_sort(Edits *edits)
{
    LIST_SORT(edits, compare_edits);
}

void edits_apply(Buffer *out, Text source, Edits *edits)
{
    edits_sort(edits);
    apply_range(out, source, 0, source.length, edits->items, edits->count ? edits->items + edits->count : edits->items);
}

// For a diff, only a line feed ends a line.
typedef struct {
    Text source;
    VECTOR(uint32_t) starts; // Of each line, and then the end of the text.
} Lines;

// Old lines, and what takes their place.
typedef struct {
    size_t first;
    size_t end;
    Buffer text;
} Change;

typedef VECTOR(Change) Changes;

static Lines split_lines(Text source)
{
    Lines lines = {source};
    for (uint32_t index = 0; index < source.length; index++) {
        if (!index || text_at(source, index - 1) == '\n')
            VECTOR_PUSH(&lines.starts, index);
    }
    VECTOR_PUSH(&lines.starts, source.length);
    return lines;
}

static void append_lines(Buffer *out, const Lines *lines, size_t first, size_t end)
{
    buffer_append_text(out, text_slice(lines->source, lines->starts.items[first], lines->starts.items[end]));
}

// A comment above a line leaves that line as it was.
static void drop_kept_line(Change *change, const Lines *lines)
{
    CLEANUP(buffer_free) Buffer last = {0};
    append_lines(&last, lines, change->end - 1, change->end);
    if (last.size >= change->text.size)
        return;
    const char *tail = change->text.bytes + change->text.size - last.size;
    if (tail[-1] == '\n' && memcmp(tail, last.bytes, last.size) == 0) {
        change->text.size -= last.size;
        change->end--;
    }
}

static Changes list_changes(const Lines *lines, const Edits *edits)
{
    Changes changes = {0};
    const uint32_t *starts = lines->starts.items;
    size_t count = lines->starts.count - 1;
    size_t line = 0;
    for (const Edit *edit = edits->items, *stop = edit + edits->count; edit < stop;) {
        while (line + 1 < count && starts[line + 1] <= edit->start)
            line++;
        Change change = {line, line + 1};
        const Edit *first = edit;
        for (; edit < stop && (edit->start < starts[change.end] || change.end == count); edit++) {
            while (change.end < count && starts[change.end] <= edit->end)
                change.end++;
        }
        apply_range(&change.text, lines->source, starts[change.first], starts[change.end], first, edit);
        drop_kept_line(&change, lines);
        VECTOR_PUSH(&changes, change);
    }
    return changes;
}

// Returns the number of lines.
static size_t append_marked(Buffer *out, char mark, const Buffer *text)
{
    size_t count = 0;
    for (size_t at = 0, length; at < text->size; at += length, count++) {
        const char *feed = memchr(text->bytes + at, '\n', text->size - at);
        length = feed ? (size_t)(feed - text->bytes) + 1 - at : text->size - at;
        buffer_append_byte(out, mark);
        buffer_append(out, text->bytes + at, length);
        buffer_append_string(out, feed ? "" : "\n\\ No newline at end of file\n");
    }
    return count;
}

static size_t append_old(Buffer *out, char mark, const Lines *lines, size_t first, size_t end)
{
    CLEANUP(buffer_free) Buffer text = {0};
    append_lines(&text, lines, first, end);
    return append_marked(out, mark, &text);
}

// Returns how many lines it adds.
static size_t append_hunk(Buffer *out, const Lines *lines, const Change *first, const Change *last, size_t added_before)
{
    CLEANUP(buffer_free) Buffer body = {0};
    size_t start = first->first - MINIMUM(first->first, CONTEXT_LINES);
    size_t end = MINIMUM(last->end + CONTEXT_LINES, lines->starts.count - 1);
    size_t new_count = 0;
    size_t at = start;
    for (const Change *change = first; change <= last; at = change++->end) {
        new_count += append_old(&body, ' ', lines, at, change->first);
        append_old(&body, '-', lines, change->first, change->end);
        new_count += append_marked(&body, '+', &change->text);
    }
    new_count += append_old(&body, ' ', lines, at, end);
    buffer_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", start + 1, end - start, start + 1 + added_before, new_count);
    buffer_append(out, body.bytes, body.size);
    return new_count - (end - start);
}

// As git does, with quotes around a name that has a control character.
static void append_path(Buffer *out, const char *before, const char *side, const char *path)
{
    CLEANUP(buffer_free) Buffer escaped = {0};
    for (const char *at = path; *at; at++)
        buffer_format(&escaped, (uint8_t)*at < ' ' || *at == '"' || *at == '\\' ? "\\%03o" : "%c", (uint8_t)*at);
    const char *quote = escaped.size > strlen(path) ? "\"" : "";
    buffer_format(out, "%s%s%s%s%s", before, quote, side, buffer_string(&escaped), quote);
}

static void append_file_line(Buffer *out, const char *marks, const char *side, const char *path)
{
    append_path(out, marks, side, path);
    buffer_append_string(out, strchr(path, ' ') ? "\t\n" : "\n");
}

static void append_git_line(Buffer *out, const char *path, const char *new_path)
{
    append_path(out, "diff --git ", "a/", path);
    append_path(out, " ", "b/", new_path);
    buffer_append_byte(out, '\n');
}

void edits_append_creation(Buffer *out, const char *path, const Buffer *text)
{
    CLEANUP(buffer_free) Buffer body = {0};
    size_t count = append_marked(&body, '+', text);
    append_git_line(out, path, path);
    buffer_append_string(out, "new file mode 100644\n--- /dev/null\n");
    append_file_line(out, "+++ ", "b/", path);
    buffer_format(out, "@@ -0,0 +1,%zu @@\n%s", count, buffer_string(&body));
}

void edits_append_git_heading(Buffer *out, const char *path, const char *new_path)
{
    append_git_line(out, path, new_path);
    if (strcmp(path, new_path) == 0)
        return;
    append_path(out, "rename from ", "", path);
    append_path(out, "\nrename to ", "", new_path);
    buffer_append_byte(out, '\n');
}

void edits_append_diff(Buffer *out, const char *path, const char *new_path, Text source, Edits *edits)
{
    if (!edits->count)
        return;
    edits_sort(edits);
    Lines lines = split_lines(source);
    Changes changes = list_changes(&lines, edits);
    append_file_line(out, "--- ", "a/", path);
    append_file_line(out, "+++ ", "b/", new_path);
    size_t added = 0;
    for (size_t first = 0, last = 0; first < changes.count; first = ++last) {
        while (last + 1 < changes.count &&
               changes.items[last + 1].first <= changes.items[last].end + 2UL * CONTEXT_LINES)
            last++;
        added += append_hunk(out, &lines, &changes.items[first], &changes.items[last], added);
    }
    VECTOR_FOR_EACH (change, &changes)
        buffer_free(&change->text);
    VECTOR_FREE(&changes);
    VECTOR_FREE(&lines.starts);
}
