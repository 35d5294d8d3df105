// The usual cases of a few built-ins, with no call and no frame. None of them can throw.
#include "runtime/jit/baseline/compiler.h"

static Word argument(const Compiler *c, uint32_t index)
{
    return operand_word(c, LENGTH_CALL + index);
}

static void emit_abs(Compiler *c, Label slow)
{
    Assembler *a = &c->a;
    Label not_int = asm_label(a);
    Label done = asm_label(a);
    load_int(c, RCX, argument(c, 0), not_int);
    asm_load(a, W32, RAX, in_register(RCX));
    asm_unary(a, GROUP_NEGATE, W32, in_register(RAX));
    asm_jump_if(a, IF_OVERFLOW, slow);
    asm_encode(a, X86_CMOV + IF_NEGATIVE, W32, RAX, in_register(RCX));
    box_int(c);
    asm_jump(a, done);
    asm_bind(a, not_int);
    asm_encode(a, X86_MOVQ_FROM_XMM, W64, load_double(c, 0, argument(c, 0), slow), in_register(RAX));
    asm_shift(a, SHIFT_LEFT, W64, RAX, 1);
    asm_shift(a, SHIFT_RIGHT_LOGICAL, W64, RAX, 1);
    asm_alu(a, ALU_SUBTRACT, W64, RAX, in_register(INT_TAG));
    asm_bind(a, done);
}

// Truncation is the floor of a number whose sign bit is clear.
static void emit_floor(Compiler *c, Label slow)
{
    Assembler *a = &c->a;
    Xmm number = load_double(c, 0, argument(c, 0), slow);
    asm_encode(a, X86_MOVQ_FROM_XMM, W64, number, in_register(RCX));
    asm_test(a, W64, in_register(RCX), RCX);
    asm_jump_if(a, IF_NEGATIVE, slow);
    asm_encode(a, X86_CVTTSD2SI, W32, RAX, in_register(number));
    asm_test(a, W32, in_register(RAX), RAX);
    asm_jump_if(a, IF_NEGATIVE, slow);
    box_int(c);
}

static void emit_sqrt(Compiler *c, Label slow)
{
    asm_encode(&c->a, X86_SQRTSD, W32, 0, in_register(load_double(c, 0, argument(c, 0), slow)));
    box_double(c, 0);
}

static void emit_imul(Compiler *c, Label slow)
{
    load_truncated(c, RAX, argument(c, 0), slow);
    load_truncated(c, RDX, argument(c, 1), slow);
    asm_encode(&c->a, X86_IMUL, W32, RAX, in_register(RDX));
    box_int(c);
}

// Equal doubles may be zeroes of either sign, and go the slow way, as does NaN.
static void emit_extreme(Compiler *c, Label slow, bool is_maximum)
{
    Assembler *a = &c->a;
    Label not_ints = asm_label(a);
    Label done = asm_label(a);
    load_int(c, RAX, argument(c, 0), not_ints);
    load_int(c, RDX, argument(c, 1), not_ints);
    asm_alu(a, ALU_COMPARE, W32, RDX, in_register(RAX));
    asm_encode(a, X86_CMOV + (is_maximum ? IF_GREATER : IF_LESS), W32, RAX, in_register(RDX));
    box_int(c);
    asm_jump(a, done);
    asm_bind(a, not_ints);
    Xmm first = load_double(c, 0, argument(c, 0), slow);
    asm_encode(a, X86_UCOMISD, W32, load_double(c, 1, argument(c, 1), slow), in_register(first));
    asm_jump_if(a, IF_EQUAL, slow);
    load_word(c, RAX, argument(c, 0));
    asm_encode(a, X86_CMOV + (is_maximum ? IF_ABOVE : IF_BELOW), W64, RAX, word_operand(argument(c, 1)));
    asm_bind(a, done);
}

static void emit_max(Compiler *c, Label slow)
{
    emit_extreme(c, slow, true);
}
static void emit_min(Compiler *c, Label slow)
{
    emit_extreme(c, slow, false);
}

// Leaves the array in RDI, its elements in RSI and its length plus `change` in RDX, which is an index with room.
static void load_array_end(Compiler *c, int32_t change, Label slow)
{
    Assembler *a = &c->a;
    load_object(c, RDI, operand_word(c, 3), slow);
    emit_check_plain_array(c, RDI, slow);
    asm_load(a, W32, RDX, FIELD(RDI, Array, length));
    if (change)
        asm_alu_immediate(a, ALU_ADD, W32, in_register(RDX), change);
    asm_alu(a, ALU_COMPARE, W32, RDX, FIELD(RDI, Cell, size));
    asm_jump_if(a, IF_ABOVE_EQUAL, slow);
    asm_load(a, W64, RSI, FIELD(RDI, Object, elements));
}

static void emit_pop(Compiler *c, Label slow)
{
    Assembler *a = &c->a;
    load_array_end(c, -1, slow);
    asm_load(a, W64, RAX, at_index(RSI, RDX, 3, 0));
    asm_test(a, W64, in_register(RAX), RAX);
    asm_jump_if(a, IF_EQUAL, slow);
    asm_store_immediate(a, W64, at_index(RSI, RDX, 3, 0), VALUE_EMPTY);
    asm_store(a, W32, FIELD(RDI, Array, length), RDX);
}

static void emit_push(Compiler *c, Label slow)
{
    Assembler *a = &c->a;
    load_array_end(c, 0, slow);
    load_word(c, RCX, argument(c, 0));
    asm_store(a, W64, at_index(RSI, RDX, 3, 0), RCX);
    asm_encode(a, X86_LEA, W32, RAX, at(RDX, 1));
    asm_store(a, W32, FIELD(RDI, Array, length), RAX);
    box_int(c);
    emit_barrier(c, RDI, RCX, argument(c, 0));
}

static void emit_char_code_at(Compiler *c, Label slow)
{
    load_of_kind(c, RAX, operand_word(c, 3), CELL_STRING, slow);
    load_int(c, RDX, argument(c, 0), slow);
    emit_load_unit(c, slow);
    asm_encode(&c->a, X86_LEA, W64, RAX, at_index(RCX, INT_TAG, 0, 0));
}

bool emit_inline_builtin(Compiler *c, BuiltinInline builtin, Label slow)
{
    static const struct {
        void (*emit)(Compiler *c, Label slow);
        uint8_t argument_count;
        bool uses_this;
    } forms[INLINE_FUNCTION_CALL + 1] = {
        [INLINE_MATH_ABS] = {emit_abs, 1},
        [INLINE_MATH_FLOOR] = {emit_floor, 1},
        [INLINE_MATH_IMUL] = {emit_imul, 2},
        [INLINE_MATH_MAX] = {emit_max, 2},
        [INLINE_MATH_MIN] = {emit_min, 2},
        [INLINE_MATH_SQRT] = {emit_sqrt, 1},
        [INLINE_ARRAY_POP] = {emit_pop, 0, true},
        [INLINE_ARRAY_PUSH] = {emit_push, 1, true},
        [INLINE_CHAR_CODE_AT] = {emit_char_code_at, 1, true},
    };
    if (!forms[builtin].emit || forms[builtin].argument_count != c->pc[5] ||
        (forms[builtin].uses_this && c->opcode != OP_CALL_METHOD))
        return false;
    forms[builtin].emit(c, slow);
    return true;
}
