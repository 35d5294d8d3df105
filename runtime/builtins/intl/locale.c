#include "runtime/builtins/intl/locale.h"

#include <ctype.h>
#include <stdio.h>

const ObjectClass locale_class = {"Intl.Locale", sizeof(LocaleObject)};

static bool is_one_subtag(Subtag kind, const char *text, size_t length)
{
    size_t letters = 0, digits = 0;
    for (size_t index = 0; index < length; index++) {
        letters += (uint8_t)text[index] < 0x80 && isalpha(text[index]);
        digits += text[index] >= '0' && text[index] <= '9';
    }
    if (letters + digits != length || length < 2 || length > 8)
        return false;
    switch (kind) {
    case SUBTAG_LANGUAGE:
        return !digits && length != 4;
    case SUBTAG_SCRIPT:
        return !digits && length == 4;
    case SUBTAG_REGION:
        return length == 2 ? !digits : length == 3 && !letters;
    case SUBTAG_VARIANTS:
        return length > 4 || (length == 4 && isdigit(*text));
    default:
        return length > 2;
    }
}

bool subtag_is_valid(Subtag kind, const char *text)
{
    for (const char *dash; kind >= SUBTAG_VARIANTS && (dash = strchr(text, '-')); text = dash + 1) {
        if (!is_one_subtag(kind, text, (size_t)(dash - text)))
            return false;
    }
    return is_one_subtag(kind, text, strlen(text));
}

const char *locale_default(void)
{
    const char *id = uloc_getDefault();
    return !strcmp(id, "en_US_POSIX") || !strcmp(id, "c") ? "en_US" : id;
}

// False unless the whole string is a language tag.
static bool locale_from_tag(Vm *vm, Value tag, Locale *locale)
{
    size_t size;
    const char *text = string_to_utf8(vm, value_as_string(tag), &size);
    UErrorCode status = U_ZERO_ERROR;
    int32_t parsed = 0;
    *locale = (Locale){0};
    uloc_forLanguageTag(text, locale->id, sizeof locale->id - 1, &parsed, &status);
    size_t language = strcspn(text, "-");
    return U_SUCCESS(status) && (size_t)parsed == size && language > 1 && language != 4;
}

String *locale_to_tag(Vm *vm, const Locale *locale)
{
    char tag[2 * ULOC_FULLNAME_CAPACITY] = {0};
    uloc_toLanguageTag(locale->id, tag, sizeof tag - 1, false, &(UErrorCode){U_ZERO_ERROR});
    return atom_from_text(vm, text_from_ascii(tag));
}

Value locale_from_value(Vm *vm, Value tag, Locale *locale)
{
    if (!value_is_string(tag) && !value_is_object(tag))
        return throw_type_error(vm, "Language ID should be string or object.");
    const LocaleObject *object = value_as_instance(tag, &locale_class);
    if (object)
        *locale = object->locale;
    else if (!locale_from_tag(vm, TRY(convert_to_string(vm, tag)), locale))
        return throw_range_error(vm, "Incorrect locale information provided");
    return VALUE_UNDEFINED;
}

static Value append_tag(Vm *vm, Array *list, Value tag)
{
    Locale locale;
    TRY(locale_from_value(vm, tag, &locale));
    Value canonical = value_from_cell(locale_to_tag(vm, &locale));
    uint32_t index = 0;
    while (index < list->length && list->object.elements[index] != canonical)
        index++;
    if (index == list->length)
        array_append(vm, list, canonical);
    return value_from_cell(list);
}

Value locale_list(Vm *vm, Value locales)
{
    Array *list = array_new(vm, 0);
    if (value_is_undefined(locales))
        return value_from_cell(list);
    if (value_is_string(locales) || value_as_instance(locales, &locale_class))
        return append_tag(vm, list, locales);
    Object *object = value_as_object(TRY(convert_to_object(vm, locales)));
    int64_t length = value_as_integer(TRY(object_length(vm, object)));
    for (int64_t index = 0; index < length; index++) {
        TRY(vm_poll(vm));
        if (TRY(object_has_index(vm, object, index)) == VALUE_TRUE)
            TRY(append_tag(vm, list, TRY(object_get_index(vm, object, index))));
    }
    return value_from_cell(list);
}

Value locale_first(Vm *vm, Value locales, Locale *locale)
{
    Array *list = value_as_array(TRY(locale_list(vm, locales)));
    if (!list->length || !locale_from_tag(vm, list->object.elements[0], locale))
        snprintf(locale->id, sizeof locale->id, "%s", locale_default());
    return VALUE_UNDEFINED;
}

static bool has_data(const char *id)
{
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *available = uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES, &status);
    const char *next;
    while ((next = uenum_next(available, NULL, &status)) && strcmp(next, id) != 0)
        continue;
    uenum_close(available);
    return next != NULL;
}

// 9.2.3 LookupMatchingLocaleByPrefix: drops the keywords, then parts from the end until there is data.
static bool shorten_to_available(Locale *locale)
{
    for (char *end = strchrnul(locale->id, '@'); end; end = strrchr(locale->id, '_')) {
        *end = '\0';
        if (has_data(locale->id))
            return true;
    }
    return false;
}

const char *locale_keyword(Vm *vm, const Locale *locale, const char *key)
{
    char *value = bytes_new(vm, sizeof locale->id);
    if (uloc_getKeywordValue(locale->id, key, value, sizeof locale->id - 1, &(UErrorCode){U_ZERO_ERROR}) <= 0)
        return NULL;
    return uloc_toUnicodeLocaleType(key, value);
}

Locale locale_resolve(Vm *vm, Value list, const char *const *relevant)
{
    Locale wanted, found;
    for (uint32_t index = 0; index < value_as_array(list)->length; index++) {
        locale_from_tag(vm, value_as_object(list)->elements[index], &wanted);
        found = wanted;
        if (!shorten_to_available(&found))
            continue;
        for (const char *const *key = relevant; *key; key++) {
            const char *value = locale_keyword(vm, &wanted, *key);
            uloc_setKeywordValue(*key, value ? uloc_toLegacyType(*key, value) : NULL, found.id, sizeof found.id,
                                 &(UErrorCode){U_ZERO_ERROR});
        }
        return found;
    }
    snprintf(found.id, sizeof found.id, "%s", locale_default());
    return found;
}

Value locale_supported_of(Vm *vm, const Call *call)
{
    Array *list = value_as_array(TRY(locale_list(vm, call_argument(call, 0))));
    Array *supported = array_new(vm, list->length);
    for (uint32_t index = 0; index < list->length; index++) {
        Locale locale;
        if (locale_from_tag(vm, list->object.elements[index], &locale) && shorten_to_available(&locale))
            array_append(vm, supported, list->object.elements[index]);
    }
    return value_from_cell(supported);
}
