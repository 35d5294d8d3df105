// Node-API's strings and symbols.
#include "runtime/node/napi/env.h"

typedef enum { LATIN1, UTF8, UTF16 } Encoding;

static size_t terminated_length(Encoding encoding, const void *units)
{
    if (encoding != UTF16)
        return strlen(units);
    size_t length = 0;
    while (((const char16_t *)units)[length])
        length++;
    return length;
}

static napi_status create_string(napi_env env, Encoding encoding, const void *units, size_t length, napi_value *result)
{
    ENTER((units || length == 0) && result && (length == NAPI_AUTO_LENGTH || length <= INT32_MAX));
    if (length == NAPI_AUTO_LENGTH)
        length = terminated_length(encoding, units);
    REQUIRE(length <= STRING_MAX_LENGTH, napi_generic_failure);
    String *string = env->vm->empty_string;
    if (length && encoding == UTF8)
        string = string_from_utf8(env->vm, units, length);
    else if (length)
        string = string_new(env->vm, (Text){.units = units, .length = (uint32_t)length, .wide = encoding == UTF16});
    return give(env, value_from_cell(string), result);
}

#define STRING_MAKER(name, Pointer, encoding)                                      \
    napi_status name(napi_env env, Pointer str, size_t length, napi_value *result) \
    {                                                                              \
        return create_string(env, encoding, str, length, result);                  \
    }

STRING_MAKER(napi_create_string_latin1, const char *, LATIN1)
STRING_MAKER(napi_create_string_utf8, const char *, UTF8)
STRING_MAKER(napi_create_string_utf16, const char16_t *, UTF16)
STRING_MAKER(node_api_create_property_key_latin1, const char *, LATIN1)
STRING_MAKER(node_api_create_property_key_utf8, const char *, UTF8)
STRING_MAKER(node_api_create_property_key_utf16, const char16_t *, UTF16)

// Node-API lets an engine copy an external string, if it says so and hands the units back at once.
static napi_status create_copied(napi_env env, Encoding encoding, Finalizer owner, size_t length, napi_value *result,
                                 bool *copied)
{
    napi_status status = create_string(env, encoding, owner.data, length, result);
    if (status == napi_ok && copied)
        *copied = true;
    if (status == napi_ok && owner.callback)
        owner.callback(env, owner.data, owner.hint);
    return status;
}

napi_status node_api_create_external_string_latin1(napi_env env, char *str, size_t length,
                                                   napi_finalize finalize_callback, void *finalize_hint,
                                                   napi_value *result, bool *copied)
{
    return create_copied(env, LATIN1, (Finalizer){finalize_callback, str, finalize_hint}, length, result, copied);
}

napi_status node_api_create_external_string_utf16(napi_env env, char16_t *str, size_t length,
                                                  napi_finalize finalize_callback, void *finalize_hint,
                                                  napi_value *result, bool *copied)
{
    return create_copied(env, UTF16, (Finalizer){finalize_callback, str, finalize_hint}, length, result, copied);
}

// Each of the two writes at most `room` units and a zero, and gives how many units. Without a buffer it counts.

static size_t write_utf8(Vm *vm, String *string, char *buffer, size_t room)
{
    size_t size;
    const char *bytes = string_to_utf8(vm, string, &size);
    if (!buffer)
        return size;
    size = MINIMUM(size, room);
    while (size && (bytes[size] & 0xC0) == 0x80) // Only whole characters are written.
        size--;
    memcpy(buffer, bytes, size);
    buffer[size] = '\0';
    return size;
}

static size_t write_units(Text text, bool wide, void *buffer, size_t room)
{
    if (!buffer)
        return text.length;
    size_t length = MINIMUM(text.length, room);
    for (size_t index = 0; index <= length; index++) {
        uint16_t unit = index < length ? text_at(text, index) : 0;
        if (wide)
            ((char16_t *)buffer)[index] = unit;
        else
            ((uint8_t *)buffer)[index] = (uint8_t)unit;
    }
    return length;
}

static napi_status read_string(napi_env env, Encoding encoding, napi_value value, void *buffer, size_t capacity,
                               size_t *result)
{
    ENTER(value);
    REQUIRE(value_is_string(from_handle(value)), napi_string_expected);
    REQUIRE(buffer || result, napi_invalid_arg);
    String *string = value_as_string(from_handle(value));
    size_t length = 0;
    if (!buffer || capacity) {
        length = encoding == UTF8 ? write_utf8(env->vm, string, buffer, capacity - 1)
                                  : write_units(string_text(env->vm, string), encoding == UTF16, buffer, capacity - 1);
    }
    if (result)
        *result = length;
    return napi_ok;
}

#define STRING_READER(name, Pointer, encoding)                                                    \
    napi_status name(napi_env env, napi_value value, Pointer buf, size_t bufsize, size_t *result) \
    {                                                                                             \
        return read_string(env, encoding, value, buf, bufsize, result);                           \
    }

STRING_READER(napi_get_value_string_latin1, char *, LATIN1)
STRING_READER(napi_get_value_string_utf8, char *, UTF8)
STRING_READER(napi_get_value_string_utf16, char16_t *, UTF16)

napi_status napi_create_symbol(napi_env env, napi_value description, napi_value *result)
{
    ENTER(result);
    REQUIRE(!description || value_is_string(from_handle(description)), napi_string_expected);
    String *text = value_as_string(from_handle(description));
    if (text)
        string_text(env->vm, text); // A description must be flat.
    return give(env, value_from_cell(symbol_new(env->vm, text, 0)), result);
}

napi_status node_api_symbol_for(napi_env env, const char *utf8description, size_t length, napi_value *result)
{
    napi_status status = create_string(env, UTF8, utf8description, length, result);
    if (status != napi_ok)
        return status;
    Value symbols = value_from_cell(vm_intrinsic(env->vm, INTRINSIC_SYMBOL));
    Value symbol = ATTEMPT(value_invoke(env->vm, symbols, KEY(env->vm, "for"), ARGUMENTS(from_handle(*result))));
    return give(env, symbol, result);
}
