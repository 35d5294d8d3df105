// calendar.h: time values to and from the proleptic Gregorian calendar (ECMA-262 21.4.1). It knows no time zone.
#pragma once

#include "runtime/base/compiler.h"

enum { MS_PER_SECOND = 1000, MS_PER_MINUTE = 60000, MS_PER_HOUR = 3600000, MS_PER_DAY = 86400000 };

#define MAX_TIME 8.64e15

// In the order of the constructor's parameters. Months count from 0, and days from 1.
typedef enum {
    DATE_YEAR,
    DATE_MONTH,
    DATE_DAY,
    DATE_HOUR,
    DATE_MINUTE,
    DATE_SECOND,
    DATE_MILLISECOND,
    DATE_WEEKDAY, // Only ever read.
    DATE_FIELD_COUNT,
} DateField;

typedef struct {
    double at[DATE_FIELD_COUNT];
} DateFields;

DateFields calendar_split(double time); // Of a finite time.

// MakeDate(MakeDay(...), MakeTime(...)). A field may be outside its range, or not finite.
double calendar_join(const DateFields *fields);

double time_clip(double time);

extern const char month_names[12][4];
extern const char weekday_names[7][4];
