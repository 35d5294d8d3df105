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

// Each sorts the edits.
void edits_apply(Buffer *out, Text source, Edits *edits);
void edits_append_diff(Buffer *out, const char *path, Text source, Edits *edits);
