// buffer.h: bytes, most often UTF-8, built up in malloc memory. All zero is empty.
#pragma once

#include <stdarg.h>

#include "runtime/base/text.h"

typedef struct {
    char *bytes;
    size_t size;
    size_t capacity;
} Buffer;

// Makes room for `extra` more bytes and a terminator, and returns where they go.
char *buffer_reserve(Buffer *buffer, size_t extra);

void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_byte(Buffer *buffer, char byte);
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
