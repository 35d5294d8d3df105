#include "server/debug_server.h"

#include <sys/random.h>

#include "runtime/base/clock.h"
#include "runtime/base/low_memory.h"
#include "runtime/base/paths.h"
#include "runtime/include/debugger.h"

enum {
    EVENTS_PER_TURN = 64,
    LIBRARY_PATIENCE_MICROSECONDS = 50000,
};

static void wake(void *owner)
{
    DebugServer *server = owner;
    vm_request_interrupt(server->vm);
    uv_async_send(&server->waker);
}

static void send_message(void *connection, Buffer *message)
{
    connection_send(connection, message);
}

static void drop_client(void *connection)
{
    fprintf(stderr, "typescope: a debugger is disconnected, for lack of memory\n");
    connection_drop(connection);
}

static void admit(DebugServer *server, Connection *connection)
{
    if (!server->is_quiet)
        fprintf(stderr, "Debugger attached.\n");
    Client *client = inspector_connect(server->inspector, &(Channel){connection, send_message, drop_client});
    *connection_owner_data(connection) = client;
    VECTOR_PUSH(&server->connections, connection);
}

static void dismiss(DebugServer *server, Connection *connection)
{
    size_t index = 0;
    while (server->connections.items[index] != connection)
        index++;
    server->connections.items[index] = VECTOR_LAST(&server->connections);
    server->connections.count--;
    inspector_disconnect(*connection_owner_data(connection));
}

// Without the reserve, all clients go: what they hold is then the program's again.
static void tick(DebugServer *server)
{
    VECTOR_FOR_EACH (connection, &server->connections) {
        if (!memory_reserve_hold(0))
            drop_client(*connection);
        else if (!connection_is_congested(*connection))
            inspector_tick(*connection_owner_data(*connection));
    }
}

static void handle_event(DebugServer *server, TransportEvent *event)
{
    switch (event->kind) {
    case TRANSPORT_OPENED:
        admit(server, event->connection);
        break;
    case TRANSPORT_MESSAGE:
        inspector_dispatch_queued(*connection_owner_data(event->connection), &event->message, event->arrival_time);
        buffer_free(&event->message);
        break;
    case TRANSPORT_CLOSED:
        dismiss(server, event->connection);
        connection_release(event->connection);
        break;
    case TRANSPORT_TICK:
        tick(server);
        break;
    }
}

// A limited number, so that the program's own events get their turn during a flood.
static void take_events(DebugServer *server, int limit)
{
    server->deferred_since = 0;
    for (TransportEvent event; server->endpoint.transport && !inspector_is_busy(server->inspector); limit--) {
        if (inspector_owes_program_a_turn(server->inspector))
            return; // A tick of the transport brings the server back.
        if (!limit) {
            wake(server);
            return;
        }
        if (!transport_next(server->endpoint.transport, &event))
            return;
        handle_event(server, &event);
    }
}

// One at a time, because any may end the wait, and the next is then meant for a running program.
static bool wait_for_messages(void *data)
{
    DebugServer *server = data;
    TransportEvent event;
    if (!server->endpoint.transport)
        return false;
    transport_wait(server->endpoint.transport);
    if (transport_next(server->endpoint.transport, &event))
        handle_event(server, &event);
    wake(server);
    return true;
}

static void on_wake(uv_async_t *waker)
{
    take_events(waker->data, EVENTS_PER_TURN);
}

// Node's library is not written to be entered again at any point, so commands wait a little for it
// to return or to call the program.
static void on_interrupt(Vm *vm, void *data)
{
    DebugServer *server = data;
    if (inspector_is_busy(server->inspector))
        return;
    if (debug_is_in_library(vm)) {
        int64_t now = clock_microseconds(CLOCK_MONOTONIC);
        server->deferred_since = server->deferred_since ? server->deferred_since : now;
        if (now - server->deferred_since < LIBRARY_PATIENCE_MICROSECONDS) {
            vm_request_interrupt(vm);
            return;
        }
    }
    take_events(server, EVENTS_PER_TURN);
    if (inspector_take_termination(server->inspector))
        vm_terminate(vm);
}

static void run_pending(void *data)
{
    node_run_pending(((DebugServer *)data)->node);
}

static Value make_require(void *data)
{
    return node_make_require(((DebugServer *)data)->node);
}

static const char *run_network_command(void *data, const char *command, const char *parameters, bool *has_failed)
{
    return node_run_network_command(((DebugServer *)data)->node, command, parameters, has_failed);
}

Inspector *debug_server_inspector(DebugServer *server)
{
    if (server->inspector)
        return server->inspector;
    const char *title = server->settings.program_path ?: "typescope";
    server->inspector =
        inspector_create(server->vm, &(InspectorHost){server, title, wait_for_messages, run_pending, make_require,
                                                      server->settings.typings->of_url, run_network_command});
    server->endpoint = (Endpoint){{.target_id = server->target_path + 1, .title = title}, wake, server};
    server->waker.data = server;
    uv_async_init(node_loop(server->node), &server->waker, on_wake);
    uv_unref((uv_handle_t *)&server->waker);
    vm_add_interrupt_handler(server->vm, on_interrupt, server);
    return server->inspector;
}

// A random UUID, which a web page cannot guess.
static bool choose_target_path(char path[TARGET_PATH_SIZE])
{
    uint16_t words[8];
    if (getrandom(words, sizeof words, 0) != sizeof words) {
        perror("typescope: cannot choose a target id");
        return false;
    }
    snprintf(path, TARGET_PATH_SIZE, "/%04x%04x-%04x-4%03x-%04x-%04x%04x%04x", words[0], words[1], words[2],
             words[3] & 0xFFFU, (words[4] & 0x3FFFU) | 0x8000U, words[5], words[6], words[7]);
    return true;
}

bool debug_server_open(DebugServer *server, const char *host, int port)
{
    debug_server_inspector(server);
    const char *path = server->settings.program_path;
    CLEANUP(memory_release) char *absolute_path = path ? path_resolve(NULL, path) : NULL;
    if (!server->endpoint.site.url)
        server->endpoint.site.url = path_to_url(absolute_path ? absolute_path : "");
    server->endpoint.site.is_unlisted = server->settings.is_unlisted;
    if (!choose_target_path(server->target_path) ||
        !endpoint_listen(&server->endpoint, host, port, server->target_path, server->settings.allowed_origins))
        return false;
    const char *address = transport_address(server->endpoint.transport);
    server->settings.port = (int)strtol(strrchr(address, ':') + 1, NULL, 10);
    server->socket_url.size = 0;
    buffer_format(&server->socket_url, "ws://%s%s", address, server->target_path);
    if (!server->settings.is_unannounced)
        fprintf(stderr, "Debugger listening on %s\nFor help, see: https://nodejs.org/en/docs/inspector\n",
                buffer_string(&server->socket_url));
    return true;
}

void debug_server_close(DebugServer *server)
{
    while (server->connections.count)
        dismiss(server, server->connections.items[0]);
    if (server->endpoint.transport)
        transport_stop(server->endpoint.transport);
    server->endpoint.transport = NULL;
}

void debug_server_linger(DebugServer *server, bool forever)
{
    if (!server->inspector)
        return;
    take_events(server, EVENTS_PER_TURN);
    inspector_announce_end(server->inspector);
    if (forever)
        fprintf(stderr, "The program has ended. Its types stay on the page until you press Ctrl-C.\n");
    else if (server->connections.count)
        fprintf(stderr, "Waiting for the debugger to disconnect...\n");
    while (inspector_is_end_delayed(server->inspector) && wait_for_messages(server))
        continue;
    vm_remove_interrupt_handler(server->vm, on_interrupt, server);
    inspector_program_ended(server->inspector);
    while ((forever || server->connections.count) && wait_for_messages(server))
        continue;
    debug_server_close(server);
}

static void on_waker_closed(uv_handle_t *waker)
{
    free(waker->data);
}

void debug_server_free(DebugServer *server)
{
    if (!server->inspector) {
        free(server);
        return;
    }
    vm_remove_interrupt_handler(server->vm, on_interrupt, server);
    debug_server_close(server);
    inspector_destroy(server->inspector);
    VECTOR_FREE(&server->connections);
    buffer_free(&server->socket_url);
    free((char *)server->endpoint.site.url);
    uv_close((uv_handle_t *)&server->waker, on_waker_closed);
}
