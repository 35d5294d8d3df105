// import() and import.meta (ECMA-262 13.3.10 and 13.3.12).
#include "runtime/interpreter/modules/module_record.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

// What one import() carries from job to job.
enum { IMPORT_PROMISE, IMPORT_REFERRER, IMPORT_SPECIFIER, IMPORT_ATTRIBUTES, IMPORT_MODULE, IMPORT_FIELD_COUNT };

static Value reject_with_exception(Vm *vm, const ValueArray *import)
{
    if (vm_is_terminating(vm))
        return VALUE_EXCEPTION;
    promise_reject(vm, value_as_cell(import->items[IMPORT_PROMISE]), vm_take_exception(vm));
    return VALUE_UNDEFINED;
}

static Value on_evaluated(Vm *vm, Value data, Value result, bool rejected)
{
    const ValueArray *import = value_as_cell(data);
    Promise *promise = value_as_cell(import->items[IMPORT_PROMISE]);
    if (!rejected)
        return promise_resolve(vm, promise,
                               value_from_cell(module_namespace(vm, value_as_cell(import->items[IMPORT_MODULE]))));
    promise_reject(vm, promise, result);
    return VALUE_UNDEFINED;
}

static ImportRequest request_of(const ValueArray *import)
{
    return (ImportRequest){value_as_cell(import->items[IMPORT_REFERRER]),
                           value_as_string(import->items[IMPORT_SPECIFIER]),
                           value_as_object(import->items[IMPORT_ATTRIBUTES]), true};
}

static Value load_and_evaluate(Vm *vm, ValueArray *import)
{
    ImportRequest request = request_of(import);
    Value module = TRY(module_load(vm, &request));
    cell_store(vm, import, &import->items[IMPORT_MODULE], module);
    TRY(module_link(vm, value_as_cell(module)));
    promise_when_settled(vm, value_as_cell(TRY(module_evaluate(vm, value_as_cell(module)))), on_evaluated,
                         value_from_cell(import));
    return VALUE_UNDEFINED;
}

static Value run_import(Vm *vm, Value data, Value second, Value third)
{
    ValueArray *import = value_as_cell(data);
    return value_is_exception(load_and_evaluate(vm, import)) ? reject_with_exception(vm, import) : VALUE_UNDEFINED;
}

static Value read_attributes(Vm *vm, Value options)
{
    if (!value_is_undefined(options) && !value_is_object(options))
        return throw_type_error(vm, "The second argument of import() must be an object");
    Value given = value_is_undefined(options) ? options : TRY(value_get(vm, options, KEY(vm, "with")));
    if (!value_is_undefined(given) && !value_is_object(given))
        return throw_type_error(vm, "The 'options.with' must be an object");

    Object *attributes = object_new_of_class(vm, &ordinary_class, NULL);
    ValueList keys = {0};
    if (value_is_object(given))
        TRY(object_own_keys(vm, value_as_object(given), &keys));
    bool are_strings = true;
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Descriptor found;
        if (key_is_symbol(key) ||
            TRY(object_get_own_property(vm, value_as_object(given), key, &found)) == VALUE_FALSE ||
            !(found.attributes & ATTRIBUTE_ENUMERABLE))
            continue;
        Value value = TRY(object_get(vm, value_as_object(given), key));
        are_strings &= value_is_string(value);
        object_put(vm, attributes, key, value, ATTRIBUTES_DEFAULT);
    }
    return are_strings ? value_from_cell(attributes) : throw_type_error(vm, "Import attribute value must be a string");
}

static Value start_import(Vm *vm, ValueArray *import, Value specifier, Value options)
{
    cell_store(vm, import, &import->items[IMPORT_SPECIFIER], TRY(convert_to_string(vm, specifier)));
    cell_store(vm, import, &import->items[IMPORT_ATTRIBUTES], TRY(read_attributes(vm, options)));
    const ModuleHost *host = &module_state(vm)->host;
    if (host->import_dynamically) {
        ImportRequest request = request_of(import);
        Value namespace = TRY(host->import_dynamically(vm, host->data, &request));
        return promise_resolve(vm, value_as_cell(import->items[IMPORT_PROMISE]), namespace);
    }
    job_enqueue(vm, run_import, value_from_cell(import), VALUE_UNDEFINED, VALUE_UNDEFINED);
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(import)
{
    Script *referrer = frame->code->script;
    while (referrer->caller)
        referrer = referrer->caller;
    ValueArray *import = value_array_new(vm, IMPORT_FIELD_COUNT);
    import->items[IMPORT_REFERRER] = value_from_cell(referrer);
    import->items[IMPORT_PROMISE] = value_from_cell(promise_new(vm));
    if (value_is_exception(start_import(vm, import, arguments[0], arguments[1])))
        TRY(reject_with_exception(vm, import));
    return import->items[IMPORT_PROMISE];
}

RUNTIME_FUNCTION(import_meta)
{
    Module *module = value_as_cell(frame->code->script->module);
    if (!module->meta) {
        const ModuleHost *host = &module_state(vm)->host;
        Object *meta = object_new_of_class(vm, &ordinary_class, NULL);
        if (host->initialize_meta)
            TRY(host->initialize_meta(vm, host->data, module, meta));
        CELL_SET(vm, module, meta, meta);
    }
    return value_from_cell(module->meta);
}
