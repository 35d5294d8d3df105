// native:signal: the signals that the program listens for. A listener does not keep the loop alive.
#include "runtime/node/bindings/binding.h"
#include "runtime/node/whole_process.h"

typedef struct {
    uv_signal_t handle;
    HeldCallback callback;
} Watch;

static Watch *watch_of(Vm *vm, const Call *call)
{
    static const Extension extension = {.size = sizeof(Watch) * NSIG};
    return (Watch *)vm_extension(vm, &extension) + (uint64_t)argument_integer(call, 0) % NSIG;
}

static void on_signal(uv_signal_t *handle, int number)
{
    NodeHost *node = handle->loop->data;
    callback_run(node->vm, &((Watch *)handle)->callback, NO_ARGUMENTS);
}

// watch(number, callback)
static Value signal_watch(Vm *vm, const Call *call)
{
    Watch *watch = watch_of(vm, call);
    if (!watch->handle.loop) {
        uv_signal_init(&node_host(vm)->loop, &watch->handle);
        uv_unref((uv_handle_t *)&watch->handle);
    }
    callback_hold(vm, &watch->callback, call_argument(call, 1));
    int status = uv_signal_start(&watch->handle, on_signal, (int)argument_integer(call, 0));
    fatal_signals_share((int)argument_integer(call, 0));
    return value_from_int(status);
}

static Value signal_unwatch(Vm *vm, const Call *call)
{
    Watch *watch = watch_of(vm, call);
    if (watch->handle.loop)
        uv_signal_stop(&watch->handle);
    callback_release(vm, &watch->callback);
    fatal_signals_rearm(node_host(vm), (int)argument_integer(call, 0));
    return VALUE_UNDEFINED;
}

void signal_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("watch", signal_watch, 2),
        BUILTIN_METHOD("unwatch", signal_unwatch, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
