// native:handle: what all handles share.
#include "runtime/node/bindings/handle.h"

static const ObjectClass handle_class = {.name = "Handle", .size = sizeof(Handle)};

Handle *handle_new(Vm *vm, Value on_event)
{
    Handle *handle = object_new_of_class(vm, &handle_class, NULL);
    vm_retain(vm, value_from_cell(handle));
    callback_hold(vm, &handle->on_event, on_event);
    handle->base.data = handle;
    return handle;
}

void handle_emit(const uv_handle_t *base, uint32_t count, const Value *arguments)
{
    callback_run(loop_vm(base->loop), &((Handle *)base->data)->on_event, count, arguments);
}

void handle_release(Vm *vm, Handle *handle)
{
    callback_release(vm, &handle->on_event);
    vm_release(vm, value_from_cell(handle));
}

static void on_closed(uv_handle_t *base)
{
    Vm *vm = loop_vm(base->loop);
    Handle *handle = base->data;
    handle_emit(base, ARGUMENTS(LITERAL(vm, "closed")));
    handle_release(vm, handle);
}

void handle_close(Handle *handle)
{
    uv_close(&handle->base, on_closed);
}

Handle *argument_handle(const Call *call, uint32_t index, uv_handle_type type)
{
    Handle *handle = value_as_instance(call_argument(call, index), &handle_class);
    if (!handle || uv_is_closing(&handle->base))
        return NULL;
    bool is_stream = handle->base.type == UV_TCP || handle->base.type == UV_NAMED_PIPE || handle->base.type == UV_TTY;
    return type == UV_HANDLE || type == handle->base.type || (type == UV_STREAM && is_stream) ? handle : NULL;
}

// spawnSync works with the same handles as spawn, on a loop of its own.
typedef struct {
    uv_loop_t loop;
    uv_timer_t alarm;
} SyncLoop;

static void on_alarm(uv_timer_t *alarm)
{
    uv_stop(alarm->loop);
}

static void destroy_sync_loop(Vm *vm, void *state)
{
    loop_destroy(&((SyncLoop *)state)->loop);
}

static SyncLoop *sync_loop(Vm *vm)
{
    static const Extension extension = {.size = sizeof(SyncLoop), .destroy = destroy_sync_loop};
    SyncLoop *sync = vm_extension(vm, &extension);
    if (!sync->loop.data) {
        if (uv_loop_init(&sync->loop) < 0)
            memory_exhausted();
        sync->loop.data = node_host(vm);
        uv_timer_init(&sync->loop, &sync->alarm);
        uv_unref((uv_handle_t *)&sync->alarm);
    }
    return sync;
}

uv_loop_t *argument_loop(Vm *vm, const Call *call, uint32_t index)
{
    return call_argument(call, index) == VALUE_TRUE ? &sync_loop(vm)->loop : &node_host(vm)->loop;
}

// waitForSync(milliseconds) runs that loop for so long at most, and gives whether it has work left.
static Value native_wait_for_sync(Vm *vm, const Call *call)
{
    SyncLoop *sync = sync_loop(vm);
    uv_update_time(&sync->loop);
    uv_timer_start(&sync->alarm, on_alarm, (uint64_t)MAXIMUM(argument_integer(call, 0), 1), 0);
    uv_run(&sync->loop, UV_RUN_DEFAULT);
    return value_from_bool(uv_loop_alive(&sync->loop));
}

enum { HANDLE_CLOSE, HANDLE_REF, HANDLE_UNREF };

static Value native_control(Vm *vm, const Call *call)
{
    Handle *handle = argument_handle(call, 0, UV_HANDLE);
    if (handle && call_variant(call) == HANDLE_CLOSE)
        handle_close(handle);
    else if (handle)
        (call_variant(call) == HANDLE_REF ? uv_ref : uv_unref)(&handle->base);
    return VALUE_UNDEFINED;
}

static Value native_descriptor(Vm *vm, const Call *call)
{
    const Handle *handle = argument_handle(call, 0, UV_STREAM);
    uv_os_fd_t descriptor = -1;
    if (handle)
        uv_fileno(&handle->base, &descriptor);
    return value_from_int(descriptor);
}

void handle_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("close", native_control, 1, .variant = HANDLE_CLOSE),
        BUILTIN_METHOD("ref", native_control, 1, .variant = HANDLE_REF),
        BUILTIN_METHOD("unref", native_control, 1, .variant = HANDLE_UNREF),
        BUILTIN_METHOD("descriptor", native_descriptor, 1),
        BUILTIN_METHOD("waitForSync", native_wait_for_sync, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
