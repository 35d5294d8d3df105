// debugger.h: stops the program at breakpoints, steps and exceptions, and shows its frames.
//
// The runtime finds the places and tells one listener. Whether a stop becomes a pause, and for how
// long, is the listener's business: the program goes on when it returns. Nothing here costs the
// program any time until a breakpoint is set or a step is under way.
#pragma once

#include "runtime/include/scripts.h"

typedef struct Frame Frame;

// More than one reason may hold.
typedef struct {
    CodePlace place;
    bool ends_step; // Or a request to stop.
    bool at_breakpoint;
    bool at_debugger_statement;
    Value exception; // VALUE_EMPTY unless one was just thrown.
    bool is_uncaught;
    bool rejects_promise;
} Stop;

typedef struct {
    void *data;
    void (*script_compiled)(void *data, Script *script);
    bool (*is_skipped)(void *data, CodePlace place); // Steps pass through it.
    void (*stopped)(void *data, const Stop *stop);   // No other stop comes while this runs.
} DebugListener;

// The listener is borrowed. NULL detaches it, and ends any step.
void debug_set_listener(Vm *vm, const DebugListener *listener);
void debug_stop_on_exceptions(Vm *vm, bool when_caught, bool when_uncaught);

typedef enum { POINT_STATEMENT, POINT_CALL, POINT_RETURN, POINT_DEBUGGER } BreakPointKind;

typedef struct {
    uint32_t offset;
    BreakPointKind kind;
} BreakPoint;

// The places from `start` up to `end` where a breakpoint can be, in order, in memory that the caller
// frees. With `one_function`, only those of the function around `start`.
BreakPoint *debug_possible_breakpoints(Vm *vm, Script *script, uint32_t start, uint32_t end, bool one_function,
                                       size_t *count);

// Moves `offset` on to the nearest such place, and stops there until it is removed as often as it
// was added. False if there is none.
bool debug_add_breakpoint(Vm *vm, Script *script, uint32_t *offset);
void debug_remove_breakpoint(Vm *vm, Script *script, uint32_t offset);

typedef enum { STEP_NONE, STEP_OUT, STEP_OVER, STEP_INTO } Step;

// During a stop: how to go on from it. It replaces any step that was under way.
void debug_step(Vm *vm, Step step);
// Outside a stop: stops at the next statement that runs or, if `at_once`, at the next interrupt.
void debug_request_stop(Vm *vm, bool at_once);
// During a stop: runs the interrupt handlers, if there is a request.
void debug_poll_interrupts(Vm *vm);
// Whether the innermost script that is running belongs to the runtime's own library.
bool debug_is_in_library(Vm *vm);

// The next frame of the program's own code below `frame`, or the innermost one if that is NULL.
// Frames, and the scopes of their variables, are good until the stop ends.
Frame *debug_next_frame(Vm *vm, Frame *frame);

typedef struct {
    CodePlace place;
    Value function;
    Value receiver;
    Value return_value; // VALUE_EMPTY unless it is about to return.
} FrameInfo;

FrameInfo debug_frame_info(Vm *vm, Frame *frame);

typedef struct {
    const char *type; // The protocol's word: "local", "closure", "block" and so on.
    Value object;     // Its properties are the variables, and writing one sets it.
    CodePlace start;
    uint32_t end;
} ScopeInfo;

// Innermost first, until `visit` returns false.
void debug_frame_scopes(Vm *vm, Frame *frame, bool (*visit)(const ScopeInfo *scope, void *context), void *context);
// False if the scope has no such variable.
bool debug_set_variable(Vm *vm, const ScopeInfo *scope, Text name, Value value);
