// type_profile_model.c: the lifetime of a profile's plain data, and the hash that finds a function again.
#include "runtime/include/profile_model.h"

uint32_t profile_text_hash(Text text)
{
    uint32_t hash = 2166136261U;
    for (uint32_t index = 0; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (unit != '\r')
            hash = (hash ^ unit) * 16777619U;
    }
    return hash;
}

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

void profile_free(Profile *profile)
{
    VECTOR_FOR_EACH (script, &profile->scripts) {
        VECTOR_FOR_EACH (function, &script->functions)
            profile_function_free(function);
        VECTOR_FOR_EACH (original, &script->originals)
            free(original->source);
        VECTOR_FREE(&script->functions);
        VECTOR_FREE(&script->originals);
        free(script->source);
    }
    VECTOR_FREE(&profile->scripts);
    type_table_free(&profile->types);
    *profile = (Profile){0};
}
