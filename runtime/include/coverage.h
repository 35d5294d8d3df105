// coverage.h: how often each function and each block has run, in the shape that V8 reports.
//
// A function's count is its feedback vector's invocation count. Blocks count through probes, from
// when the first reader asks for them. The counters only grow: each reader has its own baseline.
#pragma once

#include "runtime/include/scripts.h"

typedef struct {
    uint32_t start;
    uint32_t end;
    uint64_t count;
} CoverageRange;

typedef struct {
    Text name;
    bool has_blocks;
    const CoverageRange *ranges; // The whole function, then the blocks whose count differs from that around them.
    size_t range_count;
} FunctionCoverage;

typedef struct CoverageReader CoverageReader;

CoverageReader *coverage_start(Vm *vm, bool counts_blocks);
void coverage_stop(CoverageReader *reader);

// Visits the functions of a script, outer ones first, with their counts since they were last taken.
// One that did not run is left out unless the function around it did. A NULL reader gives the
// functions' counts since the process began.
typedef void (*CoverageVisitor)(const FunctionCoverage *function, void *context);
void coverage_take(Vm *vm, CoverageReader *reader, Script *script, CoverageVisitor visit, void *context);
