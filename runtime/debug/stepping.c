// Steps. Every break position of the functions that a step may end in gets a probe, and each hit asks
// whether the step ends there. Frames lie one after another, so their addresses compare as depths.
#include "runtime/debug/state.h"
#include "runtime/interpreter/async/coroutine.h"

#define NO_STATEMENT UINT32_MAX

void step_probe_code(Vm *vm, Code *code)
{
    if (code->script->origin == SCRIPT_INTERNAL ||
        hash_map_insert(&debug_state(vm)->stepping.probed, value_from_cell(code))->number++)
        return;
    VECTOR_FOR_EACH (position, &code->side_tables->break_positions)
        probe_add(vm, code, position->instruction, PROBE_STEP);
}

static void probe_everything(Vm *vm)
{
    Stepping *stepping = &debug_state(vm)->stepping;
    if (!stepping->probes_all)
        for_each_compiled_code(vm, step_probe_code);
    stepping->probes_all = true;
}

Object *frame_coroutine(Frame *frame)
{
    uint32_t index = frame->code->coroutine_register;
    Value coroutine = index ? frame_registers(frame)[index] : VALUE_UNDEFINED;
    return coroutine != VALUE_EMPTY && value_is_object(coroutine) ? value_as_object(coroutine) : NULL;
}

// The offset of the last statement that starts at or before `offset`.
static uint32_t statement_around(const Code *code, uint32_t offset)
{
    uint32_t statement = 0;
    VECTOR_FOR_EACH (position, &code->side_tables->break_positions) {
        if (position->kind != BREAK_CALL && position->offset <= offset)
            statement = MAXIMUM(statement, position->offset);
    }
    return statement;
}

static bool is_skipped(Vm *vm, const Frame *frame, uint32_t offset)
{
    const DebugListener *listener = debug_state(vm)->listener;
    return listener->is_skipped(listener->data, code_place(frame->code, offset));
}

static bool has_moved_on(const Stepping *stepping, Frame *frame, const BreakPosition *position)
{
    if (stepping->coroutine != VALUE_EMPTY)
        return value_from_cell(frame_coroutine(frame)) == stepping->coroutine;
    if (!stepping->frame || frame < stepping->frame)
        return true;
    if (frame > stepping->frame)
        return stepping->kind == STEP_INTO;
    // A statement's calls do not end a step, but coming round to the same instruction does.
    return stepping->kind != STEP_OUT &&
           (position->kind == BREAK_RETURN || position->instruction <= stepping->instruction ||
            statement_around(frame->code, position->offset) != stepping->statement);
}

bool step_ends_at(Vm *vm, Frame *frame, const BreakPosition *position)
{
    const Stepping *stepping = &debug_state(vm)->stepping;
    return stepping->kind && has_moved_on(stepping, frame, position) && !is_skipped(vm, frame, position->offset);
}

static void step_anywhere(Vm *vm)
{
    Stepping *stepping = &debug_state(vm)->stepping;
    stepping->kind = STEP_INTO;
    stepping->frame = NULL;
    stepping->coroutine = VALUE_EMPTY;
    probe_everything(vm);
}

static void step_from(Vm *vm, Frame *frame, Step kind, uint32_t statement)
{
    Stepping *stepping = &debug_state(vm)->stepping;
    stepping->kind = kind;
    stepping->frame = frame;
    stepping->statement = statement;
    stepping->instruction = frame_instruction(frame);
    frame->flags |= FRAME_OBSERVED;
    if (kind == STEP_INTO)
        probe_everything(vm);
    else if (kind == STEP_OVER)
        step_probe_code(vm, frame->code);
}

static void step_in_caller(Vm *vm, Frame *frame)
{
    do
        frame = debug_next_frame(vm, frame);
    while (frame && is_skipped(vm, frame, frame_offset(frame)));
    if (frame)
        step_from(vm, frame, STEP_OVER, NO_STATEMENT);
    else
        step_anywhere(vm);
}

void step_on_frame_left(Vm *vm, Frame *frame, Value result)
{
    Stepping *stepping = &debug_state(vm)->stepping;
    if (!stepping->kind || frame != stepping->frame)
        return;
    Opcode opcode = opcode_at(frame->code, frame->pc);
    bool suspends = !value_is_exception(result) && (opcode == OP_AWAIT || opcode == OP_YIELD);
    if (stepping->kind == STEP_OUT || (value_is_exception(result) && stepping->kind == STEP_OVER)) {
        step_in_caller(vm, frame);
    } else if (suspends) {
        stepping->frame = NULL;
        stepping->coroutine = value_from_cell(frame_coroutine(frame));
    } else {
        step_anywhere(vm); // The caller may be a built-in that calls the function again.
    }
}

static void clear_step(Vm *vm)
{
    DebugState *state = debug_state(vm);
    HASH_MAP_FOR_EACH (entry, &state->stepping.probed)
        probe_remove_all(vm, code_of_key(entry->key), PROBE_STEP);
    hash_map_free(&state->stepping.probed);
    state->stepping = (Stepping){0};
    state->wants_stop_at_interrupt = false;
}

void debug_step(Vm *vm, Step step)
{
    const DebugState *state = debug_state(vm);
    clear_step(vm);
    if (step)
        step_from(vm, state->stop_frame, step, statement_around(state->stop_frame->code, state->stop->place.offset));
}

// A loop may have no break position at all, so a frame that is past its entry stops where it is.
static void on_interrupt(Vm *vm, void *data)
{
    DebugState *state = debug_state(vm);
    if (!state->wants_stop_at_interrupt)
        return;
    state->wants_stop_at_interrupt = false;
    Frame *frame = debug_is_in_library(vm) || !stops_are_possible(vm) ? NULL : debug_next_frame(vm, NULL);
    if (frame && frame_instruction(frame) && !is_skipped(vm, frame, frame_offset(frame)))
        stop_report(vm, frame, &(Stop){code_place(frame->code, frame_offset(frame)), .ends_step = true});
    else
        step_anywhere(vm);
}

void debug_request_stop(Vm *vm, bool at_once)
{
    DebugState *state = debug_state(vm);
    if (!at_once) {
        step_anywhere(vm);
        return;
    }
    if (!state->has_interrupt_handler)
        vm_add_interrupt_handler(vm, on_interrupt, NULL);
    state->has_interrupt_handler = true;
    state->wants_stop_at_interrupt = true;
    vm_request_interrupt(vm);
}
