// profile.h: the profile document: reading, merging and writing it. The model is in profile_model.h.
//
// A profile is canonical when it comes from profile_load or profile_canonicalize: scripts are sorted by path,
// functions by start (outer ones first), and sites, calls and caches by offset, with no duplicates.
// Canonical profiles with the same content are written as the same bytes.
#pragma once

#include "protocol/json/writer.h"
#include "runtime/types/profile_queries.h"

#define PROFILE_FORMAT "typescope-profile"
enum { PROFILE_VERSION = 1, SHA256_TEXT_SIZE = 65 };

// Each fills an empty profile. On failure it stays empty, and `error` has one line: the cause, after the
// file's name if there is one.
bool profile_parse(Profile *profile, const char *text, size_t size, Buffer *error);
bool profile_load(Profile *profile, const char *path, Buffer *error);

// Moves all of `from` into `into`, which then needs profile_canonicalize. Merging is associative and commutative.
void profile_merge(Profile *into, Profile *from);
void profile_canonicalize(Profile *profile);

typedef struct {
    const bool *is_generated; // For each script.
    PlaceMover *move;         // It leaves no place in a generated script.
    void *context;
    const Type **carried; // Types of the caller's own, which are moved too.
    size_t carried_count;
} Relocation;

// Moves some scripts to `generated`, and every place as `move` says. The other scripts keep their order.
void profile_relocate(Profile *profile, const Relocation *relocation);

// Merges any number of profiles, in memory that grows with the result and not with their number.
typedef struct {
    Profile *into; // It needs profile_canonicalize at the end.
    size_t compact_size;
    size_t added_size;
} ProfileMerger;

void profile_merger_add(ProfileMerger *merger, Profile *from);

// Chooses the functions of a partial document.
typedef struct {
    bool (*keeps)(void *context, const ProfileScript *script, const ProfileFunction *function);
    void *context;
} ProfileFilter;

// Writes the document of a canonical profile as the value of `key`. `key` and `filter` may be NULL.
void profile_write(Profile *profile, JsonWriter *json, const char *key, const ProfileFilter *filter);
// Streams it to a temporary file, and renames that to `path`.
bool profile_save(Profile *profile, const char *path, Buffer *error);

// Zero for two versions of one file, which stand side by side in a canonical profile.
int profile_script_compare_names(const ProfileScript *a, const ProfileScript *b);

// A script's `sha256`: of its text as UTF-8, in hexadecimal.
void profile_source_hash(Text source, char out[SHA256_TEXT_SIZE]);
