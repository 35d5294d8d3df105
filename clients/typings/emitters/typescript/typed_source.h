// typed_source.h: types in a module's own syntax, as edits to its source. All that is added is erasable.
#pragma once

#include "clients/typings/emitters/typescript/renames.h"
#include "clients/typings/project.h"

// A tag whose type the run contradicted, and that gave way to what was seen.
typedef VECTOR(uint32_t) Overruled;

// For a TypeScript file: the parameter types that it lacks, and with `replaces_any` those that say `any`.
void typed_source_complete(Edits *edits, Project *project, Module *module, bool replaces_any);
// For a JavaScript file that is among `renames`: all that makes it TypeScript, but for its specifiers.
void typed_source_migrate(Edits *edits, Project *project, Module *module, const Renames *renames, Overruled *overruled);
