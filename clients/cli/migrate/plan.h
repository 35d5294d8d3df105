// plan.h: all that a migration changes, worked out before any file is touched.
#pragma once

#include "clients/cli/selection.h"
#include "clients/typings/emitters/typescript/renames.h"

typedef struct {
    const char *path;
    const char *new_path; // The same, unless it is migrated.
    Module *module;       // NULL for a file that only refers to migrated ones.
    Text text;            // As it is now. Owned, unless it is the module's.
    Edits edits;
} PlannedFile;

typedef struct {
    Renames renames;
    VECTOR(PlannedFile) files;
    Buffer configuration; // A tsconfig.json to create, or empty.
    bool has_failures;    // A file was left as it is.
} Plan;

// Says which files it leaves, and why.
void plan_make(Plan *plan, Selection *selection, bool has_named_paths);
void plan_free(Plan *plan);
// Whether each migrated file, with its types erased, is the program that it was. False after a message.
bool plan_keeps_programs(Plan *plan);

// referrers.c: edits the specifiers of every source and package.json below the current folder.
void plan_referrers(Plan *plan);
// type_check.c: asks TypeScript about the result, and adds the edits that it needs. False after a message.
bool plan_repair(Plan *plan);
