// A client's breakpoints: which scripts they are for, where they come to lie, and their conditions.
#include "protocol/debugger/debugger.h"
#include "protocol/domains.h"
#include "protocol/profile/profile.h"
#include "protocol/remote/location.h"
#include "runtime/include/evaluate.h"

enum { POSSIBLE_BREAKPOINT_LIMIT = 1000 }; // As V8: a client asks again from the last one.

static bool is_for_script(const Breakpoint *breakpoint, Script *script)
{
    if (breakpoint->script_hash) {
        char hash[SHA256_TEXT_SIZE];
        profile_source_hash(script_info(script).source, hash);
        return strcmp(hash, breakpoint->script_hash) == 0;
    }
    CLEANUP(memory_release) char *url = script_url_of(script);
    if (!breakpoint->url_pattern)
        return breakpoint->url && strcmp(url, breakpoint->url) == 0;
    CLEANUP(text_free) Text text = lossless_decode(url);
    return pattern_matches(breakpoint->url_pattern, text);
}

// Nowhere if the script has no place for it.
static CodePlace place_in_script(Vm *vm, Breakpoint *breakpoint, Script *script)
{
    ScriptInfo info = script_info(script);
    uint32_t offset = script_offset_of(script, breakpoint->position);
    if (breakpoint->position.line > script_position_of(script, info.source.length).line ||
        !debug_add_breakpoint(vm, script, &offset))
        return (CodePlace){0};
    VECTOR_PUSH(&breakpoint->places, (ScriptOffset){info.id, offset});
    return (CodePlace){script, offset};
}

void breakpoints_resolve(Client *client, Script *script)
{
    const DebuggerState *state = debugger_state(client);
    for (size_t index = 0; index < state->breakpoints.count; index++) {
        Breakpoint *breakpoint = state->breakpoints.items[index];
        CodePlace place =
            is_for_script(breakpoint, script) ? place_in_script(client_vm(client), breakpoint, script) : (CodePlace){0};
        if (!place.script)
            continue;
        JsonWriter event = client_begin_event("Debugger.breakpointResolved");
        json_string(&event, "breakpointId", breakpoint->id);
        location_write(&event, "location", place);
        client_send(client, &event);
    }
}

static void breakpoint_free(Vm *vm, Breakpoint *breakpoint)
{
    VECTOR_FOR_EACH (place, &breakpoint->places)
        debug_remove_breakpoint(vm, script_with_id(vm, place->script_id), place->offset);
    VECTOR_FREE(&breakpoint->places);
    pattern_free(breakpoint->url_pattern);
    free(breakpoint->script_hash);
    free(breakpoint->url);
    free(breakpoint->condition);
    free(breakpoint->id);
    free(breakpoint);
}

void breakpoints_clear(Client *client)
{
    DebuggerState *state = debugger_state(client);
    VECTOR_FOR_EACH (breakpoint, &state->breakpoints)
        breakpoint_free(client_vm(client), *breakpoint);
    VECTOR_FREE(&state->breakpoints);
}

static Breakpoint **find_breakpoint(Client *client, const char *id)
{
    VECTOR_FOR_EACH (breakpoint, &debugger_state(client)->breakpoints) {
        if (strcmp((*breakpoint)->id, id) == 0)
            return breakpoint;
    }
    return NULL;
}

static bool lies_at(const Breakpoint *breakpoint, CodePlace place)
{
    VECTOR_FOR_EACH (own, &breakpoint->places) {
        if (own->offset == place.offset && own->script_id == script_info(place.script).id)
            return true;
    }
    return false;
}

static Value run_condition(Vm *vm, void *source)
{
    return evaluate_on_frame(vm, debug_next_frame(vm, NULL), *(Text *)source);
}

static bool condition_holds(Vm *vm, const char *condition)
{
    CLEANUP(text_free) Text source = lossless_decode(condition);
    Outcome outcome = evaluation_run(vm, &(EvaluationRules){0}, run_condition, &source);
    return outcome.kind == OUTCOME_RETURNED && inspect_is_truthy(outcome.value);
}

bool breakpoints_hit(Client *client, CodePlace place, JsonWriter *ids)
{
    const DebuggerState *state = debugger_state(client);
    bool is_hit = false;
    for (size_t index = 0; index < state->breakpoints.count; index++) {
        const Breakpoint *breakpoint = state->breakpoints.items[index];
        if (!lies_at(breakpoint, place))
            continue;
        // Commands are served while a condition runs, and one may remove the breakpoint.
        CLEANUP(memory_release) char *id = memory_copy_string(breakpoint->id);
        if (breakpoint->condition && !condition_holds(client_vm(client), breakpoint->condition))
            continue;
        json_string(ids, NULL, id);
        is_hit = true;
    }
    return is_hit;
}

static char *copy_unless_empty(const char *string)
{
    return string && *string ? memory_copy_string(string) : NULL;
}

// The id is V8's: a number for the way in which it chooses scripts, the position, and the choice.
static Reply add_breakpoint(Client *client, const cJSON *parameters, const cJSON *location, int way,
                            const char *selector, Breakpoint **added)
{
    TextPosition position = position_read(location);
    CLEANUP(buffer_free) Buffer id = {0};
    buffer_format(&id, "%d:%u:%u:%s", way, position.line, position.column, selector);
    Reply reply = debugger_require_enabled(client);
    if (reply.code)
        return reply;
    if (find_breakpoint(client, buffer_string(&id)))
        return reply_error("Breakpoint at specified location already exists.");
    *added = NEW(Breakpoint);
    **added = (Breakpoint){buffer_take(&id), copy_unless_empty(json_get_string(parameters, "condition")), position};
    VECTOR_PUSH(&debugger_state(client)->breakpoints, *added);
    return REPLY_OK;
}

static Reply retract_last(Client *client, const char *message)
{
    breakpoint_free(client_vm(client), VECTOR_POP(&debugger_state(client)->breakpoints));
    return reply_error(message);
}

enum { BY_URL = 1, BY_URL_PATTERN, BY_HASH, BY_SCRIPT_ID };

static Reply set_breakpoint_by_url(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    const char *url = json_get_string(parameters, "url");
    const char *pattern = json_get_string(parameters, "urlRegex");
    const char *hash = json_get_string(parameters, "scriptHash");
    if (!!url + !!pattern + !!hash != 1)
        return reply_error("Either url or urlRegex or scriptHash must be specified.");
    Breakpoint *breakpoint = NULL;
    Reply reply = url       ? add_breakpoint(client, parameters, parameters, BY_URL, url, &breakpoint)
                  : pattern ? add_breakpoint(client, parameters, parameters, BY_URL_PATTERN, pattern, &breakpoint)
                            : add_breakpoint(client, parameters, parameters, BY_HASH, hash, &breakpoint);
    if (reply.code)
        return reply;
    breakpoint->url = copy_unless_empty(url);
    breakpoint->script_hash = copy_unless_empty(hash);
    if (pattern) {
        CLEANUP(text_free) Text source = lossless_decode(pattern);
        breakpoint->url_pattern = pattern_new(vm, source, false);
        if (!breakpoint->url_pattern)
            return retract_last(client, "Invalid regular expression in urlRegex");
    }

    json_string(result, "breakpointId", breakpoint->id);
    json_begin_array(result, "locations");
    for (Script *script = script_after(vm, 0); script; script = script_after(vm, script_info(script).id)) {
        CodePlace place = is_for_script(breakpoint, script) ? place_in_script(vm, breakpoint, script) : (CodePlace){0};
        if (place.script)
            location_write(result, NULL, place);
    }
    json_end_array(result);
    return REPLY_OK;
}

static Reply set_breakpoint(Client *client, const cJSON *parameters, JsonWriter *result)
{
    const cJSON *location = json_get(parameters, "location");
    Breakpoint *breakpoint = NULL;
    Reply reply =
        add_breakpoint(client, parameters, location, BY_SCRIPT_ID, json_get_string(location, "scriptId"), &breakpoint);
    if (reply.code)
        return reply;
    Script *script = script_read(client_vm(client), location);
    CodePlace place = script ? place_in_script(client_vm(client), breakpoint, script) : (CodePlace){0};
    if (!place.script)
        return retract_last(client, "Could not resolve breakpoint");
    json_string(result, "breakpointId", breakpoint->id);
    location_write(result, "actualLocation", place);
    return REPLY_OK;
}

static Reply remove_breakpoint(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Breakpoint **found = find_breakpoint(client, json_get_string(parameters, "breakpointId"));
    if (found) {
        breakpoint_free(client_vm(client), *found);
        *found = VECTOR_POP(&debugger_state(client)->breakpoints);
    }
    return debugger_require_enabled(client);
}

static void write_possible_breakpoint(JsonWriter *writer, Script *script, BreakPoint point)
{
    static const char *const types[] = {
        [POINT_CALL] = "call", [POINT_RETURN] = "return", [POINT_DEBUGGER] = "debuggerStatement"};
    json_begin_object(writer, NULL);
    script_write_id(writer, "scriptId", script);
    position_write_members(writer, (CodePlace){script, point.offset});
    if (types[point.kind])
        json_string(writer, "type", types[point.kind]);
    json_end_object(writer);
}

static Reply get_possible_breakpoints(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    const cJSON *start = json_get(parameters, "start");
    const cJSON *end = json_get(parameters, "end");
    Script *script = script_read(vm, start);
    if (!script)
        return reply_error("Script not found");
    if (end && script_read(vm, end) != script)
        return reply_error("Locations should contain the same scriptId");

    size_t count = 0;
    CLEANUP(memory_release)
    BreakPoint *points = debug_possible_breakpoints(vm, script, script_offset_of(script, position_read(start)),
                                                    end ? script_offset_of(script, position_read(end)) : UINT32_MAX,
                                                    json_get_boolean(parameters, "restrictToFunction"), &count);
    json_begin_array(result, "locations");
    for (size_t index = 0; index < MINIMUM(count, POSSIBLE_BREAKPOINT_LIMIT); index++)
        write_possible_breakpoint(result, script, points[index]);
    json_end_array(result);
    return REPLY_OK;
}

static const Command commands[] = {
    {"Debugger.setBreakpointByUrl", set_breakpoint_by_url},
    {"Debugger.setBreakpoint", set_breakpoint},
    {"Debugger.removeBreakpoint", remove_breakpoint},
    {"Debugger.getPossibleBreakpoints", get_possible_breakpoints},
    COMMAND_END,
};

const Domain breakpoints_domain = {commands};
