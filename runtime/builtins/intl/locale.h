// locale.h: language tags, and the choice of a locale that ICU has data for (ECMA-402 6.2 and 9.2).
#pragma once

#include <unicode/uloc.h>

#include "runtime/builtins/builtin.h"

typedef struct {
    char id[ULOC_FULLNAME_CAPACITY]; // In ICU's form: "de_CH@numbers=latn".
} Locale;

// An Intl.Locale.
typedef struct {
    Object object;
    Locale locale;
} LocaleObject;

extern const ObjectClass locale_class;

// Reads a tag or an Intl.Locale, or throws.
Value locale_from_value(Vm *vm, Value tag, Locale *locale);

typedef enum { SUBTAG_LANGUAGE, SUBTAG_SCRIPT, SUBTAG_REGION, SUBTAG_VARIANTS, SUBTAG_TYPE } Subtag;

// Whether it has the form that UTS 35 gives it. A type is the value of a keyword.
bool subtag_is_valid(Subtag kind, const char *text);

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
