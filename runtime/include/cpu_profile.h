// cpu_profile.h: where the time goes, as a tree of calls and a series of samples.
//
// A thread notes the time of each sample and interrupts the program, which then walks its own stack.
// So a sample lands on the next function entry or loop back edge.
#pragma once

#include "runtime/base/vector.h"
#include "runtime/include/scripts.h"

typedef struct {
    CodePlace function;   // Its script is NULL for "(root)", "(idle)" and "(program)".
    uint32_t first_child; // Indexes into `nodes`; zero for none.
    uint32_t next_sibling;
    uint32_t hit_count;
    const void *identity;
} CpuNode;

typedef struct {
    uint32_t node;
    int64_t time; // In microseconds, as are all times here, on the monotonic clock.
} CpuSample;

enum { CPU_PROFILE_SAMPLE_LIMIT = 1 << 23 }; // Later samples still count as hits.

typedef struct {
    VECTOR(CpuNode) nodes; // The first is the root.
    VECTOR(CpuSample) samples;
    int64_t start_time;
    int64_t end_time;
} CpuProfile;

typedef struct CpuProfiler CpuProfiler;

// NULL if no thread can be started.
CpuProfiler *cpu_profiler_start(Vm *vm, uint32_t interval_microseconds);
// The profile lasts until the profiler is freed.
const CpuProfile *cpu_profiler_stop(CpuProfiler *profiler);
void cpu_profiler_free(CpuProfiler *profiler);
