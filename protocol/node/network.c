// The Network domain. Node's library makes its events and keeps the bodies, so this only knows who listens.
#include "protocol/domains.h"
#include "protocol/inspector_state.h"

static bool *is_enabled(Client *client)
{
    return client_state(client, &network_domain);
}

void inspector_network_event(Inspector *inspector, const char *method, const char *members)
{
    FOR_EACH_CLIENT (client, inspector) {
        if (!*is_enabled(client))
            continue;
        JsonWriter event = client_begin_event(method);
        buffer_append_string(&event.buffer, members);
        client_send(client, &event);
    }
}

bool inspector_watches_network(Inspector *inspector)
{
    bool is_watched = false;
    FOR_EACH_CLIENT (client, inspector)
        is_watched |= *is_enabled(client);
    return is_watched;
}

static Reply ask_host(Client *client, const char *command, const cJSON *parameters, JsonWriter *result)
{
    const InspectorHost *host = &client->inspector->host;
    if (!host->run_network_command)
        return reply_error("This host has no network");
    CLEANUP(memory_release) char *text = parameters ? cJSON_PrintUnformatted(parameters) : NULL;
    bool has_failed = false;
    const char *answer = host->run_network_command(host->data, command, text ? text : "{}", &has_failed);
    if (has_failed)
        return reply_error_format("%.400s", answer);
    buffer_append_string(&result->buffer, answer);
    return REPLY_OK;
}

static Reply enable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Reply reply = ask_host(client, "enable", parameters, result);
    *is_enabled(client) = !reply.code;
    return reply;
}

static Reply disable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    *is_enabled(client) = false;
    return REPLY_OK;
}

static Reply get_request_post_data(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return ask_host(client, "getRequestPostData", parameters, result);
}

static Reply get_response_body(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return ask_host(client, "getResponseBody", parameters, result);
}

static Reply stream_resource_content(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return ask_host(client, "streamResourceContent", parameters, result);
}

static const Command commands[] = {
    {"Network.enable", enable},
    {"Network.disable", disable},
    {"Network.getRequestPostData", get_request_post_data},
    {"Network.getResponseBody", get_response_body},
    {"Network.streamResourceContent", stream_resource_content},
    COMMAND_END,
};

const Domain network_domain = {commands, sizeof(bool)};
