// native:tty: a terminal's size and mode. Its bytes go through node:net, as those of a pipe do.
#include <sys/ioctl.h>

#include "runtime/node/bindings/binding.h"

// The handle of the one terminal that the program reads. libuv restores its mode at exit.
static uv_tty_t *input_of(Vm *vm)
{
    static const Extension extension = {.size = sizeof(uv_tty_t)};
    return vm_extension(vm, &extension);
}

// libuv opens the terminal anew, so that making it non-blocking does not affect the shell.
static Value tty_open_input(Vm *vm, const Call *call)
{
    uv_tty_t *input = input_of(vm);
    return value_from_int(input->loop ? 0
                                      : uv_tty_init(&node_host(vm)->loop, input, (int)argument_integer(call, 0), 1));
}

static Value tty_set_raw_mode(Vm *vm, const Call *call)
{
    uv_tty_t *input = input_of(vm);
    uv_tty_mode_t mode = call_argument(call, 0) == VALUE_TRUE ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL;
    return value_from_int(input->loop ? uv_tty_set_mode(input, mode) : UV_EBADF);
}

// [columns, rows]
static Value tty_window_size(Vm *vm, const Call *call)
{
    struct winsize size = {0};
    ioctl((int)argument_integer(call, 0), TIOCGWINSZ, &size);
    return ARRAY_OF(vm, value_from_int(size.ws_col), value_from_int(size.ws_row));
}

void tty_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("openInput", tty_open_input, 1),
        BUILTIN_METHOD("setRawMode", tty_set_raw_mode, 1),
        BUILTIN_METHOD("windowSize", tty_window_size, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
