#include "protocol/json/writer.h"

#include <math.h>
#include <unicode/utf8.h>

#include "protocol/json/reader.h"
#include "runtime/base/low_memory.h"
#include "runtime/base/memory.h"
#include "runtime/base/number_format.h"

enum {
    DRAIN_SIZE = 1 << 16,
    UNITS_PER_RUN = 4096, // Room is reserved a run at a time, so a long string does not take six times its size.
    LONGEST_ESCAPE = 6,
    LONGEST_WORD = 32,
    HEADROOM = UNITS_PER_RUN * (LONGEST_ESCAPE + 2), // More than is written between two calls of make_room.
};

static void drain(JsonWriter *writer)
{
    // A failure stays in the stream's error flag, where json_flush finds it.
    (void)fwrite(buffer_string(&writer->buffer), 1, writer->buffer.size, writer->file);
    writer->buffer.size = 0;
}

// Before each value, and each run of a long string.
ALWAYS_INLINE void make_room(JsonWriter *writer)
{
    if (LIKELY(writer->buffer.size < DRAIN_SIZE))
        return;
    if (writer->file) {
        drain(writer);
    } else if (writer->has_failed || (writer->may_fail && !buffer_try_reserve(&writer->buffer, HEADROOM))) {
        writer->has_failed = true;
        writer->buffer.size = 0; // The rest is written over the start, so that no caller has to check.
    }
}

static size_t escape_code_point(uint8_t *out, size_t size, uint32_t code_point)
{
    static const char short_escapes[] = {
        ['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f', ['\r'] = 'r', ['"'] = '"', ['\\'] = '\\'};
    if (code_point < sizeof short_escapes && short_escapes[code_point]) {
        out[size++] = '\\';
        out[size++] = (uint8_t)short_escapes[code_point];
    } else if (code_point < ' ' || U_IS_SURROGATE(code_point)) {
        size += (size_t)snprintf((char *)out + size, LONGEST_ESCAPE + 1, "\\u%04x", code_point & 0xFFFF);
    } else {
        U8_APPEND_UNSAFE(out, size, code_point);
    }
    return size;
}

ALWAYS_INLINE bool stands_for_itself(uint32_t unit)
{
    return unit - ' ' < 0x80 - ' ' && unit != '"' && unit != '\\';
}

static void append_escaped_text(JsonWriter *writer, Text text)
{
    Buffer *buffer = &writer->buffer;
    for (uint32_t index = 0; index < text.length;) {
        make_room(writer);
        uint32_t run = MINIMUM(text.length - index, (uint32_t)UNITS_PER_RUN);
        uint8_t *out = (uint8_t *)buffer_reserve(buffer, (size_t)run * LONGEST_ESCAPE);
        size_t size = 0;
        for (uint32_t end = index + run; index < end;) {
            if (LIKELY(stands_for_itself(text_at(text, index)))) {
                out[size++] = (uint8_t)text_at(text, index++);
                continue;
            }
            uint32_t code_point = text_code_point_at(text, index);
            index += code_point_unit_count(code_point);
            size = escape_code_point(out, size, code_point);
        }
        buffer->size += size;
    }
}

// Whether all eight bytes stand for themselves. A subtraction borrows into the top bit of each that is too small.
ALWAYS_INLINE bool word_stands_for_itself(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    return !((word | (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones)) & ones * 0x80);
}

// Copies the bytes at the start that need no escape, and returns how many they are.
ALWAYS_INLINE size_t append_plain_run(Buffer *buffer, const char *bytes, size_t size)
{
    char *out = buffer_reserve(buffer, size + LONGEST_ESCAPE);
    size_t index = 0;
    for (uint64_t word = 0; size - index >= sizeof word; index += sizeof word) {
        memcpy(&word, bytes + index, sizeof word);
        if (!word_stands_for_itself(word))
            break;
        memcpy(out + index, &word, sizeof word);
    }
    for (; index < size && stands_for_itself((uint8_t)bytes[index]); index++)
        out[index] = bytes[index];
    buffer->size += index;
    return index;
}

// Only the runs beyond ASCII are decoded.
static void append_escaped_bytes(JsonWriter *writer, const char *bytes, size_t size)
{
    Buffer *buffer = &writer->buffer;
    for (size_t index = 0; (index += append_plain_run(buffer, bytes + index, size - index)) < size;) {
        size_t start = index;
        while (index < size && (uint8_t)bytes[index] >= 0x80)
            index++;
        if (index == start) {
            buffer->size = escape_code_point((uint8_t *)buffer->bytes, buffer->size, (uint8_t)bytes[index++]);
            continue;
        }
        CLEANUP(text_free) Text run = lossless_decode_bytes(bytes + start, index - start);
        append_escaped_text(writer, run);
    }
}

// Most of a document is keys and names. Quotes one in a single pass; false if it is long or needs an escape.
ALWAYS_INLINE bool append_quoted_word(Buffer *buffer, const char *word)
{
    static const bool is_plain[UINT8_MAX + 1] = {[' ' ... '!'] = true, ['#' ... '['] = true, [']' ... '~'] = true};
    char *out = buffer_reserve(buffer, LONGEST_WORD + 2);
    size_t size = 0;
    for (; size < LONGEST_WORD && is_plain[(uint8_t)word[size]]; size++)
        out[size + 1] = word[size];
    if (word[size])
        return false;
    out[0] = out[size + 1] = '"';
    buffer->size += size + 2;
    return true;
}

static void append_quoted_bytes(JsonWriter *writer, const char *bytes, size_t size)
{
    buffer_append_byte(&writer->buffer, '"');
    for (size_t piece = UNITS_PER_RUN; piece < size; piece++) {
        if (U8_IS_TRAIL(bytes[piece])) // No character is cut.
            continue;
        append_escaped_bytes(writer, bytes, piece);
        make_room(writer);
        bytes += piece;
        size -= piece;
        piece = UNITS_PER_RUN;
    }
    append_escaped_bytes(writer, bytes, size);
    buffer_append_byte(&writer->buffer, '"');
}

ALWAYS_INLINE void append_quoted_string(JsonWriter *writer, const char *string)
{
    if (!append_quoted_word(&writer->buffer, string))
        append_quoted_bytes(writer, string, strlen(string));
}

static void begin_value(JsonWriter *writer, const char *key)
{
    make_room(writer);
    if (writer->needs_comma)
        buffer_append_byte(&writer->buffer, ',');
    if (key) {
        append_quoted_string(writer, key);
        buffer_append_byte(&writer->buffer, ':');
    }
    writer->needs_comma = true;
}

static void append_bracket(JsonWriter *writer, char bracket, bool closes)
{
    buffer_append_byte(&writer->buffer, bracket);
    writer->needs_comma = closes;
}

void json_begin_object(JsonWriter *writer, const char *key)
{
    begin_value(writer, key);
    append_bracket(writer, '{', false);
}

void json_end_object(JsonWriter *writer)
{
    append_bracket(writer, '}', true);
}

void json_begin_array(JsonWriter *writer, const char *key)
{
    begin_value(writer, key);
    append_bracket(writer, '[', false);
}

void json_end_array(JsonWriter *writer)
{
    append_bracket(writer, ']', true);
}

void json_key_text(JsonWriter *writer, Text key)
{
    json_text(writer, NULL, key);
    buffer_append_byte(&writer->buffer, ':');
    writer->needs_comma = false;
}

void json_text(JsonWriter *writer, const char *key, Text text)
{
    begin_value(writer, key);
    buffer_append_byte(&writer->buffer, '"');
    append_escaped_text(writer, text);
    buffer_append_byte(&writer->buffer, '"');
}

void json_bytes(JsonWriter *writer, const char *key, const char *bytes, size_t size)
{
    begin_value(writer, key);
    append_quoted_bytes(writer, bytes, size);
}

void json_string(JsonWriter *writer, const char *key, const char *string)
{
    begin_value(writer, key);
    append_quoted_string(writer, string);
}

void json_format(JsonWriter *writer, const char *key, const char *format, ...)
{
    CLEANUP(buffer_free) Buffer formatted = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&formatted, format, arguments);
    va_end(arguments);
    json_string(writer, key, buffer_string(&formatted));
}

void json_raw(JsonWriter *writer, const char *key, const char *json, size_t size)
{
    begin_value(writer, key);
    if (size > HEADROOM / 2 && writer->may_fail && !buffer_try_reserve(&writer->buffer, size + HEADROOM))
        writer->has_failed = true;
    else
        buffer_append(&writer->buffer, json, size);
}

void json_integer(JsonWriter *writer, const char *key, int64_t integer)
{
    char digits[24];
    char *start = digits + sizeof digits;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (integer < 0)
        *--start = '-';
    json_raw(writer, key, start, (size_t)(digits + sizeof digits - start));
}

void json_number(JsonWriter *writer, const char *key, double number)
{
    char digits[NUMBER_TEXT_SIZE];
    if (isfinite(number))
        json_raw(writer, key, digits, number_format(number, digits));
    else
        json_null(writer, key);
}

void json_boolean(JsonWriter *writer, const char *key, bool boolean)
{
    const char *word = boolean ? "true" : "false";
    json_raw(writer, key, word, strlen(word));
}

void json_null(JsonWriter *writer, const char *key)
{
    json_raw(writer, key, "null", strlen("null"));
}

JsonMark json_mark(const JsonWriter *writer)
{
    return (JsonMark){writer->buffer.size, writer->needs_comma};
}

void json_rewind(JsonWriter *writer, JsonMark mark)
{
    writer->buffer.size = mark.size;
    writer->needs_comma = mark.needs_comma;
}

bool json_flush(JsonWriter *writer)
{
    drain(writer);
    return fflush(writer->file) == 0 && !ferror(writer->file);
}

void json_writer_free(JsonWriter *writer)
{
    buffer_free(&writer->buffer);
    writer->needs_comma = writer->has_failed = false;
}
