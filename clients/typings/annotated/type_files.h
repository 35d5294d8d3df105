// type_files.h: the project's TypeScript files, and what a name in one of them refers to.
//
// A file that ran comes from its module. One that holds only types never ran, so it is read from the disk, and only
// from below the current folder. Packages are not followed.
#pragma once

#include "clients/typings/project.h"
#include "runtime/syntax/line_table.h"

typedef struct {
    const char *path; // Absolute.
    const char *name; // For messages.
    Text text;
    LineTable lines;
    ParsedFile *parsed;  // A .d.ts has only its `types`.
    bool is_borrowed;    // The text and the trees are a module's.
    HashMap bindings;    // From a name's hash to the declarations of it, each with its scope.
    HashMap annotations; // From a kind and a subject's start.
    HashMap classes;     // From a class's end, plus one, to its Node.
} TypeFile;

typedef struct {
    Project *project;
    char *here;
    HashMap modules;                 // From a hash of a path.
    HashMap files;                   // Likewise. A file that cannot be read has a NULL entry.
    ARENA_LIST(const char *) faults; // For each file that does not parse, its name and the cause.
    Arena arena;
} TypeFiles;

// All that one scope declares under one name. With no nodes it is the module `file`, or without that, unresolved.
typedef struct {
    TypeFile *file;
    ARENA_LIST(const TypeNode *) nodes;
    bool is_global; // The name is neither declared nor imported.
} Symbol;

// type_files.c
void type_files_open(TypeFiles *files, Project *project);
void type_files_close(TypeFiles *files);
// Each gives NULL if there is no such file.
TypeFile *type_file_of_module(TypeFiles *files, Module *module);
TypeFile *type_file_imported(TypeFiles *files, const TypeFile *from, const Name *specifier);
// The .d.ts beside a JavaScript module, or the one that package.json gives for it.
TypeFile *type_file_describing(TypeFiles *files, const Module *module);

// symbols.c
void type_file_index(TypeFiles *files, TypeFile *file);
// The first of that kind whose subject starts there, or NULL.
const Annotation *type_file_annotation(const TypeFile *file, AnnotationKind kind, uint32_t start);
Symbol symbol_named(TypeFiles *files, TypeFile *file, const Name *name, uint32_t position);
// Of a REFERENCE or an IMPORT.
Symbol symbol_of(TypeFiles *files, TypeFile *file, const TypeNode *reference);
// An export of a module, or a member of a namespace or an enum.
Symbol symbol_member(TypeFiles *files, Symbol owner, const Name *name);
