// socket.h: what the files of native:socket share. lib/internal/net/handles.js is its JavaScript face.
//
// An operation takes an open stream handle as its first argument, and gives a status: a negative error, zero, or for a
// request, DONE_AT_ONCE, which no event follows.
#pragma once

#include "runtime/node/bindings/handle.h"

enum { DONE_AT_ONCE = 1 };

typedef int SocketOperation(Vm *vm, const Call *call, Handle *handle);

// transfer.c
SocketOperation socket_start_reading, socket_stop_reading, socket_write, socket_shut_down;
// endpoint.c
SocketOperation socket_open, socket_bind, socket_listen, socket_accept, socket_connect;

static inline int socket_descriptor(const Handle *handle)
{
    uv_os_fd_t descriptor = -1;
    uv_fileno(&handle->base, &descriptor);
    return descriptor;
}

// The status of a call of the C library.
static inline int system_status(int result)
{
    return result < 0 ? uv_translate_sys_error(errno) : 0;
}

static inline void socket_emit(const uv_stream_t *stream, const char *event, int status)
{
    handle_emit((const uv_handle_t *)stream,
                ARGUMENTS(value_from_utf8(loop_vm(stream->loop), event), value_from_int(status)));
}
