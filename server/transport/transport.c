// The transport's thread, and the owner's end of its events.
#include <unistd.h>

#include "runtime/base/clock.h"
#include "runtime/base/thread.h"
#include "server/transport/internal.h"

enum {
    TICK_MICROSECONDS = 100000,
    RECEIVE_SIZE = 1 << 16,
    SOCKET_LIMIT = 512,
};

void transport_notify(Transport *transport)
{
    pthread_cond_signal(&transport->changed);
    if (transport->settings.wake)
        transport->settings.wake(transport->settings.context);
}

static void on_tick(lws_sorted_usec_list_t *timer)
{
    Transport *transport = lws_container_of(timer, Transport, tick_timer);
    pthread_mutex_lock(&transport->lock);
    bool has_connections = transport->connections.count;
    transport->tick_is_due = has_connections;
    pthread_mutex_unlock(&transport->lock);
    if (!has_connections)
        return;
    transport_start_ticking(transport);
    transport_notify(transport);
}

void transport_start_ticking(Transport *transport)
{
    if (lws_dll2_is_detached(&transport->tick_timer.list))
        lws_sul_schedule(transport->context, 0, &transport->tick_timer, on_tick, TICK_MICROSECONDS);
}

static void service_connections(Transport *transport)
{
    pthread_mutex_lock(&transport->lock);
    VECTOR_FOR_EACH (connection, &transport->connections)
        connection_service(*connection);
    pthread_mutex_unlock(&transport->lock);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    Transport *transport = lws_context_user(lws_get_context(socket));
    Session *session = user;
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE:
        listener_accept(socket);
        return 0;
    case LWS_CALLBACK_HTTP:
        return http_respond(transport, socket, session, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return http_write_body(socket, session);
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        if (session)
            buffer_free(&session->response.built);
        return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_confirm_upgrade(transport, socket, in);
    case LWS_CALLBACK_ESTABLISHED:
        session->connection = transport_connection_open(transport, socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return connection_receive(session->connection, in, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return connection_write(session->connection);
    case LWS_CALLBACK_CLOSED:
        if (session && session->connection)
            transport_connection_close(session->connection);
        return 0;
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        service_connections(transport);
        return 0;
    default:
        return 0;
    }
}

static void *run_thread(void *argument)
{
    Transport *transport = argument;
    while (!__atomic_load_n(&transport->is_stopping, __ATOMIC_ACQUIRE) && lws_service(transport->context, 0) >= 0)
        continue;
    return NULL;
}

// Takes the listener, also on failure.
static bool create_context(Transport *transport, int listener)
{
    struct lws_protocols *protocols = transport->protocols;
    snprintf(transport->protocol_name, sizeof transport->protocol_name, "inspector");
    protocols[0] = (struct lws_protocols){transport->protocol_name, on_event, sizeof(Session), RECEIVE_SIZE};
    static const lws_retry_bo_t never_ping = {0}; // `node inspect` cannot read one.
    struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .uid = -1,
        .gid = -1,
        .user = transport,
        .pt_serv_buf_size = RECEIVE_SIZE,
        .max_http_header_data = 16384, // Browsers send localhost's cookies to every port.
        .fd_limit_per_thread = SOCKET_LIMIT,
        .retry_and_idle_policy = &never_ping,
    };
    lws_set_log_level(0, NULL);
    transport->context = lws_create_context(&settings);
    struct lws_vhost *host = transport->context ? lws_create_vhost(transport->context, &settings) : NULL;
    if (!host) {
        close(listener);
        return false;
    }
    lws_sock_file_fd_type descriptor = {.filefd = listener};
    return lws_adopt_descriptor_vhost(host, LWS_ADOPT_RAW_FILE_DESC, descriptor, protocols[0].name, NULL);
}

static void destroy(Transport *transport)
{
    transport->settings.wake = NULL;
    if (transport->context)
        lws_context_destroy(transport->context);
    VECTOR_FOR_EACH (connection, &transport->connections)
        connection_release(*connection);
    VECTOR_FREE(&transport->connections);
    buffer_free(&transport->address);
    pthread_cond_destroy(&transport->changed);
    pthread_mutex_destroy(&transport->lock);
    free(transport);
}

Transport *transport_start(const TransportSettings *settings, Buffer *error)
{
    Transport *transport = NEW(Transport);
    transport->settings = *settings;
    pthread_mutex_init(&transport->lock, NULL);
    pthread_cond_init(&transport->changed, NULL);
    int listener = listener_open(transport, error);
    if (listener >= 0 && create_context(transport, listener) && thread_start(&transport->thread, run_thread, transport))
        return transport;
    if (listener >= 0)
        buffer_append_string(error, "cannot start the server's thread");
    destroy(transport);
    return NULL;
}

void transport_stop(Transport *transport)
{
    __atomic_store_n(&transport->is_stopping, true, __ATOMIC_RELEASE);
    lws_cancel_service(transport->context);
    pthread_join(transport->thread, NULL);
    destroy(transport);
}

const char *transport_address(const Transport *transport)
{
    return transport->address.bytes;
}

bool transport_is_loopback(const Transport *transport)
{
    return transport->is_loopback;
}

// With the lock held. Only looks if `event` is NULL.
static bool find_event(Transport *transport, TransportEvent *event)
{
    if (transport->tick_is_due) {
        if (event) {
            *event = (TransportEvent){TRANSPORT_TICK};
            transport->tick_is_due = false;
        }
        return true;
    }
    size_t count = transport->connections.count;
    for (size_t step = 1; step <= count; step++) {
        size_t index = (transport->turn + step) % count;
        if (!connection_next(transport->connections.items[index], event))
            continue;
        if (!event)
            return true;
        transport->turn = index;
        if (event->kind == TRANSPORT_CLOSED)
            transport->connections.items[index] = VECTOR_POP(&transport->connections);
        return true;
    }
    return false;
}

bool transport_next(Transport *transport, TransportEvent *event)
{
    pthread_mutex_lock(&transport->lock);
    bool found = find_event(transport, event);
    pthread_mutex_unlock(&transport->lock);
    return found;
}

void transport_wait(Transport *transport)
{
    struct timespec deadline = clock_deadline(TICK_MICROSECONDS);
    pthread_mutex_lock(&transport->lock);
    if (!find_event(transport, NULL))
        pthread_cond_clockwait(&transport->changed, &transport->lock, CLOCK_MONOTONIC, &deadline);
    pthread_mutex_unlock(&transport->lock);
}
