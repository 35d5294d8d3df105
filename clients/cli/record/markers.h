// markers.h: the files by which the processes of one recording know of each other.
//
// Each descendant makes a marker, which holds its name, and locks a byte of it for each thing that it is doing. The
// system drops those locks however the process ends. Its part of the profile goes beside the marker.
#pragma once

#include <sys/types.h>

#include "runtime/base/vector.h"

#define MARKER_SUFFIX ".process"
#define PART_SUFFIX ".json"
#define EARLY_PART_SUFFIX ".early" // What it had seen at its last checkpoint.
// A parent leaves these two. The first is named for a child that may yet make a marker.
#define STARTED_SUFFIX ".started"
#define LOST_SUFFIX ".lost" // It holds a sentence for Profile.lost.

typedef enum {
    MARKER_RUNNING,
    MARKER_SAVING,        // Held by a copy of the process, which is out of the reach of signals.
    MARKER_CHECKPOINTING, // It is saving by itself.
} MarkerLock;

enum { MARKER_POLL_MICROSECONDS = 5000, MARKER_POLLS_PER_SECOND = 200 };

void marker_set_lock(int descriptor, MarkerLock lock, bool is_held);
// The process that holds it, or zero; -1 for one that has no id here. Asking drops the asker's own locks on that file.
pid_t marker_holder(const char *marker, MarkerLock lock);

// In new memory.
char *marker_sibling(const char *marker, const char *suffix);
// The inode of that file, or zero if there is none.
ino_t marker_sibling_identity(const char *marker, const char *suffix);

typedef VECTOR(char *) Paths;

// `folder` may be NULL.
Paths paths_with_suffix(const char *folder, const char *suffix);
void paths_free(Paths *paths);

// An absolute path, which lasts as long as the process.
const char *temporary_folder(void);
// The file that a process runs, in new memory. NULL once it has ended.
char *executable_of(pid_t process);
