// The code that a client does not want to stop in.
#include "protocol/debugger/debugger.h"
#include "protocol/domains.h"
#include "protocol/remote/location.h"

bool ranges_hold(const RangeList *ranges, CodePlace place)
{
    VECTOR_FOR_EACH (range, ranges) {
        if (range->start <= place.offset && place.offset < range->end &&
            range->script_id == script_info(place.script).id)
            return true;
    }
    return false;
}

static bool matches_a_pattern(const DebuggerState *state, Script *script)
{
    CLEANUP(memory_release) char *url = script_url_of(script);
    CLEANUP(text_free) Text text = lossless_decode(url);
    VECTOR_FOR_EACH (pattern, &state->blackbox_patterns) {
        if (text.length && pattern_matches(*pattern, text))
            return true;
    }
    return false;
}

bool blackbox_holds(Client *client, CodePlace place)
{
    enum { UNKNOWN, SHOWN, HIDDEN };
    DebuggerState *state = debugger_state(client);
    if (state->blackbox_patterns.count) {
        HashEntry *verdict = hash_map_insert(&state->blackbox_verdicts, script_info(place.script).id);
        if (verdict->number == UNKNOWN)
            verdict->number = matches_a_pattern(state, place.script) ? HIDDEN : SHOWN;
        if (verdict->number == HIDDEN)
            return true;
    }
    return ranges_hold(&state->blackboxed_ranges, place);
}

static void clear_patterns(DebuggerState *state)
{
    VECTOR_FOR_EACH (pattern, &state->blackbox_patterns)
        pattern_free(*pattern);
    VECTOR_FREE(&state->blackbox_patterns);
    hash_map_free(&state->blackbox_verdicts);
}

void blackbox_clear(DebuggerState *state)
{
    clear_patterns(state);
    VECTOR_FREE(&state->blackboxed_ranges);
}

static Reply set_blackbox_patterns(Client *client, const cJSON *parameters, JsonWriter *result)
{
    DebuggerState fresh = {0};
    const cJSON *source = NULL;
    cJSON_ArrayForEach (source, json_get(parameters, "patterns")) {
        CLEANUP(text_free) Text text = lossless_decode(source->valuestring);
        VECTOR_PUSH(&fresh.blackbox_patterns, pattern_new(client_vm(client), text, false));
        if (!VECTOR_LAST(&fresh.blackbox_patterns)) {
            clear_patterns(&fresh);
            return reply_error_format("Pattern parser error: %.200s", source->valuestring);
        }
    }
    clear_patterns(debugger_state(client));
    debugger_state(client)->blackbox_patterns = fresh.blackbox_patterns;
    return REPLY_OK;
}

// The positions alternate: the start of a hidden range, its end, the next start.
static Reply set_blackboxed_ranges(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Script *script = script_read(client_vm(client), parameters);
    if (!script)
        return reply_error("No script with passed id.");
    RangeList *ranges = &debugger_state(client)->blackboxed_ranges;
    uint32_t id = script_info(script).id;
    size_t kept = 0;
    VECTOR_FOR_EACH (range, ranges) {
        if (range->script_id != id)
            ranges->items[kept++] = *range;
    }
    ranges->count = kept;

    bool is_inside = false;
    const cJSON *position = NULL;
    cJSON_ArrayForEach (position, json_get(parameters, "positions")) {
        uint32_t offset = script_offset_of(script, position_read(position));
        if (is_inside)
            VECTOR_LAST(ranges).end = offset;
        else
            VECTOR_PUSH(ranges, (ScriptRange){id, offset, UINT32_MAX});
        is_inside = !is_inside;
    }
    return REPLY_OK;
}

static const Command commands[] = {
    {"Debugger.setBlackboxPatterns", set_blackbox_patterns},
    {"Debugger.setBlackboxedRanges", set_blackboxed_ranges},
    COMMAND_END,
};

const Domain blackbox_domain = {commands};
