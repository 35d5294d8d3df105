// profile_model.c: the words and the lifetime of a profile's plain data.
#include "runtime/types/profile_model.h"

const char *const profile_site_kind_names[] = {"this", "parameter", "assignment", "yield", "throw", "return"};
const char *const profile_state_names[] = {"uninitialized", "monomorphic", "polymorphic", "megamorphic"};
const char *const profile_function_kind_names[] = {"function", "arrow",       "method",      "getter",
                                                   "setter",   "constructor", "initializer", "script"};
const char *const profile_tier_names[] = {"interpreter", "baseline"};
const char *const profile_script_kind_names[] = {"script", "commonjs", "module"};

void profile_function_free(ProfileFunction *function)
{
    VECTOR_FOR_EACH (site, &function->sites)
        VECTOR_FREE(&site->observed);
    VECTOR_FOR_EACH (cache, &function->caches)
        VECTOR_FREE(&cache->shapes);
    VECTOR_FREE(&function->sites);
    VECTOR_FREE(&function->calls);
    VECTOR_FREE(&function->caches);
    VECTOR_FREE(&function->samples);
    VECTOR_FREE(&function->decisions);
}

void profile_script_free(ProfileScript *script)
{
    VECTOR_FOR_EACH (function, &script->functions)
        profile_function_free(function);
    VECTOR_FOR_EACH (original, &script->originals)
        free(original->source);
    VECTOR_FREE(&script->functions);
    VECTOR_FREE(&script->originals);
    free(script->source);
}

static void free_scripts(ProfileScripts *scripts)
{
    VECTOR_FOR_EACH (script, scripts)
        profile_script_free(script);
    VECTOR_FREE(scripts);
}

void profile_add_loss(Profile *profile, const char *sentence)
{
    size_t index = profile->lost.count;
    while (index && strcmp(profile->lost.items[index - 1], sentence) > 0)
        index--;
    if (index && strcmp(profile->lost.items[index - 1], sentence) == 0)
        return;
    VECTOR_PUSH(&profile->lost, NULL);
    const char **place = profile->lost.items + index;
    memmove(place + 1, place, (profile->lost.count - 1 - index) * sizeof *place);
    *place = type_table_name(&profile->types, sentence);
}

void profile_free(Profile *profile)
{
    VECTOR_FREE(&profile->lost);
    free_scripts(&profile->scripts);
    free_scripts(&profile->generated);
    type_table_free(&profile->types);
    *profile = (Profile){0};
}
