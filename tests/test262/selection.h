// selection.h: which files of the suite are run. Paths are relative to its test/ folder, the current one.
#pragma once

#include "tests/test262/test_file.h"

// Appends the tests in a folder, or the one in a file. False if there is no such path.
bool selection_add(Names *paths, const char *path);

// Sorts them and drops repeats. A seed other than zero then shuffles them, the same way each time.
void selection_arrange(Names *paths, unsigned seed);

typedef enum {
    LEFT_OUT_NOT,
    LEFT_OUT_PROPOSAL,
    LEFT_OUT_TEMPORAL,
    LEFT_OUT_TAIL_CALLS,
    LEFT_OUT_THREADS,
    LEFT_OUT_COUNT,
} LeftOut;

extern const char *const left_out_names[LEFT_OUT_COUNT];

LeftOut selection_leaves_out(const TestFile *test, const Names *proposals);
