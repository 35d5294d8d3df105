// ECMA-262 23.3 Uint8Array Objects: bytes to and from base64 and hex.
#include "runtime/base/base64.h"
#include "runtime/builtins/binary/view.h"
#include "runtime/builtins/library.h"

typedef enum { AS_BASE64, AS_HEX } Encoding; // The variant.

typedef enum { LAST_CHUNK_LOOSE, LAST_CHUNK_STRICT, LAST_CHUNK_STOP } LastChunk;

typedef struct {
    Text text;
    Base64Alphabet alphabet;
    LastChunk last_chunk;
    uint8_t *bytes;
    size_t room;
    size_t written;
    uint32_t read; // The units that gave those bytes.
} Decoder;

static uint32_t skip_spaces(Text text, uint32_t index)
{
    for (uint16_t unit; index < text.length; index++) {
        unit = text_at(text, index);
        if (unit != ' ' && unit != '\t' && unit != '\n' && unit != '\f' && unit != '\r')
            break;
    }
    return index;
}

// Two to four digits give one byte fewer.
static void write_chunk(Decoder *decoder, uint32_t chunk, unsigned digits, uint32_t end)
{
    for (unsigned byte = 1; byte < digits; byte++)
        decoder->bytes[decoder->written++] = (uint8_t)(chunk >> (6 * digits - 8 * byte));
    decoder->read = end;
}

// `index` is at the end of the text, or at the first `=`.
static bool decode_last_chunk(Decoder *decoder, uint32_t chunk, unsigned digits, uint32_t index)
{
    Text text = decoder->text;
    unsigned padding = 0;
    for (; index < text.length; index = skip_spaces(text, index + 1)) {
        if (text_at(text, index) != '=' || digits < 2 || digits + ++padding > 4)
            return false;
    }
    if (digits && digits + padding < 4) {
        if (decoder->last_chunk == LAST_CHUNK_STOP)
            return true;
        if (padding || digits == 1 || decoder->last_chunk == LAST_CHUNK_STRICT)
            return false;
    }
    if (decoder->last_chunk == LAST_CHUNK_STRICT && chunk & ((1U << (6 * digits % 8)) - 1))
        return false;
    write_chunk(decoder, chunk, digits, index);
    return true;
}

// FromBase64. False for a syntax error, which leaves the bytes before it written.
static bool decode_base64(Decoder *decoder)
{
    Text text = decoder->text;
    uint32_t chunk = 0;
    unsigned digits = 0;
    for (uint32_t index = 0; decoder->written < decoder->room;) {
        index = skip_spaces(text, index);
        if (index == text.length || text_at(text, index) == '=')
            return decode_last_chunk(decoder, chunk, digits, index);
        unsigned digit = base64_digit_value(text_at(text, index++), decoder->alphabet);
        if (digit == BASE64_NO_DIGIT)
            return false;
        if (digits > decoder->room - decoder->written)
            break;
        chunk = chunk << 6 | digit;
        if (++digits == 4) {
            write_chunk(decoder, chunk, digits, index);
            chunk = digits = 0;
        }
    }
    return true;
}

// FromHex
static bool decode_hex(Decoder *decoder)
{
    if (decoder->text.length % 2)
        return false;
    for (; decoder->read < decoder->text.length && decoder->written < decoder->room; decoder->read += 2) {
        unsigned high = number_digit_value(text_at(decoder->text, decoder->read));
        unsigned low = number_digit_value(text_at(decoder->text, decoder->read + 1));
        if (high > 15 || low > 15)
            return false;
        decoder->bytes[decoder->written++] = (uint8_t)(high << 4 | low);
    }
    return true;
}

static Value decode(Vm *vm, const Call *call, Decoder *decoder)
{
    bool is_hex = call_variant(call) == AS_HEX;
    if (is_hex ? decode_hex(decoder) : decode_base64(decoder))
        return VALUE_UNDEFINED;
    return throw_syntax_error(vm, "The input is not valid %s", is_hex ? "hex" : "base64");
}

static Value get_option(Vm *vm, Value options, PropertyKey key)
{
    if (value_is_undefined(options))
        return options;
    return value_is_object(options) ? value_get(vm, options, key) : throw_type_error(vm, "Options must be an object");
}

// The option's index in `choices`, whose first is the default.
static Value get_choice(Vm *vm, Value options, PropertyKey key, const char *const *choices)
{
    Value value = TRY(get_option(vm, options, key));
    for (int32_t index = 0; choices[index]; index++) {
        if (value_is_undefined(value) ||
            (value_is_string(value) && string_equals_ascii(vm, value_as_string(value), choices[index])))
            return value_from_int(index);
    }
    return throw_type_error(vm, "Invalid option %s: %s", key_to_utf8(vm, key), value_describe(vm, value));
}

// A Base64Alphabet.
static Value get_alphabet(Vm *vm, Value options)
{
    return get_choice(vm, options, KEY(vm, "alphabet"), (const char *[]){"base64", "base64url", NULL});
}

static Value prepare_decoder(Vm *vm, const Call *call, Decoder *decoder)
{
    if (!value_is_string(call_argument(call, 0)))
        return throw_type_error(vm, "input argument must be a string");
    *decoder = (Decoder){string_text(vm, value_as_string(call->arguments[0]))};
    if (call_variant(call) == AS_BASE64) {
        decoder->alphabet = value_as_int(TRY(get_alphabet(vm, call_argument(call, 1))));
        decoder->last_chunk =
            value_as_int(TRY(get_choice(vm, call_argument(call, 1), KEY(vm, "lastChunkHandling"),
                                        (const char *[]){"loose", "strict", "stop-before-partial", NULL})));
    }
    return VALUE_UNDEFINED;
}

// Uint8Array.fromBase64 ( string [ , options ] ) and fromHex
static Value uint8_array_from_text(Vm *vm, const Call *call)
{
    Decoder decoder;
    TRY(prepare_decoder(vm, call, &decoder));
    decoder.room = decoder.text.length + 1; // More than it can fill.
    decoder.bytes = bytes_new(vm, decoder.room);
    TRY(decode(vm, call, &decoder));
    ArrayBuffer *buffer = value_as_cell(TRY(array_buffer_new(vm, decoder.bytes, decoder.written)));
    return value_from_cell(typed_array_new_view(vm, ELEMENT_UINT8, buffer, 0, decoder.written, NULL));
}

// Uint8Array.prototype.setFromBase64 ( string [ , options ] ) and setFromHex
static Value uint8_array_set_from_text(Vm *vm, const Call *call)
{
    TRY(builtin_receiver(vm, call, &typed_array_classes[ELEMENT_UINT8]));
    Decoder decoder;
    TRY(prepare_decoder(vm, call, &decoder));
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    decoder.bytes = array->data;
    decoder.room = typed_array_length(array);
    TRY(decode(vm, call, &decoder));
    Object *result = object_new(vm);
    object_put(vm, result, KEY(vm, "read"), value_from_integer(decoder.read), ATTRIBUTES_DEFAULT);
    object_put(vm, result, KEY(vm, "written"), value_from_integer((int64_t)decoder.written), ATTRIBUTES_DEFAULT);
    return value_from_cell(result);
}

// Uint8Array.prototype.toBase64 ( [ options ] ) and toHex
static Value uint8_array_to_text(Vm *vm, const Call *call)
{
    TRY(builtin_receiver(vm, call, &typed_array_classes[ELEMENT_UINT8]));
    bool is_hex = call_variant(call) == AS_HEX;
    Value options = is_hex ? VALUE_UNDEFINED : call_argument(call, 0);
    Base64Alphabet alphabet = value_as_int(TRY(get_alphabet(vm, options)));
    bool is_padded = !value_is_truthy(TRY(get_option(vm, options, KEY(vm, "omitPadding"))));
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t size = typed_array_length(array);
    size_t length = is_hex ? size * 2 : base64_encoded_length(size, is_padded);
    if (length > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    String *string = string_allocate(vm, (uint32_t)length, false);
    if (is_hex)
        hex_encode((uint8_t *)string->units, array->data, size);
    else
        base64_encode((uint8_t *)string->units, array->data, size, alphabet, is_padded);
    return value_from_cell(string);
}

void uint8_array_text_install(Vm *vm)
{
    static const Builtin statics[] = {
        BUILTIN_METHOD("fromBase64", uint8_array_from_text, 1, .variant = AS_BASE64),
        BUILTIN_METHOD("fromHex", uint8_array_from_text, 1, .variant = AS_HEX),
        BUILTIN_END,
    };
    static const Builtin methods[] = {
        BUILTIN_METHOD("toBase64", uint8_array_to_text, 0, .variant = AS_BASE64),
        BUILTIN_METHOD("setFromBase64", uint8_array_set_from_text, 1, .variant = AS_BASE64),
        BUILTIN_METHOD("toHex", uint8_array_to_text, 0, .variant = AS_HEX),
        BUILTIN_METHOD("setFromHex", uint8_array_set_from_text, 1, .variant = AS_HEX),
        BUILTIN_END,
    };
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_UINT8_ARRAY), statics);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_UINT8_ARRAY_PROTOTYPE), methods);
}
