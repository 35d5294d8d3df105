#include "runtime/types/builtin_text.h"

static const BuiltinArgument key = {"unknown", ARGUMENT_KEY};
static const BuiltinArgument element = {"unknown", ARGUMENT_ELEMENT};
static const BuiltinArgument weak_key = {"object", ARGUMENT_KEY, true};
static const BuiltinArgument weak_element = {"object", ARGUMENT_ELEMENT, true};
static const BuiltinArgument unknown = {"unknown"};
static const BuiltinArgument string = {"string"};
static const BuiltinArgument match = {"RegExpExecArray"};
static const BuiltinArgument segment = {"Intl.SegmentData"};

// Iterators go by their interface, because only recent versions of TypeScript have `ArrayIterator` and its like.
static const BuiltinSpelling of_language[] = {
    {"Arguments", "IArguments"},
    {"Array", "Array", {&unknown}},
    {"ArrayIterator", "IterableIterator", {&unknown}},
    {"CallSite", "NodeJS.CallSite"},
    {"Collator", "Intl.Collator"},
    {"DateTimeFormat", "Intl.DateTimeFormat"},
    {"DisplayNames", "Intl.DisplayNames"},
    {"FinalizationRegistry", "FinalizationRegistry", {&unknown}},
    {"Intl", "Intl", .is_value = true},
    {"Iterator", "Iterator", {&unknown}},
    {"IteratorHelper", "IterableIterator", {&unknown}},
    {"ListFormat", "Intl.ListFormat"},
    {"Locale", "Intl.Locale"},
    {"Map", "Map", {&key, &element}},
    {"MapIterator", "IterableIterator", {&unknown}},
    {"NumberFormat", "Intl.NumberFormat"},
    {"PluralRules", "Intl.PluralRules"},
    {"Promise", "Promise", {&element}},
    {"Reflect", "Reflect", .is_value = true},
    {"RegExpStringIterator", "IterableIterator", {&match}},
    {"RelativeTimeFormat", "Intl.RelativeTimeFormat"},
    {"Segmenter", "Intl.Segmenter"},
    {"SegmenterStringIterator", "IterableIterator", {&segment}},
    {"Segments", "Intl.Segments"},
    {"Set", "Set", {&element}},
    {"SetIterator", "IterableIterator", {&unknown}},
    {"StringIterator", "IterableIterator", {&string}},
    {"WeakMap", "WeakMap", {&weak_key, &element}},
    {"WeakRef", "WeakRef", {&weak_element}},
    {"WeakSet", "WeakSet", {&weak_element}},
    {NULL},
};

static const BuiltinSpelling of_node[] = {
    {"Immediate", "NodeJS.Immediate"},
    {"Timeout", "NodeJS.Timeout"},
    {"process", "NodeJS.Process"},
    {NULL},
};

const BuiltinSpelling *builtin_spelling(const Profile *profile, const TypeClass *class)
{
    const ProfileScript *script = class->place.script ? profile_script_at(profile, class->place) : NULL;
    if (class->place.script && (!script || strncmp(script->url, "node:", strlen("node:")) != 0))
        return NULL;
    for (const BuiltinSpelling *spelling = script ? of_node : of_language; spelling->name; spelling++) {
        if (strcmp(spelling->class_name, class->name) == 0)
            return spelling;
    }
    return NULL;
}

unsigned builtin_argument_count(const BuiltinSpelling *spelling)
{
    unsigned count = 0;
    while (count < BUILTIN_ARGUMENT_LIMIT && spelling->arguments[count])
        count++;
    return count;
}

const Type *builtin_argument_type(const BuiltinArgument *argument, const Type *instance)
{
    if (argument->source == ARGUMENT_FIXED)
        return NULL;
    return argument->source == ARGUMENT_KEY ? instance->key : instance->element;
}
