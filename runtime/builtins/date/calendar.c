// Years here begin in March, which puts the leap day last. 400 years are an era of 146,097 days.
#include "runtime/builtins/date/calendar.h"

#include <math.h>

enum { DAYS_PER_ERA = 146097, DAYS_PER_CENTURY = 36524, DAYS_PER_FOUR_YEARS = 1461, DAYS_BEFORE_1970 = 719468 };

const char month_names[12][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
const char weekday_names[7][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};

static const int days_before_month[] = {0, 31, 61, 92, 122, 153, 184, 214, 245, 275, 306, 337, 366};

// Returns the quotient, rounded down, and leaves the remainder.
static int64_t divide(int64_t *amount, int64_t unit)
{
    int64_t quotient = *amount / unit - (*amount % unit < 0);
    *amount -= quotient * unit;
    return quotient;
}

// The same, where the last of four units is a day longer than the others.
static int64_t divide_in_four(int64_t *days, int64_t unit)
{
    int64_t quotient = MINIMUM(*days / unit, 3);
    *days -= quotient * unit;
    return quotient;
}

DateFields calendar_split(double time)
{
    DateFields fields;
    int64_t rest = (int64_t)time;
    int64_t days = divide(&rest, MS_PER_DAY);
    fields.at[DATE_HOUR] = (double)divide(&rest, MS_PER_HOUR);
    fields.at[DATE_MINUTE] = (double)divide(&rest, MS_PER_MINUTE);
    fields.at[DATE_SECOND] = (double)divide(&rest, MS_PER_SECOND);
    fields.at[DATE_MILLISECOND] = (double)rest;
    fields.at[DATE_WEEKDAY] = (double)((days % 7 + 11) % 7); // 1970 began on a Thursday.

    days += DAYS_BEFORE_1970;
    int64_t year = 400 * divide(&days, DAYS_PER_ERA);
    year += 100 * divide_in_four(&days, DAYS_PER_CENTURY);
    year += 4 * divide(&days, DAYS_PER_FOUR_YEARS);
    year += divide_in_four(&days, 365);
    int64_t month = days / 31;
    month += days >= days_before_month[month + 1];
    fields.at[DATE_DAY] = (double)(days - days_before_month[month] + 1);
    month += 2;
    fields.at[DATE_YEAR] = (double)(year + divide(&month, 12));
    fields.at[DATE_MONTH] = (double)month;
    return fields;
}

// Days from 1970 to the first of a month.
static int64_t days_to_month(int64_t year, int64_t month)
{
    month -= 2;
    year += divide(&month, 12);
    int64_t era = divide(&year, 400);
    return era * DAYS_PER_ERA + year * 365 + year / 4 - year / 100 + days_before_month[month] - DAYS_BEFORE_1970;
}

double calendar_join(const DateFields *fields)
{
    double at[DATE_WEEKDAY];
    for (DateField field = DATE_YEAR; field < DATE_WEEKDAY; field++)
        at[field] = trunc(fields->at[field]);
    if (!(fabs(at[DATE_YEAR]) < 1e12 && fabs(at[DATE_MONTH]) < 1e13))
        return NAN;
    double day = (double)days_to_month((int64_t)at[DATE_YEAR], (int64_t)at[DATE_MONTH]) + at[DATE_DAY] - 1;
    double time = at[DATE_HOUR] * MS_PER_HOUR + at[DATE_MINUTE] * MS_PER_MINUTE + at[DATE_SECOND] * MS_PER_SECOND +
                  at[DATE_MILLISECOND];
    double total = day * MS_PER_DAY + time;
    return isfinite(total) ? total : NAN;
}

double time_clip(double time)
{
    return fabs(time) <= MAX_TIME ? trunc(time) + 0.0 : NAN;
}
