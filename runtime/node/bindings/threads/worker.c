// native:worker: the threads that this one has started, and what a worker needs to know of itself.
#include "runtime/node/threads/worker.h"

#include <sys/resource.h>

#include "runtime/node/bindings/binding.h"
#include "runtime/node/threads/descriptors.h"

#define MEGABYTE ((double)(1 << 20))
#define LARGEST_HEAP_MEGABYTES 24576.0
// A stopped worker needs far less, unless a system call holds it.
#define STOP_PATIENCE_NANOSECONDS UINT64_C(3000000000)

// It is retained until it has closed.
typedef struct {
    Object object;
    uv_async_t ended;
    Worker *worker; // NULL once it has ended.
    HeldCallback on_exit;
} Child;

static const ObjectClass child_class = {"WorkerThread", sizeof(Child)};

typedef VECTOR(Child *) Children;

static void free_children(Vm *vm, void *children)
{
    VECTOR_FREE((Children *)children);
}

static Children *children_of(Vm *vm)
{
    static const Extension extension = {sizeof(Children), .destroy = free_children};
    return vm_extension(vm, &extension);
}

void workers_stop_all(NodeHost *node)
{
    Children *children = children_of(node->vm);
    VECTOR_FOR_EACH (child, children)
        worker_request_stop((*child)->worker);
    uint64_t deadline = uv_hrtime() + STOP_PATIENCE_NANOSECONDS;
    VECTOR_FOR_EACH (child, children) {
        worker_await((*child)->worker, deadline);
        worker_release((*child)->worker);
        (*child)->worker = NULL;
    }
    children->count = 0;
}

static void on_closed(uv_handle_t *handle)
{
    Vm *vm = ((NodeHost *)handle->loop->data)->vm;
    callback_release(vm, &((Child *)handle->data)->on_exit);
    vm_release(vm, value_from_cell(handle->data));
}

static void on_ended(uv_async_t *ended)
{
    static const char *const fates[] = {"exited", "out of memory", "failed to start"};
    Vm *vm = ((NodeHost *)ended->loop->data)->vm;
    Child *child = ended->data;
    uv_close((uv_handle_t *)ended, on_closed);
    if (!child->worker)
        return;
    WorkerOutcome outcome = worker_outcome(child->worker);
    worker_release(child->worker);
    child->worker = NULL;
    Children *children = children_of(vm);
    for (size_t index = 0; index < children->count; index++) {
        if (children->items[index] == child)
            children->items[index] = VECTOR_POP(children);
    }
    callback_run(vm, &child->on_exit,
                 ARGUMENTS(value_from_int(outcome.status), value_from_utf8(vm, fates[outcome.fate])));
}

// `variables` has names and values in turn. Anything but an array shares this thread's own.
static Environment *environment_from(Vm *vm, Value variables)
{
    if (!value_is_array(variables))
        return environment_retain(node_host(vm)->environment);
    Environment *environment = environment_new();
    const Array *list = value_as_array(variables);
    for (uint32_t index = 0; index + 1 < list->length; index += 2) {
        Value name = value_or_undefined(object_element(&list->object, index));
        Value value = value_or_undefined(object_element(&list->object, index + 1));
        if (value_is_string(name) && value_is_string(value))
            environment_set(environment, string_to_utf8(vm, value_as_string(name), NULL),
                            string_to_utf8(vm, value_as_string(value), NULL));
    }
    return environment;
}

static size_t argument_megabytes(const Call *call, uint32_t index)
{
    return (size_t)(fmin(fmax(argument_number(call, index), 0), LARGEST_HEAP_MEGABYTES) * MEGABYTE);
}

// The arguments of `start`.
enum { ID, CONTROL_END, VARIABLES, ON_EXIT, EXPOSES_GC, OLD_MEGABYTES, YOUNG_MEGABYTES, STACK_MEGABYTES };

static Value native_start(Vm *vm, const Call *call)
{
    NodeHost *node = node_host(vm);
    Child *child = object_new_of_class(vm, &child_class, NULL);
    vm_retain(vm, value_from_cell(child));
    callback_hold(vm, &child->on_exit, call_argument(call, ON_EXIT));
    uv_async_init(&node->loop, &child->ended, on_ended);
    child->ended.data = child;
    WorkerSettings settings = {
        .control = parcel_unwrap(call_argument(call, CONTROL_END), &channel_end_parcel),
        .environment = environment_from(vm, call_argument(call, VARIABLES)),
        .id = (uint32_t)argument_integer(call, ID),
        .heap_limit = argument_megabytes(call, OLD_MEGABYTES),
        .young_limit = argument_megabytes(call, YOUNG_MEGABYTES),
        // The default stack is as deep as V8's of a megabyte.
        .stack_factor = fmax(argument_number(call, STACK_MEGABYTES), 0),
        .exposes_gc = call_argument(call, EXPOSES_GC) == VALUE_TRUE,
    };
    child->worker = worker_start(node, &settings, &child->ended);
    VECTOR_PUSH(children_of(vm), child);
    return value_from_cell(child);
}

enum { CHILD_STOP, CHILD_ALERT, CHILD_REF, CHILD_UNREF };

static Value native_control(Vm *vm, const Call *call)
{
    Child *child = value_as_instance(call_argument(call, 0), &child_class);
    if (!child || !child->worker)
        return VALUE_UNDEFINED;
    if (call_variant(call) == CHILD_STOP || call_variant(call) == CHILD_ALERT)
        (call_variant(call) == CHILD_STOP ? worker_request_stop : worker_request_attention)(child->worker);
    else
        (call_variant(call) == CHILD_REF ? uv_ref : uv_unref)((uv_handle_t *)&child->ended);
    return VALUE_UNDEFINED;
}

// Undefined once it has closed.
static Value native_has_ref(Vm *vm, const Call *call)
{
    const Child *child = value_as_instance(call_argument(call, 0), &child_class);
    bool is_open = child && child->on_exit.function != VALUE_EMPTY;
    return is_open ? value_from_bool(uv_has_ref((const uv_handle_t *)&child->ended)) : VALUE_UNDEFINED;
}

// loopTimes(child) gives [idle, active], in milliseconds.
static Value native_loop_times(Vm *vm, const Call *call)
{
    const Child *child = value_as_instance(call_argument(call, 0), &child_class);
    uint64_t idle = 0;
    uint64_t active = 0;
    if (child && child->worker)
        worker_loop_times(child->worker, &idle, &active);
    return ARRAY_OF(vm, value_from_number((double)idle / 1e6), value_from_number((double)active / 1e6));
}

static Value native_next_thread_id(Vm *vm, const Call *call)
{
    static uint32_t last_id; // Ids are the process's.
    return value_from_integer(__atomic_add_fetch(&last_id, 1, __ATOMIC_RELAXED));
}

// In a worker, once: the end of its control channel.
static Value native_take_control(Vm *vm, const Call *call)
{
    ChannelEnd *end = node_host(vm)->worker ? worker_take_control(node_host(vm)->worker) : NULL;
    return end ? parcel_wrap(vm, &channel_end_parcel, end) : VALUE_UNDEFINED;
}

// [user, system] of this thread, in microseconds.
static Value native_cpu_usage(Vm *vm, const Call *call)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return ARRAY_OF(vm, value_from_integer(usage.ru_utime.tv_sec * 1000000 + usage.ru_utime.tv_usec),
                    value_from_integer(usage.ru_stime.tv_sec * 1000000 + usage.ru_stime.tv_usec));
}

static Value native_track_descriptors(Vm *vm, const Call *call)
{
    descriptors_start_tracking(vm);
    return VALUE_UNDEFINED;
}

static Value native_environment_changes(Vm *vm, const Call *call)
{
    return value_from_integer((int64_t)environment_changes());
}

// flagKind(name) gives a NodeFlag, in words.
static Value native_flag_kind(Vm *vm, const Call *call)
{
    static const char *const kinds[] = {[NODE_FLAG_UNKNOWN] = "unknown",
                                        [NODE_FLAG_UNAVAILABLE] = "unavailable",
                                        [NODE_FLAG_ALONE] = "alone",
                                        [NODE_FLAG_WITH_VALUE] = "with value"};
    return value_from_utf8(vm, kinds[node_takes_flag(argument_utf8(vm, call, 0))]);
}

void worker_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("start", native_start, 8),
        BUILTIN_METHOD("stop", native_control, 1, .variant = CHILD_STOP),
        BUILTIN_METHOD("alert", native_control, 1, .variant = CHILD_ALERT),
        BUILTIN_METHOD("ref", native_control, 1, .variant = CHILD_REF),
        BUILTIN_METHOD("unref", native_control, 1, .variant = CHILD_UNREF),
        BUILTIN_METHOD("hasRef", native_has_ref, 1),
        BUILTIN_METHOD("loopTimes", native_loop_times, 1),
        BUILTIN_METHOD("nextThreadId", native_next_thread_id, 0),
        BUILTIN_METHOD("takeControl", native_take_control, 0),
        BUILTIN_METHOD("cpuUsage", native_cpu_usage, 0),
        BUILTIN_METHOD("trackDescriptors", native_track_descriptors, 0),
        BUILTIN_METHOD("environmentChanges", native_environment_changes, 0),
        BUILTIN_METHOD("flagKind", native_flag_kind, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
