// native:dns: the system's lookups, which run on the thread pool, and the resolver of c-ares.
#include "runtime/node/bindings/dns/dns.h"

typedef struct {
    union {
        uv_getaddrinfo_t addresses;
        uv_getnameinfo_t names;
    };
    HeldCallback callback;
} Lookup;

static Value lookup_begin(Vm *vm, Lookup *lookup, int status, Value callback)
{
    if (status < 0)
        free(lookup);
    else
        callback_hold(vm, &lookup->callback, callback);
    return value_from_int(status);
}

static void lookup_finish(Vm *vm, Lookup *lookup, int status, Value result)
{
    callback_run(vm, &lookup->callback, ARGUMENTS(value_from_int(status), result));
    callback_release(vm, &lookup->callback);
    free(lookup);
}

static void on_addresses(uv_getaddrinfo_t *request, int status, struct addrinfo *results)
{
    Vm *vm = loop_vm(request->loop);
    Array *addresses = array_new(vm, 0);
    for (const struct addrinfo *each = results; each; each = each->ai_next)
        array_append(vm, addresses, value_from_address(vm, each->ai_addr));
    uv_freeaddrinfo(results);
    lookup_finish(vm, (Lookup *)request, status, value_from_cell(addresses));
}

// findAddresses(host, family, hints, callback) calls back with a status and the addresses, unless it fails at once.
static Value dns_find_addresses(Vm *vm, const Call *call)
{
    int64_t family = argument_integer(call, 1);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = (int)argument_integer(call, 2)};
    if (family != 0)
        hints.ai_family = family == 6 ? AF_INET6 : AF_INET;
    const char *host = argument_utf8(vm, call, 0);
    Lookup *lookup = NEW(Lookup);
    int status = uv_getaddrinfo(&node_host(vm)->loop, &lookup->addresses, on_addresses, host, NULL, &hints);
    return lookup_begin(vm, lookup, status, call_argument(call, 3));
}

static void on_names(uv_getnameinfo_t *request, int status, const char *host, const char *service)
{
    Vm *vm = loop_vm(request->loop);
    lookup_finish(vm, (Lookup *)request, status, ARRAY_OF(vm, value_from_utf8(vm, host), value_from_utf8(vm, service)));
}

// findNames(address, port, callback) likewise gives [host, service].
static Value dns_find_names(Vm *vm, const Call *call)
{
    struct sockaddr_storage address = {0};
    const char *text = argument_utf8(vm, call, 0);
    int port = (int)argument_integer(call, 1);
    int status = strchr(text, ':') ? uv_ip6_addr(text, port, (struct sockaddr_in6 *)&address)
                                   : uv_ip4_addr(text, port, (struct sockaddr_in *)&address);
    Lookup *lookup = NEW(Lookup);
    if (status == 0)
        status =
            uv_getnameinfo(&node_host(vm)->loop, &lookup->names, on_names, (struct sockaddr *)&address, NI_NAMEREQD);
    return lookup_begin(vm, lookup, status, call_argument(call, 2));
}

void dns_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("findAddresses", dns_find_addresses, 4),
        BUILTIN_METHOD("findNames", dns_find_names, 3),
        BUILTIN_METHOD("open", dns_open, 5),
        BUILTIN_METHOD("query", dns_query, 4),
        BUILTIN_METHOD("cancel", dns_cancel, 1),
        BUILTIN_METHOD("systemServers", dns_system_servers, 0),
        BUILTIN_METHOD("parse", dns_parse, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    result_put(vm, exports, "ADDRCONFIG", value_from_int(AI_ADDRCONFIG));
    result_put(vm, exports, "ALL", value_from_int(AI_ALL));
    result_put(vm, exports, "V4MAPPED", value_from_int(AI_V4MAPPED));
}
