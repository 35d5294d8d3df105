// transport.h: a WebSocket and HTTP server on a thread of its own.
//
// It passes whole messages through two queues for each connection, and knows nothing of what they
// mean. Both queues are bounded: a client that floods is no longer read, and one that does not read
// is first no longer answered and then dropped. So no client can block the owner or exhaust memory.
#pragma once

#include "runtime/base/buffer.h"

enum {
    TRANSPORT_MESSAGE_LIMIT = 64 << 20, // A longer incoming message closes the connection with 1009.
    TRANSPORT_BACKLOG_LIMIT = 64 << 20, // More unsent output than this, besides its longest message, drops it.
    TRANSPORT_CLIENT_LIMIT = 128,       // One more is answered with 503.
};

typedef struct Transport Transport;
typedef struct Connection Connection;

typedef struct {
    const char *content_type;
    const char *security_policy; // The Content-Security-Policy, or NULL for one that allows nothing.
    const char *bytes;           // Lasts as long as the transport, unless it points into `built`.
    size_t size;
    Buffer built;
} HttpResponse;

// The callbacks run on the transport's thread. Everything is borrowed for the transport's life.
typedef struct {
    const char *host;
    int port;                // Zero picks a free one.
    const char *socket_path; // The only path that upgrades to a WebSocket. May be NULL.
    const char *const *allowed_origins;
    size_t allowed_origin_count;
    // Answers a GET, or returns false for 404. `host` is the request's Host header, already checked.
    bool (*route)(void *context, const char *host, const char *path, HttpResponse *response);
    void (*wake)(void *context); // transport_next has something new.
    void *context;
} TransportSettings;

// NULL on failure, with the cause appended to `error`.
Transport *transport_start(const TransportSettings *settings, Buffer *error);
// Closes every connection without an event, and ends the thread.
void transport_stop(Transport *transport);

const char *transport_address(const Transport *transport); // HOST:PORT, as in a URL.
bool transport_is_loopback(const Transport *transport);

typedef enum {
    TRANSPORT_OPENED,
    TRANSPORT_MESSAGE,
    TRANSPORT_CLOSED, // The last event of its connection, which the owner now releases.
    TRANSPORT_TICK,   // Ten times a second, while there is a connection.
} TransportEventKind;

typedef struct {
    TransportEventKind kind;
    Connection *connection;
    Buffer message;       // The receiver frees it.
    int64_t arrival_time; // Of the message, in microseconds of CLOCK_MONOTONIC.
} TransportEvent;

// Takes the next event, from each connection in turn. False if there is none.
bool transport_next(Transport *transport, TransportEvent *event);
// Waits until transport_next would have an event, but no longer than a tick.
void transport_wait(Transport *transport);

// Takes the buffer's memory, and never blocks.
void connection_send(Connection *connection, Buffer *message);
// Closes it soon, with what is unsent. Its TRANSPORT_CLOSED follows.
void connection_drop(Connection *connection);
// Whether so much is unsent that the connection's commands are held back.
bool connection_is_congested(Connection *connection);
// A word for the owner's use.
void **connection_owner_data(Connection *connection);
void connection_release(Connection *connection);
