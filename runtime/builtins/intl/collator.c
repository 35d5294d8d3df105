// ECMA-402 10 Collator Objects
#include "runtime/builtins/intl/collator.h"

#include <unicode/ucol.h>

#include "runtime/builtins/intl/service.h"

static const ObjectClass collator_class = SERVICE_CLASS("Intl.Collator");

static const Choice sensitivities[] = {
    {"base", .code = UCOL_PRIMARY},
    {"accent", .code = UCOL_SECONDARY},
    {"case", .code = UCOL_PRIMARY},
    {"variant", .code = UCOL_TERTIARY},
    {NULL},
};

static Value collator_create(Vm *vm, Value new_target, Value locales, Value source, int variant)
{
    Options options;
    TRY(options_open(&options, vm, "Collator", locales, source, KEYWORDS("collation", "colnumeric", "colcasefirst")));
    bool is_for_search = option_resolve(&options, "usage", CHOICES({"sort"}, {"search", .code = true}), "sort")->code;
    option_read_keyword(&options, "collation", "collation");
    const char *collation = is_for_search ? NULL : locale_keyword(vm, &options.locale, "collation");
    option_set_keyword(&options, "collation", is_for_search ? "search" : NULL);
    int numeric = option_boolean(&options, "numeric");
    option_set_keyword(&options, "colnumeric", numeric == OPTION_ABSENT ? NULL : numeric ? "true" : "false");
    static const Choice case_orders[] = {{"upper"}, {"lower"}, {"false"}, {NULL}};
    const Choice *case_first = option_choice(&options, "caseFirst", case_orders, NULL);
    option_set_keyword(&options, "colcasefirst", case_first ? case_first->name : NULL);
    const Choice *sensitivity = option_resolve(&options, "sensitivity", sensitivities, "variant");
    int ignores_punctuation = option_boolean(&options, "ignorePunctuation");
    Value service = TRY(service_new(vm, &collator_class, new_target, INTRINSIC_COLLATOR_PROTOTYPE, &options));

    UErrorCode status = U_ZERO_ERROR;
    UCollator *collator = ucol_open(options.locale.id, &status);
    SERVICE_OWN(vm, value_as_cell(service), 0, collator, ucol_close);
    ucol_setAttribute(collator, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
    ucol_setAttribute(collator, UCOL_STRENGTH, sensitivity->code, &status);
    ucol_setAttribute(collator, UCOL_CASE_LEVEL, strcmp(sensitivity->name, "case") == 0 ? UCOL_ON : UCOL_OFF, &status);
    if (ignores_punctuation != OPTION_ABSENT)
        ucol_setAttribute(collator, UCOL_ALTERNATE_HANDLING, ignores_punctuation ? UCOL_SHIFTED : UCOL_NON_IGNORABLE,
                          &status);

    options_note(&options, "ignorePunctuation",
                 value_from_bool(ucol_getAttribute(collator, UCOL_ALTERNATE_HANDLING, &status) == UCOL_SHIFTED));
    options_note_text(&options, "collation", collation ? collation : "default");
    options_note(&options, "numeric",
                 value_from_bool(ucol_getAttribute(collator, UCOL_NUMERIC_COLLATION, &status) == UCOL_ON));
    UColAttributeValue first = ucol_getAttribute(collator, UCOL_CASE_FIRST, &status);
    options_note_text(&options, "caseFirst",
                      first == UCOL_UPPER_FIRST   ? "upper"
                      : first == UCOL_LOWER_FIRST ? "lower"
                                                  : "false");
    TRY(icu_check(vm, status));
    return service;
}

static Value collator_construct(Vm *vm, const Call *call)
{
    return collator_create(vm, call->new_target, call_argument(call, 0), call_argument(call, 1), 0);
}

static Value compare(Vm *vm, const Service *service, String *left_string, String *right_string)
{
    Text left = string_text(vm, left_string), right = string_text(vm, right_string);
    const UChar *left_units = left.wide ? left.utf16 : icu_text(vm, left);
    const UChar *right_units = right.wide ? right.utf16 : icu_text(vm, right);
    return value_from_int(
        ucol_strcoll(service->icu[0].handle, left_units, (int32_t)left.length, right_units, (int32_t)right.length));
}

Value collator_compare_for_method(Vm *vm, const Call *call, String *left, String *right)
{
    return compare(vm, value_as_cell(TRY(service_for_method(vm, call, 1, collator_create))), left, right);
}

static Value bound_compare(Vm *vm, const Call *call)
{
    Value left = TRY(convert_to_string(vm, call_argument(call, 0)));
    Value right = TRY(convert_to_string(vm, call_argument(call, 1)));
    return compare(vm, value_as_cell(call_captures(call)[0]), value_as_string(left), value_as_string(right));
}

static Value collator_get_compare(Vm *vm, const Call *call)
{
    static const Builtin row = BUILTIN_METHOD("", bound_compare, 2);
    return service_bound_function(vm, THIS_SERVICE(vm, call, &collator_class), &row);
}

static Value collator_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &collator_class));
}

static const Builtin collator_methods[] = {
    BUILTIN_METHOD("resolvedOptions", collator_resolved_options, 0),
    BUILTIN_GETTER("compare", collator_get_compare),
    BUILTIN_TO_STRING_TAG("Intl.Collator"),
    BUILTIN_END,
};

void collator_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = SERVICE_CONSTRUCTOR("Collator", collator, INTRINSIC_COLLATOR);
    service_install(vm, intl, &class);
}
