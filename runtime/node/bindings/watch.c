// native:watch: hears of changes to a file, or to the entries of a folder.
#include "runtime/node/bindings/file_name.h"
#include "runtime/node/bindings/handle.h"

// Events: ("rename" or "change", status, name).
static void on_change(uv_fs_event_t *watcher, const char *name, int events, int status)
{
    Vm *vm = loop_vm(watcher->loop);
    Value type = events & UV_RENAME ? LITERAL(vm, "rename") : LITERAL(vm, "change");
    handle_emit((uv_handle_t *)watcher, ARGUMENTS(type, value_from_int(status), file_name_from_string(vm, name)));
}

// start(path, onEvent) gives a handle or an error number.
static Value watch_start(Vm *vm, const Call *call)
{
    Handle *handle = handle_new(vm, call_argument(call, 1));
    uv_fs_event_init(&node_host(vm)->loop, &handle->watcher);
    int status =
        uv_fs_event_start(&handle->watcher, on_change, file_name_to_bytes(vm, argument_string(vm, call, 0), NULL), 0);
    if (status == 0)
        return value_from_cell(handle);
    handle_close(handle);
    return value_from_int(status);
}

void watch_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {BUILTIN_METHOD("start", watch_start, 2), BUILTIN_END};
    builtins_install(vm, exports, functions);
}
