// native:port: the end of a channel, as a handle on this thread's loop. It is retained until it has closed.
#include "runtime/node/bindings/binding.h"
#include "runtime/node/threads/channel.h"

// Two ports that answer each other must not starve timers, and yet a turn of the loop for each message is slow.
enum { SMALLEST_BATCH = 1000 };

typedef struct {
    Object object;
    uv_async_t waker;
    ChannelEnd *end;       // NULL once it has moved on or closed.
    HeldCallback callback; // Gets each message, and at last undefined.
    bool is_started;
} Port;

static const ObjectClass port_class = {"Port", sizeof(Port)};

static uv_handle_t *handle_of(Port *port)
{
    return (uv_handle_t *)&port->waker;
}

// NULL unless the argument is an open port.
static Port *argument_port(const Call *call, uint32_t index)
{
    Port *port = value_as_instance(call_argument(call, index), &port_class);
    return port && port->end && !uv_is_closing(handle_of(port)) ? port : NULL;
}

static void free_end(Vm *vm, void *data)
{
    Port *port = data;
    if (port->end)
        channel_end_free(port->end);
    port->end = NULL;
}

static void on_closed(uv_handle_t *handle)
{
    Vm *vm = ((NodeHost *)handle->loop->data)->vm;
    Port *port = handle->data;
    node_remove_cleanup(node_host(vm), port);
    free_end(vm, port);
    callback_run(vm, &port->callback, ARGUMENTS(VALUE_UNDEFINED));
    callback_release(vm, &port->callback);
    vm_release(vm, value_from_cell(port));
}

static void close_port(Port *port)
{
    if (port->end)
        channel_leave(port->end);
    if (!uv_is_closing(handle_of(port)))
        uv_close(handle_of(port), on_closed);
}

// A port that a listener closes still delivers what had come before.
static void on_news(uv_async_t *waker)
{
    NodeHost *node = waker->loop->data;
    Port *port = waker->data;
    size_t allowance = port->end ? MAXIMUM(channel_count_waiting(port->end), SMALLEST_BATCH) : 0;
    for (Message *message; port->end && port->is_started && !node->is_stopping; allowance--) {
        if (!allowance && !uv_is_closing(handle_of(port))) {
            uv_async_send(waker);
            return;
        }
        if (!(message = channel_receive(port->end)))
            break;
        callback_run(node->vm, &port->callback, ARGUMENTS(parcel_wrap(node->vm, &message_parcel, message)));
    }
    if (port->end && channel_is_spent(port->end))
        close_port(port);
}

// pair() gives two ends, each in a parcel.
static Value port_pair(Vm *vm, const Call *call)
{
    ChannelEnd *ends[2];
    channel_new(ends);
    return ARRAY_OF(vm, parcel_wrap(vm, &channel_end_parcel, ends[0]), parcel_wrap(vm, &channel_end_parcel, ends[1]));
}

// join(name) gives an end that hears all others of that name.
static Value port_join(Vm *vm, const Call *call)
{
    size_t size = 0;
    const char *name = string_to_utf8(vm, argument_string(vm, call, 0), &size);
    return parcel_wrap(vm, &channel_end_parcel, channel_join(name, size));
}

// open(end, callback) gives a port that is not started, and does not keep the loop alive.
static Value port_open(Vm *vm, const Call *call)
{
    Port *port = object_new_of_class(vm, &port_class, NULL);
    port->end = parcel_unwrap(call_argument(call, 0), &channel_end_parcel);
    if (!port->end)
        return value_from_cell(port);
    vm_retain(vm, value_from_cell(port));
    callback_hold(vm, &port->callback, call_argument(call, 1));
    uv_async_init(&node_host(vm)->loop, &port->waker, on_news);
    port->waker.data = port;
    uv_unref(handle_of(port));
    node_add_cleanup(node_host(vm), free_end, port);
    channel_watch(port->end, &port->waker);
    return value_from_cell(port);
}

// post(port, message)
static Value port_post(Vm *vm, const Call *call)
{
    const Port *port = argument_port(call, 0);
    Message *message = parcel_unwrap(call_argument(call, 1), &message_parcel);
    if (port && message)
        channel_post(port->end, message);
    else if (message)
        message_free(message);
    return VALUE_UNDEFINED;
}

// postTo(name, message) gives whether any end has that name.
static Value port_post_to(Vm *vm, const Call *call)
{
    size_t size = 0;
    const char *name = string_to_utf8(vm, argument_string(vm, call, 0), &size);
    Message *message = parcel_unwrap(call_argument(call, 1), &message_parcel);
    return value_from_bool(message && channel_post_to(name, size, message));
}

// receive(port) gives the oldest message, or undefined.
static Value port_receive(Vm *vm, const Call *call)
{
    Port *port = argument_port(call, 0);
    Message *message = port ? channel_receive(port->end) : NULL;
    if (port && channel_is_spent(port->end))
        uv_async_send(&port->waker);
    return message ? parcel_wrap(vm, &message_parcel, message) : VALUE_UNDEFINED;
}

// setStarted(port, delivers)
static Value port_set_started(Vm *vm, const Call *call)
{
    Port *port = value_as_instance(call_argument(call, 0), &port_class);
    if (port)
        port->is_started = call_argument(call, 1) == VALUE_TRUE;
    if (argument_port(call, 0) && port->is_started)
        channel_watch(port->end, &port->waker);
    return VALUE_UNDEFINED;
}

// setRef(port, keepsAlive)
static Value port_set_ref(Vm *vm, const Call *call)
{
    Port *port = argument_port(call, 0);
    if (port)
        (call_argument(call, 1) == VALUE_TRUE ? uv_ref : uv_unref)(handle_of(port));
    return VALUE_UNDEFINED;
}

static Value port_is_open(Vm *vm, const Call *call)
{
    return value_from_bool(argument_port(call, 0));
}

static Value port_are_peers(Vm *vm, const Call *call)
{
    const Port *first = argument_port(call, 0);
    const Port *second = argument_port(call, 1);
    return value_from_bool(first && second && channel_connects(first->end, second->end));
}

static Value port_close(Vm *vm, const Call *call)
{
    Port *port = argument_port(call, 0);
    if (port)
        close_port(port);
    return VALUE_UNDEFINED;
}

// detach(port) closes the port, and gives its end with all that is waiting there.
static Value port_detach(Vm *vm, const Call *call)
{
    Port *port = argument_port(call, 0);
    if (!port)
        return VALUE_UNDEFINED;
    ChannelEnd *end = port->end;
    channel_watch(end, NULL);
    port->end = NULL;
    close_port(port);
    return parcel_wrap(vm, &channel_end_parcel, end);
}

void port_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("pair", port_pair, 0),
        BUILTIN_METHOD("join", port_join, 1),
        BUILTIN_METHOD("open", port_open, 2),
        BUILTIN_METHOD("post", port_post, 2),
        BUILTIN_METHOD("postTo", port_post_to, 2),
        BUILTIN_METHOD("receive", port_receive, 1),
        BUILTIN_METHOD("setStarted", port_set_started, 2),
        BUILTIN_METHOD("setRef", port_set_ref, 2),
        BUILTIN_METHOD("isOpen", port_is_open, 1),
        BUILTIN_METHOD("arePeers", port_are_peers, 2),
        BUILTIN_METHOD("close", port_close, 1),
        BUILTIN_METHOD("detach", port_detach, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
