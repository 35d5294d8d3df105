// profile_queries.c: questions that clients ask of a profile.
#include "runtime/types/profile_queries.h"

const ProfileScript *profile_script_at(const Profile *profile, Place place)
{
    return place.script && place.script <= profile->scripts.count ? &profile->scripts.items[place.script - 1] : NULL;
}

const ProfileFunction *profile_function_at(const Profile *profile, Place place)
{
    const ProfileScript *script = profile_script_at(profile, place);
    if (!script)
        return NULL;
    size_t low = 0;
    for (size_t high = script->functions.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (script->functions.items[middle].start < place.offset)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < script->functions.count && script->functions.items[low].start == place.offset; low++) {
        if (profile_function_is_written(&script->functions.items[low]))
            return &script->functions.items[low];
    }
    return NULL;
}

bool profile_function_is_written(const ProfileFunction *function)
{
    return function->kind != PROFILE_FUNCTION_SCRIPT && function->kind != PROFILE_FUNCTION_INITIALIZER;
}

typedef VECTOR(const Type *) Types;

static void collect_observed(Types *types, const ProfileSite *site)
{
    VECTOR_FOR_EACH (observed, &site->observed)
        VECTOR_PUSH(types, observed->type);
}

static const Type *join_collected(Profile *profile, Types *types)
{
    const Type *type = types->count == 1 ? types->items[0] : type_join_all(&profile->types, types->items, types->count);
    VECTOR_FREE(types);
    return type;
}

const Type *profile_site_type(Profile *profile, const ProfileSite *site)
{
    if (site->observed.count == 1)
        return site->observed.items[0].type;
    Types types = {0};
    collect_observed(&types, site);
    return join_collected(profile, &types);
}

const Type *profile_sites_type(Profile *profile, const ProfileFunction *function, ProfileSiteKind kind)
{
    Types types = {0};
    VECTOR_FOR_EACH (site, &function->sites) {
        if (site->kind == kind)
            collect_observed(&types, site);
    }
    return join_collected(profile, &types);
}

uint64_t profile_site_count(const ProfileSite *site)
{
    uint64_t count = 0;
    VECTOR_FOR_EACH (observed, &site->observed)
        count += observed->count;
    return count;
}

const char *profile_script_name(const ProfileScript *script)
{
    return script->path ? script->path : script->url;
}

double profile_call_frequency(const ProfileFunction *function, const ProfileCall *call)
{
    return (double)call->count / (double)MAXIMUM(function->invocations, 1);
}

const Type *sample_argument(TypeTable *table, const ProfileSample *sample, uint32_t index)
{
    if (index < sample->arguments->part_count)
        return sample->arguments->parts[index].type;
    return sample->arguments->truncated ? NULL : type_of_kind(table, TYPE_UNDEFINED);
}
