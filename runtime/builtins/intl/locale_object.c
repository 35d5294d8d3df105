// ECMA-402 15 Locale Objects
#include <ctype.h>
#include <stdio.h>

#include "runtime/builtins/intl/locale_info.h"
#include "runtime/builtins/intl/service.h"

typedef int32_t (*IdReader)(const char *id, char *out, int32_t capacity, UErrorCode *status);

// By Subtag.
static const struct {
    const char *name;
    IdReader read;
} subtags[] = {{"language", uloc_getLanguage},
               {"script", uloc_getScript},
               {"region", uloc_getCountry},
               {"variants", uloc_getVariant}};

typedef enum {
    KEYWORD_CALENDAR,
    KEYWORD_COLLATION,
    KEYWORD_HOUR_CYCLE,
    KEYWORD_CASE_FIRST,
    KEYWORD_NUMERIC,
    KEYWORD_NUMBERING_SYSTEM
} Keyword;

static const struct {
    const char *name;
    const char *key;
    const Choice *choices;
} keywords[] = {
    [KEYWORD_CALENDAR] = {"calendar", "calendar"},
    [KEYWORD_COLLATION] = {"collation", "collation"},
    [KEYWORD_HOUR_CYCLE] = {"hourCycle", "hours", CHOICES({"h11"}, {"h12"}, {"h23"}, {"h24"})},
    [KEYWORD_CASE_FIRST] = {"caseFirst", "colcasefirst", CHOICES({"upper"}, {"lower"}, {"false"})},
    [KEYWORD_NUMERIC] = {"numeric", "colnumeric"},
    [KEYWORD_NUMBERING_SYSTEM] = {"numberingSystem", "numbers"},
};

// A part of an id, or the id with more or fewer parts. Empty if it has none.
static Locale read_id(IdReader read, const Locale *locale)
{
    Locale part = {0};
    read(locale->id, part.id, sizeof part.id - 1, &(UErrorCode){U_ZERO_ERROR});
    return part;
}

// As a tag spells it. Empty if there is none.
static Locale read_subtag(Subtag kind, const Locale *locale)
{
    Locale part = read_id(subtags[kind].read, locale);
    if (kind == SUBTAG_LANGUAGE && !*part.id)
        return (Locale){"und"};
    for (char *at = part.id; kind == SUBTAG_VARIANTS && *at; at++)
        *at = (char)(*at == '_' ? '-' : tolower(*at));
    return part;
}

// UpdateLanguageId
static Value apply_subtags(Options *options)
{
    Vm *vm = options->vm;
    StringBuilder tag = {.vm = vm};
    bool has_changed = false;
    for (Subtag kind = 0; kind < COUNT_OF(subtags); kind++) {
        const char *given = option_string(options, subtags[kind].name);
        if (given && !subtag_is_valid(kind, given))
            options_out_of_range(options, "Incorrect locale information provided");
        TRY(options_status(options));
        Locale own = read_subtag(kind, &options->locale);
        string_builder_append_ascii(&tag, kind && (given || *own.id) ? "-" : "");
        string_builder_append_ascii(&tag, given ?: own.id);
        has_changed |= given != NULL;
    }
    if (!has_changed)
        return VALUE_UNDEFINED;
    Locale old = options->locale;
    TRY(locale_from_value(vm, TRY(string_builder_finish(&tag)), &options->locale));
    strncat(options->locale.id, strchrnul(old.id, '@'), sizeof old.id - strlen(options->locale.id) - 1);
    return VALUE_UNDEFINED;
}

static void apply_keyword(Options *options, Keyword keyword)
{
    const char *name = keywords[keyword].name, *key = keywords[keyword].key;
    if (keyword == KEYWORD_NUMERIC) {
        int given = option_boolean(options, name);
        option_set_keyword(options, key, given == OPTION_ABSENT ? NULL : given ? "true" : "false");
    } else if (keywords[keyword].choices) {
        const Choice *given = option_choice(options, name, keywords[keyword].choices, NULL);
        option_set_keyword(options, key, given ? given->name : NULL);
    } else {
        option_read_keyword(options, name, key);
    }
}

static Value locale_object_new(Vm *vm, Value new_target, const Locale *locale)
{
    Value object = TRY(object_from_constructor(vm, &locale_class, new_target, INTRINSIC_LOCALE_PROTOTYPE));
    ((LocaleObject *)value_as_cell(object))->locale = *locale;
    return object;
}

static Value locale_construct(Vm *vm, const Call *call)
{
    TRY(builtin_require_new(vm, call));
    Value tag = call_argument(call, 0), source = call_argument(call, 1);
    if (!value_is_object(tag) && !value_is_string(tag))
        return throw_type_error(vm, "First argument to Intl.Locale constructor can't be empty or missing");
    Options options = {vm, "Locale", .resolved = object_new(vm)};
    TRY(locale_from_value(vm, tag, &options.locale));
    options.source = value_is_undefined(source) ? source : TRY(convert_to_object(vm, source));
    TRY(apply_subtags(&options));
    for (Keyword keyword = 0; keyword < COUNT_OF(keywords); keyword++)
        apply_keyword(&options, keyword);
    TRY(options_status(&options));
    return locale_object_new(vm, call->new_target, &options.locale);
}

static Value text_or_undefined(Vm *vm, const char *text)
{
    return text && *text ? value_from_cell(string_from_ascii(vm, text)) : VALUE_UNDEFINED;
}

static Value locale_get_subtag(Vm *vm, const Call *call)
{
    Locale part = read_subtag(call_variant(call), THIS_LOCALE(vm, call));
    return text_or_undefined(vm, part.id);
}

static Value locale_get_keyword(Vm *vm, const Call *call)
{
    const char *value = locale_keyword(vm, THIS_LOCALE(vm, call), keywords[call_variant(call)].key);
    if (call_variant(call) == KEYWORD_NUMERIC)
        return value_from_bool(value && strcmp(value, "true") == 0);
    return text_or_undefined(vm, value);
}

static Value locale_get_base_name(Vm *vm, const Call *call)
{
    Locale base = read_id(uloc_getBaseName, THIS_LOCALE(vm, call));
    return value_from_cell(locale_to_tag(vm, &base));
}

static Value locale_to_string(Vm *vm, const Call *call)
{
    return value_from_cell(locale_to_tag(vm, THIS_LOCALE(vm, call)));
}

// maximize ( ), and with a variant minimize ( ).
static Value locale_with_likely_subtags(Vm *vm, const Call *call)
{
    const Locale *own = THIS_LOCALE(vm, call);
    Locale base = read_id(uloc_getBaseName, own);
    // To ICU, an empty id is the default locale.
    Locale likely = read_id(uloc_addLikelySubtags, *base.id ? &base : &(Locale){"und"});
    if (call_variant(call))
        likely = read_id(uloc_minimizeSubtags, &likely);
    strncat(likely.id, strchrnul(own->id, '@'), sizeof likely.id - strlen(likely.id) - 1);
    return locale_object_new(vm, VALUE_UNDEFINED, &likely);
}

static const Builtin locale_methods[] = {
    BUILTIN_METHOD("toString", locale_to_string, 0),
    BUILTIN_METHOD("maximize", locale_with_likely_subtags, 0),
    BUILTIN_METHOD("minimize", locale_with_likely_subtags, 0, .variant = true),
    BUILTIN_GETTER("language", locale_get_subtag, .variant = SUBTAG_LANGUAGE),
    BUILTIN_GETTER("script", locale_get_subtag, .variant = SUBTAG_SCRIPT),
    BUILTIN_GETTER("region", locale_get_subtag, .variant = SUBTAG_REGION),
    BUILTIN_GETTER("variants", locale_get_subtag, .variant = SUBTAG_VARIANTS),
    BUILTIN_GETTER("baseName", locale_get_base_name),
    BUILTIN_GETTER("calendar", locale_get_keyword, .variant = KEYWORD_CALENDAR),
    BUILTIN_GETTER("caseFirst", locale_get_keyword, .variant = KEYWORD_CASE_FIRST),
    BUILTIN_GETTER("collation", locale_get_keyword, .variant = KEYWORD_COLLATION),
    BUILTIN_GETTER("hourCycle", locale_get_keyword, .variant = KEYWORD_HOUR_CYCLE),
    BUILTIN_GETTER("numeric", locale_get_keyword, .variant = KEYWORD_NUMERIC),
    BUILTIN_GETTER("numberingSystem", locale_get_keyword, .variant = KEYWORD_NUMBERING_SYSTEM),
    BUILTIN_TO_STRING_TAG("Intl.Locale"),
    BUILTIN_END,
};

void locale_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = {BUILTIN_METHOD("Locale", locale_construct, 1), .intrinsic = INTRINSIC_LOCALE,
                                       .methods = locale_methods, .is_hidden = true};
    service_install(vm, intl, &class);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_LOCALE_PROTOTYPE), locale_info_methods);
}
