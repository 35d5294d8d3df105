// handle.h: a libuv handle as a JavaScript object, for sockets, pipes, child processes and file watchers.
//
// It is retained from its creation until libuv has closed it. All its news go to one callback, whose
// first argument names the event.
#pragma once

#include "runtime/node/bindings/binding.h"

typedef struct {
    Object object;
    union {
        uv_handle_t base;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
        uv_tty_t tty;
        uv_udp_t udp;
        uv_process_t process;
        uv_fs_event_t watcher;
    };
    HeldCallback on_event;
    uint64_t bytes_written; // What a stream has been given, sent or not.
} Handle;

// The caller must initialize the libuv part before anything else runs.
Handle *handle_new(Vm *vm, Value on_event);
void handle_close(Handle *handle);
void handle_release(Vm *vm, Handle *handle); // For one that libuv failed to initialize.
void handle_emit(const uv_handle_t *base, uint32_t count, const Value *arguments);

// NULL unless the argument is an open handle of that type. UV_STREAM takes sockets, pipes and terminals, and
// UV_HANDLE any.
Handle *argument_handle(const Call *call, uint32_t index, uv_handle_type type);

// The program's loop, or if the argument is true, the one that only `handle.waitForSync` runs.
uv_loop_t *argument_loop(Vm *vm, const Call *call, uint32_t index);

static inline Vm *loop_vm(const uv_loop_t *loop)
{
    return ((NodeHost *)loop->data)->vm;
}
