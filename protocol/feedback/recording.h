// recording.h: which files are recorded, and snapshots with the URLs, hashes and source maps of their scripts.
#pragma once

#include "protocol/json/reader.h"
#include "protocol/profile/profile.h"
#include "runtime/include/type_profile.h"

typedef struct {
    const char *const *items;
    size_t count;
} Globs;

// Everything is borrowed, and must outlive the Vm.
typedef struct {
    const char *root; // An absolute path.
    Globs includes;
    Globs excludes;
    bool exhaustive;
    bool all_keys;
    bool eval_source;
    bool is_inherited; // Another process of the recording started this one.
} RecordingSettings;

// Whether the file at this absolute path is recorded: see docs/recording.md.
bool recording_selects(const RecordingSettings *settings, const char *path);
// Starts the process's shared session, for the selected files.
void recording_start(Vm *vm, const RecordingSettings *settings);
// Makes a worker's Vm select the same files.
void recording_configure(Vm *vm);
// The folder that paths are relative to: the settings', or else the current one when this was first called.
const char *recording_root(void);

// A file's module has run.
void recording_note_module(Vm *vm, const char *path, Value exports);

// A script's URL, in new memory.
char *recording_script_url(const ProfiledScript *script);
// The id of the latest script with this URL or path, or zero.
uint32_t recording_find_script(Vm *vm, const char *url);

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
