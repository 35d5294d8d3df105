// What field_slot_recalls does, written out for a slot that is known to need it. Any other slot calls it.
//
// In line, R9 is the slot, RSI the holder, RDI its shape, and RDX the fingerprint in the making.
#include "runtime/jit/baseline/emit_recall.h"

#include "runtime/feedback/field_recall.h"
#include "runtime/interpreter/iteration.h"

// The registers of an instruction that moves one value. The value is RAX if it is zero.
typedef struct {
    Word holder;
    Word key;
    Word value;
} Operands;

static Operands operands_of(const Compiler *c)
{
    switch (c->opcode) {
    case OP_GET_PROPERTY:
    case OP_GET_LENGTH:
        return (Operands){operand_word(c, 2)};
    case OP_GET_KEYED:
        return (Operands){operand_word(c, 2), operand_word(c, 3)};
    case OP_SET_PROPERTY:
    case OP_DEFINE_PROPERTY:
        return (Operands){operand_word(c, 1), 0, operand_word(c, 3)};
    case OP_SET_KEYED:
    case OP_DEFINE_KEYED:
        return (Operands){operand_word(c, 1), operand_word(c, 2), operand_word(c, 3)};
    case OP_ITERATOR_STEP:
        return (Operands){operand_word(c, 2), operand_word(c, 2) + offsetof(Iteration, next) / sizeof(Value)};
    case OP_CALL_METHOD:
        return c->pc[5] == 1 ? (Operands){operand_word(c, 3), 0, operand_word(c, LENGTH_CALL)} : (Operands){0};
    default:
        return (Operands){0};
    }
}

static bool has_cached_doubles(const Compiler *c)
{
    for (unsigned index = 0; index < CACHED_XMM_COUNT; index++) {
        if (c->cached_doubles[index])
            return true;
    }
    return false;
}

static const InlinedCalls *inlined_calls(Compiler *c)
{
    Activation *activation = c->activation;
    if (activation->caller && !activation->inlined_calls) {
        InlinedCalls *inlined = activation->inlined_calls = NEW(InlinedCalls);
        VECTOR_PUSH(&c->machine->inlined_calls, inlined);
        for (const Activation *callee = activation; callee->caller && inlined->count < FIELD_CALLER_LIMIT;
             callee = callee->caller)
            inlined->calls[inlined->count++] = callee->call;
    }
    return activation->inlined_calls;
}

static void emit_call_to_recall(Compiler *c, Operands operands, Label hit)
{
    Assembler *a = &c->a;
    asm_load(a, W64, RSI, in_register(FRAME));
    load_address(c, RDI, watched_fields(c));
    asm_load(a, W64, RDX, word_operand(operands.holder));
    if (operands.key)
        asm_load(a, W64, RCX, word_operand(operands.key));
    else
        asm_move_immediate(a, RCX, VALUE_EMPTY);
    asm_load(a, W64, R8, operands.value ? word_operand(operands.value) : in_register(RAX));
    asm_move_immediate(a, R9, (uintptr_t)inlined_calls(c));
    asm_call_address(a, c->vm->jit->stubs[STUB_FIELD_RECALL]);
    asm_jump_if(a, IF_NOT_EQUAL, hit);
}

static void check_is_cell(Assembler *a, Gpr value, Label otherwise)
{
    asm_test(a, W64, in_register(value), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, otherwise);
}

static void jump_if_compares(Assembler *a, Width width, Operand left, int32_t right, Condition condition, Label label)
{
    asm_alu_immediate(a, ALU_COMPARE, width, left, right);
    asm_jump_if(a, condition, label);
}

// field_kind_of, into RDX. It misses for a rare object that is written, and for a shape without an id.
static void emit_kind(Compiler *c, Word written, Label miss)
{
    Assembler *a = &c->a;
    Gpr value = written ? RCX : RAX;
    Label not_cell = asm_label(a);
    Label is_object = asm_label(a);
    Label done = asm_label(a);
    if (written)
        asm_load(a, W64, value, word_operand(written));
    asm_move_immediate(a, RDX, PRIMITIVE_NUMBER + 1);
    asm_test(a, W64, in_register(value), INT_TAG);
    asm_jump_if(a, IF_NOT_EQUAL, done);
    check_is_cell(a, value, not_cell);
    jump_if_compares(a, W64, in_register(value), VALUE_EMPTY, IF_EQUAL, miss);
    asm_encode(a, X86_MOVZX_8, W32, RDX, FIELD(value, Cell, kind));
    jump_if_compares(a, W32, in_register(RDX), CELL_OBJECT, IF_ABOVE_EQUAL, is_object);
    asm_alu_immediate(a, ALU_ADD, W32, in_register(RDX), PRIMITIVE_STRING + 1 - CELL_STRING);
    asm_jump(a, done);

    asm_bind(a, not_cell);
    asm_move_immediate(a, RDX, PRIMITIVE_NULL + 1);
    jump_if_compares(a, W64, in_register(value), VALUE_NULL, IF_EQUAL, done);
    asm_move_immediate(a, RDX, PRIMITIVE_UNDEFINED + 1);
    jump_if_compares(a, W64, in_register(value), VALUE_UNDEFINED, IF_EQUAL, done);
    asm_move_immediate(a, RDX, PRIMITIVE_BOOLEAN + 1);
    asm_encode(a, X86_LEA, W64, RCX, at(value, -(int64_t)VALUE_FALSE));
    jump_if_compares(a, W64, in_register(RCX), 1, IF_BELOW_EQUAL, done);
    asm_jump(a, miss);

    asm_bind(a, is_object);
    if (written) {
        asm_test_byte(a, FIELD(value, Cell, flags), OBJECT_RARE);
        asm_jump_if(a, IF_NOT_EQUAL, miss);
    }
    asm_load(a, W64, RDX, FIELD(value, Object, shape));
    asm_load(a, W32, RDX, FIELD(RDX, Shape, type_id));
    jump_if_compares(a, W32, in_register(RDX), 0, IF_EQUAL, miss);
    asm_bind(a, done);
}

// field_slot_hit, for the kind and the holder's id in the two halves of `pair`.
static void hit_if_settled(Assembler *a, Gpr pair, Label hit)
{
    _Static_assert(offsetof(FieldSlot, kind) == offsetof(FieldSlot, holder) + sizeof(uint32_t), "they are one word");
    asm_alu(a, ALU_COMPARE, W64, pair, FIELD(R9, FieldSlot, holder));
    asm_jump_if(a, IF_EQUAL, hit);
}

static void add_weighted(Assembler *a, Gpr part, uint64_t weight)
{
    asm_move_immediate(a, RCX, weight);
    asm_encode(a, X86_IMUL, W64, RCX, in_register(part));
    asm_alu(a, ALU_ADD, W64, RDX, in_register(RCX));
}

// RCX is the holder's id, which is not yet in RDX.
static void add_holder_and_key(Assembler *a, Word key, Label hit, Label miss)
{
    Label is_index = asm_label(a);
    Label weigh = asm_label(a);
    Label done = asm_label(a);
    asm_load(a, W64, R8, word_operand(key));
    asm_alu(a, ALU_COMPARE, W64, R8, in_register(INT_TAG));
    asm_jump_if(a, IF_ABOVE_EQUAL, is_index);
    asm_alu(a, ALU_OR, W64, RDX, in_register(RCX));
    hit_if_settled(a, RDX, hit);
    check_is_cell(a, R8, miss);
    jump_if_compares(a, W64, in_register(R8), VALUE_EMPTY, IF_EQUAL, miss);
    jump_if_compares(a, W8, FIELD(R8, Cell, kind), CELL_STRING, IF_NOT_EQUAL, miss);
    asm_test_byte(a, FIELD(R8, Cell, flags), STRING_ATOM);
    asm_jump_if(a, IF_EQUAL, miss);
    asm_load(a, W32, R8, FIELD(R8, String, hash));
    asm_move_immediate(a, RSI, KEY_OF_NAME_START);
    asm_alu(a, ALU_ADD, W64, R8, in_register(RSI));
    asm_test_byte(a, FIELD(RDI, Cell, flags), SHAPE_OWNED);
    asm_jump_if(a, IF_EQUAL, weigh);
    jump_if_compares(a, W32, in_register(RCX), 0, IF_LESS, done);
    asm_jump(a, weigh);

    asm_bind(a, is_index);
    asm_encode(a, X86_LEA, W64, RDI, at(RDX, HOLDER_OF_ITEMS));
    hit_if_settled(a, RDI, hit);
    asm_alu(a, ALU_OR, W64, RDX, in_register(RCX));
    asm_load(a, W32, RDI, in_register(R8));
    asm_move_immediate(a, R8, KEY_OF_ANY_ITEM);
    jump_if_compares(a, W8, FIELD(RSI, Cell, kind), CELL_ARRAY, IF_NOT_EQUAL, weigh);
    asm_alu_immediate(a, ALU_ADD, W64, in_register(RDI), KEY_OF_TUPLE_START);
    asm_alu_immediate(a, ALU_COMPARE, W32, FIELD(RSI, Array, length), TUPLE_LIMIT);
    asm_encode(a, X86_CMOV + IF_BELOW_EQUAL, W64, R8, in_register(RDI));
    asm_bind(a, weigh);
    add_weighted(a, R8, WEIGHT_OF_KEY);
    asm_bind(a, done);
}

// field_hash_of_callers, of which the inlined calls are a constant. A slot wants 0, 1, 2 or FIELD_CALLER_LIMIT.
static void add_callers(Compiler *c)
{
    Assembler *a = &c->a;
    const InlinedCalls *inlined = inlined_calls(c);
    Label weigh = asm_label(a);
    Label done = asm_label(a);
    asm_encode(a, X86_MOVZX_8, W32, RCX, FIELD(R9, FieldSlot, caller_count));
    jump_if_compares(a, W32, in_register(RCX), 0, IF_EQUAL, done);
    asm_load(a, W64, RSI, in_register(FRAME));
    if (!inlined)
        asm_move_immediate(a, R8, 0);
    for (int count = 1; count <= FIELD_CALLER_LIMIT; count++) {
        if (inlined && count <= (int)inlined->count) {
            asm_move_immediate(a, R8, field_hash_of_callers(count, NULL, inlined));
        } else {
            Label next = asm_label(a);
            asm_bind(a, next);
            asm_load(a, W64, RSI, FIELD(RSI, Frame, caller));
            asm_test(a, W64, in_register(RSI), RSI);
            asm_jump_if(a, IF_EQUAL, weigh);
            jump_if_compares(a, W64, FIELD(RSI, Frame, code), 0, IF_EQUAL, next);
            asm_shift(a, SHIFT_ROTATE_LEFT, W64, R8, CALLER_ROTATION);
            asm_alu(a, ALU_ADD, W64, R8, FIELD(RSI, Frame, pc));
        }
        if (count <= 2)
            jump_if_compares(a, W32, in_register(RCX), count, IF_EQUAL, weigh);
    }
    asm_bind(a, weigh);
    add_weighted(a, R8, WEIGHT_OF_CALLERS);
    asm_bind(a, done);
}

static void emit_recall_in_line(Compiler *c, Operands operands, Label hit)
{
    Assembler *a = &c->a;
    const FieldSlot *slot = watched_fields(c);
    Label miss = asm_label(a);
    asm_load(a, W64, RSI, word_operand(operands.holder));
    check_is_cell(a, RSI, hit);
    jump_if_compares(a, W8, FIELD(RSI, Cell, kind), CELL_OBJECT, IF_BELOW, hit);
    emit_kind(c, operands.value, miss);
    load_address(c, R9, slot);
    asm_shift(a, SHIFT_LEFT, W64, RDX, 32);
    asm_load(a, W64, RDI, FIELD(RSI, Object, shape));
    asm_load(a, W32, RCX, FIELD(RDI, Shape, type_id));
    if (operands.key) {
        add_holder_and_key(a, operands.key, hit, miss);
    } else {
        asm_alu(a, ALU_OR, W64, RDX, in_register(RCX));
        hit_if_settled(a, RDX, hit);
    }
    asm_load(a, W32, R8, FIELD(R9, FieldSlot, mixed_count));
    add_weighted(a, R8, WEIGHT_OF_MIXING);
    asm_move_immediate(a, RCX, (uintptr_t)slot * WEIGHT_OF_SLOT);
    asm_alu(a, ALU_ADD, W64, RDX, in_register(RCX));
    add_callers(c);
    // A holder without an id needs no test: no fingerprint of one is ever kept.
    asm_move_immediate(a, RCX, FINGERPRINT_SPREAD);
    asm_encode(a, X86_IMUL, W64, RCX, in_register(RDX));
    asm_shift(a, SHIFT_RIGHT_LOGICAL, W64, RCX, 64 - RECENT_TOUCH_BITS);
    load_address(c, RSI, slot->recent);
    asm_alu(a, ALU_COMPARE, W64, RDX, at_index(RSI, RCX, 3, 0));
    asm_jump_if(a, IF_EQUAL, hit);
    asm_bind(a, miss);
}

void emit_recall(Compiler *c, Label hit)
{
    const FieldSlot *slot = watched_fields(c);
    Operands operands = operands_of(c);
    // A slot that has never missed belongs to code that has not run, or that reads typed arrays.
    if (!slot->recent || !operands.holder)
        return;
    if (slot->has_recalled)
        emit_recall_in_line(c, operands, hit);
    else if (!has_cached_doubles(c))
        emit_call_to_recall(c, operands, hit);
}
