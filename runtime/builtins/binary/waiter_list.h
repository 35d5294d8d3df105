// waiter_list.h: who waits on which address of shared memory, in all the threads of the process (ECMA-262 25.4.2).
#pragma once

#include <pthread.h>

#include "runtime/base/compiler.h"

typedef struct Waiter {
    const void *address;
    void (*wake)(struct Waiter *waiter); // Called by the notifying thread, which holds the list's lock.
    bool is_notified;
    struct Waiter *next;
} Waiter;

// Adds the waiter, unless the 4 or 8 bytes at its address differ from `expected`. No notification comes between.
bool waiter_list_add(Waiter *waiter, size_t size, uint64_t expected);
// Takes it off, if it is still on. Returns whether it was notified.
bool waiter_list_remove(Waiter *waiter);
// Wakes and removes up to `limit` waiters, oldest first. Returns how many.
int64_t waiter_list_notify(const void *address, double limit);

typedef struct {
    Waiter waiter;
    pthread_cond_t woken;
} BlockingWaiter;

BlockingWaiter blocking_waiter(const void *address);
// Blocks for so long at most. Returns whether the waiter has been notified.
bool blocking_waiter_sleep(BlockingWaiter *blocking, double milliseconds);
