// number_skeleton.h: the options of NumberFormat and PluralRules as an ICU number skeleton, such as
// "currency/EUR .00 rounding-mode-half-up". Both functions note what they resolve.
#pragma once

#include "runtime/builtins/intl/options.h"

void skeleton_for_number_format(Options *options, StringBuilder *skeleton);
void skeleton_for_plural_rules(Options *options, StringBuilder *skeleton);
