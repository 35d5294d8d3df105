// differences.h: where the types of two sets of sites differ, field by field.
//
// It reads the types themselves and never their text, which is folded and cut short. A function is only `Function`:
// its parameters and results are sites of their own. clients/web/model/differences.ts follows the same rules.
#pragma once

#include "protocol/profile/profile.h"

enum { BEFORE, AFTER, SIDE_COUNT };
enum { DIFFERENCE_LIMIT = 8 }; // For one set of sites. The search ends there.

typedef VECTOR(const ProfileSite *) SiteList;

typedef struct {
    char *path;              // From the site's value, as `.rows[].id`. Empty for the value itself.
    char *names[SIDE_COUNT]; // What was there, as `null | string`.
} Difference;

typedef VECTOR(Difference) Differences;

// `alike` starts empty and serves all the sites of two profiles. It remembers the types that did not differ.
Differences differences_find(const SiteList sites[SIDE_COUNT], HashMap *alike);
void differences_free(Differences *differences);

// Whether `site` saw a value, not looking inside it, of a kind or class that none of `others` saw.
bool site_has_new_name(const ProfileSite *site, const SiteList *others);
