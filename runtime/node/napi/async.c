// Node-API's work on the thread pool, and its calls to JavaScript from an addon's own libuv callbacks.
#include "runtime/interpreter/async/async_context.h"
#include "runtime/node/napi/env.h"

struct napi_async_work__ {
    uv_work_t request;
    napi_env env;
    napi_async_execute_callback execute;
    napi_async_complete_callback complete;
    void *data;
    Value context; // Retained.
    bool is_queued;
    bool is_deleted; // While it was queued.
};

napi_status napi_create_async_work(napi_env env, napi_value async_resource, napi_value async_resource_name,
                                   napi_async_execute_callback execute, napi_async_complete_callback complete,
                                   void *data, napi_async_work *result)
{
    ENTER(async_resource_name && execute && result);
    Value context = async_context_capture(env->vm, "addon");
    vm_retain(env->vm, context);
    *result = NEW(struct napi_async_work__);
    **result = (struct napi_async_work__){.env = env, execute, complete, data, context};
    return napi_ok;
}

static void work_free(napi_async_work work)
{
    vm_release(work->env->vm, work->context);
    free(work);
}

napi_status napi_delete_async_work(napi_env env, napi_async_work work)
{
    ENTER(work);
    work->is_deleted = true;
    if (!work->is_queued)
        work_free(work);
    return napi_ok;
}

static void execute_work(uv_work_t *request)
{
    napi_async_work work = (napi_async_work)request;
    work->execute(work->env, work->data);
}

static void complete_work(uv_work_t *request, int status)
{
    napi_async_work work = (napi_async_work)request;
    napi_env env = work->env;
    env->addons->unfinished--;
    work->is_queued = false;
    if (work->is_deleted) {
        work_free(work);
    } else if (work->complete) {
        Visit visit = visit_begin_from_loop(env, work->context);
        work->complete(env, status == UV_ECANCELED ? napi_cancelled : napi_ok, work->data); // It may delete the work.
        visit_end_from_loop(env, visit);
    }
}

napi_status napi_queue_async_work(napi_env env, napi_async_work work)
{
    ENTER(work);
    REQUIRE(!work->is_queued, napi_generic_failure);
    uv_queue_work(&node_host(env->vm)->loop, &work->request, execute_work, complete_work);
    work->is_queued = true;
    env->addons->unfinished++;
    return napi_ok;
}

napi_status napi_cancel_async_work(napi_env env, napi_async_work work)
{
    ENTER(work);
    REQUIRE(work->is_queued && uv_cancel((uv_req_t *)&work->request) == 0, napi_generic_failure);
    return napi_ok;
}

// A napi_async_context is the retained AsyncLocalStorage context itself, and a napi_callback_scope is
// the one that it replaced.

napi_status napi_async_init(napi_env env, napi_value async_resource, napi_value async_resource_name,
                            napi_async_context *result)
{
    ENTER(async_resource_name && result);
    Value context = async_context_capture(env->vm, "addon");
    vm_retain(env->vm, context);
    *result = value_as_cell(context);
    return napi_ok;
}

napi_status napi_async_destroy(napi_env env, napi_async_context async_context)
{
    ENTER(async_context);
    vm_release(env->vm, value_from_cell(async_context));
    return napi_ok;
}

napi_status napi_open_callback_scope(napi_env env, napi_value resource_object, napi_async_context context,
                                     napi_callback_scope *result)
{
    ENTER(result);
    vm_retain(env->vm, env->vm->async_context);
    *result = value_as_cell(env->vm->async_context);
    if (context)
        env->vm->async_context = value_from_cell(context);
    env->addons->callback_depth++;
    return napi_ok;
}

napi_status napi_close_callback_scope(napi_env env, napi_callback_scope scope)
{
    ENTER(scope);
    REQUIRE(env->addons->callback_depth > 0, napi_callback_scope_mismatch);
    if (--env->addons->callback_depth == 0 && env_script_status(env) == napi_ok)
        node_run_pending(node_host(env->vm));
    env->vm->async_context = value_from_cell(scope);
    vm_release(env->vm, value_from_cell(scope));
    return napi_ok;
}

napi_status napi_make_callback(napi_env env, napi_async_context async_context, napi_value recv, napi_value func,
                               size_t argc, const napi_value *argv, napi_value *result)
{
    ENTER_SCRIPT(recv);
    napi_value receiver = to_handle(env, value_from_cell(AS_OBJECT(recv)));
    napi_callback_scope scope = NULL;
    napi_open_callback_scope(env, NULL, async_context, &scope);
    napi_status status = napi_call_function(env, receiver, func, argc, argv, result);
    napi_close_callback_scope(env, scope);
    return env->last_error.error_code = status;
}
