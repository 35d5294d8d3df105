// native:tty: a terminal's handle, size and mode. Its bytes go through native:socket, as those of a pipe do.
#include <sys/ioctl.h>

#include "runtime/node/bindings/handle.h"

// open(fd, onEvent) gives a handle or a status. libuv opens the terminal anew, so that making it non-blocking does not
// affect the shell.
static Value tty_open(Vm *vm, const Call *call)
{
    Handle *handle = handle_new(vm, call_argument(call, 1));
    int status = uv_tty_init(&node_host(vm)->loop, &handle->tty, (int)argument_integer(call, 0), true);
    if (status == 0)
        return value_from_cell(handle);
    handle_release(vm, handle);
    return value_from_int(status);
}

// setRawMode(handle, isRaw). libuv restores the mode at exit.
static Value tty_set_raw_mode(Vm *vm, const Call *call)
{
    Handle *handle = argument_handle(call, 0, UV_TTY);
    uv_tty_mode_t mode = call_argument(call, 1) == VALUE_TRUE ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL;
    return value_from_int(handle ? uv_tty_set_mode(&handle->tty, mode) : UV_EBADF);
}

// windowSize(fd) gives [columns, rows], or undefined for what is no terminal.
static Value tty_window_size(Vm *vm, const Call *call)
{
    struct winsize size = {0};
    if (ioctl((int)argument_integer(call, 0), TIOCGWINSZ, &size) < 0)
        return VALUE_UNDEFINED;
    return ARRAY_OF(vm, value_from_int(size.ws_col), value_from_int(size.ws_row));
}

void tty_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("open", tty_open, 2),
        BUILTIN_METHOD("setRawMode", tty_set_raw_mode, 2),
        BUILTIN_METHOD("windowSize", tty_window_size, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
