// reports.h: the files that Node leaves at exit: --cpu-prof's profile, and NODE_V8_COVERAGE's counts.
#pragma once

#include "clients/cli/options.h"
#include "protocol/profiler/profiler.h"

// The paths are fixed at the start, because the program may change its folder.
typedef struct {
    CpuProfiler *sampler;
    char *cpu_profile_path;
    CoverageReader *coverage;
    char *coverage_path;
} Reports;

Reports reports_start(Vm *vm, const Options *options);
// A file that cannot be written gets one line on stderr.
void reports_save(Vm *vm, Reports *reports);
