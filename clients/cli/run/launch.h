// launch.h: runs the program that the options name, with the debugger server if they ask for it.
#pragma once

#include "clients/cli/options.h"

typedef struct Vm Vm;

// How `record` and `serve` take part in a run. Both are called on the JavaScript thread, and may be NULL.
typedef struct {
    void (*before_start)(Vm *vm, void *context); // No code of the program has been compiled yet.
    // Once, however the program ends: by itself, by process.exit, an uncaught exception, a full heap, or a
    // signal that it does not handle. Returns the exit status, normally the one it is given.
    int (*after_end)(Vm *vm, int status, void *context);
    void *context;
    const char *executable; // What the program is told that it runs on. NULL for this file.
    bool stays_up;          // Keep serving after the program has ended, until a signal comes.
} LaunchHooks;

// Returns the exit status, unless the program ends the process itself. `hooks` may be NULL.
int launch_program(const Options *options, const LaunchHooks *hooks);
