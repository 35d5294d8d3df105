// whole_process.h: the host's side of node_process.h.
#pragma once

#include "runtime/include/node_process.h"
#include "runtime/node/host.h"

const ProcessObserver *process_observer(void);

// As uv_kill, after the observer has heard of a SIGKILL.
int process_send_signal(pid_t target, int number);

// After libuv has installed its handler for a signal that the program listens for.
void fatal_signals_share(int number);
// The program is ending, and its listeners will not run again. Caught signals wait for node_signals_release.
void fatal_signals_defer(NodeHost *node);
