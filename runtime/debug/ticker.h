// ticker.h: a thread that calls back at a steady rate.
#pragma once

#include <pthread.h>

#include "runtime/base/compiler.h"

typedef struct {
    int64_t interval;         // In microseconds.
    void (*tick)(void *data); // On the ticker's thread, with `lock` held.
    void *data;

    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stop_requested;
    bool is_running;
} Ticker;

// The first three fields are set, and the rest zero. False if no thread can be started.
bool ticker_start(Ticker *ticker);
// Does nothing unless it is running.
void ticker_stop(Ticker *ticker);
