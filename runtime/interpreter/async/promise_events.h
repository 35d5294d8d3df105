// promise_events.h: what VmHooks.promise_event is told, for a host that follows promises.
//
// The hook may run JavaScript, but never throws. While it is set, the engine makes every promise that the
// specification describes, even those that no script could otherwise see.
#pragma once

#include "runtime/interpreter/async/promise.h"
#include "runtime/object/vm.h"

typedef enum {
    PROMISE_EVENT_CREATED,  // The only one with a parent: the promise that this one continues, or NULL.
    PROMISE_EVENT_RESOLVED, // Also when it is rejected, or resolved with another promise.
    PROMISE_EVENT_BEFORE,   // The job that will resolve it is about to run.
    PROMISE_EVENT_AFTER,
} PromiseEvent;

ALWAYS_INLINE void promise_announce(Vm *vm, PromiseEvent event, Promise *promise, Promise *parent)
{
    if (UNLIKELY(vm->hooks.promise_event))
        vm->hooks.promise_event(vm, (int)event, (Object *)promise, (Object *)parent);
}

Promise *promise_new_child(Vm *vm, Promise *parent);

// The promise for which a job runs, or NULL.
Promise *job_subject(const struct Reaction *job);
