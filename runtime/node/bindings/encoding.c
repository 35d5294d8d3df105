// native:encoding: between strings and bytes, in the encodings of Buffer, and searches among bytes.
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "runtime/base/base64.h"
#include "runtime/base/number.h"
#include "runtime/node/bindings/binding.h"

// In the order of lib/internal/buffer/encodings.js.
typedef enum { UTF8, UTF16LE, LATIN1, ASCII, BASE64, BASE64URL, HEX } Encoding;

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static size_t decoded_length(Encoding encoding, size_t size)
{
    switch (encoding) {
    case UTF16LE:
        return size / 2;
    case BASE64:
    case BASE64URL:
        return base64_encoded_length(size, encoding == BASE64);
    case HEX:
        return size * 2;
    default:
        return size;
    }
}

static Value throw_string_too_long(Vm *vm)
{
    String *message = string_format(vm, "Cannot create a string longer than 0x%x characters", STRING_MAX_LENGTH);
    Object *error = error_new(vm, INTRINSIC_ERROR_PROTOTYPE, message);
    result_put(vm, error, "code", LITERAL(vm, "ERR_STRING_TOO_LONG"));
    return throw_value(vm, value_from_cell(error));
}

// decode(view, encoding, start, end)
static Value encoding_decode(Vm *vm, const Call *call)
{
    ByteSpan bytes = bytes_slice(argument_bytes(call, 0), argument_integer(call, 2), argument_integer(call, 3));
    Encoding encoding = (Encoding)argument_integer(call, 1);
    size_t length = decoded_length(encoding, bytes.size);
    if (length > STRING_MAX_LENGTH)
        return throw_string_too_long(vm);
    if (encoding == UTF8 || length == 0)
        return value_from_cell(string_from_utf8(vm, (const char *)bytes.data, length));

    String *string = string_allocate(vm, (uint32_t)length, encoding == UTF16LE);
    uint8_t *units = (uint8_t *)string->units;
    if (encoding == BASE64 || encoding == BASE64URL)
        base64_encode(units, bytes.data, bytes.size, encoding == BASE64 ? BASE64_STANDARD : BASE64_URL,
                      encoding == BASE64);
    else if (encoding == HEX)
        hex_encode(units, bytes.data, bytes.size);
    else
        memcpy(units, bytes.data, length << (encoding == UTF16LE));
    for (size_t index = 0; encoding == ASCII && index < length; index++)
        units[index] &= 0x7F;
    return value_from_cell(string);
}

// Only whole characters are written. With no `data`, it counts the bytes.
static size_t encode_utf8(Text text, ByteSpan bytes)
{
    size_t size = 0;
    for (size_t index = 0; index < text.length;) {
        uint32_t code_point = text_code_point_at(text, index);
        index += code_point_unit_count(code_point);
        if (U_IS_SURROGATE(code_point))
            code_point = REPLACEMENT_CHARACTER;
        if (!bytes.data)
            size += U8_LENGTH(code_point);
        else if (size + U8_LENGTH(code_point) <= bytes.size)
            U8_APPEND_UNSAFE(bytes.data, size, code_point);
        else
            break;
    }
    return size;
}

// Up to the first pair that is not one.
static size_t encode_hex(Text text, ByteSpan bytes)
{
    size_t size = 0;
    for (; size < bytes.size && 2 * size + 1 < text.length; size++) {
        unsigned high = number_digit_value(text_at(text, 2 * size));
        unsigned low = number_digit_value(text_at(text, 2 * size + 1));
        if (high > 15 || low > 15)
            break;
        bytes.data[size] = (uint8_t)(high << 4 | low);
    }
    return size;
}

static size_t encode_units(Text text, ByteSpan bytes, size_t unit_size)
{
    size_t count = MINIMUM(text.length, bytes.size / unit_size);
    for (size_t index = 0; index < count; index++) {
        uint16_t unit = text_at(text, index);
        bytes.data[index * unit_size] = (uint8_t)unit;
        if (unit_size == 2)
            bytes.data[index * 2 + 1] = (uint8_t)(unit >> 8);
    }
    return count * unit_size;
}

// encodeInto(string, encoding, view, start, end) gives the number of bytes written.
static Value encoding_encode_into(Vm *vm, const Call *call)
{
    Text text = string_text(vm, argument_string(vm, call, 0));
    ByteSpan bytes = bytes_slice(argument_bytes(call, 2), argument_integer(call, 3), argument_integer(call, 4));
    Encoding encoding = (Encoding)argument_integer(call, 1);
    size_t size = encoding == UTF8                              ? encode_utf8(text, bytes)
                  : encoding == BASE64 || encoding == BASE64URL ? base64_decode_leniently(bytes.data, bytes.size, text)
                  : encoding == HEX                             ? encode_hex(text, bytes)
                                    : encode_units(text, bytes, encoding == UTF16LE ? 2 : 1);
    return value_from_integer((int64_t)size);
}

// byteLength(string, encoding) takes Base64 and hex to be well formed.
static Value encoding_byte_length(Vm *vm, const Call *call)
{
    Text text = string_text(vm, argument_string(vm, call, 0));
    int64_t length = text.length;
    switch ((Encoding)argument_integer(call, 1)) {
    case UTF8:
        return value_from_integer((int64_t)encode_utf8(text, (ByteSpan){0}));
    case UTF16LE:
        return value_from_integer(length * 2);
    case BASE64:
    case BASE64URL:
        while (length > 0 && text.length - length < 2 && text_at(text, length - 1) == '=')
            length--;
        return value_from_integer(length * 3 / 4);
    case HEX:
        return value_from_integer(length / 2);
    default:
        return value_from_integer(length);
    }
}

static Value encoding_is_utf8(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    UChar32 code_point = 0;
    for (size_t index = 0; index < bytes.size && code_point >= 0;)
        U8_NEXT(bytes.data, index, bytes.size, code_point);
    return value_from_bool(code_point >= 0);
}

static Value encoding_compare(Vm *vm, const Call *call)
{
    ByteSpan a = argument_bytes(call, 0);
    ByteSpan b = argument_bytes(call, 1);
    int order = memcmp(a.data, b.data, MINIMUM(a.size, b.size));
    return value_from_int(order ? (order > 0) - (order < 0) : (a.size > b.size) - (a.size < b.size));
}

// find(haystack, needle, start, forwards)
static Value encoding_find(Vm *vm, const Call *call)
{
    ByteSpan haystack = argument_bytes(call, 0);
    ByteSpan needle = argument_bytes(call, 1);
    int64_t start = argument_integer(call, 2);
    if (call_argument(call, 3) == VALUE_TRUE) {
        ByteSpan rest = bytes_slice(haystack, start, INT64_MAX);
        const uint8_t *found = memmem(rest.data, rest.size, needle.data, needle.size);
        return value_from_integer(found ? found - haystack.data : -1);
    }
    int64_t index = MINIMUM(start, (int64_t)haystack.size - (int64_t)needle.size);
    while (index >= 0 && memcmp(haystack.data + index, needle.data, needle.size) != 0)
        index--;
    return value_from_integer(MAXIMUM(index, -1));
}

// The terminal columns that a code point takes.
static Value encoding_code_point_width(Vm *vm, const Call *call)
{
    UChar32 code_point = (UChar32)argument_integer(call, 0);
    if (U_GET_GC_MASK(code_point) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK))
        return value_from_int(0);
    int width = u_getIntPropertyValue(code_point, UCHAR_EAST_ASIAN_WIDTH);
    bool is_wide =
        width == U_EA_FULLWIDTH || width == U_EA_WIDE || u_hasBinaryProperty(code_point, UCHAR_EMOJI_PRESENTATION);
    return value_from_int(is_wide ? 2 : 1);
}

// pin(arrayBuffer) keeps it from being transferred, and gives it back.
static Value encoding_pin(Vm *vm, const Call *call)
{
    ArrayBuffer *buffer = value_as_array_buffer(call_argument(call, 0));
    if (buffer)
        buffer->object.cell.flags |= ARRAY_BUFFER_PINNED;
    return call_argument(call, 0);
}

void encoding_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("decode", encoding_decode, 4),
        BUILTIN_METHOD("encodeInto", encoding_encode_into, 5),
        BUILTIN_METHOD("byteLength", encoding_byte_length, 2),
        BUILTIN_METHOD("isUtf8", encoding_is_utf8, 1),
        BUILTIN_METHOD("compare", encoding_compare, 2),
        BUILTIN_METHOD("find", encoding_find, 4),
        BUILTIN_METHOD("codePointWidth", encoding_code_point_width, 1),
        BUILTIN_METHOD("pin", encoding_pin, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
