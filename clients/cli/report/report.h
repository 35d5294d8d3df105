// report.h: a profile as text for a terminal.
#pragma once

#include "clients/cli/command.h"

typedef struct {
    char *const *paths; // The files and folders to show. With none, all are shown.
    size_t path_count;
    size_t top; // The length of each list of findings.
    bool color;
    bool findings_only;
    bool generated; // Show what ran, not the originals.
} ReportOptions;

enum { REPORT_DEFAULT_TOP = 10 };

// Prints to standard output, and returns the exit status.
int report_print(Profile *profile, const ReportOptions *options);
