// The frames of a pause, their scopes, and the commands that act on one.
#include "protocol/debugger/debugger.h"
#include "protocol/domains.h"
#include "protocol/feedback/observed_types.h"
#include "protocol/remote/evaluation.h"
#include "protocol/remote/location.h"

enum { FRAME_LIMIT = 1000 };

typedef struct {
    Mirror mirror;
    JsonWriter *writer;
    ObservedTypes observed;
} ScopeListing;

static bool write_scope(const ScopeInfo *scope, void *context)
{
    const ScopeListing *listing = context;
    JsonWriter *writer = listing->writer;
    json_begin_object(writer, NULL);
    json_string(writer, "type", scope->type);
    remote_write(&listing->mirror, writer, "object", scope->object);
    if (scope->start.function_name.length)
        json_text(writer, "name", scope->start.function_name);
    if (scope->start.script) {
        location_write(writer, "startLocation", scope->start);
        location_write(writer, "endLocation", (CodePlace){scope->start.script, scope->end});
    }
    json_end_object(writer);
    return true;
}

static void write_scope_chain(ScopeListing *listing, Frame *frame, Value function)
{
    Client *client = listing->mirror.client;
    json_begin_array(listing->writer, "scopeChain");
    debug_frame_scopes(client_vm(client), frame, write_scope, listing);
    // Last, so that the real scopes keep their numbers. Only a closure's name is shown by DevTools.
    Value types = observed_types_of(&listing->observed, function);
    if (!value_is_undefined(types))
        write_scope(&(ScopeInfo){"closure", types, {.function_name = text_from_ascii("Observed types")}}, listing);
    json_end_array(listing->writer);
}

void frames_write(Client *client, JsonWriter *writer)
{
    Vm *vm = client_vm(client);
    ScopeListing listing = {{client, backtrace_group}, writer, {client}};
    json_begin_array(writer, "callFrames");
    Frame *frame = NULL;
    for (unsigned index = 0; index < FRAME_LIMIT && (frame = debug_next_frame(vm, frame)); index++) {
        FrameInfo info = debug_frame_info(vm, frame);
        json_begin_object(writer, NULL);
        json_format(writer, "callFrameId", "%u.%u", client->inspector->debugger->pause_count, index);
        json_text(writer, "functionName", info.place.function_name);
        location_write(writer, "functionLocation", function_place(info.function));
        location_write(writer, "location", info.place);
        json_string(writer, "url", "");
        write_scope_chain(&listing, frame, info.function);
        remote_write(&listing.mirror, writer, "this", info.receiver);
        if (info.return_value != VALUE_EMPTY)
            remote_write(&listing.mirror, writer, "returnValue", info.return_value);
        json_end_object(writer);
    }
    json_end_array(writer);
    observed_types_free(&listing.observed);
}

size_t frames_count(Vm *vm)
{
    size_t count = 0;
    for (Frame *frame = NULL; (frame = debug_next_frame(vm, frame));)
        count++;
    return count;
}

static Reply find_frame(Client *client, const cJSON *parameters, Frame **frame)
{
    Reply reply = debugger_require_paused(client);
    if (reply.code)
        return reply;
    char *end = NULL;
    unsigned long pause = strtoul(json_get_string(parameters, "callFrameId"), &end, 10);
    bool has_dot = *end == '.';
    unsigned long index = strtoul(end + has_dot, &end, 10);
    if (!has_dot || *end)
        return reply_error("Invalid call frame id");
    *frame = pause == client->inspector->debugger->pause_count ? debug_next_frame(client_vm(client), NULL) : NULL;
    for (; *frame && index; index--)
        *frame = debug_next_frame(client_vm(client), *frame);
    return *frame ? REPLY_OK : reply_error("Could not find call frame with given id");
}

typedef struct {
    Frame *frame;
    Text source;
} FrameRequest;

static Value run_on_frame(Vm *vm, void *context)
{
    const FrameRequest *request = context;
    return evaluate_on_frame(vm, request->frame, request->source);
}

static Reply evaluate_on_call_frame(Client *client, const cJSON *parameters, JsonWriter *result)
{
    CLEANUP(text_free) Text source = lossless_decode(json_get_string(parameters, "expression"));
    FrameRequest request = {.source = source};
    Reply reply = find_frame(client, parameters, &request.frame);
    Evaluation evaluation = {run_on_frame, &request, .never_awaits = true};
    return reply.code ? reply : evaluation_answer(client, parameters, result, &evaluation);
}

typedef struct {
    int scopes_to_skip;
    ScopeInfo found;
} ScopeSearch;

static bool find_scope(const ScopeInfo *scope, void *context)
{
    ScopeSearch *search = context;
    if (search->scopes_to_skip-- == 0)
        search->found = *scope;
    return search->scopes_to_skip >= 0;
}

static Reply set_variable_value(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Frame *frame = NULL;
    Value value = VALUE_UNDEFINED;
    Reply reply = find_frame(client, parameters, &frame);
    if (!reply.code)
        reply = remote_read_argument(client, json_get(parameters, "newValue"), &value);
    if (reply.code)
        return reply;
    int number = json_get_integer(parameters, "scopeNumber", 0);
    ScopeSearch search = {number};
    if (number >= 0)
        debug_frame_scopes(client_vm(client), frame, find_scope, &search);
    if (!search.found.type)
        return reply_error("Could not find scope with given number");
    CLEANUP(text_free) Text name = lossless_decode(json_get_string(parameters, "variableName"));
    bool is_set = debug_set_variable(client_vm(client), &search.found, name, value);
    return is_set ? REPLY_OK : (Reply){ERROR_INTERNAL, "Internal error"};
}

static const Command commands[] = {
    {"Debugger.evaluateOnCallFrame", evaluate_on_call_frame},
    {"Debugger.setVariableValue", set_variable_value},
    COMMAND_END,
};

const Domain frames_domain = {commands};
