// writer.h: JSON written straight to text, without a tree. All zero is an empty writer.
//
//   json_begin_object(writer, NULL);
//   json_string(writer, "name", "feed");
//   json_begin_array(writer, "counts");
//   json_integer(writer, NULL, 3);
//   json_end_array(writer);
//   json_end_object(writer);
//
// Every function takes the member's key, or NULL in an array and at the top. Commas are supplied.
// The output is always valid UTF-8: U+0000 and lone surrogates are escaped, and numbers are printed
// as JavaScript prints them, so they read back exactly. cJSON's printer does neither.
#pragma once

#include <stdio.h>

#include "runtime/base/buffer.h"

typedef struct {
    Buffer buffer;
    FILE *file; // If set, the buffer drains into it as it fills. Finish with json_flush.
    bool needs_comma;
    bool may_fail;   // Then, if the system refuses memory for a long text, the process goes on,
    bool has_failed; // and this tells that the buffer holds nothing of use.
} JsonWriter;

void json_begin_object(JsonWriter *writer, const char *key);
void json_end_object(JsonWriter *writer);
void json_begin_array(JsonWriter *writer, const char *key);
void json_end_array(JsonWriter *writer);

// A key that is no C string. Write its value next, with a NULL key.
void json_key_text(JsonWriter *writer, Text key);

void json_text(JsonWriter *writer, const char *key, Text text);
// From UTF-8, with the two additions of json_reader.h. Other bad bytes become U+FFFD.
void json_string(JsonWriter *writer, const char *key, const char *string);
void json_bytes(JsonWriter *writer, const char *key, const char *bytes, size_t size);
PRINTF_LIKE(3, 4) void json_format(JsonWriter *writer, const char *key, const char *format, ...); // As a string.

void json_integer(JsonWriter *writer, const char *key, int64_t integer);
void json_number(JsonWriter *writer, const char *key, double number); // NaN and the infinities become null.
void json_boolean(JsonWriter *writer, const char *key, bool boolean);
void json_null(JsonWriter *writer, const char *key);
// A value that is JSON already.
void json_raw(JsonWriter *writer, const char *key, const char *json, size_t size);

// A place to go back to, for a writer without a file.
typedef struct {
    size_t size;
    bool needs_comma;
} JsonMark;

JsonMark json_mark(const JsonWriter *writer);
void json_rewind(JsonWriter *writer, JsonMark mark);

// Writes the rest to the file. False, with errno set, if this or any earlier write failed.
bool json_flush(JsonWriter *writer);
void json_writer_free(JsonWriter *writer);
