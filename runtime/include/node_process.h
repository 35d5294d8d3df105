// node_process.h: what belongs to the whole process and not to one NodeHost: its arguments, signals and children.
#pragma once

#include <signal.h>
#include <stdbool.h>

// Call first, in `main`. Returns a copy of argv, since process.title is written over the original.
char **node_prepare_process(int argc, char **argv);

// Two more signals that a host with NodeOptions.catch_signals answers. No program can listen for them.
#define NODE_SIGNAL_LAST_CALL (SIGRTMAX - 1)  // Calls `exiting`, and then ends the process as SIGKILL does.
#define NODE_SIGNAL_CHECKPOINT (SIGRTMAX - 2) // Calls ProcessObserver.checkpoint, and goes on.

// For a host that will catch signals: until it has started, they wait.
void node_signals_hold(void);
// They also wait during `exiting`, so that none cuts a saving short. This gives them their usual effect again.
void node_signals_release(void);

// Each may be NULL. All but `checkpoint` are called on any JavaScript thread.
typedef struct {
    void *data; // The first argument of each.
    // A "NAME=value" to add to the environment of a child, in new memory, or NULL.
    char *(*child_variable)(void *data, const char *file, char *const *environment);
    void (*child_started)(void *data, pid_t child, char *const *arguments, bool is_detached);
    // The program is about to send SIGKILL. `target` is as for kill(2).
    void (*before_kill)(void *data, pid_t target);
    // The program runs on, but perhaps not for long. It is also called for a SIGTERM that the program listens for.
    void (*checkpoint)(void *data);
} ProcessObserver;

// Before any host starts.
void node_observe_process(const ProcessObserver *observer);
