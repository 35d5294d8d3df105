// The pass over a function's bytecode, its entries, and its jump targets.
#include "runtime/jit/baseline/compiler.h"

enum {
    MOST_TRACKED_WORDS = 1024,
    PATIENCE_PER_WORD = 2, // A slow path wastes about half the time that compiling a word takes.
    LEAST_PATIENCE = 400,
    FORCED_PATIENCE = 8, // Under --jit-always, so that short tests reach the specialized code.
};

static Target *target_at(Compiler *c, Activation *activation, const Instruction *pc)
{
    Target **target = &activation->targets[pc - activation->code->instructions];
    if (!*target)
        *target = ARENA_NEW(&c->arena, Target);
    return *target;
}

Label target_label(Compiler *c, Target *target)
{
    if (!target->label)
        target->label = asm_label(&c->a);
    if (!target->known)
        target->known = arena_copy(&c->arena, c->known, c->known_count);
    for (uint32_t word = 0; word < c->known_count; word++)
        target->known[word] |= c->known[word];
    return target->label;
}

Label jump_label(Compiler *c, int32_t distance)
{
    return target_label(c, target_at(c, c->activation, c->pc + distance));
}

void bind_target(Compiler *c, Target *target)
{
    if (!target->known && !target->is_loop)
        return;
    if (c->is_reachable || target->is_loop)
        target_label(c, target);
    if (target->is_loop)
        memset(target->known, KNOWN_NOTHING, c->known_count);
    memcpy(c->known, target->known, c->known_count);
    asm_bind(&c->a, target->label);
    forget_doubles(c);
    c->word_in_rax = 0;
    c->is_reachable = true;
}

static void find_loops(Compiler *c, Activation *activation)
{
    const Code *code = activation->code;
    const Instruction *last_suspension = NULL;
    FOR_EACH_INSTRUCTION(pc, code)
    {
        Opcode opcode = opcode_at(code, pc);
        if (opcode == OP_YIELD || opcode == OP_AWAIT)
            last_suspension = pc;
        if (opcode != OP_LOOP)
            continue;
        Target *target = target_at(c, activation, pc + (int32_t)pc[1]);
        target->is_loop = true;
        target->suspends |= last_suspension && last_suspension >= pc + (int32_t)pc[1];
    }
}

static void emit_instruction(Compiler *c)
{
    switch (c->opcode) {
    case OP_NOP:
        break;
    case OP_MOVE:
        emit_copy(c);
        break;
    case OP_LOAD_INT ... OP_LOAD_CONSTANT:
        emit_load_value(c);
        break;
    case OP_LOAD_CALLEE:
    case OP_LOAD_HOME_OBJECT:
        emit_load_from_callee(c);
        break;
    case OP_LOAD_NEW_TARGET:
        emit_load_new_target(c);
        break;
    case OP_COERCE_THIS ... OP_CHECK_INITIALIZED:
        emit_check(c);
        break;
    case OP_NEW_CONTEXT:
        emit_new_context(c);
        break;
    case OP_GET_CONTEXT:
    case OP_GET_IMPORT:
        emit_get_context(c);
        break;
    case OP_SET_CONTEXT:
        emit_set_context(c);
        break;
    case OP_GET_GLOBAL:
    case OP_SET_GLOBAL:
        emit_global(c);
        break;
    case OP_GET_PROPERTY:
    case OP_GET_LENGTH:
    case OP_GET_PRIVATE:
        emit_get_property(c);
        break;
    case OP_SET_PROPERTY:
    case OP_DEFINE_PROPERTY:
    case OP_SET_PRIVATE:
    case OP_DEFINE_PRIVATE:
        emit_set_property(c);
        break;
    case OP_GET_KEYED:
        emit_get_keyed(c);
        break;
    case OP_SET_KEYED:
        emit_set_keyed(c);
        break;
    case OP_INSTANCE_OF:
        emit_instance_of(c);
        break;
    case OP_NEW_OBJECT:
        emit_new_object(c);
        break;
    case OP_NEW_ARRAY:
        emit_new_array(c);
        break;
    case OP_NEW_CLOSURE:
        emit_new_closure(c);
        break;
    case OP_ADD ... OP_SHIFT_RIGHT_UNSIGNED_INT:
        emit_binary(c);
        break;
    case OP_NEGATE ... OP_DECREMENT:
        emit_unary(c);
        break;
    case OP_TO_NUMBER ... OP_TO_KEY:
        emit_conversion(c);
        break;
    case OP_JUMP:
        emit_forward_jump(c);
        break;
    case OP_LOOP:
        emit_loop(c);
        break;
    case OP_BRANCH_TRUTHY:
        emit_branch_truthy(c);
        break;
    case OP_BRANCH_NULLISH ... OP_BRANCH_OBJECT:
        emit_branch_simple(c);
        break;
    case OP_BRANCH_LESS ... OP_BRANCH_STRICT_EQUAL_ATOM:
        emit_comparison(c);
        break;
    case OP_SWITCH:
        emit_switch(c);
        break;
    case OP_CALL ... OP_NEW:
        emit_call(c);
        break;
    case OP_RETURN:
        emit_return(c);
        break;
    case OP_ITERATOR_STEP:
    case OP_FOR_IN_STEP:
        emit_step(c);
        break;
    case OP_ITERATOR_CLOSE:
        emit_iterator_close(c);
        break;
    case OP_CALL_RUNTIME:
        emit_runtime_call(c);
        break;
    case OP_THROW:
    case OP_RETHROW:
    case OP_COROUTINE_START ... OP_COROUTINE_RETURN:
        emit_leave(c);
        break;
    default:
        emit_generic(c, NULL, KNOWN_NOTHING);
    }
}

// Handlers are not compiled: the interpreter takes over at an exception, until the next loop or call.
void emit_activation(Compiler *c, Activation *activation)
{
    Code *code = activation->code;
    activation->targets = ARENA_NEW_ARRAY(&c->arena, Target *, code->instruction_count + 1);
    find_loops(c, activation);
    activation->throw_label = begin_cold(c);
    asm_encode(&c->a, X86_LEA, W64, RSI, at(FRAME, activation->frame_offset));
    asm_jump_address(&c->a, c->vm->jit->stubs[STUB_THROW]);
    end_cold(c);
    for (uint32_t instruction = 0; instruction < code->instruction_count;) {
        const Instruction *pc = code->instructions + instruction;
        Opcode opcode = opcode_at(code, pc);
        c->activation = activation;
        c->pc = pc;
        c->opcode = opcode;
        c->give_up = 0;
        if (activation->targets[instruction])
            bind_target(c, activation->targets[instruction]);
        if (c->is_reachable && probe_at(code, pc))
            emit_probe(c, probe_at(code, pc));
        if (c->is_reachable)
            emit_instruction(c);
        instruction += instruction_length(opcode, pc);
    }
}

void emit_clear_registers(Compiler *c, Word first, Word end)
{
    for (Word word = first; word < end; word++) {
        store_constant(c, word_operand(word), VALUE_UNDEFINED);
        note_written(c, word, KNOWN_UNDEFINED);
    }
}

static void emit_take_frame(Assembler *a)
{
    asm_push(a, FRAME);
    asm_load(a, W64, FRAME, in_register(RSI));
}

static void emit_fill_missing_arguments(Compiler *c, const Code *code)
{
    Assembler *a = &c->a;
    Label done = asm_label(a);
    Label again = asm_label(a);
    Label fill = begin_cold(c);
    asm_load(a, W32, RCX, FIELD(FRAME, Frame, count));
    asm_bind(a, again);
    asm_store_immediate(a, W64, at_index(FRAME, RCX, 3, offsetof(Frame, arguments)), VALUE_UNDEFINED);
    asm_alu_immediate(a, ALU_ADD, W32, in_register(RCX), 1);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RCX), (int32_t)code->parameter_count);
    asm_jump_if(a, IF_BELOW, again);
    asm_jump(a, done);
    end_cold(c);
    asm_alu_immediate(a, ALU_COMPARE, W32, FIELD(FRAME, Frame, count), (int32_t)code->parameter_count);
    asm_jump_if(a, IF_BELOW, fill);
    asm_bind(a, done);
}

// What frame_enter_quickly does. The inlined frames need no check: the stack has slack past its limit.
static void emit_prologue(Compiler *c, const Activation *activation)
{
    Assembler *a = &c->a;
    const Code *code = activation->code;
    Label slow = begin_cold(c);
    asm_jump_address(a, c->vm->jit->stubs[STUB_CALL_INTERPRETER]);
    end_cold(c);
    asm_encode(a, X86_LEA, W64, RCX, at(RSI, next_frame_offset(activation)));
    asm_alu(a, ALU_COMPARE, W64, RCX, FIELD(VM, Vm, stack_limit));
    asm_jump_if(a, IF_ABOVE, slow);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(VM, Vm, interrupt_requested), 0);
    asm_jump_if(a, IF_NOT_EQUAL, slow);
    emit_count_invocation(c, code, slow);
    emit_take_frame(a);
    store_constant(c, FIELD(FRAME, Frame, code), value_from_cell(code));
    asm_load(a, W64, RCX, FIELD(RAX, Function, context));
    asm_store(a, W64, FIELD(FRAME, Frame, context), RCX);
    if (code->parameter_count)
        emit_fill_missing_arguments(c, code);
    emit_clear_registers(c, frame_word(activation, REGISTER_FIRST_PARAMETER + code->parameter_count),
                         frame_word(activation, code->variables_end));
}

// An entry for a frame that the interpreter has made.
static Label emit_entry(Compiler *c, Label destination)
{
    Label entry = begin_cold(c);
    emit_take_frame(&c->a);
    asm_jump(&c->a, destination);
    end_cold(c);
    return entry;
}

static void emit_function(Compiler *c, Activation *outermost)
{
    Assembler *a = &c->a;
    const Code *code = outermost->code;
    Label body = asm_label(a);
    emit_prologue(c, outermost);
    asm_bind(a, body);
    memset(c->known, KNOWN_NOTHING, c->known_count);
    c->is_reachable = !code->coroutine_register;
    emit_activation(c, outermost);
    c->machine->body_offset = asm_label_offset(a, emit_entry(c, body));
    for (uint32_t instruction = 0; instruction < code->instruction_count; instruction++) {
        const Target *target = outermost->targets[instruction];
        if (target && target->is_loop && !target->suspends)
            VECTOR_PUSH(&c->machine->loops,
                        (MachineEntry){instruction, asm_label_offset(a, emit_entry(c, target->label))});
    }
    VECTOR_FOR_EACH (point, &c->resume_points)
        VECTOR_PUSH(&c->machine->resume_points, (ResumePoint){asm_place_offset(a, point->place), point->frame_offset});
}

MachineCode *machine_code_compile(Vm *vm, Code *code)
{
    MachineCode *machine = NEW(MachineCode);
    machine->code = code;
    uint64_t patience =
        (LEAST_PATIENCE + (uint64_t)PATIENCE_PER_WORD * code->instruction_count) * (1 + code->drop_count);
    machine->patience = vm->options.jit_mode == JIT_ALWAYS ? FORCED_PATIENCE : (int32_t)MINIMUM(patience, INT32_MAX);

    Compiler c = {.vm = vm, .machine = machine, .speculates = code->drop_count < MOST_DROPS};
    Activation outermost = {.code = code};
    plan_inlining(&c, &outermost);
    c.known_count = MINIMUM(c.extent / (uint32_t)sizeof(Value), MOST_TRACKED_WORDS);
    c.known = ARENA_NEW_ARRAY(&c.arena, uint8_t, c.known_count);
    emit_function(&c, &outermost);
    machine->range = code_install(vm->jit, &c.a);

    asm_free(&c.a);
    arena_free(&c.arena);
    VECTOR_FREE(&c.resume_points);
    if (machine->range.size)
        return machine;
    machine_code_free(vm->jit, machine);
    return NULL;
}
