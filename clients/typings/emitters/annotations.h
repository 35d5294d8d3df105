// annotations.h: the JSDoc that one module lacks, as edits to its source.
//
// Nothing that a comment says is changed or said again, so annotating twice adds nothing.
#pragma once

#include "clients/typings/emitters/edits.h"
#include "clients/typings/inference/form.h"

// The module must have a source. Returns how many functions were left out because their lines are minified.
size_t annotations_collect(Edits *edits, Project *project, Module *module);

// Whether TypeScript could not tell a field's type from its first value, which may be NULL.
bool field_needs_type(const Node *value, const Form *form);
// The last word of its name: `c` for `a.b.c` and for `get c`.
const char *function_short_name(Arena *arena, const SourceFunction *function);
