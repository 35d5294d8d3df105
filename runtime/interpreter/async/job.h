// job.h: the queue of promise jobs (ECMA-262 9.5).
//
// A reaction is allocated once, when `then` or `await` sets it up. It waits in its promise's list,
// and when that settles the same cell moves to the queue.
#pragma once

#include "runtime/interpreter/async/promise.h"

typedef struct Reaction {
    Record record;
    struct Reaction *next;
    Value (*run)(Vm *vm, const struct Reaction *job);
    union {
        JobCallback job_callback;
        PromiseCallback promise_callback;
    };
    Value values[3]; // For `run`.
    Promise *source; // The promise that it reacts to, if any.
    Value async_context;
} Job;

// It remembers today's Vm.async_context. `description` is for async stack traces.
Job *job_new(Vm *vm, const char *description, Value (*run)(Vm *vm, const Job *job), Value first, Value second,
             Value third);

// Appends a list of jobs that are linked from `first` to `last`.
void job_queue_append(Vm *vm, Job *first, Job *last);

// The one that vm_run_jobs is running, or NULL.
const Job *job_running(Vm *vm);

// From now on the realm's jobs wait in a queue of their own, which only job_queue_run_realm runs.
void job_queue_give_realm(Vm *vm, Realm *realm);
Value job_queue_run_realm(Vm *vm, Realm *realm);
