// console.h: console calls and uncaught exceptions, as events of the Runtime domain.
//
// The latest are kept, with their arguments, for clients that come later.
#pragma once

#include "protocol/inspector_state.h"

enum {
    CONSOLE_HISTORY_LIMIT = 1000,
    CONSOLE_HISTORY_TEXT_LIMIT = 10 << 20, // In UTF-16 units of string arguments.
    CONSOLE_OBJECT_LIMIT = 10000,          // A client's ids for older arguments are released.
};

typedef struct ConsoleHistory ConsoleHistory;

ConsoleHistory *console_history_new(void);
void console_history_free(Vm *vm, ConsoleHistory *history);

// Runtime.enable, disable and discardConsoleEntries.
extern const Domain console_domain;
