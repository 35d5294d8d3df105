// buffer.h: bytes, most often UTF-8, built up in malloc memory. All zero is empty.
#pragma once

#include <stdarg.h>

#include "runtime/base/text.h"

typedef struct {
    char *bytes;
    size_t size;
    size_t capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

// Makes room for `extra` more bytes and a terminator, and returns where they go.
static inline char *buffer_reserve(Buffer *buffer, size_t extra)
{
    if (UNLIKELY(buffer->size + extra >= buffer->capacity))
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->size;
}

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(buffer_reserve(buffer, size), bytes, size);
    buffer->size += size;
}

static inline void buffer_append_byte(Buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

void buffer_append_string(Buffer *buffer, const char *string);
PRINTF_LIKE(2, 3) void buffer_format(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);

// As UTF-8. A lone surrogate becomes U+FFFD.
void buffer_append_text(Buffer *buffer, Text text);

// The contents, terminated by a zero byte. Valid until the buffer changes.
const char *buffer_string(Buffer *buffer);
// The same, but the caller now owns it and the buffer is empty.
char *buffer_take(Buffer *buffer);
void buffer_free(Buffer *buffer);
