// native:performance: the milestones of a thread, its loop's idle time, and news of collections.
#include "runtime/builtins/forced_collection.h"
#include "runtime/heap/heap.h"
#include "runtime/node/bindings/collections.h"
#include "runtime/node/milestones.h"

enum { FIGURES_PER_COLLECTION = 4 };

typedef struct {
    uv_async_t waker; // No script may run during a collection, so the loop reports it.
    HeldCallback callback;
    double began;
    VECTOR(double) figures;
} Watch;

static void free_watch(Vm *vm, void *state)
{
    VECTOR_FREE(&((Watch *)state)->figures);
}

static Watch *watch_of(Vm *vm)
{
    static const Extension extension = {sizeof(Watch), .destroy = free_watch};
    return vm_extension(vm, &extension);
}

static void on_collection(Heap *heap, bool has_finished)
{
    Watch *watch = watch_of(heap_vm(heap));
    if (!has_finished) {
        watch->began = milestones_now();
        return;
    }
    double figures[FIGURES_PER_COLLECTION] = {watch->began, milestones_now() - watch->began, heap->is_full_collection,
                                              builtins_is_forcing_collection()};
    for (size_t index = 0; index < FIGURES_PER_COLLECTION; index++)
        VECTOR_PUSH(&watch->figures, figures[index]);
    if (!uv_is_closing((uv_handle_t *)&watch->waker))
        uv_async_send(&watch->waker);
}

static void on_wake(uv_async_t *waker)
{
    Vm *vm = waker->data;
    Watch *watch = watch_of(vm);
    CLEANUP(memory_release) double *taken = watch->figures.items;
    size_t count = watch->figures.count;
    watch->figures = (__typeof__(watch->figures)){0};
    callback_run(vm, &watch->callback, ARGUMENTS(value_from_numbers(vm, taken, count)));
}

// watchCollections(callback), which gets start, duration, isFull and isForced for each. Without one, it stops.
static Value performance_watch_collections(Vm *vm, const Call *call)
{
    Watch *watch = watch_of(vm);
    if (!watch->waker.data) {
        watch->waker.data = vm;
        uv_async_init(&node_host(vm)->loop, &watch->waker, on_wake);
        uv_unref((uv_handle_t *)&watch->waker);
    }
    bool is_on = value_is_object(call_argument(call, 0));
    if (is_on)
        callback_hold(vm, &watch->callback, call->arguments[0]);
    else
        callback_release(vm, &watch->callback);
    v8_watch_collections(vm, is_on ? on_collection : NULL);
    return VALUE_UNDEFINED;
}

static Value performance_milestone(Vm *vm, const Call *call)
{
    int64_t milestone = argument_integer(call, 0);
    return value_from_number(milestone >= 0 && milestone < MILESTONE_COUNT ? milestone_time(vm, milestone) : -1);
}

static Value performance_idle_time(Vm *vm, const Call *call)
{
    return value_from_number((double)uv_metrics_idle_time(&node_host(vm)->loop) / 1e6);
}

void performance_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("milestone", performance_milestone, 1),
        BUILTIN_METHOD("idleTime", performance_idle_time, 0),
        BUILTIN_METHOD("watchCollections", performance_watch_collections, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    result_put(vm, exports, "timeOrigin", value_from_number(milestones_origin()));
}
