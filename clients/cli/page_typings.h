// page_typings.h: scripts' declarations and JSDoc, as the page gets them: a list of the schema's Feedback.Typings.
//
// Only the recorded source is used, and the profile must be canonical.
#pragma once

#include "protocol/profile/profile.h"

// Each writes the list as the value of `key`, which may be NULL.
void page_typings_of_url(JsonWriter *json, const char *key, Profile *profile, const char *url);
void page_typings_of_hash(JsonWriter *json, const char *key, Profile *profile, const char *sha256);
// Of the files that have their source, and are in no package.
void page_typings_of_project(JsonWriter *json, const char *key, Profile *profile);
