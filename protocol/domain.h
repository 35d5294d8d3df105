// domain.h: what a group of protocol commands is written against.
//
// Everything here runs on the JavaScript thread: while the program is idle, paused, or stopped at
// an interrupt poll. A handler's parameters have passed the schema (protocol/schema), so required
// ones are present and all have their declared type; read them with json_get and its kin.
#pragma once

#include "protocol/json/reader.h"
#include "protocol/json/writer.h"

typedef struct Vm Vm;
typedef struct Inspector Inspector;
typedef struct Client Client;

typedef enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMETERS = -32602,
    ERROR_INTERNAL = -32603,
    ERROR_SERVER = -32000,
} ErrorCode;

typedef struct {
    ErrorCode code;      // Zero for success.
    const char *message; // Static.
    bool deferred;       // The handler has kept client_request_id, and answers with client_begin_reply.
} Reply;

#define REPLY_OK ((Reply){0})
#define REPLY_DEFERRED ((Reply){.deferred = true})

// What the handler has written to `result` is dropped.
static inline Reply reply_error(const char *message)
{
    return (Reply){.code = ERROR_SERVER, .message = message};
}

#define REPLY_OUT_OF_MEMORY reply_error("Out of memory")

typedef struct {
    const char *method; // With its domain: "Runtime.evaluate".
    // `parameters` may be NULL. `result` stands inside the reply's result object: write its members.
    Reply (*handle)(Client *client, const cJSON *parameters, JsonWriter *result);
} Command;

#define COMMAND_END \
    {               \
        0           \
    }

// Commands that share state for each client. One protocol domain may be made of several.
// Each has a row in protocol/domains.c. The callbacks may be NULL.
typedef struct {
    const Command *commands;
    size_t state_size;
    void (*tick)(Client *client);          // Ten times a second, while the client keeps up with its events.
    void (*program_ended)(Client *client); // Just before Runtime.executionContextDestroyed.
    void (*detach)(Client *client);        // The client has left: release what the state holds.
} Domain;

Vm *client_vm(const Client *client);
Inspector *client_inspector(const Client *client);

// This client's `state_size` bytes for the domain: zero at first, and never moved.
void *client_state(Client *client, const Domain *domain);

// An event is begun, given the members of its `params`, and sent. Sending releases the writer.
// If memory runs out for an event, the client is dropped; for a reply, it gets an error.
JsonWriter client_begin_event(const char *method);
void client_send(Client *client, JsonWriter *message);

// The same for the late answer to a command whose handler returned REPLY_DEFERRED.
int client_request_id(const Client *client);
JsonWriter client_begin_reply(int request_id);
// Sends `result`, or else the error that `reply` is.
void client_send_reply(Client *client, int request_id, Reply reply, JsonWriter *result);
void client_send_error(Client *client, int request_id, Reply error);
