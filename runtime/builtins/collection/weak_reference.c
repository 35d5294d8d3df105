// ECMA-262 26.1 WeakRef Objects and 26.2 FinalizationRegistry Objects
//
// The collector may not allocate, so it cannot queue a job for a registry whose targets have died. It
// lists the registry and asks for an interrupt, whose handler queues the job.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collection/weak_collection.h"
#include "runtime/builtins/library.h"
#include "runtime/interpreter/async/promise.h"

typedef struct {
    HashMap kept;          // The targets that scripts have seen in this job, which must outlive it.
    VECTOR(Value) waiting; // Registries that have something to clean up.
    bool hears_interrupts;
} WeakState;

static void weak_state_trace(Vm *vm, void *data)
{
    WeakState *state = data;
    HASH_MAP_FOR_EACH (entry, &state->kept)
        trace_value(vm, entry->key);
    trace_values(vm, state->waiting.items, state->waiting.count);
}

static void weak_state_destroy(Vm *vm, void *data)
{
    WeakState *state = data;
    hash_map_free(&state->kept);
    VECTOR_FREE(&state->waiting);
}

static const Extension weak_extension = {sizeof(WeakState), .trace = weak_state_trace, .destroy = weak_state_destroy};

// 9.10 ClearKeptObjects ( )
static Value release_kept(Vm *vm, Value first, Value second, Value third)
{
    hash_map_free(&((WeakState *)vm_extension(vm, &weak_extension))->kept);
    return VALUE_UNDEFINED;
}

// 9.11 AddToKeptObjects ( value )
static Value keep_during_job(Vm *vm, Value target)
{
    WeakState *state = vm_extension(vm, &weak_extension);
    if (!state->kept.count)
        job_enqueue(vm, release_kept, VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED);
    hash_map_insert(&state->kept, target);
    return target;
}

static void trace_weakly(Vm *vm, Value value)
{
    if (!collection_is_full(vm))
        trace_value(vm, value);
}

static bool has_died(Vm *vm, Value value)
{
    return !value_is_undefined(value) && !cell_is_alive(vm, value_as_cell(value));
}

static void weak_ref_trace(Vm *vm, void *cell)
{
    trace_weakly(vm, ((WeakRef *)cell)->target);
}

static void weak_ref_sweep(Vm *vm, void *cell)
{
    WeakRef *reference = cell;
    if (has_died(vm, reference->target))
        reference->target = VALUE_UNDEFINED;
}

const ObjectClass weak_ref_class = {"WeakRef", sizeof(WeakRef),
                                    .hooks = {.trace = weak_ref_trace, .sweep_weak = weak_ref_sweep}};

// 26.1.1.1 WeakRef ( target )
static Value weak_ref_construct(Vm *vm, const Call *call)
{
    Value new_target = TRY(builtin_require_new(vm, call));
    Value target = call_argument(call, 0);
    if (!value_can_be_held_weakly(target))
        return throw_type_error(vm, "WeakRef: invalid target");
    WeakRef *reference =
        value_as_cell(TRY(object_from_constructor(vm, &weak_ref_class, new_target, INTRINSIC_WEAK_REF_PROTOTYPE)));
    reference->target = target;
    keep_during_job(vm, target);
    return value_from_cell(reference);
}

// 26.1.3.2 WeakRef.prototype.deref ( )
static Value weak_ref_deref(Vm *vm, const Call *call)
{
    const WeakRef *reference = value_as_cell(TRY(builtin_receiver(vm, call, &weak_ref_class)));
    return value_is_undefined(reference->target) ? VALUE_UNDEFINED : keep_during_job(vm, reference->target);
}

typedef struct {
    Value target;        // Undefined once it has died.
    Value held;          // VALUE_EMPTY once it has been cleaned up or unregistered.
    Value token;         // Or undefined.
    uint64_t same_token; // An earlier registration: its index plus one.
} Registration;

typedef struct {
    Object object;
    Value cleanup;
    VECTOR(Registration) registrations;
    HashMap latest_of_token; // To an index plus one.
    size_t cleaned;          // The cleanup job has looked at the registrations before this.
} Registry;

static void registry_add(Registry *registry, Registration registration)
{
    registration.same_token = 0;
    if (!value_is_undefined(registration.token)) {
        HashEntry *latest = hash_map_insert(&registry->latest_of_token, registration.token);
        registration.same_token = latest->number;
        latest->number = registry->registrations.count + 1;
    }
    VECTOR_PUSH(&registry->registrations, registration);
}

static void registry_trace(Vm *vm, void *cell)
{
    Registry *registry = cell;
    trace_value(vm, registry->cleanup);
    VECTOR_FOR_EACH (registration, &registry->registrations) {
        trace_value(vm, registration->held);
        trace_weakly(vm, registration->target);
        trace_weakly(vm, registration->token);
    }
}

// Also drops the registrations that are finished with.
static void registry_sweep(Vm *vm, void *cell)
{
    Registry *registry = cell;
    size_t count = registry->registrations.count;
    bool has_work = false;
    registry->registrations.count = registry->cleaned = 0;
    hash_map_free(&registry->latest_of_token);
    for (size_t index = 0; index < count; index++) {
        Registration registration = registry->registrations.items[index];
        if (registration.held == VALUE_EMPTY)
            continue;
        if (has_died(vm, registration.target)) {
            registration.target = VALUE_UNDEFINED;
            has_work = true;
        }
        if (has_died(vm, registration.token))
            registration.token = VALUE_UNDEFINED;
        registry_add(registry, registration);
    }
    if (has_work) {
        WeakState *state = vm_extension(vm, &weak_extension);
        VECTOR_PUSH(&state->waiting, value_from_cell(registry));
        vm_request_interrupt(vm);
    }
}

static void registry_finalize(Vm *vm, void *cell)
{
    Registry *registry = cell;
    VECTOR_FREE(&registry->registrations);
    hash_map_free(&registry->latest_of_token);
}

static const ObjectClass registry_class = {"FinalizationRegistry", sizeof(Registry),
                                           .hooks = {registry_trace, NULL, registry_sweep, registry_finalize}};

// 9.12 CleanupFinalizationRegistry. A collection during a callback starts the walk again.
static Value registry_clean_up(Vm *vm, Value first, Value second, Value third)
{
    Registry *registry = value_as_cell(first);
    while (registry->cleaned < registry->registrations.count) {
        Registration *registration = &registry->registrations.items[registry->cleaned++];
        Value held = registration->held;
        if (held == VALUE_EMPTY || !value_is_undefined(registration->target))
            continue;
        registration->held = VALUE_EMPTY;
        if (value_is_exception(vm_call(vm, registry->cleanup, VALUE_UNDEFINED, 1, &held))) {
            job_enqueue(vm, registry_clean_up, first, second, third); // For the rest.
            return VALUE_EXCEPTION;
        }
    }
    return VALUE_UNDEFINED;
}

static void queue_cleanups(Vm *vm, void *data)
{
    WeakState *state = data;
    while (state->waiting.count)
        job_enqueue(vm, registry_clean_up, VECTOR_POP(&state->waiting), VALUE_UNDEFINED, VALUE_UNDEFINED);
}

// 26.2.1.1 FinalizationRegistry ( cleanupCallback )
static Value registry_construct(Vm *vm, const Call *call)
{
    Value new_target = TRY(builtin_require_new(vm, call));
    if (!value_is_callable(call_argument(call, 0)))
        return throw_type_error(vm, "FinalizationRegistry: cleanup must be callable");
    Registry *registry = value_as_cell(
        TRY(object_from_constructor(vm, &registry_class, new_target, INTRINSIC_FINALIZATION_REGISTRY_PROTOTYPE)));
    registry->cleanup = call->arguments[0];
    WeakState *state = vm_extension(vm, &weak_extension);
    if (!state->hears_interrupts)
        vm_add_interrupt_handler(vm, queue_cleanups, state);
    state->hears_interrupts = true;
    return value_from_cell(registry);
}

static Value require_token(Vm *vm, Value token)
{
    return value_can_be_held_weakly(token)
               ? token
               : throw_type_error(vm, "Invalid unregisterToken ('%s')", value_describe(vm, token));
}

// 26.2.3.2 FinalizationRegistry.prototype.register ( target, heldValue [ , unregisterToken ] )
static Value registry_register(Vm *vm, const Call *call)
{
    Registry *registry = value_as_cell(TRY(builtin_receiver(vm, call, &registry_class)));
    Registration registration = {call_argument(call, 0), call_argument(call, 1), call_argument(call, 2)};
    if (!value_can_be_held_weakly(registration.target))
        return throw_type_error(vm, "FinalizationRegistry.prototype.register: invalid target");
    if (registration.target == registration.held)
        return throw_type_error(vm, "FinalizationRegistry.prototype.register: target and holdings must not be same");
    if (!value_is_undefined(registration.token))
        TRY(require_token(vm, registration.token));
    registry_add(registry, registration);
    cell_barrier(vm, registry);
    return VALUE_UNDEFINED;
}

// 26.2.3.3 FinalizationRegistry.prototype.unregister ( unregisterToken )
static Value registry_unregister(Vm *vm, const Call *call)
{
    Registry *registry = value_as_cell(TRY(builtin_receiver(vm, call, &registry_class)));
    Value token = TRY(require_token(vm, call_argument(call, 0)));
    const HashEntry *latest = hash_map_find(&registry->latest_of_token, token);
    if (!latest)
        return VALUE_FALSE;
    bool removed = false;
    for (uint64_t link = latest->number; link;) {
        Registration *registration = &registry->registrations.items[link - 1];
        removed |= registration->held != VALUE_EMPTY;
        link = registration->same_token;
        *registration = (Registration){VALUE_UNDEFINED, VALUE_EMPTY, VALUE_UNDEFINED};
    }
    hash_map_remove(&registry->latest_of_token, token);
    return value_from_bool(removed);
}

static const Builtin weak_ref_methods[] = {
    BUILTIN_METHOD("deref", weak_ref_deref, 0),
    BUILTIN_TO_STRING_TAG("WeakRef"),
    BUILTIN_END,
};

static const Builtin registry_methods[] = {
    BUILTIN_METHOD("register", registry_register, 2),
    BUILTIN_METHOD("unregister", registry_unregister, 1),
    BUILTIN_TO_STRING_TAG("FinalizationRegistry"),
    BUILTIN_END,
};

void weak_reference_install(Vm *vm)
{
    static const BuiltinClass weak_ref = {BUILTIN_METHOD("WeakRef", weak_ref_construct, 1), INTRINSIC_WEAK_REF,
                                          .methods = weak_ref_methods};
    static const BuiltinClass registry = {BUILTIN_METHOD("FinalizationRegistry", registry_construct, 1),
                                          INTRINSIC_FINALIZATION_REGISTRY, .methods = registry_methods};
    builtin_class_install(vm, &weak_ref);
    builtin_class_install(vm, &registry);
}
