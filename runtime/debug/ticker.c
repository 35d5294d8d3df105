#include "runtime/debug/ticker.h"

#include <errno.h>

#include "runtime/base/clock.h"
#include "runtime/base/thread.h"

static void *run(void *argument)
{
    Ticker *ticker = argument;
    pthread_mutex_lock(&ticker->lock);
    struct timespec deadline = clock_deadline(ticker->interval);
    while (ticker->is_running) {
        if (pthread_cond_clockwait(&ticker->stop_requested, &ticker->lock, CLOCK_MONOTONIC, &deadline) != ETIMEDOUT)
            continue;
        ticker->tick(ticker->data);
        deadline = clock_deadline(ticker->interval);
    }
    pthread_mutex_unlock(&ticker->lock);
    return NULL;
}

bool ticker_start(Ticker *ticker)
{
    pthread_mutex_init(&ticker->lock, NULL);
    pthread_cond_init(&ticker->stop_requested, NULL);
    ticker->is_running = true;
    if (!thread_start(&ticker->thread, run, ticker))
        ticker->is_running = false;
    return ticker->is_running;
}

void ticker_stop(Ticker *ticker)
{
    if (!ticker->is_running)
        return;
    pthread_mutex_lock(&ticker->lock);
    ticker->is_running = false;
    pthread_cond_signal(&ticker->stop_requested);
    pthread_mutex_unlock(&ticker->lock);
    pthread_join(ticker->thread, NULL);
}
