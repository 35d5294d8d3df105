// ECMA-262 19.2.6 URI Handling Functions, and B.2.1: escape and unescape.
#include <unicode/utf8.h>

#include "runtime/base/number.h"
#include "runtime/base/unicode.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"

#define URI_MARKS "_-.!~*'()"
#define URI_RESERVED ";/?:@&=+$,#"

enum { WHOLE_URI, URI_COMPONENT };

static Value throw_malformed(Vm *vm)
{
    return throw_error(vm, INTRINSIC_URI_ERROR_PROTOTYPE, "URI malformed");
}

static bool is_alphanumeric_or(uint32_t character, const char *others)
{
    return number_digit_value(character) < 36 || character_is_one_of(character, others);
}

static void append_escape(StringBuilder *builder, uint32_t value)
{
    string_builder_append_unit(builder, '%');
    if (value > 0xFF)
        string_builder_append_unit(builder, 'u');
    for (int shift = value > 0xFF ? 12 : 4; shift >= 0; shift -= 4)
        string_builder_append_unit(builder, "0123456789ABCDEF"[value >> shift & 15]);
}

// The value of the `count` hexadecimal digits at `index`, or -1.
static int32_t hexadecimal_at(Text text, uint32_t index, uint32_t count)
{
    int32_t value = 0;
    for (; count; count--, index++) {
        unsigned digit = index < text.length ? number_digit_value(text_at(text, index)) : 16;
        if (digit >= 16)
            return -1;
        value = value * 16 + (int32_t)digit;
    }
    return value;
}

// 19.2.6.5 Encode ( string, extraUnescaped )
static Value uri_encode(Vm *vm, const Call *call)
{
    Text text = string_text(vm, value_as_string(TRY(convert_to_string(vm, call_argument(call, 0)))));
    const char *unescaped = call_variant(call) == WHOLE_URI ? URI_MARKS URI_RESERVED : URI_MARKS;
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < text.length;) {
        uint32_t character = text_code_point_at(text, index);
        index += code_point_unit_count(character);
        if (is_alphanumeric_or(character, unescaped)) {
            string_builder_append_unit(&builder, (uint16_t)character);
            continue;
        }
        if (unit_is_surrogate(character))
            return throw_malformed(vm);
        uint8_t bytes[U8_MAX_LENGTH];
        int32_t size = 0;
        U8_APPEND_UNSAFE(bytes, size, character);
        for (int32_t byte = 0; byte < size; byte++)
            append_escape(&builder, bytes[byte]);
    }
    return string_builder_finish(&builder);
}

// The character whose escaped UTF-8 starts at `*index`, which moves past it; or a negative number.
static int32_t decode_character(Text text, uint32_t *index)
{
    uint8_t bytes[U8_MAX_LENGTH];
    int32_t size = 0;
    do {
        int32_t byte = hexadecimal_at(text, *index + 1, 2);
        if (byte < 0 || text_at(text, *index) != '%')
            return -1;
        bytes[size++] = (uint8_t)byte;
        *index += 3;
    } while (size <= U8_COUNT_TRAIL_BYTES(bytes[0]));
    int32_t used = 0;
    UChar32 character;
    U8_NEXT(bytes, used, size, character);
    return character;
}

// 19.2.6.6 Decode ( string, preserveEscapeSet )
static Value uri_decode(Vm *vm, const Call *call)
{
    Value string = TRY(convert_to_string(vm, call_argument(call, 0)));
    Text text = string_text(vm, value_as_string(string));
    StringBuilder builder = {.vm = vm};
    uint32_t copied = 0;
    for (uint32_t index = 0; index < text.length;) {
        if (text_at(text, index) != '%') {
            index++;
            continue;
        }
        uint32_t start = index;
        int32_t character = decode_character(text, &index);
        if (character < 0)
            return throw_malformed(vm);
        if (call_variant(call) == WHOLE_URI && character_is_one_of(character, URI_RESERVED))
            continue;
        string_builder_append_text(&builder, text_slice(text, copied, start));
        string_builder_append_code_point(&builder, character);
        copied = index;
    }
    if (!copied)
        return string;
    string_builder_append_text(&builder, text_slice(text, copied, text.length));
    return string_builder_finish(&builder);
}

// B.2.1.1 escape ( string )
static Value global_escape(Vm *vm, const Call *call)
{
    Text text = string_text(vm, value_as_string(TRY(convert_to_string(vm, call_argument(call, 0)))));
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (is_alphanumeric_or(unit, "_@*+-./"))
            string_builder_append_unit(&builder, unit);
        else
            append_escape(&builder, unit);
    }
    return string_builder_finish(&builder);
}

// B.2.1.2 unescape ( string )
static Value global_unescape(Vm *vm, const Call *call)
{
    Text text = string_text(vm, value_as_string(TRY(convert_to_string(vm, call_argument(call, 0)))));
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < text.length;) {
        uint16_t unit = text_at(text, index++);
        bool is_long = index < text.length && text_at(text, index) == 'u';
        int32_t escaped = unit == '%' ? hexadecimal_at(text, index + is_long, is_long ? 4 : 2) : -1;
        if (escaped >= 0)
            index += is_long ? 5 : 2;
        string_builder_append_unit(&builder, escaped >= 0 ? (uint16_t)escaped : unit);
    }
    return string_builder_finish(&builder);
}

void uri_install(Vm *vm)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("decodeURI", uri_decode, 1, .variant = WHOLE_URI),
        BUILTIN_METHOD("decodeURIComponent", uri_decode, 1, .variant = URI_COMPONENT),
        BUILTIN_METHOD("encodeURI", uri_encode, 1, .variant = WHOLE_URI),
        BUILTIN_METHOD("encodeURIComponent", uri_encode, 1, .variant = URI_COMPONENT),
        BUILTIN_METHOD("escape", global_escape, 1),
        BUILTIN_METHOD("unescape", global_unescape, 1),
        BUILTIN_END,
    };
    builtins_install(vm, vm->realm->global, functions);
}
