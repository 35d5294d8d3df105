// projection.h: moves what was recorded of a rewritten script onto the files that it was made from.
//
// A script's text and its originals' are aligned as sequences of landmarks, with a source map's help if there is one.
// A function or a site moves only if the trees agree, so a wrong map costs sites, and never misplaces one.
// docs/architecture.md has the steps.
#pragma once

#include "protocol/profile/profile.h"
#include "protocol/profile/source_map.h"

typedef struct Projection Projection;

typedef struct {
    const char *path; // Absolute.
    Text text;        // As it ran. Borrowed for as long as the Projection lives.
    Text map_url;
    ProfileScriptKind kind;
    int64_t loaded_at; // In microseconds since 1970. A file that has changed since is not what was compiled.
    const char *root;
    bool (*keeps)(const void *context, const char *path); // Whether an original belongs in the profile.
    const void *context;
    // With either, the program made the text and its map, so only what files on disk spell is taken from the map.
    bool is_rewritten;
    bool is_built; // And the file at `path`, if there is one, is data.
} RanScript;

// NULL if the script is its own file, or nothing is known of its originals. `map` is left with its source map, if that
// is of a language that typescope cannot read.
Projection *projection_new(const RanScript *script, SourceMap *map);
// For a script that is its own file, but whose exports no loader has shown: its syntax gives them. May be NULL.
Projection *projection_onto_itself(const RanScript *script);
void projection_free(Projection *projection);

// Whether one of its originals is the file at this absolute path.
bool projection_has_original(const Projection *projection, const char *path);

void projection_visit_originals(const Projection *projection, void (*visit)(void *context, Text text), void *context);

// What to do with one script of a profile.
typedef struct {
    Projection *projection; // NULL leaves it as it is.
    bool with_source;
} ProjectionOrder;

// Puts each script's originals in its place, and moves it to the profile's `generated`. There is an order for each
// script of the profile, which is canonical before and after.
void profile_project(Profile *profile, const char *root, const ProjectionOrder *orders);
