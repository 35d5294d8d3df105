// clock.h: the time, as one number.
#pragma once

#include <stdint.h>
#include <time.h>

enum { MICROSECONDS_PER_SECOND = 1000000 };

static inline int64_t clock_microseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * MICROSECONDS_PER_SECOND + now.tv_nsec / 1000;
}

// That long from now on the monotonic clock, for pthread_cond_clockwait.
static inline struct timespec clock_deadline(int64_t microseconds)
{
    int64_t time = clock_microseconds(CLOCK_MONOTONIC) + microseconds;
    return (struct timespec){time / MICROSECONDS_PER_SECOND, time % MICROSECONDS_PER_SECOND * 1000};
}
