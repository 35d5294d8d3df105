// native:source_maps: which scripts name a source map. The parser notes that anyway, so loading a file costs
// nothing more, and lib/internal/source_maps reads a map only when it is wanted.
#include "runtime/include/scripts.h"
#include "runtime/interpreter/stack_trace.h"
#include "runtime/node/bindings/binding.h"

// The scripts of node:vm have an owner, and whoever made them looks after their maps.
static bool has_map(Script *script)
{
    return script_info(script).source_mapping_url.length && (script->is_module || script->module == VALUE_EMPTY);
}

// scriptsAfter(id) gives {lastId, scripts}: those with a map that were compiled since.
static Value source_maps_scripts_after(Vm *vm, const Call *call)
{
    Array *scripts = array_new(vm, 0);
    for (Script *script = script_after(vm, (uint32_t)argument_integer(call, 0)); script;
         script = script_after(vm, script->id)) {
        if (!has_map(script))
            continue;
        ScriptInfo info = script_info(script);
        Object *described = object_new(vm);
        result_put(vm, described, "name", value_from_cell(script->name));
        result_put(vm, described, "source", value_from_cell(script->source));
        result_put(vm, described, "sourceUrl", value_from_cell(string_new(vm, info.source_url)));
        result_put(vm, described, "mapUrl", value_from_cell(string_new(vm, info.source_mapping_url)));
        result_put(vm, described, "isGenerated", value_from_bool(script->origin == SCRIPT_FROM_EVAL));
        array_append(vm, scripts, value_from_cell(described));
    }
    Object *result = object_new(vm);
    result_put(vm, result, "lastId", value_from_integer(vm->last_script_id));
    result_put(vm, result, "scripts", value_from_cell(scripts));
    return value_from_cell(result);
}

static Value source_maps_set_stack_formatter(Vm *vm, const Call *call)
{
    Value formatter = call_argument(call, 0);
    stack_trace_set_formatter(vm, value_is_callable(formatter) ? value_as_object(formatter) : NULL);
    return VALUE_UNDEFINED;
}

const char *node_source_map_cache(Vm *vm)
{
    Script *script = script_after(vm, 0);
    while (script && !has_map(script))
        script = script_after(vm, script->id);
    if (!script || vm_is_terminating(vm))
        return NULL;
    Value json = library_call(vm, "internal/source_maps/cache", KEY(vm, "serializeCache"), NO_ARGUMENTS);
    if (value_is_exception(json))
        vm_take_exception(vm); // Coverage is still worth saving.
    return !value_is_exception(json) && value_is_string(json) ? string_to_utf8(vm, value_as_string(json), NULL) : NULL;
}

void source_maps_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("scriptsAfter", source_maps_scripts_after, 1),
        BUILTIN_METHOD("setStackFormatter", source_maps_set_stack_formatter, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
