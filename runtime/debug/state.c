#include "runtime/debug/state.h"

#include "runtime/debug/side_effects.h"

static void trace_keys(Vm *vm, const HashMap *map)
{
    HASH_MAP_FOR_EACH (entry, map)
        trace_value(vm, entry->key);
}

static void trace_state(Vm *vm, void *data)
{
    const DebugState *state = data;
    trace_value(vm, state->stepping.coroutine);
    trace_keys(vm, &state->stepping.probed);
    trace_keys(vm, &state->guarded);
    trace_keys(vm, &state->console_names);
}

static void destroy_state(Vm *vm, void *data)
{
    DebugState *state = data;
    hash_map_free(&state->breakpoints);
    hash_map_free(&state->stepping.probed);
    hash_map_free(&state->guarded);
    hash_map_free(&state->pure_builtins);
    hash_map_free(&state->console_names);
}

DebugState *debug_state(Vm *vm)
{
    static const Extension extension = {sizeof(DebugState), .trace = trace_state, .destroy = destroy_state};
    return vm_extension(vm, &extension);
}

static void on_script_compiled(Vm *vm, Script *script)
{
    const DebugState *state = debug_state(vm);
    if (script->origin != SCRIPT_INTERNAL && !state->muted_scripts)
        state->listener->script_compiled(state->listener->data, script);
}

static void on_code_compiled(Vm *vm, Code *code)
{
    const DebugState *state = debug_state(vm);
    if (state->stepping.probes_all)
        step_probe_code(vm, code);
    if (state->block_coverage_readers)
        coverage_probe_code(vm, code);
    if (state->forbids_side_effects)
        side_effects_guard_code(vm, code);
}

static Value on_probe_hit(Vm *vm, Frame *frame, Probe *probe)
{
    if (debug_state(vm)->forbids_side_effects)
        return side_effects_check_instruction(vm, frame);
    return probe->reasons & (PROBE_BREAKPOINT | PROBE_STEP) ? stop_on_probe(vm, frame) : VALUE_UNDEFINED;
}

void debug_update_hooks(Vm *vm)
{
    const DebugState *state = debug_state(vm);
    vm->hooks.code_compiled_for_debugger = on_code_compiled;
    vm->hooks.probe_hit = on_probe_hit;
    vm->hooks.script_compiled = state->listener ? on_script_compiled : NULL;
    vm->hooks.debugger_statement = state->listener ? stop_on_debugger_statement : NULL;
    vm->hooks.frame_left_for_debugger = state->listener ? step_on_frame_left : NULL;
    vm->hooks.before_call = state->forbids_side_effects ? side_effects_check_call : NULL;
}

void debug_set_listener(Vm *vm, const DebugListener *listener)
{
    DebugState *state = debug_state(vm);
    if (!listener)
        debug_step(vm, STEP_NONE);
    state->listener = listener;
    debug_update_hooks(vm);
}

void debug_poll_interrupts(Vm *vm)
{
    vm_poll(vm);
}

bool debug_is_in_library(Vm *vm)
{
    const Frame *frame = vm->frame;
    while (frame && !frame->code)
        frame = frame->caller;
    return frame && !frame_is_in_program(frame);
}
