// native:os: facts about the machine and the user. A call that fails gives an error number.
#include "runtime/node/bindings/binding.h"

// [system, release, version, machine, host name]
static Value os_names(Vm *vm, const Call *call)
{
    uv_utsname_t names = {0};
    char host[UV_MAXHOSTNAMESIZE] = "";
    size_t size = sizeof host;
    uv_os_uname(&names);
    uv_os_gethostname(host, &size);
    const char *const list[] = {names.sysname, names.release, names.version, names.machine, host};
    return value_from_utf8_list(vm, list, COUNT_OF(list));
}

// [total memory, free memory, uptime, usable processors, three load averages]
static Value os_figures(Vm *vm, const Call *call)
{
    double figures[7] = {(double)uv_get_total_memory(), (double)uv_get_free_memory(), 0, uv_available_parallelism()};
    uv_uptime(&figures[2]);
    uv_loadavg(&figures[4]);
    return value_from_numbers(vm, figures, COUNT_OF(figures));
}

static Value os_user(Vm *vm, const Call *call)
{
    uv_passwd_t user;
    int status = uv_os_get_passwd(&user);
    if (status < 0)
        return value_from_int(status);
    Object *result = object_new(vm);
    result_put(vm, result, "uid", value_from_integer((int64_t)user.uid));
    result_put(vm, result, "gid", value_from_integer((int64_t)user.gid));
    result_put(vm, result, "username", value_from_utf8(vm, user.username));
    result_put(vm, result, "homedir", value_from_utf8(vm, user.homedir));
    result_put(vm, result, "shell", value_from_utf8(vm, user.shell));
    uv_os_free_passwd(&user);
    return value_from_cell(result);
}

// Each as [model, [speed, user, nice, sys, idle, irq]].
static Value os_processors(Vm *vm, const Call *call)
{
    uv_cpu_info_t *processors = NULL;
    int count = 0;
    Array *result = array_new(vm, 0);
    if (uv_cpu_info(&processors, &count) < 0)
        return value_from_cell(result);
    for (const uv_cpu_info_t *each = processors; each < processors + count; each++) {
        const struct uv_cpu_times_s *times = &each->cpu_times;
        const double figures[] = {each->speed,        (double)times->user, (double)times->nice,
                                  (double)times->sys, (double)times->idle, (double)times->irq};
        array_append(
            vm, result,
            ARRAY_OF(vm, value_from_utf8(vm, each->model), value_from_numbers(vm, figures, COUNT_OF(figures))));
    }
    uv_free_cpu_info(processors, count);
    return value_from_cell(result);
}

// Each as [name, address, netmask, hardware address, is internal, scope].
static Value os_interfaces(Vm *vm, const Call *call)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    Array *result = array_new(vm, 0);
    if (uv_interface_addresses(&interfaces, &count) < 0)
        return value_from_cell(result);
    for (int index = 0; index < count; index++) {
        const uv_interface_address_t *each = &interfaces[index];
        const uint8_t *mac = (const uint8_t *)each->phys_addr;
        String *hardware =
            string_format(vm, "%02x:%02x:%02x:%02x:%02x:%02x", mac[0], mac[1], mac[2], mac[3], mac[4], mac[5]);
        array_append(vm, result,
                     ARRAY_OF(vm, value_from_utf8(vm, each->name), value_from_address(vm, &each->address),
                              value_from_address(vm, &each->netmask), value_from_cell(hardware),
                              value_from_bool(each->is_internal),
                              value_from_integer(each->address.address6.sin6_scope_id)));
    }
    uv_free_interface_addresses(interfaces, count);
    return value_from_cell(result);
}

// priority(pid) gives [status, priority].
static Value os_priority(Vm *vm, const Call *call)
{
    int priority = 0;
    int status = uv_os_getpriority((uv_pid_t)argument_integer(call, 0), &priority);
    return ARRAY_OF(vm, value_from_int(status), value_from_int(priority));
}

static Value os_set_priority(Vm *vm, const Call *call)
{
    return value_from_int(uv_os_setpriority((uv_pid_t)argument_integer(call, 0), (int)argument_integer(call, 1)));
}

void os_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("names", os_names, 0),
        BUILTIN_METHOD("figures", os_figures, 0),
        BUILTIN_METHOD("user", os_user, 0),
        BUILTIN_METHOD("processors", os_processors, 0),
        BUILTIN_METHOD("interfaces", os_interfaces, 0),
        BUILTIN_METHOD("priority", os_priority, 1),
        BUILTIN_METHOD("setPriority", os_set_priority, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
