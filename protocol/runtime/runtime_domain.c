// The commands of the Runtime domain that run code or ask about the engine, and the HeapProfiler's.
#include "protocol/domains.h"
#include "protocol/remote/evaluation.h"
#include "protocol/remote/location.h"
#include "protocol/remote/object_table.h"
#include "runtime/base/hash_map.h"
#include "runtime/include/heap_snapshot.h"

typedef struct {
    HashMap compiled; // A script's id to its retained function, until it is run.
} RuntimeState;

static HashMap *compiled_scripts(Client *client)
{
    return &((RuntimeState *)client_state(client, &runtime_domain))->compiled;
}

typedef struct {
    Text source;
    bool is_for_console;
    bool is_pending;
} SourceRequest;

static Value run_source(Vm *vm, void *context)
{
    SourceRequest *request = context;
    if (request->is_for_console)
        return evaluate_console_source(vm, request->source, &request->is_pending);
    return evaluate_source(vm, request->source);
}

static Reply evaluate(Client *client, const cJSON *parameters, JsonWriter *result)
{
    CLEANUP(text_free) Text source = lossless_decode(json_get_string(parameters, "expression"));
    SourceRequest request = {source, json_get_boolean(parameters, "replMode")};
    return evaluation_answer(client, parameters, result,
                             &(Evaluation){run_source, &request, .is_console_pending = &request.is_pending});
}

typedef struct {
    Value function;
    Value receiver;
    Value arguments;
} CallRequest;

static Value run_call(Vm *vm, void *context)
{
    const CallRequest *request = context;
    return evaluate_call(vm, request->function, request->receiver, request->arguments);
}

static Reply read_arguments(Client *client, const cJSON *list, Value array)
{
    const cJSON *argument = NULL;
    cJSON_ArrayForEach (argument, list) {
        Value value = VALUE_UNDEFINED;
        Reply reply = remote_read_argument(client, argument, &value);
        if (reply.code)
            return reply;
        make_element(client_vm(client), array, value);
    }
    return REPLY_OK;
}

typedef struct {
    CallRequest call;
    Text declaration;
} DeclaredCall;

static Value run_declared_call(Vm *vm, void *context)
{
    DeclaredCall *request = context;
    request->call.function = TRY(evaluate_source(vm, request->declaration));
    return inspect_kind(request->call.function) == KIND_FUNCTION ? run_call(vm, &request->call) : VALUE_UNDEFINED;
}

static Reply call_function_on(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    const char *id = json_get_string(parameters, "objectId");
    if (!id && !json_get(parameters, "executionContextId"))
        return (Reply){ERROR_INVALID_PARAMETERS, "Either ObjectId or executionContextId must be specified"};

    CLEANUP(buffer_free) Buffer expression = {0};
    buffer_format(&expression, "(%s\n)", json_get_string(parameters, "functionDeclaration"));
    CLEANUP(text_free) Text declaration = lossless_decode(buffer_string(&expression));
    DeclaredCall request = {{VALUE_EMPTY, inspect_global(vm), make_array(vm)}, declaration};
    Evaluation evaluation = {run_declared_call, &request};
    Reply reply = id ? object_table_find(client, id, &request.call.receiver, &evaluation.default_group) : REPLY_OK;
    if (!reply.code)
        reply = read_arguments(client, json_get(parameters, "arguments"), request.call.arguments);
    if (!reply.code)
        reply = evaluation_answer(client, parameters, result, &evaluation);
    if (!reply.deferred && request.call.function != VALUE_EMPTY && inspect_kind(request.call.function) != KIND_FUNCTION)
        return reply_error("Given expression does not evaluate to a function");
    return reply;
}

static Value give_value(Vm *vm, void *context)
{
    return *(Value *)context;
}

// The value of an id, if it has that subtype.
static Reply find_of_subtype(Client *client, const char *id, const char *subtype, Value *value, const char **group)
{
    Reply reply = object_table_find(client, id, value, group);
    const char *actual = reply.code ? NULL : inspect_subtype(*value);
    if (!reply.code && (!actual || strcmp(actual, subtype) != 0))
        return reply_error_format("Could not find %s with given id", subtype);
    return reply;
}

static Reply await_promise(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Value promise = VALUE_UNDEFINED;
    Evaluation evaluation = {give_value, &promise, .always_awaits = true};
    const char *id = json_get_string(parameters, "promiseObjectId");
    Reply reply = find_of_subtype(client, id, "promise", &promise, &evaluation.default_group);
    return reply.code ? reply : evaluation_answer(client, parameters, result, &evaluation);
}

static Reply get_exception_details(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Mirror mirror = {client};
    ExceptionReport report = {.text = "Uncaught"};
    const char *id = json_get_string(parameters, "errorObjectId");
    Reply reply = find_of_subtype(client, id, "error", &report.exception, &mirror.group);
    if (!reply.code)
        exception_details_write(&mirror, result, &report);
    return reply;
}

typedef struct {
    Text source;
    Text url;
    bool persists;
} CompileRequest;

static Value run_compile(Vm *vm, void *context)
{
    const CompileRequest *request = context;
    return evaluate_compile(vm, request->source, request->url, request->persists);
}

static Reply compile_script(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Reply reply = evaluation_check_context(client, parameters);
    if (reply.code)
        return reply;
    CLEANUP(text_free) Text source = lossless_decode(json_get_string(parameters, "expression"));
    CLEANUP(text_free) Text url = lossless_decode(json_get_string(parameters, "sourceURL"));
    CompileRequest request = {source, url, json_get_boolean(parameters, "persistScript")};
    Outcome outcome = evaluation_run(client_vm(client), &(EvaluationRules){0}, run_compile, &request);
    if (outcome.kind != OUTCOME_RETURNED) {
        exception_details_write(&(Mirror){client, "console"}, result,
                                &(ExceptionReport){0, "Uncaught", outcome.value, outcome.thrown_at});
    } else if (request.persists) {
        Script *script = function_place(outcome.value).script;
        hash_map_insert(compiled_scripts(client), script_info(script).id)->number = outcome.value;
        vm_retain(client_vm(client), outcome.value);
        script_write_id(result, "scriptId", script);
    }
    return REPLY_OK;
}

static Reply run_script(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    Script *script = script_read(vm, parameters);
    const HashEntry *entry = script ? hash_map_find(compiled_scripts(client), script_info(script).id) : NULL;
    if (!entry)
        return reply_error("No script with given id");
    CallRequest request = {entry->number, inspect_global(vm), make_array(vm)};
    hash_map_remove(compiled_scripts(client), entry->key);
    vm_release(vm, request.function);
    return evaluation_answer(client, parameters, result, &(Evaluation){run_call, &request});
}

static Reply global_lexical_scope_names(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Value names = inspect_global_lexical_names(client_vm(client));
    uint32_t count = 0;
    inspect_is_array(names, &count);
    json_begin_array(result, "names");
    for (uint32_t index = 0; index < count; index++)
        json_text(result, NULL, inspect_description(client_vm(client), inspect_element(names, index)));
    json_end_array(result);
    return evaluation_check_context(client, parameters);
}

static Reply terminate_execution(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Inspector *inspector = client->inspector;
    inspector->wants_termination = vm_is_running(inspector->vm) && !inspector->has_ended;
    return REPLY_OK;
}

static Reply run_if_waiting_for_debugger(Client *client, const cJSON *parameters, JsonWriter *result)
{
    client->inspector->is_waiting_for_client = false;
    return REPLY_OK;
}

static Reply get_isolate_id(Client *client, const cJSON *parameters, JsonWriter *result)
{
    json_string(result, "id", client->inspector->unique_id);
    return REPLY_OK;
}

static Reply get_heap_usage(Client *client, const cJSON *parameters, JsonWriter *result)
{
    json_integer(result, "usedSize", (int64_t)vm_heap_used(client_vm(client)));
    json_integer(result, "totalSize", (int64_t)vm_heap_size(client_vm(client)));
    return REPLY_OK;
}

static Reply collect_garbage(Client *client, const cJSON *parameters, JsonWriter *result)
{
    vm_collect_garbage(client_vm(client));
    return REPLY_OK;
}

static Reply take_heap_snapshot(Client *client, const cJSON *parameters, JsonWriter *result)
{
    enum { CHUNK_SIZE = 100 << 10 };
    CLEANUP(buffer_free) Buffer snapshot = {0};
    heap_snapshot_write(client_vm(client), &snapshot);
    for (size_t start = 0, end = 0; start < snapshot.size; start = end) {
        end = MINIMUM(start + CHUNK_SIZE, snapshot.size);
        while (end < snapshot.size && (snapshot.bytes[end] & 0xC0) == 0x80) // A chunk holds whole characters.
            end++;
        JsonWriter event = client_begin_event("HeapProfiler.addHeapSnapshotChunk");
        json_format(&event, "chunk", "%.*s", (int)(end - start), snapshot.bytes + start);
        client_send(client, &event);
    }
    return REPLY_OK;
}

static void detach(Client *client)
{
    HASH_MAP_FOR_EACH (entry, compiled_scripts(client))
        vm_release(client_vm(client), entry->number);
    hash_map_free(compiled_scripts(client));
}

static const Command commands[] = {
    {"Runtime.evaluate", evaluate},
    {"Runtime.callFunctionOn", call_function_on},
    {"Runtime.awaitPromise", await_promise},
    {"Runtime.getExceptionDetails", get_exception_details},
    {"Runtime.compileScript", compile_script},
    {"Runtime.runScript", run_script},
    {"Runtime.globalLexicalScopeNames", global_lexical_scope_names},
    {"Runtime.terminateExecution", terminate_execution},
    {"Runtime.runIfWaitingForDebugger", run_if_waiting_for_debugger},
    {"Runtime.getIsolateId", get_isolate_id},
    {"Runtime.getHeapUsage", get_heap_usage},
    {"HeapProfiler.enable", command_accept},
    {"HeapProfiler.disable", command_accept},
    {"HeapProfiler.collectGarbage", collect_garbage},
    {"HeapProfiler.takeHeapSnapshot", take_heap_snapshot},
    COMMAND_END,
};

const Domain runtime_domain = {commands, sizeof(RuntimeState), .detach = detach};
