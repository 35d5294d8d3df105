#include "runtime/node/bindings/file_name.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

enum { ESCAPE_BASE = 0xDC00, REPLACEMENT = 0xFFFD, MOST_BYTES_PER_UNIT = 3 };

Value file_name_from_bytes(Vm *vm, const uint8_t *bytes, size_t size)
{
    if (size > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    int32_t end = (int32_t)size, index = 0;
    while (index < end && U8_IS_SINGLE(bytes[index]))
        index++;
    String *ascii = string_new(vm, text_from_latin1(bytes, index));
    if (index == end)
        return value_from_cell(ascii);
    StringBuilder name = {.vm = vm};
    string_builder_append_string(&name, ascii);
    while (index < end) {
        int32_t start = index;
        UChar32 code_point;
        U8_NEXT(bytes, index, end, code_point);
        if (code_point < 0) {
            code_point = ESCAPE_BASE + bytes[start];
            index = start + 1;
        }
        string_builder_append_code_point(&name, code_point);
    }
    return string_builder_finish(&name);
}

Value file_name_from_string(Vm *vm, const char *name)
{
    return name ? file_name_from_bytes(vm, (const uint8_t *)name, strlen(name)) : VALUE_UNDEFINED;
}

const char *file_name_to_bytes(Vm *vm, String *name, size_t *size)
{
    Text text = string_text(vm, name);
    if (!text.wide)
        return string_to_utf8(vm, name, size);
    uint8_t *bytes = bytes_new(vm, (size_t)text.length * MOST_BYTES_PER_UNIT + 1);
    size_t count = 0;
    for (uint32_t index = 0; index < text.length;) {
        UChar32 code_point;
        U16_NEXT(text.utf16, index, text.length, code_point);
        if (code_point >= ESCAPE_BASE + 0x80 && code_point <= ESCAPE_BASE + 0xFF)
            bytes[count++] = (uint8_t)code_point;
        else
            U8_APPEND_UNSAFE(bytes, count, U_IS_SURROGATE(code_point) ? REPLACEMENT : code_point);
    }
    if (size)
        *size = count;
    return (const char *)bytes;
}
