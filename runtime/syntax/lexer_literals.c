// lexer_literals.c: the tokens that can hold escapes or digits, and their values.
#include "runtime/base/number.h"
#include "runtime/base/unicode.h"
#include "runtime/syntax/lexer.h"

#define MESSAGE_BAD_UNICODE_ESCAPE "Invalid Unicode escape sequence"

typedef struct {
    uint32_t code_point; // NO_UNIT for a line continuation.
    uint32_t end;
    const char *error;
    bool is_legacy; // Octal, \8 or \9: only for sloppy strings.
} Escape;

static void fail(Lexer *lexer, uint32_t start, uint32_t end, const char *message)
{
    lexer_fail(lexer, start, end, message, (Text){0});
}

static unsigned digit_at(const Lexer *lexer, uint32_t position)
{
    return number_digit_value(lexer_unit(lexer, position));
}

static Escape read_hex_digits(const Lexer *lexer, uint32_t position, unsigned count, const char *error)
{
    Escape escape = {.end = position};
    for (; count > 0 && digit_at(lexer, escape.end) < 16; count--)
        escape.code_point = escape.code_point * 16 + digit_at(lexer, escape.end++);
    escape.error = count > 0 ? error : NULL;
    return escape;
}

// `position` is after the `\u`.
static Escape read_unicode_escape(const Lexer *lexer, uint32_t position)
{
    if (lexer_unit(lexer, position) != '{')
        return read_hex_digits(lexer, position, 4, MESSAGE_BAD_UNICODE_ESCAPE);
    Escape escape = {.end = position + 1};
    while (digit_at(lexer, escape.end) < 16 && escape.code_point < UNICODE_LIMIT)
        escape.code_point = escape.code_point * 16 + digit_at(lexer, escape.end++);
    if (escape.code_point >= UNICODE_LIMIT)
        escape.error = "Undefined Unicode code-point";
    else if (escape.end == position + 1 || lexer_unit(lexer, escape.end) != '}')
        escape.error = MESSAGE_BAD_UNICODE_ESCAPE;
    else
        escape.end++;
    return escape;
}

static Escape read_octal_escape(const Lexer *lexer, uint32_t position)
{
    bool is_plain_zero = digit_at(lexer, position) == 0 && digit_at(lexer, position + 1) >= 10;
    Escape escape = {.end = position, .is_legacy = !is_plain_zero};
    while (escape.end < position + 3 && digit_at(lexer, escape.end) < 8 && escape.code_point < 0x20)
        escape.code_point = escape.code_point * 8 + digit_at(lexer, escape.end++);
    return escape;
}

// ECMA-262 12.9.4. `position` is at the backslash.
static Escape read_escape(const Lexer *lexer, uint32_t position)
{
    static const char controls[] = {['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t', ['v'] = '\v'};
    uint32_t unit = lexer_unit(lexer, position + 1);
    uint32_t end = position + 2;
    if (unit == NO_UNIT)
        return (Escape){NO_UNIT, position + 1};
    if (unit == 'x')
        return read_hex_digits(lexer, end, 2, "Invalid hexadecimal escape sequence");
    if (unit == 'u')
        return read_unicode_escape(lexer, end);
    if (unit - '0' < 8)
        return read_octal_escape(lexer, position + 1);
    if (unit_is_line_terminator(unit))
        return (Escape){NO_UNIT, end + (unit == '\r' && lexer_unit(lexer, end) == '\n')};
    if (unit < sizeof(controls) && controls[unit])
        return (Escape){(uint8_t)controls[unit], end};
    return (Escape){unit, end, .is_legacy = unit == '8' || unit == '9'};
}

static void push_code_point(Lexer *lexer, uint32_t code_point)
{
    if (code_point > 0xFFFF) {
        VECTOR_PUSH(&lexer->scratch, 0xD800 + ((code_point - 0x10000) >> 10));
        code_point = 0xDC00 + (code_point & 0x3FF);
    }
    VECTOR_PUSH(&lexer->scratch, code_point);
}

static Text scratch_text(const Lexer *lexer)
{
    return text_from_utf16(lexer->scratch.items, lexer->scratch.count);
}

static Name *intern_scratch(Lexer *lexer)
{
    return name_intern_copy(&lexer->syntax->names, scratch_text(lexer));
}

// One character of a word, escaped or not. NO_UNIT at the end of the source.
static Escape read_word_character(const Lexer *lexer, uint32_t position)
{
    uint32_t unit = lexer_unit(lexer, position);
    if (unit == '\\' && lexer_unit(lexer, position + 1) == 'u')
        return read_unicode_escape(lexer, position + 2);
    if (unit == NO_UNIT)
        return (Escape){NO_UNIT, position};
    uint32_t code_point = text_code_point_at(lexer->source, position);
    return (Escape){code_point, position + code_point_unit_count(code_point)};
}

static bool fits_word(uint32_t code_point, bool is_first)
{
    if (code_point == NO_UNIT)
        return false;
    return is_first ? unicode_is_identifier_start(code_point) : unicode_is_identifier_continue(code_point);
}

// Read as UTF-8, the byte order mark of UTF-16 is two replacement characters.
static const char *message_for_bad_character(const Lexer *lexer, uint32_t position)
{
    bool is_utf16 = position == 0 && lexer_unit(lexer, 0) == 0xFFFD && lexer_unit(lexer, 1) == 0xFFFD;
    return is_utf16 ? MESSAGE_INVALID_TOKEN ": the file is UTF-16, and must be saved as UTF-8" : MESSAGE_INVALID_TOKEN;
}

void lexer_scan_unusual_word(Lexer *lexer)
{
    Token *token = &lexer->token;
    bool is_private = lexer_unit(lexer, token->start) == '#';
    lexer->scratch.count = 0;
    if (is_private)
        push_code_point(lexer, '#');

    uint32_t first = token->start + is_private;
    uint32_t position = first;
    for (;;) {
        Escape next = read_word_character(lexer, position);
        bool is_escaped = lexer_unit(lexer, position) == '\\';
        if (next.error || !fits_word(next.code_point, position == first)) {
            if (!is_escaped && position > first)
                break;
            fail(lexer, token->start, next.end,
                 is_escaped ? MESSAGE_BAD_UNICODE_ESCAPE : message_for_bad_character(lexer, position));
            return;
        }
        push_code_point(lexer, next.code_point);
        position = next.end;
    }
    token->end = position;
    token->name = intern_scratch(lexer);
    bool has_escape = lexer->scratch.count != token->end - token->start;
    if (is_private)
        token->kind = TOKEN_PRIVATE_NAME;
    else
        token->kind = has_escape ? TOKEN_IDENTIFIER : token->name->token;
}

// 2, 8 or 16 if the number at `start` has such a prefix, and otherwise 10.
static unsigned prefixed_radix(const Lexer *lexer, uint32_t start)
{
    if (lexer_unit(lexer, start) != '0')
        return 10;
    switch (lexer_unit(lexer, start + 1) | 0x20) {
    case 'b':
        return 2;
    case 'o':
        return 8;
    case 'x':
        return 16;
    default:
        return 10;
    }
}

static bool is_legacy_octal(const Lexer *lexer, uint32_t start)
{
    uint32_t end = start;
    while (digit_at(lexer, end) < 8)
        end++;
    return lexer_unit(lexer, start) == '0' && end > start + 1 && digit_at(lexer, end) >= 10;
}

// Digits, with single separators between them. There may be none.
static uint32_t skip_digits(Lexer *lexer, uint32_t position, unsigned radix)
{
    while (digit_at(lexer, position) < radix) {
        if (lexer_unit(lexer, ++position) != '_')
            continue;
        if (lexer_unit(lexer, ++position) == '_')
            fail(lexer, position, position + 1, "Only one underscore is allowed as numeric separator");
        else if (digit_at(lexer, position) >= radix)
            fail(lexer, position - 1, position, "Numeric separators are not allowed at the end of numeric literals");
    }
    return position;
}

static uint32_t skip_required_digits(Lexer *lexer, uint32_t position, unsigned radix)
{
    if (digit_at(lexer, position) >= radix)
        fail(lexer, lexer->token.start, position, MESSAGE_INVALID_TOKEN);
    return skip_digits(lexer, position, radix);
}

static uint32_t skip_fraction_and_exponent(Lexer *lexer, uint32_t position)
{
    if (lexer_unit(lexer, position) == '.')
        position = skip_digits(lexer, position + 1, 10);
    if ((lexer_unit(lexer, position) | 0x20) != 'e')
        return position;
    uint32_t sign = lexer_unit(lexer, ++position);
    return skip_required_digits(lexer, position + (sign == '+' || sign == '-'), 10);
}

// ECMA-262 12.9.3.
void lexer_scan_number(Lexer *lexer)
{
    Token *token = &lexer->token;
    uint32_t start = token->start;
    uint32_t integer_end = start;
    unsigned radix = prefixed_radix(lexer, start);
    token->restriction = NULL;
    if (radix != 10) {
        integer_end = skip_required_digits(lexer, start + 2, radix);
    } else if (lexer_unit(lexer, start) != '0') {
        integer_end = skip_digits(lexer, start, 10);
    } else {
        while (digit_at(lexer, integer_end) < 10)
            integer_end++;
        if (is_legacy_octal(lexer, start)) {
            radix = 8;
            token->restriction = "Octal literals are not allowed in strict mode.";
        } else if (integer_end > start + 1) {
            token->restriction = "Decimals with leading zeros are not allowed in strict mode.";
        } else if (lexer_unit(lexer, integer_end) == '_') {
            fail(lexer, integer_end, integer_end + 1, "Numeric separator can not be used after leading 0");
        }
    }

    uint32_t end = radix == 10 ? skip_fraction_and_exponent(lexer, integer_end) : integer_end;
    bool is_bigint = end == integer_end && !token->restriction && lexer_unit(lexer, end) == 'n';
    end += is_bigint;
    if (digit_at(lexer, end) < 10 || fits_word(read_word_character(lexer, end).code_point, true))
        fail(lexer, start, end, MESSAGE_INVALID_TOKEN);
    if (!lexer_has_failed(lexer)) {
        token->kind = is_bigint ? TOKEN_BIGINT : TOKEN_NUMBER;
        token->end = end;
    }
}

// Fills the scratch with the current number, less its prefix, separators and `n`. Returns the radix.
static unsigned collect_digits(Lexer *lexer)
{
    const Token *token = &lexer->token;
    unsigned radix = prefixed_radix(lexer, token->start);
    uint32_t end = token->end - (token->kind == TOKEN_BIGINT);
    lexer->scratch.count = 0;
    for (uint32_t position = token->start + (radix == 10 ? 0 : 2); position < end; position++) {
        if (lexer_unit(lexer, position) != '_')
            push_code_point(lexer, lexer_unit(lexer, position));
    }
    return is_legacy_octal(lexer, token->start) ? 8 : radix;
}

double lexer_number_value(Lexer *lexer)
{
    if (lexer->token.end == lexer->token.start + 1)
        return digit_at(lexer, lexer->token.start);
    double value = 0;
    unsigned radix = collect_digits(lexer);
    if (radix == 10)
        number_parse_decimal_prefix(scratch_text(lexer), &value);
    else
        number_parse_digits(scratch_text(lexer), radix, &value);
    return value;
}

Name *lexer_bigint_digits(Lexer *lexer, uint32_t *radix)
{
    *radix = collect_digits(lexer);
    return intern_scratch(lexer);
}

void lexer_scan_string(Lexer *lexer)
{
    Token *token = &lexer->token;
    uint32_t quote = lexer_unit(lexer, token->start);
    uint32_t position = token->start + 1;
    token->restriction = NULL;
    for (uint32_t unit; (unit = lexer_unit(lexer, position)) != quote;) {
        if (unit == '\n' || unit == '\r' || unit == NO_UNIT) {
            fail(lexer, token->start, position, MESSAGE_INVALID_TOKEN);
            return;
        }
        if (LIKELY(unit != '\\')) {
            position++;
            continue;
        }
        Escape escape = read_escape(lexer, position);
        if (escape.error) {
            fail(lexer, position, escape.end, escape.error);
            return;
        }
        if (escape.is_legacy)
            token->restriction = digit_at(lexer, position + 1) < 8
                                     ? "Octal escape sequences are not allowed in strict mode."
                                     : "\\8 and \\9 are not allowed in strict mode.";
        position = escape.end;
    }
    token->kind = TOKEN_STRING;
    token->end = position + 1;
}

static uint32_t skip_template_escape(Lexer *lexer, uint32_t position)
{
    Escape escape = read_escape(lexer, position);
    if (escape.is_legacy)
        escape.error = digit_at(lexer, position + 1) < 8 ? "Octal escape sequences are not allowed in template strings."
                                                         : "\\8 and \\9 are not allowed in template strings.";
    if (!lexer->token.restriction)
        lexer->token.restriction = escape.error;
    return escape.end;
}

void lexer_scan_template(Lexer *lexer)
{
    Token *token = &lexer->token;
    uint32_t position = token->start + 1;
    token->restriction = NULL;
    for (;;) {
        uint32_t unit = lexer_unit(lexer, position);
        if (unit == NO_UNIT) {
            fail(lexer, position, position, "Unexpected end of input");
            return;
        }
        if (unit == '`' || (unit == '$' && lexer_unit(lexer, position + 1) == '{')) {
            token->kind = unit == '`' ? TOKEN_TEMPLATE_END : TOKEN_TEMPLATE_PART;
            token->end = position + (unit == '`' ? 1 : 2);
            return;
        }
        position = unit == '\\' ? skip_template_escape(lexer, position) : position + 1;
    }
}

// What stands between the token's delimiters, with CR and CRLF as LF.
static Name *quoted_value(Lexer *lexer, bool reads_escapes)
{
    uint32_t start = lexer->token.start + 1;
    uint32_t end = lexer->token.end - (lexer->token.kind == TOKEN_TEMPLATE_PART ? 2 : 1);
    uint32_t position = start;
    while (position < end && text_at(lexer->source, position) != '\\' && text_at(lexer->source, position) != '\r')
        position++;
    if (position == end)
        return name_intern(&lexer->syntax->names, text_slice(lexer->source, start, end));

    lexer->scratch.count = 0;
    for (position = start; position < end;) {
        Escape next = {lexer_unit(lexer, position), position + 1};
        if (next.code_point == '\\' && reads_escapes)
            next = read_escape(lexer, position);
        else if (next.code_point == '\r')
            next = (Escape){'\n', next.end + (lexer_unit(lexer, next.end) == '\n')};
        if (next.code_point != NO_UNIT)
            push_code_point(lexer, next.code_point);
        position = next.end;
    }
    return intern_scratch(lexer);
}

Name *lexer_string_value(Lexer *lexer)
{
    return quoted_value(lexer, true);
}

Name *lexer_raw_template_value(Lexer *lexer)
{
    return quoted_value(lexer, false);
}

// ECMA-262 12.9.5.
uint32_t lexer_scan_regexp(Lexer *lexer)
{
    Token *token = &lexer->token;
    uint32_t slash = token->start + 1;
    bool in_class = false;
    for (uint32_t unit; (unit = lexer_unit(lexer, slash)) != '/' || in_class; slash++) {
        if (unit == '\\')
            unit = lexer_unit(lexer, ++slash);
        else if (unit == '[' || unit == ']')
            in_class = unit == '[';
        if (unit == NO_UNIT || unit_is_line_terminator(unit)) {
            fail(lexer, token->start, token->start + 1, "Invalid regular expression: missing /");
            return slash;
        }
    }
    token->kind = TOKEN_REGEXP;
    token->end = slash + 1;
    while (fits_word(lexer_unit(lexer, token->end), false))
        token->end++;
    return slash;
}
