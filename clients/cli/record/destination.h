// destination.h: the file that `record` saves to. Recordings that overlap in time are joined in it.
#pragma once

#include "protocol/profile/profile.h"

typedef struct {
    const char *name; // As the user gave it.
    char *path;       // Absolute, because the program may change its folder.
    bool force;
    int folder;           // Open for its locks, or -1.
    uint32_t old_version; // Of the file, before the first of the overlapping recordings began.
} Destination;

// Before the program runs. False, after a message, if the profile could not be saved there.
bool destination_open(Destination *destination, const char *name, bool force);

// False, after a message, if it fails; the profile is then put in the temporary folder if it can be.
bool destination_save(Destination *destination, Profile *profile);
