// Module namespace exotic objects (ECMA-262 10.4.6). One finds its exports when it is first looked at.
#include "runtime/interpreter/modules/module_record.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

typedef struct {
    Object object;
    Module *module;
    Object *bindings; // Each name's ImportBinding.
    ValueList names;  // Atoms, sorted.
} Namespace;

// GetExportedNames, with a name as often as it is met. Those that do not resolve are dropped later.
static Value list_exported_names(Vm *vm, Module *root, ValueList *names)
{
    CLEANUP(hash_map_free) HashMap listed = {0};
    ValueList modules = {0};
    value_list_push(vm, &modules, value_from_cell(root));
    hash_map_insert(&listed, value_from_cell(root));
    for (uint32_t next = 0; next < modules.count; next++) {
        const Module *module = value_as_cell(modules.items[next]);
        TRY(object_own_keys(vm, module->exports, names));
        VECTOR_FOR_EACH (entry, &module_entries(module)->exports) {
            Value source = entry->kind == EXPORT_STAR ? module->requested->items[entry->request] : VALUE_EMPTY;
            if (source != VALUE_EMPTY && hash_map_insert(&listed, source)->number++ == 0)
                value_list_push(vm, &modules, source);
        }
    }
    return VALUE_UNDEFINED;
}

static int compare_names(const void *a, const void *b)
{
    return text_compare(string_flat_text(value_as_string(*(const Value *)a)),
                        string_flat_text(value_as_string(*(const Value *)b)));
}

static Value find_exports(Vm *vm, Namespace *namespace)
{
    if (namespace->bindings)
        return VALUE_UNDEFINED;
    ValueList keys = {0};
    ValueList names = {0};
    Object *bindings = object_new_of_class(vm, &ordinary_class, NULL);
    TRY(list_exported_names(vm, namespace->module, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        if (TRY(object_has_own(vm, bindings, key)) == VALUE_TRUE)
            continue;
        String *name = atom_from_string(vm, key_to_string(vm, key));
        Value binding = TRY(module_resolve_export(vm, namespace->module, name));
        if (value_is_cell(binding)) {
            object_put(vm, bindings, key, binding, ATTRIBUTES_DEFAULT);
            value_list_push(vm, &names, value_from_cell(name));
        }
    }
    if (names.count)
        qsort(names.items, names.count, sizeof(Value), compare_names);
    namespace->names = names;
    CELL_SET(vm, namespace, bindings, bindings);
    return VALUE_UNDEFINED;
}

// An ImportBinding, or undefined.
static Value find_binding(Vm *vm, Object *object, PropertyKey key)
{
    Namespace *namespace = (Namespace *)object;
    TRY(find_exports(vm, namespace));
    return object_get(vm, namespace->bindings, key);
}

static bool namespace_intercepts(Vm *vm, PropertyKey key)
{
    return !key_is_symbol(key);
}

static Value namespace_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    Value entry = TRY(find_binding(vm, object, key));
    if (value_is_undefined(entry))
        return VALUE_FALSE;
    const ImportBinding *binding = value_as_cell(entry);
    Value value = binding->context->slots[binding->slot];
    if (value == VALUE_EMPTY)
        return throw_reference_error(vm, "Cannot access '%s' before initialization", key_to_utf8(vm, key));
    *found = descriptor_of_data(value, ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE);
    return VALUE_TRUE;
}

static Value namespace_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    Descriptor current;
    if (TRY(namespace_get_own_property(vm, object, key, &current)) == VALUE_FALSE || descriptor_is_accessor(descriptor))
        return VALUE_FALSE;
    if ((descriptor->attributes ^ current.attributes) & descriptor->fields & ATTRIBUTES_DEFAULT)
        return VALUE_FALSE;
    return value_from_bool(!(descriptor->fields & FIELD_VALUE) ||
                           value_same_value(vm, descriptor->value, current.value));
}

static Value namespace_has(Vm *vm, Object *object, PropertyKey key)
{
    return value_from_bool(!value_is_undefined(TRY(find_binding(vm, object, key))));
}

static Value namespace_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    return value_from_bool(value_is_undefined(TRY(find_binding(vm, object, key))));
}

static Value namespace_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    return VALUE_FALSE;
}

static Value namespace_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    Namespace *namespace = (Namespace *)object;
    TRY(find_exports(vm, namespace));
    for (uint32_t index = 0; index < namespace->names.count; index++)
        value_list_push(vm, keys, key_from_string(vm, value_as_string(namespace->names.items[index])).bits);
    return ordinary_own_keys(vm, object, keys);
}

static void namespace_trace(Vm *vm, void *cell)
{
    const Namespace *namespace = cell;
    trace_cell(vm, namespace->module);
    trace_cell(vm, namespace->bindings);
    value_list_trace(vm, &namespace->names);
}

const ObjectClass module_namespace_class = {
    "Module",
    sizeof(Namespace),
    .hooks = {namespace_trace},
    .intercepts = namespace_intercepts,
    .get_own_property = namespace_get_own_property,
    .try_define = namespace_try_define,
    .try_delete = namespace_try_delete,
    .has = namespace_has,
    .try_set = namespace_try_set,
    .own_keys = namespace_own_keys,
};

const Object *module_namespace_bindings(const Object *object)
{
    return object_class(object) == &module_namespace_class ? ((const Namespace *)object)->bindings : NULL;
}

Object *module_namespace(Vm *vm, Module *module)
{
    if (!module->namespace) {
        Namespace *namespace = object_new_of_class(vm, &module_namespace_class, NULL);
        namespace->module = module;
        object_put(vm, &namespace->object, vm_symbol(vm, SYMBOL_TO_STRING_TAG), LITERAL(vm, "Module"), ATTRIBUTES_NONE);
        ordinary_try_prevent_extensions(vm, &namespace->object);
        Context *holder = module_context_new(vm, 1);
        holder->slots[0] = value_from_cell(namespace);
        CELL_SET(vm, module, namespace, holder);
    }
    return value_as_object(module->namespace->slots[0]);
}
