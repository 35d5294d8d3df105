// promise.h: promises and their jobs (ECMA-262 27.2 and 9.5), as the engine and the host need them.
#pragma once

#include "runtime/object/object.h"

typedef enum { PROMISE_PENDING, PROMISE_FULFILLED, PROMISE_REJECTED } PromiseState;

typedef struct {
    Object object;
    PromiseState state;
    bool is_handled;
    Value result;
    struct Reaction *reactions;
} Promise;

extern const ObjectClass promise_class;

Promise *promise_new(Vm *vm);

// What its resolving functions do, for a promise that has not been resolved. Resolving may run a
// `then` getter, and throws only if the script is being terminated.
Value promise_resolve(Vm *vm, Promise *promise, Value resolution);
void promise_reject(Vm *vm, Promise *promise, Value reason);

// PromiseResolve(%Promise%, value).
Value promise_from_value(Vm *vm, Value value);

// PerformPromiseThen with a C function, and no derived promise. It runs as a job.
typedef Value (*PromiseCallback)(Vm *vm, Value data, Value result, bool rejected);
void promise_when_settled(Vm *vm, Promise *promise, PromiseCallback callback, Value data);

// Queues a job, which vm_run_jobs runs with today's Vm.async_context.
typedef Value (*JobCallback)(Vm *vm, Value first, Value second, Value third);
void job_enqueue(Vm *vm, JobCallback callback, Value first, Value second, Value third);
bool job_queue_is_empty(Vm *vm);

// HostPromiseRejectionTracker: told of a rejection without a handler, and again if one is added later.
typedef void (*RejectionTracker)(Vm *vm, void *data, Promise *promise, bool now_handled);
void promise_set_rejection_tracker(Vm *vm, RejectionTracker tracker, void *data);

// CreateAsyncFromSyncIterator: an object whose `next`, `return` and `throw` give promises.
Object *async_from_sync_iterator_new(Vm *vm, Object *iterator, Value next);
