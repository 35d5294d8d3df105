// class_origin.h: how one module can refer to a class: as a global, by an import, or as its own.
#pragma once

#include "clients/typings/inference/form.h"
#include "runtime/types/builtin_text.h"

typedef enum { ORIGIN_NONE, ORIGIN_GLOBAL, ORIGIN_IMPORT, ORIGIN_LOCAL } OriginKind;

typedef struct {
    OriginKind kind;
    const char *name;               // A global's, or the export's. NULL for `module.exports`, and "*" for a namespace.
    const char *specifier;          // Of an import.
    unsigned arity;                 // Its number of type arguments.
    const BuiltinSpelling *builtin; // Or NULL.
} Origin;

Origin class_origin(Inference *inference, const TypeClass *class);
// ORIGIN_NONE if this module cannot import from there.
Origin export_origin(Inference *inference, const Export *export);
// A type that TypeScript's own library declares, or ORIGIN_NONE.
Origin global_origin(const char *name);

bool class_can_be_named(Inference *inference, const TypeClass *class);
// The class or its nearest base that can be named, or NULL. So a test's subclass reads as its base.
TypeClass *class_nearest_named(Inference *inference, TypeClass *class);
// Whether both are in one folder of node_modules, or both in none.
bool modules_share_package(const Module *a, const Module *b);
