#include "server/session.h"

#include "server/debug_server.h"

typedef struct {
    Client *client;
    void (*receive)(void *receiver, const char *message, size_t size);
    void *receiver;
} InProcessSession;

static void deliver(void *data, Buffer *message)
{
    const InProcessSession *session = data;
    session->receive(session->receiver, buffer_string(message), message->size);
}

static void *connect_session(void *server, void (*receive)(void *, const char *, size_t), void *receiver)
{
    InProcessSession *session = NEW(InProcessSession);
    Client *client = inspector_connect(debug_server_inspector(server),
                                       &(Channel){session, deliver, .is_in_process = true, .release = free});
    *session = (InProcessSession){client, receive, receiver};
    return session;
}

static void dispatch(void *server, void *session, const char *message, size_t size)
{
    inspector_dispatch(((InProcessSession *)session)->client, message, size);
}

static void disconnect_session(void *server, void *session)
{
    inspector_disconnect(((InProcessSession *)session)->client);
}

static bool open_server(void *server, const char *host, int port)
{
    const ServerSettings *settings = &((DebugServer *)server)->settings;
    return debug_server_open(server, host ? host : settings->host, port < 0 ? settings->port : port);
}

static void close_server(void *server)
{
    debug_server_close(server);
}

static const char *url_of(void *data)
{
    DebugServer *server = data;
    return server->endpoint.transport ? buffer_string(&server->socket_url) : NULL;
}

static void wait_for_client(void *server)
{
    if (url_of(server))
        inspector_wait_for_client(debug_server_inspector(server));
}

static int debug_port(void *data, int port)
{
    ServerSettings *settings = &((DebugServer *)data)->settings;
    if (port >= 0)
        settings->port = port;
    return settings->port;
}

static bool send_network_event(void *server, const char *method, const char *members)
{
    Inspector *inspector = ((DebugServer *)server)->inspector;
    if (inspector && method)
        inspector_network_event(inspector, method, members);
    return inspector && inspector_watches_network(inspector);
}

void session_install_hooks(NodeHooks *hooks)
{
    hooks->inspector_connect = connect_session;
    hooks->inspector_dispatch = dispatch;
    hooks->inspector_disconnect = disconnect_session;
    hooks->inspector_open = open_server;
    hooks->inspector_close = close_server;
    hooks->inspector_url = url_of;
    hooks->inspector_wait = wait_for_client;
    hooks->inspector_port = debug_port;
    hooks->inspector_network_event = send_network_event;
}
