// record_children.h: one recording across a process and all the typescope processes below it.
//
// The first process makes a temporary folder, and describes it and its settings in the environment. A descendant that
// has lost its environment finds the description beside the link that it was started by. See also markers.h.
#pragma once

#include "protocol/feedback/recording.h"
#include "runtime/include/node_process.h"

#define FAMILY_VARIABLE "TYPESCOPE_RECORD"

typedef struct {
    RecordingSettings settings;
    bool no_source;
    char *folder;        // NULL if children are not followed.
    char *node;          // A link to this program, in a folder of its own, because tools look for a file of that name.
    char *parts;         // The folder of the markers.
    char *description;   // The value of FAMILY_VARIABLE.
    bool adopts_orphans; // This process runs no program, so all its children are the recording's to wait for.
    Vm *vm;
    char *marker; // A descendant's own.
    int marker_lock;
    cJSON *inherited; // What a descendant's settings point into.
    VECTOR(const char *) globs;
} ProcessFamily;

// In the first process, with the settings filled in. False, with errno set, if there is no folder to be had.
bool family_found(ProcessFamily *family);
// How many descendants have handed in their profiles.
size_t family_count_parts(const ProcessFamily *family);
// Merges their profiles into a canonical one, with those that are missing in its `lost`, and removes the folder.
// Returns how many it merged.
size_t family_collect(ProcessFamily *family, Profile *profile);

// In any other process. Fills the family if a process above is recording. `program` names this one in messages.
void family_join(ProcessFamily *family, const char *program);
// Saves the profile of a process that is ending. It leaves that to a copy of itself, and returns at once.
void family_hand_in(const ProcessFamily *family, Vm *vm);

// Follows the children that the program starts and kills.
ProcessObserver family_observer(ProcessFamily *family);

// This process's part of the recording.
void family_take_snapshot(const ProcessFamily *family, Vm *vm, Profile *profile);
