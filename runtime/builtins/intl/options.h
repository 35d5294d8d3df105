// options.h: reading the `locales` and `options` of an Intl constructor, and noting what was resolved.
//
// Errors are sticky: once a read has thrown, the others do nothing and give their fallback. Ask
// options_status before acting on what was read.
#pragma once

#include "runtime/builtins/intl/locale.h"

typedef struct {
    Vm *vm;
    const char *owner; // "Collator", for messages.
    Value source;      // An object, or undefined.
    bool failed;
    Locale locale;    // For ICU: with the keywords that options set.
    Locale reported;  // For resolvedOptions: only with those that the tag asked for and got.
    Object *resolved; // What resolvedOptions copies.
} Options;

// One value that an option can have, and how ICU spells it. A table ends with a NULL name.
typedef struct {
    const char *name;
    const char *text;
    int code;
} Choice;

#define CHOICES(...) ((const Choice[]){__VA_ARGS__, {NULL}})
#define KEYWORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { OPTION_ABSENT = -1 };

// Chooses the locale, which keeps the `relevant` keywords, and notes it.
Value options_open(Options *options, Vm *vm, const char *owner, Value locales, Value source,
                   const char *const *relevant);

static inline Value options_status(const Options *options)
{
    return options->failed ? VALUE_EXCEPTION : VALUE_UNDEFINED;
}

Value option_get(Options *options, const char *name);
const char *option_string(Options *options, const char *name); // Or NULL.
int option_boolean(Options *options, const char *name);        // Or OPTION_ABSENT.
int option_number(Options *options, const char *name, int minimum, int maximum, int fallback);

// `fallback` is the name of a choice, or NULL to get NULL.
const Choice *option_choice(Options *options, const char *name, const Choice *choices, const char *fallback);
const Choice *option_match(Options *options, const char *name, const char *given, const Choice *choices);

// The same, and notes it.
const Choice *option_resolve(Options *options, const char *name, const Choice *choices, const char *fallback);

// An option that can also be given as a keyword of the locale, and then overrides it. `value` may be NULL.
void option_set_keyword(Options *options, const char *key, const char *value);
void option_read_keyword(Options *options, const char *name, const char *key);

// Reads `numberingSystem`, and returns the one that will be used.
const char *option_numbering_system(Options *options);
bool numbering_system_has_digits(const char *name);

// Throws a RangeError or, for the second, a TypeError, unless something has been thrown already.
PRINTF_LIKE(3, 4) void options_fail(Options *options, Intrinsic error, const char *format, ...);
#define options_out_of_range(options, ...) options_fail(options, INTRINSIC_RANGE_ERROR_PROTOTYPE, __VA_ARGS__)
#define options_mismatch(options, ...) options_fail(options, INTRINSIC_TYPE_ERROR_PROTOTYPE, __VA_ARGS__)

void options_note(Options *options, const char *name, Value value);
void options_note_text(Options *options, const char *name, const char *text);
