// milestones.h: when each step in the life of a thread's program was reached, for performance.nodeTiming.
#pragma once

#include "runtime/node/host.h"

typedef enum {
    MILESTONE_HOST_STARTED,
    MILESTONE_LOOP_MADE,
    MILESTONE_LIBRARY_READY,
    MILESTONE_BOOTSTRAPPED,
    MILESTONE_LOOP_STARTED,
    MILESTONE_LOOP_ENDED,
    MILESTONE_COUNT,
} Milestone;

// Only the first time counts.
void milestone_reach(Vm *vm, Milestone milestone);
double milestone_time(Vm *vm, Milestone milestone); // -1 until it is reached.

// Milliseconds since the process's first milestone. All threads share this clock.
double milestones_now(void);
double milestones_origin(void); // In milliseconds since 1970.
