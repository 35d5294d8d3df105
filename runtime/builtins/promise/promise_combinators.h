// promise_combinators.h: Promise.all, allSettled, any and race.
#pragma once

#include "runtime/builtins/builtin.h"

extern const Builtin promise_combinators[];
