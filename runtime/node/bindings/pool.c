#include "runtime/node/bindings/pool.h"

static void on_work(uv_work_t *request)
{
    PoolJob *job = request->data;
    job->run(job);
}

static void on_done(uv_work_t *request, int status)
{
    PoolJob *job = request->data;
    Vm *vm = job->vm;
    HeldCallback callback = job->callback;
    bool is_wanted = status == 0 && !node_host(vm)->is_exiting;
    Value outcome = is_wanted ? job->finish(vm, job) : VALUE_UNDEFINED;
    job->destroy(vm, job);
    if (value_is_exception(outcome))
        callback_run(vm, &callback, ARGUMENTS(vm_take_exception(vm)));
    else if (is_wanted)
        callback_run(vm, &callback, ARGUMENTS(VALUE_NULL, outcome));
    callback_release(vm, &callback);
}

Value pool_run(Vm *vm, PoolJob *job, Value callback)
{
    if (!value_is_callable(callback)) {
        job->run(job);
        Value outcome = job->finish(vm, job);
        job->destroy(vm, job);
        return outcome;
    }
    job->vm = vm;
    job->request.data = job;
    job->callback = (HeldCallback){VALUE_EMPTY, VALUE_EMPTY};
    callback_hold(vm, &job->callback, callback);
    uv_queue_work(&node_host(vm)->loop, &job->request, on_work, on_done);
    return VALUE_UNDEFINED;
}
