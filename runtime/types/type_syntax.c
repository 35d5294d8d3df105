#include "runtime/types/type_syntax.h"

#include "runtime/base/lossless.h"
#include "runtime/base/unicode.h"

// TypeScript's tables may be older than ours, and its default target knows nothing past U+FFFF.
bool is_identifier_unit(uint16_t unit, bool is_first)
{
    return is_first ? unicode_is_identifier_start(unit) : unicode_is_identifier_continue(unit) && (unit | 1) != 0x200D;
}

bool is_identifier(const char *name)
{
    const char *at = name;
    while (*at && (uint8_t)*at < 0x80 && is_identifier_unit((uint8_t)*at, at == name))
        at++;
    if ((uint8_t)*at < 0x80) // Most names are ASCII, and need no decoding.
        return !*at && *name;
    CLEANUP(text_free) Text text = lossless_decode(name);
    for (uint32_t index = 0; index < text.length; index++) {
        if (!is_identifier_unit(text_at(text, index), index == 0))
            return false;
    }
    return text.length;
}

void type_text_append_quoted(Buffer *out, const char *string)
{
    CLEANUP(text_free) Text text = lossless_decode(string);
    buffer_append_byte(out, '"');
    for (uint32_t index = 0; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (unit == '"' || unit == '\\' || (unit == '/' && index && text_at(text, index - 1) == '*'))
            buffer_format(out, "\\%c", unit);
        else if (unit == '\n')
            buffer_append_string(out, "\\n");
        else if ((unit >= ' ' && unit < 0x7F) || (unit > 0x7F && is_identifier_unit(unit, false)))
            buffer_append_text(out, text_slice(text, index, index + 1));
        else
            buffer_format(out, "\\u%04x", unit);
    }
    buffer_append_byte(out, '"');
}

void type_text_append_key(Buffer *out, const char *key)
{
    // Bare, `new(): T` would be a construct signature.
    if (is_identifier(key) && strcmp(key, "new") != 0)
        buffer_append_string(out, key);
    else
        type_text_append_quoted(out, key);
}

void type_text_enclose(Buffer *out, size_t start, TypeBinding binding, TypeBinding allowed)
{
    if (binding <= allowed)
        return;
    buffer_append_string(out, "()");
    memmove(out->bytes + start + 1, out->bytes + start, out->size - start - 2);
    out->bytes[start] = '(';
}

// Members lie one after the other in the buffer until the union is finished.
static void end_member(UnionText *text)
{
    Buffer *out = text->out;
    MemberText last = text->last;
    last.size = out->size - last.start;
    VECTOR_FOR_EACH (earlier, &text->earlier) {
        if (earlier->size == last.size &&
            (!last.size || !memcmp(out->bytes + earlier->start, out->bytes + last.start, last.size))) {
            out->size = last.start;
            return;
        }
    }
    VECTOR_PUSH(&text->earlier, last);
}

void union_text_next(UnionText *text)
{
    if (text->has_last)
        end_member(text);
    text->last = (MemberText){.start = text->out->size};
    text->has_last = true;
}

static void separate_members(const UnionText *text)
{
    Buffer *out = text->out;
    size_t first = text->earlier.items[0].start;
    CLEANUP(memory_release) char *texts = memory_copy(out->bytes + first, out->size - first);
    out->size = first;
    VECTOR_FOR_EACH (member, &text->earlier) {
        buffer_append_string(out, member == text->earlier.items ? "" : " | ");
        size_t start = out->size;
        buffer_append(out, texts + member->start - first, member->size);
        type_text_enclose(out, start, member->binding, BINDS_AS_UNION);
    }
}

TypeBinding union_text_finish(UnionText *text)
{
    if (!text->earlier.count)
        return text->last.binding;
    end_member(text);
    TypeBinding binding = text->earlier.count > 1 ? BINDS_AS_UNION : text->earlier.items[0].binding;
    if (text->earlier.count > 1)
        separate_members(text);
    VECTOR_FREE(&text->earlier);
    return binding;
}
