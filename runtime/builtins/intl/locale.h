// locale.h: language tags, and the choice of a locale that ICU has data for (ECMA-402 6.2 and 9.2).
#pragma once

#include <unicode/uloc.h>

#include "runtime/builtins/builtin.h"

typedef struct {
    char id[ULOC_FULLNAME_CAPACITY]; // In ICU's form: "de_CH@numbers=latn".
} Locale;

// The environment's, or en_US under the C locale.
const char *locale_default(void);

// CanonicalizeLocaleList: an array of tags.
Value locale_list(Vm *vm, Value locales);

// The first of `locales` whether ICU knows it or not, or else the default.
Value locale_first(Vm *vm, Value locales, Locale *locale);

// The first tag in a locale_list that ICU has data for, or else the default. Of its keywords, only
// those in the NULL-terminated `relevant` are kept.
Locale locale_resolve(Vm *vm, Value list, const char *const *relevant);

String *locale_to_tag(Vm *vm, const Locale *locale);

// A keyword's value as tags spell it, or NULL.
const char *locale_keyword(Vm *vm, const Locale *locale, const char *key);

Value locale_supported_of(Vm *vm, const Call *call); // supportedLocalesOf
