// thread.h: helper threads.
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

// Room for the parser, which a route of the server runs. Only the pages that are touched cost memory.
enum { THREAD_STACK_SIZE = 32 << 20 };

// The new thread blocks every signal: they are for the program's own.
static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}
