// typings.h: one script's declarations and JSDoc as text, for the page. Only the recorded source is used.
//
// The profile is canonical. On failure, `error` has the cause.
#pragma once

#include "protocol/profile/profile.h"

bool typings_declarations(Profile *profile, const ProfileScript *script, Buffer *out, Buffer *error);
bool typings_annotated_source(Profile *profile, const ProfileScript *script, Buffer *out, Buffer *error);
