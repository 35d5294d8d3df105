// native:inspector: the host's debugger, for a program that inspects itself. See NodeHooks.
#include "runtime/node/bindings/binding.h"

// Retained while it is connected.
typedef struct {
    Object object;
    NodeHost *node;
    void *client;
    HeldCallback receive;
} Connection;

static const ObjectClass connection_class = {.name = "InspectorConnection", .size = sizeof(Connection)};

static const NodeHooks *hooks_of(Vm *vm)
{
    return &node_host(vm)->options->hooks;
}

static void on_message(void *receiver, const char *message, size_t size)
{
    Connection *connection = receiver;
    Vm *vm = connection->node->vm;
    // A listener sees the AsyncLocalStorage of the code that is paused, or that sent the command.
    HeldCallback receive = {connection->receive.function, vm->async_context};
    if (size <= STRING_MAX_LENGTH)
        callback_run(vm, &receive, ARGUMENTS(value_from_cell(string_from_utf8(vm, message, size))));
}

// connect(receive) gives undefined if the host has no debugger.
static Value inspector_connect(Vm *vm, const Call *call)
{
    const NodeHooks *hooks = hooks_of(vm);
    if (!hooks->inspector_connect)
        return VALUE_UNDEFINED;
    Connection *connection = object_new_of_class(vm, &connection_class, NULL);
    vm_retain(vm, value_from_cell(connection));
    callback_hold(vm, &connection->receive, call_argument(call, 0));
    connection->node = node_host(vm);
    connection->client = hooks->inspector_connect(hooks->data, on_message, connection);
    return value_from_cell(connection);
}

// dispatch(connection, message)
static Value inspector_dispatch(Vm *vm, const Call *call)
{
    const Connection *connection = value_as_instance(call_argument(call, 0), &connection_class);
    size_t size = 0;
    const char *message = string_to_utf8(vm, argument_string(vm, call, 1), &size);
    if (connection && connection->client)
        NODE_HOOK(connection->node, inspector_dispatch, connection->client, message, size);
    return VALUE_UNDEFINED;
}

static Value inspector_disconnect(Vm *vm, const Call *call)
{
    Connection *connection = value_as_instance(call_argument(call, 0), &connection_class);
    if (!connection || !connection->client)
        return VALUE_UNDEFINED;
    callback_release(vm, &connection->receive);
    NODE_HOOK(connection->node, inspector_disconnect, connection->client);
    connection->client = NULL;
    vm_release(vm, value_from_cell(connection));
    return VALUE_UNDEFINED;
}

static int argument_port(const Call *call, uint32_t index)
{
    return value_is_number(call_argument(call, index)) ? (int)argument_integer(call, index) : -1;
}

// open(host, port), either of which may be left to the command line.
static Value inspector_open(Vm *vm, const Call *call)
{
    const NodeHooks *hooks = hooks_of(vm);
    const char *host = value_is_string(call_argument(call, 0)) ? argument_utf8(vm, call, 0) : NULL;
    return value_from_bool(hooks->inspector_open && hooks->inspector_open(hooks->data, host, argument_port(call, 1)));
}

static Value inspector_close(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), inspector_close);
    return VALUE_UNDEFINED;
}

static Value inspector_url(Vm *vm, const Call *call)
{
    const NodeHooks *hooks = hooks_of(vm);
    return value_from_utf8(vm, hooks->inspector_url ? hooks->inspector_url(hooks->data) : NULL);
}

static Value inspector_wait(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), inspector_wait);
    return VALUE_UNDEFINED;
}

// port(newPort), where the argument is optional.
static Value inspector_port(Vm *vm, const Call *call)
{
    const NodeHooks *hooks = hooks_of(vm);
    return value_from_int(hooks->inspector_port ? hooks->inspector_port(hooks->data, argument_port(call, 0)) : 0);
}

// networkEvent(method, members) gives whether any client listens. With no arguments it only asks.
static Value inspector_send_network_event(Vm *vm, const Call *call)
{
    const NodeHooks *hooks = hooks_of(vm);
    const char *method = value_is_string(call_argument(call, 0)) ? argument_utf8(vm, call, 0) : NULL;
    return value_from_bool(hooks->inspector_network_event &&
                           hooks->inspector_network_event(hooks->data, method, argument_utf8(vm, call, 1)));
}

const char *node_run_network_command(NodeHost *node, const char *command, const char *parameters, bool *has_failed)
{
    Vm *vm = node->vm;
    Value answer = library_call(vm, "internal/inspector/network", KEY(vm, "runCommand"),
                                ARGUMENTS(value_from_utf8(vm, command), value_from_utf8(vm, parameters)));
    *has_failed = !value_is_string(answer);
    if (!*has_failed)
        return string_to_utf8(vm, value_as_string(answer), NULL);
    Value thrown = value_is_exception(answer) ? vm_take_exception(vm) : answer;
    Value message = value_is_object(thrown) ? object_peek_own(value_as_object(thrown), KEY(vm, "message")) : thrown;
    return value_is_string(message) ? string_to_utf8(vm, value_as_string(message), NULL) : "Internal error";
}

void inspector_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("connect", inspector_connect, 1),
        BUILTIN_METHOD("dispatch", inspector_dispatch, 2),
        BUILTIN_METHOD("disconnect", inspector_disconnect, 1),
        BUILTIN_METHOD("open", inspector_open, 2),
        BUILTIN_METHOD("close", inspector_close, 0),
        BUILTIN_METHOD("url", inspector_url, 0),
        BUILTIN_METHOD("wait", inspector_wait, 0),
        BUILTIN_METHOD("port", inspector_port, 1),
        BUILTIN_METHOD("networkEvent", inspector_send_network_event, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
