// thread.h: helper threads.
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

// The new thread blocks every signal: they are for the program's own.
static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}
