// Stops where an exception is thrown or a promise rejected, and foretells whether anything will catch it.
#include "runtime/debug/state.h"
#include "runtime/interpreter/async/async_trace.h"

enum { PROMISE_SEARCH_LIMIT = 1000 };

typedef struct {
    bool is_caught;
    bool rejects_promise;
    bool stays_in_library;
    int promises_left;
} Forecast;

static bool has_catch(const Code *code, uint32_t instruction)
{
    VECTOR_FOR_EACH (handler, &code->handlers) {
        if (handler->is_catch && handler->start <= instruction && instruction < handler->end)
            return true;
    }
    return false;
}

static bool promise_is_caught(Forecast *forecast, const Promise *promise);

// What cannot be followed, such as Promise.all, counts as caught: a false stop is the greater nuisance.
static bool reaction_catches(Forecast *forecast, const Job *reaction)
{
    if (!reaction->promise_callback)
        return value_is_callable(reaction->values[1]) || promise_is_caught(forecast, job_derived_promise(reaction));
    const Coroutine *awaiter = job_resumed_coroutine(reaction);
    if (!awaiter)
        return true;
    const Code *code = awaiter->function->code;
    return (code->script->origin != SCRIPT_INTERNAL && has_catch(code, awaiter->resume_at)) ||
           promise_is_caught(forecast, awaiter->promise);
}

static bool promise_is_caught(Forecast *forecast, const Promise *promise)
{
    if (!promise || forecast->promises_left-- <= 0)
        return true;
    for (const Job *reaction = promise->reactions; reaction; reaction = reaction->next) {
        if (reaction_catches(forecast, reaction))
            return true;
    }
    return false;
}

// The library's outermost catch blocks only report what the program left uncaught.
static bool frame_catches(Vm *vm, Frame *frame)
{
    return has_catch(frame->code, frame_instruction(frame)) &&
           (frame_is_in_program(frame) || debug_next_frame(vm, frame));
}

// A promise that nobody has seen yet goes back to the caller, who is taken to await it.
static void follow_stack(Vm *vm, Frame *frame, Forecast *forecast)
{
    for (; frame; frame = frame->caller) {
        forecast->stays_in_library &= !frame_is_in_program(frame);
        forecast->rejects_promise |= frame->callee == vm_intrinsic(vm, INTRINSIC_PROMISE);
        if (!frame->code)
            continue;
        forecast->is_caught = frame_catches(vm, frame);
        const Coroutine *coroutine = frame->flags & FRAME_ASYNC ? (Coroutine *)frame_coroutine(frame) : NULL;
        forecast->rejects_promise |= !forecast->is_caught && coroutine;
        if (!forecast->is_caught && coroutine && coroutine->promise && coroutine->promise->reactions)
            forecast->is_caught = promise_is_caught(forecast, coroutine->promise);
        if (forecast->is_caught)
            return;
    }
    const Job *job = job_running(vm);
    if (job && job->source && !job->promise_callback) {
        forecast->rejects_promise = true;
        forecast->is_caught = promise_is_caught(forecast, job_derived_promise(job));
    }
}

// `promise` is the one being rejected, or NULL for a throw.
static void report(Vm *vm, Value exception, const Promise *promise)
{
    Frame *frame = stops_are_possible(vm) && !debug_state(vm)->muted_exceptions ? debug_next_frame(vm, NULL) : NULL;
    if (!frame)
        return;
    Forecast forecast = {.rejects_promise = promise, .stays_in_library = true, .promises_left = PROMISE_SEARCH_LIMIT};
    if (promise && promise->reactions)
        forecast.is_caught = promise_is_caught(&forecast, promise);
    else
        follow_stack(vm, vm->frame, &forecast);
    // A stop costs the machine code of every running function, even if it becomes no pause.
    if (!(forecast.is_caught ? debug_state(vm)->stops_when_caught : debug_state(vm)->stops_when_uncaught) ||
        (forecast.is_caught && forecast.stays_in_library && debug_is_in_library(vm)))
        return;
    stop_report(vm, frame,
                &(Stop){code_place(frame->code, frame_offset(frame)), .exception = exception,
                        .is_uncaught = !forecast.is_caught, .rejects_promise = forecast.rejects_promise});
}

static void on_exception_thrown(Vm *vm, Frame *frame)
{
    // An await only passes on a rejection that was reported where it began. With a full stack, nothing could be shown.
    if (opcode_at(frame->code, frame->pc) != OP_AWAIT && !stack_is_exhausted(vm->c_stack_limit))
        report(vm, vm->exception, NULL);
}

static void on_promise_rejected(Vm *vm, Object *promise, Value reason)
{
    report(vm, reason, (Promise *)promise);
}

void debug_stop_on_exceptions(Vm *vm, bool when_caught, bool when_uncaught)
{
    bool stops = when_caught || when_uncaught;
    debug_state(vm)->stops_when_caught = when_caught;
    debug_state(vm)->stops_when_uncaught = when_uncaught;
    vm->hooks.exception_thrown = stops ? on_exception_thrown : NULL;
    vm->hooks.promise_rejected = stops ? on_promise_rejected : NULL;
}
