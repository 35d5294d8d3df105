// ECMA-262 21.4 Date Objects, with Annex B's getYear, setYear and toGMTString.
#include "runtime/builtins/date/date.h"

#include <stdio.h>
#include <time.h>

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/date_parser.h"
#include "runtime/builtins/date/time_zone.h"
#include "runtime/builtins/library.h"

const ObjectClass date_class = {"Date", sizeof(Date)};

Date *date_new(Vm *vm, double time)
{
    Date *date = object_new_of_class(vm, &date_class, vm_intrinsic(vm, INTRINSIC_DATE_PROTOTYPE));
    date->time = time_clip(time);
    return date;
}

double date_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t milliseconds = now.tv_sec * MS_PER_SECOND + now.tv_nsec / 1000000;
    return (double)milliseconds;
}

static Value this_date(Vm *vm, const Call *call)
{
    if (UNLIKELY(!value_as_instance(call->receiver, &date_class)))
        return builtin_name(call)[0] == 'g' ? throw_type_error(vm, "this is not a Date object.") // V8's getters.
                                            : builtin_receiver(vm, call, &date_class);
    return call->receiver;
}

#define THIS_DATE(vm, call) ((Date *)value_as_cell(TRY(this_date(vm, call))))

// The variant of a getter or setter is a DateField with these.
enum { FIELD_MASK = 7, IN_UTC = 8, SHORT_YEAR = 16 };

// 21.4.1.30 MakeFullYear ( year )
static double full_year(double year)
{
    return year > -1 && year < 100 ? 1900 + trunc(year) : year;
}

// Converts the arguments into the fields from `first` to `last`. The first is required.
static Value read_fields(Vm *vm, const Call *call, DateField first, DateField last, DateFields *fields)
{
    for (uint32_t index = 0; first + index <= last && (!index || index < call->count); index++)
        fields->at[first + index] = value_as_number(TRY(convert_to_number(vm, call_argument(call, index))));
    return VALUE_UNDEFINED;
}

// For the constructor and Date.UTC. Not clipped yet.
static Value time_from_arguments(Vm *vm, const Call *call)
{
    DateFields fields = {.at[DATE_DAY] = 1};
    TRY(read_fields(vm, call, DATE_YEAR, DATE_MILLISECOND, &fields));
    fields.at[DATE_YEAR] = full_year(fields.at[DATE_YEAR]);
    return value_from_number(calendar_join(&fields));
}

static Value time_from_value(Vm *vm, Value value)
{
    const Date *date = value_as_instance(value, &date_class);
    if (date)
        return value_from_number(date->time);
    value = TRY(convert_to_primitive(vm, value, HINT_DEFAULT));
    if (value_is_string(value))
        return value_from_number(date_parse(vm, string_text(vm, value_as_string(value))));
    return convert_to_number(vm, value);
}

// 21.4.2.1 Date ( ...values )
static Value date_construct(Vm *vm, const Call *call)
{
    if (value_is_undefined(call->new_target))
        return value_from_cell(date_to_text(vm, date_now()));
    double time;
    if (call->count > 1)
        time = time_from_local(vm, value_as_number(TRY(time_from_arguments(vm, call))));
    else
        time = call->count ? value_as_number(TRY(time_from_value(vm, call->arguments[0]))) : date_now();
    Value date = TRY(object_from_constructor(vm, &date_class, call->new_target, INTRINSIC_DATE_PROTOTYPE));
    ((Date *)value_as_cell(date))->time = time_clip(time);
    return date;
}

static Value date_static_now(Vm *vm, const Call *call)
{
    return value_from_number(date_now());
}

static Value date_static_parse(Vm *vm, const Call *call)
{
    return time_from_value(vm, TRY(convert_to_string(vm, call_argument(call, 0))));
}

static Value date_static_utc(Vm *vm, const Call *call)
{
    return value_from_number(time_clip(value_as_number(TRY(time_from_arguments(vm, call)))));
}

static Value date_get_time(Vm *vm, const Call *call)
{
    return value_from_number(THIS_DATE(vm, call)->time);
}

static Value date_set_time(Vm *vm, const Call *call)
{
    Date *date = THIS_DATE(vm, call);
    date->time = time_clip(value_as_number(TRY(convert_to_number(vm, call_argument(call, 0)))));
    return value_from_number(date->time);
}

static Value date_get_time_zone_offset(Vm *vm, const Call *call)
{
    double time = THIS_DATE(vm, call)->time;
    return value_from_number((time - time_to_local(vm, time)) / MS_PER_MINUTE);
}

static Value date_get_field(Vm *vm, const Call *call)
{
    double time = THIS_DATE(vm, call)->time;
    if (isnan(time))
        return VALUE_NAN;
    int32_t how = call_variant(call);
    double field = calendar_split(how & IN_UTC ? time : time_to_local(vm, time)).at[how & FIELD_MASK];
    return value_from_int((int32_t)field - (how & SHORT_YEAR ? 1900 : 0));
}

// A setter takes as many fields as its `length`. Only the year's can mend an invalid date.
static Value date_set_fields(Vm *vm, const Call *call)
{
    Date *date = THIS_DATE(vm, call);
    int32_t how = call_variant(call);
    DateField first = how & FIELD_MASK;
    double time = how & IN_UTC ? date->time : time_to_local(vm, date->time);
    DateFields fields = calendar_split(isnan(time) ? 0 : time);
    TRY(read_fields(vm, call, first, first + ((NativeFunction *)call->callee)->builtin->length - 1, &fields));
    if (isnan(time) && first != DATE_YEAR)
        return VALUE_NAN;
    if (how & SHORT_YEAR)
        fields.at[DATE_YEAR] = full_year(fields.at[DATE_YEAR]);
    time = calendar_join(&fields);
    date->time = time_clip(how & IN_UTC ? time : time_from_local(vm, time));
    return value_from_number(date->time);
}

enum { SHOW_DAY = 32, SHOW_TIME = 64 };

#define FIELD(name) ((int)fields.at[DATE_##name])

// 21.4.4.41.2 DateString, TimeString and TimeZoneString, or with IN_UTC the format of toUTCString.
static String *format_time(Vm *vm, double time, int32_t how)
{
    if (isnan(time))
        return string_from_ascii(vm, "Invalid Date");
    double local = how & IN_UTC ? time : time_to_local(vm, time);
    DateFields fields = calendar_split(local);
    const char *weekday = weekday_names[FIELD(WEEKDAY)], *month = month_names[FIELD(MONTH)];
    char clock[48], day[48];
    snprintf(clock, sizeof clock, "%02d:%02d:%02d GMT", FIELD(HOUR), FIELD(MINUTE), FIELD(SECOND));
    if (how & IN_UTC)
        return string_format(vm, "%s, %02d %s %.4d %s", weekday, FIELD(DAY), month, FIELD(YEAR), clock);
    snprintf(day, sizeof day, "%s %s %02d %.4d", weekday, month, FIELD(DAY), FIELD(YEAR));
    if (!(how & SHOW_TIME))
        return string_from_ascii(vm, day);
    int minutes = (int)(fabs(local - time) / MS_PER_MINUTE);
    return string_format(vm, "%s%s%s%c%02d%02d (%s)", how & SHOW_DAY ? day : "", how & SHOW_DAY ? " " : "", clock,
                         local < time ? '-' : '+', minutes / 60, minutes % 60, time_zone_name(vm, time));
}

String *date_to_text(Vm *vm, double time)
{
    return format_time(vm, time, SHOW_DAY | SHOW_TIME);
}

static Value date_to_string(Vm *vm, const Call *call)
{
    return value_from_cell(format_time(vm, THIS_DATE(vm, call)->time, call_variant(call)));
}

// 21.4.4.36 Date.prototype.toISOString ( )
static Value date_to_iso_string(Vm *vm, const Call *call)
{
    double time = THIS_DATE(vm, call)->time;
    if (isnan(time))
        return throw_range_error(vm, "Invalid time value");
    DateFields fields = calendar_split(time);
    bool is_expanded = FIELD(YEAR) < 0 || FIELD(YEAR) > 9999;
    return value_from_cell(string_format(vm, "%s%.*d-%02d-%02dT%02d:%02d:%02d.%03dZ", FIELD(YEAR) > 9999 ? "+" : "",
                                         is_expanded ? 6 : 4, FIELD(YEAR), FIELD(MONTH) + 1, FIELD(DAY), FIELD(HOUR),
                                         FIELD(MINUTE), FIELD(SECOND), FIELD(MILLISECOND)));
}

// 21.4.4.37 Date.prototype.toJSON ( key )
static Value date_to_json(Vm *vm, const Call *call)
{
    Value object = TRY(convert_to_object(vm, call->receiver));
    Value time = TRY(convert_to_primitive(vm, object, HINT_NUMBER));
    if (value_is_number(time) && !isfinite(value_as_number(time)))
        return VALUE_NULL;
    return value_invoke(vm, object, KEY(vm, "toISOString"), NO_ARGUMENTS);
}

// 21.4.4.45 Date.prototype [ %Symbol.toPrimitive% ] ( hint )
static Value date_to_primitive(Vm *vm, const Call *call)
{
    if (!value_is_object(call->receiver))
        return throw_type_error(vm, "Method Date.prototype [ @@toPrimitive ] called on incompatible receiver %s",
                                value_describe(vm, call->receiver));
    Value hint = call_argument(call, 0);
    bool wants_number = value_strictly_equals(vm, hint, LITERAL(vm, "number"));
    if (!wants_number && !value_strictly_equals(vm, hint, LITERAL(vm, "default")) &&
        !value_strictly_equals(vm, hint, LITERAL(vm, "string")))
        return throw_type_error(vm, "Invalid hint: %s", value_describe(vm, hint));
    return ordinary_to_primitive(vm, value_as_object(call->receiver), wants_number ? HINT_NUMBER : HINT_STRING);
}

static const Builtin date_statics[] = {
    BUILTIN_METHOD("now", date_static_now, 0),
    BUILTIN_METHOD("parse", date_static_parse, 1),
    BUILTIN_METHOD("UTC", date_static_utc, 7),
    BUILTIN_END,
};

#define GETTERS(name, field)                                           \
    BUILTIN_METHOD("get" name, date_get_field, 0, .variant = (field)), \
        BUILTIN_METHOD("getUTC" name, date_get_field, 0, .variant = (field) | IN_UTC)

#define GETTERS_AND_SETTERS(name, field, count)                                                   \
    GETTERS(name, field), BUILTIN_METHOD("set" name, date_set_fields, count, .variant = (field)), \
        BUILTIN_METHOD("setUTC" name, date_set_fields, count, .variant = (field) | IN_UTC)

static const Builtin date_methods[] = {
    BUILTIN_METHOD("toString", date_to_string, 0, .variant = SHOW_DAY | SHOW_TIME),
    BUILTIN_METHOD("toDateString", date_to_string, 0, .variant = SHOW_DAY),
    BUILTIN_METHOD("toTimeString", date_to_string, 0, .variant = SHOW_TIME),
    BUILTIN_METHOD("toISOString", date_to_iso_string, 0),
    BUILTIN_METHOD("toUTCString", date_to_string, 0, .variant = IN_UTC),
    BUILTIN_ALIAS("toGMTString", "toUTCString"),
    GETTERS_AND_SETTERS("FullYear", DATE_YEAR, 3),
    GETTERS_AND_SETTERS("Month", DATE_MONTH, 2),
    GETTERS_AND_SETTERS("Date", DATE_DAY, 1),
    GETTERS_AND_SETTERS("Hours", DATE_HOUR, 4),
    GETTERS_AND_SETTERS("Minutes", DATE_MINUTE, 3),
    GETTERS_AND_SETTERS("Seconds", DATE_SECOND, 2),
    GETTERS_AND_SETTERS("Milliseconds", DATE_MILLISECOND, 1),
    GETTERS("Day", DATE_WEEKDAY),
    BUILTIN_METHOD("getTime", date_get_time, 0),
    BUILTIN_METHOD("setTime", date_set_time, 1),
    BUILTIN_METHOD("getTimezoneOffset", date_get_time_zone_offset, 0),
    BUILTIN_METHOD("valueOf", date_get_time, 0),
    BUILTIN_METHOD("getYear", date_get_field, 0, .variant = DATE_YEAR | SHORT_YEAR),
    BUILTIN_METHOD("setYear", date_set_fields, 1, .variant = DATE_YEAR | SHORT_YEAR),
    BUILTIN_METHOD("toJSON", date_to_json, 1),
    BUILTIN_METHOD(SYMBOL_TO_PRIMITIVE, date_to_primitive, 1, .attributes = BUILTIN_ATTRIBUTES(ATTRIBUTE_CONFIGURABLE)),
    BUILTIN_END,
};

void date_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Date", date_construct, 7),
        .intrinsic = INTRINSIC_DATE,
        .statics = date_statics,
        .methods = date_methods,
    };
    builtin_class_install(vm, &class);
}
