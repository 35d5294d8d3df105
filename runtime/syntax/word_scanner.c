#include "runtime/syntax/word_scanner.h"

#include <ctype.h>

#include "runtime/base/vector.h"

typedef enum { OPEN_PLAIN, OPEN_CONDITION, OPEN_SUBSTITUTION } Opening;

typedef struct {
    Text source;
    uint32_t at;
    WordVisitor *visit;
    void *context;
    VECTOR(uint8_t) openings; // Of the parentheses and braces that are open.
    uint32_t last_mark;       // The token before, if it was punctuation.
    Text last_name;           // Or if it was a name that may be a keyword.
    bool follows_operand;
} Scanner;

ALWAYS_INLINE uint32_t unit_at(Text source, uint32_t index)
{
    return index < source.length ? text_at(source, index) : 0;
}

ALWAYS_INLINE bool is_name_unit(uint32_t unit)
{
    static const bool in_ascii[0x80] = {
        ['$'] = true, ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['_'] = true, ['a' ... 'z'] = true};
    return LIKELY(unit < 0x80) ? in_ascii[unit] : !unit_is_white_space(unit) && !unit_is_line_terminator(unit);
}

static bool is_one_of(Text name, const char *const *words)
{
    for (; name.length && *words; words++) {
        if (text_at(name, 0) == (uint8_t) * *words && text_equals(name, text_from_ascii(*words)))
            return true;
    }
    return false;
}

static void give_operand(Scanner *scanner, SourceWord word, uint32_t next)
{
    scanner->visit(scanner->context, word);
    scanner->at = next;
    scanner->last_mark = 0;
    scanner->last_name = (Text){0};
    scanner->follows_operand = true;
}

static void scan_name(Scanner *scanner)
{
    Text source = scanner->source;
    uint32_t start = scanner->at;
    uint32_t end = start;
    bool is_number = unit_at(source, start) - '0' < 10;
    for (uint32_t unit; is_name_unit(unit = unit_at(source, end)) || unit == (is_number ? '.' : '\\');)
        end++;
    bool is_key = (scanner->last_mark == '{' || scanner->last_mark == ',') && unit_at(source, end) == ':';
    bool is_member = scanner->last_mark == '.';
    give_operand(scanner, (SourceWord){is_number ? WORD_NUMBER : WORD_NAME, start, end, is_key}, end);
    scanner->last_name = is_member ? (Text){0} : text_slice(source, start, end);
}

// False if the line ends first: it is then no literal, but perhaps an apostrophe in JSX.
static bool scan_quoted(Scanner *scanner, WordKind kind)
{
    Text source = scanner->source;
    uint32_t quote = text_at(source, scanner->at);
    bool in_class = false;
    for (uint32_t at = scanner->at + 1; at < source.length; at++) {
        uint32_t unit = text_at(source, at);
        if (unit == quote && !in_class) {
            give_operand(scanner, (SourceWord){kind, scanner->at + 1, at}, at + 1);
            return true;
        }
        if (unit == '\n' || unit == '\r')
            break;
        if (unit == '\\')
            at += unit_at(source, at + 1) == '\r' && unit_at(source, at + 2) == '\n' ? 2 : 1;
        else if (kind == WORD_REGEXP && (unit == '[' || unit == ']'))
            in_class = unit == '[';
    }
    return false;
}

static void scan_template_piece(Scanner *scanner)
{
    Text source = scanner->source;
    uint32_t at = scanner->at + 1;
    for (uint32_t unit; at < source.length && (unit = text_at(source, at)) != '`'; at += unit == '\\' ? 2 : 1) {
        if (unit == '$' && unit_at(source, at + 1) == '{') {
            give_operand(scanner, (SourceWord){WORD_STRING, scanner->at + 1, at}, at + 2);
            VECTOR_PUSH(&scanner->openings, OPEN_SUBSTITUTION);
            scanner->follows_operand = false;
            return;
        }
    }
    give_operand(scanner, (SourceWord){WORD_STRING, scanner->at + 1, MINIMUM(at, source.length)}, at + 1);
}

static void scan_comment(Scanner *scanner, bool is_block)
{
    Text source = scanner->source;
    uint32_t end = scanner->at + 2;
    while (end < source.length && (is_block ? text_at(source, end) != '*' || unit_at(source, end + 1) != '/'
                                            : !unit_is_line_terminator(text_at(source, end))))
        end++;
    scanner->visit(scanner->context, (SourceWord){WORD_COMMENT, scanner->at + 2, end});
    scanner->at = is_block ? end + 2 : end;
}

static bool starts_regexp(const Scanner *scanner)
{
    static const char *const keywords[] = {"return", "typeof", "case", "in",    "of",    "instanceof", "do",
                                           "else",   "void",   "new",  "throw", "yield", "await",      NULL};
    bool closes_tag =
        scanner->last_mark == '<' || (scanner->last_mark == '}' && unit_at(scanner->source, scanner->at + 1) == '>');
    return !closes_tag && (!scanner->follows_operand || is_one_of(scanner->last_name, keywords));
}

static void scan_mark(Scanner *scanner, uint32_t mark)
{
    static const char *const conditions[] = {"if", "while", "for", "with", NULL};
    Opening closed = (mark == ')' || mark == '}') && scanner->openings.count ? VECTOR_POP(&scanner->openings) : 0;
    if (mark == '}' && closed == OPEN_SUBSTITUTION) {
        scan_template_piece(scanner);
        return;
    }
    if (mark == '(' || mark == '{')
        VECTOR_PUSH(&scanner->openings, is_one_of(scanner->last_name, conditions) ? OPEN_CONDITION : OPEN_PLAIN);
    bool is_step = (mark == '+' || mark == '-') && scanner->last_mark == mark;
    scanner->follows_operand = is_step || mark == ']' || (mark == ')' && closed != OPEN_CONDITION);
    scanner->last_mark = mark;
    scanner->last_name = (Text){0};
    scanner->at++;
}

static void scan_next(Scanner *scanner)
{
    Text source = scanner->source;
    uint32_t at = scanner->at;
    while (at + 1 < source.length && text_at(source, at) <= ' ')
        at++;
    scanner->at = at;
    uint32_t unit = text_at(source, at);
    uint32_t next = unit_at(source, at + 1);
    if (is_name_unit(unit) || unit == '\\')
        scan_name(scanner);
    else if (unit <= ' ' || unit >= 0x80)
        scanner->at++;
    else if ((unit == '/' && (next == '/' || next == '*')) || (unit == '#' && next == '!'))
        scan_comment(scanner, next == '*');
    else if (unit == '`')
        scan_template_piece(scanner);
    else if (unit == '"' || unit == '\''
                 ? !scan_quoted(scanner, WORD_STRING)
                 : !(unit == '/' && starts_regexp(scanner) && scan_quoted(scanner, WORD_REGEXP)))
        scan_mark(scanner, unit);
}

void words_scan(Text source, WordVisitor *visit, void *context)
{
    Scanner scanner = {source, .visit = visit, .context = context};
    while (scanner.at < source.length)
        scan_next(&scanner);
    VECTOR_FREE(&scanner.openings);
}

ALWAYS_INLINE uint64_t mix(uint64_t hash, uint32_t unit)
{
    hash = (hash + unit + 1) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

uint64_t word_hash_value(Text value)
{
    uint64_t hash = 1;
    for (uint32_t index = 0; index < value.length; index++)
        hash = mix(hash, text_at(value, index));
    return hash | 1;
}

static uint32_t read_hexadecimal(Text text, uint32_t *at, uint32_t digit_limit)
{
    uint32_t value = 0;
    for (uint32_t unit; digit_limit-- && (unit = unit_at(text, *at)) < 0x80 && isxdigit((int)unit); ++*at)
        value = value * 16 + (unit <= '9' ? unit - '0' : (unit | 0x20) - 'a' + 10);
    return value;
}

// `*at` is just past the backslash.
static uint64_t mix_escape(uint64_t hash, Text text, uint32_t *at)
{
    static const char letters[] = {'b', 'f', 'n', 'r', 't', 'v', '0'};
    static const char meanings[] = "\b\f\n\r\t\v";
    uint32_t unit = unit_at(text, (*at)++);
    if (unit_is_line_terminator(unit)) {
        *at += unit == '\r' && unit_at(text, *at) == '\n';
        return hash;
    }
    if (unit != 'x' && unit != 'u') {
        const char *letter = unit < 0x80 ? memchr(letters, (int)unit, sizeof letters) : NULL;
        return mix(hash, letter ? (uint8_t)meanings[letter - letters] : unit);
    }
    bool has_braces = unit_at(text, *at) == '{';
    *at += has_braces;
    uint32_t code_point = read_hexadecimal(text, at, has_braces ? UINT32_MAX : (unit == 'x' ? 2 : 4));
    *at += has_braces;
    uint16_t units[2];
    for (uint32_t index = 0, count = code_point_encode(code_point, units); index < count; index++)
        hash = mix(hash, units[index]);
    return hash;
}

uint64_t word_hash(Text source, SourceWord word)
{
    Text text = text_slice(source, word.start, word.end);
    bool is_comment = word.kind == WORD_COMMENT;
    uint64_t hash = is_comment ? 2 : 1;
    for (uint32_t at = 0; at < text.length;) {
        uint32_t unit = text_at(text, at++);
        if (unit == '\\' && word.kind <= WORD_STRING)
            hash = mix_escape(hash, text, &at);
        else if (unit != '\r' && (unit > ' ' || !is_comment))
            hash = mix(hash, unit);
    }
    return hash | 1;
}
