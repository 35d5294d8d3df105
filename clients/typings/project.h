// project.h: a profile seen as a code base: its files, which of them are tests, and who exports what.
#pragma once

#include "clients/typings/source/source_file.h"

typedef struct {
    const ProfileScript *script;
    char *path;      // Below the current folder, with no "..". NULL if it lies elsewhere, or is no file.
    char *disk_path; // NULL if no such file exists.
    bool is_test;
    bool is_stale; // Another version of its file stands for it.
    bool was_opened;
    SourceFile *source;
    char *error; // Why it has no source.
} Module;

// How a class or a function is exported.
typedef struct {
    Module *module;
    const char *name; // NULL if it is `module.exports` itself.
} Export;

typedef ARENA_LIST(TypeClass *) Classes;

// A call in the library that only ever reached one function.
typedef struct {
    Place function; // That makes the call.
    const ProfileCall *call;
} Caller;

typedef ARENA_LIST(Caller) Callers;

typedef struct {
    Profile *profile;
    Module *modules;       // As the profile's scripts.
    HashMap exports;       // From a class, or a function's place.
    HashMap subclasses;    // From a class to Classes: the direct ones, outside tests.
    HashMap named_classes; // From a name to Classes.
    HashMap classes_at;    // From a place to the class whose constructor is there.
    HashMap by_url;        // From a hash of a URL to its module.
    HashMap callers;       // From a place to Callers.
    Arena arena;
} Project;

// Without `reads_files`, every source is the recorded one.
void project_open(Project *project, Profile *profile, bool reads_files);
void project_close(Project *project);

// NULL for a built-in.
Module *project_module_at(const Project *project, Place place);
Place project_place(const Project *project, const Module *module, uint32_t offset);

// The module that a relative specifier in `from` names, or NULL.
Module *project_resolve(const Project *project, const Module *from, const char *specifier);
Callers project_callers(const Project *project, Place place);

// Read on first use. NULL if it cannot be, with the cause in `module->error`.
SourceFile *module_source(Module *module);
bool module_is_recorded(const Module *module);
// The type of one of its exports, by a name in the profile's table. Or NULL.
const Type *module_export_type(const Module *module, const char *name);
// A test, or a program that exports nothing: no declaration may depend on it.
bool module_is_client(const Module *module);

// The export of a TYPE_FUNCTION or a TYPE_CONSTRUCTOR, from its own file if that has one. Or NULL.
const Export *project_export_of(const Project *project, const Type *type);
const Export *project_export_of_class(const Project *project, const TypeClass *class);
// Each list may be empty, and is in a fixed order.
Classes project_subclasses(const Project *project, const TypeClass *class);
Classes project_classes_named(const Project *project, const char *name);
// NULL if the function made nothing and has no members.
TypeClass *project_class_of(const Project *project, const Module *module, const ProfileFunction *constructor);

// A function as the profile and the source know it. Any of these may be NULL.
typedef struct {
    Module *module;
    const SourceFunction *source;
    const ProfileFunction *recorded;
} Callee;

Callee project_callee(const Project *project, Place place);

static inline Callee callee_of(Module *module, const SourceFunction *function)
{
    return (Callee){module, function, function->recorded};
}
