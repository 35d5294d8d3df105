// record_children.h: one recording across a process and all the typescope processes below it.
//
// The first process names a temporary folder and its settings in the environment. Each descendant keeps a locked
// marker there while it runs, and leaves its profile beside it. A marker with no profile is a process that crashed.
#pragma once

#include "protocol/feedback/recording.h"

#define FAMILY_VARIABLE "TYPESCOPE_RECORD"

typedef struct {
    RecordingSettings settings;
    bool no_source;
    char *folder; // NULL if children are not followed.
    char *node;   // A link to this program, in a folder of its own, because tools look for a file of that name.
    char *marker; // A descendant's own.
    int marker_lock;
    bool is_worker;   // It has a channel to its parent, as the processes of a test runner's pool have.
    cJSON *inherited; // What a descendant's settings point into.
    VECTOR(const char *) globs;
} ProcessFamily;

// In the first process, with the settings filled in. False, with errno set, if there is no folder to be had.
bool family_found(ProcessFamily *family);
// How many descendants have handed in their profiles.
size_t family_count_parts(const ProcessFamily *family);
// Merges their profiles into a canonical one, reports those that were lost, and removes the folder.
// Returns how many it merged.
size_t family_collect(ProcessFamily *family, Profile *profile);

// In any other process. Fills the family if a process above is recording. `program` names this one in messages.
void family_join(ProcessFamily *family, const char *program);
// Saves the profile of a process that is ending. A worker leaves that to a copy of itself, and returns at once.
void family_hand_in(const ProcessFamily *family, Vm *vm);

// This process's part of the recording.
void family_take_snapshot(const ProcessFamily *family, Vm *vm, Profile *profile);
