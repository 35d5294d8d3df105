// The global object of a context. It looks first at another object, the sandbox, and keeps there all that
// scripts add. Its own properties are the built-ins, and the declarations that make a `var` undeletable.
#include "runtime/node/bindings/context/context.h"

typedef struct {
    Object object;
    Object *sandbox; // NULL while the realm is being filled.
} ContextGlobal;

static Object *sandbox_of(const Object *global)
{
    return ((const ContextGlobal *)global)->sandbox;
}

static void trace_global(Vm *vm, void *cell)
{
    trace_cell(vm, sandbox_of(cell));
}

static bool global_intercepts(Vm *vm, PropertyKey key)
{
    return true;
}

// The sandbox, or null while there is none. It may inherit from its own context, so the depth is checked.
static Value enter_sandbox(Vm *vm, const Object *global)
{
    TRY(vm_check_stack(vm));
    return value_from_cell_or_null(sandbox_of(global));
}

// Inside the context, the sandbox itself reads as the global object.
static Value as_seen_inside(Object *global, Value value)
{
    return value == value_from_cell(sandbox_of(global)) ? value_from_cell(global) : value;
}

static Value global_get_own_property(Vm *vm, Object *global, PropertyKey key, Descriptor *found)
{
    Value sandbox = TRY(enter_sandbox(vm, global));
    if (value_is_null(sandbox) || TRY(object_get_own_property(vm, value_as_object(sandbox), key, found)) == VALUE_FALSE)
        return ordinary_get_own_property(vm, global, key, found);
    found->value = as_seen_inside(global, found->value);
    return VALUE_TRUE;
}

static Value global_has(Vm *vm, Object *global, PropertyKey key)
{
    Descriptor own;
    if (TRY(ordinary_get_own_property(vm, global, key, &own)) == VALUE_TRUE)
        return VALUE_TRUE;
    Value sandbox = TRY(enter_sandbox(vm, global));
    if (!value_is_null(sandbox) && TRY(object_has_own(vm, value_as_object(sandbox), key)) == VALUE_TRUE)
        return VALUE_TRUE;
    return global->shape->prototype ? object_has(vm, global->shape->prototype, key) : VALUE_FALSE;
}

static Value global_get(Vm *vm, Object *global, PropertyKey key, Value receiver)
{
    Value sandbox = TRY(enter_sandbox(vm, global));
    if (!value_is_null(sandbox) && TRY(object_has(vm, value_as_object(sandbox), key)) == VALUE_TRUE)
        return as_seen_inside(global, TRY(object_get(vm, value_as_object(sandbox), key)));
    Descriptor own;
    if (TRY(ordinary_get_own_property(vm, global, key, &own)) == VALUE_TRUE) {
        if (!descriptor_is_accessor(&own))
            return own.value;
        return value_is_undefined(own.getter) ? own.getter : vm_call(vm, own.getter, receiver, NO_ARGUMENTS);
    }
    Object *prototype = global->shape->prototype;
    return prototype ? object_get_with_receiver(vm, prototype, key, receiver) : VALUE_UNDEFINED;
}

// Whether the global object itself has the property without `attribute`.
static bool lacks_attribute(Vm *vm, Object *global, PropertyKey key, Attributes attribute)
{
    Descriptor own;
    return ordinary_get_own_property(vm, global, key, &own) == VALUE_TRUE && !descriptor_is_accessor(&own) &&
           !(own.attributes & attribute);
}

static Value global_try_set(Vm *vm, Object *global, PropertyKey key, Value value, Value receiver)
{
    Value sandbox = TRY(enter_sandbox(vm, global));
    if (value_is_null(sandbox) || receiver != value_from_cell(global))
        return ordinary_try_set(vm, global, key, value, receiver);
    if (lacks_attribute(vm, global, key, ATTRIBUTE_WRITABLE))
        return VALUE_FALSE;
    // A frozen sandbox takes no new variable, which the script must still be able to use.
    if (lacks_attribute(vm, global, key, ATTRIBUTE_CONFIGURABLE))
        TRY(ordinary_try_define(vm, global, key, &(Descriptor){.value = value, .fields = FIELD_VALUE}));
    return object_try_set(vm, value_as_object(sandbox), key, value, sandbox);
}

// What `var` and `function` define, before they assign.
static bool is_declaration(const Descriptor *descriptor)
{
    return descriptor->fields == (FIELD_VALUE | ATTRIBUTES_DEFAULT) && value_is_undefined(descriptor->value) &&
           descriptor->attributes == (ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE);
}

static Value global_try_define(Vm *vm, Object *global, PropertyKey key, const Descriptor *descriptor)
{
    Value sandbox = TRY(enter_sandbox(vm, global));
    if (value_is_null(sandbox) || is_declaration(descriptor) || lacks_attribute(vm, global, key, ATTRIBUTE_WRITABLE))
        return ordinary_try_define(vm, global, key, descriptor);
    Descriptor current;
    if (TRY(object_has_own(vm, value_as_object(sandbox), key)) == VALUE_FALSE &&
        TRY(ordinary_get_own_property(vm, global, key, &current)) == VALUE_TRUE)
        TRY(object_try_define(vm, value_as_object(sandbox), key,
                              &current)); // The change may name only some attributes.
    return object_try_define(vm, value_as_object(sandbox), key, descriptor);
}

static Value global_try_delete(Vm *vm, Object *global, PropertyKey key)
{
    Value sandbox = TRY(enter_sandbox(vm, global));
    if (lacks_attribute(vm, global, key, ATTRIBUTE_CONFIGURABLE) ||
        (!value_is_null(sandbox) && TRY(object_try_delete(vm, value_as_object(sandbox), key)) == VALUE_FALSE))
        return VALUE_FALSE;
    return ordinary_try_delete(vm, global, key);
}

static Value global_own_keys(Vm *vm, Object *global, ValueList *keys)
{
    TRY(ordinary_own_keys(vm, global, keys));
    Value sandbox = TRY(enter_sandbox(vm, global));
    ValueList added = {0};
    if (!value_is_null(sandbox))
        TRY(object_own_keys(vm, value_as_object(sandbox), &added));
    for (uint32_t index = 0; index < added.count; index++) {
        Descriptor own;
        if (TRY(ordinary_get_own_property(vm, global, value_as_key(added.items[index]), &own)) == VALUE_FALSE)
            value_list_push(vm, keys, added.items[index]);
    }
    return VALUE_UNDEFINED;
}

static const ObjectClass context_global_class = {
    .name = "Object",
    .size = sizeof(ContextGlobal),
    .hooks = {.trace = trace_global},
    .intercepts = global_intercepts,
    .get_own_property = global_get_own_property,
    .try_define = global_try_define,
    .try_delete = global_try_delete,
    .has = global_has,
    .get = global_get,
    .try_set = global_try_set,
    .own_keys = global_own_keys,
};

Realm *context_realm_new(Vm *vm)
{
    return builtins_new_realm(vm, &context_global_class);
}

void context_attach_sandbox(Vm *vm, Realm *realm, Object *sandbox)
{
    ContextGlobal *global = (ContextGlobal *)realm->global;
    CELL_SET(vm, global, sandbox, sandbox);
}
