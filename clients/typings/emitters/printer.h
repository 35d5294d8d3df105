// printer.h: Forms as TypeScript, and the names that they need in one file.
//
// A file is printed twice. The first pass counts how often each structure recurs and finds which names the file
// declares; the second gives names to structures, and qualifies a global that the file hides.
#pragma once

#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/inference/signature.h"

// What a structure would be called after the place where it stands.
typedef struct {
    const char *word;
    const char *owner; // The function or the structure, to tell two of one word apart. Or NULL.
    bool is_weak;      // Any other hint is better.
    bool is_result;
} Hint;

typedef struct StructureUse {
    Structure *structure;
    Hint hint;
    unsigned uses;
    bool is_result;       // Somewhere.
    bool has_many_owners; // It stands in places of more than one name.
    bool is_open;         // Being printed, so its own fields are no hint.
    const char *name;
    struct StructureUse *wider; // A namesake that is written in its place, or NULL.
} StructureUse;

typedef struct {
    Origin origin;
    const char *local;
    bool is_printed;
} Import;

typedef struct {
    size_t total; // Parameters, results and properties.
    size_t unknown;
} TypeCount;

typedef struct Printer {
    Inference inference;
    Buffer *out;
    bool is_final;
    uint32_t position; // In the source, of the comment being written.
    HashMap taken;     // Interned names.
    HashMap class_names;
    HashMap imported;               // From a hash of an Origin to its local name.
    HashMap structures;             // From a hash to a StructureUse.
    ARENA_LIST(StructureUse *) met; // In the first pass.
    ARENA_LIST(Import) imports;
    Classes local_classes;                   // Those that the file must declare.
    ARENA_LIST(StructureUse *) declarations; // Likewise, in the order of first use.
    TypeCount count;
    // Names a class of another file, where the types go into a TypeScript source. Otherwise NULL.
    void (*print_imported)(struct Printer *printer, TypeClass *class, Origin origin, bool as_value);
} Printer;

void printer_free(Printer *printer);
PRINTF_LIKE(2, 3) void print(Printer *printer, const char *format, ...);

bool printer_is_taken(Printer *printer, const char *name);
// Takes `name`, or else the first free one of `name2`, `name3` and so on.
const char *printer_take_name(Printer *printer, const char *name);
// Takes every name that the module's source or its comments use at the top.
void printer_take_names_of_file(Printer *printer);
// The local name of an import, which is added if it is new. `reserved` is a name that was taken for it, or NULL.
const char *printer_import(Printer *printer, Origin origin, const char *wanted, const char *reserved);
void print_imports(Printer *printer);
// Gives a local class a name that was taken for it, unless it has one. Returns the name that it has.
const char *printer_name_class(Printer *printer, TypeClass *class, const char *reserved);
// A class as a type. After `typeof` or `extends` it is a value, and has no type arguments.
void print_class(Printer *printer, TypeClass *class, bool as_value);
void print_global(Printer *printer, const char *name);

// interface_names.c: which structures get a name, and which name.
Hint result_hint(Printer *printer, const char *function);
// Whether a word, like `arg` or `x`, says nothing of what it names.
bool is_vague_word(const char *word);
bool structure_deserves_name(const StructureUse *use);
const char *printer_name_structure(Printer *printer, const StructureUse *use);
// Ends the first pass.
void printer_begin_final_pass(Printer *printer);

// The type of a parameter, a result or a property, which is counted.
void print_type(Printer *printer, Form *form, Hint hint);
// The same for a rest parameter's array, or the item that JSDoc puts after `...`.
void print_rest_type(Printer *printer, Form *element, Hint hint, const char *suffix);
void print_parameters(Printer *printer, const Signature *signature, const char *owner);
// `<T>(a: T)`, then `separator` and the result.
void print_signature(Printer *printer, const Signature *signature, const char *owner, const char *separator);

// One member of an object type, without its `;`. Overloads are parted by `separator`.
// For a structure that has one.
void print_index_signature(Printer *printer, const Structure *structure, const char *owner);
void print_field(Printer *printer, const Structure *structure, const Field *field, const char *owner,
                 const char *separator);
// `{ a: string; b?: number }`.
void print_structure_body(Printer *printer, const Structure *structure, const char *owner);
// A named structure's declaration, and a blank line.
void print_interface(Printer *printer, const StructureUse *use, bool is_exported);
