// date_pattern.h: the options of DateTimeFormat as an ICU date pattern, such as "M/d/y, h:mm a".
#pragma once

#include "runtime/builtins/intl/options.h"

enum { DATE_PATTERN_SIZE = 256 };

// Which fields to show if the options name none.
typedef enum { DEFAULTS_OF_CONSTRUCTOR, DEFAULTS_DATE, DEFAULTS_TIME, DEFAULTS_BOTH } DateDefaults;

// Reads the options about fields, styles and the hour cycle, and notes what the pattern shows.
Value date_pattern_from_options(Options *options, DateDefaults defaults, UChar pattern[DATE_PATTERN_SIZE]);
