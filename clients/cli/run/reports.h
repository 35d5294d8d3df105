// reports.h: the files that Node leaves at exit: --cpu-prof's profile, and NODE_V8_COVERAGE's counts.
#pragma once

#include "clients/cli/options.h"
#include "protocol/profiler/profiler.h"

#define COVERAGE_VARIABLE "NODE_V8_COVERAGE"

// The paths are fixed at the start, because the program may change its folder.
typedef struct {
    CpuProfiler *sampler;
    char *cpu_profile_path;
    CoverageReader *coverage;
    char *coverage_folder;
    int64_t coverage_time; // In the name of the last file.
    uint32_t thread_id;
} Reports;

Reports reports_start(Vm *vm, const Options *options, const char *coverage_folder, uint32_t thread_id);
// Saves the counts since they were last taken, in a file of their own.
void reports_take_coverage(Vm *vm, Reports *reports);
void reports_stop_coverage(Reports *reports);
// A file that cannot be written gets one line on stderr.
void reports_save(Vm *vm, Reports *reports);
