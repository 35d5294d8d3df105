// snapshot.h: what a Vm has recorded, as a profile: its scripts named, hashed, and projected onto their originals.
#pragma once

#include "protocol/feedback/recording.h"

// What one reader need not work out again for each snapshot. All zero is empty.
typedef struct {
    HashMap scripts;
    HashMap texts;
    HashMap worker_sources; // Those that were sent, by a hash of their text.
} SnapshotCache;

void snapshot_cache_free(SnapshotCache *cache);

typedef enum {
    SOURCES_ALL,
    SOURCES_NONE,
    SOURCES_NEW /* Those that no SOURCES_NEW with this cache has had. */
} Sources;

// All zero takes everything.
typedef struct {
    Sources sources;
    const cJSON *urls;    // Only the scripts with these URLs or paths,
    const char *url;      // or with this one.
    uint32_t script_id;   // Only this script, as it ran.
    SnapshotCache *cache; // May be NULL.
    bool is_for_client;   // It may hold the text that clients have sent.
} SnapshotOptions;

// Fills an empty profile, in canonical form and projected onto the original files. `session` may be NULL.
void recording_snapshot(Vm *vm, TypeSession *session, const SnapshotOptions *options, Profile *profile);
