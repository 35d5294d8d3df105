// Passing a frame from one tier to the other.
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/probe.h"
#include "runtime/feedback/field_slot.h"
#include "runtime/interpreter/call.h"
#include "runtime/jit/machine_code.h"

typedef Value (*Trampoline)(Vm *vm, Frame *frame, const void *entry);

static Value enter(Vm *vm, Frame *frame, uint32_t offset)
{
    Jit *jit = vm->jit;
    const void *outer = jit->outermost_entry;
    if (!outer)
        jit->outermost_entry = __builtin_frame_address(0);
    Trampoline trampoline = __extension__(Trampoline) jit->stubs[STUB_ENTER];
    Value result = trampoline(vm, frame, frame->code->machine_code->range.start + offset);
    jit->outermost_entry = outer;
    return result;
}

Value jit_run(Vm *vm, Frame *frame)
{
    Value result = enter(vm, frame, frame->code->machine_code->body_offset);
    vm->frame = frame;
    return result;
}

static const MachineEntry *find_loop(const Frame *frame)
{
    VECTOR_FOR_EACH (loop, &frame->code->machine_code->loops) {
        if (frame->code->instructions + loop->instruction == frame->pc)
            return loop;
    }
    return NULL;
}

Value jit_run_loop(Vm *vm, Frame *frame, Value *outcome)
{
    enum { RETRY_LOOP_COUNT = 1000 };
    Code *code = frame->code;
    *outcome = VALUE_UNDEFINED;
    if (!code->machine_code)
        jit_compile(vm, code, "a loop is hot");
    if (!code->machine_code)
        return VALUE_EMPTY;
    code->feedback->loop_budget = 0;
    const MachineEntry *loop = find_loop(frame);
    if (!loop || vm->hooks.before_call || stack_is_exhausted(vm->c_stack_limit)) {
        code->feedback->loop_budget = RETRY_LOOP_COUNT;
        return VALUE_EMPTY;
    }
    frame->flags |= FRAME_MACHINE;
    Value result = enter(vm, frame, loop->offset);
    frame->flags &= ~(uint32_t)FRAME_MACHINE;
    if (result == VALUE_EMPTY)
        *outcome = vm->jit->outcome;
    else
        vm->frame = frame;
    return result;
}

Value transition_call(Vm *vm, Frame *frame)
{
    vm->frame = frame->caller;
    TRY(vm_check_stack(vm));
    return frame_call_script(vm, frame);
}

// A frame that came from a loop in the interpreter goes back to that one. Starting another would let
// a loop that keeps throwing and catching use up the C stack.
static Value interpret(Vm *vm, Frame *frame, Frame *outermost, Value outcome)
{
    vm->frame = frame;
    if (outermost->flags & FRAME_MACHINE) {
        vm->jit->outcome = outcome;
        return VALUE_EMPTY;
    }
    uint32_t from_c = outermost->flags & FRAME_FROM_C;
    outermost->flags |= FRAME_FROM_C;
    Value result = interpreter_run(vm, outcome);
    outermost->flags &= from_c | ~(uint32_t)FRAME_FROM_C;
    return result;
}

Value transition_leave(Vm *vm, Frame *frame, const Instruction *pc, Frame *outermost)
{
    frame->pc = pc;
    return interpret(vm, frame, outermost, OUTCOME_PROBED);
}

Value transition_give_up(Vm *vm, Frame *frame, const Instruction *pc, Frame *outermost)
{
    Code *code = outermost->code;
    frame->pc = pc;
    code->drop_count++;
    note_decision(vm, frame->code, frame_offset(frame), "dropped", "it met something new", -1);
    machine_code_drop(vm, code->machine_code);
    return transition_leave(vm, frame, pc, outermost);
}

Value transition_new_type(Vm *vm, Frame *frame, const Instruction *pc, Frame *outermost, TypeSlot *slot)
{
    Probe *probe = probe_at(frame->code, pc);
    vm->frame = frame;
    type_slots_record(vm, frame, pc, slot, &frame->code->type_slots[probe->first_site + probe->site_count]);
    probe->count += (probe->reasons & PROBE_COVERAGE) != 0;
    return transition_give_up(vm, frame, pc, outermost);
}

Value transition_throw(Vm *vm, Frame *frame, const Instruction *unused, Frame *outermost)
{
    return interpret(vm, frame, outermost, VALUE_EXCEPTION);
}

// Does what follows an instruction's Executor: see execute.h.
static void complete_instruction(Vm *vm, Frame *frame, Value outcome)
{
    const Instruction *pc = frame->pc;
    Opcode opcode = opcode_at(frame->code, pc);
    const OpcodeInfo *info = &opcode_info[opcode];
    bool produces = info->operands[0] == 'w';
    bool jumps = strchr(info->operands, 'j') &&
                 (opcode == OP_LOOP ||
                  (produces ? outcome == VALUE_EMPTY
                            : (outcome == VALUE_TRUE) == pc[strrchr(info->operands, 'i') - info->operands + 1]));
    if (opcode == OP_NEW && !value_is_object(outcome))
        outcome = frame_end(frame)->receiver;
    FieldSlot *fields = field_slots_at(frame->code, pc);
    vm->frame = frame;
    if (fields)
        field_slots_record(vm, frame, fields, outcome);
    if (produces && !jumps)
        frame_registers(frame)[pc[1]] = outcome;
    frame->pc += jumps ? (int32_t)pc[info->length - 1] : (int32_t)instruction_length(opcode, pc);
}

static uint32_t find_frame_offset(const Jit *jit, const uint8_t *place)
{
    VECTOR_FOR_EACH (machine, &jit->dropped) {
        if ((size_t)(place - (*machine)->range.start) >= (*machine)->range.size)
            continue;
        VECTOR_FOR_EACH (point, &(*machine)->resume_points) {
            if ((*machine)->range.start + point->offset == place)
                return point->frame_offset;
        }
    }
    abort(); // Only a resume point is ever patched.
}

Value transition_resume(Vm *vm, Value outcome, const uint8_t *return_address, Frame *outermost)
{
    Frame *frame = (Frame *)((char *)outermost + find_frame_offset(vm->jit, return_address - ASM_JUMP_SIZE));
    if (!value_is_exception(outcome))
        complete_instruction(vm, frame, outcome);
    return interpret(vm, frame, outermost, value_is_exception(outcome) ? outcome : VALUE_UNDEFINED);
}
