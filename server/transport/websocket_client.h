// websocket_client.h: a blocking WebSocket client, for `typescope attach`.
//
// It works on the caller's thread, and only inside these calls.
#pragma once

#include "runtime/base/buffer.h"

typedef struct WebSocketClient WebSocketClient;

// Opens ws://HOST:PORT/PATH. NULL on failure, with the cause appended to `error`.
WebSocketClient *websocket_client_connect(const char *url, Buffer *error);

// Sends one text message. False if the connection has closed.
bool websocket_client_send(WebSocketClient *client, const char *bytes, size_t size);

typedef enum { WEBSOCKET_MESSAGE, WEBSOCKET_TIMED_OUT, WEBSOCKET_CLOSED } WebSocketOutcome;

// Replaces the contents of `message` with the next whole message. A negative timeout waits for ever.
WebSocketOutcome websocket_client_receive(WebSocketClient *client, Buffer *message, int timeout_milliseconds);

void websocket_client_close(WebSocketClient *client);

// Appends the body of http://HOST:PORT/PATH, such as /json/list. False on failure, with the cause in `error`.
bool http_get(const char *url, Buffer *body, Buffer *error);
