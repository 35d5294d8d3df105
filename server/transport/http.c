// Plain requests, and the decision whether one may become a WebSocket.
#include "runtime/base/low_memory.h"
#include "server/transport/internal.h"

enum { HEADERS_SIZE = 2048, PIECE_SIZE = 1 << 16 };

static const char forbidden[] = "The Host must be an IP address or localhost, and the Origin this server's own, "
                                "DevTools' or one given with --allow-origin.\n";
static const char out_of_memory[] = "The program is short of memory.\n";

static bool write_headers(struct lws *socket, unsigned status, const HttpResponse *response)
{
    const char *policy = response->security_policy ? response->security_policy : "default-src 'none'";
    const char *const headers[][2] = {{"content-security-policy:", policy},
                                      {"x-content-type-options:", "nosniff"},
                                      {"cache-control:", "no-store"},
                                      {"connection:", "close"}};
    uint8_t block[LWS_PRE + HEADERS_SIZE];
    uint8_t *start = block + LWS_PRE;
    uint8_t *next = start;
    uint8_t *end = block + sizeof block;
    int failed = lws_add_http_common_headers(socket, status, response->content_type, response->size, &next, end);
    for (size_t index = 0; index < COUNT_OF(headers); index++) {
        failed |=
            lws_add_http_header_by_name(socket, (const uint8_t *)headers[index][0], (const uint8_t *)headers[index][1],
                                        (int)strlen(headers[index][1]), &next, end);
    }
    return !failed && lws_finalize_write_http_header(socket, start, &next, end) == 0;
}

static bool write_piece(struct lws *socket, const char *bytes, size_t size, bool is_last)
{
    uint8_t block[LWS_PRE + PIECE_SIZE];
    memcpy(block + LWS_PRE, bytes, size);
    return lws_write(socket, block + LWS_PRE, size, is_last ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) >= 0;
}

// By hand, because libwebsockets would call a refused upgrade HTTP/1.0, which some clients cannot read.
int http_refuse(struct lws *socket, unsigned status, const char *reason)
{
    CLEANUP(buffer_free) Buffer response = {0};
    buffer_format(
        &response,
        "HTTP/1.1 %u Refused\r\ncontent-type: text/plain\r\ncontent-length: %zu\r\nconnection: close\r\n\r\n%s", status,
        strlen(reason), reason);
    write_piece(socket, response.bytes, response.size, true);
    return -1;
}

static bool has_room_for_client(Transport *transport)
{
    size_t open = 0;
    pthread_mutex_lock(&transport->lock);
    VECTOR_FOR_EACH (connection, &transport->connections)
        open += !(*connection)->is_closed;
    // Closed ones still hold their last commands while the program is too busy to take them.
    bool has_room = open < TRANSPORT_CLIENT_LIMIT && transport->connections.count < 8 * TRANSPORT_CLIENT_LIMIT;
    pthread_mutex_unlock(&transport->lock);
    return has_room;
}

// Node serves a client whatever subprotocol it names, and libwebsockets drops one that names none of the server's. So
// the only protocol takes the first name that the client offers, just before the library compares them.
static void accept_subprotocol(Transport *transport, struct lws *socket)
{
    char offered[HEADER_SIZE];
    if (lws_hdr_copy(socket, offered, sizeof offered, WSI_TOKEN_PROTOCOL) > 0)
        snprintf(transport->protocol_name, sizeof transport->protocol_name, "%.*s", (int)strcspn(offered, ", "),
                 offered);
}

int http_confirm_upgrade(Transport *transport, struct lws *socket, const char *protocol)
{
    char host[HEADER_SIZE];
    char path[HEADER_SIZE];
    const char *wanted = transport->settings.socket_path;
    if (!access_is_allowed(transport, socket, host))
        return http_refuse(socket, HTTP_STATUS_FORBIDDEN, forbidden);
    if (strcasecmp(protocol, "websocket") != 0)
        return http_refuse(socket, HTTP_STATUS_BAD_REQUEST, "Only a WebSocket upgrade is served.\n");
    if (!wanted || lws_hdr_copy(socket, path, sizeof path, WSI_TOKEN_GET_URI) != (int)strlen(wanted) ||
        lws_timingsafe_bcmp(path, wanted, (uint32_t)strlen(wanted)) != 0)
        return http_refuse(socket, HTTP_STATUS_NOT_FOUND, "No target has that id.\n");
    if (!has_room_for_client(transport))
        return http_refuse(socket, HTTP_STATUS_SERVICE_UNAVAILABLE, "Too many clients are connected.\n");
    if (!memory_reserve_hold(0))
        return http_refuse(socket, HTTP_STATUS_SERVICE_UNAVAILABLE, out_of_memory);
    accept_subprotocol(transport, socket);
    return 0;
}

int http_respond(Transport *transport, struct lws *socket, Session *session, const char *path)
{
    char host[HEADER_SIZE];
    if (!access_is_allowed(transport, socket, host))
        return http_refuse(socket, HTTP_STATUS_FORBIDDEN, forbidden);
    if (!lws_hdr_total_length(socket, WSI_TOKEN_GET_URI))
        return http_refuse(socket, HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET is served.\n");
    if (transport->settings.socket_path && !memory_reserve_hold(0)) // Without a socket there is no program to spare.
        return http_refuse(socket, HTTP_STATUS_SERVICE_UNAVAILABLE, out_of_memory);
    if (!transport->settings.route(transport->settings.context, host, path, &session->response))
        return http_refuse(socket, HTTP_STATUS_NOT_FOUND, "Not found.\n");
    if (!write_headers(socket, HTTP_STATUS_OK, &session->response))
        return -1;
    lws_callback_on_writable(socket);
    return 0;
}

int http_write_body(struct lws *socket, Session *session)
{
    enum { STALL_SECONDS = 30 };
    const HttpResponse *response = &session->response;
    if (!response->content_type)
        return 0; // Nothing has been asked yet.
    size_t left = response->size - session->response_sent;
    if (!left)
        return -1;
    size_t size = MINIMUM(left, (size_t)PIECE_SIZE);
    if (!write_piece(socket, response->bytes + session->response_sent, size, size == left))
        return -1;
    session->response_sent += size;
    lws_set_timeout(socket, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_callback_on_writable(socket);
    return 0;
}
