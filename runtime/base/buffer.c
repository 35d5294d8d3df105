#include "runtime/base/buffer.h"

#include <stdio.h>
#include <unicode/utf8.h>

#include "runtime/base/vector.h"

void buffer_grow(Buffer *buffer, size_t extra)
{
    buffer->bytes = vector_grow(buffer->bytes, &buffer->capacity, buffer->size + extra + 1, 1);
}

void buffer_append_string(Buffer *buffer, const char *string)
{
    buffer_append(buffer, string, strlen(string));
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments)
{
    // Not straight into the buffer, because an argument may point there.
    char usual[256];
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(usual, sizeof usual, format, arguments);
    if (size < 0)
        memory_exhausted();
    CLEANUP(memory_release) char *longer = size < (int)sizeof usual ? NULL : memory_resize(NULL, (size_t)size + 1);
    if (longer)
        vsnprintf(longer, (size_t)size + 1, format, again);
    va_end(again);
    buffer_append(buffer, longer ?: usual, (size_t)size);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

void buffer_append_text(Buffer *buffer, Text text)
{
    if (text_is_ascii(text)) {
        text_copy(buffer_reserve(buffer, text.length), false, text);
        buffer->size += text.length;
        return;
    }
    uint8_t *bytes = (uint8_t *)buffer_reserve(buffer, (size_t)text.length * (text.wide ? 3 : 2));
    size_t size = 0;
    for (uint32_t index = 0; index < text.length;) {
        uint32_t code_point = text_code_point_at(text, index);
        index += code_point_unit_count(code_point);
        U8_APPEND_UNSAFE(bytes, size, U_IS_SURROGATE(code_point) ? 0xFFFD : code_point);
    }
    buffer->size += size;
}

const char *buffer_string(Buffer *buffer)
{
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->bytes;
}

char *buffer_take(Buffer *buffer)
{
    char *bytes = (char *)buffer_string(buffer);
    *buffer = (Buffer){0};
    return bytes;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
