// native:child: starts and signals other processes. Event: ("exit", status, signal).
#include "runtime/node/bindings/handle.h"
#include "runtime/node/whole_process.h"

typedef VECTOR(char *) StringList; // Ends with NULL.

static void string_list_free(StringList *list)
{
    VECTOR_FOR_EACH (string, list)
        free(*string);
    VECTOR_FREE(list);
}

static Value string_list_read(Vm *vm, Value array, StringList *list)
{
    ValueList values = {0};
    TRY(object_to_list(vm, array, &values));
    for (uint32_t index = 0; index < values.count; index++) {
        String *string = value_as_string(TRY(convert_to_string(vm, values.items[index])));
        VECTOR_PUSH(list, memory_copy_string(string_to_utf8(vm, string, NULL)));
    }
    VECTOR_PUSH(list, NULL);
    return VALUE_UNDEFINED;
}

// A new pipe, a descriptor to share, or nothing.
static uv_stdio_container_t describe_stdio(const Call *call, uint32_t index)
{
    Handle *pipe = argument_handle(call, index, UV_NAMED_PIPE);
    if (pipe)
        return (uv_stdio_container_t){UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE, {.stream = &pipe->stream}};
    if (value_is_number(call_argument(call, index)))
        return (uv_stdio_container_t){UV_INHERIT_FD, {.fd = (int)argument_integer(call, index)}};
    return (uv_stdio_container_t){UV_IGNORE};
}

static void on_exit_status(uv_process_t *process, int64_t status, int signal_number)
{
    Handle *handle = process->data;
    handle_close(handle);
    handle_emit(&handle->base, ARGUMENTS(LITERAL(loop_vm(process->loop), "exit"), value_from_integer(status),
                                         value_from_int(signal_number)));
}

enum { FILE_NAME, ARGUMENT_LIST, ENVIRONMENT, FOLDER, IS_DETACHED, USER, GROUP, IS_SYNC, ON_EVENT, FIRST_STDIO };

// Takes the arguments named above. Gives [handle, pid], or an error number.
static Value child_spawn(Vm *vm, const Call *call)
{
    CLEANUP(string_list_free) StringList arguments = {0};
    CLEANUP(string_list_free) StringList environment = {0};
    TRY(string_list_read(vm, call_argument(call, ARGUMENT_LIST), &arguments));
    TRY(string_list_read(vm, call_argument(call, ENVIRONMENT), &environment));
    uint32_t stdio_count = call->count > FIRST_STDIO ? call->count - FIRST_STDIO : 0;
    CLEANUP(memory_release) uv_stdio_container_t *stdio = NEW_ARRAY(uv_stdio_container_t, stdio_count + 1);
    for (uint32_t index = 0; index < stdio_count; index++)
        stdio[index] = describe_stdio(call, FIRST_STDIO + index);

    const ProcessObserver *observer = process_observer();
    const char *file = argument_utf8(vm, call, FILE_NAME);
    if (observer->child_variable) {
        char *variable = observer->child_variable(observer->data, file, environment.items);
        VECTOR_LAST(&environment) = variable;
        VECTOR_PUSH(&environment, NULL);
    }

    uv_process_options_t options = {
        .exit_cb = on_exit_status,
        .file = file,
        .args = arguments.items,
        .env = environment.items,
        .cwd = value_is_string(call_argument(call, FOLDER)) ? argument_utf8(vm, call, FOLDER) : NULL,
        .flags = (call_argument(call, IS_DETACHED) == VALUE_TRUE ? UV_PROCESS_DETACHED : 0) |
                 (value_is_number(call_argument(call, USER)) ? UV_PROCESS_SETUID : 0) |
                 (value_is_number(call_argument(call, GROUP)) ? UV_PROCESS_SETGID : 0),
        .stdio_count = (int)stdio_count,
        .stdio = stdio,
        .uid = (uv_uid_t)argument_integer(call, USER),
        .gid = (uv_gid_t)argument_integer(call, GROUP),
    };
    Handle *handle = handle_new(vm, call_argument(call, ON_EVENT));
    int status = uv_spawn(argument_loop(vm, call, IS_SYNC), &handle->process, &options);
    if (status == 0 && observer->child_started)
        observer->child_started(observer->data, handle->process.pid, arguments.items,
                                options.flags & UV_PROCESS_DETACHED);
    if (status == 0)
        return ARRAY_OF(vm, value_from_cell(handle), value_from_int(handle->process.pid));
    handle_close(handle);
    return value_from_int(status);
}

// kill(handle, signal)
static Value child_kill(Vm *vm, const Call *call)
{
    Handle *handle = argument_handle(call, 0, UV_PROCESS);
    return value_from_int(handle ? process_send_signal(handle->process.pid, (int)argument_integer(call, 1)) : UV_ESRCH);
}

void child_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("spawn", child_spawn, FIRST_STDIO),
        BUILTIN_METHOD("kill", child_kill, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
