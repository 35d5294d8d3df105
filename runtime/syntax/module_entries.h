// module_entries.h: what a module imports and exports, as the tables of ECMA-262 16.2.1.7 hold it.
#pragma once

#include "runtime/base/vector.h"
#include "runtime/syntax/scope.h"

typedef struct {
    Name *key;
    Name *value;
} ImportAttribute;

// One for each import or export-from statement, in source order. A specifier may recur.
typedef struct {
    Name *specifier;
    ImportAttribute *attributes;
    uint32_t attribute_count;
    uint32_t position;
    bool is_source; // `import source name`, which has an ImportEntry for "default".
} ModuleRequest;

typedef struct {
    uint32_t request;  // An index into ModuleEntries.requests.
    Name *import_name; // NULL for `* as local`.
    Name *local_name;
    Variable *variable; // A VARIABLE_IMPORT.
    uint32_t position;
} ImportEntry;

typedef enum {
    EXPORT_LOCAL,     // `variable`, as export_name.
    EXPORT_INDIRECT,  // The request's import_name, as export_name. Also for an import that is exported again.
    EXPORT_NAMESPACE, // `export * as export_name from request`. Also for `import * as x` that is exported again.
    EXPORT_STAR,      // `export * from request`.
} ExportKind;

typedef struct {
    ExportKind kind;
    uint32_t request;
    Name *export_name;
    Name *import_name;
    Name *local_name;
    Variable *variable;
    uint32_t position;
} ExportEntry;

typedef struct {
    VECTOR(ModuleRequest) requests;
    VECTOR(ImportEntry) imports;
    VECTOR(ExportEntry) exports;
} ModuleEntries;
