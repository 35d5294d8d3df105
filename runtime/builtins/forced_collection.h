// forced_collection.h: lets an observer of the heap tell a script's `gc()` from the collector's own choice.
#pragma once

#include <stdbool.h>

bool builtins_is_forcing_collection(void); // On this thread.
