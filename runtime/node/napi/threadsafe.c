// Node-API's thread-safe functions: a queue that any thread fills and the Vm's thread empties.
//
// One is freed when its libuv handle has closed and no thread holds it, whichever comes last. So a
// thread that outlives the environment is told napi_closing, and touches nothing that is gone.
#include "runtime/node/napi/env.h"

enum { CALLS_PER_TURN = 1000 }; // So that a busy thread cannot starve the event loop.

typedef struct {
    Link link;
    void *data;
} QueuedCall;

struct napi_threadsafe_function__ {
    uv_async_t signal;
    napi_env env;
    HeldCallback callback;
    napi_threadsafe_function_call_js call;
    Finalizer finalizer; // Its hint is the addon's context.
    Cleanup *cleanup;
    size_t limit;

    uv_mutex_t lock; // For the fields below.
    uv_cond_t has_room;
    Link queue;
    size_t queued;
    size_t holders;
    bool is_closing;
    bool is_closed;
};

static void unlock_or_free(napi_threadsafe_function function)
{
    bool is_unused = function->is_closed && !function->holders;
    uv_mutex_unlock(&function->lock);
    if (!is_unused)
        return;
    uv_cond_destroy(&function->has_room);
    uv_mutex_destroy(&function->lock);
    free(function);
}

// With the lock held, and a call in the queue.
static void *take_call(napi_threadsafe_function function)
{
    QueuedCall *call = (QueuedCall *)function->queue.next;
    void *data = call->data; // NOLINT(clang-analyzer-unix.Malloc): a call leaves the ring before it is freed.
    link_remove(&call->link);
    free(call);
    function->queued--;
    uv_cond_signal(&function->has_room);
    return data;
}

static void on_closed(uv_handle_t *handle)
{
    napi_threadsafe_function function = (napi_threadsafe_function)handle;
    uv_mutex_lock(&function->lock);
    function->is_closed = true;
    unlock_or_free(function);
}

static void finish(void *argument)
{
    napi_threadsafe_function function = argument;
    uv_mutex_lock(&function->lock);
    function->is_closing = true;
    uv_cond_broadcast(&function->has_room);
    uv_mutex_unlock(&function->lock);
    // No thread adds to the queue now. With no environment, the addon only frees what it queued.
    while (function->queued) {
        void *data = take_call(function);
        if (function->call)
            function->call(NULL, NULL, function->finalizer.hint, data);
    }
    finalizer_run(function->env, function->finalizer);
    callback_release(function->env->vm, &function->callback);
    uv_close((uv_handle_t *)&function->signal, on_closed);
}

static void deliver(napi_threadsafe_function function, void *data)
{
    napi_env env = function->env;
    Visit visit = visit_begin_from_loop(env, function->callback.context);
    Value callee = function->callback.function;
    napi_value handle = value_is_undefined(callee) ? NULL : to_handle(env, callee);
    if (function->call)
        function->call(env, handle, function->finalizer.hint, data);
    else
        napi_call_function(env, to_handle(env, VALUE_UNDEFINED), handle, 0, NULL, NULL);
    visit_end_from_loop(env, visit);
}

static void on_signal(uv_async_t *signal)
{
    napi_threadsafe_function function = (napi_threadsafe_function)signal;
    for (int turn = 0; turn < CALLS_PER_TURN; turn++) {
        uv_mutex_lock(&function->lock);
        bool has_call = function->queued && !function->is_closing;
        function->is_closing |= !has_call && !function->holders;
        bool is_finished = function->is_closing;
        void *data = has_call ? take_call(function) : NULL;
        uv_mutex_unlock(&function->lock);
        if (is_finished) {
            cleanup_remove(function->cleanup);
            finish(function);
        }
        if (!has_call)
            return;
        deliver(function, data);
    }
    uv_async_send(signal);
}

napi_status napi_create_threadsafe_function(napi_env env, napi_value func, napi_value async_resource,
                                            napi_value async_resource_name, size_t max_queue_size,
                                            size_t initial_thread_count, void *thread_finalize_data,
                                            napi_finalize thread_finalize_cb, void *context,
                                            napi_threadsafe_function_call_js call_js_cb,
                                            napi_threadsafe_function *result)
{
    ENTER(async_resource_name && initial_thread_count && result &&
          (func ? value_is_callable(from_handle(func)) : call_js_cb != NULL));
    napi_threadsafe_function function = NEW(struct napi_threadsafe_function__);
    *function = (struct napi_threadsafe_function__){
        .env = env,
        .call = call_js_cb,
        .finalizer = {thread_finalize_cb, thread_finalize_data, context},
        .limit = max_queue_size,
        .holders = initial_thread_count,
    };
    if (uv_mutex_init(&function->lock) < 0 || uv_cond_init(&function->has_room) < 0 ||
        uv_async_init(&node_host(env->vm)->loop, &function->signal, on_signal) < 0)
        memory_exhausted();
    link_reset(&function->queue);
    callback_hold(env->vm, &function->callback, value_or_undefined(from_handle(func)));
    function->cleanup = cleanup_add(env->addons, finish, function);
    *result = function;
    return napi_ok;
}

napi_status napi_get_threadsafe_function_context(napi_threadsafe_function func, void **result)
{
    if (!func || !result)
        return napi_invalid_arg;
    *result = func->finalizer.hint;
    return napi_ok;
}

static bool is_full(napi_threadsafe_function function)
{
    return function->limit && function->queued >= function->limit && !function->is_closing;
}

napi_status napi_call_threadsafe_function(napi_threadsafe_function func, void *data,
                                          napi_threadsafe_function_call_mode is_blocking)
{
    if (!func)
        return napi_invalid_arg;
    uv_mutex_lock(&func->lock);
    while (is_blocking == napi_tsfn_blocking && is_full(func))
        uv_cond_wait(&func->has_room, &func->lock);
    napi_status status = napi_ok;
    if (func->is_closing) {
        status = func->holders ? napi_closing : napi_invalid_arg;
        func->holders -= func->holders > 0; // The thread must not use it again, not even to release it.
    } else if (is_full(func)) {
        status = napi_queue_full;
    } else {
        QueuedCall *call = NEW(QueuedCall);
        call->data = data;
        link_append(&func->queue, &call->link);
        func->queued++;
        uv_async_send(&func->signal);
    }
    unlock_or_free(func);
    return status;
}

napi_status napi_acquire_threadsafe_function(napi_threadsafe_function func)
{
    if (!func)
        return napi_invalid_arg;
    uv_mutex_lock(&func->lock);
    bool is_open = !func->is_closing;
    func->holders += is_open;
    uv_mutex_unlock(&func->lock);
    return is_open ? napi_ok : napi_closing;
}

napi_status napi_release_threadsafe_function(napi_threadsafe_function func, napi_threadsafe_function_release_mode mode)
{
    if (!func)
        return napi_invalid_arg;
    uv_mutex_lock(&func->lock);
    bool was_held = func->holders > 0;
    func->holders -= was_held;
    if (was_held && !func->is_closing && (!func->holders || mode == napi_tsfn_abort)) {
        func->is_closing = mode == napi_tsfn_abort;
        uv_cond_broadcast(&func->has_room);
        uv_async_send(&func->signal);
    }
    unlock_or_free(func);
    return was_held ? napi_ok : napi_invalid_arg;
}

napi_status napi_ref_threadsafe_function(napi_env env, napi_threadsafe_function func)
{
    if (!func)
        return napi_invalid_arg;
    uv_ref((uv_handle_t *)&func->signal);
    return napi_ok;
}

napi_status napi_unref_threadsafe_function(napi_env env, napi_threadsafe_function func)
{
    if (!func)
        return napi_invalid_arg;
    uv_unref((uv_handle_t *)&func->signal);
    return napi_ok;
}
