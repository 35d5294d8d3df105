// Making modules, and loading what they request.
#include "runtime/bytecode/eval.h"
#include "runtime/interpreter/modules/module_record.h"
#include "runtime/object/error.h"
#include "runtime/object/vm.h"

ModuleState *module_state(Vm *vm)
{
    static const Extension extension = {sizeof(ModuleState)};
    return vm_extension(vm, &extension);
}

void module_set_host(Vm *vm, const ModuleHost *host)
{
    module_state(vm)->host = *host;
}

static void module_trace(Vm *vm, void *cell)
{
    const Module *module = cell;
    trace_cell(vm, module->name);
    trace_cell(vm, module->body);
    trace_value(vm, module->evaluate);
    trace_cell(vm, module->context);
    trace_cell(vm, module->exports);
    trace_cell(vm, module->requested);
    trace_cell(vm, module->namespace);
    trace_cell(vm, module->meta);
    trace_value(vm, module->host_data);
    trace_value(vm, module->error);
    trace_cell(vm, module->promise);
    trace_cell(vm, module->cycle_root);
    value_list_trace(vm, &module->async_parents);
}

static Module *module_new(Vm *vm, String *name, size_t request_count)
{
    static const CellHooks hooks = {module_trace};
    Module *module = record_new(vm, &hooks, sizeof(Module));
    module->name = name;
    module->evaluate = module->host_data = VALUE_UNDEFINED;
    module->exports = object_new_of_class(vm, &ordinary_class, NULL);
    module->requested = value_array_new(vm, request_count);
    return module;
}

Value module_from_source(Vm *vm, String *source, String *name, const CompileOptions *options)
{
    Function *body = value_as_function(TRY(compile_module(vm, source, name, options)));
    Script *script = body->code->script;
    const ModuleEntries *entries = &script->syntax->module;
    Module *module = module_new(vm, name, entries->requests.count);
    module->body = body;
    module->context = body->context;
    for (size_t index = 0; index < entries->exports.count; index++) {
        const ExportEntry *entry = &entries->exports.items[index];
        if (entry->kind != EXPORT_STAR)
            object_put(vm, module->exports, key_from_text(vm, entry->export_name->text), value_from_int((int32_t)index),
                       ATTRIBUTES_DEFAULT);
    }
    CELL_SET(vm, script, module, value_from_cell(module));
    return value_from_cell(module);
}

Context *module_context_new(Vm *vm, uint32_t slot_count)
{
    ContextLayout *layout = context_layout_new(vm, NULL, NULL, slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++)
        layout->initial[slot] = VALUE_UNDEFINED;
    return context_new(vm, NULL, layout);
}

Value module_from_exports(Vm *vm, String *name, const Value *names, uint32_t count, Value evaluate)
{
    Module *module = module_new(vm, name, 0);
    module->evaluate = evaluate;
    module->context = module_context_new(vm, count);
    for (uint32_t slot = 0; slot < count; slot++)
        object_put(vm, module->exports, key_from_string(vm, value_as_string(names[slot])),
                   value_from_int((int32_t)slot), ATTRIBUTES_DEFAULT);
    return value_from_cell(module);
}

Value module_from_default(Vm *vm, String *name, Value value)
{
    Value export_name = LITERAL(vm, "default");
    Value module = TRY(module_from_exports(vm, name, &export_name, 1, VALUE_UNDEFINED));
    TRY(module_set_export(vm, value_as_cell(module), value_as_string(export_name), value));
    return module;
}

Value module_set_export(Vm *vm, Module *module, String *name, Value value)
{
    Value slot = module->body ? VALUE_UNDEFINED : TRY(object_get(vm, module->exports, key_from_string(vm, name)));
    if (value_is_undefined(slot))
        return throw_reference_error(vm, "Export '%s' is not defined in module", string_to_utf8(vm, name, NULL));
    cell_store(vm, module->context, &module->context->slots[value_as_int(slot)], value);
    return VALUE_UNDEFINED;
}

const ModuleEntries *module_entries(const Module *module)
{
    static const ModuleEntries none;
    return module->body ? &module->body->code->script->syntax->module : &none;
}

Value module_load(Vm *vm, const ImportRequest *request)
{
    const ModuleHost *host = &module_state(vm)->host;
    if (!host->load)
        return throw_type_error(vm, "Cannot import '%s': this host loads no modules",
                                string_to_utf8(vm, request->specifier, NULL));
    return host->load(vm, host->data, request);
}

uint32_t module_request_count(const Module *module)
{
    return module->requested->cell.size;
}

ImportRequest module_request(Vm *vm, const Module *module, uint32_t index)
{
    const ModuleRequest *entry = &module_entries(module)->requests.items[index];
    ImportRequest request = {module->body->code->script, string_new(vm, entry->specifier->text),
                             object_new_of_class(vm, &ordinary_class, NULL), .is_source = entry->is_source};
    for (uint32_t attribute = 0; attribute < entry->attribute_count; attribute++) {
        Value value = value_from_cell(string_new(vm, entry->attributes[attribute].value->text));
        object_put(vm, request.attributes, key_from_text(vm, entry->attributes[attribute].key->text), value,
                   ATTRIBUTES_DEFAULT);
    }
    return request;
}

void module_set_requested(Vm *vm, Module *module, uint32_t index, Module *requested)
{
    if (module->status == MODULE_UNLINKED)
        cell_store(vm, module->requested, &module->requested->items[index], value_from_cell(requested));
}

static Value load_request(Vm *vm, Module *module, uint32_t index)
{
    if (module->requested->items[index] == VALUE_EMPTY) {
        ImportRequest request = module_request(vm, module, index);
        module_set_requested(vm, module, index, value_as_cell(TRY(module_load(vm, &request))));
    }
    return module->requested->items[index];
}

Value module_list_graph(Vm *vm, Module *root, bool stops_at_linked, ValueList *graph)
{
    CLEANUP(hash_map_free) HashMap listed = {0};
    hash_map_insert(&listed, value_from_cell(root));
    value_list_push(vm, graph, value_from_cell(root));
    for (uint32_t next = 0; next < graph->count; next++) {
        Module *module = value_as_cell(graph->items[next]);
        for (uint32_t index = 0; index < module->requested->cell.size; index++) {
            Value loaded = TRY(load_request(vm, module, index));
            if (hash_map_find(&listed, loaded) ||
                (stops_at_linked && module_status(value_as_cell(loaded)) != MODULE_UNLINKED))
                continue;
            hash_map_insert(&listed, loaded);
            value_list_push(vm, graph, loaded);
        }
    }
    return VALUE_UNDEFINED;
}

bool module_graph_awaits(Vm *vm, Module *module)
{
    ValueList graph = {0};
    module_list_graph(vm, module, false, &graph); // Nothing is left to load, so it cannot throw.
    for (uint32_t index = 0; index < graph.count; index++) {
        if (module_awaits(value_as_cell(graph.items[index])))
            return true;
    }
    return false;
}

ModuleStatus module_status(const Module *module)
{
    return module->status;
}

String *module_name(const Module *module)
{
    return module->name;
}

Value module_error(const Module *module)
{
    return module->error;
}

bool module_awaits(const Module *module)
{
    return module->body && module->body->code->is_async;
}

Script *module_script(const Module *module)
{
    return module->body ? module->body->code->script : NULL;
}

Value module_host_data(const Module *module)
{
    return module->host_data;
}

void module_set_host_data(Vm *vm, Module *module, Value data)
{
    CELL_SET(vm, module, host_data, data);
}
