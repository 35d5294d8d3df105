// native:context: the contexts and scripts of node:vm. JavaScript names a realm by one of its functions.
#include "runtime/node/bindings/context/context.h"

#include "runtime/include/scripts.h"
#include "runtime/interpreter/async/job.h"
#include "runtime/profiler/disposable.h"

typedef VECTOR(Realm *) RealmList;

static void drop_dead_realms(Vm *vm, void *state)
{
    RealmList *realms = state;
    size_t kept = 0;
    VECTOR_FOR_EACH (realm, realms) {
        if (cell_is_alive(vm, *realm))
            realms->items[kept++] = *realm;
    }
    realms->count = kept;
}

static void free_realm_list(Vm *vm, void *state)
{
    VECTOR_FREE((RealmList *)state);
}

static RealmList *live_realms(Vm *vm)
{
    static const Extension extension = {
        .size = sizeof(RealmList), .after_marking = drop_dead_realms, .destroy = free_realm_list};
    return vm_extension(vm, &extension);
}

static Value add_globals(Vm *vm, Object *global, Object *added)
{
    ValueList keys = {0};
    TRY(object_own_keys(vm, added, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Value value = TRY(object_get(vm, added, key));
        object_put(vm, global, key, value, ATTRIBUTES_BUILTIN);
    }
    return VALUE_UNDEFINED;
}

// create(sandbox, owner, globals, allowsEval, hasOwnJobs) gives [a function of the new realm, its global
// object]. Without a sandbox, that is an ordinary object.
static Value context_create(Vm *vm, const Call *call)
{
    Value sandbox = call_argument(call, 0);
    Object *globals = value_as_object(TRY(convert_to_object(vm, call_argument(call, 2))));
    Realm *realm = value_is_object(sandbox) ? context_realm_new(vm) : builtins_new_realm(vm, &ordinary_class);
    VECTOR_PUSH(live_realms(vm), realm);
    CELL_SET(vm, realm, host_data, call_argument(call, 1));
    TRY(add_globals(vm, realm->global, globals));
    realm->forbids_eval = call_argument(call, 3) == VALUE_FALSE;
    if (call_argument(call, 4) == VALUE_TRUE)
        job_queue_give_realm(vm, realm);
    if (value_is_object(sandbox))
        context_attach_sandbox(vm, realm, value_as_object(sandbox));
    return ARRAY_OF(vm, value_from_cell(realm->intrinsics[INTRINSIC_OBJECT]), realm->global_this);
}

// census(collectsFirst) gives [the contexts that are alive, the bytes in use].
static Value context_census(Vm *vm, const Call *call)
{
    if (call_argument(call, 0) == VALUE_TRUE)
        vm_collect_garbage(vm);
    return value_from_numbers(vm, (double[]){(double)live_realms(vm)->count, (double)vm_heap_used(vm)}, 2);
}

// adopt(compiled, owner) lets what compileScript made be collected, and gives its sourceMappingURL.
static Value context_adopt(Vm *vm, const Call *call)
{
    Value compiled = call_argument(call, 0);
    Script *script = value_is_function(compiled) ? value_as_function(compiled)->code->script : NULL;
    if (!script || script->is_module || !value_is_object(call_argument(call, 1)))
        return VALUE_UNDEFINED;
    CELL_SET(vm, script, module, call_argument(call, 1));
    script_make_disposable(vm, script);
    Text url = script_info(script).source_mapping_url;
    return url.length ? value_from_cell(string_new(vm, url)) : VALUE_UNDEFINED;
}

// run(compiled, onThrow) runs a script. `onThrow` gets any exception and its place, which then goes on its way.
static Value context_run(Vm *vm, const Call *call)
{
    Value compiled = call_argument(call, 0);
    if (!value_is_function(compiled))
        return throw_not_a_function(vm, compiled);
    Value result = vm_call(vm, compiled, value_as_function(compiled)->code->realm->global_this, NO_ARGUMENTS);
    if (!value_is_exception(result) || vm_is_terminating(vm) || !value_is_callable(call_argument(call, 1)))
        return result;
    SourceLocation location = vm->exception_location;
    Value error = vm_take_exception(vm);
    Value place = source_location_describe(vm, location);
    if (value_is_exception(vm_call(vm, call_argument(call, 1), VALUE_UNDEFINED, ARGUMENTS(error, place)))) {
        if (vm_is_terminating(vm))
            return VALUE_EXCEPTION;
        vm_take_exception(vm); // The script's own error matters more.
    }
    throw_value(vm, error);
    vm->exception_location = location;
    vm->exception_was_seen = true;
    return VALUE_EXCEPTION;
}

// runJobs(neighbour) runs the queue that its realm has for itself.
static Value context_run_jobs(Vm *vm, const Call *call)
{
    Object *neighbour = value_as_object(TRY(require_callable(vm, call_argument(call, 0))));
    return job_queue_run_realm(vm, value_as_cell(TRY(function_realm(vm, neighbour))));
}

void context_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", context_create, 5),
        BUILTIN_METHOD("census", context_census, 1),
        BUILTIN_METHOD("adopt", context_adopt, 2),
        BUILTIN_METHOD("run", context_run, 2),
        BUILTIN_METHOD("runJobs", context_run_jobs, 1),
        BUILTIN_METHOD("runGuarded", context_run_guarded, 3),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
