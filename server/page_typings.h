// page_typings.h: a script's declarations and JSDoc, as the page gets them: Feedback.Typings in the schema.
#pragma once

#include "protocol/profile/profile.h"

// Writes the object as the value of `key`, which may be NULL.
void page_typings_write(JsonWriter *json, const char *key, Profile *profile, const ProfileScript *script);

// A list, for the scripts with this hash. Without one, it is for the project's own files that have their source.
void page_typings_write_list(JsonWriter *json, Profile *profile, const char *sha256);
