// annotations.h: the JSDoc that one module lacks, as edits to its source.
//
// Nothing that a comment says is changed or said again, so annotating twice adds nothing.
#pragma once

#include "clients/typings/emitters/edits.h"
#include "clients/typings/project.h"

// The module must have a source. Returns how many functions were left out because their lines are minified.
size_t annotations_collect(Edits *edits, Project *project, Module *module);
