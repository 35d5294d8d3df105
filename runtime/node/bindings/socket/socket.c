// native:socket: TCP sockets and pipes, their options, and IP addresses as text.
//
// Events: ("data", bytes, descriptor), ("end", status), ("connection", status), and for each request that was begun,
// ("connected", status), ("written", status) or ("shut", status).
#include "runtime/node/bindings/socket/socket.h"

#include <net/if.h>
#include <netinet/tcp.h>

// create(isTcp, onEvent, isSync, passesDescriptors)
static Value socket_create(Vm *vm, const Call *call)
{
    Handle *handle = handle_new(vm, call_argument(call, 1));
    if (call_argument(call, 0) == VALUE_TRUE)
        uv_tcp_init(argument_loop(vm, call, 2), &handle->tcp);
    else
        uv_pipe_init(argument_loop(vm, call, 2), &handle->pipe, call_argument(call, 3) == VALUE_TRUE);
    return value_from_cell(handle);
}

static int set_no_delay(Vm *vm, const Call *call, Handle *handle)
{
    return handle->base.type == UV_TCP ? uv_tcp_nodelay(&handle->tcp, call_argument(call, 1) == VALUE_TRUE)
                                       : UV_ENOTSUP;
}

// (handle, isOn, seconds, interval, count). Zero leaves the interval or the count of probes as it is.
static int set_keep_alive(Vm *vm, const Call *call, Handle *handle)
{
    if (handle->base.type != UV_TCP)
        return UV_ENOTSUP;
    bool is_on = call_argument(call, 1) == VALUE_TRUE;
    int status = uv_tcp_keepalive(&handle->tcp, is_on, (unsigned)argument_integer(call, 2));
    int interval = (int)argument_integer(call, 3);
    int count = (int)argument_integer(call, 4);
    int descriptor = socket_descriptor(handle);
    if (status == 0 && is_on && interval > 0)
        status = system_status(setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, &interval, sizeof interval));
    if (status == 0 && is_on && count > 0)
        status = system_status(setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPCNT, &count, sizeof count));
    return status;
}

static int set_blocking(Vm *vm, const Call *call, Handle *handle)
{
    return uv_stream_set_blocking(&handle->stream, call_argument(call, 1) == VALUE_TRUE);
}

// (handle, UV_READABLE | UV_WRITABLE)
static int share_pipe(Vm *vm, const Call *call, Handle *handle)
{
    return handle->base.type == UV_NAMED_PIPE ? uv_pipe_chmod(&handle->pipe, (int)argument_integer(call, 1))
                                              : UV_ENOTSUP;
}

// Makes closing send a reset.
static int abort_on_close(Vm *vm, const Call *call, Handle *handle)
{
    struct linger linger = {.l_onoff = 1, .l_linger = 0};
    return system_status(setsockopt(socket_descriptor(handle), SOL_SOCKET, SO_LINGER, &linger, sizeof linger));
}

// (handle, value) sets the type of service, and (handle) gives it.
static int type_of_service(Vm *vm, const Call *call, Handle *handle)
{
    int descriptor = socket_descriptor(handle);
    int family = 0;
    socklen_t size = sizeof(int);
    getsockopt(descriptor, SOL_SOCKET, SO_DOMAIN, &family, &size);
    int level = family == AF_INET6 ? IPPROTO_IPV6 : IPPROTO_IP;
    int option = family == AF_INET6 ? IPV6_TCLASS : IP_TOS;
    int value = (int)argument_integer(call, 1);
    if (value_is_number(call_argument(call, 1)))
        return system_status(setsockopt(descriptor, level, option, &value, size));
    int status = system_status(getsockopt(descriptor, level, option, &value, &size));
    return status < 0 ? status : value;
}

// clang-format off
#define OPERATIONS(X) \
    X("open", socket_open) \
    X("bind", socket_bind) \
    X("listen", socket_listen) \
    X("accept", socket_accept) \
    X("connect", socket_connect) \
    X("startReading", socket_start_reading) \
    X("stopReading", socket_stop_reading) \
    X("write", socket_write) \
    X("shutDown", socket_shut_down) \
    X("setNoDelay", set_no_delay) \
    X("setKeepAlive", set_keep_alive) \
    X("setBlocking", set_blocking) \
    X("sharePipe", share_pipe) \
    X("abortOnClose", abort_on_close) \
    X("typeOfService", type_of_service)
// clang-format on

#define AS_FUNCTION(name, operation)                                            \
    static Value call_##operation(Vm *vm, const Call *call)                     \
    {                                                                           \
        Handle *handle = argument_handle(call, 0, UV_STREAM);                   \
        return value_from_int(handle ? operation(vm, call, handle) : UV_EBADF); \
    }
OPERATIONS(AS_FUNCTION)

enum { BYTES_GIVEN, BYTES_QUEUED };

static Value socket_count_bytes(Vm *vm, const Call *call)
{
    const Handle *handle = argument_handle(call, 0, UV_STREAM);
    if (!handle)
        return value_from_int(0);
    uint64_t count = call_variant(call) == BYTES_GIVEN ? handle->bytes_written : handle->stream.write_queue_size;
    return value_from_integer((int64_t)count);
}

// address(handle, isPeer) gives [address, port, name of the IPv6 zone], or a status.
static Value socket_address(Vm *vm, const Call *call)
{
    const Handle *handle = argument_handle(call, 0, UV_TCP);
    union {
        struct sockaddr any;
        struct sockaddr_in6 largest; // Both families keep the port in one place.
    } address = {.largest = {0}};
    int size = sizeof address;
    bool is_peer = call_argument(call, 1) == VALUE_TRUE;
    int status =
        handle ? (is_peer ? uv_tcp_getpeername : uv_tcp_getsockname)(&handle->tcp, &address.any, &size) : UV_EBADF;
    if (status < 0)
        return value_from_int(status);
    char zone[IF_NAMESIZE];
    bool has_zone = address.any.sa_family == AF_INET6 && address.largest.sin6_scope_id != 0;
    return ARRAY_OF(vm, value_from_address(vm, &address), value_from_int(ntohs(address.largest.sin6_port)),
                    value_from_utf8(vm, has_zone ? if_indextoname(address.largest.sin6_scope_id, zone) : NULL));
}

// parseAddress(text, isIpv6, bytes) fills 4 or 16 bytes, and gives the usual spelling, or undefined.
static Value socket_parse_address(Vm *vm, const Call *call)
{
    int family = call_argument(call, 1) == VALUE_TRUE ? AF_INET6 : AF_INET;
    size_t size = 0;
    const char *text = string_to_utf8(vm, argument_string(vm, call, 0), &size);
    ByteSpan bytes = argument_bytes(call, 2);
    char usual[INET6_ADDRSTRLEN];
    if (bytes.size < (family == AF_INET6 ? sizeof(struct in6_addr) : sizeof(struct in_addr)) || strlen(text) != size ||
        uv_inet_pton(family, text, bytes.data) < 0 || uv_inet_ntop(family, bytes.data, usual, sizeof usual) < 0)
        return VALUE_UNDEFINED;
    return value_from_utf8(vm, usual);
}

// 4, 6, or 0 for what is no IP address.
static Value socket_ip_version(Vm *vm, const Call *call)
{
    struct in6_addr parsed;
    size_t size = 0;
    const char *text = string_to_utf8(vm, argument_string(vm, call, 0), &size);
    if (strlen(text) != size)
        return value_from_int(0);
    return value_from_int(uv_inet_pton(AF_INET, text, &parsed) == 0    ? 4
                          : uv_inet_pton(AF_INET6, text, &parsed) == 0 ? 6
                                                                       : 0);
}

#define AS_ROW(name, operation) BUILTIN_METHOD(name, call_##operation, 1),

void socket_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", socket_create, 4),
        BUILTIN_METHOD("bytesGiven", socket_count_bytes, 1, .variant = BYTES_GIVEN),
        BUILTIN_METHOD("bytesQueued", socket_count_bytes, 1, .variant = BYTES_QUEUED),
        BUILTIN_METHOD("address", socket_address, 2),
        BUILTIN_METHOD("parseAddress", socket_parse_address, 3),
        BUILTIN_METHOD("ipVersion", socket_ip_version, 1),
        OPERATIONS(AS_ROW) BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
