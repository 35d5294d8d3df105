// Tells the listener of a stop, with the program's state set aside meanwhile.
#include "runtime/debug/state.h"
#include "runtime/jit/jit.h"

bool stops_are_possible(Vm *vm)
{
    const DebugState *state = debug_state(vm);
    return state->listener && !state->stop && !state->muted_stops && !vm->is_terminating;
}

Value stop_report(Vm *vm, Frame *frame, const Stop *stop)
{
    DebugState *state = debug_state(vm);
    Value exception = vm->exception;
    SourceLocation exception_location = vm->exception_location;
    bool exception_was_seen = vm->exception_was_seen;
    vm->exception = VALUE_EMPTY;

    state->stop = stop;
    state->stop_frame = frame;
    state->stop_count++;
    jit_drop_running(vm);
    state->listener->stopped(state->listener->data, stop);
    state->stop = NULL;
    state->stop_frame = NULL;

    if (vm->is_terminating)
        return VALUE_EXCEPTION;
    vm->exception = exception;
    vm->exception_location = exception_location;
    vm->exception_was_seen = exception_was_seen;
    return VALUE_UNDEFINED;
}

static Value stop_at(Vm *vm, Frame *frame, const BreakPosition *position)
{
    if (!stops_are_possible(vm) || !frame_is_in_program(frame))
        return VALUE_UNDEFINED;
    const Probe *probe = probe_at(frame->code, frame->pc);
    Stop stop = {
        .place = code_place(frame->code, position->offset),
        .at_breakpoint = probe && probe->reasons & PROBE_BREAKPOINT,
        .at_debugger_statement = position->kind == BREAK_DEBUGGER,
        .ends_step = step_ends_at(vm, frame, position),
    };
    return stop.at_breakpoint || stop.at_debugger_statement || stop.ends_step ? stop_report(vm, frame, &stop)
                                                                              : VALUE_UNDEFINED;
}

Value stop_on_probe(Vm *vm, Frame *frame)
{
    // The statement itself reports next, and one stop has all the reasons.
    if (opcode_at(frame->code, frame->pc) == OP_DEBUGGER)
        return VALUE_UNDEFINED;
    return stop_at(vm, frame, break_position_at(frame->code, frame_instruction(frame)));
}

Value stop_on_debugger_statement(Vm *vm, Frame *frame)
{
    const BreakPosition *listed = break_position_at(frame->code, frame_instruction(frame));
    return stop_at(
        vm, frame,
        &(BreakPosition){frame_instruction(frame), listed ? listed->offset : frame_offset(frame), BREAK_DEBUGGER});
}
