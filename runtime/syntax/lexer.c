// lexer.c: white space, comments, words and punctuators. The hot loops are compiled once for each
// width of source, by passing `wide` as a constant.
#include "runtime/syntax/lexer.h"

#define AS_PLAIN_INFO(kind, text) {text},
#define AS_OPERATOR_INFO(kind, text, operation, precedence) {text, OPERATOR_##operation, PRECEDENCE_##precedence},
const TokenInfo token_info[TOKEN_KIND_COUNT] = {TOKENS(AS_PLAIN_INFO, AS_OPERATOR_INFO)};

enum { BYTE_ORDER_MARK = 0xFEFF };

static const bool is_word_byte[256] = {
    ['$'] = true, ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['_'] = true, ['a' ... 'z'] = true,
};

static const uint8_t lone_punctuators[128] = {
    ['('] = TOKEN_LEFT_PAREN,   [')'] = TOKEN_RIGHT_PAREN,   ['{'] = TOKEN_LEFT_BRACE, ['}'] = TOKEN_RIGHT_BRACE,
    ['['] = TOKEN_LEFT_BRACKET, [']'] = TOKEN_RIGHT_BRACKET, [';'] = TOKEN_SEMICOLON,  [','] = TOKEN_COMMA,
    [':'] = TOKEN_COLON,        ['~'] = TOKEN_TILDE,         ['@'] = TOKEN_AT,
};

void lexer_stop(Lexer *lexer)
{
    lexer->token = (Token){.kind = TOKEN_END, .start = lexer->source.length, .end = lexer->source.length};
}

void lexer_fail(Lexer *lexer, uint32_t start, uint32_t end, const char *message, Text subject)
{
    parse_error_report(lexer->error, start, MINIMUM(end, lexer->source.length), message, subject);
    lexer_stop(lexer);
}

static bool is_at(const Lexer *lexer, uint32_t position, const char *ascii)
{
    for (; *ascii; ascii++, position++) {
        if (lexer_unit(lexer, position) != (uint32_t)*ascii)
            return false;
    }
    return true;
}

static void note_comment(Lexer *lexer, uint32_t start, uint32_t end, bool is_block)
{
    Syntax *syntax = lexer->syntax;
    if (!lexer->collects_comments)
        return;
    if (syntax->comments.count == 0 || VECTOR_LAST(&syntax->comments).start < start) // Peeking meets it twice.
        VECTOR_PUSH(&syntax->comments, (Comment){start, end, is_block});
}

// As in V8, a value with a quote or a space in it counts as none.
static void read_magic_value(const Lexer *lexer, uint32_t start, uint32_t end, const char *prefix, Text *result)
{
    if (!is_at(lexer, start, prefix))
        return;
    *result = text_trim_end(text_trim_start(text_slice(lexer->source, start + strlen(prefix), end)));
    for (uint32_t index = 0; index < result->length; index++) {
        uint32_t unit = text_at(*result, index);
        if (unit == '"' || unit == '\'' || unit_is_white_space(unit))
            result->length = 0;
    }
}

static void read_magic_comment(Lexer *lexer, uint32_t start, uint32_t end)
{
    bool is_first_pass = !lexer->syntax->is_checked;
    if (!is_first_pass || !(is_at(lexer, start, "//#") || is_at(lexer, start, "//@")) ||
        !unit_is_white_space(lexer_unit(lexer, start + 3)))
        return;
    read_magic_value(lexer, start + 4, end, "sourceURL=", &lexer->syntax->source_url);
    read_magic_value(lexer, start + 4, end, "sourceMappingURL=", &lexer->syntax->source_mapping_url);
}

static uint32_t skip_line_comment(Lexer *lexer, uint32_t start)
{
    Text source = lexer->source;
    uint32_t end = start;
    while (end < source.length && !unit_is_line_terminator(text_at(source, end)))
        end++;
    read_magic_comment(lexer, start, end);
    note_comment(lexer, start, end, false);
    return end;
}

static uint32_t skip_block_comment(Lexer *lexer, uint32_t start)
{
    Text source = lexer->source;
    bool has_newline = false;
    for (uint32_t position = start + 2; position + 1 < source.length; position++) {
        uint32_t unit = text_at(source, position);
        if (unit == '*' && text_at(source, position + 1) == '/') {
            lexer->token.follows_newline |= has_newline;
            note_comment(lexer, start, position + 2, true);
            return position + 2;
        }
        has_newline = has_newline || unit_is_line_terminator(unit);
    }
    lexer_fail(lexer, start, source.length, MESSAGE_INVALID_TOKEN, (Text){0});
    return source.length;
}

// ECMA-262 B.1.1 HTML-like comments.
static bool starts_html_comment(const Lexer *lexer, uint32_t position)
{
    bool starts_line = lexer->token.follows_newline || lexer->previous_end == 0;
    return (is_at(lexer, position, "<!--") || (starts_line && is_at(lexer, position, "-->"))) &&
           !lexer->syntax->is_module;
}

static bool starts_hashbang(const Lexer *lexer, uint32_t position)
{
    return position == (lexer_unit(lexer, 0) == BYTE_ORDER_MARK ? 1U : 0U) && is_at(lexer, position, "#!");
}

ALWAYS_INLINE uint32_t unit_at(Text source, uint32_t position, bool wide)
{
    if (UNLIKELY(position >= source.length))
        return NO_UNIT;
    return wide ? source.utf16[position] : source.latin1[position];
}

ALWAYS_INLINE void finish_token(Lexer *lexer, TokenKind kind, uint32_t length)
{
    lexer->token.kind = kind;
    lexer->token.end = lexer->token.start + length;
}

// `kind`, or the token after it in the table if a `=` follows.
ALWAYS_INLINE void finish_operator(Lexer *lexer, TokenKind kind, uint32_t length)
{
    bool has_equals = lexer_unit(lexer, lexer->token.start + length) == '=';
    finish_token(lexer, kind + has_equals, length + has_equals);
}

ALWAYS_INLINE void scan_word(Lexer *lexer, Text source, uint32_t start, bool wide)
{
    uint32_t end = start;
    uint32_t unit;
    do
        unit = unit_at(source, ++end, wide);
    while (unit < 0x100 && is_word_byte[unit]);
    if (UNLIKELY(unit == '\\' || (unit >= 0x80 && unit != NO_UNIT))) {
        lexer_scan_unusual_word(lexer);
        return;
    }
    Name *name = name_intern(&lexer->syntax->names, text_slice(source, start, end));
    lexer->token.name = name;
    finish_token(lexer, name->token, end - start);
}

static void scan_dot(Lexer *lexer, uint32_t start, uint32_t next)
{
    if (next - '0' < 10)
        lexer_scan_number(lexer);
    else if (next == '.' && lexer_unit(lexer, start + 2) == '.')
        finish_token(lexer, TOKEN_ELLIPSIS, 3);
    else
        finish_token(lexer, TOKEN_DOT, 1);
}

static void scan_question(Lexer *lexer, uint32_t start, uint32_t next)
{
    if (next == '?')
        finish_operator(lexer, TOKEN_COALESCE, 2);
    else if (next == '.' && lexer_unit(lexer, start + 2) - '0' >= 10) // Not in `a?.5:b`.
        finish_token(lexer, TOKEN_QUESTION_DOT, 2);
    else
        finish_token(lexer, TOKEN_QUESTION, 1);
}

// An operator of one character, or another of the same character twice.
ALWAYS_INLINE void scan_single_or_double(Lexer *lexer, bool is_doubled, TokenKind single, TokenKind doubled)
{
    if (!is_doubled)
        finish_operator(lexer, single, 1);
    else if (doubled == TOKEN_INCREMENT || doubled == TOKEN_DECREMENT)
        finish_token(lexer, doubled, 2);
    else
        finish_operator(lexer, doubled, 2);
}

static void scan_operator(Lexer *lexer, uint32_t start, uint32_t unit, uint32_t next)
{
    bool is_doubled = next == unit;
    switch (unit) {
    case '=':
        if (is_doubled)
            finish_operator(lexer, TOKEN_EQUAL, 2);
        else
            finish_token(lexer, next == '>' ? TOKEN_ARROW : TOKEN_ASSIGN, next == '>' ? 2 : 1);
        break;
    case '!':
        if (next == '=')
            finish_operator(lexer, TOKEN_NOT_EQUAL, 2);
        else
            finish_token(lexer, TOKEN_NOT, 1);
        break;
    case '>':
        if (is_doubled && lexer_unit(lexer, start + 2) == '>')
            finish_operator(lexer, TOKEN_SHIFT_UNSIGNED, 3);
        else
            scan_single_or_double(lexer, is_doubled, TOKEN_GREATER, TOKEN_SHIFT_RIGHT);
        break;
    case '<':
        scan_single_or_double(lexer, is_doubled, TOKEN_LESS, TOKEN_SHIFT_LEFT);
        break;
    case '+':
        scan_single_or_double(lexer, is_doubled, TOKEN_PLUS, TOKEN_INCREMENT);
        break;
    case '-':
        scan_single_or_double(lexer, is_doubled, TOKEN_MINUS, TOKEN_DECREMENT);
        break;
    case '*':
        scan_single_or_double(lexer, is_doubled, TOKEN_STAR, TOKEN_EXPONENT);
        break;
    case '&':
        scan_single_or_double(lexer, is_doubled, TOKEN_BIT_AND, TOKEN_AND);
        break;
    case '|':
        scan_single_or_double(lexer, is_doubled, TOKEN_BIT_OR, TOKEN_OR);
        break;
    case '/':
        finish_operator(lexer, TOKEN_SLASH, 1);
        break;
    case '%':
        finish_operator(lexer, TOKEN_PERCENT, 1);
        break;
    case '^':
        finish_operator(lexer, TOKEN_BIT_XOR, 1);
        break;
    case '?':
        scan_question(lexer, start, next);
        break;
    default:
        lexer_scan_unusual_word(lexer);
    }
}

// Steps over a comment or a rare kind of space. Returns `position` if neither is there.
static uint32_t skip_trivia(Lexer *lexer, uint32_t position, uint32_t unit, uint32_t next)
{
    switch (unit) {
    case '/':
        if (next == '*')
            return skip_block_comment(lexer, position);
        return next == '/' ? skip_line_comment(lexer, position) : position;
    case '<':
    case '-':
        return starts_html_comment(lexer, position) ? skip_line_comment(lexer, position) : position;
    case '#':
        return starts_hashbang(lexer, position) ? skip_line_comment(lexer, position) : position;
    case '!' ... '"':
    case '$' ... ',':
    case '=' ... '~':
        return position;
    default:
        lexer->token.follows_newline |= unit_is_line_terminator(unit);
        return position + (unit_is_line_terminator(unit) || unit_is_white_space(unit));
    }
}

ALWAYS_INLINE void scan(Lexer *lexer, bool wide)
{
    Text source = lexer->source;
    uint32_t position = lexer->previous_end = lexer->token.end;
    lexer->token.follows_newline = false;
    for (;;) {
        uint32_t unit = unit_at(source, position, wide);
        while (unit == ' ' || unit == '\t')
            unit = unit_at(source, ++position, wide);
        lexer->token.start = position;

        if (unit < 0x80 && lone_punctuators[unit]) {
            finish_token(lexer, lone_punctuators[unit], 1);
        } else if (unit < 0x80 && is_word_byte[unit]) {
            if (unit - '0' < 10)
                lexer_scan_number(lexer);
            else
                scan_word(lexer, source, position, wide);
        } else if (unit == '\n' || unit == '\r') {
            lexer->token.follows_newline = true;
            position++;
            continue;
        } else if (unit == '.') {
            scan_dot(lexer, position, unit_at(source, position + 1, wide));
        } else if (unit == '"' || unit == '\'') {
            lexer_scan_string(lexer);
        } else if (unit == '`') {
            lexer_scan_template(lexer);
        } else if (unit == NO_UNIT) {
            finish_token(lexer, TOKEN_END, 0);
        } else {
            uint32_t next = unit_at(source, position + 1, wide);
            uint32_t after_trivia = skip_trivia(lexer, position, unit, next);
            if (after_trivia != position) {
                position = after_trivia;
                continue;
            }
            scan_operator(lexer, position, unit, next);
        }
        return;
    }
}

void lexer_advance(Lexer *lexer)
{
    if (lexer->source.wide)
        scan(lexer, true);
    else
        scan(lexer, false);
}

void lexer_seek(Lexer *lexer, uint32_t position)
{
    if (lexer_has_failed(lexer))
        return;
    lexer->token.end = position;
    lexer_advance(lexer);
}

Token lexer_peek(Lexer *lexer, unsigned distance)
{
    Token current = lexer->token;
    uint32_t previous_end = lexer->previous_end;
    while (distance-- > 0)
        lexer_advance(lexer);
    Token found = lexer->token;
    if (!lexer_has_failed(lexer)) {
        lexer->token = current;
        lexer->previous_end = previous_end;
    }
    return found;
}
