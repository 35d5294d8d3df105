#include "protocol/json/reader.h"

#include <errno.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "runtime/base/low_memory.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"

enum { ESCAPE_SIZE = 6, NOT_AN_ESCAPE = -1 };

static void encode_code_point(Buffer *buffer, uint32_t code_point)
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

// The unit of the \uXXXX at `at`.
static int32_t unit_of_escape(const char *at, const char *end)
{
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u')
        return NOT_AN_ESCAPE;
    int32_t unit = 0;
    for (int index = 2; index < ESCAPE_SIZE; index++) {
        unsigned digit = number_digit_value((uint8_t)at[index]);
        if (digit >= 16)
            return NOT_AN_ESCAPE;
        unit = unit * 16 + (int32_t)digit;
    }
    return unit;
}

// Copies the escape at `at`, as raw bytes if cJSON would mangle it. Returns its end, or NULL if it is bad.
static const char *copy_escape(Buffer *out, const char *at, const char *end)
{
    if (end - at < 2)
        return NULL;
    if (at[1] != 'u') {
        buffer_append(out, at, 2);
        return at + 2;
    }
    int32_t unit = unit_of_escape(at, end);
    if (unit == NOT_AN_ESCAPE)
        return NULL;
    const char *next = at + ESCAPE_SIZE;
    if (unit_is_lead_surrogate(unit) && unit_is_trail_surrogate(unit_of_escape(next, end))) {
        next += ESCAPE_SIZE;
    } else if (unit == 0 || U_IS_SURROGATE(unit)) {
        encode_code_point(out, unit);
        return next;
    }
    buffer_append(out, at, (size_t)(next - at));
    return next;
}

static cJSON *try_to_parse(const char *bytes, size_t size)
{
    errno = 0;
    CLEANUP(buffer_free) Buffer filtered = {0};
    if (!size || memchr(bytes, '\0', size) || !buffer_try_reserve(&filtered, size))
        return NULL;
    const char *end = bytes + size;
    for (const char *escape; (escape = memchr(bytes, '\\', (size_t)(end - bytes)));) {
        buffer_append(&filtered, bytes, (size_t)(escape - bytes));
        bytes = copy_escape(&filtered, escape, end);
        if (!bytes)
            return NULL;
    }
    buffer_append(&filtered, bytes, (size_t)(end - bytes));
    return cJSON_ParseWithOpts(buffer_string(&filtered), NULL, true);
}

cJSON *json_parse(const char *bytes, size_t size)
{
    cJSON *tree = try_to_parse(bytes, size);
    return !tree && errno == ENOMEM && memory_reserve_spend() ? try_to_parse(bytes, size) : tree;
}

void json_release(cJSON **tree)
{
    cJSON_Delete(*tree);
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

Text json_decode_bytes(const char *bytes, size_t size)
{
    uint16_t *units = memory_resize(NULL, size * sizeof(uint16_t));
    size_t length = 0;
    for (size_t index = 0; index < size;) {
        uint32_t code_point = decode_code_point((const uint8_t *)bytes, &index, size);
        U16_APPEND_UNSAFE(units, length, code_point);
    }
    return text_from_utf16(units, length);
}

Text json_decode(const char *string)
{
    return json_decode_bytes(string, strlen(string));
}

void json_encode(Buffer *buffer, Text text)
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
        encode_code_point(buffer, code_point);
    }
}

const cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_get_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

bool json_get_boolean(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_get(object, key));
}

double json_get_number(const cJSON *object, const char *key, double fallback)
{
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : fallback;
}

int json_get_integer(const cJSON *object, const char *key, int fallback)
{
    const cJSON *item = json_get(object, key);
    return json_is_integer(item) ? item->valueint : fallback;
}

bool json_is_integer(const cJSON *item)
{
    return cJSON_IsNumber(item) && item->valuedouble == (double)item->valueint;
}
