// ECMA-402 8 The Intl Object. Installing it calls nothing of ICU's, so it costs no start-up time.
#include "runtime/builtins/intl/service.h"
#include "runtime/builtins/intl/supported_values.h"
#include "runtime/builtins/library.h"

static Value intl_get_canonical_locales(Vm *vm, const Call *call)
{
    return locale_list(vm, call_argument(call, 0));
}

void intl_install(Vm *vm)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("getCanonicalLocales", intl_get_canonical_locales, 1),
        BUILTIN_METHOD("supportedValuesOf", intl_supported_values_of, 1),
        BUILTIN_TO_STRING_TAG("Intl"),
        BUILTIN_END,
    };
    Object *intl = builtin_namespace_install(vm, "Intl", functions);
    date_time_format_install(vm, intl);
    number_format_install(vm, intl);
    collator_install(vm, intl);
    plural_rules_install(vm, intl);
    relative_time_format_install(vm, intl);
    list_format_install(vm, intl);
    locale_install(vm, intl);
    display_names_install(vm, intl);
    segmenter_install(vm, intl);
}
