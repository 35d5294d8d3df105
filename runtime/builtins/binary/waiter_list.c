#include "runtime/builtins/binary/waiter_list.h"

#include <time.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

// Shared memory belongs to the process, and so does this list.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Waiter *oldest;
static Waiter **end = &oldest;

static void unlink_at(Waiter **link)
{
    *link = (*link)->next;
    if (!*link)
        end = link;
}

bool waiter_list_add(Waiter *waiter, size_t size, uint64_t expected)
{
    pthread_mutex_lock(&lock);
    bool is_equal = size == sizeof(uint64_t)
                        ? __atomic_load_n((const uint64_t *)waiter->address, __ATOMIC_SEQ_CST) == expected
                        : __atomic_load_n((const uint32_t *)waiter->address, __ATOMIC_SEQ_CST) == (uint32_t)expected;
    if (is_equal) {
        *end = waiter;
        end = &waiter->next;
    }
    pthread_mutex_unlock(&lock);
    return is_equal;
}

bool waiter_list_remove(Waiter *waiter)
{
    pthread_mutex_lock(&lock);
    bool is_notified = waiter->is_notified;
    for (Waiter **link = &oldest; !is_notified && *link; link = &(*link)->next) {
        if (*link == waiter) {
            unlink_at(link);
            break;
        }
    }
    pthread_mutex_unlock(&lock);
    return is_notified;
}

int64_t waiter_list_notify(const void *address, double limit)
{
    int64_t count = 0;
    pthread_mutex_lock(&lock);
    for (Waiter **link = &oldest; *link && (double)count < limit;) {
        Waiter *waiter = *link;
        if (waiter->address != address) {
            link = &waiter->next;
            continue;
        }
        unlink_at(link);
        __atomic_store_n(&waiter->is_notified, true, __ATOMIC_RELEASE);
        waiter->wake(waiter);
        count++;
    }
    pthread_mutex_unlock(&lock);
    return count;
}

static void unblock(Waiter *waiter)
{
    pthread_cond_signal(&((BlockingWaiter *)waiter)->woken);
}

BlockingWaiter blocking_waiter(const void *address)
{
    return (BlockingWaiter){{address, unblock}, PTHREAD_COND_INITIALIZER};
}

bool blocking_waiter_sleep(BlockingWaiter *blocking, double milliseconds)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(milliseconds * 1e6);
    until.tv_sec += nanoseconds / NANOSECONDS_PER_SECOND;
    until.tv_nsec = nanoseconds % NANOSECONDS_PER_SECOND;
    pthread_mutex_lock(&lock);
    if (!blocking->waiter.is_notified)
        pthread_cond_clockwait(&blocking->woken, &lock, CLOCK_MONOTONIC, &until);
    bool is_notified = blocking->waiter.is_notified;
    pthread_mutex_unlock(&lock);
    return is_notified;
}
