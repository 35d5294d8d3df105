// number_skeleton.h: the options of NumberFormat and PluralRules as an ICU number skeleton, such as
// "currency/EUR .00 rounding-mode-half-up". Both functions note what they resolve.
#pragma once

#include "runtime/builtins/intl/options.h"

void skeleton_for_number_format(Options *options, StringBuilder *skeleton);
void skeleton_for_plural_rules(Options *options, StringBuilder *skeleton);

// ECMA-402 6.6.2: the units that scripts may name, with a space on each side of each.
extern const char sanctioned_units[];

enum { CURRENCY_CODE_SIZE = 4 };

// Copies it in capitals. False unless it is three letters.
bool currency_code_read(const char *given, char code[CURRENCY_CODE_SIZE]);
