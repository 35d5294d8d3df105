// module.h: ES modules (ECMA-262 16.2): loading a graph through the host, linking it, and running it.
//
// The host turns specifiers into Modules, and must give the same one each time it is asked for the
// same thing. It loads synchronously, or else fills in the requests before it links. A Module is a cell, but no
// JavaScript value: hold it in a local variable, in a native function's captures, or by vm_retain.
#pragma once

#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/async/promise.h"

typedef struct Module Module;

typedef enum {
    MODULE_UNLINKED,
    MODULE_LINKED,
    MODULE_EVALUATING,
    MODULE_EVALUATING_ASYNC,
    MODULE_EVALUATED,
} ModuleStatus;

// What the host is asked for, by an import declaration or by import().
typedef struct {
    Script *referrer; // Never an eval's: the script or module that ran it. Its `module` is the Module, if it is one.
    String *specifier;
    Object *attributes; // `with { type: "json" }`, as an object of strings that has no prototype.
    bool is_dynamic;
    bool is_source; // `import source`: the host gives a module whose default export is the source object.
} ImportRequest;

typedef struct {
    void *data;
    // HostLoadImportedModule: returns the Module as a cell, or throws. For import() it runs in a job.
    Value (*load)(Vm *vm, void *data, const ImportRequest *request);
    // Takes over import(), if it is not NULL: returns the namespace or a promise for it, or throws.
    Value (*import_dynamically)(Vm *vm, void *data, const ImportRequest *request);
    // Fills `import.meta` when a module first uses it. It may be NULL.
    Value (*initialize_meta)(Vm *vm, void *data, Module *module, Object *meta);
} ModuleHost;

void module_set_host(Vm *vm, const ModuleHost *host); // It is copied.

// These three return a new Module as a cell, or throw.

Value module_from_source(Vm *vm, String *source, String *name, const CompileOptions *options);
// A synthetic module, whose exports are undefined until they are set. `names` are distinct strings.
// When its turn comes, `evaluate` is called without arguments, unless it is undefined; if that
// returns an object, each export is set to its property of that name.
Value module_from_exports(Vm *vm, String *name, const Value *names, uint32_t count, Value evaluate);
// A synthetic module that has only a default export, as a JSON module does.
Value module_from_default(Vm *vm, String *name, Value value);

Value module_set_export(Vm *vm, Module *module, String *name, Value value);

// One for each import or export-from statement, in source order.
uint32_t module_request_count(const Module *module);
ImportRequest module_request(Vm *vm, const Module *module, uint32_t index);
// Answers a request of an unlinked module, so that the host is not asked.
void module_set_requested(Vm *vm, Module *module, uint32_t index, Module *requested);

// Loads all that it requests, however indirectly, and links the graph. Throws for a missing export.
Value module_link(Vm *vm, Module *module);
// Runs a linked graph, and returns a Promise. Without top-level await, that is settled already.
// It throws only if the script is being terminated.
Value module_evaluate(Vm *vm, Module *module);
// Of a linked module.
Object *module_namespace(Vm *vm, Module *module);
bool module_graph_awaits(Vm *vm, Module *module); // Whether any module in it has top-level await.

bool module_awaits(const Module *module);    // Whether it has top-level await itself.
Script *module_script(const Module *module); // NULL for a synthetic one.
// Any value that the host wants kept with it. Undefined at first.
Value module_host_data(const Module *module);
void module_set_host_data(Vm *vm, Module *module, Value data);

ModuleStatus module_status(const Module *module);
String *module_name(const Module *module);
Value module_error(const Module *module); // What its evaluation threw, or VALUE_EMPTY.

extern const ObjectClass module_namespace_class;
