#include "protocol/json/reader.h"

#include <errno.h>
#include <unicode/utf16.h>

#include "runtime/base/low_memory.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"

enum { ESCAPE_SIZE = 6, NOT_AN_ESCAPE = -1 };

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
        lossless_append_code_point(out, unit);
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
