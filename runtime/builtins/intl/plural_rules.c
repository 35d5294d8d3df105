// ECMA-402 17 PluralRules Objects. A number's category depends on how it is written: "1 day", "1.0 days".
#include <unicode/upluralrules.h>

#include "runtime/builtins/intl/number_format.h"
#include "runtime/builtins/intl/number_skeleton.h"

enum { PLURAL_RULES = NUMBER_RANGE_RESULT + 1 };

static const ObjectClass plural_rules_class = SERVICE_CLASS("Intl.PluralRules");

static Value plural_rules_construct(Vm *vm, const Call *call)
{
    static const Choice types[] = {
        {"cardinal", .code = UPLURAL_TYPE_CARDINAL}, {"ordinal", .code = UPLURAL_TYPE_ORDINAL}, {NULL}};
    TRY(builtin_require_new(vm, call));
    Options options;
    TRY(options_open(&options, vm, "PluralRules", call_argument(call, 0), call_argument(call, 1), KEYWORDS(NULL)));
    UPluralType type = option_resolve(&options, "type", types, "cardinal")->code;
    StringBuilder skeleton = {.vm = vm};
    skeleton_for_plural_rules(&options, &skeleton);
    Service *service = value_as_cell(
        TRY(service_new(vm, &plural_rules_class, call->new_target, INTRINSIC_PLURAL_RULES_PROTOTYPE, &options)));
    UErrorCode status = U_ZERO_ERROR;
    SERVICE_OWN(vm, service, PLURAL_RULES, uplrules_openForType(options.locale.id, type, &status), uplrules_close);
    TRY(icu_check(vm, status));
    return number_formatter_open(vm, service, &options, &skeleton);
}

static Value plural_rules_select(Vm *vm, const Call *call)
{
    Service *service = THIS_SERVICE(vm, call, &plural_rules_class);
    double number = value_as_number(TRY(convert_to_number(vm, call_argument(call, 0))));
    UErrorCode status = U_ZERO_ERROR;
    UFormattedNumber *result = service->icu[NUMBER_RESULT].handle;
    unumf_formatDouble(service->icu[NUMBER_FORMATTER].handle, number, result, &status);
    UChar category[16];
    int32_t length =
        uplrules_selectFormatted(service->icu[PLURAL_RULES].handle, result, category, COUNT_OF(category), &status);
    return icu_string(vm, category, length, status);
}

static Value plural_rules_select_range(Vm *vm, const Call *call)
{
    Service *service = THIS_SERVICE(vm, call, &plural_rules_class);
    TRY(number_range_format(vm, service, call, (double[2]){0}));
    UErrorCode status = U_ZERO_ERROR;
    UChar category[16];
    int32_t length =
        uplrules_selectForRange(service->icu[PLURAL_RULES].handle, service->icu[NUMBER_RANGE_RESULT].handle, category,
                                COUNT_OF(category), &status);
    return icu_string(vm, category, length, status);
}

static Value plural_rules_resolved_options(Vm *vm, const Call *call)
{
    static const char *const order[] = {"zero", "one", "two", "few", "many", "other"};
    Service *service = THIS_SERVICE(vm, call, &plural_rules_class);
    Array *categories = array_new(vm, COUNT_OF(order));
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *keywords = uplrules_getKeywords(service->icu[PLURAL_RULES].handle, &status);
    for (size_t index = 0; index < COUNT_OF(order); index++) {
        uenum_reset(keywords, &status);
        for (const char *keyword; (keyword = uenum_next(keywords, NULL, &status));) {
            if (!strcmp(keyword, order[index]))
                array_append(vm, categories, value_from_cell(string_from_ascii(vm, keyword)));
        }
    }
    uenum_close(keywords);
    object_put(vm, service->resolved, KEY(vm, "pluralCategories"), value_from_cell(categories), ATTRIBUTES_DEFAULT);
    return service_resolved_options(vm, service);
}

static const Builtin plural_rules_methods[] = {
    BUILTIN_METHOD("resolvedOptions", plural_rules_resolved_options, 0),
    BUILTIN_METHOD("select", plural_rules_select, 1),
    BUILTIN_METHOD("selectRange", plural_rules_select_range, 2),
    BUILTIN_TO_STRING_TAG("Intl.PluralRules"),
    BUILTIN_END,
};

void plural_rules_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = SERVICE_CONSTRUCTOR("PluralRules", plural_rules, INTRINSIC_PLURAL_RULES);
    service_install(vm, intl, &class);
}
