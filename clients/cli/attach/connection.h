// connection.h: one blocking protocol connection: a command at a time, and the events between.
//
// A function that fails has said why on stderr.
#pragma once

#include "protocol/json/spans.h"
#include "protocol/json/writer.h"
#include "server/transport/websocket_client.h"

typedef struct Connection Connection;

struct Connection {
    WebSocketClient *socket;
    int last_id;
    Buffer message; // Spans point into it, until the next message arrives.
    bool program_ended;
    void (*on_event)(Connection *connection, const char *method, JsonSpan parameters); // May be NULL.
    void *context;
};

// `address` is a ws:// URL, or else an http:// URL, HOST:PORT or a port, whose first target is taken.
bool connection_open(Connection *connection, const char *address);
void connection_close(Connection *connection);

// `parameters` is a JSON object. `result` may be NULL.
bool connection_call(Connection *connection, const char *method, const char *parameters, JsonSpan *result);
// Handles events until the program ends. False, in silence, if the connection closes first.
bool connection_wait_for_end(Connection *connection);

// The text of one member of an object.
JsonSpan json_span_member(JsonSpan object, const char *key);
