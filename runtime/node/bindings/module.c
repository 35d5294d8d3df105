// native:module: the engine's ES modules, for the loader in lib/internal/modules and for node:vm.
//
// A module, a script of node:vm and a context each have an owner: an object of the library, whose methods
// loadImport, importDynamically and initializeMeta answer the engine's questions about it.
#include "runtime/interpreter/modules/module.h"
#include "runtime/node/bindings/binding.h"
#include "runtime/profiler/disposable.h"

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

// Undefined for a script that the CommonJS loader or a client made.
static Value owner_of(Vm *vm, const Script *script)
{
    if (script->is_module)
        return module_host_data(value_as_cell(script->module));
    if (script->module != VALUE_EMPTY)
        return script->module;
    // An eval that no script of the program called, as in `promise.then(eval)`, belongs to its context.
    return script->origin == SCRIPT_FROM_HOST ? VALUE_UNDEFINED : vm->realm->host_data;
}

static Value load_import(Vm *vm, void *data, const ImportRequest *request)
{
    Value handle = TRY(value_invoke(vm, owner_of(vm, request->referrer), KEY(vm, "loadImport"),
                                    ARGUMENTS(value_from_cell(request->specifier), value_from_cell(request->attributes),
                                              value_from_bool(request->is_source))));
    return unwrap(vm, handle);
}

static Value import_dynamically(Vm *vm, void *data, const ImportRequest *request)
{
    Value specifier = value_from_cell(request->specifier);
    Value attributes = value_from_cell(request->attributes);
    Value owner = owner_of(vm, request->referrer);
    if (value_is_object(owner))
        return value_invoke(vm, owner, KEY(vm, "importDynamically"), ARGUMENTS(specifier, attributes));
    return library_call(vm, "internal/modules/esm", KEY(vm, "importFrom"),
                        ARGUMENTS(specifier, value_from_cell(request->referrer->name), attributes));
}

static Value initialize_meta(Vm *vm, void *data, Module *module, Object *meta)
{
    return value_invoke(vm, module_host_data(module), KEY(vm, "initializeMeta"), ARGUMENTS(value_from_cell(meta)));
}

void es_modules_start(NodeHost *node)
{
    module_set_host(node->vm, &(ModuleHost){.load = load_import,
                                            .import_dynamically = import_dynamically,
                                            .initialize_meta = initialize_meta});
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
    script_unpin(vm, VECTOR_LAST(&vm->scripts));
    if (!value_is_exception(outcome))
        return VALUE_TRUE;
    if (vm_is_terminating(vm))
        return outcome;
    vm_take_exception(vm);
    return VALUE_FALSE;
}

static Value compile_owned(Vm *vm, const Call *call, Realm *realm, const CompileOptions *options)
{
    Realm *outer = vm->realm;
    vm->realm = realm;
    Value module = module_from_source(vm, argument_string(vm, call, 0), argument_string(vm, call, 1), options);
    vm->realm = outer;
    TRY(syntax_error_quote(vm, module));
    module_set_host_data(vm, value_as_cell(module), call_argument(call, 2));
    return value_from_cell(module_handle_new(vm, module));
}

// fromSource(source, url, owner, path). A node:internal URL makes it internal.
static Value native_from_source(Vm *vm, const Call *call)
{
    bool is_internal = strncmp(argument_utf8(vm, call, 1), "node:internal", strlen("node:internal")) == 0;
    CompileOptions options = {.origin = is_internal ? SCRIPT_INTERNAL : SCRIPT_FROM_HOST};
    ModuleHandle *handle = value_as_cell(TRY(compile_owned(vm, call, vm->first_realm, &options)));
    if (value_is_string(call_argument(call, 3)) && node_host(vm)->options->hooks.module_loaded) {
        CELL_SET(vm, handle, path, argument_string(vm, call, 3));
        value_list_push(vm, unreported_modules(vm), value_from_cell(handle));
    }
    return value_from_cell(handle);
}

// fromSourceIn(source, name, owner, neighbour, lineOffset, columnOffset) gives a module that may be collected,
// in the realm of the function `neighbour`.
static Value native_from_source_in(Vm *vm, const Call *call)
{
    Object *neighbour = value_as_object(TRY(require_callable(vm, call_argument(call, 3))));
    Realm *realm = value_as_cell(TRY(function_realm(vm, neighbour)));
    CompileOptions options = {.line_offset = (int32_t)argument_integer(call, 4),
                              .column_offset = (int32_t)argument_integer(call, 5)};
    ModuleHandle *handle = value_as_cell(TRY(compile_owned(vm, call, realm, &options)));
    script_make_disposable(vm, module_script(handle->module));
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

// requests(handle) gives a {specifier, attributes, isSource} for each statement that names another module.
static Value native_requests(Vm *vm, const Call *call)
{
    const Module *module = value_as_cell(TRY(unwrap(vm, call_argument(call, 0))));
    Array *requests = array_new(vm, 0);
    for (uint32_t index = 0; index < module_request_count(module); index++) {
        ImportRequest request = module_request(vm, module, index);
        Object *described = object_new(vm);
        result_put(vm, described, "specifier", value_from_cell(request.specifier));
        result_put(vm, described, "attributes", value_from_cell(request.attributes));
        result_put(vm, described, "isSource", value_from_bool(request.is_source));
        array_append(vm, requests, value_from_cell(described));
    }
    return value_from_cell(requests);
}

// setRequested(handle, index, requestedHandle)
static Value native_set_requested(Vm *vm, const Call *call)
{
    Module *module = value_as_cell(TRY(unwrap(vm, call_argument(call, 0))));
    Module *requested = value_as_cell(TRY(unwrap(vm, call_argument(call, 2))));
    int64_t index = argument_integer(call, 1);
    if (index >= 0 && index < module_request_count(module))
        module_set_requested(vm, module, (uint32_t)index, requested);
    return VALUE_UNDEFINED;
}

static Value status_name(Vm *vm, const Module *module)
{
    switch (module_status(module)) {
    case MODULE_UNLINKED:
        return LITERAL(vm, "unlinked");
    case MODULE_LINKED:
        return LITERAL(vm, "linked");
    case MODULE_EVALUATING:
        return LITERAL(vm, "evaluating");
    default:
        return module_error(module) == VALUE_EMPTY ? LITERAL(vm, "evaluated") : LITERAL(vm, "errored");
    }
}

// Those from STEP_EVALUATE on need a linked module.
enum { STEP_LINK, STEP_STATUS, STEP_ERROR, STEP_AWAITS, STEP_EVALUATE, STEP_NAMESPACE, STEP_GRAPH_AWAITS };

static Value native_step(Vm *vm, const Call *call)
{
    Module *module = value_as_cell(TRY(unwrap(vm, call_argument(call, 0))));
    if (call_variant(call) >= STEP_EVALUATE && module_status(module) == MODULE_UNLINKED)
        return throw_type_error(vm, "The module is not linked");
    switch (call_variant(call)) {
    case STEP_LINK:
        TRY(syntax_error_quote(vm, module_link(vm, module)));
        return VALUE_UNDEFINED;
    case STEP_STATUS:
        return status_name(vm, module);
    case STEP_ERROR:
        return value_or_undefined(module_error(module));
    case STEP_AWAITS:
        return value_from_bool(module_awaits(module));
    case STEP_EVALUATE:
        return module_evaluate(vm, module);
    case STEP_NAMESPACE:
        return value_from_cell(module_namespace(vm, module));
    default:
        return value_from_bool(module_graph_awaits(vm, module));
    }
}

void module_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("parses", native_parses, 2),
        BUILTIN_METHOD("fromSource", native_from_source, 4),
        BUILTIN_METHOD("fromSourceIn", native_from_source_in, 6),
        BUILTIN_METHOD("fromExports", native_from_exports, 3),
        BUILTIN_METHOD("setExport", native_set_export, 3),
        BUILTIN_METHOD("requests", native_requests, 1),
        BUILTIN_METHOD("setRequested", native_set_requested, 3),
        BUILTIN_METHOD("link", native_step, 1, .variant = STEP_LINK),
        BUILTIN_METHOD("status", native_step, 1, .variant = STEP_STATUS),
        BUILTIN_METHOD("error", native_step, 1, .variant = STEP_ERROR),
        BUILTIN_METHOD("awaits", native_step, 1, .variant = STEP_AWAITS),
        BUILTIN_METHOD("evaluate", native_step, 1, .variant = STEP_EVALUATE),
        BUILTIN_METHOD("namespace", native_step, 1, .variant = STEP_NAMESPACE),
        BUILTIN_METHOD("graphAwaits", native_step, 1, .variant = STEP_GRAPH_AWAITS),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
