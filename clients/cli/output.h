// output.h: a file that the user names for output may replace only one of its own kind.
#pragma once

#include <stdbool.h>

#include "runtime/base/buffer.h"

typedef enum { OUTPUT_PROFILE, OUTPUT_PAGE, OUTPUT_CPU_PROFILE } OutputKind;

// Whether nothing of another kind would be lost. If it would, appends "PATH: cause" to `error`.
bool output_may_replace(const char *path, OutputKind kind, Buffer *error);

// For before the work, which must not end by finding that it has nowhere to go. Says why not.
bool output_is_usable(const char *path, OutputKind kind, bool force);
