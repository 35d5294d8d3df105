// native:udp: datagram sockets. An operation takes the handle first, and gives a status.
//
// Events: ("message", bytes, address, port), ("error", status), and ("sent", status) for each datagram that had to
// wait.
#include <net/if.h>
#include <unistd.h>

#include "runtime/node/bindings/socket/socket.h"

enum { BIND_REUSE_PORT = 256, LARGEST_DATAGRAM = 64 * 1024 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6; // Both families keep the port in one place.
} Address;

// Arguments 1 to 3 are an IP address, a port, and whether the socket is for IPv6.
static int parse_address(Vm *vm, const Call *call, Address *address)
{
    const char *text = argument_utf8(vm, call, 1);
    int port = (int)argument_integer(call, 2);
    return call_argument(call, 3) == VALUE_TRUE ? uv_ip6_addr(text, port, &address->ipv6)
                                                : uv_ip4_addr(text, port, &address->ipv4);
}

// A link-local address is of no use without its zone.
static Value describe_address(Vm *vm, const Address *address)
{
    char ip[INET6_ADDRSTRLEN] = "";
    char zone[IF_NAMESIZE];
    char text[sizeof ip + sizeof zone];
    if (address->any.sa_family != AF_INET6 || !address->ipv6.sin6_scope_id ||
        !if_indextoname(address->ipv6.sin6_scope_id, zone))
        return value_from_address(vm, address);
    uv_ip6_name(&address->ipv6, ip, sizeof ip);
    snprintf(text, sizeof text, "%s%%%s", ip, zone);
    return value_from_utf8(vm, text);
}

// create(onEvent)
static Value udp_create(Vm *vm, const Call *call)
{
    Handle *handle = handle_new(vm, call_argument(call, 0));
    uv_udp_init(&node_host(vm)->loop, &handle->udp);
    return value_from_cell(handle);
}

// (handle, descriptor)
static int udp_open(Vm *vm, const Call *call, Handle *handle)
{
    int descriptor = (int)argument_integer(call, 1);
    return uv_guess_handle(descriptor) == UV_UDP ? uv_udp_open(&handle->udp, descriptor) : UV_EINVAL;
}

// libuv 1.44 cannot set SO_REUSEPORT, and its uv_udp_open would set SO_REUSEADDR too, so that is undone.
static int allow_port_reuse(Handle *handle, int family)
{
    if (socket_descriptor(handle) < 0) {
        int descriptor = socket(family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
        int status = descriptor < 0 ? system_status(descriptor) : uv_udp_open(&handle->udp, descriptor);
        if (status < 0 && descriptor >= 0)
            close(descriptor);
        if (status < 0)
            return status;
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){0}, sizeof(int));
    }
    return system_status(setsockopt(socket_descriptor(handle), SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)));
}

// (handle, address, port, isIpv6, flags)
static int udp_bind(Vm *vm, const Call *call, Handle *handle)
{
    Address address;
    unsigned flags = (unsigned)argument_integer(call, 4);
    int status = parse_address(vm, call, &address);
    if (status == 0 && (flags & BIND_REUSE_PORT))
        status = allow_port_reuse(handle, address.any.sa_family);
    return status < 0 ? status : uv_udp_bind(&handle->udp, &address.any, flags & (UV_UDP_IPV6ONLY | UV_UDP_REUSEADDR));
}

// (handle, address, port, isIpv6), or (handle) to disconnect.
static int udp_connect(Vm *vm, const Call *call, Handle *handle)
{
    Address address;
    if (!value_is_string(call_argument(call, 1)))
        return uv_udp_connect(&handle->udp, NULL);
    int status = parse_address(vm, call, &address);
    return status < 0 ? status : uv_udp_connect(&handle->udp, &address.any);
}

typedef struct {
    uv_udp_send_t request;
    char bytes[]; // A copy, since a script may detach its buffer.
} WaitingDatagram;

static void on_sent(uv_udp_send_t *request, int status)
{
    const uv_handle_t *base = (uv_handle_t *)request->handle;
    free(request);
    handle_emit(base, ARGUMENTS(LITERAL(loop_vm(base->loop), "sent"), value_from_int(status)));
}

// (handle, address, port, isIpv6, bytes). A connected socket is given no address.
static int udp_send(Vm *vm, const Call *call, Handle *handle)
{
    Address address;
    const struct sockaddr *target = value_is_string(call_argument(call, 1)) ? &address.any : NULL;
    int status = target ? parse_address(vm, call, &address) : 0;
    ByteSpan bytes = argument_bytes(call, 4);
    if (status < 0 || bytes.size > LARGEST_DATAGRAM)
        return status < 0 ? status : UV_EMSGSIZE;
    uv_buf_t buffer = uv_buf_init((char *)bytes.data, (unsigned)bytes.size);
    status = uv_udp_try_send(&handle->udp, &buffer, 1, target);
    if (status != UV_EAGAIN)
        return status < 0 ? status : DONE_AT_ONCE;
    WaitingDatagram *waiting = malloc(sizeof *waiting + bytes.size);
    if (!waiting)
        return UV_ENOMEM;
    if (bytes.size > 0)
        memcpy(waiting->bytes, bytes.data, bytes.size);
    buffer.base = waiting->bytes;
    status = uv_udp_send(&waiting->request, &handle->udp, &buffer, 1, target, on_sent);
    if (status < 0)
        free(waiting);
    return status;
}

static void lend_buffer(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer)
{
    static const Extension extension = {.size = LARGEST_DATAGRAM};
    *buffer = uv_buf_init(vm_extension(loop_vm(handle->loop), &extension), LARGEST_DATAGRAM);
}

static void on_received(uv_udp_t *udp, ssize_t count, const uv_buf_t *buffer, const struct sockaddr *sender,
                        unsigned flags)
{
    Vm *vm = loop_vm(udp->loop);
    if (count < 0)
        handle_emit((uv_handle_t *)udp, ARGUMENTS(LITERAL(vm, "error"), value_from_int((int)count)));
    if (count < 0 || !sender)
        return;
    Value bytes = typed_array_new(vm, ELEMENT_UINT8, (size_t)count, NULL);
    if (node_report_if_thrown(node_host(vm), bytes))
        return;
    if (count > 0)
        memcpy(value_as_typed_array(bytes)->data, buffer->base, (size_t)count);
    const Address *address = (const Address *)sender;
    handle_emit((uv_handle_t *)udp, ARGUMENTS(LITERAL(vm, "message"), bytes, describe_address(vm, address),
                                              value_from_int(ntohs(address->ipv4.sin_port))));
}

// (handle, isOn)
static int udp_receive(Vm *vm, const Call *call, Handle *handle)
{
    return call_argument(call, 1) == VALUE_TRUE ? uv_udp_recv_start(&handle->udp, lend_buffer, on_received)
                                                : uv_udp_recv_stop(&handle->udp);
}

// (handle, joins, group, interface, source). The last two are optional.
static int udp_membership(Vm *vm, const Call *call, Handle *handle)
{
    uv_membership change = call_argument(call, 1) == VALUE_TRUE ? UV_JOIN_GROUP : UV_LEAVE_GROUP;
    const char *group = argument_utf8(vm, call, 2);
    const char *interface = value_is_string(call_argument(call, 3)) ? argument_utf8(vm, call, 3) : NULL;
    if (!value_is_string(call_argument(call, 4)))
        return uv_udp_set_membership(&handle->udp, group, interface, change);
    return uv_udp_set_source_membership(&handle->udp, group, interface, argument_utf8(vm, call, 4), change);
}

// (handle, isForReceiving, size) sets a buffer's size, and with a size of 0 gives it.
static int udp_buffer_size(Vm *vm, const Call *call, Handle *handle)
{
    int size = (int)argument_integer(call, 2);
    if (argument_integer(call, 2) > INT_MAX)
        return UV_EINVAL;
    int status =
        (call_argument(call, 1) == VALUE_TRUE ? uv_recv_buffer_size : uv_send_buffer_size)(&handle->base, &size);
    return status < 0 ? status : size;
}

#define NUMBER ((int)argument_integer(call, 1))

// clang-format off
#define OPERATIONS(X) \
    X(open, udp_open(vm, call, handle)) \
    X(bind, udp_bind(vm, call, handle)) \
    X(connect, udp_connect(vm, call, handle)) \
    X(send, udp_send(vm, call, handle)) \
    X(receive, udp_receive(vm, call, handle)) \
    X(membership, udp_membership(vm, call, handle)) \
    X(bufferSize, udp_buffer_size(vm, call, handle)) \
    X(descriptor, socket_descriptor(handle)) \
    X(queuedBytes, (int)uv_udp_get_send_queue_size(&handle->udp)) \
    X(queuedCount, (int)uv_udp_get_send_queue_count(&handle->udp)) \
    X(setBroadcast, uv_udp_set_broadcast(&handle->udp, NUMBER)) \
    X(setTTL, uv_udp_set_ttl(&handle->udp, NUMBER)) \
    X(setMulticastTTL, uv_udp_set_multicast_ttl(&handle->udp, NUMBER)) \
    X(setMulticastLoopback, uv_udp_set_multicast_loop(&handle->udp, NUMBER)) \
    X(setMulticastInterface, uv_udp_set_multicast_interface(&handle->udp, argument_utf8(vm, call, 1)))
// clang-format on

#define AS_FUNCTION(name, operation)                            \
    static Value call_##name(Vm *vm, const Call *call)          \
    {                                                           \
        Handle *handle = argument_handle(call, 0, UV_UDP);      \
        return value_from_int(handle ? (operation) : UV_EBADF); \
    }
OPERATIONS(AS_FUNCTION)

// address(handle, isPeer) gives [address, port], or a status.
static Value udp_address(Vm *vm, const Call *call)
{
    const Handle *handle = argument_handle(call, 0, UV_UDP);
    Address address = {.ipv6 = {0}};
    int size = sizeof address;
    bool is_peer = call_argument(call, 1) == VALUE_TRUE;
    int status =
        handle ? (is_peer ? uv_udp_getpeername : uv_udp_getsockname)(&handle->udp, &address.any, &size) : UV_EBADF;
    if (status < 0)
        return value_from_int(status);
    return ARRAY_OF(vm, describe_address(vm, &address), value_from_int(ntohs(address.ipv4.sin_port)));
}

#define AS_ROW(name, operation) BUILTIN_METHOD(#name, call_##name, 1),

void udp_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", udp_create, 1),
        BUILTIN_METHOD("address", udp_address, 2),
        OPERATIONS(AS_ROW) BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
