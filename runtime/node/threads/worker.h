// worker.h: a thread that runs a Vm with a NodeHost of its own.
//
// Its parent and the thread itself each hold a reference, so neither ever has to wait for the other. To stop one is
// to terminate its script at the next interrupt, and every script that it would run after that.
#pragma once

#include "runtime/node/host.h"
#include "runtime/node/threads/channel.h"
#include "runtime/node/threads/environment.h"

typedef struct Worker Worker;

// The worker takes what these point to.
typedef struct {
    ChannelEnd *control; // See lib/internal/worker/thread.js.
    Environment *environment;
    uint32_t id;
    size_t heap_limit; // In bytes, as is the next.
    size_t young_limit;
    double stack_factor;
    bool exposes_gc;
} WorkerSettings;

typedef enum { WORKER_EXITED, WORKER_OUT_OF_MEMORY, WORKER_FAILED_TO_START } WorkerFate;

typedef struct {
    WorkerFate fate;
    int status;
} WorkerOutcome;

// On the parent's thread. `ended` is sent once the worker is gone.
Worker *worker_start(NodeHost *parent, const WorkerSettings *settings, uv_async_t *ended);
void worker_request_stop(Worker *worker);
// Makes it read its control port, even while it is busy.
void worker_request_attention(Worker *worker);
// In nanoseconds since it started: how long its loop has waited, and the rest. Zeros unless it is running.
void worker_loop_times(Worker *worker, uint64_t *idle, uint64_t *active);
WorkerOutcome worker_outcome(Worker *worker);
// For a parent that is ending, after worker_request_stop. It gives up on one that a system call holds past `deadline`,
// a time by uv_hrtime.
void worker_await(Worker *worker, uint64_t deadline);
// After this, `ended` is not sent.
void worker_release(Worker *worker);

// On the worker's own thread.
ChannelEnd *worker_take_control(Worker *worker);
// Ends the worker with this status. Returns the termination, for the caller to pass on.
Value worker_exit(NodeHost *node, int status);
