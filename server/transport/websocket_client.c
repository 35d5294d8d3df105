#include "server/transport/websocket_client.h"

#include <libwebsockets.h>

#include "runtime/base/vector.h"

enum { CONNECT_TIMEOUT_MILLISECONDS = 10000, RECEIVE_SIZE = 1 << 16, HTTP_BODY_LIMIT = 1 << 24 };

struct WebSocketClient {
    struct lws_context *context;
    struct lws *connection;
    lws_sorted_usec_list_t timer;
    bool timed_out;
    bool established;
    bool closed;
    Buffer failure;
    Buffer outgoing; // LWS_PRE spare bytes and the message, or empty once it is sent.
    Buffer partial;
    VECTOR(Buffer) received;
    size_t received_taken;
};

static void receive_piece(WebSocketClient *client, struct lws *connection, const void *bytes, size_t size)
{
    buffer_append(&client->partial, bytes, size);
    if (!lws_is_final_fragment(connection))
        return;
    VECTOR_PUSH(&client->received, client->partial);
    client->partial = (Buffer){0};
}

static int write_outgoing(WebSocketClient *client, struct lws *connection)
{
    if (!client->outgoing.size)
        return 0;
    size_t size = client->outgoing.size - LWS_PRE;
    client->outgoing.size = 0;
    return lws_write(connection, (uint8_t *)client->outgoing.bytes + LWS_PRE, size, LWS_WRITE_TEXT) < 0 ? -1 : 0;
}

static int read_http_body(struct lws *connection)
{
    char block[LWS_PRE + 4096];
    char *start = block + LWS_PRE;
    int size = sizeof block - LWS_PRE;
    return lws_http_client_read(connection, &start, &size) < 0 ? -1 : 0;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    WebSocketClient *client = lws_context_user(lws_get_context(connection));
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        client->established = true;
        return 0;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        if (lws_http_client_http_response(connection) != HTTP_STATUS_OK && !client->failure.size)
            buffer_format(&client->failure, "the server answered %u", lws_http_client_http_response(connection));
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive_piece(client, connection, in, size);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_outgoing(client, connection);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_http_body(connection);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        buffer_append(&client->partial, in, size);
        return client->partial.size > HTTP_BODY_LIMIT ? -1 : 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        client->established = !client->failure.size;
        client->closed = true;
        break;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        if (in && !client->failure.size)
            buffer_append_string(&client->failure, in);
        FALLTHROUGH;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
        client->closed = true;
        break;
    default:
        return 0;
    }
    lws_cancel_service(client->context); // The end may come before lws_service has begun to wait.
    return 0;
}

static void on_timeout(lws_sorted_usec_list_t *timer)
{
    WebSocketClient *client = lws_container_of(timer, WebSocketClient, timer);
    client->timed_out = true;
    lws_cancel_service(client->context);
}

// Serves the connection until `is_done`, its end or the timeout.
static bool serve_until(WebSocketClient *client, bool (*is_done)(const WebSocketClient *), int milliseconds)
{
    client->timed_out = false;
    if (milliseconds >= 0)
        lws_sul_schedule(client->context, 0, &client->timer, on_timeout, (lws_usec_t)milliseconds * LWS_US_PER_MS);
    while (!is_done(client) && !client->closed && !client->timed_out)
        client->closed |= lws_service(client->context, 0) < 0;
    lws_sul_cancel(&client->timer);
    return is_done(client);
}

static bool is_established(const WebSocketClient *client)
{
    return client->established;
}

static bool has_sent(const WebSocketClient *client)
{
    return !client->outgoing.size;
}

static bool has_received(const WebSocketClient *client)
{
    return client->received_taken < client->received.count;
}

// `method` is NULL for a WebSocket.
static bool start_connection(WebSocketClient *client, const char *url, const char *scheme, const char *method)
{
    CLEANUP(memory_release) char *parts = memory_copy_string(url);
    struct lws_client_connect_info target = {.context = client->context, .method = method, .pwsi = &client->connection};
    const char *given_scheme = NULL;
    const char *path = NULL;
    if (lws_parse_uri(parts, &given_scheme, &target.address, &target.port, &path) != 0 ||
        strcmp(given_scheme, scheme) != 0) {
        buffer_format(&client->failure, "it is not a %s:// URL", scheme);
        return false;
    }
    CLEANUP(buffer_free) Buffer host = {0};
    CLEANUP(buffer_free) Buffer rooted_path = {0};
    buffer_format(&host, strchr(target.address, ':') ? "[%s]:%d" : "%s:%d", target.address, target.port);
    buffer_format(&rooted_path, "/%s", path + (*path == '/'));
    target.host = buffer_string(&host);
    target.path = buffer_string(&rooted_path);
    target.ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT;
    target.local_protocol_name = "client"; // The library drops the body of a reply unless a protocol is bound by name.
    return lws_client_connect_via_info(&target) && serve_until(client, is_established, CONNECT_TIMEOUT_MILLISECONDS);
}

static WebSocketClient *open_connection(const char *url, const char *scheme, const char *method, Buffer *error)
{
    static const struct lws_protocols protocols[] = {{"client", on_event, 0, RECEIVE_SIZE}, {0}};
    lws_set_log_level(0, NULL);
    WebSocketClient *client = NEW(WebSocketClient);
    struct lws_context_creation_info settings = {.port = CONTEXT_PORT_NO_LISTEN,
                                                 .protocols = protocols,
                                                 .uid = -1,
                                                 .gid = -1,
                                                 .user = client,
                                                 .http_proxy_address = "", // A debugger is reached directly.
                                                 .pt_serv_buf_size = RECEIVE_SIZE};
    client->context = lws_create_context(&settings);
    if (client->context && start_connection(client, url, scheme, method))
        return client;
    const char *silence = client->timed_out ? "no answer" : "connection refused";
    buffer_format(error, "cannot connect to %s: %s", url,
                  client->failure.size ? buffer_string(&client->failure) : silence);
    websocket_client_close(client);
    return NULL;
}

WebSocketClient *websocket_client_connect(const char *url, Buffer *error)
{
    return open_connection(url, "ws", NULL, error);
}

bool websocket_client_send(WebSocketClient *client, const char *bytes, size_t size)
{
    if (client->closed)
        return false;
    buffer_reserve(&client->outgoing, LWS_PRE + size);
    client->outgoing.size = LWS_PRE;
    buffer_append(&client->outgoing, bytes, size);
    lws_callback_on_writable(client->connection);
    return serve_until(client, has_sent, -1);
}

WebSocketOutcome websocket_client_receive(WebSocketClient *client, Buffer *message, int timeout_milliseconds)
{
    if (!serve_until(client, has_received, timeout_milliseconds))
        return client->closed ? WEBSOCKET_CLOSED : WEBSOCKET_TIMED_OUT;
    buffer_free(message);
    *message = client->received.items[client->received_taken++];
    if (!has_received(client))
        client->received.count = client->received_taken = 0;
    return WEBSOCKET_MESSAGE;
}

void websocket_client_close(WebSocketClient *client)
{
    if (client->context)
        lws_context_destroy(client->context);
    while (has_received(client))
        buffer_free(&client->received.items[client->received_taken++]);
    VECTOR_FREE(&client->received);
    buffer_free(&client->failure);
    buffer_free(&client->outgoing);
    buffer_free(&client->partial);
    free(client);
}

bool http_get(const char *url, Buffer *body, Buffer *error)
{
    WebSocketClient *client = open_connection(url, "http", "GET", error);
    if (!client)
        return false;
    buffer_append(body, client->partial.bytes, client->partial.size);
    websocket_client_close(client);
    return true;
}
