// low_memory.h: going on when the system refuses memory. Any thread may call these.
//
// A server must not be the end of its program, yet cannot unwind from every small allocation. So:
//   - It starts a piece of work only while it holds the reserve, a block that is never touched.
//   - When an allocation of memory.h is refused, the reserve is freed and the work ends on that.
//   - A buffer that may grow past the reserve uses buffer_try_reserve, and has a way to fail.
#pragma once

#include "runtime/base/buffer.h"

enum { MEMORY_RESERVE_SIZE = 64 << 20 };

// Makes the reserve `extra` bytes more than its usual size. False if the system refuses.
bool memory_reserve_hold(size_t extra);
// After a refusal: frees the reserve. False if there is no point in trying again.
bool memory_reserve_spend(void);

// As buffer_reserve, but false if the system refuses. The buffer is then as it was.
bool buffer_try_reserve(Buffer *buffer, size_t extra);
