// flags.h: the flags that node_takes_flag knows. Each list ends with NULL.
#pragma once

#include "runtime/include/node.h"

extern const char *const node_flags_alone[];
extern const char *const node_flags_with_value[];
extern const char *const node_flags_already_met[];
extern const char *const node_flags_for_tuning[];
extern const char *const node_flags_unavailable[];
