// exports.h: what a module exports, each with its type and the name that it has in the declarations.
#pragma once

#include "clients/typings/emitters/printer.h"

// One exported value, or `module.exports` itself.
typedef struct {
    const char *key; // NULL for `module.exports`.
    const Type *type;
    const char *local; // What it is called in the file.
    Origin origin;     // If it is imported.
    Callee callee;
    Signature *signature;
    Form *form;
    bool is_readonly;
    bool is_alias; // An earlier item declares it.
} Item;

typedef ARENA_LIST(Item) Items;

typedef struct {
    Items items;       // Only `module.exports` itself, if that is no plain object.
    Items *properties; // For each item.
} Exports;

// Takes the names from the printer.
Exports exports_describe(Printer *printer);

bool item_is_class(const Item *item);
// Whether its key can be the name of a declaration.
bool item_keeps_key(const Item *item);
// Where the comment of an exported value belongs, or NO_ANCHOR. `key` may be NULL.
uint32_t export_anchor(SourceFile *file, const char *key);
