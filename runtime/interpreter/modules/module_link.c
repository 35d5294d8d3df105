// Linking: finding the variable that each import stands for (ECMA-262 16.2.1.7.2.2 and 16.2.1.7.3.1).
//
// A module has its context and its functions from when it is compiled. So the modules of a graph can
// be linked in any order, and the spec's search for cycles is not needed.
#include "runtime/interpreter/modules/module_record.h"
#include "runtime/object/error.h"
#include "runtime/object/vm.h"

#define AMBIGUOUS VALUE_FALSE

static void binding_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((ImportBinding *)cell)->context);
}

static Value binding_new(Vm *vm, Context *context, uint32_t slot)
{
    static const CellHooks hooks = {binding_trace};
    ImportBinding *binding = record_new(vm, &hooks, sizeof(ImportBinding));
    binding->context = context;
    binding->slot = slot;
    return value_from_cell(binding);
}

static Value namespace_binding(Vm *vm, Module *module)
{
    module_namespace(vm, module);
    return binding_new(vm, module->namespace, 0);
}

static bool bindings_are_same(const ImportBinding *a, const ImportBinding *b)
{
    return a->context == b->context && a->slot == b->slot;
}

// The pairs of module and name that one resolution has been through.
typedef struct {
    HashMap pairs;
    ValueList names; // Keeps the atoms, and so their addresses.
} Visited;

static bool visit(Vm *vm, Visited *visited, const Module *module, const String *name)
{
    const char *base = vm_heap(vm)->base;
    uint64_t pair = (uint64_t)((const char *)module - base) / CELL_ALIGNMENT << 32 |
                    (uint64_t)((const char *)name - base) / CELL_ALIGNMENT;
    return hash_map_insert(&visited->pairs, pair)->number++ == 0;
}

static Value resolve(Vm *vm, Module *module, String *name, Visited *visited);

static Value resolve_entry(Vm *vm, Module *module, const ExportEntry *entry, Visited *visited)
{
    if (entry->kind == EXPORT_LOCAL)
        return binding_new(vm, module->context, entry->variable->slot);
    Module *source = requested_module(module, entry->request);
    if (entry->kind == EXPORT_NAMESPACE)
        return namespace_binding(vm, source);
    String *name = atom_from_text(vm, entry->import_name->text);
    value_list_push(vm, &visited->names, value_from_cell(name));
    return resolve(vm, source, name, visited);
}

static Value resolve_through_stars(Vm *vm, Module *module, String *name, Visited *visited)
{
    Value found = VALUE_NULL;
    VECTOR_FOR_EACH (entry, &module_entries(module)->exports) {
        if (entry->kind != EXPORT_STAR)
            continue;
        Value binding = TRY(resolve(vm, requested_module(module, entry->request), name, visited));
        if (value_is_null(binding))
            continue;
        if (binding == AMBIGUOUS ||
            (!value_is_null(found) && !bindings_are_same(value_as_cell(found), value_as_cell(binding))))
            return AMBIGUOUS;
        found = binding;
    }
    return found;
}

static Value resolve(Vm *vm, Module *module, String *name, Visited *visited)
{
    TRY(vm_check_stack(vm));
    if (!visit(vm, visited, module, name))
        return VALUE_NULL;
    Value index = TRY(object_get(vm, module->exports, key_from_string(vm, name)));
    if (value_is_undefined(index))
        return value_from_cell(name) == LITERAL(vm, "default") ? VALUE_NULL
                                                               : resolve_through_stars(vm, module, name, visited);
    if (!module->body)
        return binding_new(vm, module->context, (uint32_t)value_as_int(index));
    return resolve_entry(vm, module, &module_entries(module)->exports.items[value_as_int(index)], visited);
}

Value module_resolve_export(Vm *vm, Module *module, String *name)
{
    Visited visited = {0};
    Value binding = resolve(vm, module, name, &visited);
    hash_map_free(&visited.pairs);
    return binding;
}

static Value resolve_import(Vm *vm, const Module *module, uint32_t request, const Name *name, uint32_t position)
{
    if (!name)
        return namespace_binding(vm, requested_module(module, request));
    String *atom = atom_from_text(vm, name->text);
    Value binding = TRY(module_resolve_export(vm, requested_module(module, request), atom));
    if (value_is_cell(binding))
        return binding;

    String *specifier = string_new(vm, module_entries(module)->requests.items[request].specifier->text);
    throw_syntax_error(vm, "The requested module '%s' %s '%s'", string_to_utf8(vm, specifier, NULL),
                       binding == AMBIGUOUS ? "contains conflicting star exports for name"
                                            : "does not provide an export named",
                       string_to_utf8(vm, atom, NULL));
    vm->exception_location = (SourceLocation){module->body->code->script->id, position};
    vm->exception_was_seen = true;
    return VALUE_EXCEPTION;
}

static Value bind_imports(Vm *vm, Module *module)
{
    const ModuleEntries *entries = module_entries(module);
    VECTOR_FOR_EACH (entry, &entries->exports) {
        if (entry->kind == EXPORT_INDIRECT)
            TRY(resolve_import(vm, module, entry->request, entry->import_name, entry->position));
    }
    VECTOR_FOR_EACH (entry, &entries->imports) {
        Value binding = TRY(resolve_import(vm, module, entry->request, entry->import_name, entry->position));
        cell_store(vm, module->context, &module->context->slots[entry->variable->slot], binding);
    }
    return VALUE_UNDEFINED;
}

Value module_link(Vm *vm, Module *module)
{
    if (module->status != MODULE_UNLINKED)
        return VALUE_UNDEFINED;
    ValueList graph = {0};
    TRY(module_list_graph(vm, module, true, &graph));
    for (uint32_t index = graph.count; index--;) // Dependencies first, so that an error is told where it begins.
        TRY(bind_imports(vm, value_as_cell(graph.items[index])));
    for (uint32_t index = 0; index < graph.count; index++) {
        Module *linked = value_as_cell(graph.items[index]);
        if (linked->status == MODULE_UNLINKED) // The host may have run one while it loaded another.
            linked->status = MODULE_LINKED;
    }
    return VALUE_UNDEFINED;
}
