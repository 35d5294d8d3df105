// native:context: the contexts of node:vm, and its time limit.
//
// A context is a realm whose global object looks first at another object, the sandbox, and keeps
// all that scripts add there. Its own properties are only the built-ins.
#include "runtime/node/bindings/binding.h"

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

// Inside the context, the sandbox itself reads as the global object.
static Value as_seen_inside(Object *global, Value value)
{
    return value == value_from_cell(sandbox_of(global)) ? value_from_cell(global) : value;
}

static Value global_get_own_property(Vm *vm, Object *global, PropertyKey key, Descriptor *found)
{
    if (!sandbox_of(global) || TRY(object_get_own_property(vm, sandbox_of(global), key, found)) == VALUE_FALSE)
        return ordinary_get_own_property(vm, global, key, found);
    found->value = as_seen_inside(global, found->value);
    return VALUE_TRUE;
}

// Whether the sandbox answers for a key: it does by inheritance too, unless a built-in has the name.
static Value sandbox_answers(Vm *vm, Object *global, PropertyKey key)
{
    Object *sandbox = sandbox_of(global);
    if (!sandbox)
        return VALUE_FALSE;
    TRY(vm_check_stack(vm)); // A sandbox may inherit from its own context.
    return object_peek(global, key) == VALUE_EMPTY ? object_has(vm, sandbox, key) : object_has_own(vm, sandbox, key);
}

static Value global_has(Vm *vm, Object *global, PropertyKey key)
{
    return object_peek(global, key) == VALUE_EMPTY ? sandbox_answers(vm, global, key) : VALUE_TRUE;
}

static Value global_get(Vm *vm, Object *global, PropertyKey key, Value receiver)
{
    if (TRY(sandbox_answers(vm, global, key)) == VALUE_FALSE)
        return value_or_undefined(object_peek(global, key));
    return as_seen_inside(global, TRY(object_get(vm, sandbox_of(global), key)));
}

static bool is_constant(Vm *vm, Object *global, PropertyKey key)
{
    Descriptor own;
    return ordinary_get_own_property(vm, global, key, &own) == VALUE_TRUE && !(own.attributes & ATTRIBUTE_CONFIGURABLE);
}

static Value global_try_set(Vm *vm, Object *global, PropertyKey key, Value value, Value receiver)
{
    Object *sandbox = sandbox_of(global);
    if (!sandbox || receiver != value_from_cell(global) || is_constant(vm, global, key))
        return ordinary_try_set(vm, global, key, value, receiver);
    return object_try_set(vm, sandbox, key, value, value_from_cell(sandbox));
}

static Value global_try_define(Vm *vm, Object *global, PropertyKey key, const Descriptor *descriptor)
{
    Object *sandbox = sandbox_of(global);
    if (!sandbox || is_constant(vm, global, key))
        return ordinary_try_define(vm, global, key, descriptor);
    Descriptor current;
    if (TRY(object_has_own(vm, sandbox, key)) == VALUE_FALSE &&
        ordinary_get_own_property(vm, global, key, &current) == VALUE_TRUE)
        TRY(object_try_define(vm, sandbox, key, &current)); // The change may name only some attributes.
    return object_try_define(vm, sandbox, key, descriptor);
}

static Value global_try_delete(Vm *vm, Object *global, PropertyKey key)
{
    if (sandbox_of(global) && TRY(object_try_delete(vm, sandbox_of(global), key)) == VALUE_FALSE)
        return VALUE_FALSE;
    return ordinary_try_delete(vm, global, key);
}

static Value global_own_keys(Vm *vm, Object *global, ValueList *keys)
{
    TRY(ordinary_own_keys(vm, global, keys));
    ValueList added = {0};
    if (sandbox_of(global))
        TRY(object_own_keys(vm, sandbox_of(global), &added));
    for (uint32_t index = 0; index < added.count; index++) {
        if (object_peek_own(global, value_as_key(added.items[index])) == VALUE_EMPTY)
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

// create(sandbox, console) gives a function of the new realm, by which compileScript finds it.
static Value context_create(Vm *vm, const Call *call)
{
    Object *sandbox = value_as_object(TRY(convert_to_object(vm, call_argument(call, 0))));
    Realm *realm = builtins_new_realm(vm, &context_global_class);
    ContextGlobal *global = (ContextGlobal *)realm->global;
    object_put(vm, realm->global, KEY(vm, "console"), call_argument(call, 1), ATTRIBUTES_BUILTIN);
    CELL_SET(vm, global, sandbox, sandbox);
    return value_from_cell(realm->intrinsics[INTRINSIC_OBJECT]);
}

typedef struct {
    Vm *vm;
    uv_mutex_t lock;
    uv_cond_t finished;
    uint64_t deadline; // By uv_hrtime.
    bool is_finished;
    bool has_terminated;
} Watchdog;

static void wait_for_deadline(void *data)
{
    Watchdog *watchdog = data;
    uv_mutex_lock(&watchdog->lock);
    for (uint64_t now; !watchdog->is_finished && (now = uv_hrtime()) < watchdog->deadline;)
        uv_cond_timedwait(&watchdog->finished, &watchdog->lock, watchdog->deadline - now);
    vm_request_interrupt(watchdog->vm);
    uv_mutex_unlock(&watchdog->lock);
}

static void terminate_if_late(Vm *vm, void *data)
{
    Watchdog *watchdog = data;
    if (vm_is_terminating(vm) || uv_hrtime() < watchdog->deadline)
        return;
    watchdog->has_terminated = true;
    vm_terminate(vm);
}

// runWithin(milliseconds, action) gives [result], or undefined if the time ran out.
static Value context_run_within(Vm *vm, const Call *call)
{
    Watchdog watchdog = {.vm = vm, .deadline = uv_hrtime() + (uint64_t)argument_integer(call, 0) * 1000000};
    uv_mutex_init(&watchdog.lock);
    uv_cond_init(&watchdog.finished);
    uv_thread_t thread;
    if (uv_thread_create(&thread, wait_for_deadline, &watchdog) < 0)
        return throw_range_error(vm, "Cannot start a thread to watch the timeout");
    vm_add_interrupt_handler(vm, terminate_if_late, &watchdog);
    Value result = vm_call(vm, call_argument(call, 1), VALUE_UNDEFINED, NO_ARGUMENTS);
    vm_remove_interrupt_handler(vm, terminate_if_late, &watchdog);

    uv_mutex_lock(&watchdog.lock);
    watchdog.is_finished = true;
    uv_cond_signal(&watchdog.finished);
    uv_mutex_unlock(&watchdog.lock);
    uv_thread_join(&thread);
    uv_cond_destroy(&watchdog.finished);
    uv_mutex_destroy(&watchdog.lock);
    if (!watchdog.has_terminated)
        return ARRAY_OF(vm, TRY(result));
    vm_take_exception(vm);
    return VALUE_UNDEFINED;
}

void context_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", context_create, 1),
        BUILTIN_METHOD("runWithin", context_run_within, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
