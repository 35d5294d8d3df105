#include "runtime/base/lossless.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "runtime/base/memory.h"

void lossless_append_code_point(Buffer *buffer, uint32_t code_point)
{
    if (code_point == 0) {
        buffer_append(buffer, "\xC0\x80", 2);
        return;
    }
    uint8_t *out = (uint8_t *)buffer_reserve(buffer, U8_MAX_LENGTH);
    size_t size = 0;
    U8_APPEND_UNSAFE(out, size, code_point);
    buffer->size += size;
}

static uint32_t decode_code_point(const uint8_t *bytes, size_t *index, size_t size)
{
    const uint8_t *at = bytes + *index;
    size_t left = size - *index;
    if (left >= 2 && at[0] == 0xC0 && at[1] == 0x80) {
        *index += 2;
        return 0;
    }
    if (left >= 3 && at[0] == 0xED && U8_IS_TRAIL(at[1]) && U8_IS_TRAIL(at[2])) {
        *index += 3;
        return 0xD000 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
    }
    UChar32 code_point = 0;
    U8_NEXT_OR_FFFD(bytes, *index, size, code_point);
    return (uint32_t)code_point;
}

Text lossless_decode_bytes(const char *bytes, size_t size)
{
    uint16_t *units = memory_resize(NULL, size * sizeof(uint16_t));
    size_t length = 0;
    for (size_t index = 0; index < size;) {
        uint32_t code_point = decode_code_point((const uint8_t *)bytes, &index, size);
        U16_APPEND_UNSAFE(units, length, code_point);
    }
    return text_from_utf16(units, length);
}

Text lossless_decode(const char *string)
{
    return lossless_decode_bytes(string, strlen(string));
}

void lossless_append(Buffer *buffer, Text text)
{
    if (text_is_ascii(text) && (!text.length || !memchr(text.units, 0, text.length))) {
        buffer_append_text(buffer, text);
        return;
    }
    for (uint32_t index = 0; index < text.length;) {
        char *out = buffer_reserve(buffer, text.length - index);
        for (; index < text.length && text_at(text, index) - 1U < 0x7F; index++)
            *out++ = (char)text_at(text, index);
        buffer->size = (size_t)(out - buffer->bytes);
        if (index == text.length)
            break;
        uint32_t code_point = text_code_point_at(text, index);
        index += code_point_unit_count(code_point);
        lossless_append_code_point(buffer, code_point);
    }
}
