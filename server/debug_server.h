// debug_server.h: joins the transport's thread to the inspector on the JavaScript thread.
//
// Messages are taken from the event loop when the program is idle, from the interrupt when it is
// busy, and from a loop of their own while it is paused. Until a socket or a session is opened there
// is no inspector, and the program pays nothing.
#pragma once

#include <uv.h>

#include "protocol/inspector.h"
#include "runtime/include/node.h"
#include "server/endpoint.h"

enum { TARGET_PATH_SIZE = 38 }; // A slash and a UUID.

typedef struct {
    ServerSettings settings;
    Vm *vm;
    NodeHost *node;
    bool is_quiet; // Clients come and go without a line on stderr.

    Inspector *inspector;
    Endpoint endpoint;
    uv_async_t waker;
    VECTOR(Connection *) connections; // Each has its Client as its owner data.
    char target_path[TARGET_PATH_SIZE];
    Buffer socket_url;
    int64_t deferred_since; // See on_interrupt.
} DebugServer;

Inspector *debug_server_inspector(DebugServer *server);

// Prints Node's lines on stderr, or why it cannot listen.
bool debug_server_open(DebugServer *server, const char *host, int port);
void debug_server_close(DebugServer *server);

// The program has ended: serves until the last client has left or, if `forever`, until a signal comes.
void debug_server_linger(DebugServer *server, bool forever);

// For a worker's server, which is the start of a block from malloc. The loop must run once more.
void debug_server_free(DebugServer *server);
