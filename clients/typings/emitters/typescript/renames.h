// renames.h: the files that get a new extension, and the edits that keep other files pointing at them.
//
// Every path is relative to the current folder.
#pragma once

#include "clients/typings/emitters/edits.h"
#include "runtime/base/hash_map.h"
#include "runtime/syntax/parsed_file.h"

typedef struct {
    HashMap paths; // From a hash of the old path to the new one.
    HashMap names; // A hash of each old file's name, without its folder.
    Arena arena;
} Renames;

void renames_free(Renames *renames);
// Copies both.
void renames_add(Renames *renames, const char *path, const char *new_path);
// NULL if the file keeps its name.
const char *renames_find(const Renames *renames, const char *path);

// What a path or a relative specifier in the file `from` must become, as new memory. NULL if it may stay. It is
// resolved as `require` does, so a folder that has a package.json stays: its `main` changes instead.
char *renames_respell(const Renames *renames, const char *from, const char *specifier);

typedef VECTOR(uint32_t) Positions;

// references.c: the specifiers of a source. `doubts` gets the other strings that end in a renamed file's name.
void renames_edit_source(Edits *edits, const Renames *renames, const char *path, const ParsedFile *file,
                         Positions *doubts);
// manifest.c: the entry points and the scripts of a package.json, which must be valid JSON.
void renames_edit_manifest(Edits *edits, const Renames *renames, const char *path, Text text);
