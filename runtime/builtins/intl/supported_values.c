#include "runtime/builtins/intl/supported_values.h"

#include <unicode/ucal.h>
#include <unicode/ucol.h>
#include <unicode/ucurr.h>
#include <unicode/unumsys.h>

#include "runtime/builtins/intl/number_skeleton.h"

static bool is_offered(const char *key, const char *value)
{
    if (strcmp(key, "numbers") == 0)
        return numbering_system_has_digits(value);
    return strcmp(value, "standard") != 0 && strcmp(value, "search") != 0;
}

Value values_of_enumeration(Vm *vm, UEnumeration *values, const char *key)
{
    Array *array = array_new(vm, 0);
    for (const char *value; (value = uenum_next(values, NULL, &(UErrorCode){U_ZERO_ERROR}));) {
        const char *spelt = key ? uloc_toUnicodeLocaleType(key, value) : value;
        if (spelt && (!key || is_offered(key, value)))
            array_append(vm, array, value_from_cell(string_from_ascii(vm, spelt)));
    }
    uenum_close(values);
    return value_from_cell(array);
}

static int compare_values(const void *a, const void *b)
{
    return text_compare(string_flat_text(value_as_string(*(const Value *)a)),
                        string_flat_text(value_as_string(*(const Value *)b)));
}

Value values_sorted(Value array)
{
    Array *list = value_as_array(array);
    Value *values = list->object.elements;
    if (list->length)
        qsort(values, list->length, sizeof(Value), compare_values);
    return array;
}

static Value list_units(Vm *vm)
{
    Array *units = array_new(vm, 0);
    for (const char *unit = sanctioned_units + 1; *unit; unit = strchr(unit, ' ') + 1)
        array_append(vm, units, value_from_cell(string_new(vm, text_from_latin1(unit, strcspn(unit, " ")))));
    return value_from_cell(units);
}

static Value list_values(Vm *vm, String *key)
{
    UErrorCode status = U_ZERO_ERROR;
    if (string_equals_ascii(vm, key, "calendar"))
        return values_of_enumeration(vm, ucal_getKeywordValuesForLocale("calendar", "", false, &status), "calendar");
    if (string_equals_ascii(vm, key, "collation"))
        return values_of_enumeration(vm, ucol_getKeywordValues("collation", &status), "collation");
    if (string_equals_ascii(vm, key, "currency"))
        return values_of_enumeration(vm, ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, &status), NULL);
    if (string_equals_ascii(vm, key, "numberingSystem"))
        return values_of_enumeration(vm, unumsys_openAvailableNames(&status), "numbers");
    if (string_equals_ascii(vm, key, "timeZone"))
        return values_of_enumeration(
            vm, ucal_openTimeZoneIDEnumeration(UCAL_ZONE_TYPE_CANONICAL_LOCATION, NULL, NULL, &status), NULL);
    if (string_equals_ascii(vm, key, "unit"))
        return list_units(vm);
    return throw_range_error(vm, "Invalid key : %s", value_describe(vm, value_from_cell(key)));
}

// ECMA-402 8.3.2 Intl.supportedValuesOf ( key )
Value intl_supported_values_of(Vm *vm, const Call *call)
{
    String *key = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
    return values_sorted(TRY(list_values(vm, key)));
}
