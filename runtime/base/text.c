#include "runtime/base/text.h"

#include <unicode/ustring.h>

#include "runtime/base/memory.h"

bool unit_is_white_space(uint32_t unit)
{
    if (unit < 0x80)
        return unit == ' ' || unit == '\t' || unit == '\v' || unit == '\f';
    return unit == 0xA0 || unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200A) || unit == 0x202F || unit == 0x205F ||
           unit == 0x3000 || unit == 0xFEFF;
}

bool text_equals(Text a, Text b)
{
    if (a.length != b.length)
        return false;
    if (a.wide == b.wide && a.length)
        return memcmp(a.units, b.units, (size_t)a.length << a.wide) == 0;
    return text_compare(a, b) == 0;
}

int text_compare(Text a, Text b)
{
    uint32_t shared = MINIMUM(a.length, b.length);
    if (!a.wide && !b.wide && shared) {
        int order = memcmp(a.units, b.units, shared);
        if (order)
            return order;
    } else {
        for (uint32_t index = 0; index < shared; index++) {
            int order = text_at(a, index) - text_at(b, index);
            if (order)
                return order;
        }
    }
    return (a.length > b.length) - (a.length < b.length);
}

uint32_t text_hash(Text text)
{
    uint32_t hash = 2166136261U; // FNV-1a, over code units.
    for (uint32_t index = 0; index < text.length; index++)
        hash = (hash ^ text_at(text, index)) * 16777619U;
    hash ^= hash >> 15;
    return hash ? hash : 1;
}

bool text_is_ascii(Text text)
{
    uint64_t all_bits = text.wide ? 0x80 : 0;
    uint32_t index = 0;
    for (uint64_t word = 0; text.length - index >= sizeof word; index += sizeof word) {
        memcpy(&word, text.latin1 + index, sizeof word);
        all_bits |= word;
    }
    for (; index < text.length; index++)
        all_bits |= text.latin1[index];
    return !(all_bits & UINT64_MAX / 0xFF * 0x80);
}

bool text_fits_latin1(Text text)
{
    uint16_t all_bits = 0;
    for (uint32_t index = 0; text.wide && index < text.length; index++)
        all_bits |= text.utf16[index];
    return all_bits <= 0xFF;
}

// memmem is slow to start, but takes linear time whatever the needle.
static int64_t find_with_memmem(Text haystack, Text needle, size_t start)
{
    if (!haystack.wide && !text_fits_latin1(needle))
        return -1;
    size_t size = (size_t)needle.length << haystack.wide;
    CLEANUP(memory_release) void *units = memory_allocate(size);
    text_copy(units, haystack.wide, needle);
    const uint8_t *end = haystack.latin1 + ((size_t)haystack.length << haystack.wide);
    for (const uint8_t *at = haystack.latin1 + (start << haystack.wide); (at = memmem(at, end - at, units, size));
         at++) {
        if (!haystack.wide || (at - haystack.latin1) % 2 == 0)
            return (at - haystack.latin1) >> haystack.wide;
    }
    return -1;
}

// Looks for one byte of the needle's first unit, for as long as that leads to few false starts.
int64_t text_find(Text haystack, Text needle, size_t start)
{
    enum { FREE_COMPARISONS = 256, COST_OF_A_FALSE_START = 16 };
    if (start > haystack.length || needle.length > haystack.length - start)
        return -1;
    if (!needle.length)
        return (int64_t)start;
    uint16_t first = text_at(needle, 0);
    uint8_t byte = first & 0xFF ? first & 0xFF : first >> 8;
    size_t end = haystack.length - needle.length + 1;
    for (size_t index = start, cost = 0; index < end; index++, cost += COST_OF_A_FALSE_START + needle.length / 8) {
        if (cost > FREE_COMPARISONS + (index - start))
            return find_with_memmem(haystack, needle, index);
        const uint8_t *found = memchr(haystack.latin1 + (index << haystack.wide), byte, (end - index) << haystack.wide);
        if (!found)
            break;
        index = (size_t)(found - haystack.latin1) >> haystack.wide;
        if (text_at(haystack, index) == first &&
            (needle.length == 1 || text_equals(text_slice(haystack, index, index + needle.length), needle)))
            return (int64_t)index;
    }
    return -1;
}

static bool is_trimmed(uint32_t unit)
{
    return unit_is_white_space(unit) || unit_is_line_terminator(unit);
}

Text text_trim_start(Text text)
{
    uint32_t start = 0;
    while (start < text.length && is_trimmed(text_at(text, start)))
        start++;
    return text_slice(text, start, text.length);
}

Text text_trim_end(Text text)
{
    while (text.length && is_trimmed(text_at(text, text.length - 1)))
        text.length--;
    return text;
}

void text_copy(void *destination, bool destination_wide, Text text)
{
    if (!text.length)
        return;
    if (destination_wide == text.wide) {
        memcpy(destination, text.units, (size_t)text.length << text.wide);
    } else if (destination_wide) {
        for (uint32_t index = 0; index < text.length; index++)
            ((uint16_t *)destination)[index] = text.latin1[index];
    } else {
        for (uint32_t index = 0; index < text.length; index++)
            ((uint8_t *)destination)[index] = (uint8_t)text.utf16[index];
    }
}

Text text_decode_utf8(const char *bytes, size_t size)
{
    if (text_is_ascii(text_from_latin1((const uint8_t *)bytes, size)))
        return text_from_latin1(memory_copy(bytes, size), size);
    uint16_t *units = memory_resize(NULL, size * sizeof(uint16_t));
    int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8WithSub(units, (int32_t)size, &length, bytes, (int32_t)size, 0xFFFD, NULL, &status);
    Text text = text_from_utf16(units, (size_t)length);
    if (!text_fits_latin1(text))
        return text;
    text_copy(units, false, text); // In place: each byte lands on a unit that was already read.
    return text_from_latin1(memory_resize(units, (size_t)length), (size_t)length);
}

Text text_duplicate(Text text)
{
    text.units = memory_copy(text.units, (size_t)text.length << text.wide);
    return text;
}

void text_free(Text *text)
{
    free((void *)text->units);
    *text = (Text){0};
}
