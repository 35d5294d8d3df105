// Whether a stop becomes a pause, the pause itself, and the commands that end it.
#include "protocol/debugger/debugger.h"
#include "protocol/domains.h"
#include "protocol/remote/location.h"
#include "protocol/remote/object_table.h"
#include "protocol/remote/remote_object.h"

const char backtrace_group[] = "backtrace";

void pause_announce(Client *client, const char *hit_breakpoints)
{
    const Pause *pause = client->inspector->debugger->pause;
    JsonWriter event = client_begin_event("Debugger.paused");
    frames_write(client, &event);
    json_string(&event, "reason", pause->reason);
    if (pause->stop->exception != VALUE_EMPTY) {
        json_begin_object(&event, "data");
        remote_write_members(&(Mirror){client, backtrace_group}, &event, pause->stop->exception);
        json_boolean(&event, "uncaught", pause->stop->is_uncaught);
        json_end_object(&event);
    }
    json_begin_array(&event, "hitBreakpoints");
    buffer_append_string(&event.buffer, hit_breakpoints);
    json_end_array(&event);
    if (debugger_state(client)->async_depth)
        stack_trace_write(&event, "asyncStackTrace", call_trace_parent(call_trace_capture(client_vm(client))));
    client_send(client, &event);
}

// An exception in hidden code matters only if nothing catches it and some caller is not hidden.
static bool wants_exception(Client *client, const Stop *stop)
{
    const DebuggerState *state = debugger_state(client);
    if (!stop->is_uncaught)
        return state->pauses_on_caught && !blackbox_holds(client, stop->place);
    Vm *vm = client_vm(client);
    for (Frame *frame = NULL; state->pauses_on_uncaught && (frame = debug_next_frame(vm, frame));) {
        if (!blackbox_holds(client, debug_frame_info(vm, frame).place))
            return true;
    }
    return false;
}

static bool is_at_destination(const Debugger *debugger, const Stop *stop)
{
    return stop->at_breakpoint && stop->place.offset == debugger->destination.offset &&
           script_info(stop->place.script).id == debugger->destination.script_id &&
           frames_count(debugger->inspector->vm) <= debugger->destination_depth;
}

static bool wants_pause(Client *client, const Stop *stop, JsonWriter *hit_breakpoints)
{
    const DebuggerState *state = debugger_state(client);
    if (!state->is_enabled || state->skips_all_pauses)
        return false;
    if (stop->exception != VALUE_EMPTY)
        return wants_exception(client, stop);
    bool is_active = !state->ignores_breakpoints;
    return (is_active && stop->at_breakpoint && breakpoints_hit(client, stop->place, hit_breakpoints)) ||
           (is_active && stop->at_debugger_statement && !blackbox_holds(client, stop->place)) || stop->ends_step ||
           is_at_destination(client->inspector->debugger, stop);
}

// Forgets what was meant to cause a pause.
static void cancel_plans(Debugger *debugger)
{
    Vm *vm = debugger->inspector->vm;
    if (debugger->destination.script_id)
        debug_remove_breakpoint(vm, script_with_id(vm, debugger->destination.script_id), debugger->destination.offset);
    debugger->destination = (ScriptOffset){0};
    debugger->skip_list.count = 0;
    debugger->requested_reason = NULL;
    debug_step(vm, STEP_NONE);
}

static bool has_debugging_client(Inspector *inspector, bool counts_in_process)
{
    bool found = false;
    FOR_EACH_CLIENT (client, inspector)
        found |= debugger_state(client)->is_enabled && (counts_in_process || !client->channel.is_in_process);
    return found;
}

void pause_end_if_unattended(Debugger *debugger)
{
    if (!has_debugging_client(debugger->inspector, true))
        cancel_plans(debugger);
    if (debugger->pause && !has_debugging_client(debugger->inspector, false))
        debugger->pause->is_over = true;
}

static const char *reason_for(const Debugger *debugger, const Stop *stop)
{
    if (stop->exception != VALUE_EMPTY)
        return stop->rejects_promise ? "promiseRejection" : "exception";
    return debugger->requested_reason ? debugger->requested_reason : "other";
}

// `hit_breakpoints` has the ids for each seat in the list of clients.
static void stay_paused(Debugger *debugger, const Stop *stop, JsonWriter *hit_breakpoints, size_t seat_count)
{
    Inspector *inspector = debugger->inspector;
    Pause pause = {stop, reason_for(debugger, stop)};
    cancel_plans(debugger);
    debugger->pause = &pause;
    debugger->pause_count++;
    FOR_EACH_CLIENT (client, inspector) {
        if (debugger_state(client)->is_enabled)
            pause_announce(client,
                           client_index < seat_count ? buffer_string(&hit_breakpoints[client_index].buffer) : "");
    }
    pause_end_if_unattended(debugger);
    while (!pause.is_over)
        inspector_serve(inspector);

    debugger->pause = NULL;
    FOR_EACH_CLIENT (client, inspector) {
        object_table_release_group(client, backtrace_group);
        if (debugger_state(client)->is_enabled)
            client_notify(client, "Debugger.resumed");
    }
    if (inspector_take_termination(inspector))
        vm_terminate(inspector->vm);
}

void pause_on_stop(void *data, const Stop *stop)
{
    Debugger *debugger = data;
    size_t seat_count = debugger->inspector->clients.count;
    JsonWriter *hit_breakpoints = NEW_ARRAY(JsonWriter, seat_count);
    bool is_wanted = false;
    FOR_EACH_CLIENT (client, debugger->inspector)
        is_wanted |= client_index < seat_count && wants_pause(client, stop, &hit_breakpoints[client_index]);
    if (is_wanted && !debugger->inspector->has_ended)
        stay_paused(debugger, stop, hit_breakpoints, seat_count);
    else if (stop->ends_step)
        cancel_plans(debugger);
    for (size_t seat = 0; seat < seat_count; seat++)
        json_writer_free(&hit_breakpoints[seat]);
    free(hit_breakpoints);
}

void inspector_break_on_start(Inspector *inspector)
{
    if (!has_debugging_client(inspector, true))
        return;
    inspector->debugger->requested_reason = "Break on start";
    debug_request_stop(inspector->vm, false);
}

static Reply pause_now(Client *client, const cJSON *parameters, JsonWriter *result)
{
    // A client inside the process is itself the running code, and stops at its next statement.
    if (debugger_state(client)->is_enabled && debugger_require_paused(client).code)
        debug_request_stop(client_vm(client), !client->channel.is_in_process);
    return debugger_require_enabled(client);
}

static void read_skip_list(Debugger *debugger, const cJSON *list)
{
    const cJSON *range = NULL;
    cJSON_ArrayForEach (range, list) {
        Script *script = script_read(debugger->inspector->vm, range);
        if (script) {
            VECTOR_PUSH(&debugger->skip_list,
                        (ScriptRange){script_info(script).id,
                                      script_offset_of(script, position_read(json_get(range, "start"))),
                                      script_offset_of(script, position_read(json_get(range, "end")))});
        }
    }
}

static Reply go_on(Client *client, const cJSON *parameters, Step step)
{
    Debugger *debugger = client->inspector->debugger;
    Reply reply = debugger_require_paused(client);
    if (reply.code)
        return reply;
    if (step > STEP_OUT)
        read_skip_list(debugger, json_get(parameters, "skipList"));
    debug_step(client_vm(client), step);
    debugger->pause->is_over = true;
    client->inspector->wants_termination |= json_get_boolean(parameters, "terminateOnResume");
    return REPLY_OK;
}

static Reply resume(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return go_on(client, parameters, STEP_NONE);
}

static Reply step_over(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return go_on(client, parameters, STEP_OVER);
}

static Reply step_into(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return go_on(client, parameters, STEP_INTO);
}

static Reply step_out(Client *client, const cJSON *parameters, JsonWriter *result)
{
    return go_on(client, parameters, STEP_OUT);
}

static Reply continue_to_location(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    Debugger *debugger = client->inspector->debugger;
    Reply reply = debugger_require_paused(client);
    if (reply.code)
        return reply;
    const cJSON *location = json_get(parameters, "location");
    Script *script = script_read(vm, location);
    uint32_t offset = script ? script_offset_of(script, position_read(location)) : 0;
    if (!script || !debug_add_breakpoint(vm, script, &offset))
        return reply_error("Cannot continue to specified location");
    const char *frames = json_get_string(parameters, "targetCallFrames");
    debugger->destination = (ScriptOffset){script_info(script).id, offset};
    debugger->destination_depth = frames && strcmp(frames, "current") == 0 ? frames_count(vm) : SIZE_MAX;
    return go_on(client, NULL, STEP_NONE);
}

static const Command commands[] = {
    {"Debugger.pause", pause_now},
    {"Debugger.resume", resume},
    {"Debugger.stepOver", step_over},
    {"Debugger.stepInto", step_into},
    {"Debugger.stepOut", step_out},
    {"Debugger.continueToLocation", continue_to_location},
    COMMAND_END,
};

const Domain pause_domain = {commands};
