// natives.h: the intrinsics that a script calls as `%Name(...)` under --allow-natives-syntax.
#pragma once

#include "runtime/base/text.h"

// The intrinsic's row in natives.c, or -1.
int32_t natives_find(Text name);
