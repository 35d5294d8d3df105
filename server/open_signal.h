// open_signal.h: SIGUSR1 makes a running program listen for a debugger, as it does in Node.
#pragma once

#include "server/debug_server.h"

// For the main thread's server, which must last as long as the process. Unless `opens`, the signal does nothing.
void open_signal_start(DebugServer *server, bool opens);
