#include "tests/test262/modules.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/json/json.h"
#include "runtime/interpreter/modules/module.h"
#include "tests/test262/test_file.h"

Value read_source(Vm *vm, const char *path)
{
    size_t size;
    CLEANUP(memory_release) char *contents = read_whole_file(path, &size);
    return contents ? value_from_cell(string_from_utf8(vm, contents, size))
                    : throw_type_error(vm, "Cannot read %s", path);
}

typedef struct {
    ValueList entries; // A real path, then its module.
} Registry;

static void registry_trace(Vm *vm, void *state)
{
    value_list_trace(vm, &((Registry *)state)->entries);
}

static Value load_file(Vm *vm, const char *path, bool is_json)
{
    static const Extension extension = {sizeof(Registry), .trace = registry_trace};
    ValueList *entries = &((Registry *)vm_extension(vm, &extension))->entries;
    CLEANUP(memory_release) char *real_path = realpath(path, NULL);
    String *name = string_format(vm, "%s", real_path ? real_path : path);
    for (uint32_t index = 0; index < entries->count; index += 2) {
        if (string_equals(vm, value_as_string(entries->items[index]), name))
            return entries->items[index + 1];
    }
    String *source = value_as_string(TRY(read_source(vm, path)));
    Value module = TRY(is_json ? module_from_default(vm, name, TRY(json_parse_text(vm, source)))
                               : module_from_source(vm, source, name, &(CompileOptions){0}));
    value_list_push(vm, entries, value_from_cell(name));
    value_list_push(vm, entries, module);
    return module;
}

static Value load(Vm *vm, void *data, const ImportRequest *request)
{
    if (request->is_source)
        return throw_syntax_error(vm, "A JavaScript module has no source object");
    Value type = request->attributes ? object_peek_own(request->attributes, KEY(vm, "type")) : VALUE_EMPTY;
    if (type != VALUE_EMPTY && !value_strictly_equals(vm, type, LITERAL(vm, "json")))
        return throw_type_error(vm, "There are no modules of the type %s", value_describe(vm, type));
    const char *referrer = string_to_utf8(vm, request->referrer->name, NULL);
    const char *slash = strrchr(referrer, '/');
    String *path = string_format(vm, "%.*s%s", slash ? (int)(slash + 1 - referrer) : 0, referrer,
                                 string_to_utf8(vm, request->specifier, NULL));
    return load_file(vm, string_to_utf8(vm, path, NULL), type != VALUE_EMPTY);
}

void install_module_loader(Vm *vm)
{
    module_set_host(vm, &(ModuleHost){.load = load});
}

Value run_module(Vm *vm, const char *path, const char **phase)
{
    *phase = "parse";
    Module *module = value_as_cell(TRY(load_file(vm, path, false)));
    *phase = "resolution";
    TRY(module_link(vm, module));
    *phase = "runtime";
    return module_evaluate(vm, module);
}
