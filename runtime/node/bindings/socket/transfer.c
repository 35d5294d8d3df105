// Reading and writing a stream, and passing descriptors along a pipe that was created for messages.
#include <fcntl.h>
#include <unistd.h>

#include "runtime/node/bindings/socket/socket.h"

// libuv passes descriptors only as handles. A carrier is such a handle, which lives for one passage.
static uv_pipe_t *carrier_new(uv_loop_t *loop)
{
    uv_pipe_t *carrier = NEW(uv_pipe_t);
    uv_pipe_init(loop, carrier, false);
    return carrier;
}

static void on_carrier_closed(uv_handle_t *carrier)
{
    free(carrier);
}

static void carrier_close(uv_pipe_t *carrier)
{
    if (carrier && !uv_is_closing((uv_handle_t *)carrier))
        uv_close((uv_handle_t *)carrier, on_carrier_closed);
}

// The carrier takes a copy, so that the sender may close its own at once.
static int carrier_load(uv_pipe_t *carrier, int descriptor)
{
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int status = copy < 0 ? system_status(copy) : uv_pipe_open(carrier, copy);
    if (copy >= 0 && status < 0)
        close(copy);
    return status;
}

// The descriptor that came with the last read, or undefined.
static Value take_descriptor(uv_stream_t *stream)
{
    if (stream->type != UV_NAMED_PIPE || uv_pipe_pending_count((uv_pipe_t *)stream) == 0)
        return VALUE_UNDEFINED;
    uv_pipe_t *carrier = carrier_new(stream->loop);
    uv_os_fd_t received = -1;
    if (uv_accept(stream, (uv_stream_t *)carrier) == 0)
        uv_fileno((uv_handle_t *)carrier, &received);
    int copy = fcntl(received, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    carrier_close(carrier);
    return copy < 0 ? VALUE_UNDEFINED : value_from_int(copy);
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
        socket_emit(stream, "end", count == UV_EOF ? 0 : (int)count);
    if (count <= 0)
        return;
    Value bytes = typed_array_new(vm, ELEMENT_UINT8, (size_t)count, NULL);
    if (node_report_if_thrown(node_host(vm), bytes))
        return;
    memcpy(value_as_typed_array(bytes)->data, buffer->base, (size_t)count);
    handle_emit((uv_handle_t *)stream, ARGUMENTS(LITERAL(vm, "data"), bytes, take_descriptor(stream)));
}

int socket_start_reading(Vm *vm, const Call *call, Handle *handle)
{
    int status = uv_read_start(&handle->stream, lend_read_buffer, on_read);
    return status == UV_EALREADY ? 0 : status;
}

int socket_stop_reading(Vm *vm, const Call *call, Handle *handle)
{
    return uv_read_stop(&handle->stream);
}

// A write, with a copy of what the system did not take at once: a script may change or detach its own bytes.
typedef struct {
    uv_write_t request;
    uv_pipe_t *carrier;
    char bytes[];
} Write;

static void write_free(Write *pending)
{
    carrier_close(pending->carrier);
    free(pending);
}

static void on_written(uv_write_t *request, int status)
{
    uv_stream_t *stream = request->handle;
    write_free((Write *)request);
    socket_emit(stream, "written", status);
}

static int write_later(Handle *handle, ByteSpan bytes, Value descriptor)
{
    Write *pending = memory_allocate(sizeof *pending + bytes.size);
    pending->carrier = value_is_number(descriptor) ? carrier_new(handle->base.loop) : NULL;
    uv_buf_t copy = {.base = memcpy(pending->bytes, bytes.data, bytes.size), .len = bytes.size};
    int status = pending->carrier ? carrier_load(pending->carrier, (int)value_as_number(descriptor)) : 0;
    if (status == 0)
        status = uv_write2(&pending->request, &handle->stream, &copy, 1, (uv_stream_t *)pending->carrier, on_written);
    if (status < 0)
        write_free(pending);
    return status;
}

// (handle, bytes or text for UTF-8, descriptor to pass)
int socket_write(Vm *vm, const Call *call, Handle *handle)
{
    ByteSpan bytes = argument_bytes(call, 1);
    if (value_is_string(call_argument(call, 1)))
        bytes.data = (uint8_t *)string_to_utf8(vm, argument_string(vm, call, 1), &bytes.size);
    handle->bytes_written += bytes.size;
    if (value_is_number(call_argument(call, 2)))
        return write_later(handle, bytes, value_from_int((int)argument_integer(call, 2)));
    int written = uv_try_write(&handle->stream, &(uv_buf_t){.base = (char *)bytes.data, .len = bytes.size}, 1);
    if (written < 0 && written != UV_EAGAIN)
        return written;
    bytes = bytes_slice(bytes, written, INT64_MAX);
    return bytes.size == 0 ? DONE_AT_ONCE : write_later(handle, bytes, VALUE_UNDEFINED);
}

static void on_shut(uv_shutdown_t *request, int status)
{
    uv_stream_t *stream = request->handle;
    free(request);
    socket_emit(stream, "shut", status);
}

int socket_shut_down(Vm *vm, const Call *call, Handle *handle)
{
    uv_shutdown_t *request = NEW(uv_shutdown_t);
    int status = uv_shutdown(request, &handle->stream, on_shut);
    if (status < 0)
        free(request);
    return status;
}
