#include "runtime/jit/baseline/compiler.h"

Label begin_cold(Compiler *c)
{
    Label label = asm_label(&c->a);
    c->a.section = SECTION_COLD;
    asm_bind(&c->a, label);
    return label;
}

void end_cold(Compiler *c)
{
    c->a.section = SECTION_HOT;
}

void complete_frames(Compiler *c)
{
    if (c->activation->caller)
        asm_call(&c->a, c->activation->write_header);
}

void load_site(Compiler *c)
{
    complete_frames(c);
    asm_encode(&c->a, X86_LEA, W64, RSI, at(FRAME, c->activation->frame_offset));
    load_address(c, RDX, c->pc);
}

// Cold code may ask for this, and so jumps over it.
Label give_up_label(Compiler *c)
{
    if (c->give_up)
        return c->give_up;
    Section section = c->a.section;
    Label after = asm_label(&c->a);
    if (section == SECTION_COLD)
        asm_jump(&c->a, after);
    c->give_up = begin_cold(c);
    load_site(c);
    asm_jump_address(&c->a, c->vm->jit->stubs[STUB_GIVE_UP]);
    asm_bind(&c->a, after);
    c->a.section = section;
    return c->give_up;
}

void emit_leave(Compiler *c)
{
    load_site(c);
    asm_jump_address(&c->a, c->vm->jit->stubs[STUB_LEAVE]);
    c->is_reachable = false;
}

void emit_resume_point(Compiler *c)
{
    VECTOR_PUSH(&c->resume_points, (PendingResumePoint){asm_here(&c->a), c->activation->frame_offset});
    asm_alu_immediate(&c->a, ALU_COMPARE, W64, in_register(RAX), VALUE_EXCEPTION);
    asm_jump_if(&c->a, IF_EQUAL, c->activation->throw_label);
}

static void call_executor(Compiler *c)
{
    load_site(c);
    asm_call_address(&c->a, c->vm->jit->executors[c->opcode]);
    emit_resume_point(c);
}

void emit_execute(Compiler *c)
{
    forget_doubles(c);
    call_executor(c);
}

void spend_patience(Compiler *c, Watched watched)
{
    Assembler *a = &c->a;
    if (!c->speculates)
        return;
    Label done = asm_label(a);
    if (watched.address) {
        int32_t now = 0;
        memcpy(&now, watched.address, (size_t)1 << watched.width);
        asm_alu_immediate(a, ALU_COMPARE, watched.width, address_of(c, watched.address), now);
        asm_jump_if(a, IF_EQUAL, done);
    }
    asm_alu_immediate(a, ALU_SUBTRACT, W32, address_of(c, &c->machine->patience), 1);
    asm_jump_if(a, IF_NOT_NEGATIVE, done);
    load_site(c);
    asm_jump_address(a, c->vm->jit->stubs[STUB_GIVE_UP]);
    asm_bind(a, done);
}

Label slow_path(Compiler *c, const Watched *watched, Label rejoin)
{
    Assembler *a = &c->a;
    Label label = begin_cold(c);
    if (watched)
        spend_patience(c, *watched);
    call_executor(c);
    for (unsigned index = 0; index < CACHED_XMM_COUNT; index++) {
        if (!c->cached_doubles[index])
            continue;
        Label done = asm_label(a);
        Operand number = word_operand(c->cached_doubles[index]);
        int_to_double(c, FIRST_CACHED_XMM + index, W32, number);
        asm_load(a, W64, RCX, number);
        asm_alu(a, ALU_COMPARE, W64, RCX, in_register(INT_TAG));
        asm_jump_if(a, IF_ABOVE_EQUAL, done);
        asm_alu(a, ALU_ADD, W64, RCX, in_register(INT_TAG));
        asm_encode(a, X86_MOVQ_TO_XMM, W64, FIRST_CACHED_XMM + index, in_register(RCX));
        asm_bind(a, done);
    }
    asm_jump(a, rejoin);
    end_cold(c);
    return label;
}

void emit_generic(Compiler *c, const Watched *watched, Known result)
{
    if (watched)
        spend_patience(c, *watched);
    emit_execute(c);
    emit_record_fields(c);
    char first = opcode_info[c->opcode].operands[0];
    if (first == 'w')
        produce(c, result);
    for (uint32_t index = 0; first == 'b' && index < sizeof(KeyIteration) / sizeof(Value); index++)
        note_written(c, operand_word(c, 1) + index, KNOWN_NOTHING);
}
