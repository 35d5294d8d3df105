// unicode.c: the methods of String.prototype that know about characters: case, normalisation, order
// and well-formedness. ICU does the work for all but ASCII.
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "runtime/base/unicode.h"
#include "runtime/builtins/intl/collator.h"
#include "runtime/builtins/intl/service.h"
#include "runtime/builtins/string/string.h"

enum { TO_LOWER, TO_UPPER };

// The form of ICU's functions that write a string: they return its length even when it does not fit.
typedef int32_t (*Transform)(UChar *out, int32_t capacity, const UChar *in, int32_t length, const char *option,
                             UErrorCode *status);

static Value transform_text(Vm *vm, Text text, Transform transform, const char *option)
{
    const UChar *in = text.wide ? text.utf16 : icu_text(vm, text);
    for (int32_t capacity = (int32_t)text.length + 8;;) {
        UErrorCode status = U_ZERO_ERROR;
        UChar *out = bytes_new(vm, (size_t)capacity * sizeof(UChar));
        capacity = transform(out, capacity, in, (int32_t)text.length, option, &status);
        if (capacity > STRING_MAX_LENGTH || (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR))
            return throw_invalid_string_length(vm);
        if (U_SUCCESS(status))
            return value_from_cell(string_new(vm, text_from_utf16(out, capacity)));
    }
}

// VALUE_EMPTY unless the string is ASCII.
static Value change_ascii_case(Vm *vm, String *string, int direction)
{
    Text text = string_flat_text(string);
    if (!text_is_ascii(text))
        return VALUE_EMPTY;
    uint8_t first = direction == TO_UPPER ? 'a' : 'A';
    uint32_t same = 0;
    while (same < text.length && (uint8_t)(text.latin1[same] - first) >= 26)
        same++;
    if (same == text.length)
        return value_from_cell(string);
    if (text.length == 1)
        return value_from_cell(string_from_unit(vm, text.latin1[0] ^ 0x20));
    String *result = string_allocate(vm, text.length, false);
    uint8_t *units = (uint8_t *)result->units;
    for (uint32_t index = 0; index < text.length; index++)
        units[index] = text.latin1[index] ^ ((uint8_t)(text.latin1[index] - first) < 26 ? 0x20 : 0);
    return value_from_cell(result);
}

static Value change_case(Vm *vm, String *string, int direction, const char *locale)
{
    return transform_text(vm, string_flat_text(string), direction == TO_UPPER ? u_strToUpper : u_strToLower, locale);
}

// 22.1.3.28 String.prototype.toLowerCase ( ) and 22.1.3.30 toUpperCase ( )
static Value string_to_case(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    Value quick = change_ascii_case(vm, string, call_variant(call));
    return quick != VALUE_EMPTY ? quick : change_case(vm, string, call_variant(call), "");
}

// ECMA-402 20.1.2 String.prototype.toLocaleLowerCase ( [ locales ] ) and 20.1.3 toLocaleUpperCase
static Value string_to_locale_case(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    Locale locale;
    TRY(locale_first(vm, call_argument(call, 0), &locale));
    return change_case(vm, string, call_variant(call), locale.id);
}

// ECMA-402 20.1.1 String.prototype.localeCompare ( that [ , locales [ , options ] ] )
static Value string_locale_compare(Vm *vm, const Call *call)
{
    Value left = TRY(this_string(vm, call));
    Value right = TRY(convert_to_string(vm, call_argument(call, 0)));
    return collator_compare_for_method(vm, call, value_as_string(left), value_as_string(right));
}

static int32_t normalize(UChar *out, int32_t capacity, const UChar *in, int32_t length, const char *form,
                         UErrorCode *status)
{
    UNormalization2Mode mode = strchr(form, 'D') ? UNORM2_DECOMPOSE : UNORM2_COMPOSE;
    const UNormalizer2 *normalizer = unorm2_getInstance(NULL, strchr(form, 'K') ? "nfkc" : "nfc", mode, status);
    return unorm2_normalize(normalizer, in, length, out, capacity, status);
}

// 22.1.3.15 String.prototype.normalize ( [ form ] )
static Value string_normalize(Vm *vm, const Call *call)
{
    static const char forms[][5] = {"NFC", "NFD", "NFKC", "NFKD"};
    Value string = TRY(this_string(vm, call));
    Text text = string_flat_text(value_as_string(string));
    Value form = call_argument(call, 0);
    form = value_is_undefined(form) ? LITERAL(vm, "NFC") : TRY(convert_to_string(vm, form));
    for (size_t index = 0; index < COUNT_OF(forms); index++) {
        if (string_equals_ascii(vm, value_as_string(form), forms[index]))
            return text_is_ascii(text) ? string : transform_text(vm, text, normalize, forms[index]);
    }
    return throw_range_error(vm, "The normalization form should be one of NFC, NFD, NFKC, NFKD.");
}

// The index of the first lone surrogate from `index` on, or the length.
static uint32_t find_lone_surrogate(Text text, uint32_t index)
{
    while (text.wide && index < text.length) {
        uint32_t code_point = text_code_point_at(text, index);
        if (unit_is_surrogate(code_point))
            return index;
        index += code_point_unit_count(code_point);
    }
    return text.length;
}

// 22.1.3.10 String.prototype.isWellFormed ( )
static Value string_is_well_formed(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    return value_from_bool(find_lone_surrogate(text, 0) == text.length);
}

// 22.1.3.31 String.prototype.toWellFormed ( )
static Value string_to_well_formed(Vm *vm, const Call *call)
{
    Value string = TRY(this_string(vm, call));
    Text text = string_flat_text(value_as_string(string));
    uint32_t index = find_lone_surrogate(text, 0);
    if (index == text.length)
        return string;
    String *result = string_allocate(vm, text.length, true);
    uint16_t *units = (uint16_t *)result->units;
    text_copy(units, true, text);
    for (; index < text.length; index = find_lone_surrogate(text, index + 1))
        units[index] = 0xFFFD;
    return value_from_cell(result);
}

const Builtin string_unicode_methods[] = {
    BUILTIN_METHOD("isWellFormed", string_is_well_formed, 0),
    BUILTIN_METHOD("localeCompare", string_locale_compare, 1),
    BUILTIN_METHOD("normalize", string_normalize, 0),
    BUILTIN_METHOD("toLocaleLowerCase", string_to_locale_case, 0, .variant = TO_LOWER),
    BUILTIN_METHOD("toLocaleUpperCase", string_to_locale_case, 0, .variant = TO_UPPER),
    BUILTIN_METHOD("toLowerCase", string_to_case, 0, .variant = TO_LOWER),
    BUILTIN_METHOD("toUpperCase", string_to_case, 0, .variant = TO_UPPER),
    BUILTIN_METHOD("toWellFormed", string_to_well_formed, 0),
    BUILTIN_END,
};
