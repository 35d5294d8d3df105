// Registers, contexts, globals, and what a frame knows of its own call.
#include "runtime/jit/baseline/compiler.h"

void emit_copy(Compiler *c)
{
    load_word(c, RAX, operand_word(c, 2));
    produce(c, known_of(c, operand_word(c, 2)));
}

static Known known_of_value(Value value)
{
    if (value_is_number(value))
        return value_is_int(value) ? KNOWN_INT : KNOWN_DOUBLE;
    if (!value_is_cell(value))
        return value_is_boolean(value) ? KNOWN_BOOLEAN : value_is_null(value) ? KNOWN_NULL : KNOWN_UNDEFINED;
    return value != VALUE_EMPTY && value_is_string(value) ? KNOWN_STRING : KNOWN_NOTHING;
}

void emit_load_value(Compiler *c)
{
    Value value = c->opcode == OP_LOAD_INT       ? value_from_int((int32_t)c->pc[2])
                  : c->opcode == OP_LOAD_SPECIAL ? c->pc[2]
                                                 : operand_constant(c, 2);
    load_constant(c, RAX, value);
    produce(c, known_of_value(value));
}

// An inlined frame's header may not have been written, but its caller's registers say the same.
static Operand operand_of_call(const Activation *activation, uint32_t n)
{
    return word_operand(frame_word(activation->caller, activation->call[n]));
}

static bool is_inlined_construction(const Activation *activation)
{
    return activation->caller && opcode_at(activation->caller->code, activation->call) == OP_NEW;
}

void emit_load_from_callee(Compiler *c)
{
    asm_load(&c->a, W64, RAX, c->activation->caller ? operand_of_call(c->activation, 2) : FIELD(FRAME, Frame, callee));
    if (c->opcode == OP_LOAD_HOME_OBJECT)
        asm_load(&c->a, W64, RAX, FIELD(RAX, Function, home_object));
    produce(c, KNOWN_NOTHING);
}

void emit_load_new_target(Compiler *c)
{
    asm_move_immediate(&c->a, RAX, VALUE_UNDEFINED);
    if (is_inlined_construction(c->activation)) {
        asm_load(&c->a, W64, RAX, operand_of_call(c->activation, 3));
    } else if (!c->activation->caller) {
        asm_test_byte(&c->a, FIELD(FRAME, Frame, flags), FRAME_CONSTRUCT);
        asm_encode(&c->a, X86_CMOV + IF_NOT_EQUAL, W64, RAX, FIELD(FRAME, Frame, new_target));
    }
    produce(c, KNOWN_NOTHING);
}

static bool check_always_passes(const Compiler *c)
{
    if (c->opcode == OP_COERCE_THIS)
        return is_known(c, frame_word(c->activation, REGISTER_THIS), KNOWN_OBJECT);
    if (c->opcode == OP_CHECK_INITIALIZED)
        return known_of(c, operand_word(c, 1)) != KNOWN_NOTHING;
    return is_inlined_construction(c->activation);
}

void emit_check(Compiler *c)
{
    Assembler *a = &c->a;
    if (check_always_passes(c))
        return;
    Label done = asm_label(a);
    Label slow = slow_path(c, NULL, done);
    if (c->opcode == OP_COERCE_THIS) {
        forget_doubles(c);
        load_object(c, RAX, frame_word(c->activation, REGISTER_THIS), slow);
        note_written(c, frame_word(c->activation, REGISTER_THIS), KNOWN_OBJECT);
    } else if (c->opcode == OP_CHECK_INITIALIZED) {
        asm_alu_immediate(a, ALU_COMPARE, W64, word_operand(operand_word(c, 1)), VALUE_EMPTY);
        asm_jump_if(a, IF_EQUAL, slow);
    } else if (c->activation->caller) {
        asm_jump(a, slow);
    } else {
        asm_test_byte(a, FIELD(FRAME, Frame, flags), FRAME_CONSTRUCT);
        asm_jump_if(a, IF_EQUAL, slow);
    }
    asm_bind(a, done);
    c->word_in_rax = 0;
}

// Leaves the context in RAX, and gives its slot. The depth and the slot are the operands after `n`.
static Operand load_context(Compiler *c, uint32_t n)
{
    load_word(c, RAX, operand_word(c, n));
    for (uint32_t depth = c->pc[n + 1]; depth; depth--)
        asm_load(&c->a, W64, RAX, FIELD(RAX, Context, outer));
    return at(RAX, (int64_t)(offsetof(Context, slots) + c->pc[n + 2] * sizeof(Value)));
}

void emit_get_context(Compiler *c)
{
    Assembler *a = &c->a;
    Label empty = begin_cold(c);
    emit_leave(c); // To throw.
    c->is_reachable = true;
    end_cold(c);
    if (c->opcode == OP_GET_IMPORT) {
        load_word(c, RAX, operand_word(c, 2));
        asm_load(a, W32, RCX, FIELD(RAX, ImportBinding, slot));
        asm_load(a, W64, RAX, FIELD(RAX, ImportBinding, context));
        asm_load(a, W64, RAX, at_index(RAX, RCX, 3, offsetof(Context, slots)));
    } else {
        asm_load(a, W64, RAX, load_context(c, 2));
    }
    asm_test(a, W64, in_register(RAX), RAX);
    asm_jump_if(a, IF_EQUAL, empty);
    produce(c, KNOWN_NOTHING);
}

void emit_set_context(Compiler *c)
{
    load_word(c, RDX, operand_word(c, 4));
    asm_store(&c->a, W64, load_context(c, 1), RDX);
    emit_barrier(c, RAX, RDX, operand_word(c, 4));
}

void emit_global(Compiler *c)
{
    Assembler *a = &c->a;
    bool is_load = c->opcode == OP_GET_GLOBAL;
    const PropertySlot *slot = operand_slot(c, is_load ? 4 : 3);
    if (!slot->count) {
        emit_generic(c, (Watched[]){watch_property(slot)}, KNOWN_NOTHING);
        return;
    }
    Label done = asm_label(a);
    Label slow = slow_path(c, &WATCH_ANYTHING, done);
    load_address(c, RAX, slot->first.holder);
    asm_load(a, W64, RCX, FIELD(RAX, Object, shape));
    compare_with_cell(c, RCX, slot->first.shape);
    asm_jump_if(a, IF_NOT_EQUAL, slow);
    asm_load(a, W64, RCX, FIELD(RAX, Object, slots));
    Operand variable = at(RCX, (int64_t)(slot->first.slot * sizeof(Value)));
    if (is_load) {
        asm_load(a, W64, RAX, variable);
    } else {
        load_word(c, RDX, operand_word(c, 2));
        asm_store(a, W64, variable, RDX);
        emit_barrier(c, RAX, RDX, operand_word(c, 2));
    }
    asm_bind(a, done);
    if (is_load)
        produce(c, KNOWN_NOTHING);
}
