// native:process: the running process, how it was launched, and the hooks of the host.
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/builtins/date/time_zone.h"
#include "runtime/heap/external.h"
#include "runtime/node/bindings/binding.h"
#include "runtime/node/flags.h"
#include "runtime/node/milestones.h"
#include "runtime/node/threads/worker.h"
#include "runtime/node/whole_process.h"

#if defined(__x86_64__)
#define ARCHITECTURE "x64"
#elif defined(__aarch64__)
#define ARCHITECTURE "arm64"
#else
#define ARCHITECTURE "unknown"
#endif

enum { NANOSECONDS_PER_SECOND = 1000000000 };

// exit(status, isUncaught)
static Value process_exit(Vm *vm, const Call *call)
{
    if (node_host(vm)->worker)
        return worker_exit(node_host(vm), (int)argument_integer(call, 0));
    NodeExit reason = call_argument(call, 1) == VALUE_TRUE ? NODE_EXIT_UNCAUGHT : NODE_EXIT_REQUESTED;
    node_exit(node_host(vm), reason, (int)(argument_integer(call, 0) & 0xFF));
}

static Value process_abort(Vm *vm, const Call *call)
{
    node_exit(node_host(vm), NODE_EXIT_SIGNAL, 128 + SIGABRT);
}

static Value process_cwd(Vm *vm, const Call *call)
{
    CLEANUP(memory_release) char *folder = getcwd(NULL, 0);
    return folder ? value_from_utf8(vm, folder) : value_from_int(-errno);
}

static Value process_chdir(Vm *vm, const Call *call)
{
    return value_from_int(uv_chdir(argument_utf8(vm, call, 0)));
}

static size_t count_strings(const char *const *strings)
{
    size_t count = 0;
    while (strings[count])
        count++;
    return count;
}

// Each as "NAME=VALUE".
static Value process_environment(Vm *vm, const Call *call)
{
    CLEANUP(variables_free) Variables variables = environment_list(node_host(vm)->environment);
    return value_from_utf8_list(vm, (const char *const *)variables.items, variables.count);
}

static Value process_get_variable(Vm *vm, const Call *call)
{
    CLEANUP(memory_release) char *value = node_get_variable(node_host(vm), argument_utf8(vm, call, 0));
    return value_from_utf8(vm, value);
}

// An undefined value removes it.
static Value process_set_variable(Vm *vm, const Call *call)
{
    const char *name = argument_utf8(vm, call, 0);
    bool removes = value_is_undefined(call_argument(call, 1));
    int status = environment_set(node_host(vm)->environment, name, removes ? NULL : argument_utf8(vm, call, 1));
    if (strcmp(name, "TZ") == 0 && !node_host(vm)->environment)
        time_zone_reset(vm);
    return value_from_int(status);
}

// [seconds, nanoseconds]
static Value process_hrtime(Vm *vm, const Call *call)
{
    int64_t now = (int64_t)uv_hrtime();
    return ARRAY_OF(vm, value_from_integer(now / NANOSECONDS_PER_SECOND),
                    value_from_integer(now % NANOSECONDS_PER_SECOND));
}

// Milliseconds since the start.
static Value process_elapsed(Vm *vm, const Call *call)
{
    return value_from_number(milestones_now());
}

// [resident, heap size, heap used, heap limit, memory outside the heap that its cells own]
static Value process_memory_usage(Vm *vm, const Call *call)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    const double sizes[] = {(double)resident, (double)vm_heap_size(vm), (double)vm_heap_used(vm),
                            (double)vm->options.heap_limit, (double)heap_external_bytes(vm_heap(vm))};
    return value_from_numbers(vm, sizes, COUNT_OF(sizes));
}

static Value process_parent_id(Vm *vm, const Call *call)
{
    return value_from_integer(getppid());
}

static Value process_set_title(Vm *vm, const Call *call)
{
    return value_from_int(uv_set_process_title(argument_utf8(vm, call, 0)));
}

// Tells the reader of a socket that nothing more will come. A pipe or a file has no way to say so.
static Value process_end_output(Vm *vm, const Call *call)
{
    shutdown((int)argument_integer(call, 0), SHUT_WR);
    return VALUE_UNDEFINED;
}

// Takes bytes that hold terminated strings, one after another. Gives a list in collected memory.
static char **split_strings(Vm *vm, ByteSpan bytes)
{
    char **strings = bytes_new(vm, (bytes.size + 1) * (sizeof *strings + 1));
    char *text = (char *)(strings + bytes.size + 1);
    if (bytes.size)
        memcpy(text, bytes.data, bytes.size);
    text[bytes.size] = '\0';
    size_t count = 0;
    for (size_t offset = 0; offset < bytes.size; offset += strlen(text + offset) + 1)
        strings[count++] = text + offset;
    strings[count] = NULL;
    return strings;
}

// execve(path, arguments, environment) gives an error number, after which the program cannot go on.
static Value process_execve(Vm *vm, const Call *call)
{
    NodeHost *node = node_host(vm);
    // Resolved first, because the link that a recording calls `node` goes when its profile is saved.
    CLEANUP(memory_release) char *path = realpath(argument_utf8(vm, call, 0), NULL);
    if (!path)
        return value_from_int(-errno);
    node->is_exiting = true;
    NODE_HOOK(node, exiting, NODE_EXIT_REQUESTED, 0);
    fflush(NULL);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        fcntl(descriptor, F_SETFD, 0);
    signal(SIGPIPE, SIG_DFL);
    char **arguments = split_strings(vm, argument_bytes(call, 1));
    char **environment = split_strings(vm, argument_bytes(call, 2));
    const char *given = argument_utf8(vm, call, 0);
    execve(access(given, F_OK) == 0 ? given : path, arguments, environment);
    return value_from_int(-errno);
}

static Value process_kill(Vm *vm, const Call *call)
{
    return value_from_int(process_send_signal((int)argument_integer(call, 0), (int)argument_integer(call, 1)));
}

static Value process_umask(Vm *vm, const Call *call)
{
    return value_from_integer(umask((mode_t)argument_integer(call, 0)));
}

// [code, description] of a negative error number.
static Value process_describe_error(Vm *vm, const Call *call)
{
    char code[64];
    char description[128];
    uv_err_name_r((int)argument_integer(call, 0), code, sizeof code);
    uv_strerror_r((int)argument_integer(call, 0), description, sizeof description);
    return ARRAY_OF(vm, value_from_utf8(vm, code), value_from_utf8(vm, description));
}

// "tty", "pipe", "tcp" or "file". Undefined for a descriptor that is closed.
static Value process_handle_type(Vm *vm, const Call *call)
{
    return value_from_utf8(vm, uv_handle_type_name(uv_guess_handle((uv_file)argument_integer(call, 0))));
}

// writeAll(fd, textOrBytes) blocks until all is written.
static Value process_write_all(Vm *vm, const Call *call)
{
    int descriptor = (int)argument_integer(call, 0);
    ByteSpan bytes = argument_bytes(call, 1);
    if (value_is_string(call_argument(call, 1)))
        bytes.data = (uint8_t *)string_to_utf8(vm, argument_string(vm, call, 1), &bytes.size);
    fflush(stdout); // What --print-bytecode has written comes first.
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = write(descriptor, bytes.data + done, bytes.size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno == EINTR)
            TRY(vm_poll(vm));
        else
            return value_from_int(-errno);
    }
    return value_from_int(0);
}

// The lists of flags.h, in its order.
static Value process_flag_names(Vm *vm, const Call *call)
{
    const char *const *lists[] = {node_flags_alone, node_flags_with_value, node_flags_already_met,
                                  node_flags_for_tuning, node_flags_unavailable};
    Array *names = array_new(vm, 0);
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        array_append(vm, names, value_from_utf8_list(vm, lists[index], count_strings(lists[index])));
    return value_from_cell(names);
}

static Value hook_before_main(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), before_main);
    return VALUE_UNDEFINED;
}

static Value hook_main_compiled(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), main_compiled, call->count ? argument_utf8(vm, call, 0) : NULL);
    return VALUE_UNDEFINED;
}

// moduleLoaded(path, exports, isEsModule)
static Value hook_module_loaded(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), module_loaded, argument_utf8(vm, call, 0), call_argument(call, 1),
              call_argument(call, 2) == VALUE_TRUE);
    return VALUE_UNDEFINED;
}

// consoleCalled(type, values)
static Value hook_console_called(Vm *vm, const Call *call)
{
    NodeHost *node = node_host(vm);
    ValueList values = {0};
    if (node->options->hooks.console_called)
        TRY(object_to_list(vm, call_argument(call, 1), &values));
    NODE_HOOK(node, console_called, argument_utf8(vm, call, 0), values.items, values.count);
    return VALUE_UNDEFINED;
}

static Value hook_report_uncaught(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), uncaught_exception, call_argument(call, 0));
    return VALUE_UNDEFINED;
}

static Value describe_launch(Vm *vm, const NodeOptions *options)
{
    static const char *const entries[] = {
        [NODE_ENTRY_FILE] = "file",   [NODE_ENTRY_EVAL] = "eval", [NODE_ENTRY_PRINT] = "print",
        [NODE_ENTRY_STDIN] = "stdin", [NODE_ENTRY_REPL] = "repl", [NODE_ENTRY_TEST] = "test",
        [NODE_ENTRY_NONE] = "none",
    };
    char executable[PATH_MAX];
    size_t size = sizeof executable;
    Object *launch = object_new(vm);
    result_put(vm, launch, "entry", value_from_utf8(vm, entries[options->entry]));
    result_put(vm, launch, "source", value_from_utf8(vm, options->source));
    result_put(vm, launch, "argv0", value_from_utf8(vm, options->program_name));
    const char *own_file = uv_exepath(executable, &size) == 0 ? executable : options->program_name;
    result_put(vm, launch, "execPath", value_from_utf8(vm, options->executable ?: own_file));
    result_put(vm, launch, "arguments", value_from_utf8_list(vm, options->arguments.items, options->arguments.count));
    result_put(vm, launch, "execArgv",
               value_from_utf8_list(vm, options->exec_arguments.items, options->exec_arguments.count));
    result_put(vm, launch, "preloads", value_from_utf8_list(vm, options->preloads.items, options->preloads.count));
    result_put(vm, launch, "hasChannel", value_from_bool(!node_host(vm)->worker && getenv("NODE_CHANNEL_FD")));
    result_put(vm, launch, "pid", value_from_integer(getpid()));
    result_put(vm, launch, "arch", value_from_utf8(vm, ARCHITECTURE));
    return value_from_cell(launch);
}

void process_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("exit", process_exit, 1),
        BUILTIN_METHOD("abort", process_abort, 0),
        BUILTIN_METHOD("cwd", process_cwd, 0),
        BUILTIN_METHOD("chdir", process_chdir, 1),
        BUILTIN_METHOD("environment", process_environment, 0),
        BUILTIN_METHOD("getEnvironmentVariable", process_get_variable, 1),
        BUILTIN_METHOD("setEnvironmentVariable", process_set_variable, 2),
        BUILTIN_METHOD("hrtime", process_hrtime, 0),
        BUILTIN_METHOD("elapsed", process_elapsed, 0),
        BUILTIN_METHOD("memoryUsage", process_memory_usage, 0),
        BUILTIN_METHOD("parentId", process_parent_id, 0),
        BUILTIN_METHOD("setTitle", process_set_title, 1),
        BUILTIN_METHOD("endOutput", process_end_output, 1),
        BUILTIN_METHOD("execve", process_execve, 3),
        BUILTIN_METHOD("kill", process_kill, 2),
        BUILTIN_METHOD("umask", process_umask, 1),
        BUILTIN_METHOD("describeError", process_describe_error, 1),
        BUILTIN_METHOD("handleType", process_handle_type, 1),
        BUILTIN_METHOD("writeAll", process_write_all, 2),
        BUILTIN_METHOD("flagNames", process_flag_names, 0),
        BUILTIN_METHOD("beforeMain", hook_before_main, 0),
        BUILTIN_METHOD("mainCompiled", hook_main_compiled, 1),
        BUILTIN_METHOD("moduleLoaded", hook_module_loaded, 3),
        BUILTIN_METHOD("consoleCalled", hook_console_called, 2),
        BUILTIN_METHOD("reportUncaught", hook_report_uncaught, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    result_put(vm, exports, "launch", describe_launch(vm, node_host(vm)->options));
}
