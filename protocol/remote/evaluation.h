// evaluation.h: what all the commands that run a client's code have in common: the parameters that
// say how to run it and how to answer, and the answer itself.
#pragma once

#include "protocol/remote/remote_object.h"
#include "runtime/include/evaluate.h"

extern const Domain evaluation_domain;

typedef struct {
    Value (*run)(Vm *vm, void *context);
    void *context;
    const char *default_group; // For a request without `objectGroup`. May be NULL.
    bool always_awaits;
    bool never_awaits;              // No promise settles during a pause.
    const bool *is_console_pending; // See evaluate_console_source. May be NULL.
} Evaluation;

// Runs it under the request's `throwOnSideEffect`, `timeout`, `silent`, `disableBreaks` and
// `includeCommandLineAPI`, and answers by its `awaitPromise`, `returnByValue`, `generatePreview` and `objectGroup`.
Reply evaluation_answer(Client *client, const cJSON *parameters, JsonWriter *result, const Evaluation *evaluation);

// An error if the request names another context, or the program has ended.
Reply evaluation_check_context(Client *client, const cJSON *parameters);

typedef struct {
    int id; // Zero asks for a new one.
    const char *text;
    Value exception;
    CodePlace thrown_at; // Or nowhere: then where the error was made.
} ExceptionReport;

// Writes `exceptionDetails`. Returns the id that it gave the exception, as remote_write does.
uint64_t exception_details_write(const Mirror *mirror, JsonWriter *writer, const ExceptionReport *report);

// command_line_api.c: the object of helpers for one evaluation.
Value command_line_api_new(Client *client, Value last_result);
