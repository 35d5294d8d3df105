// Turning the debugger on and off, and the settings that say when it pauses.
#include "protocol/debugger/debugger.h"

#include "protocol/domains.h"
#include "protocol/remote/object_table.h"

enum { ASYNC_DEPTH_LIMIT = 128 };

DebuggerState *debugger_state(Client *client)
{
    return client_state(client, &debugger_domain);
}

static void on_script_compiled(void *data, Script *script)
{
    FOR_EACH_CLIENT (client, ((Debugger *)data)->inspector) {
        if (debugger_state(client)->is_enabled) {
            debugger_announce_script(client, script);
            breakpoints_resolve(client, script);
        }
    }
}

// Code is skipped only if every client that is debugging agrees.
static bool is_skipped(void *data, CodePlace place)
{
    Debugger *debugger = data;
    bool is_wanted = false;
    FOR_EACH_CLIENT (client, debugger->inspector)
        is_wanted |= debugger_state(client)->is_enabled && !blackbox_holds(client, place);
    return !is_wanted || ranges_hold(&debugger->skip_list, place);
}

Debugger *debugger_new(Inspector *inspector)
{
    Debugger *debugger = NEW(Debugger);
    *debugger = (Debugger){inspector, {debugger, on_script_compiled, is_skipped, pause_on_stop}};
    return debugger;
}

void debugger_free(Debugger *debugger)
{
    VECTOR_FREE(&debugger->skip_list);
    free(debugger);
}

// Gives the runtime the sum of what the clients want.
static Reply apply_settings(Inspector *inspector)
{
    bool is_enabled = false;
    bool on_caught = false;
    bool on_uncaught = false;
    uint32_t async_depth = 0;
    FOR_EACH_CLIENT (client, inspector) {
        const DebuggerState *state = debugger_state(client);
        is_enabled |= state->is_enabled;
        on_caught |= state->pauses_on_caught;
        on_uncaught |= state->pauses_on_uncaught;
        async_depth = MAXIMUM(async_depth, state->async_depth);
    }
    debug_set_listener(inspector->vm, is_enabled ? &inspector->debugger->listener : NULL);
    debug_stop_on_exceptions(inspector->vm, on_caught, on_uncaught);
    call_trace_set_async_depth(inspector->vm, async_depth);
    return REPLY_OK;
}

Reply debugger_require_enabled(Client *client)
{
    return debugger_state(client)->is_enabled ? REPLY_OK : reply_error("Debugger agent is not enabled");
}

Reply debugger_require_paused(Client *client)
{
    const Pause *pause = client->inspector->debugger->pause;
    bool is_paused = debugger_state(client)->is_enabled && pause && !pause->is_over;
    return is_paused ? REPLY_OK : reply_error("Can only perform operation while paused.");
}

static Reply enable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    json_string(result, "debuggerId", client->inspector->unique_id);
    if (debugger_state(client)->is_enabled)
        return REPLY_OK;
    for (Script *script = script_after(vm, 0); script; script = script_after(vm, script_info(script).id))
        debugger_announce_script(client, script);
    debugger_state(client)->is_enabled = true;
    if (!debugger_require_paused(client).code)
        pause_announce(client, "");
    return apply_settings(client->inspector);
}

void debugger_disable(Client *client)
{
    DebuggerState *state = debugger_state(client);
    breakpoints_clear(client);
    blackbox_clear(state);
    *state = (DebuggerState){0};
    object_table_release_group(client, backtrace_group);
    pause_end_if_unattended(client->inspector->debugger);
    apply_settings(client->inspector);
}

static Reply disable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    debugger_disable(client);
    return REPLY_OK;
}

static Reply set_pause_on_exceptions(Client *client, const cJSON *parameters, JsonWriter *result)
{
    const char *mode = json_get_string(parameters, "state");
    bool on_caught = strcmp(mode, "all") == 0 || strcmp(mode, "caught") == 0;
    bool on_uncaught = strcmp(mode, "all") == 0 || strcmp(mode, "uncaught") == 0;
    Reply reply = debugger_require_enabled(client);
    if (reply.code)
        return reply;
    if (!on_caught && !on_uncaught && strcmp(mode, "none") != 0)
        return reply_error_format("Unknown pause on exceptions mode: %.100s", mode);
    debugger_state(client)->pauses_on_caught = on_caught;
    debugger_state(client)->pauses_on_uncaught = on_uncaught;
    return apply_settings(client->inspector);
}

static Reply set_async_call_stack_depth(Client *client, const cJSON *parameters, JsonWriter *result)
{
    int depth = json_get_integer(parameters, "maxDepth", 0);
    debugger_state(client)->async_depth = MINIMUM(MAXIMUM(depth, 0), ASYNC_DEPTH_LIMIT);
    return apply_settings(client->inspector);
}

static Reply set_breakpoints_active(Client *client, const cJSON *parameters, JsonWriter *result)
{
    DebuggerState *state = debugger_state(client);
    state->ignores_breakpoints = state->is_enabled && !json_get_boolean(parameters, "active");
    return debugger_require_enabled(client);
}

static Reply set_skip_all_pauses(Client *client, const cJSON *parameters, JsonWriter *result)
{
    debugger_state(client)->skips_all_pauses = json_get_boolean(parameters, "skip");
    return REPLY_OK;
}

static const Command commands[] = {
    {"Debugger.enable", enable},
    {"Debugger.disable", disable},
    {"Debugger.setPauseOnExceptions", set_pause_on_exceptions},
    {"Debugger.setAsyncCallStackDepth", set_async_call_stack_depth},
    {"Debugger.setBreakpointsActive", set_breakpoints_active},
    {"Debugger.setSkipAllPauses", set_skip_all_pauses},
    COMMAND_END,
};

const Domain debugger_domain = {commands, sizeof(DebuggerState)};
