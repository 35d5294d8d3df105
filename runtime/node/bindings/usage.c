// native:usage: what the process has used, what it may use, and what keeps its loop alive.
#include <gnu/libc-version.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "runtime/node/bindings/binding.h"

enum { MICROSECONDS_PER_SECOND = 1000000 };

// resourceUsage(isOfThisThread)
static Value usage_resources(Vm *vm, const Call *call)
{
    struct rusage usage = {0};
    getrusage(call_argument(call, 0) == VALUE_TRUE ? RUSAGE_THREAD : RUSAGE_SELF, &usage);
    const struct {
        const char *name;
        int64_t value;
    } fields[] = {
        {"userCPUTime", usage.ru_utime.tv_sec * MICROSECONDS_PER_SECOND + usage.ru_utime.tv_usec},
        {"systemCPUTime", usage.ru_stime.tv_sec * MICROSECONDS_PER_SECOND + usage.ru_stime.tv_usec},
        {"maxRSS", usage.ru_maxrss},
        {"sharedMemorySize", usage.ru_ixrss},
        {"unsharedDataSize", usage.ru_idrss},
        {"unsharedStackSize", usage.ru_isrss},
        {"minorPageFault", usage.ru_minflt},
        {"majorPageFault", usage.ru_majflt},
        {"swappedOut", usage.ru_nswap},
        {"fsRead", usage.ru_inblock},
        {"fsWrite", usage.ru_oublock},
        {"ipcSent", usage.ru_msgsnd},
        {"ipcReceived", usage.ru_msgrcv},
        {"signalsCount", usage.ru_nsignals},
        {"voluntaryContextSwitches", usage.ru_nvcsw},
        {"involuntaryContextSwitches", usage.ru_nivcsw},
    };
    Object *result = object_new(vm);
    for (size_t index = 0; index < COUNT_OF(fields); index++)
        result_put(vm, result, fields[index].name, value_from_integer(fields[index].value));
    return value_from_cell(result);
}

// [the machine's free bytes, the limit of the control group or zero]
static Value usage_memory_limits(Vm *vm, const Call *call)
{
    const double sizes[] = {(double)uv_get_free_memory(), (double)uv_get_constrained_memory()};
    return value_from_numbers(vm, sizes, COUNT_OF(sizes));
}

static bool is_listening(int descriptor)
{
    int listens = 0;
    socklen_t size = sizeof listens;
    return getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &listens, &size) == 0 && listens;
}

static void describe_handle(uv_handle_t *handle, void *list)
{
    if (uv_is_closing(handle))
        return;
    Vm *vm = ((NodeHost *)handle->loop->data)->vm;
    uv_os_fd_t descriptor = -1;
    uv_fileno(handle, &descriptor);
    Object *entry = object_new(vm);
    result_put(vm, entry, "type", value_from_utf8(vm, uv_handle_type_name(handle->type)));
    result_put(vm, entry, "isActive", value_from_bool(uv_is_active(handle)));
    result_put(vm, entry, "isReferenced", value_from_bool(uv_has_ref(handle)));
    result_put(vm, entry, "isListening", value_from_bool(descriptor >= 0 && is_listening(descriptor)));
    result_put(vm, entry, "fd", value_from_int(descriptor));
    array_append(vm, list, value_from_cell(entry));
}

static Value usage_handles(Vm *vm, const Call *call)
{
    Array *list = array_new(vm, 0);
    uv_walk(&node_host(vm)->loop, describe_handle, list);
    return value_from_cell(list);
}

static Value usage_request_count(Vm *vm, const Call *call)
{
    return value_from_integer(node_host(vm)->loop.active_reqs.count);
}

void usage_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("resourceUsage", usage_resources, 1),
        BUILTIN_METHOD("memoryLimits", usage_memory_limits, 0),
        BUILTIN_METHOD("handles", usage_handles, 0),
        BUILTIN_METHOD("requestCount", usage_request_count, 0),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    result_put(vm, exports, "glibcRuntime", value_from_utf8(vm, gnu_get_libc_version()));
    result_put(vm, exports, "glibcCompiler", ARRAY_OF(vm, value_from_int(__GLIBC__), value_from_int(__GLIBC_MINOR__)));
}
