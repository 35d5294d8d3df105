#include "clients/typings/source/doc_comment.h"

#include "runtime/base/unicode.h"

static const struct {
    const char *word;
    TagKind kind;
} tag_words[] = {
    {"param", TAG_PARAM},        {"arg", TAG_PARAM},          {"argument", TAG_PARAM},    {"returns", TAG_RETURNS},
    {"return", TAG_RETURNS},     {"type", TAG_TYPE},          {"template", TAG_TEMPLATE}, {"typedef", TAG_TYPEDEF},
    {"callback", TAG_CALLBACK},  {"property", TAG_PROPERTY},  {"prop", TAG_PROPERTY},     {"overload", TAG_OVERLOAD},
    {"inheritdoc", TAG_INHERIT}, {"inheritDoc", TAG_INHERIT}, {"class", TAG_CLASS},       {"constructor", TAG_CLASS},
};

typedef struct {
    Arena *arena;
    Text text; // Ends before the comment's `*/`.
    uint32_t at;
} Scanner;

static uint16_t peek(const Scanner *scanner)
{
    return scanner->at < scanner->text.length ? text_at(scanner->text, scanner->at) : 0;
}

static bool is_space(uint16_t unit)
{
    return unit_is_white_space(unit) || unit_is_line_terminator(unit);
}

static void skip_blanks(Scanner *scanner)
{
    while (unit_is_white_space(peek(scanner)))
        scanner->at++;
}

// The text since `start`, without the star that opens each further line.
static char *text_since(const Scanner *scanner, uint32_t start)
{
    CLEANUP(buffer_free) Buffer out = {0};
    Text rest = text_slice(scanner->text, start, scanner->at);
    for (bool is_first = true; rest.length; is_first = false) {
        uint32_t end = 0;
        while (end < rest.length && text_at(rest, end) != '\n')
            end++;
        Text line = text_trim_start(text_trim_end(text_slice(rest, 0, end)));
        if (!is_first && line.length && text_at(line, 0) == '*')
            line = text_slice(line, line.length > 1 && text_at(line, 1) == ' ' ? 2 : 1, line.length);
        buffer_append_string(&out, out.size ? "\n" : "");
        buffer_append_text(&out, line);
        rest = text_slice(rest, MINIMUM(end + 1, rest.length), rest.length);
    }
    while (out.size && out.bytes[out.size - 1] == '\n')
        out.size--;
    return arena_copy_string(scanner->arena, buffer_string(&out));
}

static bool is_at_tag(const Scanner *scanner)
{
    uint16_t before = text_at(scanner->text, scanner->at - 1);
    return peek(scanner) == '@' && (is_space(before) || before == '*');
}

// From an opening bracket to just before its partner. False if the next tag comes first.
static bool skip_balanced(Scanner *scanner, uint16_t opening, uint16_t closing)
{
    uint16_t quote = 0;
    for (int depth = 0; scanner->at < scanner->text.length && (quote || !is_at_tag(scanner)); scanner->at++) {
        uint16_t unit = peek(scanner);
        if (quote && unit == '\\' && scanner->at + 1 < scanner->text.length)
            scanner->at++;
        else if (quote)
            quote = unit == quote || unit == '\n' ? 0 : quote;
        else if (unit == '"' || unit == '\'')
            quote = unit;
        else if ((depth += (unit == opening) - (unit == closing)) == 0)
            return true;
    }
    return false;
}

// A stray quote or bracket, as in `[locale='the user's']`, must not swallow the tags that follow.
static void skip_bracketed(Scanner *scanner, uint16_t opening, uint16_t closing)
{
    Scanner balanced = *scanner;
    if (skip_balanced(&balanced, opening, closing)) {
        *scanner = balanced;
        return;
    }
    while (scanner->at < balanced.at && peek(scanner) != closing && !unit_is_line_terminator(peek(scanner)))
        scanner->at++;
}

static void scan_type(Scanner *scanner, DocTag *tag)
{
    skip_blanks(scanner);
    uint32_t start = scanner->at + 1;
    if (tag->type || peek(scanner) != '{' || (start < scanner->text.length && text_at(scanner->text, start) == '@'))
        return;
    skip_bracketed(scanner, '{', '}');
    tag->type = text_since(scanner, start);
    scanner->at += peek(scanner) == '}';
}

static void scan_name(Scanner *scanner, DocTag *tag)
{
    skip_blanks(scanner);
    Scanner brackets = *scanner;
    tag->is_optional = peek(scanner) == '[';
    scanner->at += tag->is_optional;
    while (peek(scanner) == '.')
        scanner->at++;
    uint32_t start = scanner->at;
    const char *punctuation = tag->kind == TAG_TEMPLATE ? "," : (tag->is_optional ? "." : ".[]");
    while (unicode_is_identifier_continue(peek(scanner)) || character_is_one_of(peek(scanner), punctuation)) {
        bool goes_on = peek(scanner) == ',';
        scanner->at++;
        if (goes_on)
            skip_blanks(scanner);
    }
    tag->name = text_since(scanner, start);
    if (tag->is_optional) {
        skip_bracketed(&brackets, '[', ']');
        scanner->at = brackets.at + (peek(&brackets) == ']');
    }
}

static DocTag scan_tag(Scanner *scanner)
{
    DocTag tag = {.start = scanner->at++, .name = ""};
    while (unicode_is_identifier_continue(peek(scanner)))
        scanner->at++;
    tag.word_end = scanner->at;
    for (size_t index = 0; index < COUNT_OF(tag_words); index++) {
        if (text_equals(text_slice(scanner->text, tag.start + 1, tag.word_end), text_from_ascii(tag_words[index].word)))
            tag.kind = tag_words[index].kind;
    }
    if (tag.kind == TAG_OTHER || tag.kind >= TAG_OVERLOAD)
        return tag;
    scan_type(scanner, &tag);
    if (tag.kind != TAG_RETURNS && tag.kind != TAG_TYPE)
        scan_name(scanner, &tag);
    if (tag.kind == TAG_PARAM)
        scan_type(scanner, &tag); // It may follow the name.
    return tag;
}

DocComment *doc_comment_parse(Arena *arena, const SourceFile *file, const Comment *comment)
{
    if (!comment->is_block || comment->end - comment->start < strlen("/***/") ||
        text_at(file->text, comment->start + 2) != '*')
        return NULL;
    DocComment *doc = ARENA_NEW(arena, DocComment);
    doc->comment = comment;
    Scanner scanner = {arena, text_slice(file->text, 0, comment->end - 2), comment->start + 3};
    while (scanner.at < scanner.text.length) {
        if (!is_at_tag(&scanner)) {
            scanner.at++;
            continue;
        }
        doc->description = doc->description ?: text_since(&scanner, comment->start + 3);
        LIST_PUSH(arena, &doc->tags, scan_tag(&scanner));
        VECTOR_LAST(&doc->tags).head_end = scanner.at;
    }
    doc->description = doc->description ?: text_since(&scanner, comment->start + 3);
    return doc;
}

static bool is_for_readers(Text word)
{
    static const char *const words[] = {"@default",  "@deprecated", "@example",   "@experimental",
                                        "@internal", "@private",    "@protected", "@remarks",
                                        "@see",      "@since",      "@throws"};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        if (text_equals(word, text_from_ascii(words[index])))
            return true;
    }
    return false;
}

const char *doc_comment_prose(Arena *arena, const SourceFile *file, const DocComment *doc)
{
    if (!doc)
        return "";
    CLEANUP(buffer_free) Buffer prose = {0};
    buffer_append_string(&prose, doc->description);
    VECTOR_FOR_EACH (tag, &doc->tags) {
        Scanner to_next = {arena, file->text, tag == &VECTOR_LAST(&doc->tags) ? doc->comment->end - 2 : tag[1].start};
        const char *gap = prose.size ? "\n" : "";
        const char *remark = text_since(&to_next, tag->head_end);
        if (is_for_readers(text_slice(file->text, tag->start, tag->word_end)))
            buffer_format(&prose, "%s%s", gap, text_since(&to_next, tag->start));
        else if (tag->kind == TAG_PARAM && *remark)
            buffer_format(&prose, "%s@param %s %s", gap, tag->name, remark);
        else if (tag->kind == TAG_RETURNS && *remark)
            buffer_format(&prose, "%s@returns %s", gap, remark);
    }
    return arena_copy_string(arena, buffer_string(&prose));
}

const Comment *comment_before(const SourceFile *file, uint32_t position)
{
    const Comment *comments = file->syntax->comments.items;
    size_t low = 0;
    for (size_t high = file->syntax->comments.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (comments[middle].end <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low && !text_trim_start(text_slice(file->text, comments[low - 1].end, position)).length ? &comments[low - 1]
                                                                                                   : NULL;
}

static bool has_blank_line(Text gap)
{
    int64_t first = text_find(gap, text_from_ascii("\n"), 0);
    return first >= 0 && text_find(gap, text_from_ascii("\n"), (size_t)first + 1) >= 0;
}

static void attach_overloads(Arena *arena, const SourceFile *file, DocComment *doc)
{
    const DocComment *first = doc_find(doc, TAG_OVERLOAD) ? arena_copy(arena, doc, sizeof *doc) : NULL;
    for (const Comment *comment = doc->comment; (comment = comment_before(file, comment->start));) {
        DocComment *earlier = doc_comment_parse(arena, file, comment);
        if (!doc_find(earlier, TAG_OVERLOAD))
            break;
        earlier->overloads = first;
        first = earlier;
    }
    doc->overloads = first;
}

const DocComment *doc_comment_at(Arena *arena, const SourceFile *file, uint32_t anchor)
{
    bool is_apart = false;
    for (const Comment *comment; anchor != NO_ANCHOR && (comment = comment_before(file, anchor));
         anchor = comment->start) {
        is_apart |= has_blank_line(text_slice(file->text, comment->end, anchor));
        DocComment *doc = doc_comment_parse(arena, file, comment);
        if (!doc)
            continue;
        // A file's heading, or a type's definition, only happens to stand there.
        bool has_signature = doc_find(doc, TAG_PARAM) || doc_find(doc, TAG_RETURNS);
        if (doc_find(doc, TAG_TYPEDEF) || doc_find(doc, TAG_CALLBACK) || (is_apart && !has_signature))
            return NULL;
        attach_overloads(arena, file, doc);
        return doc;
    }
    return NULL;
}

const DocComment *doc_comment_of(Arena *arena, const SourceFile *file, const SourceFunction *function)
{
    const DocComment *doc = doc_comment_at(arena, file, function->anchor);
    if (!doc && function->is_expression)
        doc = doc_comment_at(arena, file, function->tree->record->start);
    if (doc || function->class_anchor == NO_ANCHOR)
        return doc;
    doc = doc_comment_at(arena, file, function->class_anchor);
    return doc_find(doc, TAG_PARAM) ? doc : NULL;
}

const DocTag *doc_find(const DocComment *doc, TagKind kind)
{
    for (size_t index = 0; doc && index < doc->tags.count; index++) {
        if (doc->tags.items[index].kind == kind)
            return &doc->tags.items[index];
    }
    return NULL;
}

const DocTag *doc_parameter_at(const DocComment *doc, size_t index)
{
    for (size_t at = 0; doc && at < doc->tags.count; at++) {
        const DocTag *tag = &doc->tags.items[at];
        if (tag->kind == TAG_PARAM && !strchr(tag->name, '.') && index-- == 0)
            return tag;
    }
    return NULL;
}

const Node *parameter_target(const Node *parameter)
{
    if (parameter->kind == NODE_REST)
        return parameter->operand;
    return parameter->kind == NODE_DEFAULT ? parameter->assignment.target : parameter;
}

static bool names_parameter(Arena *arena, const DocTag *tag, const Node *parameter)
{
    const Node *target = parameter_target(parameter);
    return tag->kind == TAG_PARAM && target->kind == NODE_IDENTIFIER &&
           strcmp(tag->name, name_to_string(arena, target->reference.name)) == 0;
}

const DocTag *doc_parameter_of(Arena *arena, const DocComment *doc, const FunctionTree *tree, size_t index)
{
    if (!doc)
        return NULL;
    VECTOR_FOR_EACH (tag, &doc->tags) {
        if (index < tree->parameters.count && names_parameter(arena, tag, tree->parameters.items[index]))
            return tag;
    }
    const DocTag *tag = doc_parameter_at(doc, index);
    NODE_LIST_FOR_EACH (parameter, tree->parameters) {
        if (tag && names_parameter(arena, tag, parameter))
            return NULL;
    }
    return tag;
}
