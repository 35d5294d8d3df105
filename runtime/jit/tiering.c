// When machine code is made, dropped and freed.
#include <stdio.h>

#include "runtime/base/buffer.h"
#include "runtime/bytecode/compile.h"
#include "runtime/feedback/type_slot.h"
#include "runtime/jit/machine_code.h"

enum {
    // Compiling an instruction costs about as much as interpreting it fifty times.
    HOT_CALL_COUNT = 150,
    HOT_LOOP_COUNT = 600,
    // A function that was hot before needs only long enough to learn what was new.
    REHEAT_CALL_COUNT = 20,
    REHEAT_LOOP_COUNT = 100,
    DROPPED_BYTES_TO_SWEEP = 256 * 1024,
    // Calls between machine code are not checked against the C stack: see C_STACK_MARGIN in vm.c.
    SMALLEST_C_STACK = 1024 * 1024,
};

static bool may_compile(const Vm *vm)
{
#ifdef __x86_64__
    return vm->options.jit_mode != JIT_NEVER && (!vm->jit || vm->jit->is_usable);
#else
    return false;
#endif
}

static void schedule(FeedbackVector *feedback, uint64_t compile_at, int32_t loop_budget)
{
    feedback->compile_at = compile_at;
    feedback->loop_budget = loop_budget;
    feedback_set_sample_at(feedback, feedback->sample_at);
}

void jit_arm(Vm *vm, FeedbackVector *feedback, unsigned drop_count)
{
    if (!may_compile(vm))
        schedule(feedback, UINT64_MAX, INT32_MAX);
    else if (vm->options.jit_mode == JIT_ALWAYS)
        schedule(feedback, 0, 1);
    else if (drop_count)
        schedule(feedback, feedback->invocation_count + (uint64_t)REHEAT_CALL_COUNT * drop_count,
                 REHEAT_LOOP_COUNT * (int32_t)drop_count);
    else
        schedule(feedback, HOT_CALL_COUNT, HOT_LOOP_COUNT);
}

void note_decision(Vm *vm, const Code *code, uint32_t offset, const char *action, const char *reason, double frequency)
{
    if (code->script->origin == SCRIPT_INTERNAL)
        return;
    type_profile_note_decision(vm, code, offset, action, reason);
    if (!vm->options.trace_tiering)
        return;
    uint32_t line = 0;
    uint32_t column = 0;
    script_line_and_column(code->script, offset, &line, &column);
    CLEANUP(buffer_free) Buffer name = {0};
    buffer_append_text(&name, code_display_name(code));
    for (size_t index = 0; index < name.size; index++) // A name can be any string, and this is a terminal.
        name.bytes[index] = (unsigned char)name.bytes[index] < ' ' ? '?' : name.bytes[index];
    fprintf(stderr, "[tiering] %s at %u:%u: %s: %s (", name.size ? buffer_string(&name) : "<anonymous>", line + 1,
            column + 1, action, reason);
    if (frequency >= 0)
        fprintf(stderr, "frequency %.3g)\n", frequency);
    else
        fprintf(stderr, "%llu invocations)\n", (unsigned long long)code->feedback->invocation_count);
}

static Jit *obtain_jit(Vm *vm)
{
    if (!vm->jit) {
        vm->jit = NEW(Jit);
        bool has_stack =
            (size_t)((const char *)__builtin_frame_address(0) - (const char *)vm->c_stack_limit) >= SMALLEST_C_STACK;
        vm->jit->is_usable = has_stack && code_memory_reserve(&vm->jit->memory) && stubs_create(vm->jit);
    }
    return vm->jit;
}

void machine_code_free(Jit *jit, MachineCode *machine)
{
    if (machine->range.size)
        code_memory_release(&jit->memory, machine->range);
    VECTOR_FOR_EACH (inlined, &machine->inlined_calls)
        free(*inlined);
    VECTOR_FREE(&machine->inlined_calls);
    VECTOR_FREE(&machine->loops);
    VECTOR_FREE(&machine->resume_points);
    VECTOR_FREE(&machine->cells);
    free(machine);
}

// Frees the dropped code that no word on the C stack points into.
__attribute__((no_sanitize_address)) static void sweep_dropped(Jit *jit)
{
    VECTOR(const uint8_t *) addresses = {0};
    const uint8_t *end = VECTOR_LAST(&jit->memory.free_ranges).start;
    for (const uint8_t *const *word = __builtin_frame_address(0); (uintptr_t)word < (uintptr_t)jit->outermost_entry;
         word++) {
        if ((uintptr_t)*word - (uintptr_t)jit->memory.base < (size_t)(end - jit->memory.base))
            VECTOR_PUSH(&addresses, *word);
    }
    size_t kept = 0;
    VECTOR_FOR_EACH (machine, &jit->dropped) {
        bool is_running = false;
        VECTOR_FOR_EACH (address, &addresses)
            is_running |= (size_t)(*address - (*machine)->range.start) < (*machine)->range.size;
        if (is_running)
            jit->dropped.items[kept++] = *machine;
        else
            machine_code_free(jit, *machine);
    }
    jit->dropped.count = kept;
    jit->dropped_bytes = 0;
    VECTOR_FREE(&addresses);
}

void jit_compile(Vm *vm, Code *code, const char *reason)
{
    schedule(code->feedback, UINT64_MAX, code->machine_code ? 0 : INT32_MAX);
    if (code->machine_code || !may_compile(vm) || !obtain_jit(vm)->is_usable || code_is_being_debugged(code))
        return;
    Jit *jit = vm->jit;
    if (jit->dropped_bytes >= DROPPED_BYTES_TO_SWEEP)
        sweep_dropped(jit);
    MachineCode *machine = machine_code_compile(vm, code);
    if (!machine)
        return;
    note_decision(vm, code, code->start, "compiled", reason, -1);
    machine->index = jit->current.count;
    VECTOR_PUSH(&jit->current, machine);
    CELL_SET(vm, code, machine_code, machine);
    code->feedback->loop_budget = 0;
    // A coroutine spends its life being resumed, so only its loops are worth entering.
    if (!code->coroutine_register)
        code->entry_work |= ENTRY_MACHINE_CODE;
    if (code->entry_work == ENTRY_MACHINE_CODE)
        code->machine_entry = machine->range.start;
}

static void unlink_machine_code(Jit *jit, MachineCode *machine)
{
    jit->current.items[machine->index] = VECTOR_LAST(&jit->current);
    jit->current.items[machine->index]->index = machine->index;
    jit->current.count--;
    machine->code->machine_code = NULL;
    machine->code->machine_entry = NULL;
    machine->code->entry_work &= (uint8_t)~ENTRY_MACHINE_CODE;
    machine->code = NULL;
}

void machine_code_drop(Vm *vm, MachineCode *machine)
{
    Jit *jit = vm->jit;
    jit_arm(vm, machine->code->feedback, MAXIMUM(machine->code->drop_count, 1));
    unlink_machine_code(jit, machine);
    if (!code_range_make_writable(machine->range))
        memory_exhausted();
    VECTOR_FOR_EACH (point, &machine->resume_points)
        asm_patch_call(machine->range.start + point->offset, jit->stubs[STUB_RESUME]);
    if (!code_range_make_executable(machine->range))
        memory_exhausted();
    VECTOR_PUSH(&jit->dropped, machine);
    jit->dropped_bytes += machine->range.size;
}

static bool refers_to(const MachineCode *machine, const Code *code)
{
    VECTOR_FOR_EACH (cell, &machine->cells) {
        if (*cell == value_from_cell(code))
            return true;
    }
    return false;
}

void jit_drop(Vm *vm, Code *code)
{
    if (code->machine_code)
        machine_code_drop(vm, code->machine_code);
    else if (code->feedback->compile_at == UINT64_MAX) // A breakpoint may have been in the way.
        jit_arm(vm, code->feedback, 1);
    for (size_t index = code->is_inlined ? vm->jit->current.count : 0; index; index--) {
        if (refers_to(vm->jit->current.items[index - 1], code))
            machine_code_drop(vm, vm->jit->current.items[index - 1]);
    }
    code->is_inlined = false;
}

void jit_drop_running(Vm *vm)
{
    for (const Frame *frame = vm->frame; frame; frame = frame->caller) {
        if (frame->code && frame->code->machine_code)
            machine_code_drop(vm, frame->code->machine_code);
    }
}

void jit_trace(Vm *vm, const Code *code)
{
    trace_values(vm, code->machine_code->cells.items, code->machine_code->cells.count);
}

void jit_forget(Vm *vm, Code *code)
{
    MachineCode *machine = code->machine_code;
    if (!machine)
        return;
    unlink_machine_code(vm->jit, machine);
    machine_code_free(vm->jit, machine);
}

void jit_destroy(Vm *vm)
{
    Jit *jit = vm->jit;
    if (!jit)
        return;
    VECTOR_FOR_EACH (machine, &jit->dropped)
        machine_code_free(jit, *machine);
    VECTOR_FREE(&jit->dropped);
    VECTOR_FREE(&jit->current);
    code_memory_destroy(&jit->memory);
    free(jit);
}
