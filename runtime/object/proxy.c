// ECMA-262 10.5: each method calls a trap of the handler, then checks its answer against the target.
#include "runtime/object/proxy.h"

#include "runtime/object/array.h"
#include "runtime/object/convert.h"
#include "runtime/object/descriptor_object.h"
#include "runtime/object/error.h"
#include "runtime/object/function.h"

// What one operation uses. The proxy may be revoked while it runs.
typedef struct {
    PropertyKey name;
    Object *target;
    Value handler;
    Value function;
    uint32_t *nesting; // How many operations on proxies are in progress.
} Trap;

// More than V8's stack allows. Ours alone would not do: a ring of proxies without traps is all tail
// calls, and the checks take a step down a chain for each step down it.
enum { DEEPEST_NESTING = 10000 };

static void trap_end(const Trap *trap)
{
    --*trap->nesting;
}

// A boolean: whether the handler has the trap.
static Value trap_find(Vm *vm, const Object *object, PropertyKey name, Trap *trap)
{
    const Proxy *proxy = (const Proxy *)object;
    static const Extension nesting = {sizeof(uint32_t)};
    *trap = (Trap){name, proxy->target, value_from_cell(proxy->handler), .nesting = vm_extension(vm, &nesting)};
    if (++*trap->nesting > DEEPEST_NESTING)
        return throw_stack_overflow(vm);
    TRY(vm_check_stack(vm));
    if (!proxy->handler)
        return throw_type_error(vm, "Cannot perform '%s' on a proxy that has been revoked", key_to_utf8(vm, name));
    trap->function = TRY(value_get_method(vm, trap->handler, name));
    return value_from_bool(!value_is_undefined(trap->function));
}

#define TRAP_CALL(vm, trap, ...) \
    vm_call(vm, (trap).function, (trap).handler, ARGUMENTS(value_from_cell((trap).target), __VA_ARGS__))

// `format` has a place for the key.
#define TRAP_REFUSE(vm, trap, format, key) \
    throw_type_error(vm, "'%s' on proxy: " format, key_to_utf8(vm, (trap).name), key_to_utf8(vm, key))

static Value trap_refuse(Vm *vm, const Trap *trap, const char *reason)
{
    return throw_type_error(vm, "'%s' on proxy: %s", key_to_utf8(vm, trap->name), reason);
}

static bool is_configurable(const Descriptor *descriptor)
{
    return descriptor->attributes & ATTRIBUTE_CONFIGURABLE;
}

static bool is_writable(const Descriptor *descriptor)
{
    return descriptor->attributes & ATTRIBUTE_WRITABLE;
}

// 10.5.1 [[GetPrototypeOf]] ( )
static Value proxy_get_prototype(Vm *vm, Object *object)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "getPrototypeOf"), &trap)) == VALUE_FALSE)
        return object_get_prototype(vm, trap.target);
    Value prototype = TRY(TRAP_CALL(vm, trap, ));
    if (!value_is_object(prototype) && !value_is_null(prototype))
        return trap_refuse(vm, &trap, "trap returned neither object nor null");
    if (TRY(object_is_extensible(vm, trap.target)) == VALUE_TRUE)
        return prototype;
    if (TRY(object_get_prototype(vm, trap.target)) != prototype)
        return trap_refuse(vm, &trap,
                           "proxy target is non-extensible but the trap did not return its actual prototype");
    return prototype;
}

// 10.5.2 [[SetPrototypeOf]] ( V )
static Value proxy_try_set_prototype(Vm *vm, Object *object, Object *prototype)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "setPrototypeOf"), &trap)) == VALUE_FALSE)
        return object_try_set_prototype(vm, trap.target, prototype);
    if (!value_is_truthy(TRY(TRAP_CALL(vm, trap, value_from_cell_or_null(prototype)))))
        return VALUE_FALSE;
    if (TRY(object_is_extensible(vm, trap.target)) == VALUE_TRUE)
        return VALUE_TRUE;
    if (TRY(object_get_prototype(vm, trap.target)) != value_from_cell_or_null(prototype))
        return trap_refuse(vm, &trap,
                           "trap returned truish for setting a new prototype on the non-extensible proxy target");
    return VALUE_TRUE;
}

// 10.5.3 [[IsExtensible]] ( )
static Value proxy_is_extensible(Vm *vm, Object *object)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "isExtensible"), &trap)) == VALUE_FALSE)
        return object_is_extensible(vm, trap.target);
    Value answer = value_from_bool(value_is_truthy(TRY(TRAP_CALL(vm, trap, ))));
    if (TRY(object_is_extensible(vm, trap.target)) == answer)
        return answer;
    return TRAP_REFUSE(vm, trap, "trap result does not reflect extensibility of proxy target (which is '%s')",
                       answer == VALUE_TRUE ? KEY(vm, "false") : KEY(vm, "true"));
}

// 10.5.4 [[PreventExtensions]] ( )
static Value proxy_try_prevent_extensions(Vm *vm, Object *object)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "preventExtensions"), &trap)) == VALUE_FALSE)
        return object_try_prevent_extensions(vm, trap.target);
    if (!value_is_truthy(TRY(TRAP_CALL(vm, trap, ))))
        return VALUE_FALSE;
    if (TRY(object_is_extensible(vm, trap.target)) == VALUE_TRUE)
        return trap_refuse(vm, &trap, "trap returned truish but the proxy target is extensible");
    return VALUE_TRUE;
}

// Throws unless the proxy may say that the target has no such property.
static Value check_absence(Vm *vm, const Trap *trap, PropertyKey key, const char *answer)
{
    Descriptor actual;
    if (TRY(object_get_own_property(vm, trap->target, key, &actual)) == VALUE_FALSE)
        return VALUE_UNDEFINED;
    if (is_configurable(&actual) && TRY(object_is_extensible(vm, trap->target)) == VALUE_TRUE)
        return VALUE_UNDEFINED;
    bool is_has = key_equals(trap->name, KEY(vm, "has"));
    return throw_type_error(vm, "'%s' on proxy: trap returned %s for property '%s' %s", key_to_utf8(vm, trap->name),
                            answer, key_to_utf8(vm, key),
                            is_configurable(&actual) ? "but the proxy target is not extensible"
                            : is_has                 ? "which exists in the proxy target as non-configurable"
                                                     : "which is non-configurable in the proxy target");
}

// 10.5.5 [[GetOwnProperty]] ( P )
static Value proxy_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "getOwnPropertyDescriptor"), &trap)) == VALUE_FALSE)
        return object_get_own_property(vm, trap.target, key, found);
    Value answer = TRY(TRAP_CALL(vm, trap, key_to_value(vm, key)));
    if (value_is_undefined(answer)) {
        TRY(check_absence(vm, &trap, key, "undefined"));
        return VALUE_FALSE;
    }
    if (!value_is_object(answer))
        return TRAP_REFUSE(vm, trap, "trap returned neither object nor undefined for property '%s'", key);

    Descriptor actual;
    bool exists = TRY(object_get_own_property(vm, trap.target, key, &actual)) == VALUE_TRUE;
    bool extensible = TRY(object_is_extensible(vm, trap.target)) == VALUE_TRUE;
    TRY(descriptor_from_object(vm, answer, found));
    *found = descriptor_is_accessor(found) ? descriptor_of_accessor(found->getter, found->setter, found->attributes)
                                           : descriptor_of_data(found->value, found->attributes);
    if (!descriptor_is_compatible(vm, extensible, found, exists ? &actual : NULL))
        return TRAP_REFUSE(vm, trap,
                           "trap returned descriptor for property '%s' that is incompatible with the existing property "
                           "in the proxy target",
                           key);
    if (is_configurable(found))
        return VALUE_TRUE;
    if (!exists || is_configurable(&actual))
        return TRAP_REFUSE(vm, trap,
                           "trap reported non-configurability for property '%s' which is either non-existent or "
                           "configurable in the proxy target",
                           key);
    if (descriptor_is_data(found) && !is_writable(found) && is_writable(&actual))
        return TRAP_REFUSE(vm, trap,
                           "trap reported non-configurable and writable for property '%s' which is non-configurable, "
                           "non-writable in the proxy target",
                           key);
    return VALUE_TRUE;
}

// 10.5.6 [[DefineOwnProperty]] ( P, Desc )
static Value proxy_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *wanted)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "defineProperty"), &trap)) == VALUE_FALSE)
        return object_try_define(vm, trap.target, key, wanted);
    if (!value_is_truthy(TRY(TRAP_CALL(vm, trap, key_to_value(vm, key), descriptor_to_object(vm, wanted)))))
        return VALUE_FALSE;

    Descriptor actual;
    bool exists = TRY(object_get_own_property(vm, trap.target, key, &actual)) == VALUE_TRUE;
    bool extensible = TRY(object_is_extensible(vm, trap.target)) == VALUE_TRUE;
    if (!exists && !extensible)
        return TRAP_REFUSE(vm, trap,
                           "trap returned truish for adding property '%s'  to the non-extensible proxy target", key);
    if (exists && !descriptor_is_compatible(vm, extensible, wanted, &actual))
        return TRAP_REFUSE(vm, trap,
                           "trap returned truish for adding property '%s'  that is incompatible with the existing "
                           "property in the proxy target",
                           key);
    if ((wanted->fields & FIELD_CONFIGURABLE) && !is_configurable(wanted) && (!exists || is_configurable(&actual)))
        return TRAP_REFUSE(vm, trap,
                           "trap returned truish for defining non-configurable property '%s' which is either "
                           "non-existent or configurable in the proxy target",
                           key);
    if (exists && !is_configurable(&actual) && is_writable(&actual) && (wanted->fields & FIELD_WRITABLE) &&
        !is_writable(wanted))
        return TRAP_REFUSE(
            vm, trap,
            "trap returned truish for defining non-configurable property '%s' which cannot be non-writable, unless "
            "there exists a corresponding non-configurable, non-writable own property of the target object.",
            key);
    return VALUE_TRUE;
}

// 10.5.7 [[HasProperty]] ( P )
static Value proxy_has(Vm *vm, Object *object, PropertyKey key)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "has"), &trap)) == VALUE_FALSE)
        return object_has(vm, trap.target, key);
    if (value_is_truthy(TRY(TRAP_CALL(vm, trap, key_to_value(vm, key)))))
        return VALUE_TRUE;
    TRY(check_absence(vm, &trap, key, "falsish"));
    return VALUE_FALSE;
}

// A boolean: whether the target has the property, and it can never change.
static Value find_fixed_property(Vm *vm, const Trap *trap, PropertyKey key, Descriptor *found)
{
    bool exists = TRY(object_get_own_property(vm, trap->target, key, found)) == VALUE_TRUE;
    return value_from_bool(exists && !is_configurable(found) && !is_writable(found));
}

// 10.5.8 [[Get]] ( P, Receiver )
static Value proxy_get(Vm *vm, Object *object, PropertyKey key, Value receiver)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "get"), &trap)) == VALUE_FALSE)
        return object_get_with_receiver(vm, trap.target, key, receiver);
    Value value = TRY(TRAP_CALL(vm, trap, key_to_value(vm, key), receiver));
    Descriptor actual;
    if (TRY(find_fixed_property(vm, &trap, key, &actual)) == VALUE_FALSE)
        return value;
    if (descriptor_is_data(&actual) && !value_same_value(vm, value, actual.value))
        return throw_type_error(
            vm,
            "'get' on proxy: property '%s' is a read-only and non-configurable data property on the proxy target but "
            "the proxy did not return its actual value (expected '%s' but got '%s')",
            key_to_utf8(vm, key), value_describe(vm, actual.value), value_describe(vm, value));
    if (descriptor_is_accessor(&actual) && value_is_undefined(actual.getter) && !value_is_undefined(value))
        return throw_type_error(
            vm,
            "'get' on proxy: property '%s' is a non-configurable accessor property on the proxy target and does not "
            "have a getter function, but the trap did not return 'undefined' (got '%s')",
            key_to_utf8(vm, key), value_describe(vm, value));
    return value;
}

// 10.5.9 [[Set]] ( P, V, Receiver )
static Value proxy_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "set"), &trap)) == VALUE_FALSE)
        return object_try_set(vm, trap.target, key, value, receiver);
    if (!value_is_truthy(TRY(TRAP_CALL(vm, trap, key_to_value(vm, key), value, receiver))))
        return VALUE_FALSE;
    Descriptor actual;
    if (TRY(find_fixed_property(vm, &trap, key, &actual)) == VALUE_FALSE)
        return VALUE_TRUE;
    if (descriptor_is_data(&actual) && !value_same_value(vm, value, actual.value))
        return TRAP_REFUSE(vm, trap,
                           "trap returned truish for property '%s' which exists in the proxy target as a "
                           "non-configurable and non-writable data property with a different value",
                           key);
    if (descriptor_is_accessor(&actual) && value_is_undefined(actual.setter))
        return TRAP_REFUSE(vm, trap,
                           "trap returned truish for property '%s' which exists in the proxy target as a "
                           "non-configurable and non-writable accessor property without a setter",
                           key);
    return VALUE_TRUE;
}

// 10.5.10 [[Delete]] ( P )
static Value proxy_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "deleteProperty"), &trap)) == VALUE_FALSE)
        return object_try_delete(vm, trap.target, key);
    if (!value_is_truthy(TRY(TRAP_CALL(vm, trap, key_to_value(vm, key)))))
        return VALUE_FALSE;
    TRY(check_absence(vm, &trap, key, "truish"));
    return VALUE_TRUE;
}

// Reads what the ownKeys trap returned.
static Value read_keys(Vm *vm, Value answer, ValueList *keys)
{
    if (!value_is_object(answer))
        return throw_type_error(vm, "CreateListFromArrayLike called on non-object");
    int64_t length = value_as_integer(TRY(object_length(vm, value_as_object(answer))));
    if (length > MAX_ELEMENTS)
        return throw_range_error(vm, "Invalid array length");
    for (int64_t index = 0; index < length; index++) {
        Value name = TRY(object_get_index(vm, value_as_object(answer), index));
        if (!value_is_string(name) && !value_is_symbol(name))
            return throw_type_error(vm, "%s is not a valid property name", value_describe(vm, name));
        value_list_push(vm, keys, convert_to_key(vm, name));
    }
    return VALUE_UNDEFINED;
}

// `reported` holds the bits of the keys that the trap returned.
static Value check_keys(Vm *vm, const Trap *trap, const HashMap *reported)
{
    bool extensible = TRY(object_is_extensible(vm, trap->target)) == VALUE_TRUE;
    ValueList actual_keys = {0};
    TRY(object_own_keys(vm, trap->target, &actual_keys));
    PropertyKey missing = {0};
    for (uint32_t index = 0; index < actual_keys.count; index++) {
        PropertyKey key = value_as_key(actual_keys.items[index]);
        Descriptor actual;
        bool exists = TRY(object_get_own_property(vm, trap->target, key, &actual)) == VALUE_TRUE;
        bool is_required = !extensible || (exists && !is_configurable(&actual));
        if (is_required && !missing.bits && !hash_map_find(reported, key.bits))
            missing = key;
    }
    if (missing.bits)
        return TRAP_REFUSE(vm, *trap, "trap result did not include '%s'", missing);
    if (!extensible && reported->count != actual_keys.count)
        return trap_refuse(vm, trap, "trap returned extra keys but proxy target is non-extensible");
    return VALUE_UNDEFINED;
}

// 10.5.11 [[OwnPropertyKeys]] ( )
static Value proxy_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, object, KEY(vm, "ownKeys"), &trap)) == VALUE_FALSE)
        return object_own_keys(vm, trap.target, keys);
    uint32_t start = keys->count;
    Value answer = TRY(TRAP_CALL(vm, trap, ));
    TRY(read_keys(vm, answer, keys));
    CLEANUP(hash_map_free) HashMap reported = {0};
    for (uint32_t index = start; index < keys->count; index++) {
        if (hash_map_insert(&reported, keys->items[index])->number++)
            return TRAP_REFUSE(vm, trap, "trap returned duplicate entries: '%s'", value_as_key(keys->items[index]));
    }
    return check_keys(vm, &trap, &reported);
}

// 10.5.13 [[Construct]] ( argumentsList, newTarget )
static Value proxy_construct(Vm *vm, const Call *call)
{
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, call->callee, KEY(vm, "construct"), &trap)) == VALUE_FALSE)
        return vm_construct(vm, value_from_cell(trap.target), call->new_target, call->count, call->arguments);
    Value arguments = value_from_cell(array_from_values(vm, call->arguments, call->count));
    Value result = TRY(TRAP_CALL(vm, trap, arguments, call->new_target));
    return value_is_object(result) ? result
                                   : throw_type_error(vm, "'construct' on proxy: trap returned non-object ('%s')",
                                                      value_describe(vm, result));
}

// 10.5.12 [[Call]] ( thisArgument, argumentsList )
static Value proxy_call(Vm *vm, const Call *call)
{
    if (!value_is_undefined(call->new_target))
        return proxy_construct(vm, call);
    CLEANUP(trap_end) Trap trap = {0};
    if (TRY(trap_find(vm, call->callee, KEY(vm, "apply"), &trap)) == VALUE_FALSE)
        return vm_call(vm, value_from_cell(trap.target), call->receiver, call->count, call->arguments);
    return TRAP_CALL(vm, trap, call->receiver, value_from_cell(array_from_values(vm, call->arguments, call->count)));
}

static bool proxy_intercepts(Vm *vm, PropertyKey key)
{
    return true;
}

static void proxy_trace(Vm *vm, void *cell)
{
    const Proxy *proxy = cell;
    trace_cell(vm, proxy->target);
    trace_cell(vm, proxy->handler);
}

const ObjectClass proxy_class = {
    .name = "Proxy",
    .size = sizeof(Proxy),
    .hooks = {.trace = proxy_trace},
    .intercepts = proxy_intercepts,
    .get_own_property = proxy_get_own_property,
    .try_define = proxy_try_define,
    .try_delete = proxy_try_delete,
    .has = proxy_has,
    .get = proxy_get,
    .try_set = proxy_try_set,
    .own_keys = proxy_own_keys,
    .get_prototype = proxy_get_prototype,
    .try_set_prototype = proxy_try_set_prototype,
    .is_extensible = proxy_is_extensible,
    .try_prevent_extensions = proxy_try_prevent_extensions,
    .call = proxy_call,
};
