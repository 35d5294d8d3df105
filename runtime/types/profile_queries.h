// profile_queries.h: questions that clients ask of a profile.
#pragma once

#include "runtime/types/profile_model.h"

// In a canonical profile. NULL if there is none.
const ProfileScript *profile_script_at(const Profile *profile, Place place);
const ProfileFunction *profile_function_at(const Profile *profile, Place place);

// False for the top level and for initializers, which the engine makes.
bool profile_function_is_written(const ProfileFunction *function);

// The join of all that a site observed, and of all of a function's sites of one kind.
const Type *profile_site_type(Profile *profile, const ProfileSite *site);
const Type *profile_sites_type(Profile *profile, const ProfileFunction *function, ProfileSiteKind kind);
// An argument that was not passed is undefined.
const Type *sample_argument(TypeTable *table, const ProfileSample *sample, uint32_t index);
uint64_t profile_site_count(const ProfileSite *site);
double profile_call_frequency(const ProfileFunction *function, const ProfileCall *call);

// A script's path, or its URL if it has none.
const char *profile_script_name(const ProfileScript *script);
