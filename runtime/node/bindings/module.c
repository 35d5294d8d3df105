// native:module: the engine's ES modules, for lib/internal/modules/esm.js, which finds and reads them.
#include "runtime/interpreter/modules/module.h"
#include "runtime/node/bindings/binding.h"

// A Module as a JavaScript value.
typedef struct {
    Object object;
    Module *module;
    String *path; // Of a module that is a file.
} ModuleHandle;

static void trace_handle(Vm *vm, void *cell)
{
    const ModuleHandle *handle = cell;
    trace_cell(vm, handle->module);
    trace_cell(vm, handle->path);
}

static const ObjectClass handle_class = {
    .name = "ModuleHandle", .size = sizeof(ModuleHandle), .hooks = {.trace = trace_handle}};

static void trace_list(Vm *vm, void *list)
{
    value_list_trace(vm, list);
}

// The handles of the files that NodeHooks.module_loaded has yet to hear of.
static ValueList *unreported_modules(Vm *vm)
{
    static const Extension extension = {.size = sizeof(ValueList), .trace = trace_list};
    return vm_extension(vm, &extension);
}

void es_modules_report(NodeHost *node)
{
    if (!node->options->hooks.module_loaded)
        return;
    Vm *vm = node->vm;
    ValueList *list = unreported_modules(vm);
    for (uint32_t index = list->count; index-- > 0;) {
        const ModuleHandle *handle = value_as_cell(list->items[index]);
        if (module_status(handle->module) != MODULE_EVALUATED)
            continue;
        value_list_set(vm, list, index, list->items[list->count - 1]);
        list->count--;
        if (module_error(handle->module) == VALUE_EMPTY)
            NODE_HOOK(node, module_loaded, string_to_utf8(vm, handle->path, NULL),
                      value_from_cell(module_namespace(vm, handle->module)), true);
    }
}

static ModuleHandle *module_handle_new(Vm *vm, Value module)
{
    ModuleHandle *handle = object_new_of_class(vm, &handle_class, NULL);
    handle->module = value_as_cell(module);
    return handle;
}

// The Module, as a cell.
static Value unwrap(Vm *vm, Value value)
{
    const ModuleHandle *handle = value_as_instance(value, &handle_class);
    return handle ? value_from_cell(handle->module) : throw_type_error(vm, "Not a module");
}

static Value load_import(Vm *vm, void *data, const ImportRequest *request)
{
    Value referrer = value_from_cell(request->referrer ? request->referrer->name : vm->empty_string);
    Value handle = TRY(library_call(
        vm, "internal/modules/esm", KEY(vm, "loadImport"),
        ARGUMENTS(value_from_cell(request->specifier), referrer, value_from_cell_or_null(request->attributes))));
    return unwrap(vm, handle);
}

static Value initialize_meta(Vm *vm, void *data, Module *module, Object *meta)
{
    return library_call(vm, "internal/modules/esm", KEY(vm, "initializeMeta"),
                        ARGUMENTS(value_from_cell(meta), value_from_cell(module_name(module))));
}

void es_modules_start(NodeHost *node)
{
    module_set_host(node->vm, &(ModuleHost){.load = load_import, .initialize_meta = initialize_meta});
}

// parses(source, asModule), where the other choice is as CommonJS. The debugger hears nothing of it.
static Value native_parses(Vm *vm, const Call *call)
{
    static const char *const parameters[] = {"exports", "require", "module", "__filename", "__dirname"};
    static const CompileOptions as_module = {.origin = SCRIPT_INTERNAL};
    static const CompileOptions as_commonjs = {
        .origin = SCRIPT_INTERNAL, .parameter_names = parameters, .parameter_count = COUNT_OF(parameters)};
    String *source = argument_string(vm, call, 0);
    Value outcome = call_argument(call, 1) == VALUE_TRUE ? module_from_source(vm, source, vm->empty_string, &as_module)
                                                         : compile_script(vm, source, vm->empty_string, &as_commonjs);
    if (!value_is_exception(outcome))
        return VALUE_TRUE;
    vm_take_exception(vm);
    return VALUE_FALSE;
}

// fromSource(source, url, path). A node: URL makes it internal.
static Value native_from_source(Vm *vm, const Call *call)
{
    bool is_internal = strncmp(argument_utf8(vm, call, 1), "node:", strlen("node:")) == 0;
    CompileOptions options = {.origin = is_internal ? SCRIPT_INTERNAL : SCRIPT_FROM_HOST};
    Value module = module_from_source(vm, argument_string(vm, call, 0), argument_string(vm, call, 1), &options);
    ModuleHandle *handle = module_handle_new(vm, TRY(syntax_error_quote(vm, module)));
    if (value_is_string(call_argument(call, 2)) && node_host(vm)->options->hooks.module_loaded) {
        handle->path = argument_string(vm, call, 2);
        value_list_push(vm, unreported_modules(vm), value_from_cell(handle));
    }
    return value_from_cell(handle);
}

// fromExports(url, names, evaluate). `evaluate` gives an object with the values.
static Value native_from_exports(Vm *vm, const Call *call)
{
    ValueList names = {0};
    TRY(object_to_list(vm, call_argument(call, 1), &names));
    for (uint32_t index = 0; index < names.count; index++)
        value_list_set(vm, &names, index, TRY(convert_to_string(vm, names.items[index])));
    Value module =
        TRY(module_from_exports(vm, argument_string(vm, call, 0), names.items, names.count, call_argument(call, 2)));
    return value_from_cell(module_handle_new(vm, module));
}

// setExport(handle, name, value)
static Value native_set_export(Vm *vm, const Call *call)
{
    Module *module = value_as_cell(TRY(unwrap(vm, call_argument(call, 0))));
    return module_set_export(vm, module, argument_string(vm, call, 1), call_argument(call, 2));
}

enum { STEP_LINK, STEP_EVALUATE, STEP_NAMESPACE, STEP_AWAITS, STEP_IS_RUNNING };

static Value native_step(Vm *vm, const Call *call)
{
    Module *module = value_as_cell(TRY(unwrap(vm, call_argument(call, 0))));
    switch (call_variant(call)) {
    case STEP_LINK:
        TRY(syntax_error_quote(vm, module_link(vm, module)));
        return VALUE_UNDEFINED;
    case STEP_EVALUATE:
        return module_evaluate(vm, module);
    case STEP_NAMESPACE:
        return value_from_cell(module_namespace(vm, module));
    case STEP_AWAITS:
        return value_from_bool(module_graph_awaits(vm, module));
    default:
        return value_from_bool(module_status(module) == MODULE_EVALUATING);
    }
}

void module_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("parses", native_parses, 2),
        BUILTIN_METHOD("fromSource", native_from_source, 3),
        BUILTIN_METHOD("fromExports", native_from_exports, 3),
        BUILTIN_METHOD("setExport", native_set_export, 3),
        BUILTIN_METHOD("link", native_step, 1, .variant = STEP_LINK),
        BUILTIN_METHOD("evaluate", native_step, 1, .variant = STEP_EVALUATE),
        BUILTIN_METHOD("namespace", native_step, 1, .variant = STEP_NAMESPACE),
        BUILTIN_METHOD("awaits", native_step, 1, .variant = STEP_AWAITS),
        BUILTIN_METHOD("isRunning", native_step, 1, .variant = STEP_IS_RUNNING),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
