// ECMA-262 27.6.3: an async generator serves its requests one at a time, in order.
#include "runtime/interpreter/async/async_trace.h"
#include "runtime/interpreter/iteration.h"
#include "runtime/object/error.h"
#include "runtime/object/vm.h"

typedef struct AsyncRequest {
    Record record;
    struct AsyncRequest *next;
    Promise *promise;
    Value value;
    ResumeMode mode;
} AsyncRequest;

static void request_trace(Vm *vm, void *cell)
{
    const AsyncRequest *request = cell;
    trace_cell(vm, request->next);
    trace_cell(vm, request->promise);
    trace_value(vm, request->value);
}

Promise *async_generator_next_promise(const Coroutine *generator)
{
    return generator->first_request ? generator->first_request->promise : NULL;
}

// AsyncGeneratorCompleteStep. It counts as running meanwhile: a `then` getter may ask for more.
static Value complete_request(Vm *vm, Coroutine *generator, Value outcome)
{
    if (vm->is_terminating)
        return VALUE_EXCEPTION;
    AsyncRequest *request = generator->first_request;
    CELL_SET(vm, generator, first_request, request->next);
    CoroutineState state = generator->state;
    generator->state = COROUTINE_RUNNING;
    Value result = VALUE_UNDEFINED;
    if (value_is_exception(outcome))
        promise_reject(vm, request->promise, vm_take_exception(vm));
    else
        result = promise_resolve(vm, request->promise,
                                 value_from_cell(iterator_result_new(vm, outcome, state == COROUTINE_FINISHED)));
    generator->state = state;
    return result;
}

static Value finish_return(Vm *vm, Value data, Value result, bool rejected)
{
    Coroutine *generator = value_as_cell(data);
    generator->state = COROUTINE_FINISHED;
    return async_generator_continue(vm, generator, rejected ? throw_value(vm, result) : result);
}

// Starts on the first request. The result counts unless the generator is then awaiting.
static Value serve_request(Vm *vm, Coroutine *generator)
{
    const AsyncRequest *request = generator->first_request;
    if (generator->state == COROUTINE_NOT_STARTED && request->mode != RESUME_NEXT)
        coroutine_finish(generator);
    if (generator->state != COROUTINE_FINISHED)
        return coroutine_resume(vm, generator, request->mode, request->value);
    if (request->mode != RESUME_RETURN)
        return request->mode == RESUME_THROW ? throw_value(vm, request->value) : VALUE_UNDEFINED;
    generator->state = COROUTINE_AWAITING;
    Value promise = promise_from_value(vm, request->value);
    if (value_is_exception(promise))
        generator->state = COROUTINE_FINISHED;
    else
        promise_when_settled(vm, value_as_cell(promise), finish_return, value_from_cell(generator));
    return promise;
}

Value async_generator_continue(Vm *vm, Coroutine *generator, Value outcome)
{
    while (generator->state != COROUTINE_AWAITING) {
        TRY(complete_request(vm, generator, outcome));
        if (!generator->first_request)
            return VALUE_UNDEFINED;
        outcome = serve_request(vm, generator);
    }
    return outcome;
}

Value async_generator_resume(Vm *vm, const Call *call)
{
    static const CellHooks hooks = {request_trace};
    Promise *promise = promise_new(vm);
    Coroutine *generator = value_as_instance(call->receiver, &async_generator_class);
    if (!generator) {
        throw_type_error(vm, "[AsyncGenerator].prototype.%s method called on incompatible receiver %s",
                         ((NativeFunction *)call->callee)->builtin->name, value_describe(vm, call->receiver));
        promise_reject(vm, promise, vm_take_exception(vm));
        return value_from_cell(promise);
    }
    AsyncRequest *request = record_new(vm, &hooks, sizeof(AsyncRequest));
    request->promise = promise;
    request->value = call_argument(call, 0);
    request->mode = (ResumeMode)call_variant(call);
    if (generator->first_request)
        CELL_SET(vm, generator->last_request, next, request);
    else
        CELL_SET(vm, generator, first_request, request);
    generator->last_request = request;
    if (generator->state != COROUTINE_RUNNING && generator->state != COROUTINE_AWAITING)
        TRY(async_generator_continue(vm, generator, serve_request(vm, generator)));
    return value_from_cell(promise);
}
