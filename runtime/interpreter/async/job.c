#include "runtime/interpreter/async/job.h"

#include "runtime/interpreter/async/async_context.h"
#include "runtime/interpreter/async/promise_events.h"

typedef struct {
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

Job *job_new(Vm *vm, const char *description, Value (*run)(Vm *vm, const Job *job), Value first, Value second,
             Value third)
{
    static const CellHooks hooks = {.trace = job_trace};
    Value async_context = async_context_capture(vm, description);
    Job *job = record_new(vm, &hooks, sizeof(Job));
    job->run = run;
    job->values[0] = first;
    job->values[1] = second;
    job->values[2] = third;
    job->async_context = async_context;
    return job;
}

void job_queue_append(Vm *vm, Job *first, Job *last)
{
    JobQueue *queue = vm_extension(vm, &job_queue_extension);
    if (queue->first)
        CELL_SET(vm, queue->last, next, first);
    else
        queue->first = first;
    queue->last = last;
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

Value vm_run_jobs(Vm *vm)
{
    JobQueue *queue = vm_extension(vm, &job_queue_extension);
    Value outer_context = vm->async_context;
    while (queue->first) {
        Job *job = queue->first;
        queue->first = job->next;
        job->next = NULL; // An old job that is dead would else keep all later ones alive.
        vm->async_context = job->async_context;
        queue->running = job;
        if (UNLIKELY(vm->hooks.promise_event))
            announce_job(vm, PROMISE_EVENT_BEFORE, job);
        Value outcome = job->run(vm, job);
        if (UNLIKELY(vm->hooks.promise_event))
            announce_job(vm, PROMISE_EVENT_AFTER, job);
        queue->running = NULL;
        vm->async_context = outer_context;
        TRY(outcome);
        TRY(vm_poll(vm));
    }
    return VALUE_UNDEFINED;
}
