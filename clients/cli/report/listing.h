// listing.h: one file of a report: its text, and what the profile says of places in it.
//
// The file is a script, or one of the originals that its source map names.
#pragma once

#include "clients/typings/annotated/checker.h"
#include "runtime/syntax/line_table.h"

// Exactly one of `site` and `call` is set, or neither at the start of the function.
typedef struct {
    uint32_t offset; // In the listing's text.
    const ProfileFunction *function;
    const ProfileSite *site;
    const ProfileCall *call;
} Mark;

typedef struct {
    char *name;  // A path, or a URL that is no file's.
    Text source; // Its `units` are NULL if the text was not found.
    LineTable lines;
    bool is_original;
    bool is_built;
    const ProfileScript *script;
    VECTOR(Mark) marks; // By offset.
} Listing;

typedef VECTOR(Listing) Listings;

// Appends the listings of a script: its originals if it has some with a source and `use_originals`, or else itself.
void listings_add(Listings *listings, const Profile *profile, const ProfileScript *script, bool use_originals);
void listing_free(Listing *listing);

// As `name:line:column`, or `name@offset` without the text.
void listing_print_place(const Listing *listing, uint32_t offset);
// The text, with a type beside each site and a count beside each function. A type that only repeats an annotation
// that `checker` has checked is left out, and one that contradicts it is marked.
void listing_print(const Listing *listing, Profile *profile, const Checker *checker, bool color);

// As `parameter name: text`.
void site_print(Profile *profile, const ProfileSite *site, bool color);

#define STYLE_HEADING "1"
#define STYLE_FAINT "2"
#define STYLE_TYPE "36"
#define STYLE_MIXED_TYPE "33"
#define STYLE_CONTRADICTION "1;31"
#define STYLE_PLAIN "0"

void print_style(bool color, const char *style);
