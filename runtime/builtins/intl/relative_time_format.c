// ECMA-402 18 RelativeTimeFormat Objects
#include <unicode/ureldatefmt.h>

#include "runtime/builtins/intl/number_format.h"

static const ObjectClass relative_time_format_class = SERVICE_CLASS("Intl.RelativeTimeFormat");

static Value relative_time_format_construct(Vm *vm, const Call *call)
{
    static const Choice styles[] = {{"long", .code = UDAT_STYLE_LONG},
                                    {"short", .code = UDAT_STYLE_SHORT},
                                    {"narrow", .code = UDAT_STYLE_NARROW},
                                    {NULL}};
    TRY(builtin_require_new(vm, call));
    Options options;
    TRY(options_open(&options, vm, "RelativeTimeFormat", call_argument(call, 0), call_argument(call, 1),
                     KEYWORDS("numbers")));
    const char *numbering_system = option_numbering_system(&options);
    int style = option_resolve(&options, "style", styles, "long")->code;
    option_resolve(&options, "numeric", CHOICES({"always"}, {"auto"}), "always");
    options_note_text(&options, "numberingSystem", numbering_system);
    Service *service = value_as_cell(TRY(service_new(vm, &relative_time_format_class, call->new_target,
                                                     INTRINSIC_RELATIVE_TIME_FORMAT_PROTOTYPE, &options)));
    UErrorCode status = U_ZERO_ERROR;
    UNumberFormat *numbers = unum_open(UNUM_DECIMAL, NULL, 0, options.locale.id, NULL, &status);
    TRY(icu_check(vm, status));
    unum_setAttribute(numbers, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO); // Polish has "1000".
    SERVICE_OWN(vm, service, 0,
                ureldatefmt_open(options.locale.id, numbers, style, UDISPCTX_CAPITALIZATION_NONE, &status),
                ureldatefmt_close);
    SERVICE_OWN(vm, service, 1, ureldatefmt_openResult(&status), ureldatefmt_closeResult);
    TRY(icu_check(vm, status));
    return value_from_cell(service);
}

// "day" or "days". NULL for anything else.
static const Choice *find_unit(const char *name)
{
    static const Choice units[] = {
        {"second", "seconds", UDAT_REL_UNIT_SECOND},    {"minute", "minutes", UDAT_REL_UNIT_MINUTE},
        {"hour", "hours", UDAT_REL_UNIT_HOUR},          {"day", "days", UDAT_REL_UNIT_DAY},
        {"week", "weeks", UDAT_REL_UNIT_WEEK},          {"month", "months", UDAT_REL_UNIT_MONTH},
        {"quarter", "quarters", UDAT_REL_UNIT_QUARTER}, {"year", "years", UDAT_REL_UNIT_YEAR},
    };
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        if (!strcmp(name, units[index].name) || !strcmp(name, units[index].text))
            return &units[index];
    }
    return NULL;
}

// format ( value, unit ), and with a variant formatToParts.
static Value relative_time_format_format(Vm *vm, const Call *call)
{
    Service *service = THIS_SERVICE(vm, call, &relative_time_format_class);
    double amount = value_as_number(TRY(convert_to_number(vm, call_argument(call, 0))));
    const char *name = string_to_utf8(vm, value_as_string(TRY(convert_to_string(vm, call_argument(call, 1)))), NULL);
    const Choice *unit = find_unit(name);
    if (!isfinite(amount))
        return throw_range_error(vm, "Value need to be finite number for Intl.RelativeTimeFormat.prototype.%s()",
                                 builtin_name(call));
    if (!unit)
        return throw_range_error(vm, "Invalid unit argument for Intl.RelativeTimeFormat.prototype.%s() '%s'",
                                 builtin_name(call), name);
    bool allows_words =
        value_strictly_equals(vm, object_peek_own(service->resolved, KEY(vm, "numeric")), LITERAL(vm, "auto"));
    UErrorCode status = U_ZERO_ERROR;
    UFormattedRelativeDateTime *result = service->icu[1].handle;
    (allows_words ? ureldatefmt_formatToResult : ureldatefmt_formatNumericToResult)(service->icu[0].handle, amount,
                                                                                    unit->code, result, &status);
    return formatted_to_value(vm, ureldatefmt_resultAsValue(result, &status),
                              call_variant(call) ? number_field_name : NULL, amount,
                              value_from_cell(string_from_ascii(vm, unit->name)), &status);
}

static Value relative_time_format_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &relative_time_format_class));
}

static const Builtin relative_time_format_methods[] = {
    BUILTIN_METHOD("resolvedOptions", relative_time_format_resolved_options, 0),
    BUILTIN_METHOD("format", relative_time_format_format, 2),
    BUILTIN_METHOD("formatToParts", relative_time_format_format, 2, .variant = true),
    BUILTIN_TO_STRING_TAG("Intl.RelativeTimeFormat"),
    BUILTIN_END,
};

void relative_time_format_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class =
        SERVICE_CONSTRUCTOR("RelativeTimeFormat", relative_time_format, INTRINSIC_RELATIVE_TIME_FORMAT);
    service_install(vm, intl, &class);
}
