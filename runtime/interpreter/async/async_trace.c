#include "runtime/interpreter/async/async_trace.h"

enum { PROMISE_LIMIT = 256 }; // Of those that are followed: promises can wait for each other in a ring.

// The promise that is settled because `reaction` runs. Sets `site` if the reaction shows in a trace.
static const Promise *follow(const Job *reaction, CallSite *site)
{
    const Coroutine *awaiter = job_resumed_coroutine(reaction);
    if (awaiter) {
        Code *code = awaiter->function->code;
        if (awaiter->state == COROUTINE_AWAITING && code->script->origin != SCRIPT_INTERNAL) {
            Value receiver = code->is_arrow ? VALUE_EMPTY : awaiter->registers->items[REGISTER_THIS];
            *site = (CallSite){&awaiter->function->object, code, value_or_undefined(receiver),
                               code_offset_at(code, awaiter->resume_at), .is_async = true};
        }
        return awaiter->promise ?: async_generator_next_promise(awaiter);
    }
    const Promise *derived = job_derived_promise(reaction);
    if (!derived)
        return NULL;
    const Promise *combined = promise_of_element_handler(reaction->values[0], site);
    combined = combined ?: promise_of_element_handler(reaction->values[1], site);
    return combined ?: promise_of_resolve_function(reaction->values[0]) ?: derived;
}

uint32_t async_trace_collect(Vm *vm, CallSite *sites, uint32_t limit)
{
    const Job *running = job_running(vm);
    const Promise *promise = running ? follow(running, &(CallSite){0}) : NULL;
    uint32_t count = 0;
    for (int step = 0; step < PROMISE_LIMIT && count < limit; step++) {
        if (!promise || !promise->reactions || promise->reactions->next)
            break;
        CallSite site = {0};
        promise = follow(promise->reactions, &site);
        if (site.is_async && sites)
            sites[count] = site;
        count += site.is_async;
    }
    return count;
}
