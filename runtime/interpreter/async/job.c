#include "runtime/interpreter/async/job.h"

#include "runtime/interpreter/async/async_context.h"
#include "runtime/interpreter/async/promise_events.h"
#include "runtime/object/function.h"

typedef struct JobQueue {
    Record record; // Only that of a realm is a cell.
    Job *first;
    Job *last;
    const Job *running;
} JobQueue;

static void job_trace(Vm *vm, void *cell)
{
    Job *job = cell;
    trace_cell(vm, job->next);
    trace_values(vm, job->values, COUNT_OF(job->values));
    trace_cell(vm, job->source);
    trace_value(vm, job->async_context);
}

static void job_queue_trace(Vm *vm, void *state)
{
    trace_cell(vm, ((JobQueue *)state)->first);
    trace_cell(vm, ((JobQueue *)state)->running);
}

static const Extension job_queue_extension = {sizeof(JobQueue), .trace = job_queue_trace};

// A job that waits in the queue of a realm. Others do not pay for the pointer.
typedef struct {
    Job job;
    JobQueue *queue;
} RealmJob;

static void realm_job_trace(Vm *vm, void *cell)
{
    job_trace(vm, cell);
    trace_cell(vm, ((RealmJob *)cell)->queue);
}

static const CellHooks realm_job_hooks = {.trace = realm_job_trace};

void job_queue_give_realm(Vm *vm, Realm *realm)
{
    static const CellHooks hooks = {.trace = job_queue_trace};
    JobQueue *queue = record_new(vm, &hooks, sizeof(JobQueue));
    CELL_SET(vm, realm, own_jobs, queue);
    vm->has_realm_job_queues = true;
}

// A job belongs to the realm of the function that it will call, or else to the one that set it up.
static JobQueue *realm_queue_for(Vm *vm, const Value *values, size_t count)
{
    for (const Value *value = values; value < values + count; value++) {
        if (value_is_function(*value))
            return value_as_function(*value)->code->realm->own_jobs;
        if (value_has_kind(*value, CELL_NATIVE_FUNCTION))
            return ((NativeFunction *)value_as_cell(*value))->realm->own_jobs;
    }
    return vm->realm->own_jobs;
}

Job *job_new(Vm *vm, const char *description, Value (*run)(Vm *vm, const Job *job), Value first, Value second,
             Value third)
{
    static const CellHooks hooks = {.trace = job_trace};
    Value async_context = async_context_capture(vm, description);
    JobQueue *queue =
        UNLIKELY(vm->has_realm_job_queues) ? realm_queue_for(vm, (Value[]){first, second, third}, 3) : NULL;
    Job *job = queue ? record_new(vm, &realm_job_hooks, sizeof(RealmJob)) : record_new(vm, &hooks, sizeof(Job));
    if (queue)
        ((RealmJob *)job)->queue = queue;
    job->run = run;
    job->values[0] = first;
    job->values[1] = second;
    job->values[2] = third;
    job->async_context = async_context;
    return job;
}

static void link_jobs(Vm *vm, JobQueue *queue, Job *first, Job *last)
{
    if (queue->first)
        CELL_SET(vm, queue->last, next, first);
    else
        queue->first = first;
    queue->last = last;
}

void job_queue_append(Vm *vm, Job *first, Job *last)
{
    JobQueue *shared = vm_extension(vm, &job_queue_extension);
    if (LIKELY(!vm->has_realm_job_queues)) {
        link_jobs(vm, shared, first, last);
        return;
    }
    for (Job *job = first, *next; job; job = next) {
        next = job->next;
        job->next = NULL;
        JobQueue *queue = job->record.hooks == &realm_job_hooks ? ((RealmJob *)job)->queue : shared;
        link_jobs(vm, queue, job, job);
        if (queue != shared)
            cell_barrier(vm, queue);
    }
}

static Value run_job_callback(Vm *vm, const Job *job)
{
    return job->job_callback(vm, job->values[0], job->values[1], job->values[2]);
}

void job_enqueue(Vm *vm, JobCallback callback, Value first, Value second, Value third)
{
    Job *job = job_new(vm, "Microtask", run_job_callback, first, second, third);
    job->job_callback = callback;
    job_queue_append(vm, job, job);
}

bool job_queue_is_empty(Vm *vm)
{
    return !((JobQueue *)vm_extension(vm, &job_queue_extension))->first;
}

const Job *job_running(Vm *vm)
{
    return ((JobQueue *)vm_extension(vm, &job_queue_extension))->running;
}

static void announce_job(Vm *vm, PromiseEvent event, const Job *job)
{
    Promise *subject = job_subject(job);
    if (subject)
        promise_announce(vm, event, subject, NULL);
}

static Value run_queue(Vm *vm, JobQueue *queue)
{
    JobQueue *shared = vm_extension(vm, &job_queue_extension);
    const Job *outer_job = shared->running;
    Value outer_context = vm->async_context;
    while (queue->first) {
        Job *job = queue->first;
        queue->first = job->next;
        if (queue != shared)
            cell_barrier(vm, queue);
        job->next = NULL; // An old job that is dead would else keep all later ones alive.
        vm->async_context = job->async_context;
        shared->running = job;
        if (UNLIKELY(vm->hooks.promise_event))
            announce_job(vm, PROMISE_EVENT_BEFORE, job);
        Value outcome = job->run(vm, job);
        if (UNLIKELY(vm->hooks.promise_event))
            announce_job(vm, PROMISE_EVENT_AFTER, job);
        shared->running = outer_job;
        vm->async_context = outer_context;
        TRY(outcome);
        TRY(vm_poll(vm));
    }
    return VALUE_UNDEFINED;
}

Value vm_run_jobs(Vm *vm)
{
    return run_queue(vm, vm_extension(vm, &job_queue_extension));
}

Value job_queue_run_realm(Vm *vm, Realm *realm)
{
    return realm->own_jobs ? run_queue(vm, realm->own_jobs) : VALUE_UNDEFINED;
}
