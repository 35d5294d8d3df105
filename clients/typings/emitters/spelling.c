#include "clients/typings/emitters/spelling.h"

#include <ctype.h>

#include "runtime/base/lossless.h"

static const char reserved_words[] =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function globalThis if implements import in instanceof interface let new null package private "
    "protected public return static super switch this throw true try typeof undefined var void while with yield";
static const char type_words[] =
    "any bigint boolean infer keyof never number object readonly string symbol unique unknown";

bool is_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && !strchr(word, ' ') && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

bool is_binding_name(const char *name)
{
    return is_identifier(name) && !is_among(name, reserved_words);
}

bool is_type_name(const char *name)
{
    return is_binding_name(name) && !is_among(name, type_words);
}

static char *name_from(Arena *arena, const char *string, bool capital)
{
    CLEANUP(text_free) Text text = lossless_decode(string);
    CLEANUP(buffer_free) Buffer name = {0};
    for (uint32_t index = 0; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (!is_identifier_unit(unit, false)) {
            capital |= name.size > 0;
            continue;
        }
        if (!name.size && !is_identifier_unit(unit, true))
            buffer_append_byte(&name, '_');
        unit = capital && unit < 0x80 ? (uint16_t)toupper(unit) : unit;
        buffer_append_text(&name, text_from_utf16(&unit, 1));
        capital = false;
    }
    if (!name.size)
        buffer_append_string(&name, capital ? "Anonymous" : "value");
    if (is_among(buffer_string(&name), reserved_words))
        buffer_append_byte(&name, '_');
    return arena_copy_string(arena, buffer_string(&name));
}

char *binding_name_from(Arena *arena, const char *text)
{
    return name_from(arena, text, false);
}

char *type_name_from(Arena *arena, const char *text)
{
    return name_from(arena, text, true);
}

char *singular_of(Arena *arena, const char *name)
{
    static const char *const endings[][2] = {
        {"children", "child"}, {"ies", "y"},       {"sses", "ss"}, {"xes", "x"},
        {"ches", "ch"},        {"ss", "ssItem"},   {"s", ""},      {"Item", "Item"},
        {"item", "item"},      {"Result", "Item"}, {"", "Item"}};
    CLEANUP(buffer_free) Buffer singular = {0};
    size_t length = strlen(name);
    for (size_t index = 0; index < COUNT_OF(endings) && !singular.size; index++) {
        size_t size = strlen(endings[index][0]);
        if (size <= length && strcmp(name + length - size, endings[index][0]) == 0)
            buffer_format(&singular, "%.*s%s", (int)(length - size), name, endings[index][1]);
    }
    return arena_copy_string(arena, buffer_string(&singular));
}
