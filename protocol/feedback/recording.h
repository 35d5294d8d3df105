// recording.h: which files are recorded, and what their scripts are called.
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

// Those that recording_start was given, or NULL.
const RecordingSettings *recording_settings(void);
bool recording_is_in_package(const char *path);

// A file's module has run.
void recording_note_module(Vm *vm, const char *path, Value exports);

// A script's URL, in new memory.
char *recording_script_url(const ProfiledScript *script);
// The same for the path of the script of this name. NULL if it is no file.
char *recording_script_path(const char *name);
// `wanted` is a URL, an absolute path, or a path below the root.
bool recording_script_is_named(void *wanted, const ProfiledScript *script);
// The id of the latest script with this URL or path, or zero.
uint32_t recording_find_script(Vm *vm, const char *url);
