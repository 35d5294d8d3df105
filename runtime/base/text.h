// text.h: a borrowed run of UTF-16 code units, stored in one byte each where all fit.
//
// Wide text may hold only small units, so equal texts can differ in width.
#pragma once

#include <string.h>

#include "runtime/base/compiler.h"

typedef struct {
    union {
        const void *units;
        const uint8_t *latin1;
        const uint16_t *utf16;
    };
    uint32_t length;
    bool wide;
} Text;

static inline Text text_from_latin1(const void *units, size_t length)
{
    return (Text){.units = units, .length = (uint32_t)length};
}

static inline Text text_from_utf16(const uint16_t *units, size_t length)
{
    return (Text){.units = units, .length = (uint32_t)length, .wide = true};
}

static inline Text text_from_ascii(const char *ascii)
{
    return text_from_latin1(ascii, strlen(ascii));
}

ALWAYS_INLINE uint16_t text_at(Text text, size_t index)
{
    return text.wide ? text.utf16[index] : text.latin1[index];
}

static inline Text text_slice(Text text, size_t start, size_t end)
{
    return (Text){.units = text.latin1 + (start << text.wide), .length = (uint32_t)(end - start), .wide = text.wide};
}

static inline bool unit_is_lead_surrogate(uint32_t unit)
{
    return (unit & ~0x3FFU) == 0xD800;
}

static inline bool unit_is_trail_surrogate(uint32_t unit)
{
    return (unit & ~0x3FFU) == 0xDC00;
}

static inline uint32_t surrogates_to_code_point(uint32_t lead, uint32_t trail)
{
    return 0x10000 + ((lead & 0x3FF) << 10) + (trail & 0x3FF);
}

// The code point that starts at `index`. A lone surrogate stands for itself.
static inline uint32_t text_code_point_at(Text text, size_t index)
{
    uint32_t unit = text_at(text, index);
    if (unit_is_lead_surrogate(unit) && index + 1 < text.length && unit_is_trail_surrogate(text.utf16[index + 1]))
        return surrogates_to_code_point(unit, text.utf16[index + 1]);
    return unit;
}

static inline uint32_t code_point_unit_count(uint32_t code_point)
{
    return code_point > 0xFFFF ? 2 : 1;
}

// Writes its one or two units, and returns how many.
static inline uint32_t code_point_encode(uint32_t code_point, uint16_t *units)
{
    if (code_point <= 0xFFFF) {
        units[0] = (uint16_t)code_point;
        return 1;
    }
    units[0] = (uint16_t)(0xD800 + ((code_point - 0x10000) >> 10));
    units[1] = (uint16_t)(0xDC00 + (code_point & 0x3FF));
    return 2;
}

// ECMA-262 12.3 and 12.2.
static inline bool unit_is_line_terminator(uint32_t unit)
{
    return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
}

bool unit_is_white_space(uint32_t unit);

bool text_equals(Text a, Text b);
int text_compare(Text a, Text b); // By code unit, like memcmp.
uint32_t text_hash(Text text);    // Never zero, and the same for either width.
bool text_fits_latin1(Text text);
bool text_is_ascii(Text text); // And narrow, so that its units are also its UTF-8.

// The first index at or after `start` where `needle` stands, or -1.
int64_t text_find(Text haystack, Text needle, size_t start);

// Without white space and line terminators at that end.
Text text_trim_start(Text text);
Text text_trim_end(Text text);

// Copies into units of the given width. Narrowing needs text_fits_latin1.
void text_copy(void *destination, bool destination_wide, Text text);

// Decodes UTF-8 into new malloc memory, which the caller releases with text_free. A byte order
// mark is kept, and a bad sequence becomes U+FFFD. `size` is below 2^31.
Text text_decode_utf8(const char *bytes, size_t size);
Text text_duplicate(Text text);
void text_free(Text *text);
