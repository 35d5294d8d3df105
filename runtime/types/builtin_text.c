#include "runtime/types/builtin_text.h"

typedef struct {
    const char *name;
    const char *text;
} Spelling;

static const Spelling of_language[] = {
    {"Arguments", "IArguments"},
    {"Array", "unknown[]"},
    {"ArrayIterator", "ArrayIterator<unknown>"},
    {"CallSite", "NodeJS.CallSite"},
    {"Collator", "Intl.Collator"},
    {"DateTimeFormat", "Intl.DateTimeFormat"},
    {"DisplayNames", "Intl.DisplayNames"},
    {"FinalizationRegistry", "FinalizationRegistry<unknown>"},
    {"Intl", "typeof Intl"},
    {"Iterator", "IteratorObject<unknown>"},
    {"IteratorHelper", "IteratorObject<unknown>"},
    {"ListFormat", "Intl.ListFormat"},
    {"Locale", "Intl.Locale"},
    {"Map", "Map<%k, %e>"},
    {"MapIterator", "MapIterator<unknown>"},
    {"NumberFormat", "Intl.NumberFormat"},
    {"PluralRules", "Intl.PluralRules"},
    {"Promise", "Promise<%e>"},
    {"Reflect", "typeof Reflect"},
    {"RegExpStringIterator", "RegExpStringIterator<RegExpExecArray>"},
    {"RelativeTimeFormat", "Intl.RelativeTimeFormat"},
    {"Segmenter", "Intl.Segmenter"},
    {"SegmenterStringIterator", "Intl.SegmentIterator<Intl.SegmentData>"},
    {"Segments", "Intl.Segments"},
    {"Set", "Set<%e>"},
    {"SetIterator", "SetIterator<unknown>"},
    {"StringIterator", "StringIterator<string>"},
    {"WeakMap", "WeakMap<%K, %e>"},
    {"WeakRef", "WeakRef<%E>"},
    {"WeakSet", "WeakSet<%E>"},
    {NULL},
};

static const Spelling of_node[] = {
    {"Immediate", "NodeJS.Immediate"},
    {"Timeout", "NodeJS.Timeout"},
    {"process", "NodeJS.Process"},
    {NULL},
};

const char *builtin_instance_text(const Profile *profile, const TypeClass *class)
{
    const ProfileScript *script = class->place.script ? profile_script_at(profile, class->place) : NULL;
    if (class->place.script && (!script || strncmp(script->url, "node:", strlen("node:")) != 0))
        return NULL;
    const Spelling *spelling = script ? of_node : of_language;
    while (spelling->name && strcmp(spelling->name, class->name) != 0)
        spelling++;
    return spelling->text;
}
