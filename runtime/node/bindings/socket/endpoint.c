// Giving a stream its place: opening, binding, listening, accepting and connecting.
#include <sys/un.h>
#include <unistd.h>

#include "runtime/node/bindings/socket/socket.h"

enum { BIND_IPV6_ONLY = 1, BIND_REUSE_PORT = 2 };

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
        struct sockaddr_un local;
    };
    socklen_t size; // Of a local address.
} Address;

// Arguments 1 and 2 are an IP address and a port, or for a pipe, argument 1 is a path.
static int parse_address(Vm *vm, const Call *call, const Handle *handle, Address *address)
{
    size_t size = 0;
    const char *text = string_to_utf8(vm, argument_string(vm, call, 1), &size);
    int port = (int)argument_integer(call, 2);
    if (handle->base.type == UV_TTY)
        return UV_ENOTSOCK;
    if (handle->base.type == UV_TCP)
        return strchr(text, ':') ? uv_ip6_addr(text, port, &address->ipv6) : uv_ip4_addr(text, port, &address->ipv4);
    // libuv would cut such a path short, and so name another file.
    if (size == 0 || size >= sizeof address->local.sun_path || (text[0] && strlen(text) != size))
        return UV_EINVAL;
    address->local = (struct sockaddr_un){.sun_family = AF_UNIX};
    memcpy(address->local.sun_path, text, size);
    address->size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + size);
    return 0;
}

static int open_descriptor(Handle *handle, int descriptor)
{
    if (socket_descriptor(handle) >= 0) // As a terminal's always is.
        return UV_EBUSY;
    return handle->base.type == UV_TCP ? uv_tcp_open(&handle->tcp, descriptor)
                                       : uv_pipe_open(&handle->pipe, descriptor);
}

// For what libuv cannot do to a socket of its own making: abstract names, and SO_REUSEPORT.
static int open_new_socket(Handle *handle, int family)
{
    int descriptor = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int status = descriptor < 0 ? system_status(descriptor) : open_descriptor(handle, descriptor);
    if (descriptor >= 0 && status < 0)
        close(descriptor);
    return status;
}

// (handle, descriptor)
int socket_open(Vm *vm, const Call *call, Handle *handle)
{
    int descriptor = (int)argument_integer(call, 1);
    return descriptor < 0 ? UV_EBADF : open_descriptor(handle, descriptor);
}

static int bind_pipe(Handle *handle, const Address *address)
{
    if (address->local.sun_path[0])
        return uv_pipe_bind(&handle->pipe, address->local.sun_path);
    int status = open_new_socket(handle, AF_UNIX);
    return status < 0 ? status : system_status(bind(socket_descriptor(handle), &address->any, address->size));
}

static int allow_port_reuse(Handle *handle, int family)
{
    int status = open_new_socket(handle, family);
    if (status < 0)
        return status;
    return system_status(setsockopt(socket_descriptor(handle), SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)));
}

// (handle, address, port, flags) or (handle, path)
int socket_bind(Vm *vm, const Call *call, Handle *handle)
{
    Address address;
    int status = parse_address(vm, call, handle, &address);
    if (status < 0)
        return status;
    if (handle->base.type == UV_NAMED_PIPE)
        return bind_pipe(handle, &address);
    int64_t flags = argument_integer(call, 3);
    if (flags & BIND_REUSE_PORT)
        status = allow_port_reuse(handle, address.any.sa_family);
    bool is_ipv6_only = (flags & BIND_IPV6_ONLY) && address.any.sa_family == AF_INET6;
    return status < 0 ? status : uv_tcp_bind(&handle->tcp, &address.any, is_ipv6_only ? UV_TCP_IPV6ONLY : 0);
}

static void on_connection(uv_stream_t *server, int status)
{
    socket_emit(server, "connection", status);
}

// (handle, backlog)
int socket_listen(Vm *vm, const Call *call, Handle *handle)
{
    return uv_listen(&handle->stream, (int)argument_integer(call, 1), on_connection);
}

// (handle, new handle)
int socket_accept(Vm *vm, const Call *call, Handle *handle)
{
    Handle *client = argument_handle(call, 1, handle->base.type);
    return client && client->base.loop == handle->base.loop ? uv_accept(&handle->stream, &client->stream) : UV_EBADF;
}

static void on_connected(uv_connect_t *request, int status)
{
    uv_stream_t *stream = request->handle;
    free(request);
    socket_emit(stream, "connected", status);
}

// A local connection is never in progress: it is made or refused at once.
static int connect_to_abstract_name(Handle *handle, const Address *address)
{
    int status = open_new_socket(handle, AF_UNIX);
    if (status == 0)
        status = system_status(connect(socket_descriptor(handle), &address->any, address->size));
    return status < 0 ? status : DONE_AT_ONCE;
}

// (handle, address, port) or (handle, path)
int socket_connect(Vm *vm, const Call *call, Handle *handle)
{
    Address address;
    int status = handle->stream.connect_req ? UV_EALREADY : parse_address(vm, call, handle, &address);
    if (status < 0)
        return status;
    bool is_pipe = handle->base.type == UV_NAMED_PIPE;
    if (is_pipe && !address.local.sun_path[0])
        return connect_to_abstract_name(handle, &address);
    uv_connect_t *request = NEW(uv_connect_t);
    if (is_pipe)
        uv_pipe_connect(request, &handle->pipe, address.local.sun_path, on_connected);
    else
        status = uv_tcp_connect(request, &handle->tcp, &address.any, on_connected);
    if (status < 0)
        free(request);
    return status;
}
