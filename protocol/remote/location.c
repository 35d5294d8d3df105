#include "protocol/remote/location.h"

#include "runtime/base/paths.h"

char *script_url_of(Script *script)
{
    ScriptInfo info = script_info(script);
    CLEANUP(buffer_free) Buffer name = {0};
    lossless_append(&name, info.source_url.length ? info.source_url : info.name);
    bool is_path = !info.source_url.length && *buffer_string(&name) == '/';
    return is_path ? path_to_url(name.bytes) : buffer_take(&name);
}

void script_write_id(JsonWriter *writer, const char *key, Script *script)
{
    json_format(writer, key, "%u", script ? script_info(script).id : 0);
}

void script_write_url(JsonWriter *writer, const char *key, Script *script)
{
    CLEANUP(memory_release) char *url = script ? script_url_of(script) : NULL;
    json_string(writer, key, url ? url : "");
}

Script *script_read(Vm *vm, const cJSON *object)
{
    char *end = NULL;
    unsigned long long id = strtoull(json_get_string(object, "scriptId"), &end, 10);
    return *end || id > UINT32_MAX ? NULL : script_with_id(vm, (uint32_t)id);
}

TextPosition position_read(const cJSON *object)
{
    int line = json_get_integer(object, "lineNumber", 0);
    int column = json_get_integer(object, "columnNumber", 0);
    return (TextPosition){MAXIMUM(line, 0), MAXIMUM(column, 0)};
}

void position_write_members(JsonWriter *writer, CodePlace place)
{
    TextPosition position = place.script ? script_position_of(place.script, place.offset) : (TextPosition){0};
    json_integer(writer, "lineNumber", place.script ? (int64_t)position.line : -1);
    json_integer(writer, "columnNumber", place.script ? (int64_t)position.column : -1);
}

void location_write(JsonWriter *writer, const char *key, CodePlace place)
{
    json_begin_object(writer, key);
    script_write_id(writer, "scriptId", place.script);
    position_write_members(writer, place);
    json_end_object(writer);
}

void call_frame_write(JsonWriter *writer, const char *key, CodePlace place)
{
    json_begin_object(writer, key);
    json_text(writer, "functionName", place.function_name);
    script_write_id(writer, "scriptId", place.script);
    script_write_url(writer, "url", place.script);
    position_write_members(writer, place);
    json_end_object(writer);
}

void stack_trace_write(JsonWriter *writer, const char *key, const CallTrace *trace)
{
    if (!trace || (!call_trace_length(trace) && !call_trace_parent(trace)))
        return;
    json_begin_object(writer, key);
    if (call_trace_description(trace).length)
        json_text(writer, "description", call_trace_description(trace));
    json_begin_array(writer, "callFrames");
    for (uint32_t index = 0; index < call_trace_length(trace); index++)
        call_frame_write(writer, NULL, call_trace_frame(trace, index));
    json_end_array(writer);
    stack_trace_write(writer, "parent", call_trace_parent(trace));
    json_end_object(writer);
}
