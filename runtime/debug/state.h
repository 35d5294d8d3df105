// state.h: what the debugger keeps for each Vm, and what its files offer each other.
#pragma once

#include "runtime/bytecode/probe.h"
#include "runtime/include/debugger.h"
#include "runtime/object/function.h"
#include "runtime/object/vm.h"

// A step that is under way.
typedef struct {
    Step kind;
    Frame *frame;       // That it started in. NULL: it ends wherever code next runs.
    uint32_t statement; // The offset of the statement that it started at.
    uint32_t instruction;
    Value coroutine; // If not VALUE_EMPTY, the frame is suspended, and the step ends when this resumes.
    bool probes_all; // Every function is probed, also those compiled later.
    HashMap probed;  // The Codes with PROBE_STEP.
} Stepping;

typedef struct {
    const DebugListener *listener;
    HashMap breakpoints; // A script's id and an offset, to how often it was added.
    Stepping stepping;
    bool stops_when_caught;
    bool stops_when_uncaught;
    bool wants_stop_at_interrupt;
    bool has_interrupt_handler;

    Frame *stop_frame; // The innermost frame of the stop that the listener is being told of, or NULL.
    const Stop *stop;
    uint32_t stop_count;

    // The sums of the rules of the evaluations that are running.
    unsigned muted_stops;
    unsigned muted_exceptions;
    unsigned muted_scripts;
    unsigned guarded_evaluations;

    bool forbids_side_effects;
    bool found_side_effect;
    HashMap guarded;       // The Codes with PROBE_GUARD.
    HashMap pure_builtins; // A Builtin to its Purity.

    unsigned block_coverage_readers;
    uint32_t async_depth;
    HashMap console_names; // The keys of the global lexicals that a console declared.
} DebugState;

DebugState *debug_state(Vm *vm);

// Installs the hooks that the state calls for, and no others.
void debug_update_hooks(Vm *vm);

static inline bool frame_is_in_program(const Frame *frame)
{
    return frame->code && frame->code->script->origin != SCRIPT_INTERNAL;
}

static inline uint32_t frame_instruction(const Frame *frame)
{
    return frame->pc ? (uint32_t)(frame->pc - frame->code->instructions) : 0;
}

static inline Code *code_of_key(uint64_t key)
{
    return value_as_cell(key);
}

// scripts.c
CodePlace code_place(const Code *code, uint32_t offset);
CodePlace place_of_location(Vm *vm, SourceLocation location);
// NULL unless the function has bytecode.
Code *compiled_code_of(const struct FunctionRecord *record);
// Compiles it, and the functions around it. NULL if it is dead code, or the stack is full.
Code *compile_record(Vm *vm, struct FunctionRecord *record);
void for_each_compiled_code(Vm *vm, void (*visit)(Vm *vm, Code *code));

// breakpoints.c
const BreakPosition *break_position_at(const Code *code, uint32_t instruction); // Or NULL.

// stops.c. Returns VALUE_EXCEPTION if the listener has terminated the script.
bool stops_are_possible(Vm *vm);
Value stop_report(Vm *vm, Frame *frame, const Stop *stop);
Value stop_on_probe(Vm *vm, Frame *frame);
Value stop_on_debugger_statement(Vm *vm, Frame *frame);

// stepping.c
bool step_ends_at(Vm *vm, Frame *frame, const BreakPosition *position);
void step_probe_code(Vm *vm, Code *code);
void step_on_frame_left(Vm *vm, Frame *frame, Value result);
// The generator or the async function's state that a frame belongs to, or NULL.
struct Object *frame_coroutine(Frame *frame);

// coverage.c
void coverage_probe_code(Vm *vm, Code *code);
