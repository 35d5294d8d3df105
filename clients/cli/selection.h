// selection.h: what `declare`, `annotate`, `migrate` and `check` share: choosing files, and writing them safely.
#pragma once

#include "clients/cli/command.h"
#include "clients/typings/project.h"

typedef struct {
    Profile profile;
    Project project;
    VECTOR(Module *) modules; // Each has a path and a source.
    bool has_failures;        // A file was skipped.
} Selection;

typedef enum { SELECT_LIBRARIES, SELECT_CODE, SELECT_ALL } SelectionScope;

// `arguments` are the profile and then any paths. Without paths, `scope` says whether tests are left out, and also
// programs that export nothing. Says which files it skips, and which functions have changed. False after a message.
bool selection_open(Selection *selection, char *const *arguments, int count, SelectionScope scope);
void selection_close(Selection *selection);

// Replaces the file at once, unless a link would take it out of `folder`. False after a message.
bool write_file_below(const char *folder, const char *path, const Buffer *contents);
// A pipe gets the very bytes, so that the diff applies. A terminal gets nothing that would control it.
void print_diff(Buffer *diff);
// `line:column`, both from 1.
void append_position(Buffer *out, const Module *module, uint32_t offset);
