#include "runtime/object/error.h"
#include "runtime/object/string.h"

// Makes room for `extra` units, and returns where they go; NULL past the length limit.
static uint8_t *extend(StringBuilder *builder, size_t extra, bool wide)
{
    size_t length = builder->length + extra;
    if (length > STRING_MAX_LENGTH) {
        builder->overflowed = true;
        return NULL;
    }
    wide |= builder->wide;
    if (length > builder->capacity || wide != builder->wide) {
        size_t capacity = MINIMUM(MAXIMUM(length * 2, 56), STRING_MAX_LENGTH);
        uint8_t *units = bytes_new(builder->vm, capacity << wide);
        text_copy(units, wide, (Text){.units = builder->units, .length = builder->length, .wide = builder->wide});
        builder->units = units;
        builder->capacity = (uint32_t)capacity;
        builder->wide = wide;
    }
    uint8_t *place = builder->units + ((size_t)builder->length << wide);
    builder->length = (uint32_t)length;
    return place;
}

void string_builder_append_text(StringBuilder *builder, Text text)
{
    if (!text.length)
        return;
    uint8_t *place = extend(builder, text.length, text.wide && !builder->wide && !text_fits_latin1(text));
    if (place)
        text_copy(place, builder->wide, text);
}

void string_builder_append_string(StringBuilder *builder, const String *string)
{
    if (string->units) {
        string_builder_append_text(builder, string_flat_text(string));
        return;
    }
    uint8_t *place = extend(builder, string_length(string), string->cell.flags & STRING_WIDE);
    if (place)
        string_copy_units(string, place, builder->wide);
}

void string_builder_append_ascii(StringBuilder *builder, const char *ascii)
{
    string_builder_append_text(builder, text_from_ascii(ascii));
}

void string_builder_append_code_point(StringBuilder *builder, uint32_t code_point)
{
    uint16_t units[2];
    string_builder_append_text(builder, text_from_utf16(units, code_point_encode(code_point, units)));
}

Value string_builder_finish(StringBuilder *builder)
{
    if (builder->overflowed)
        return throw_invalid_string_length(builder->vm);
    Text text = {.units = builder->units, .length = builder->length, .wide = builder->wide};
    return value_from_cell(string_new(builder->vm, text));
}
