// worker_profiles.h: the types that Worker threads see, as part of the main thread's sessions.
//
// Each session of the main thread has a twin in every worker, which follows it as it is started, stopped and reset.
// Only a worker's own thread can read its twins. It publishes their snapshots when asked, and when it ends.
#pragma once

#include "protocol/feedback/snapshot.h"
#include "runtime/include/node.h"

typedef struct WorkerRecorder WorkerRecorder;

// On a worker's thread, before its program starts and after it has ended.
WorkerRecorder *worker_recorder_start(Vm *vm, NodeHost *node);
void worker_recorder_finish(WorkerRecorder *recorder);
bool worker_recorder_is_in_use(const WorkerRecorder *recorder);

// The rest is for the main thread, and does nothing on any other.

typedef enum { SESSION_STARTED, SESSION_STOPPED, SESSION_RESET, SESSION_FREED } SessionChange;

void worker_profiles_follow(const TypeSession *session, SessionChange change);
void worker_profiles_follow_copy(const TypeSession *copy, const TypeSession *original);

typedef enum {
    WORKERS_AS_PUBLISHED,
    WORKERS_AS_OF_NOW, // Waits for them. One that a system call holds gives what it published last.
    WORKERS_AT_EXIT,   // The same, for the last time, which needs no copies.
} WorkersFreshness;

// Merges the workers' part into a canonical profile. Returns how many of them did not answer.
size_t worker_profiles_add(const TypeSession *session, const SnapshotOptions *options, WorkersFreshness freshness,
                           Profile *profile);

// A number that grows whenever a worker has published something new. It also asks them to, without waiting.
uint64_t worker_profiles_activity(void);
