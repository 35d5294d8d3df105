// edits.h: changes to a text, applied or shown as a unified diff. No two overlap.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/base/vector.h"

typedef struct {
    uint32_t start;
    uint32_t end;
    char *text;   // UTF-8.
    size_t order; // Edits at one place apply in the order in which they were added.
} Edit;

typedef VECTOR(Edit) Edits;

void edits_add(Edits *edits, uint32_t start, uint32_t end, const char *text);
void edits_free(Edits *edits);

void edits_sort(Edits *edits);
// Each sorts the edits.
void edits_apply(Buffer *out, Text source, Edits *edits);
void edits_append_diff(Buffer *out, const char *path, const char *new_path, Text source, Edits *edits);

// What goes before a file's diff in git's format, which can also rename it.
void edits_append_git_heading(Buffer *out, const char *path, const char *new_path);
// The whole diff of a new file, in that format.
void edits_append_creation(Buffer *out, const char *path, const Buffer *text);
