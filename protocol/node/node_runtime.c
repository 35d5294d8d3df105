// The NodeRuntime domain: tells a client when the program waits for it, at the start and at the end.
#include "protocol/domains.h"
#include "protocol/inspector_state.h"

typedef struct {
    bool is_enabled;
    bool delays_end;
} NodeRuntimeState;

static NodeRuntimeState *state_of(Client *client)
{
    return client_state(client, &node_runtime_domain);
}

static void announce_waiting(Client *client)
{
    if (state_of(client)->is_enabled && client->inspector->is_waiting_for_client)
        client_notify(client, "NodeRuntime.waitingForDebugger");
}

void inspector_wait_for_client(Inspector *inspector)
{
    inspector->is_waiting_for_client = true;
    FOR_EACH_CLIENT (client, inspector)
        announce_waiting(client);
    while (inspector->is_waiting_for_client)
        inspector_serve(inspector);
}

void inspector_announce_end(Inspector *inspector)
{
    FOR_EACH_CLIENT (client, inspector) {
        if (state_of(client)->delays_end)
            client_notify(client, "NodeRuntime.waitingForDisconnect");
    }
}

bool inspector_is_end_delayed(Inspector *inspector)
{
    bool is_delayed = false;
    FOR_EACH_CLIENT (client, inspector)
        is_delayed |= state_of(client)->delays_end && !client->channel.is_in_process;
    return is_delayed;
}

static Reply enable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    state_of(client)->is_enabled = true;
    announce_waiting(client);
    return REPLY_OK;
}

static Reply disable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    state_of(client)->is_enabled = false;
    return REPLY_OK;
}

static Reply notify_when_waiting_for_disconnect(Client *client, const cJSON *parameters, JsonWriter *result)
{
    state_of(client)->delays_end = json_get_boolean(parameters, "enabled");
    return REPLY_OK;
}

static const Command commands[] = {
    {"NodeRuntime.enable", enable},
    {"NodeRuntime.disable", disable},
    {"NodeRuntime.notifyWhenWaitingForDisconnect", notify_when_waiting_for_disconnect},
    COMMAND_END,
};

const Domain node_runtime_domain = {commands, sizeof(NodeRuntimeState)};
