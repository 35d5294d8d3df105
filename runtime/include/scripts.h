// scripts.h: scripts, places in them, and stack traces, as a debugger sees them.
//
// The runtime's own library is never shown. A Script is collected like a value: keep its id instead.
#pragma once

#include "runtime/include/vm.h"

typedef struct Script Script;

typedef struct {
    uint32_t id;
    Text name; // A path, a URL or nothing.
    Text source;
    Text source_url; // From its comments, or empty.
    Text source_mapping_url;
    bool is_module;
} ScriptInfo;

ScriptInfo script_info(Script *script);
Script *script_with_id(Vm *vm, uint32_t id); // NULL if there is none.
Script *script_after(Vm *vm, uint32_t id);   // The next in order of id, or NULL. Start with zero.

// Both count from zero, in UTF-16 units.
typedef struct {
    uint32_t line;
    uint32_t column;
} TextPosition;

TextPosition script_position_of(Script *script, uint32_t offset);
uint32_t script_offset_of(Script *script, TextPosition position); // The nearest that exists.

typedef struct {
    Script *script; // NULL for nowhere.
    uint32_t offset;
    Text function_name;
} CodePlace;

// Where a function's parameters start.
CodePlace function_place(Value function);
// The place that a [[FunctionLocation]] stands for. Nowhere for any other value.
CodePlace location_place(Value value);

// The frames of one turn of the event loop, and the trace of the turn that scheduled it. It is a
// cell: to keep it, retain value_from_cell(trace).
typedef struct CallTrace CallTrace;

CallTrace *call_trace_capture(Vm *vm);
CallTrace *call_trace_of_error(Vm *vm, Value error); // Where it was made, or NULL.
uint32_t call_trace_length(const CallTrace *trace);
CodePlace call_trace_frame(const CallTrace *trace, uint32_t index);
CallTrace *call_trace_parent(const CallTrace *trace); // Or NULL.
Text call_trace_description(const CallTrace *trace);  // What a parent scheduled: "await", "Timeout".

// How many parents a trace may have. While it is zero, scheduling captures nothing.
void call_trace_set_async_depth(Vm *vm, uint32_t depth);
