#include "runtime/builtins/intl/locale_info.h"

#include <unicode/ucal.h>
#include <unicode/ucol.h>
#include <unicode/udatpg.h>

#include "runtime/builtins/intl/service.h"
#include "runtime/builtins/intl/supported_values.h"

static Value list_of_one(Vm *vm, const char *text)
{
    return value_from_cell(array_from_values(vm, (Value[]){value_from_cell(string_from_ascii(vm, text))}, 1));
}

// getCalendars ( ), and with a variant getCollations ( ).
static Value locale_get_keyword_values(Vm *vm, const Call *call)
{
    const Locale *locale = THIS_LOCALE(vm, call);
    const char *key = call_variant(call) ? "collation" : "calendar";
    const char *asked = locale_keyword(vm, locale, key);
    if (asked)
        return list_of_one(vm, asked);
    UErrorCode status = U_ZERO_ERROR;
    if (call_variant(call))
        return values_sorted(
            values_of_enumeration(vm, ucol_getKeywordValuesForLocale(key, locale->id, true, &status), key));
    return values_of_enumeration(vm, ucal_getKeywordValuesForLocale(key, locale->id, true, &status), key);
}

static Value locale_get_hour_cycles(Vm *vm, const Call *call)
{
    static const char *const names[] = {[UDAT_HOUR_CYCLE_11] = "h11",
                                        [UDAT_HOUR_CYCLE_12] = "h12",
                                        [UDAT_HOUR_CYCLE_23] = "h23",
                                        [UDAT_HOUR_CYCLE_24] = "h24"};
    const Locale *locale = THIS_LOCALE(vm, call);
    UErrorCode status = U_ZERO_ERROR;
    UDateTimePatternGenerator *generator = udatpg_open(locale->id, &status);
    UDateFormatHourCycle cycle = U_SUCCESS(status) ? udatpg_getDefaultHourCycle(generator, &status) : 0;
    udatpg_close(generator);
    TRY(icu_check(vm, status));
    return list_of_one(vm, locale_keyword(vm, locale, "hours") ?: names[cycle]);
}

static Value locale_get_numbering_systems(Vm *vm, const Call *call)
{
    Options options = {vm, "Locale", VALUE_UNDEFINED, .locale = *THIS_LOCALE(vm, call)};
    const char *name = locale_keyword(vm, &options.locale, "numbers") ?: option_numbering_system(&options);
    TRY(options_status(&options));
    return list_of_one(vm, name);
}

static Value locale_get_time_zones(Vm *vm, const Call *call)
{
    char region[ULOC_COUNTRY_CAPACITY + 1] = {0};
    UErrorCode status = U_ZERO_ERROR;
    uloc_getCountry(THIS_LOCALE(vm, call)->id, region, ULOC_COUNTRY_CAPACITY, &status);
    if (!*region)
        return VALUE_UNDEFINED;
    return values_sorted(values_of_enumeration(
        vm, ucal_openTimeZoneIDEnumeration(UCAL_ZONE_TYPE_CANONICAL, region, NULL, &status), NULL));
}

static Value locale_get_text_info(Vm *vm, const Call *call)
{
    bool is_right_to_left = uloc_isRightToLeft(THIS_LOCALE(vm, call)->id);
    Object *info = object_new(vm);
    object_put(vm, info, KEY(vm, "direction"), is_right_to_left ? LITERAL(vm, "rtl") : LITERAL(vm, "ltr"),
               ATTRIBUTES_DEFAULT);
    return value_from_cell(info);
}

// JavaScript counts days from Monday, and ICU from Sunday. With a variant it has `minimalDays`, as Node 20's getter
// does.
static Value locale_get_week_info(Vm *vm, const Call *call)
{
    enum { DAYS = 7 };
    const Locale *locale = THIS_LOCALE(vm, call);
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = ucal_open(u"UTC", -1, locale->id, UCAL_DEFAULT, &status);
    TRY(icu_check(vm, status));
    Array *weekend = array_new(vm, 0);
    for (int day = 1; day <= DAYS; day++) {
        if (ucal_getDayOfWeekType(calendar, day % DAYS + 1, &status) != UCAL_WEEKDAY)
            array_append(vm, weekend, value_from_int(day));
    }
    Object *info = object_new(vm);
    int first_day = (ucal_getAttribute(calendar, UCAL_FIRST_DAY_OF_WEEK) - 1) ?: DAYS;
    object_put(vm, info, KEY(vm, "firstDay"), value_from_int(first_day), ATTRIBUTES_DEFAULT);
    object_put(vm, info, KEY(vm, "weekend"), value_from_cell(weekend), ATTRIBUTES_DEFAULT);
    if (call_variant(call))
        object_put(vm, info, KEY(vm, "minimalDays"),
                   value_from_int(ucal_getAttribute(calendar, UCAL_MINIMAL_DAYS_IN_FIRST_WEEK)), ATTRIBUTES_DEFAULT);
    ucal_close(calendar);
    return value_from_cell(info);
}

// The methods are the standard's, and the getters Node's.
const Builtin locale_info_methods[] = {
    BUILTIN_METHOD("getCalendars", locale_get_keyword_values, 0),
    BUILTIN_METHOD("getCollations", locale_get_keyword_values, 0, .variant = true),
    BUILTIN_METHOD("getHourCycles", locale_get_hour_cycles, 0),
    BUILTIN_METHOD("getNumberingSystems", locale_get_numbering_systems, 0),
    BUILTIN_METHOD("getTextInfo", locale_get_text_info, 0),
    BUILTIN_METHOD("getTimeZones", locale_get_time_zones, 0),
    BUILTIN_METHOD("getWeekInfo", locale_get_week_info, 0),
    BUILTIN_GETTER("calendars", locale_get_keyword_values),
    BUILTIN_GETTER("collations", locale_get_keyword_values, .variant = true),
    BUILTIN_GETTER("hourCycles", locale_get_hour_cycles),
    BUILTIN_GETTER("numberingSystems", locale_get_numbering_systems),
    BUILTIN_GETTER("textInfo", locale_get_text_info),
    BUILTIN_GETTER("timeZones", locale_get_time_zones),
    BUILTIN_GETTER("weekInfo", locale_get_week_info, .variant = true),
    BUILTIN_END,
};
