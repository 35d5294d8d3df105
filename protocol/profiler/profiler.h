// profiler.h: CPU profiles and coverage in V8's JSON, for the Profiler domain and for files alike.
#pragma once

#include "protocol/json/writer.h"
#include "runtime/include/coverage.h"
#include "runtime/include/cpu_profile.h"

enum { DEFAULT_SAMPLING_MICROSECONDS = 1000 };

void cpu_profile_write(JsonWriter *writer, const char *key, const CpuProfile *profile);

// Takes the reader's counts, as the member `result`. Without `counts_calls`, each is 0 or 1.
void coverage_write(JsonWriter *writer, Vm *vm, CoverageReader *reader, bool counts_calls);
void coverage_write_timestamp(JsonWriter *writer);
