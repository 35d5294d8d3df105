// native:socket: TCP sockets and pipes. Each function takes a handle first, and gives a status.
//
// Events: ("data", bytes), ("end", status), ("connection", status), and for each request that was
// begun, ("connected", status), ("written", status) or ("shut", status).
#include "runtime/node/bindings/handle.h"

// A request, and the copy of what it has yet to write.
typedef struct {
    union {
        uv_connect_t connect;
        uv_shutdown_t shutdown;
        uv_write_t write;
    };
    char bytes[];
} Request;

// create(isTcp, onEvent, isSync)
static Value socket_create(Vm *vm, const Call *call)
{
    Handle *handle = handle_new(vm, call_argument(call, 1));
    if (call_argument(call, 0) == VALUE_TRUE)
        uv_tcp_init(argument_loop(vm, call, 2), &handle->tcp);
    else
        uv_pipe_init(argument_loop(vm, call, 2), &handle->pipe, false);
    return value_from_cell(handle);
}

// Arguments 1 and 2 are an IP address and a port.
static int parse_address(Vm *vm, const Call *call, struct sockaddr_storage *address)
{
    const char *text = argument_utf8(vm, call, 1);
    int port = (int)argument_integer(call, 2);
    return strchr(text, ':') ? uv_ip6_addr(text, port, (struct sockaddr_in6 *)address)
                             : uv_ip4_addr(text, port, (struct sockaddr_in *)address);
}

static void finish_request(uv_stream_t *stream, void *request, Value event, int status)
{
    free(request);
    handle_emit((uv_handle_t *)stream, ARGUMENTS(event, value_from_int(status)));
}

static void on_connected(uv_connect_t *request, int status)
{
    finish_request(request->handle, request, LITERAL(loop_vm(request->handle->loop), "connected"), status);
}

static void on_written(uv_write_t *request, int status)
{
    finish_request(request->handle, request, LITERAL(loop_vm(request->handle->loop), "written"), status);
}

static void on_shut(uv_shutdown_t *request, int status)
{
    finish_request(request->handle, request, LITERAL(loop_vm(request->handle->loop), "shut"), status);
}

static void on_connection(uv_stream_t *server, int status)
{
    handle_emit((uv_handle_t *)server, ARGUMENTS(LITERAL(loop_vm(server->loop), "connection"), value_from_int(status)));
}

static void lend_read_buffer(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer)
{
    enum { READ_SIZE = 64 * 1024 };
    static const Extension extension = {.size = READ_SIZE};
    *buffer = uv_buf_init(vm_extension(loop_vm(handle->loop), &extension), READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    Vm *vm = loop_vm(stream->loop);
    if (count < 0)
        handle_emit((uv_handle_t *)stream,
                    ARGUMENTS(LITERAL(vm, "end"), value_from_integer(count == UV_EOF ? 0 : count)));
    if (count <= 0)
        return;
    Value bytes = typed_array_new(vm, ELEMENT_UINT8, (size_t)count, NULL);
    if (node_report_if_thrown(node_host(vm), bytes))
        return;
    memcpy(value_as_typed_array(bytes)->data, buffer->base, (size_t)count);
    handle_emit((uv_handle_t *)stream, ARGUMENTS(LITERAL(vm, "data"), bytes));
}

static int begin_request(Request *request, int status)
{
    if (status < 0)
        free(request);
    return status;
}

// (handle, address, port, isIpv6Only) or (handle, path)
static int bind_socket(Vm *vm, const Call *call, Handle *handle)
{
    if (handle->base.type == UV_NAMED_PIPE)
        return uv_pipe_bind(&handle->pipe, argument_utf8(vm, call, 1));
    struct sockaddr_storage address;
    int status = parse_address(vm, call, &address);
    unsigned flags = call_argument(call, 3) == VALUE_TRUE ? UV_TCP_IPV6ONLY : 0;
    return status < 0 ? status : uv_tcp_bind(&handle->tcp, (struct sockaddr *)&address, flags);
}

// (handle, address, port) or (handle, path)
static int connect_socket(Vm *vm, const Call *call, Handle *handle)
{
    Request *request = NEW(Request);
    if (handle->base.type == UV_NAMED_PIPE) {
        uv_pipe_connect(&request->connect, &handle->pipe, argument_utf8(vm, call, 1), on_connected);
        return 0;
    }
    struct sockaddr_storage address;
    int status = parse_address(vm, call, &address);
    if (status == 0)
        status = uv_tcp_connect(&request->connect, &handle->tcp, (struct sockaddr *)&address, on_connected);
    return begin_request(request, status);
}

// (handle, bytes) gives 1 if all was written at once, and then no event follows.
static int write_socket(const Call *call, Handle *handle)
{
    ByteSpan bytes = argument_bytes(call, 1);
    int written = uv_try_write(&handle->stream, &(uv_buf_t){.base = (char *)bytes.data, .len = bytes.size}, 1);
    if (written < 0 && written != UV_EAGAIN)
        return written;
    bytes = bytes_slice(bytes, written, INT64_MAX);
    if (bytes.size == 0)
        return 1;
    Request *request = memory_allocate(sizeof *request + bytes.size);
    uv_buf_t rest = {.base = memcpy(request->bytes, bytes.data, bytes.size), .len = bytes.size};
    return begin_request(request, uv_write(&request->write, &handle->stream, &rest, 1, on_written));
}

static int shut_socket(Handle *handle)
{
    Request *request = NEW(Request);
    return begin_request(request, uv_shutdown(&request->shutdown, &handle->stream, on_shut));
}

enum { OPEN, BIND, LISTEN, ACCEPT, CONNECT, START_READING, STOP_READING, WRITE, SHUT_DOWN, NO_DELAY, KEEP_ALIVE };

static int operate(Vm *vm, const Call *call, Handle *handle)
{
    bool is_tcp = handle->base.type == UV_TCP;
    int number = (int)argument_integer(call, 1);
    bool flag = call_argument(call, 1) == VALUE_TRUE;
    switch (call_variant(call)) {
    case OPEN:
        return is_tcp ? uv_tcp_open(&handle->tcp, number) : uv_pipe_open(&handle->pipe, number);
    case BIND:
        return bind_socket(vm, call, handle);
    case LISTEN:
        return uv_listen(&handle->stream, number, on_connection);
    case ACCEPT: {
        Handle *client = argument_handle(call, 1, handle->base.type);
        return client ? uv_accept(&handle->stream, &client->stream) : UV_EBADF;
    }
    case CONNECT:
        return connect_socket(vm, call, handle);
    case START_READING:
        return uv_read_start(&handle->stream, lend_read_buffer, on_read);
    case STOP_READING:
        return uv_read_stop(&handle->stream);
    case WRITE:
        return write_socket(call, handle);
    case SHUT_DOWN:
        return shut_socket(handle);
    case NO_DELAY:
        return is_tcp ? uv_tcp_nodelay(&handle->tcp, flag) : UV_ENOTSUP;
    default:
        return is_tcp ? uv_tcp_keepalive(&handle->tcp, flag, (unsigned)argument_integer(call, 2)) : UV_ENOTSUP;
    }
}

static Value socket_operate(Vm *vm, const Call *call)
{
    Handle *handle = argument_handle(call, 0, UV_STREAM);
    return value_from_int(handle ? operate(vm, call, handle) : UV_EBADF);
}

// address(handle, isPeer) gives [address, port], or undefined.
static Value socket_address(Vm *vm, const Call *call)
{
    const Handle *handle = argument_handle(call, 0, UV_TCP);
    union {
        struct sockaddr any;
        struct sockaddr_in6 largest; // Both families keep the port in one place.
    } address;
    int size = sizeof address;
    bool is_peer = call_argument(call, 1) == VALUE_TRUE;
    if (!handle || (is_peer ? uv_tcp_getpeername : uv_tcp_getsockname)(&handle->tcp, &address.any, &size) < 0)
        return VALUE_UNDEFINED;
    return ARRAY_OF(vm, value_from_address(vm, &address), value_from_int(ntohs(address.largest.sin6_port)));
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

typedef struct {
    uv_getaddrinfo_t request;
    HeldCallback callback;
} Lookup;

static void on_looked_up(uv_getaddrinfo_t *request, int status, struct addrinfo *results)
{
    Vm *vm = loop_vm(request->loop);
    Lookup *lookup = (Lookup *)request;
    Array *addresses = array_new(vm, 0);
    for (const struct addrinfo *each = results; each; each = each->ai_next)
        array_append(vm, addresses, value_from_address(vm, each->ai_addr));
    uv_freeaddrinfo(results);
    callback_run(vm, &lookup->callback, ARGUMENTS(value_from_int(status), value_from_cell(addresses)));
    callback_release(vm, &lookup->callback);
    free(lookup);
}

// lookUp(host, callback) calls back with a status and the addresses, unless it fails at once.
static Value socket_look_up(Vm *vm, const Call *call)
{
    Lookup *lookup = NEW(Lookup);
    int status = uv_getaddrinfo(&node_host(vm)->loop, &lookup->request, on_looked_up, argument_utf8(vm, call, 0), NULL,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status < 0)
        free(lookup);
    else
        callback_hold(vm, &lookup->callback, call_argument(call, 1));
    return value_from_int(status);
}

void socket_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", socket_create, 3),
        BUILTIN_METHOD("open", socket_operate, 2, .variant = OPEN),
        BUILTIN_METHOD("bind", socket_operate, 4, .variant = BIND),
        BUILTIN_METHOD("listen", socket_operate, 2, .variant = LISTEN),
        BUILTIN_METHOD("accept", socket_operate, 2, .variant = ACCEPT),
        BUILTIN_METHOD("connect", socket_operate, 3, .variant = CONNECT),
        BUILTIN_METHOD("startReading", socket_operate, 1, .variant = START_READING),
        BUILTIN_METHOD("stopReading", socket_operate, 1, .variant = STOP_READING),
        BUILTIN_METHOD("write", socket_operate, 2, .variant = WRITE),
        BUILTIN_METHOD("shutDown", socket_operate, 1, .variant = SHUT_DOWN),
        BUILTIN_METHOD("setNoDelay", socket_operate, 2, .variant = NO_DELAY),
        BUILTIN_METHOD("setKeepAlive", socket_operate, 3, .variant = KEEP_ALIVE),
        BUILTIN_METHOD("address", socket_address, 2),
        BUILTIN_METHOD("ipVersion", socket_ip_version, 1),
        BUILTIN_METHOD("lookUp", socket_look_up, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
