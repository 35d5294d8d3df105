// One WebSocket: its two queues, and the limits on them.
#include "runtime/base/clock.h"
#include "runtime/base/low_memory.h"
#include "server/transport/internal.h"

enum {
    INCOMING_LIMIT = 1 << 20,    // With more than this waiting, the socket is not read.
    CONGESTION_SIZE = 1 << 20,   // With more than this unsent, no command is taken.
    SINGLE_FRAME_SIZE = 1 << 24, // `node inspect` cannot read fragments.
    FRAGMENT_SIZE = 1 << 16,     // libwebsockets copies what a write leaves unsent, so the longest go in pieces.
};

struct Message {
    Message *next;
    Buffer buffer;
    int64_t queued_at;
};

static void queue_push(MessageQueue *queue, Buffer *buffer)
{
    Message *message = NEW(Message);
    message->buffer = *buffer;
    message->queued_at = clock_microseconds(CLOCK_MONOTONIC);
    *buffer = (Buffer){0};
    *(queue->first ? &queue->last->next : &queue->first) = message;
    queue->last = message;
    queue->size += sizeof(Message) + message->buffer.capacity;
}

static Buffer queue_pop(MessageQueue *queue)
{
    Message *message = queue->first;
    Buffer buffer = message->buffer;
    queue->first = message->next;
    queue->size -= sizeof(Message) + buffer.capacity;
    free(message);
    return buffer;
}

static void queue_clear(MessageQueue *queue)
{
    while (queue->first)
        free(queue_pop(queue).bytes);
}

Connection *transport_connection_open(Transport *transport, struct lws *socket)
{
    Connection *connection = NEW(Connection);
    connection->transport = transport;
    connection->socket = socket;
    pthread_mutex_lock(&transport->lock);
    VECTOR_PUSH(&transport->connections, connection);
    pthread_mutex_unlock(&transport->lock);
    transport_start_ticking(transport);
    transport_notify(transport);
    return connection;
}

void transport_connection_close(Connection *connection)
{
    Transport *transport = connection->transport;
    buffer_free(&connection->partial);
    buffer_free(&connection->sending);
    pthread_mutex_lock(&transport->lock);
    connection->socket = NULL;
    connection->is_closed = true;
    queue_clear(&connection->outgoing);
    pthread_mutex_unlock(&transport->lock);
    transport_notify(transport);
}

static int close_with(Connection *connection, enum lws_close_status status, const char *reason)
{
    lws_close_reason(connection->socket, status, (uint8_t *)reason, strlen(reason));
    return -1;
}

int connection_receive(Connection *connection, const void *bytes, size_t size)
{
    if (connection->partial.size + size + lws_remaining_packet_payload(connection->socket) > TRANSPORT_MESSAGE_LIMIT)
        return close_with(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "The message is longer than 64 MiB");
    if (!buffer_try_reserve(&connection->partial, size))
        return close_with(connection, LWS_CLOSE_STATUS_UNEXPECTED_CONDITION, "Out of memory");
    buffer_append(&connection->partial, bytes, size);
    if (!lws_is_final_fragment(connection->socket))
        return 0;

    pthread_mutex_lock(&connection->transport->lock);
    queue_push(&connection->incoming, &connection->partial);
    connection_service(connection);
    pthread_mutex_unlock(&connection->transport->lock);
    transport_notify(connection->transport);
    return 0;
}

// Moves the next message into `sending`.
static bool start_sending(Connection *connection)
{
    Buffer *sending = &connection->sending;
    pthread_mutex_lock(&connection->transport->lock);
    bool has_message = connection->outgoing.first;
    bool was_congested = connection->outgoing.size > CONGESTION_SIZE;
    if (has_message)
        *sending = queue_pop(&connection->outgoing);
    if (!connection->outgoing.first)
        connection->longest_outgoing = 0;
    bool is_relieved = was_congested && connection->outgoing.size <= CONGESTION_SIZE;
    pthread_mutex_unlock(&connection->transport->lock);
    if (is_relieved)
        transport_notify(connection->transport);
    if (!has_message)
        return false;
    buffer_reserve(sending, LWS_PRE);
    memmove(sending->bytes + LWS_PRE, sending->bytes, sending->size);
    connection->sent = 0;
    return true;
}

int connection_write(Connection *connection)
{
    Buffer *sending = &connection->sending;
    while (sending->bytes || start_sending(connection)) {
        size_t left = sending->size - connection->sent;
        size_t size = sending->size <= SINGLE_FRAME_SIZE ? left : MINIMUM(left, (size_t)FRAGMENT_SIZE);
        int flags = lws_write_ws_flags(LWS_WRITE_TEXT, connection->sent == 0, size == left);
        // A fragment's header overwrites bytes that have gone already.
        if (lws_write(connection->socket, (uint8_t *)sending->bytes + LWS_PRE + connection->sent, size, flags) < 0)
            return -1;
        connection->sent += size;
        if (size == left)
            buffer_free(sending);
        if (lws_partial_buffered(connection->socket)) {
            lws_callback_on_writable(connection->socket);
            break;
        }
    }
    return 0;
}

void connection_service(Connection *connection)
{
    if (!connection->socket)
        return;
    if (connection->is_dropped) {
        lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        return;
    }
    if (connection->outgoing.first)
        lws_callback_on_writable(connection->socket);
    bool is_full = connection->incoming.size > INCOMING_LIMIT;
    if (is_full != connection->is_throttled)
        lws_rx_flow_control(connection->socket, !is_full);
    connection->is_throttled = is_full;
}

bool connection_next(Connection *connection, TransportEvent *event)
{
    TransportEventKind kind = TRANSPORT_OPENED;
    if (connection->is_announced) {
        kind = connection->incoming.first ? TRANSPORT_MESSAGE : TRANSPORT_CLOSED;
        if (kind == TRANSPORT_MESSAGE ? connection->outgoing.size > CONGESTION_SIZE : !connection->is_closed)
            return false;
    }
    if (!event)
        return true;
    *event = (TransportEvent){kind, connection};
    connection->is_announced = true;
    if (kind == TRANSPORT_MESSAGE) {
        bool was_full = connection->incoming.size > INCOMING_LIMIT;
        event->arrival_time = connection->incoming.first->queued_at;
        event->message = queue_pop(&connection->incoming);
        if (was_full)
            lws_cancel_service(connection->transport->context);
    }
    return true;
}

void connection_send(Connection *connection, Buffer *message)
{
    pthread_mutex_lock(&connection->transport->lock);
    bool was_idle = !connection->outgoing.first;
    if (!connection->is_closed && !connection->is_dropped) {
        connection->longest_outgoing = MAXIMUM(connection->longest_outgoing, message->capacity);
        queue_push(&connection->outgoing, message);
        connection->is_dropped = connection->outgoing.size > TRANSPORT_BACKLOG_LIMIT + connection->longest_outgoing;
    }
    bool needs_service = !connection->is_closed && (was_idle || connection->is_dropped);
    pthread_mutex_unlock(&connection->transport->lock);
    buffer_free(message);
    if (needs_service)
        lws_cancel_service(connection->transport->context);
}

void connection_drop(Connection *connection)
{
    pthread_mutex_lock(&connection->transport->lock);
    connection->is_dropped = true;
    pthread_mutex_unlock(&connection->transport->lock);
    lws_cancel_service(connection->transport->context);
}

bool connection_is_congested(Connection *connection)
{
    pthread_mutex_lock(&connection->transport->lock);
    bool is_congested = connection->outgoing.size > CONGESTION_SIZE;
    pthread_mutex_unlock(&connection->transport->lock);
    return is_congested;
}

void **connection_owner_data(Connection *connection)
{
    return &connection->owner_data;
}

void connection_release(Connection *connection)
{
    queue_clear(&connection->incoming);
    free(connection);
}
