// ECMA-402 11 DateTimeFormat Objects, and the toLocale...String methods of Date.
#include <stdio.h>
#include <strings.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>
#include <unicode/ustring.h>

#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/date.h"
#include "runtime/builtins/date/time_zone.h"
#include "runtime/builtins/intl/date_pattern.h"
#include "runtime/builtins/intl/parts.h"

enum { ZONE_ID_SIZE = 64 };
enum { DATE_FORMATTER, DATE_FIELDS, RANGE_FORMATTER, RANGE_RESULT }; // Their places in Service.icu.

static const ObjectClass date_time_format_class = SERVICE_CLASS("Intl.DateTimeFormat");

// ICU's name for a zone that is given in any letter case, or as an offset such as +05:30.
static String *find_zone(Vm *vm, const char *given)
{
    if (*given == '+' || *given == '-')
        return string_format(vm, "GMT%s", given);
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *zones = ucal_openTimeZones(&status);
    const char *id;
    while ((id = uenum_next(zones, NULL, &status)) && strcasecmp(id, given) != 0)
        continue;
    String *found = string_from_ascii(vm, id ? id : "?");
    uenum_close(zones);
    return found;
}

// Puts ICU's name of the zone in `id`, and returns the one for scripts.
static Value read_time_zone(Options *options, UChar id[ZONE_ID_SIZE], bool *is_local)
{
    Vm *vm = options->vm;
    const char *given = option_string(options, "timeZone");
    TRY(options_status(options));
    UErrorCode status = U_ZERO_ERROR;
    *is_local = !given;
    UChar host[ZONE_ID_SIZE] = {0};
    if (!given)
        ucal_getDefaultTimeZone(host, ZONE_ID_SIZE - 1, &status);
    const UChar *wanted = given ? icu_text(vm, string_text(vm, find_zone(vm, given))) : host;
    int32_t length = ucal_getCanonicalTimeZoneID(wanted, -1, id, ZONE_ID_SIZE - 1, NULL, &status);
    if (U_FAILURE(status) && given)
        return throw_range_error(vm, "Invalid time zone specified: %s", given);
    String *name = string_new(vm, text_from_utf16(id, U_SUCCESS(status) ? length : 0));
    if (string_equals_ascii(vm, name, "Etc/UTC") || string_equals_ascii(vm, name, "Etc/GMT") ||
        string_equals_ascii(vm, name, "GMT"))
        return LITERAL(vm, "UTC");
    bool is_offset = given && (*given == '+' || *given == '-');
    return value_from_cell(is_offset ? string_slice(vm, name, strlen("GMT"), length) : name);
}

// JavaScript's calendar is Gregorian all the way back, where ICU's turns Julian in 1582.
static const char *adjust_calendar(UDateFormat *format, UErrorCode *status)
{
    UCalendar *calendar = ucal_clone(udat_getCalendar(format), status);
    const char *type = ucal_getType(calendar, status);
    ucal_setGregorianChange(calendar, -2 * MAX_TIME, &(UErrorCode){U_ZERO_ERROR}); // Other calendars refuse.
    if (calendar)
        udat_setCalendar(format, calendar);
    ucal_close(calendar);
    return type ? uloc_toUnicodeLocaleType("calendar", type) : "";
}

// The variant is the DateDefaults.
static Value date_time_format_create(Vm *vm, Value new_target, Value locales, Value source, int variant)
{
    Options options;
    TRY(options_open(&options, vm, "DateTimeFormat", locales, source, KEYWORDS("calendar", "hours", "numbers")));
    option_read_keyword(&options, "calendar", "calendar");
    options_note(&options, "calendar", VALUE_UNDEFINED); // Keeps its place in the order.
    options_note_text(&options, "numberingSystem", option_numbering_system(&options));
    UChar zone[ZONE_ID_SIZE] = {0}, pattern[DATE_PATTERN_SIZE];
    bool is_local = false;
    options_note(&options, "timeZone", TRY(read_time_zone(&options, zone, &is_local)));
    TRY(date_pattern_from_options(&options, variant, pattern));
    Service *service = value_as_cell(
        TRY(service_new(vm, &date_time_format_class, new_target, INTRINSIC_DATE_TIME_FORMAT_PROTOTYPE, &options)));
    service->has_local_zone = is_local;
    service->zone_generation = time_zone_generation(vm);

    UErrorCode status = U_ZERO_ERROR;
    UDateFormat *format =
        udat_open(UDAT_PATTERN, UDAT_PATTERN, options.locale.id, *zone ? zone : NULL, -1, pattern, -1, &status);
    TRY(icu_check(vm, status));
    SERVICE_OWN(vm, service, DATE_FORMATTER, format, udat_close);
    SERVICE_OWN(vm, service, DATE_FIELDS, ufieldpositer_open(&status), ufieldpositer_close);
    options_note_text(&options, "calendar", adjust_calendar(format, &status));
    TRY(icu_check(vm, status));
    return value_from_cell(service);
}

static Value date_time_format_construct(Vm *vm, const Call *call)
{
    return date_time_format_create(vm, call->new_target, call_argument(call, 0), call_argument(call, 1),
                                   DEFAULTS_OF_CONSTRUCTOR);
}

static const char *date_field_name(int32_t field)
{
    enum { RELATED_YEAR_FIELD = UDAT_TIMEZONE_ISO_LOCAL_FIELD + 1 }; // ICU keeps its name internal.
    static const char *const names[] = {
        [UDAT_ERA_FIELD] = "era",
        [UDAT_YEAR_FIELD] = "year",
        [UDAT_EXTENDED_YEAR_FIELD] = "year",
        [UDAT_YEAR_NAME_FIELD] = "yearName",
        [RELATED_YEAR_FIELD] = "relatedYear",
        [UDAT_MONTH_FIELD] = "month",
        [UDAT_STANDALONE_MONTH_FIELD] = "month",
        [UDAT_DATE_FIELD] = "day",
        [UDAT_DAY_OF_WEEK_FIELD] = "weekday",
        [UDAT_STANDALONE_DAY_FIELD] = "weekday",
        [UDAT_AM_PM_FIELD] = "dayPeriod",
        [UDAT_AM_PM_MIDNIGHT_NOON_FIELD] = "dayPeriod",
        [UDAT_FLEXIBLE_DAY_PERIOD_FIELD] = "dayPeriod",
        [UDAT_HOUR_OF_DAY0_FIELD] = "hour",
        [UDAT_HOUR_OF_DAY1_FIELD] = "hour",
        [UDAT_HOUR0_FIELD] = "hour",
        [UDAT_HOUR1_FIELD] = "hour",
        [UDAT_MINUTE_FIELD] = "minute",
        [UDAT_SECOND_FIELD] = "second",
        [UDAT_FRACTIONAL_SECOND_FIELD] = "fractionalSecond",
        [UDAT_TIMEZONE_FIELD] = "timeZoneName",
        [UDAT_TIMEZONE_GENERIC_FIELD] = "timeZoneName",
        [UDAT_TIMEZONE_LOCALIZED_GMT_OFFSET_FIELD] = "timeZoneName",
    };
    return field < (int32_t)COUNT_OF(names) && names[field] ? names[field] : "unknown";
}

static Value read_time(Vm *vm, Value date)
{
    double time = value_is_undefined(date) ? date_now() : time_clip(value_as_number(TRY(convert_to_number(vm, date))));
    return isnan(time) ? throw_range_error(vm, "Invalid time value") : value_from_number(time);
}

// ICU has a narrow space before AM and PM, which V8 leaves out of the string because programs broke on it.
static Value with_plain_spaces(Vm *vm, Text text)
{
    StringBuilder plain = {.vm = vm};
    for (uint32_t index = 0; index < text.length; index++)
        string_builder_append_unit(&plain, text_at(text, index) == 0x202F ? ' ' : text_at(text, index));
    return string_builder_finish(&plain);
}

// A copy of the formatter's calendar, set to `time`. Date has the system's rules for the local zone, which are updated,
// where ICU's are as old as the binary. If they differ, the calendar gets the system's offset.
static UCalendar *calendar_at(Vm *vm, const Service *service, double time, UErrorCode *status)
{
    UCalendar *calendar = ucal_clone(udat_getCalendar(service->icu[DATE_FORMATTER].handle), status);
    if (U_FAILURE(*status))
        return calendar;
    ucal_setMillis(calendar, time, status);
    if (!service->has_local_zone || service->zone_generation != time_zone_generation(vm))
        return calendar;
    int32_t offset = (int32_t)(time_to_local(vm, time) - time);
    if (offset != ucal_get(calendar, UCAL_ZONE_OFFSET, status) + ucal_get(calendar, UCAL_DST_OFFSET, status)) {
        int32_t seconds = abs(offset) / 1000;
        char name[ZONE_ID_SIZE];
        UChar id[ZONE_ID_SIZE];
        snprintf(name, sizeof name, "GMT%c%02d:%02d:%02d", offset < 0 ? '-' : '+', seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
        ucal_setTimeZone(calendar, u_uastrcpy(id, name), -1, status);
    }
    return calendar;
}

typedef enum { AS_TEXT, AS_PARTS, AS_RANGE_PARTS } Output;

static Value format_time(Vm *vm, const Service *service, Value date, Output output)
{
    double time = value_as_number(TRY(read_time(vm, date)));
    UErrorCode status = U_ZERO_ERROR;
    UChar units[2 * DATE_PATTERN_SIZE];
    UFieldPositionIterator *fields = service->icu[DATE_FIELDS].handle;
    UCalendar *calendar = calendar_at(vm, service, time, &status);
    int32_t length = udat_formatCalendarForFields(service->icu[DATE_FORMATTER].handle, calendar, units, COUNT_OF(units),
                                                  output == AS_TEXT ? NULL : fields, &status);
    ucal_close(calendar);
    TRY(icu_check(vm, status));
    if (output == AS_TEXT)
        return with_plain_spaces(vm, text_from_utf16(units, length));
    Parts parts = parts_start(vm, text_from_utf16(units, length));
    parts.is_range = output == AS_RANGE_PARTS;
    for (int32_t field, start, end; (field = ufieldpositer_next(fields, &start, &end)) >= 0;)
        parts_mark(&parts, start, end, date_field_name(field));
    return parts_finish(vm, &parts, VALUE_UNDEFINED);
}

static Value open_range_formatter(Vm *vm, Service *service)
{
    if (service->icu[RANGE_FORMATTER].handle)
        return VALUE_UNDEFINED;
    const UDateFormat *format = service->icu[DATE_FORMATTER].handle;
    UErrorCode status = U_ZERO_ERROR;
    UChar pattern[DATE_PATTERN_SIZE] = {0}, skeleton[DATE_PATTERN_SIZE] = {0}, zone[ZONE_ID_SIZE] = {0};
    udat_toPattern(format, false, pattern, DATE_PATTERN_SIZE - 1, &status);
    udatpg_getSkeleton(NULL, pattern, -1, skeleton, DATE_PATTERN_SIZE - 1, &status);
    ucal_getTimeZoneID(udat_getCalendar(format), zone, ZONE_ID_SIZE - 1, &status);
    const char *locale = string_to_utf8(vm, service->locale_id, NULL);
    SERVICE_OWN(vm, service, RANGE_FORMATTER, udtitvfmt_open(locale, skeleton, -1, zone, -1, &status), udtitvfmt_close);
    SERVICE_OWN(vm, service, RANGE_RESULT, udtitvfmt_openResult(&status), udtitvfmt_closeResult);
    return icu_check(vm, status);
}

// With copies of the formatter's calendar, which adjust_calendar has set.
static const UFormattedValue *format_range(Vm *vm, const Service *service, const double times[2], UErrorCode *status)
{
    UCalendar *ends[2] = {calendar_at(vm, service, times[0], status), calendar_at(vm, service, times[1], status)};
    // ICU wants both ends in one zone.
    if (U_SUCCESS(*status) && !ucal_equivalentTo(ends[0], ends[1])) {
        UChar zone[ZONE_ID_SIZE] = {0};
        ucal_getTimeZoneID(ends[0], zone, ZONE_ID_SIZE - 1, status);
        ucal_setTimeZone(ends[1], zone, -1, status);
    }
    UFormattedDateInterval *result = service->icu[RANGE_RESULT].handle;
    udtitvfmt_formatCalendarToResult(service->icu[RANGE_FORMATTER].handle, ends[0], ends[1], result, status);
    ucal_close(ends[0]);
    ucal_close(ends[1]);
    return udtitvfmt_resultAsValue(result, status);
}

static bool has_two_ends(const UFormattedValue *formatted, UErrorCode *status)
{
    UConstrainedFieldPosition *position = ucfpos_open(status);
    ucfpos_constrainCategory(position, UFIELD_CATEGORY_DATE_INTERVAL_SPAN, status);
    bool is_found = ufmtval_nextPosition(formatted, position, status);
    ucfpos_close(position);
    return is_found;
}

static const char *range_field_name(int32_t category, int32_t field, double number)
{
    return category == UFIELD_CATEGORY_DATE ? date_field_name(field) : NULL;
}

// formatRange ( startDate, endDate ) and formatRangeToParts. The variant is the Output.
static Value date_time_format_range(Vm *vm, const Call *call)
{
    Service *service = THIS_SERVICE(vm, call, &date_time_format_class);
    TRY(require_range(vm, call, "startDate", "endDate"));
    Value start = TRY(convert_to_number(vm, call->arguments[0]));
    Value end = TRY(convert_to_number(vm, call->arguments[1]));
    double times[2];
    times[0] = value_as_number(TRY(read_time(vm, start)));
    times[1] = value_as_number(TRY(read_time(vm, end)));
    TRY(open_range_formatter(vm, service));
    UErrorCode status = U_ZERO_ERROR;
    const UFormattedValue *formatted = format_range(vm, service, times, &status);
    TRY(icu_check(vm, status));
    if (!has_two_ends(formatted, &status))
        return format_time(vm, service, start, call_variant(call));
    return formatted_range_to_value(vm, formatted, call_variant(call) == AS_TEXT ? NULL : range_field_name, times,
                                    &status);
}

static Value bound_format(Vm *vm, const Call *call)
{
    return format_time(vm, value_as_cell(call_captures(call)[0]), call_argument(call, 0), AS_TEXT);
}

static Value date_time_format_get_format(Vm *vm, const Call *call)
{
    static const Builtin row = BUILTIN_METHOD("", bound_format, 1);
    return service_bound_function(vm, THIS_SERVICE(vm, call, &date_time_format_class), &row);
}

static Value date_time_format_to_parts(Vm *vm, const Call *call)
{
    return format_time(vm, THIS_SERVICE(vm, call, &date_time_format_class), call_argument(call, 0), AS_PARTS);
}

static Value date_time_format_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &date_time_format_class));
}

// 20.4.1 Date.prototype.toLocaleString ( [ locales [ , options ] ] ) and its two siblings.
static Value date_to_locale_string(Vm *vm, const Call *call)
{
    double time = ((Date *)value_as_cell(TRY(builtin_receiver(vm, call, &date_class))))->time;
    if (isnan(time))
        return LITERAL(vm, "Invalid Date");
    Service *service = value_as_cell(TRY(service_for_method(vm, call, 0, date_time_format_create)));
    return format_time(vm, service, value_from_number(time), AS_TEXT);
}

static const Builtin date_time_format_methods[] = {
    BUILTIN_METHOD("resolvedOptions", date_time_format_resolved_options, 0),
    BUILTIN_METHOD("formatToParts", date_time_format_to_parts, 1),
    BUILTIN_METHOD("formatRange", date_time_format_range, 2, .variant = AS_TEXT),
    BUILTIN_METHOD("formatRangeToParts", date_time_format_range, 2, .variant = AS_RANGE_PARTS),
    BUILTIN_GETTER("format", date_time_format_get_format),
    BUILTIN_TO_STRING_TAG("Intl.DateTimeFormat"),
    BUILTIN_END,
};

static const Builtin date_locale_methods[] = {
    BUILTIN_METHOD("toLocaleString", date_to_locale_string, 0, .variant = DEFAULTS_BOTH),
    BUILTIN_METHOD("toLocaleDateString", date_to_locale_string, 0, .variant = DEFAULTS_DATE),
    BUILTIN_METHOD("toLocaleTimeString", date_to_locale_string, 0, .variant = DEFAULTS_TIME),
    BUILTIN_END,
};

void date_time_format_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class =
        SERVICE_CONSTRUCTOR("DateTimeFormat", date_time_format, INTRINSIC_DATE_TIME_FORMAT);
    service_install(vm, intl, &class);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_DATE_PROTOTYPE), date_locale_methods);
}
