// locale_info.h: what an Intl.Locale knows of its customs: weeks, calendars, the direction of text.
#pragma once

#include "runtime/builtins/intl/locale.h"

#define THIS_LOCALE(vm, call) (&((LocaleObject *)value_as_cell(TRY(builtin_receiver(vm, call, &locale_class))))->locale)

extern const Builtin locale_info_methods[];
