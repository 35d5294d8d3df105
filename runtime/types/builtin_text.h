// builtin_text.h: how TypeScript spells the classes of the language and of Node.
#pragma once

#include "runtime/types/profile_queries.h"

// The type of an instance, or NULL if that is just the class's name. `%k` and `%e` stand for its key and its
// element, and in capitals for one that is held weakly, and so is an `object` if none was seen.
const char *builtin_instance_text(const Profile *profile, const TypeClass *class);
