// module_record.h: what a Module holds. Private to module*.c.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/interpreter/modules/module.h"
#include "runtime/syntax/parser.h"

// A Cyclic Module Record or, without a `body`, a Synthetic Module Record.
struct Module {
    Record record;
    ModuleStatus status;
    String *name;
    Function *body;
    Value evaluate;        // A synthetic module's function, or undefined.
    Context *context;      // Its variables. NULL if it has none.
    Object *exports;       // Each name's index among the export entries, or a synthetic module's slot.
    ValueArray *requested; // The Module for each request, once it is loaded.
    Context *namespace;    // In its one slot, so that it can be imported like a variable.
    Object *meta;
    Value host_data;

    Value error;
    Promise *promise; // [[TopLevelCapability]]
    Module *cycle_root;
    ValueList async_parents;
    uint32_t search_index;
    uint32_t ancestor_index;
    uint32_t pending_dependencies;
    uint64_t async_order; // Not zero while it waits, or runs asynchronously.
};

typedef struct {
    ModuleHost host;
    uint64_t last_async_order;
} ModuleState;

ModuleState *module_state(Vm *vm);

// A synthetic module has none.
const ModuleEntries *module_entries(const Module *module);

// A context whose slots are undefined, and belong to no scope.
Context *module_context_new(Vm *vm, uint32_t slot_count);

Value module_load(Vm *vm, const ImportRequest *request);

// Lists `root` and all that it requests, each once, loading what is missing.
Value module_list_graph(Vm *vm, Module *root, bool stops_at_linked, ValueList *graph);

// ResolveExport: an ImportBinding, null if there is none, or false if it is ambiguous. `name` is an atom.
Value module_resolve_export(Vm *vm, Module *module, String *name);

static inline Module *requested_module(const Module *module, uint32_t request)
{
    return value_as_cell(module->requested->items[request]);
}

// An object with the ImportBinding of each export. NULL if this is no namespace, or none that has been looked at.
const Object *module_namespace_bindings(const Object *object);
