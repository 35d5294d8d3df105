// The life of an addon's environment: calls into it, its scopes of handles, and its cleanup.
#include "runtime/node/napi/env.h"

#include "runtime/node/napi/addons.h"

static void trace_addons(Vm *vm, void *state)
{
    Addons *addons = state;
    trace_values(vm, addons->handles.items, addons->handles.count);
    trace_value(vm, addons->exception);
    trace_value(vm, addons->wrap_key.bits);
    trace_value(vm, addons->tag_key.bits);
    trace_value(vm, addons->class_key.bits);
}

static void after_marking(Vm *vm, void *state)
{
    if (((Addons *)state)->vm && collection_is_full(vm))
        references_after_marking(state);
}

static void destroy_addons(Vm *vm, void *state)
{
    Addons *addons = state;
    if (!addons->vm)
        return;
    references_free(addons);
    VECTOR_FOR_EACH (env, &addons->environments) {
        free((*env)->file_url);
        free(*env);
    }
    VECTOR_FREE(&addons->environments);
    VECTOR_FREE(&addons->handles);
}

Addons *addons_of(Vm *vm)
{
    static const Extension extension = {sizeof(Addons), trace_addons, after_marking, destroy_addons};
    return vm_extension(vm, &extension);
}

static void on_finalizers_due(uv_async_t *signal)
{
    uv_unref((uv_handle_t *)signal);
    references_finalize_collected(signal->data);
}

static void addons_start(Vm *vm, Addons *addons)
{
    link_reset(&addons->references);
    link_reset(&addons->collected);
    link_reset(&addons->cleanups);
    if (uv_async_init(&node_host(vm)->loop, &addons->finalizers_due, on_finalizers_due) < 0)
        memory_exhausted();
    addons->finalizers_due.data = addons;
    uv_unref((uv_handle_t *)&addons->finalizers_due);
    addons->vm = vm;
    addons->wrap_key = key_from_symbol(symbol_new(vm, NULL, SYMBOL_IS_PRIVATE));
    addons->tag_key = key_from_symbol(symbol_new(vm, NULL, SYMBOL_IS_PRIVATE));
    addons->class_key = key_from_symbol(symbol_new(vm, NULL, SYMBOL_IS_PRIVATE));
}

napi_env env_new(Vm *vm, int32_t version, const char *file_url)
{
    Addons *addons = addons_of(vm);
    if (!addons->vm)
        addons_start(vm, addons);
    napi_env env = NEW(struct napi_env__);
    *env = (struct napi_env__){vm, addons, version, memory_copy_string(file_url)};
    VECTOR_PUSH(&addons->environments, env);
    return env;
}

void env_catch(napi_env env)
{
    env->addons->was_terminated |= vm_is_terminating(env->vm);
    env->addons->exception = vm_take_exception(env->vm);
}

napi_status env_script_status(napi_env env)
{
    if (env->addons->exception != VALUE_EMPTY)
        return napi_pending_exception;
    if (env->addons->was_terminated || env->addons->is_stopping)
        return env->version >= 10 ? napi_cannot_run_js : napi_pending_exception;
    return napi_ok;
}

Visit visit_begin(napi_env env)
{
    env->last_error.error_code = napi_ok;
    return (Visit){env->addons->handles.count, env->addons->open_scopes, env->vm->async_context};
}

Value visit_end(napi_env env, Visit visit, napi_value result)
{
    Addons *addons = env->addons;
    addons->handles.count = MINIMUM(addons->handles.count, visit.handle_count);
    addons->open_scopes = visit.open_scopes;
    Value exception = addons->exception;
    addons->exception = VALUE_EMPTY;
    if (UNLIKELY(addons->was_terminated)) {
        addons->was_terminated = false;
        return vm_terminate(env->vm);
    }
    return exception == VALUE_EMPTY ? value_or_undefined(from_handle(result)) : throw_value(env->vm, exception);
}

Visit visit_begin_from_loop(napi_env env, Value context)
{
    Visit visit = visit_begin(env);
    env->vm->async_context = context;
    env->addons->callback_depth++;
    return visit;
}

void visit_end_from_loop(napi_env env, Visit visit)
{
    Value outcome = visit_end(env, visit, NULL);
    env->addons->callback_depth--;
    if (!env->addons->is_stopping) {
        node_report_if_thrown(node_host(env->vm), outcome);
        node_run_pending(node_host(env->vm));
    } else if (value_is_exception(outcome)) {
        vm_take_exception(env->vm);
    }
    env->vm->async_context = visit.outer_context;
}

// Scopes of handles. A scope is named by how many handles there were at its start, plus one.

static void *scope_open(Addons *addons)
{
    addons->open_scopes++;
    return value_as_cell(addons->handles.count + 1);
}

static napi_status scope_close(napi_env env, const void *scope)
{
    ENTER(scope);
    REQUIRE(env->addons->open_scopes > 0, napi_handle_scope_mismatch);
    env->addons->open_scopes--;
    env->addons->handles.count = MINIMUM(env->addons->handles.count, (uintptr_t)scope - 1);
    return napi_ok;
}

napi_status napi_open_handle_scope(napi_env env, napi_handle_scope *result)
{
    ENTER(result);
    *result = scope_open(env->addons);
    return napi_ok;
}

napi_status napi_close_handle_scope(napi_env env, napi_handle_scope scope)
{
    return scope_close(env, scope);
}

napi_status napi_open_escapable_handle_scope(napi_env env, napi_escapable_handle_scope *result)
{
    ENTER(result);
    VECTOR_PUSH(&env->addons->handles, VALUE_EMPTY); // The outer scope's place for the value that escapes.
    *result = scope_open(env->addons);
    return napi_ok;
}

napi_status napi_close_escapable_handle_scope(napi_env env, napi_escapable_handle_scope scope)
{
    return scope_close(env, scope);
}

napi_status napi_escape_handle(napi_env env, napi_escapable_handle_scope scope, napi_value escapee, napi_value *result)
{
    ENTER(scope && escapee && result);
    size_t place = (uintptr_t)scope - 2;
    REQUIRE(place < env->addons->handles.count, napi_handle_scope_mismatch);
    REQUIRE(env->addons->handles.items[place] == VALUE_EMPTY, napi_escape_called_twice);
    env->addons->handles.items[place] = from_handle(escapee);
    *result = escapee;
    return napi_ok;
}

// What belongs to the environment.

napi_status napi_set_instance_data(napi_env env, void *data, napi_finalize finalize_cb, void *finalize_hint)
{
    ENTER(true);
    env->instance = (Finalizer){finalize_cb, data, finalize_hint};
    return napi_ok;
}

napi_status napi_get_instance_data(napi_env env, void **data)
{
    ENTER(data);
    *data = env->instance.data;
    return napi_ok;
}

napi_status napi_get_uv_event_loop(napi_env env, uv_loop_t **loop)
{
    ENTER(loop);
    *loop = &node_host(env->vm)->loop;
    return napi_ok;
}

napi_status napi_adjust_external_memory(napi_env env, int64_t change_in_bytes, int64_t *adjusted_value)
{
    ENTER(adjusted_value);
    int64_t change = MAXIMUM(change_in_bytes, -env->addons->external_memory);
    heap_count_external(vm_heap(env->vm), change);
    *adjusted_value = env->addons->external_memory += change;
    return napi_ok;
}

// Cleanup hooks.

Cleanup *cleanup_add(Addons *addons, napi_cleanup_hook hook, void *argument)
{
    Cleanup *cleanup = NEW(Cleanup);
    *cleanup = (Cleanup){.hook = hook, .argument = argument};
    link_append(&addons->cleanups, &cleanup->link);
    return cleanup;
}

void cleanup_remove(Cleanup *cleanup)
{
    link_remove(&cleanup->link);
    free(cleanup);
}

napi_status napi_add_env_cleanup_hook(napi_env env, napi_cleanup_hook fun, void *arg)
{
    ENTER(fun);
    cleanup_add(env->addons, fun, arg);
    return napi_ok;
}

napi_status napi_remove_env_cleanup_hook(napi_env env, napi_cleanup_hook fun, void *arg)
{
    ENTER(fun);
    Link *head = &env->addons->cleanups;
    for (Link *link = head->previous; link != head; link = link->previous) {
        Cleanup *cleanup = (Cleanup *)link;
        if (cleanup->hook == fun && cleanup->argument == arg) {
            cleanup_remove(cleanup);
            break;
        }
    }
    return napi_ok;
}

struct napi_async_cleanup_hook_handle__ {
    Addons *addons;
    Cleanup *cleanup; // NULL once the hook has started.
    napi_async_cleanup_hook hook;
    void *argument;
};

static void start_async_cleanup(void *argument)
{
    napi_async_cleanup_hook_handle handle = argument;
    handle->cleanup = NULL;
    handle->addons->unfinished++;
    handle->hook(handle, handle->argument);
}

napi_status napi_add_async_cleanup_hook(napi_env env, napi_async_cleanup_hook hook, void *arg,
                                        napi_async_cleanup_hook_handle *remove_handle)
{
    ENTER(hook);
    napi_async_cleanup_hook_handle handle = NEW(struct napi_async_cleanup_hook_handle__);
    *handle = (struct napi_async_cleanup_hook_handle__){env->addons, NULL, hook, arg};
    handle->cleanup = cleanup_add(env->addons, start_async_cleanup, handle);
    if (remove_handle)
        *remove_handle = handle;
    return napi_ok;
}

napi_status napi_remove_async_cleanup_hook(napi_async_cleanup_hook_handle remove_handle)
{
    if (!remove_handle)
        return napi_invalid_arg;
    if (remove_handle->cleanup)
        cleanup_remove(remove_handle->cleanup);
    else
        remove_handle->addons->unfinished--;
    free(remove_handle);
    return napi_ok;
}

// The newest hook runs first, and may add or remove others.
static void run_cleanups(Addons *addons)
{
    uv_loop_t *loop = &node_host(addons->vm)->loop;
    for (;;) {
        while (addons->unfinished && uv_loop_alive(loop))
            uv_run(loop, UV_RUN_ONCE);
        if (addons->cleanups.previous == &addons->cleanups)
            return;
        while (addons->cleanups.previous != &addons->cleanups) {
            Cleanup cleanup = *(Cleanup *)addons->cleanups.previous; // NOLINT(clang-analyzer-unix.Malloc): unlinked.
            cleanup_remove((Cleanup *)addons->cleanups.previous);
            cleanup.hook(cleanup.argument);
        }
    }
}

void addons_stop(Vm *vm)
{
    Addons *addons = addons_of(vm);
    if (!addons->vm || addons->is_stopping)
        return;
    addons->is_stopping = true;
    run_cleanups(addons);
    references_finalize_all(addons);
    VECTOR_FOR_EACH (env, &addons->environments)
        finalizer_run(*env, (*env)->instance);
    run_cleanups(addons);
}
