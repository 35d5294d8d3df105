#include "runtime/builtins/date/time_zone.h"

#include <time.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

#include "runtime/builtins/date/calendar.h"
#include "runtime/object/vm.h"

// No zone changes its offset and changes it back within this time.
#define SHORTEST_PERIOD (5.0 * MS_PER_DAY)

enum { NAME_SIZE = 128 };

typedef struct {
    bool is_loaded;
    uint32_t generation;
    double start; // `offset` holds from here to `end`.
    double end;
    double offset;
    char names[2][NAME_SIZE]; // Standard and daylight, once asked for.
} TimeZone;

static const Extension time_zone_extension = {sizeof(TimeZone)};

static TimeZone *time_zone(Vm *vm)
{
    TimeZone *zone = vm_extension(vm, &time_zone_extension);
    if (UNLIKELY(!zone->is_loaded)) {
        tzset();
        *zone = (TimeZone){true, zone->generation, INFINITY, -INFINITY, NAN};
    }
    return zone;
}

static struct tm look_up(double time)
{
    struct tm local = {0};
    localtime_r(&(time_t){(time_t)floor(time / MS_PER_SECOND)}, &local);
    return local;
}

static double offset_at(TimeZone *zone, double time)
{
    if (time >= zone->start && time <= zone->end)
        return zone->offset;
    double offset = (double)look_up(time).tm_gmtoff * MS_PER_SECOND;
    bool extends = offset == zone->offset && time > zone->start - SHORTEST_PERIOD && time < zone->end + SHORTEST_PERIOD;
    zone->start = extends ? MINIMUM(zone->start, time) : time;
    zone->end = extends ? MAXIMUM(zone->end, time) : time;
    return zone->offset = offset;
}

double time_to_local(Vm *vm, double time)
{
    return isnan(time) ? time : time + offset_at(time_zone(vm), time);
}

// A local time that is skipped or repeated takes the offset from before the change (ECMA-262 21.4.1.26).
double time_from_local(Vm *vm, double local)
{
    if (!(fabs(local) <= MAX_TIME + MS_PER_DAY))
        return NAN;
    TimeZone *zone = time_zone(vm);
    double before = offset_at(zone, local - MS_PER_DAY);
    double after = offset_at(zone, local + MS_PER_DAY);
    bool is_after = offset_at(zone, local - before) != before && offset_at(zone, local - after) == after;
    return local - (is_after ? after : before);
}

const char *time_zone_name(Vm *vm, double time)
{
    TimeZone *zone = time_zone(vm);
    bool is_daylight = look_up(time).tm_isdst > 0;
    char *name = zone->names[is_daylight];
    if (!*name) {
        UErrorCode status = U_ZERO_ERROR;
        UChar units[NAME_SIZE / 2];
        UCalendar *calendar = ucal_open(NULL, 0, "en", UCAL_GREGORIAN, &status);
        int32_t length = ucal_getTimeZoneDisplayName(calendar, is_daylight ? UCAL_DST : UCAL_STANDARD, "en", units,
                                                     COUNT_OF(units), &status);
        u_strToUTF8(name, NAME_SIZE, NULL, units, length, &status);
        ucal_close(calendar);
    }
    return name;
}

void time_zone_reset(Vm *vm)
{
    TimeZone *zone = vm_extension(vm, &time_zone_extension);
    zone->is_loaded = false;
    zone->generation++;
    UErrorCode status = U_ZERO_ERROR;
    UChar id[NAME_SIZE] = {0};
    ucal_getHostTimeZone(id, COUNT_OF(id) - 1, &status);
    ucal_setDefaultTimeZone(id, &status);
}

uint32_t time_zone_generation(Vm *vm)
{
    return time_zone(vm)->generation;
}
