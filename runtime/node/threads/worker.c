#include "runtime/node/threads/worker.h"

#include <time.h>

#include "runtime/base/thread.h"
#include "runtime/heap/soft_limit.h"
#include "runtime/include/stack_size.h"

// What a worker may take beyond its limit while its script is being terminated: room for the largest single cells.
#define HEAP_HEADROOM ((size_t)4 << 30)

enum { EXIT_TERMINATED = 1, NANOSECONDS_PER_SECOND = 1000000000 };

typedef enum {
    STAGE_RUNNING,
    STAGE_REPORTING, // In the `exiting` hook, which is always waited for.
    STAGE_CLOSING,
    STAGE_GONE,
} Stage;

struct Worker {
    WorkerSettings settings;
    VmOptions vm_options;
    NodeOptions options;
    const NodeHooks *main_hooks;

    pthread_mutex_t lock; // For all below.
    pthread_cond_t stage_changed;
    Stage stage;
    unsigned references;
    NodeHost *node; // NULL unless it can be interrupted.
    uv_async_t *ended;
    bool must_stop;
    bool wants_attention;
    WorkerOutcome outcome;
};

static void release_and_unlock(Worker *worker)
{
    bool is_last = --worker->references == 0;
    pthread_mutex_unlock(&worker->lock);
    if (is_last)
        free(worker);
}

// The first reason to stop is the one that counts.
static void stop_with(Worker *worker, WorkerOutcome outcome)
{
    pthread_mutex_lock(&worker->lock);
    if (!worker->must_stop)
        worker->outcome = outcome;
    __atomic_store_n(&worker->must_stop, true, __ATOMIC_RELEASE);
    if (worker->node)
        node_interrupt(worker->node);
    pthread_mutex_unlock(&worker->lock);
}

void worker_request_stop(Worker *worker)
{
    stop_with(worker, (WorkerOutcome){WORKER_EXITED, EXIT_TERMINATED});
}

void worker_request_attention(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    __atomic_store_n(&worker->wants_attention, true, __ATOMIC_RELEASE);
    if (worker->node)
        node_interrupt(worker->node);
    pthread_mutex_unlock(&worker->lock);
}

static Value halt(NodeHost *node)
{
    node->is_stopping = true;
    uv_stop(&node->loop);
    vm_request_interrupt(node->vm); // Whatever takes this termination, the next call meets another.
    return vm_terminate(node->vm);
}

Value worker_exit(NodeHost *node, int status)
{
    stop_with(node->worker, (WorkerOutcome){WORKER_EXITED, status});
    return halt(node);
}

static void on_interrupt(Vm *vm, void *data)
{
    Worker *worker = data;
    if (__atomic_load_n(&worker->must_stop, __ATOMIC_ACQUIRE)) {
        halt(node_host(vm));
    } else if (__atomic_exchange_n(&worker->wants_attention, false, __ATOMIC_ACQ_REL)) {
        Value outcome = library_call(vm, "internal/worker/thread", KEY(vm, "answerRequests"), NO_ARGUMENTS);
        if (value_is_exception(outcome) && !vm_is_terminating(vm))
            vm_take_exception(vm); // The interrupted script has nothing to do with it.
    }
}

static void on_heap_limit(Heap *heap)
{
    stop_with(node_host(heap_vm(heap))->worker, (WorkerOutcome){WORKER_OUT_OF_MEMORY, EXIT_TERMINATED});
}

static void enter_stage(Worker *worker, Stage stage)
{
    pthread_mutex_lock(&worker->lock);
    worker->stage = stage;
    worker->node = NULL;
    pthread_cond_broadcast(&worker->stage_changed);
    pthread_mutex_unlock(&worker->lock);
}

static void *leave(Worker *worker)
{
    if (worker->settings.control)
        channel_end_free(worker->settings.control);
    environment_release(worker->settings.environment);
    enter_stage(worker, STAGE_GONE);
    pthread_mutex_lock(&worker->lock);
    if (worker->ended)
        uv_async_send(worker->ended);
    release_and_unlock(worker);
    return NULL;
}

// One allocation went past even the headroom. It cannot be unwound, so the Vm stays as it is, and only the thread ends.
static void on_heap_exhausted(Vm *vm, void *worker)
{
    stop_with(worker, (WorkerOutcome){WORKER_OUT_OF_MEMORY, EXIT_TERMINATED});
    node_host(vm)->is_stopping = true;
    node_run_cleanups(node_host(vm));
    pthread_exit(leave(worker));
}

static void run_program(Worker *worker, NodeHost *node)
{
    Vm *vm = node->vm;
    if (worker->main_hooks->worker_starting)
        worker->main_hooks->worker_starting(worker->main_hooks->data, vm, node, &worker->options.hooks);
    vm_add_interrupt_handler(vm, on_interrupt, worker);
    vm_set_out_of_memory_handler(vm, on_heap_exhausted, worker);
    heap_set_soft_limit(vm_heap(vm), worker->settings.heap_limit, worker->settings.young_limit, on_heap_limit);
    vm->options.heap_limit = worker->settings.heap_limit;
    pthread_mutex_lock(&worker->lock);
    worker->node = node;
    node_interrupt(node); // For the requests that came while it was starting.
    pthread_mutex_unlock(&worker->lock);

    stop_with(worker, (WorkerOutcome){WORKER_EXITED, node_run_to_end(node)});
    node->is_stopping = true;
    enter_stage(worker, STAGE_REPORTING);
    // The profiler reads objects through functions that poll for interrupts.
    vm_remove_interrupt_handler(vm, on_interrupt, worker);
    node_announce_exit(node, NODE_EXIT_NORMAL, worker->outcome.status);
    vm_add_interrupt_handler(vm, on_interrupt, worker);
    vm_request_interrupt(vm);
}

static void *run_thread(void *data)
{
    Worker *worker = data;
    if (__atomic_load_n(&worker->must_stop, __ATOMIC_ACQUIRE))
        return leave(worker);
    Vm *vm = vm_create(&worker->vm_options);
    vm_scale_stack(vm, worker->settings.stack_factor);
    NodeHost *node = node_host(vm);
    node->worker = worker;
    node->thread_id = worker->settings.id;
    node->environment = worker->settings.environment;
    if (node_start(vm, &worker->options))
        run_program(worker, node);
    else
        stop_with(worker, (WorkerOutcome){WORKER_FAILED_TO_START, EXIT_TERMINATED});
    enter_stage(worker, STAGE_CLOSING);
    node_destroy(node);
    vm_destroy(vm);
    return leave(worker);
}

Worker *worker_start(NodeHost *parent, const WorkerSettings *settings, uv_async_t *ended)
{
    Worker *worker = NEW(Worker);
    *worker = (Worker){
        .settings = *settings,
        .vm_options = parent->vm->options,
        .options = {NODE_ENTRY_NONE, .program_name = parent->options->program_name,
                    .executable = parent->options->executable},
        .main_hooks = parent->worker ? parent->worker->main_hooks : &parent->options->hooks,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .stage_changed = PTHREAD_COND_INITIALIZER,
        .references = 2,
        .ended = ended,
    };
    worker->vm_options.heap_limit = settings->heap_limit + HEAP_HEADROOM;
    worker->vm_options.expose_gc |= settings->exposes_gc;
    pthread_t thread;
    if (thread_start(&thread, run_thread, worker)) {
        pthread_detach(thread);
    } else {
        stop_with(worker, (WorkerOutcome){WORKER_FAILED_TO_START, EXIT_TERMINATED});
        leave(worker);
    }
    return worker;
}

void worker_loop_times(Worker *worker, uint64_t *idle, uint64_t *active)
{
    pthread_mutex_lock(&worker->lock);
    *idle = worker->node ? uv_metrics_idle_time(&worker->node->loop) : 0;
    *active = worker->node ? uv_hrtime() - worker->node->start_time - *idle : 0;
    pthread_mutex_unlock(&worker->lock);
}

WorkerOutcome worker_outcome(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    WorkerOutcome outcome = worker->outcome;
    pthread_mutex_unlock(&worker->lock);
    return outcome;
}

void worker_await(Worker *worker, uint64_t deadline)
{
    struct timespec until = {(time_t)(deadline / NANOSECONDS_PER_SECOND), (long)(deadline % NANOSECONDS_PER_SECOND)};
    pthread_mutex_lock(&worker->lock);
    while (worker->stage != STAGE_GONE) {
        if (worker->stage == STAGE_REPORTING)
            pthread_cond_wait(&worker->stage_changed, &worker->lock);
        else if (pthread_cond_clockwait(&worker->stage_changed, &worker->lock, CLOCK_MONOTONIC, &until) != 0)
            break;
    }
    pthread_mutex_unlock(&worker->lock);
}

void worker_release(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->ended = NULL;
    release_and_unlock(worker);
}

ChannelEnd *worker_take_control(Worker *worker)
{
    ChannelEnd *control = worker->settings.control;
    worker->settings.control = NULL;
    return control;
}
