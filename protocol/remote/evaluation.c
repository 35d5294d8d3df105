#include "protocol/remote/evaluation.h"

#include "protocol/remote/location.h"

enum { PENDING_LIMIT = 100000 };

// How a request wants its answer. It outlives its client if the promise that it waits for does.
typedef struct Answer {
    Client *client; // NULL once that has left.
    int request_id;
    char *group;
    bool by_value;
    bool with_preview;
    bool is_console_await; // The promise is not the code's own, but stands for its top-level await.
    bool promise_is_gone;
    EvaluationRules rules;
    struct Answer *next;
    struct Answer **link;
} Answer;

typedef struct {
    Answer *pending;
    size_t pending_count;
    Value last_result; // For `$_`. Retained, or VALUE_EMPTY.
} EvaluationState;

static EvaluationState *state_of(Client *client)
{
    return client_state(client, &evaluation_domain);
}

uint64_t exception_details_write(const Mirror *mirror, JsonWriter *writer, const ExceptionReport *report)
{
    Inspector *inspector = mirror->client->inspector;
    const CallTrace *trace = call_trace_of_error(inspector->vm, report->exception);
    CodePlace place = report->thrown_at;
    if (!place.script && trace && call_trace_length(trace))
        place = call_trace_frame(trace, 0);

    json_begin_object(writer, "exceptionDetails");
    json_integer(writer, "exceptionId", report->id ? report->id : ++inspector->last_exception_id);
    json_string(writer, "text", report->text);
    if (place.script) {
        position_write_members(writer, place);
        script_write_id(writer, "scriptId", place.script);
        script_write_url(writer, "url", place.script);
    } else {
        json_integer(writer, "lineNumber", 0);
        json_integer(writer, "columnNumber", 0);
    }
    stack_trace_write(writer, "stackTrace", trace);
    uint64_t id = remote_write(mirror, writer, "exception", report->exception);
    json_integer(writer, "executionContextId", CONTEXT_ID);
    json_end_object(writer);
    return id;
}

Reply evaluation_check_context(Client *client, const cJSON *parameters)
{
    const char *unique_id = json_get_string(parameters, "uniqueContextId");
    int id = json_get_integer(parameters, "contextId", json_get_integer(parameters, "executionContextId", CONTEXT_ID));
    if (unique_id && strcmp(unique_id, client->inspector->unique_id) != 0)
        return (Reply){ERROR_INVALID_PARAMETERS, "uniqueContextId not found"};
    if (id != CONTEXT_ID)
        return reply_error("Cannot find context with specified id");
    return client->inspector->has_ended ? reply_error("Cannot find default execution context") : REPLY_OK;
}

static void remember_result(Client *client, Value value)
{
    EvaluationState *state = state_of(client);
    if (value != VALUE_EMPTY)
        vm_retain(client_vm(client), value);
    if (state->last_result != VALUE_EMPTY)
        vm_release(client_vm(client), state->last_result);
    state->last_result = value;
}

typedef struct {
    Client *client;
    JsonWriter *writer;
    Value value;
    Reply failure;
} CopyRequest;

static Value run_copy(Vm *vm, void *context)
{
    CopyRequest *request = context;
    return remote_write_by_value(request->client, request->writer, "result", request->value, &request->failure);
}

static Reply write_outcome(const Answer *answer, JsonWriter *writer, Outcome outcome, const char *exception_text)
{
    Client *client = answer->client;
    Mirror mirror = {client, answer->group, answer->with_preview};
    if (outcome.kind == OUTCOME_RETURNED && answer->group && strcmp(answer->group, "console") == 0)
        remember_result(client, outcome.value);
    if (outcome.kind == OUTCOME_RETURNED && answer->by_value) {
        JsonMark mark = json_mark(writer);
        CopyRequest request = {client, writer, outcome.value};
        outcome = evaluation_run(client_vm(client), &answer->rules, run_copy, &request);
        if (outcome.kind == OUTCOME_RETURNED)
            return request.failure;
        json_rewind(writer, mark);
    }
    if (outcome.kind == OUTCOME_TERMINATED)
        return reply_error("Execution was terminated");
    remote_write(&mirror, writer, "result", outcome.value);
    if (outcome.kind == OUTCOME_THREW)
        exception_details_write(&mirror, writer,
                                &(ExceptionReport){0, exception_text, outcome.value, outcome.thrown_at});
    return REPLY_OK;
}

static void unlist(Answer *answer)
{
    state_of(answer->client)->pending_count--;
    *answer->link = answer->next;
    if (answer->next)
        answer->next->link = answer->link;
}

static void answer_free(Answer *answer)
{
    free(answer->group);
    free(answer);
}

// No reply may be sent during a collection, so a client's answer waits for abandon_pending.
static void on_collected(void *context)
{
    Answer *answer = context;
    answer->promise_is_gone = true;
    if (!answer->client)
        answer_free(answer);
}

static void on_settled(void *context, Value value, bool is_rejected)
{
    Answer *answer = context;
    Client *client = client_hold(answer->client);
    if (client) {
        unlist(answer);
        Outcome outcome = {is_rejected ? OUTCOME_THREW : OUTCOME_RETURNED, value};
        CLEANUP(json_writer_free) JsonWriter writer = client_begin_reply(answer->request_id);
        Reply reply =
            write_outcome(answer, &writer, outcome, answer->is_console_await ? "Uncaught" : "Uncaught (in promise)");
        client_send_reply(client, answer->request_id, reply, &writer);
        client_release(client);
    }
    answer_free(answer);
}

static Reply answer_when_settled(const Answer *wanted, Value promise)
{
    EvaluationState *state = state_of(wanted->client);
    if (state->pending_count == PENDING_LIMIT)
        return reply_error("Too many promises are being awaited");
    Answer *answer = memory_copy(wanted, sizeof *wanted);
    answer->group = wanted->group ? memory_copy_string(wanted->group) : NULL;
    answer->link = &state->pending;
    answer->next = state->pending;
    if (answer->next)
        answer->next->link = &answer->next;
    state->pending = answer;
    state->pending_count++;
    inspect_when_settled(client_vm(answer->client), promise, on_settled, on_collected, answer);
    return REPLY_DEFERRED;
}

static EvaluationRules rules_of(const cJSON *parameters)
{
    const double shortest_timeout = 0.01; // A client's zero means no time at all, and the runtime's means no limit.
    double timeout = json_get_number(parameters, "timeout", -1);
    return (EvaluationRules){
        .forbids_side_effects = json_get_boolean(parameters, "throwOnSideEffect"),
        .never_stops = json_get_boolean(parameters, "disableBreaks"),
        .ignores_exceptions = json_get_boolean(parameters, "silent"),
        .timeout_milliseconds = timeout < 0 ? 0 : MAXIMUM(timeout, shortest_timeout),
    };
}

Reply evaluation_answer(Client *client, const cJSON *parameters, JsonWriter *result, const Evaluation *evaluation)
{
    Reply reply = evaluation_check_context(client, parameters);
    if (reply.code)
        return reply;
    const char *given_group = json_get_string(parameters, "objectGroup");
    const char *chosen_group = given_group ? given_group : evaluation->default_group;
    // A copy, because the code may run long enough for the client to release the default's owner.
    CLEANUP(memory_release) char *group = chosen_group ? memory_copy_string(chosen_group) : NULL;
    Answer answer = {client,
                     client_request_id(client),
                     group,
                     json_get_boolean(parameters, "returnByValue"),
                     json_get_boolean(parameters, "generatePreview"),
                     .rules = rules_of(parameters)};

    EvaluationRules rules = answer.rules;
    if (json_get_boolean(parameters, "includeCommandLineAPI"))
        rules.helpers = command_line_api_new(client, state_of(client)->last_result);
    Outcome outcome = evaluation_run(client_vm(client), &rules, evaluation->run, evaluation->context);

    answer.is_console_await = evaluation->is_console_pending && *evaluation->is_console_pending;
    bool awaits = evaluation->always_awaits || json_get_boolean(parameters, "awaitPromise") || answer.is_console_await;
    if (awaits && !evaluation->never_awaits && outcome.kind == OUTCOME_RETURNED)
        reply = answer_when_settled(&answer, outcome.value);
    else
        reply = write_outcome(&answer, result, outcome, "Uncaught");
    inspector_run_pending(client->inspector);
    return reply;
}

static void abandon_pending(Client *client)
{
    for (EvaluationState *state = state_of(client); state->pending;) {
        Answer *answer = state->pending;
        unlist(answer);
        int request_id = answer->request_id;
        answer->client = NULL;
        if (answer->promise_is_gone)
            answer_free(answer);
        client_send_error(client, request_id, reply_error("Execution context was destroyed."));
    }
    remember_result(client, VALUE_EMPTY);
}

const Domain evaluation_domain = {NULL, sizeof(EvaluationState), .program_ended = abandon_pending,
                                  .detach = abandon_pending};
