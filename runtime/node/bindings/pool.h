// pool.h: runs a job on libuv's thread pool, and then calls back into JavaScript.
//
// A job is the first member of a struct in malloc memory. While `run` works on another thread it must
// touch no Value, and no bytes of a script's buffer, which may be detached at any time.
#pragma once

#include "runtime/node/bindings/binding.h"

typedef struct PoolJob PoolJob;
struct PoolJob {
    void (*run)(PoolJob *job); // On a thread of the pool.
    // On the Vm's thread. The callback gets (null, result), or (error) if this throws.
    Value (*finish)(Vm *vm, PoolJob *job);
    void (*destroy)(Vm *vm, PoolJob *job); // After `finish` and before the callback. It frees the job.

    // The pool's own.
    uv_work_t request;
    HeldCallback callback;
    Vm *vm;
};

// If `callback` is a function, queues the job and gives undefined. Otherwise does it all now, and gives what
// `finish` does.
Value pool_run(Vm *vm, PoolJob *job, Value callback);
