// compare.h: the sites whose types differ between two profiles, also when the files were edited in between.
//
// clients/web/model/compare.ts follows the same rules, and tests/support/comparison-cases.mjs holds both to them.
#pragma once

#include "protocol/profile/compare/differences.h"

typedef struct {
    const ProfileScript *script;     // The later profile's, if that has the file.
    const ProfileFunction *function; // Likewise.
    const ProfileSite *site;         // The one of `sites` that shows the change best.
    uint32_t offset;                 // In `script`: of the site, or of the nearest thing that is left of it.
    SiteList sites[SIDE_COUNT];      // Those that count as one. A side that never reached them has none,
    Differences differences;         // and then this is empty.
} SiteChange;

typedef struct {
    VECTOR(SiteChange) changes;        // By script, function and site.
    size_t called_only_in[SIDE_COUNT]; // Numbers of functions.
} Comparison;

// Of canonical profiles, into which the result points.
Comparison profile_compare(const Profile *before, const Profile *after);
void comparison_free(Comparison *comparison);
