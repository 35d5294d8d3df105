// script_source.h: finds the text that a script's offsets refer to, and the scripts that a path names.
#pragma once

#include "protocol/profile/profile.h"

// The text with the script's hash: in the profile, or else in a file below the current folder or the profile's root.
// The caller frees it with text_free. Its `units` are NULL if there is none.
Text script_source(const Profile *profile, const ProfileScript *script);

// Whether `name`, a path in the profile or a URL, is the file that the user typed as `wanted`, or lies in that folder.
bool script_name_matches(const Profile *profile, const char *name, const char *wanted);
