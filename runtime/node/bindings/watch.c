// native:watch: hears of changes to a file, or to the entries of a folder.
#include "runtime/node/bindings/binding.h"

// Retained from its start until libuv has closed it.
typedef struct {
    Object object;
    uv_fs_event_t handle;
    HeldCallback callback;
} Watcher;

static const ObjectClass watcher_class = {.name = "FileWatcher", .size = sizeof(Watcher)};

static Vm *vm_of(const uv_loop_t *loop)
{
    return ((NodeHost *)loop->data)->vm;
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    Vm *vm = vm_of(handle->loop);
    Value type = events & UV_RENAME ? LITERAL(vm, "rename") : LITERAL(vm, "change");
    callback_run(vm, &((Watcher *)handle->data)->callback,
                 ARGUMENTS(value_from_int(status), type, value_from_utf8(vm, name)));
}

static void on_closed(uv_handle_t *handle)
{
    Watcher *watcher = handle->data;
    callback_release(vm_of(handle->loop), &watcher->callback);
    vm_release(vm_of(handle->loop), value_from_cell(watcher));
}

// start(path, callback) gives a watcher or an error number.
static Value watch_start(Vm *vm, const Call *call)
{
    Watcher *watcher = object_new_of_class(vm, &watcher_class, NULL);
    vm_retain(vm, value_from_cell(watcher));
    callback_hold(vm, &watcher->callback, call_argument(call, 1));
    uv_fs_event_init(&node_host(vm)->loop, &watcher->handle);
    watcher->handle.data = watcher;
    int status = uv_fs_event_start(&watcher->handle, on_event, argument_utf8(vm, call, 0), 0);
    if (status == 0)
        return value_from_cell(watcher);
    uv_close((uv_handle_t *)&watcher->handle, on_closed);
    return value_from_int(status);
}

enum { WATCH_CLOSE, WATCH_REF, WATCH_UNREF };

static Value watch_control(Vm *vm, const Call *call)
{
    Watcher *watcher = value_as_instance(call_argument(call, 0), &watcher_class);
    uv_handle_t *handle = watcher ? (uv_handle_t *)&watcher->handle : NULL;
    if (!handle || uv_is_closing(handle))
        return VALUE_UNDEFINED;
    if (call_variant(call) == WATCH_CLOSE)
        uv_close(handle, on_closed);
    else
        (call_variant(call) == WATCH_REF ? uv_ref : uv_unref)(handle);
    return VALUE_UNDEFINED;
}

void watch_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("start", watch_start, 2),
        BUILTIN_METHOD("close", watch_control, 1, .variant = WATCH_CLOSE),
        BUILTIN_METHOD("ref", watch_control, 1, .variant = WATCH_REF),
        BUILTIN_METHOD("unref", watch_control, 1, .variant = WATCH_UNREF),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
