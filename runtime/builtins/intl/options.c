#include "runtime/builtins/intl/options.h"

#include <unicode/unumsys.h>

#include "runtime/base/buffer.h"
#include "runtime/include/type_profile.h"

Value options_open(Options *options, Vm *vm, const char *owner, Value locales, Value source,
                   const char *const *relevant)
{
    Locale locale = locale_resolve(vm, TRY(locale_list(vm, locales)), relevant);
    if (!value_is_undefined(source))
        source = TRY(convert_to_object(vm, source));
    *options = (Options){vm, owner, source, .locale = locale, .reported = locale, .resolved = object_new(vm)};
    options_note(options, "locale", value_from_cell(locale_to_tag(vm, &locale)));
    option_choice(options, "localeMatcher", CHOICES({"lookup"}, {"best fit"}), NULL); // Here they are the same.
    return options_status(options);
}

void options_fail(Options *options, Intrinsic error, const char *format, ...)
{
    if (options->failed)
        return;
    CLEANUP(buffer_free) Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    throw_error(options->vm, error, "%s", buffer_string(&message));
    options->failed = true;
}

static Value undefined_if_thrown(Options *options, Value value)
{
    options->failed |= value_is_exception(value);
    return options->failed ? VALUE_UNDEFINED : value;
}

Value option_get(Options *options, const char *name)
{
    if (options->failed || value_is_undefined(options->source))
        return VALUE_UNDEFINED;
    return undefined_if_thrown(options, value_get(options->vm, options->source, key_from_ascii(options->vm, name)));
}

static Value option_converted(Options *options, const char *name, Value (*convert)(Vm *vm, Value value))
{
    Value value = option_get(options, name);
    return value_is_undefined(value) ? value : undefined_if_thrown(options, convert(options->vm, value));
}

const char *option_string(Options *options, const char *name)
{
    Value value = option_converted(options, name, convert_to_string);
    size_t size = 0;
    const char *text = value_is_undefined(value) ? NULL : string_to_utf8(options->vm, value_as_string(value), &size);
    if (text && strlen(text) != size)
        options_out_of_range(options, "Invalid %s : it has a null character", name);
    return text;
}

int option_boolean(Options *options, const char *name)
{
    Value value = option_get(options, name);
    return value_is_undefined(value) ? OPTION_ABSENT : value_is_truthy(value);
}

int option_number(Options *options, const char *name, int minimum, int maximum, int fallback)
{
    Value value = option_converted(options, name, convert_to_number);
    if (value_is_undefined(value))
        return fallback;
    if (value_as_number(value) >= minimum && value_as_number(value) <= maximum)
        return (int)value_as_number(value);
    options_out_of_range(options, "%s value is out of range.", name);
    return fallback;
}

const Choice *option_match(Options *options, const char *name, const char *given, const Choice *choices)
{
    for (const Choice *choice = choices; choice->name; choice++) {
        if (!strcmp(choice->name, given))
            return choice;
    }
    options_out_of_range(options, "Value %s out of range for Intl.%s options property %s", given, options->owner, name);
    return choices;
}

const Choice *option_choice(Options *options, const char *name, const Choice *choices, const char *fallback)
{
    const char *given = option_string(options, name);
    return given || fallback ? option_match(options, name, given ? given : fallback, choices) : NULL;
}

const Choice *option_resolve(Options *options, const char *name, const Choice *choices, const char *fallback)
{
    const Choice *choice = option_choice(options, name, choices, fallback);
    if (choice)
        options_note_text(options, name, choice->name);
    return choice;
}

// For ICU. The tag that is reported loses the keyword.
static void replace_keyword(Options *options, const char *key, const char *value)
{
    UErrorCode status = U_ZERO_ERROR;
    uloc_setKeywordValue(key, value ? uloc_toLegacyType(key, value) : NULL, options->locale.id,
                         sizeof options->locale.id, &status);
    uloc_setKeywordValue(key, NULL, options->reported.id, sizeof options->reported.id, &status);
    options_note(options, "locale", value_from_cell(locale_to_tag(options->vm, &options->reported)));
}

void option_set_keyword(Options *options, const char *key, const char *value)
{
    const char *asked = locale_keyword(options->vm, &options->locale, key);
    if (value && (!asked || strcmp(asked, value) != 0))
        replace_keyword(options, key, value);
}

// An option that has the form of a keyword's value, or NULL.
static const char *option_type(Options *options, const char *name)
{
    const char *value = option_string(options, name);
    if (value && !subtag_is_valid(SUBTAG_TYPE, value))
        options_out_of_range(options, "Invalid %s : %s", name, value);
    return options->failed ? NULL : value;
}

void option_read_keyword(Options *options, const char *name, const char *key)
{
    option_set_keyword(options, key, option_type(options, name));
}

bool numbering_system_has_digits(const char *name)
{
    UErrorCode status = U_ZERO_ERROR;
    UNumberingSystem *system = unumsys_openByName(name, &status);
    bool has_digits = U_SUCCESS(status) && !unumsys_isAlgorithmic(system);
    unumsys_close(system);
    return has_digits;
}

// One that ICU does not know, or that has no plain digits, is ignored.
const char *option_numbering_system(Options *options)
{
    const char *given = option_type(options, "numberingSystem");
    const char *asked = locale_keyword(options->vm, &options->locale, "numbers");
    if (given && numbering_system_has_digits(given))
        option_set_keyword(options, "numbers", given);
    else if (asked && !numbering_system_has_digits(asked))
        replace_keyword(options, "numbers", NULL);
    UErrorCode status = U_ZERO_ERROR;
    UNumberingSystem *system = unumsys_open(options->locale.id, &status);
    const char *name = "latn";
    if (U_SUCCESS(status))
        name = string_to_utf8(options->vm, string_from_ascii(options->vm, unumsys_getName(system)), NULL);
    unumsys_close(system);
    return name;
}

void options_note(Options *options, const char *name, Value value)
{
    type_profile_note_key(options->vm, name);
    object_put(options->vm, options->resolved, key_from_ascii(options->vm, name), value, ATTRIBUTES_DEFAULT);
}

void options_note_text(Options *options, const char *name, const char *text)
{
    options_note(options, name, value_from_cell(string_from_utf8(options->vm, text, strlen(text))));
}
