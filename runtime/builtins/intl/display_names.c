// ECMA-402 12 DisplayNames Objects
#include <ctype.h>
#include <unicode/ucurr.h>
#include <unicode/udatpg.h>
#include <unicode/uldnames.h>
#include <unicode/ustring.h>

#include "runtime/builtins/intl/number_skeleton.h"
#include "runtime/builtins/intl/service.h"

enum { NAME_SIZE = 512 };
enum { LOCALE_NAMES, FIELD_NAMES }; // Their places in Service.icu.

typedef enum { OF_LANGUAGE, OF_REGION, OF_SCRIPT, OF_CURRENCY, OF_CALENDAR, OF_FIELD } Subject;
typedef enum { STYLE_LONG, STYLE_SHORT, STYLE_NARROW } Style;

typedef struct {
    Service service;
    Subject subject;
    Style style;
    bool falls_back_to_code;
} DisplayNames;

static const ObjectClass display_names_class = {"Intl.DisplayNames", sizeof(DisplayNames),
                                                .hooks = {.trace = service_trace, .finalize = service_finalize}};

static Value open_names(Vm *vm, DisplayNames *names, const char *locale, bool has_dialects)
{
    UDisplayContext contexts[] = {has_dialects ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
                                  names->style == STYLE_LONG ? UDISPCTX_LENGTH_FULL : UDISPCTX_LENGTH_SHORT,
                                  UDISPCTX_CAPITALIZATION_FOR_STANDALONE,
                                  names->falls_back_to_code ? UDISPCTX_SUBSTITUTE : UDISPCTX_NO_SUBSTITUTE};
    UErrorCode status = U_ZERO_ERROR;
    if (names->subject == OF_FIELD)
        SERVICE_OWN(vm, &names->service, FIELD_NAMES, udatpg_open(locale, &status), udatpg_close);
    else
        SERVICE_OWN(vm, &names->service, LOCALE_NAMES,
                    uldn_openForContext(locale, contexts, COUNT_OF(contexts), &status), uldn_close);
    TRY(icu_check(vm, status));
    return value_from_cell(names);
}

static Value display_names_construct(Vm *vm, const Call *call)
{
    static const Choice styles[] = {
        {"long", .code = STYLE_LONG}, {"short", .code = STYLE_SHORT}, {"narrow", .code = STYLE_NARROW}, {NULL}};
    static const Choice subjects[] = {{"language", .code = OF_LANGUAGE},
                                      {"region", .code = OF_REGION},
                                      {"script", .code = OF_SCRIPT},
                                      {"currency", .code = OF_CURRENCY},
                                      {"calendar", .code = OF_CALENDAR},
                                      {"dateTimeField", .code = OF_FIELD},
                                      {NULL}};
    static const Choice fallbacks[] = {{"code", .code = true}, {"none"}, {NULL}};
    static const Choice displays[] = {{"dialect", .code = true}, {"standard"}, {NULL}};
    TRY(builtin_require_new(vm, call));
    Options options;
    TRY(options_open(&options, vm, "DisplayNames", call_argument(call, 0), call_argument(call, 1), KEYWORDS(NULL)));
    Style style = option_resolve(&options, "style", styles, "long")->code;
    const Choice *subject = option_resolve(&options, "type", subjects, NULL);
    TRY(options_status(&options));
    if (!subject)
        return throw_type_error(vm, "Intl.DisplayNames needs the option 'type'");
    bool falls_back_to_code = option_resolve(&options, "fallback", fallbacks, "code")->code;
    const Choice *display = option_choice(&options, "languageDisplay", displays, "dialect");
    if (subject->code == OF_LANGUAGE)
        options_note_text(&options, "languageDisplay", display->name);
    DisplayNames *names = value_as_cell(
        TRY(service_new(vm, &display_names_class, call->new_target, INTRINSIC_DISPLAY_NAMES_PROTOTYPE, &options)));
    names->subject = subject->code;
    names->style = style;
    names->falls_back_to_code = falls_back_to_code;
    return open_names(vm, names, options.locale.id, display->code);
}

static Value throw_invalid_code(Vm *vm, const DisplayNames *names, const char *code)
{
    Value subject = object_peek_own(names->service.resolved, KEY(vm, "type"));
    return throw_range_error(vm, "Invalid %s code : %s", value_describe(vm, subject), code);
}

static Value name_of_field(Vm *vm, const DisplayNames *names, const char *code)
{
    static const Choice fields[] = {
        {"era", .code = UDATPG_ERA_FIELD},
        {"year", .code = UDATPG_YEAR_FIELD},
        {"quarter", .code = UDATPG_QUARTER_FIELD},
        {"month", .code = UDATPG_MONTH_FIELD},
        {"weekOfYear", .code = UDATPG_WEEK_OF_YEAR_FIELD},
        {"weekday", .code = UDATPG_WEEKDAY_FIELD},
        {"day", .code = UDATPG_DAY_FIELD},
        {"dayPeriod", .code = UDATPG_DAYPERIOD_FIELD},
        {"hour", .code = UDATPG_HOUR_FIELD},
        {"minute", .code = UDATPG_MINUTE_FIELD},
        {"second", .code = UDATPG_SECOND_FIELD},
        {"timeZoneName", .code = UDATPG_ZONE_FIELD},
    };
    static const UDateTimePGDisplayWidth widths[] = {UDATPG_WIDE, UDATPG_ABBREVIATED, UDATPG_NARROW};
    for (const Choice *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (strcmp(field->name, code) != 0)
            continue;
        UErrorCode status = U_ZERO_ERROR;
        UChar name[NAME_SIZE];
        int32_t length = udatpg_getFieldDisplayName(names->service.icu[FIELD_NAMES].handle, field->code,
                                                    widths[names->style], name, NAME_SIZE, &status);
        return icu_string(vm, name, length, status);
    }
    return throw_invalid_code(vm, names, code);
}

static Value name_of_currency(Vm *vm, const DisplayNames *names, const char *code)
{
    static const UCurrNameStyle styles[] = {UCURR_LONG_NAME, UCURR_SYMBOL_NAME, UCURR_NARROW_SYMBOL_NAME};
    char upper[CURRENCY_CODE_SIZE];
    if (!currency_code_read(code, upper))
        return throw_invalid_code(vm, names, code);
    UChar currency[CURRENCY_CODE_SIZE];
    u_charsToUChars(upper, currency, CURRENCY_CODE_SIZE);
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const UChar *name = ucurr_getName(currency, string_to_utf8(vm, names->service.locale_id, NULL),
                                      styles[names->style], NULL, &length, &status);
    // It gives back the code that it has no name for.
    return name == currency && !names->falls_back_to_code ? VALUE_UNDEFINED : icu_string(vm, name, length, status);
}

// Puts ICU's spelling of a language, a region, a script or a calendar in `id`.
static Value read_code(Vm *vm, const DisplayNames *names, Value given, const char *code, Locale *id)
{
    static const Subtag forms[] = {
        [OF_REGION] = SUBTAG_REGION, [OF_SCRIPT] = SUBTAG_SCRIPT, [OF_CALENDAR] = SUBTAG_TYPE};
    if (names->subject == OF_LANGUAGE) {
        TRY(locale_from_value(vm, given, id));
        return strchr(id->id, '@') ? throw_invalid_code(vm, names, code) : VALUE_UNDEFINED;
    }
    if (!subtag_is_valid(forms[names->subject], code) || strlen(code) >= sizeof id->id)
        return throw_invalid_code(vm, names, code);
    for (size_t index = 0; code[index]; index++) {
        bool is_capital = names->subject == OF_REGION || (names->subject == OF_SCRIPT && !index);
        id->id[index] = (char)(is_capital ? toupper(code[index]) : tolower(code[index]));
    }
    return VALUE_UNDEFINED;
}

static int32_t write_name(const DisplayNames *names, const char *id, UChar name[NAME_SIZE], UErrorCode *status)
{
    const ULocaleDisplayNames *source = names->service.icu[LOCALE_NAMES].handle;
    switch (names->subject) {
    case OF_LANGUAGE:
        return uldn_localeDisplayName(source, *id ? id : "und", name, NAME_SIZE, status);
    case OF_REGION:
        return uldn_regionDisplayName(source, id, name, NAME_SIZE, status);
    case OF_SCRIPT:
        return uldn_scriptDisplayName(source, id, name, NAME_SIZE, status);
    default:
        return uldn_keyValueDisplayName(source, "calendar", uloc_toLegacyType("calendar", id) ?: id, name, NAME_SIZE,
                                        status);
    }
}

static Value display_names_of(Vm *vm, const Call *call)
{
    const DisplayNames *names = (const DisplayNames *)THIS_SERVICE(vm, call, &display_names_class);
    Value given = TRY(convert_to_string(vm, call_argument(call, 0)));
    size_t size = 0;
    const char *code = string_to_utf8(vm, value_as_string(given), &size);
    if (size != strlen(code))
        return throw_invalid_code(vm, names, code);
    if (names->subject == OF_FIELD)
        return name_of_field(vm, names, code);
    if (names->subject == OF_CURRENCY)
        return name_of_currency(vm, names, code);
    Locale id = {0};
    TRY(read_code(vm, names, given, code, &id));
    UErrorCode status = U_ZERO_ERROR;
    UChar name[NAME_SIZE];
    int32_t length = write_name(names, id.id, name, &status);
    // These are the two ways in which ICU says that it has no name.
    return status == U_ILLEGAL_ARGUMENT_ERROR || !length ? VALUE_UNDEFINED : icu_string(vm, name, length, status);
}

static Value display_names_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &display_names_class));
}

static const Builtin display_names_methods[] = {
    BUILTIN_METHOD("resolvedOptions", display_names_resolved_options, 0),
    BUILTIN_METHOD("of", display_names_of, 1),
    BUILTIN_TO_STRING_TAG("Intl.DisplayNames"),
    BUILTIN_END,
};

void display_names_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = {BUILTIN_METHOD("DisplayNames", display_names_construct, 2),
                                       .intrinsic = INTRINSIC_DISPLAY_NAMES, .statics = service_statics,
                                       .methods = display_names_methods, .is_hidden = true};
    service_install(vm, intl, &class);
}
