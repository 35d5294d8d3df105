// One message in, one reply out; and the envelopes of all that is sent.
#include <errno.h>

#include "protocol/domains.h"
#include "protocol/inspector_state.h"
#include "protocol/schema.h"
#include "runtime/base/clock.h"
#include "runtime/base/low_memory.h"

// A command decodes and compiles what it is sent, so a long one needs a larger reserve.
enum { LONG_MESSAGE_SIZE = 1 << 20, RESERVE_PER_BYTE = 8 };

JsonWriter client_begin_event(const char *method)
{
    JsonWriter writer = {.may_fail = true};
    json_begin_object(&writer, NULL);
    json_string(&writer, "method", method);
    json_begin_object(&writer, "params");
    return writer;
}

JsonWriter client_begin_reply(int request_id)
{
    JsonWriter writer = {.may_fail = true};
    json_begin_object(&writer, NULL);
    json_integer(&writer, "id", request_id);
    json_begin_object(&writer, "result");
    return writer;
}

void client_send(Client *client, JsonWriter *message)
{
    json_end_object(message);
    json_end_object(message);
    if (!client->has_left && !message->has_failed)
        client->channel.send(client->channel.data, &message->buffer);
    else if (!client->has_left && client->channel.drop)
        client->channel.drop(client->channel.data);
    json_writer_free(message);
}

void client_notify(Client *client, const char *method)
{
    JsonWriter event = client_begin_event(method);
    client_send(client, &event);
}

int client_request_id(const Client *client)
{
    return client->request_id;
}

// `request_id` and `detail` may be NULL.
static void send_error(Client *client, const int *request_id, Reply error, const char *detail)
{
    JsonWriter writer = {0};
    json_begin_object(&writer, NULL);
    if (request_id)
        json_integer(&writer, "id", *request_id);
    json_begin_object(&writer, "error");
    json_integer(&writer, "code", error.code);
    json_string(&writer, "message", error.message);
    if (detail)
        json_string(&writer, "data", detail);
    client_send(client, &writer);
}

void client_send_error(Client *client, int request_id, Reply error)
{
    send_error(client, &request_id, error, NULL);
}

void client_send_reply(Client *client, int request_id, Reply reply, JsonWriter *result)
{
    if (reply.code || result->has_failed) {
        json_writer_free(result);
        client_send_error(client, request_id, reply.code ? reply : REPLY_OUT_OF_MEMORY);
    } else {
        client_send(client, result);
    }
}

Reply reply_error_format(const char *format, ...)
{
    static _Thread_local char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return reply_error(message);
}

Reply command_accept(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return REPLY_OK;
}

static const Command *find_command(const char *method)
{
    for (const Domain *const *domain = protocol_domains; *domain; domain++) {
        for (const Command *command = (*domain)->commands; command && command->method; command++) {
            if (strcmp(command->method, method) == 0)
                return command;
        }
    }
    return NULL;
}

static void run_command(Client *client, int id, const Command *command, const cJSON *parameters)
{
    Inspector *inspector = client->inspector;
    int outer_id = client->request_id;
    int64_t outer_start = inspector->command_start;
    Client *outer_client = inspector->commanding_client;
    inspector->commanding_client = client;
    client->request_id = id;
    inspector->command_start = clock_microseconds(CLOCK_THREAD_CPUTIME_ID);
    inspector->command_depth++;

    CLEANUP(json_writer_free) JsonWriter result = client_begin_reply(id);
    Reply reply = command->handle(client, parameters, &result);
    if (!reply.deferred)
        client_send_reply(client, id, reply, &result);
    if (!client->is_only_reading)
        client->last_change_time = clock_microseconds(CLOCK_MONOTONIC);
    client->is_only_reading = false;

    inspector->command_depth--;
    inspector->command_start = outer_start;
    client->request_id = outer_id;
    inspector->commanding_client = outer_client;
}

static void dispatch_request(Client *client, int id, const cJSON *request)
{
    const char *method = json_get_string(request, "method");
    const cJSON *parameters = json_get(request, "params");
    const Command *command = method ? find_command(method) : NULL;
    CLEANUP(buffer_free) Buffer fault = {0};
    if (!method) {
        client_send_error(client, id, (Reply){ERROR_INVALID_REQUEST, "Message must have string 'method' property"});
    } else if (parameters && !cJSON_IsObject(parameters) && !cJSON_IsNull(parameters)) {
        client_send_error(client, id, (Reply){ERROR_INVALID_REQUEST, "Message may have object 'params' property"});
    } else if (!command) {
        client_send_error(client, id,
                          (Reply){ERROR_METHOD_NOT_FOUND, reply_error_format("'%.200s' wasn't found", method).message});
    } else if (!schema_accepts(client->inspector->schema, method, parameters, &fault)) {
        send_error(client, &id, (Reply){ERROR_INVALID_PARAMETERS, "Invalid parameters"}, buffer_string(&fault));
    } else {
        run_command(client, id, command, parameters);
    }
}

static bool has_memory_for(Inspector *inspector, size_t message_size)
{
    if (!inspector->schema)
        inspector->schema = schema_load();
    return inspector->schema &&
           memory_reserve_hold(message_size < LONG_MESSAGE_SIZE ? 0 : message_size * RESERVE_PER_BYTE);
}

static void dispatch_message(Client *client, const char *message, size_t size, int64_t arrival_time)
{
    CLEANUP(json_release) cJSON *request = json_parse(message, size);
    const cJSON *id = json_get(request, "id");
    client_hold(client);
    client->arrival_time = arrival_time;
    if (!request && errno == ENOMEM)
        send_error(client, NULL, REPLY_OUT_OF_MEMORY, NULL);
    else if (!request)
        send_error(client, NULL, (Reply){ERROR_PARSE, "Message must be a valid JSON"}, NULL);
    else if (!cJSON_IsObject(request))
        send_error(client, NULL, (Reply){ERROR_INVALID_REQUEST, "Message must be an object"}, NULL);
    else if (!json_is_integer(id))
        send_error(client, NULL, (Reply){ERROR_INVALID_REQUEST, "Message must have integer 'id' property"}, NULL);
    else if (!has_memory_for(client->inspector, size))
        client_send_error(client, id->valueint, REPLY_OUT_OF_MEMORY);
    else
        dispatch_request(client, id->valueint, request);
    client_release(client);
}

void inspector_dispatch(Client *client, const char *message, size_t size)
{
    dispatch_message(client, message, size, 0);
}

void inspector_dispatch_queued(Client *client, const Buffer *message, int64_t arrival_time)
{
    dispatch_message(client, message->bytes, message->size, arrival_time);
}
