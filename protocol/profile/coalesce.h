// coalesce.h: sorts the lists of a script and combines the entries that speak of the same thing.
//
// Every way of combining two fields is associative and commutative: a sum, a maximum, a join or a union.
#pragma once

#include "protocol/profile/profile.h"

void coalesce_script(TypeTable *table, ProfileScript *script);

// Of two names for one thing, the one that sorts first. Either may be absent.
static inline const char *first_name(const char *a, const char *b)
{
    return a && (!b || strcmp(a, b) <= 0) ? a : b;
}
