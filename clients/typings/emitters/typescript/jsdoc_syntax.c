#include "clients/typings/emitters/typescript/jsdoc_syntax.h"

#include <ctype.h>

#include "clients/typings/emitters/spelling.h"
#include "runtime/syntax/parsed_file.h"

enum { DEPTH_LIMIT = 64 };

typedef struct {
    const char *at;
    Buffer out;
    bool is_vague;
    unsigned depth;
} Respeller;

// Each name as it is written without type arguments.
static const struct {
    const char *names;
    const char *spelling;
    bool is_vague;
} bare_names[] = {
    {"String", "string"},
    {"Number int integer Integer float double", "number"},
    {"Boolean bool", "boolean"},
    {"Symbol", "symbol"},
    {"BigInt", "bigint"},
    {"Null", "null"},
    {"Undefined", "undefined"},
    {"Void", "void"},
    {"Object object", "Record<string, any>", true},
    {"Array array", "any[]", true},
    {"Function function", "Function", true},
    {"Promise promise", "Promise<any>", true},
    {"Set", "Set<any>", true},
    {"Map", "Map<any, any>", true},
    {"any Any mixed Mixed", "any", true},
};

static void respell_until(Respeller *respeller, const char *stops);

static void skip_spaces(Respeller *respeller)
{
    respeller->at += strspn(respeller->at, " \t\r\n");
}

static bool accept(Respeller *respeller, const char *text)
{
    skip_spaces(respeller);
    bool is_there = strncmp(respeller->at, text, strlen(text)) == 0;
    respeller->at += is_there ? strlen(text) : 0;
    return is_there;
}

static bool is_word_byte(char byte)
{
    return isalnum((uint8_t)byte) || byte == '_' || byte == '$' || (uint8_t)byte >= 0x80;
}

// One type, as new memory.
static char *respell_apart(Respeller *respeller, const char *stops)
{
    Buffer outer = respeller->out;
    respeller->out = (Buffer){0};
    skip_spaces(respeller);
    respell_until(respeller, stops);
    char *text = buffer_take(&respeller->out);
    respeller->out = outer;
    return text ?: memory_copy_string("");
}

// Closure's `function(this: A, b, c=, ...d): e`, from after its `(`.
static void respell_function(Respeller *respeller)
{
    bool is_constructor = accept(respeller, "new:");
    CLEANUP(memory_release) char *made = is_constructor ? respell_apart(respeller, ",)") : NULL;
    buffer_append_string(&respeller->out, is_constructor ? "(new (" : "((");
    accept(respeller, ",");
    for (unsigned index = 1; *respeller->at && !accept(respeller, ")"); index++) {
        bool is_receiver = accept(respeller, "this:");
        bool is_rest = accept(respeller, "...");
        CLEANUP(memory_release) char *type = respell_apart(respeller, ",)=");
        bool is_optional = accept(respeller, "=");
        buffer_append_string(&respeller->out, index > 1 ? ", " : "");
        if (is_receiver || is_rest)
            buffer_format(&respeller->out, is_rest ? "...args: Array<%s>" : "this: %s", type);
        else
            buffer_format(&respeller->out, "arg%u%s: %s", index, is_optional ? "?" : "", type);
        if (!accept(respeller, ",") && *respeller->at != ')')
            break;
    }
    CLEANUP(memory_release) char *result = accept(respeller, ":") ? respell_apart(respeller, ",|)>}]=") : NULL;
    buffer_format(&respeller->out, ") => %s)", made ?: result ?: "any");
}

static void respell_word(Respeller *respeller)
{
    const char *start = respeller->at;
    while (is_word_byte(*respeller->at) || (*respeller->at == '.' && is_word_byte(respeller->at[1])))
        respeller->at++;
    CLEANUP(memory_release) char *word = strndup(start, (size_t)(respeller->at - start));
    respeller->at += strncmp(respeller->at, ".<", 2) == 0;
    const char *next = respeller->at + strspn(respeller->at, " ");
    if (strcmp(word, "function") == 0 && accept(respeller, "(")) {
        respell_function(respeller);
        return;
    }
    if (*next == '<') {
        bool is_record = is_among(word, "Object object");
        buffer_append_string(&respeller->out, is_record ? "Record" : (strcmp(word, "array") == 0 ? "Array" : word));
        return;
    }
    bool is_key = *respeller->at == ':' || strncmp(next, "?:", 2) == 0 || *next == '(';
    for (size_t index = 0; !is_key && index < COUNT_OF(bare_names); index++) {
        if (is_among(word, bare_names[index].names)) {
            buffer_append_string(&respeller->out, bare_names[index].spelling);
            respeller->is_vague |= bare_names[index].is_vague;
            return;
        }
    }
    buffer_append_string(&respeller->out, word);
}

static void copy_string(Respeller *respeller)
{
    const char *start = respeller->at++;
    while (*respeller->at && *respeller->at != *start)
        respeller->at += *respeller->at == '\\' && respeller->at[1] ? 2 : 1;
    respeller->at += *respeller->at != '\0';
    buffer_append(&respeller->out, start, (size_t)(respeller->at - start));
}

static void respell_brackets(Respeller *respeller)
{
    const char *closing = &")]}>"[strchr("([{<", *respeller->at) - "([{<"];
    buffer_append_byte(&respeller->out, *respeller->at++);
    respell_until(respeller, (char[]){*closing, '\0'});
    if (*respeller->at)
        buffer_append_byte(&respeller->out, *respeller->at++);
}

// Whether the text so far ends where a type must begin.
static bool expects_type(const Buffer *out)
{
    size_t size = out->size;
    while (size && out->bytes[size - 1] == ' ')
        size--;
    return !size || strchr("(<[|&,:", out->bytes[size - 1]);
}

// `?` alone is any type, and `?T` and `T?` allow null. Elsewhere it is TypeScript's own.
static void respell_question_mark(Respeller *respeller)
{
    respeller->at++;
    const char *next = respeller->at + strspn(respeller->at, " ");
    bool is_last = !*next || strchr(",|)>}=", *next);
    bool is_first = expects_type(&respeller->out);
    respeller->is_vague |= is_first && is_last;
    buffer_append_string(&respeller->out, is_first ? (is_last ? "any" : "null | ") : (is_last ? " | null" : "?"));
}

static void respell_until(Respeller *respeller, const char *stops)
{
    if (++respeller->depth > DEPTH_LIMIT)
        respeller->at += strlen(respeller->at);
    for (char byte; (byte = *respeller->at);) {
        if (byte == '=' && respeller->at[1] == '>') {
            buffer_append_string(&respeller->out, "=>");
            respeller->at += 2;
        } else if (strchr(stops, byte)) {
            break;
        } else if (is_word_byte(byte)) {
            respell_word(respeller);
        } else if (strchr("\"'`", byte)) {
            copy_string(respeller);
        } else if (strchr("([{<", byte)) {
            respell_brackets(respeller);
        } else if (byte == '?') {
            respell_question_mark(respeller);
        } else if (byte == '|') {
            while (respeller->out.size && respeller->out.bytes[respeller->out.size - 1] == ' ')
                respeller->out.size--;
            buffer_append_string(&respeller->out, " | ");
            respeller->at++;
            skip_spaces(respeller);
        } else {
            respeller->is_vague |= byte == '*';
            if (byte != '!')
                buffer_format(&respeller->out, byte == '*' ? "any" : "%c", byte == '\n' ? ' ' : byte);
            respeller->at++;
        }
    }
    respeller->depth--;
}

bool is_only_types(const char *code)
{
    CLEANUP(text_free) Text text = text_decode_utf8(code, strlen(code));
    TypeScript types;
    ParseError error = {0};
    if (!typescript_read(&types, text, TYPESCRIPT_STRIP, parsed_file_stack_limit(), &error))
        return false;
    bool is_blank = true;
    for (uint32_t index = 0; index < types.javascript.length; index++) {
        uint16_t unit = text_at(types.javascript, index);
        is_blank &= unit == ';' || unit_is_white_space(unit) || unit_is_line_terminator(unit);
    }
    typescript_free(&types);
    return is_blank;
}

static bool is_in_parentheses(const char *text)
{
    if (*text != '(')
        return false;
    for (int depth = 0; *text && (depth += (*text == '(') - (*text == ')')) > 0;)
        text++;
    return *text && !text[1];
}

Respelling jsdoc_respell(Arena *arena, const char *type)
{
    Respeller respeller = {type};
    accept(&respeller, "...");
    CLEANUP(memory_release) char *text = respell_apart(&respeller, "=");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        text[--length] = '\0';
    bool is_wrapped = is_in_parentheses(text);
    text[length - is_wrapped] = '\0';
    accept(&respeller, "=");
    CLEANUP(buffer_free) Buffer alias = {0};
    buffer_format(&alias, "type T = (%s);", text + is_wrapped);
    bool is_type = !*respeller.at && is_only_types(buffer_string(&alias));
    return (Respelling){is_type ? arena_copy_string(arena, text + is_wrapped) : NULL, respeller.is_vague};
}
