#include "clients/cli/attach/connection.h"

#include "clients/cli/command.h"

static bool discover(const char *address, Buffer *url, Buffer *error)
{
    static const char scheme[] = "http://";
    if (strncmp(address, scheme, strlen(scheme)) == 0)
        address += strlen(scheme);
    bool is_port = !address[strspn(address, "0123456789")];
    CLEANUP(buffer_free) Buffer route = {0};
    CLEANUP(buffer_free) Buffer body = {0};
    buffer_format(&route, "%s%s%.*s/json/list", scheme, is_port ? "127.0.0.1:" : "", (int)strcspn(address, "/"),
                  address);
    if (!http_get(buffer_string(&route), &body, error))
        return false;
    CLEANUP(json_release) cJSON *targets = json_parse(body.bytes, body.size);
    const char *found = json_get_string(cJSON_GetArrayItem(targets, 0), "webSocketDebuggerUrl");
    buffer_append_string(found ? url : error, found ?: "it lists no target");
    return found;
}

bool connection_open(Connection *connection, const char *address)
{
    CLEANUP(buffer_free) Buffer url = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    if (strncmp(address, "ws://", strlen("ws://")) == 0)
        buffer_append_string(&url, address);
    if (url.size || discover(address, &url, &error))
        connection->socket = websocket_client_connect(buffer_string(&url), &error);
    if (!connection->socket)
        command_fail("cannot attach to %s: %s", address, buffer_string(&error));
    return connection->socket;
}

void connection_close(Connection *connection)
{
    if (connection->socket)
        websocket_client_close(connection->socket);
    buffer_free(&connection->message);
}

JsonSpan json_span_member(JsonSpan object, const char *key)
{
    JsonMembers members = {0};
    json_split(object, '{', &members);
    JsonSpan member = json_find_span(&members, key);
    VECTOR_FREE(&members);
    return member;
}

// Takes the next message apart, and handles it if it is an event.
static bool receive(Connection *connection, JsonMembers *members)
{
    Buffer *message = &connection->message;
    members->count = 0;
    if (websocket_client_receive(connection->socket, message, -1) != WEBSOCKET_MESSAGE)
        return false;
    json_split((JsonSpan){message->bytes, message->bytes + message->size}, '{', members);
    CLEANUP(json_release) cJSON *method = json_parse_span(json_find_span(members, "method"));
    if (!cJSON_IsString(method))
        return true;
    connection->program_ended |= strcmp(method->valuestring, "Runtime.executionContextDestroyed") == 0;
    if (connection->on_event)
        connection->on_event(connection, method->valuestring, json_find_span(members, "params"));
    return true;
}

static bool is_last_reply(const Connection *connection, const JsonMembers *members)
{
    CLEANUP(json_release) cJSON *id = json_parse_span(json_find_span(members, "id"));
    return json_is_integer(id) && id->valueint == connection->last_id;
}

bool connection_call(Connection *connection, const char *method, const char *parameters, JsonSpan *result)
{
    CLEANUP(buffer_free) Buffer request = {0};
    buffer_format(&request, "{\"id\":%d,\"method\":\"%s\",\"params\":%s}", ++connection->last_id, method, parameters);
    JsonMembers reply = {0};
    bool is_open = websocket_client_send(connection->socket, request.bytes, request.size);
    while (is_open && !is_last_reply(connection, &reply))
        is_open = receive(connection, &reply);
    CLEANUP(json_release) cJSON *error = json_parse_span(json_find_span(&reply, "error"));
    if (result)
        *result = json_find_span(&reply, "result");
    VECTOR_FREE(&reply);
    if (!is_open)
        command_fail("the connection closed before %s was answered", method);
    else if (error)
        command_fail("%s: %s", method, json_get_string(error, "message") ?: "it failed");
    return is_open && !error;
}

bool connection_wait_for_end(Connection *connection)
{
    JsonMembers members = {0};
    while (!connection->program_ended && receive(connection, &members))
        continue;
    VECTOR_FREE(&members);
    return connection->program_ended;
}
