// Scripts and their text.
#include "protocol/debugger/debugger.h"
#include "protocol/domains.h"
#include "protocol/profile/profile.h"
#include "protocol/remote/location.h"

void debugger_announce_script(Client *client, Script *script)
{
    ScriptInfo info = script_info(script);
    TextPosition start = script_position_of(script, 0);
    TextPosition end = script_position_of(script, info.source.length);
    char hash[SHA256_TEXT_SIZE];
    profile_source_hash(info.source, hash);

    JsonWriter event = client_begin_event("Debugger.scriptParsed");
    script_write_id(&event, "scriptId", script);
    script_write_url(&event, "url", script);
    json_integer(&event, "startLine", start.line);
    json_integer(&event, "startColumn", start.column);
    json_integer(&event, "endLine", end.line);
    json_integer(&event, "endColumn", end.column);
    json_integer(&event, "executionContextId", CONTEXT_ID);
    json_string(&event, "hash", hash);
    json_text(&event, "sourceMapURL", info.source_mapping_url);
    json_boolean(&event, "hasSourceURL", info.source_url.length);
    json_boolean(&event, "isModule", info.is_module);
    json_integer(&event, "length", info.source.length);
    client_send(client, &event);
}

static Reply find_script(Client *client, const cJSON *parameters, Script **script)
{
    *script = script_read(client_vm(client), parameters);
    if (!*script && debugger_state(client)->is_enabled)
        return reply_error_format("No script for id: %.100s", json_get_string(parameters, "scriptId"));
    return debugger_require_enabled(client);
}

static Reply get_script_source(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Script *script = NULL;
    Reply reply = find_script(client, parameters, &script);
    if (!reply.code)
        json_text(result, "scriptSource", script_info(script).source);
    return reply;
}

static Pattern *pattern_of_query(Vm *vm, const cJSON *parameters)
{
    CLEANUP(buffer_free) Buffer source = {0};
    bool is_literal = !json_get_boolean(parameters, "isRegex");
    for (const char *next = json_get_string(parameters, "query"); *next; next++) {
        if (is_literal && strchr("[](){}+*.?^$|\\", *next))
            buffer_append_byte(&source, '\\');
        buffer_append_byte(&source, *next);
    }
    CLEANUP(text_free) Text text = lossless_decode(buffer_string(&source));
    return pattern_new(vm, text, !json_get_boolean(parameters, "caseSensitive"));
}

static Reply search_in_content(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Script *script = NULL;
    Reply reply = find_script(client, parameters, &script);
    if (reply.code)
        return reply;
    Pattern *pattern = pattern_of_query(client_vm(client), parameters);
    if (!pattern)
        return reply_error("Invalid regular expression");

    Text source = script_info(script).source;
    uint32_t last_line = script_position_of(script, source.length).line;
    json_begin_array(result, "result");
    for (uint32_t line = script_position_of(script, 0).line; line <= last_line; line++) {
        Text content = text_slice(source, script_offset_of(script, (TextPosition){line, 0}),
                                  script_offset_of(script, (TextPosition){line, UINT32_MAX}));
        if (!pattern_matches(pattern, content))
            continue;
        json_begin_object(result, NULL);
        json_integer(result, "lineNumber", line);
        json_text(result, "lineContent", content);
        json_end_object(result);
    }
    json_end_array(result);
    pattern_free(pattern);
    return REPLY_OK;
}

static const Command commands[] = {
    {"Debugger.getScriptSource", get_script_source},
    {"Debugger.searchInContent", search_in_content},
    COMMAND_END,
};

const Domain scripts_domain = {commands};
