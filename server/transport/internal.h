// internal.h: what the files of the transport share.
#pragma once

#include <libwebsockets.h>
#include <pthread.h>

#include "runtime/base/vector.h"
#include "server/transport/transport.h"

typedef struct Message Message;

typedef struct {
    Message *first;
    Message *last;
    size_t size; // With each message's overhead, so that a flood of empty ones counts too.
} MessageQueue;

struct Connection {
    Transport *transport;
    void *owner_data;

    // The transport's thread alone uses these.
    struct lws *socket; // NULL once closed.
    Buffer partial;
    Buffer sending; // LWS_PRE spare bytes, then the message.
    size_t sent;
    bool is_throttled;

    // These are under the transport's lock.
    MessageQueue incoming;
    MessageQueue outgoing;
    size_t longest_outgoing; // Since the queue was last empty.
    bool is_announced;
    bool is_closed;
    bool is_dropped;
};

struct Transport {
    TransportSettings settings;
    Buffer address;
    bool is_loopback;
    struct lws_context *context;
    struct lws_protocols protocols[2];
    char protocol_name[64]; // See accept_subprotocol.
    lws_sorted_usec_list_t tick_timer;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    VECTOR(Connection *) connections; // Until their TRANSPORT_CLOSED is taken.
    size_t turn;
    bool tick_is_due;
    bool is_stopping;
};

// What libwebsockets keeps for each socket.
typedef struct {
    Connection *connection;
    HttpResponse response;
    size_t response_sent;
} Session;

// listener.c. The listening socket, with `address` and `is_loopback` filled in, or -1.
int listener_open(Transport *transport, Buffer *error);
void listener_accept(struct lws *listener);

// access.c. Whether the request's Host and Origin may be served. `host` receives the former.
enum { HEADER_SIZE = 512 };
bool access_is_allowed(const Transport *transport, struct lws *socket, char host[HEADER_SIZE]);

// http.c. Those that return an int give it to libwebsockets: zero to go on, negative to close.
int http_refuse(struct lws *socket, unsigned status, const char *reason);
int http_confirm_upgrade(Transport *transport, struct lws *socket, const char *protocol);
int http_respond(Transport *transport, struct lws *socket, Session *session, const char *path);
int http_write_body(struct lws *socket, Session *session);

// connection.c, on the transport's thread.
Connection *transport_connection_open(Transport *transport, struct lws *socket);
int connection_receive(Connection *connection, const void *bytes, size_t size);
int connection_write(Connection *connection);
void transport_connection_close(Connection *connection);
// With the lock held: acts on what the owner has queued or taken.
void connection_service(Connection *connection);
// With the lock held: its next event, which is taken unless `event` is NULL.
bool connection_next(Connection *connection, TransportEvent *event);

// transport.c. Without the lock: tells the owner of a new event.
void transport_notify(Transport *transport);
void transport_start_ticking(Transport *transport);
