// Operators on integers and doubles.
#include "runtime/jit/baseline/compiler.h"

enum { HINT_NUMBER = HINT_INT | HINT_DOUBLE | HINT_OVERFLOW };

// Any instruction of the two families, as `left operation right`.
typedef struct {
    Arithmetic operation;
    Word left;
    Word right; // Zero where it is `immediate`.
    int32_t immediate;
    const HintSlot *hints;
} Operation;

static bool is_bitwise(Arithmetic operation)
{
    return operation >= ARITHMETIC_AND;
}

static bool operands_are(const Compiler *c, const Operation *op, Known kinds)
{
    return is_known(c, op->left, kinds) && (!op->right || is_known(c, op->right, kinds));
}

static void emit_alu(Compiler *c, const Operation *op, Alu alu, Operand right)
{
    if (op->right)
        asm_alu(&c->a, alu, W32, RAX, right);
    else if (op->immediate || alu != ALU_OR)
        asm_alu_immediate(&c->a, alu, W32, in_register(RAX), op->immediate);
}

static void emit_int_shift(Compiler *c, const Operation *op, Operand right)
{
    static const Shift shifts[] = {SHIFT_LEFT, SHIFT_RIGHT_ARITHMETIC, SHIFT_RIGHT_LOGICAL};
    Shift shift = shifts[op->operation - ARITHMETIC_SHIFT_LEFT];
    if (op->right) {
        asm_load(&c->a, W32, RCX, right);
        asm_shift_by_rcx(&c->a, shift, RAX);
    } else if (op->immediate & 31) {
        asm_shift(&c->a, shift, W32, RAX, op->immediate & 31);
    }
}

static void emit_int_multiply(Compiler *c, const Operation *op, Operand right, Label otherwise)
{
    Assembler *a = &c->a;
    if (op->right)
        asm_encode(a, X86_IMUL, W32, RAX, right);
    else
        asm_multiply_immediate(a, RAX, in_register(RAX), op->immediate);
    asm_jump_if(a, IF_OVERFLOW, otherwise);
    if (!op->right && op->immediate > 0)
        return;
    Label done = asm_label(a);
    Label is_zero = begin_cold(c); // It is -0 if either factor is negative.
    asm_load(a, W32, RCX, word_operand(op->left));
    if (op->right)
        asm_alu(a, ALU_OR, W32, RCX, right);
    else
        asm_alu_immediate(a, ALU_OR, W32, in_register(RCX), op->immediate);
    asm_jump_if(a, IF_NEGATIVE, otherwise);
    asm_jump(a, done);
    end_cold(c);
    asm_test(a, W32, in_register(RAX), RAX);
    asm_jump_if(a, IF_EQUAL, is_zero);
    asm_bind(a, done);
}

static void emit_int_remainder(Compiler *c, Operand right, Label otherwise)
{
    Assembler *a = &c->a;
    asm_test(a, W32, in_register(RAX), RAX);
    asm_jump_if(a, IF_NEGATIVE, otherwise);
    asm_alu_immediate(a, ALU_COMPARE, W32, right, 0);
    asm_jump_if(a, IF_LESS_EQUAL, otherwise);
    asm_move_immediate(a, RDX, 0);
    asm_unary(a, GROUP_DIVIDE_UNSIGNED, W32, right);
    asm_load(a, W32, RAX, in_register(RDX));
}

// From the left operand in RAX to an unboxed result there. `>>>` may leave one that is too large.
static void emit_int_operation(Compiler *c, const Operation *op, Operand right, Label otherwise)
{
    switch (op->operation) {
    case ARITHMETIC_ADD:
    case ARITHMETIC_SUBTRACT:
        emit_alu(c, op, op->operation == ARITHMETIC_ADD ? ALU_ADD : ALU_SUBTRACT, right);
        asm_jump_if(&c->a, IF_OVERFLOW, otherwise);
        break;
    case ARITHMETIC_MULTIPLY:
        emit_int_multiply(c, op, right, otherwise);
        break;
    case ARITHMETIC_REMAINDER:
        emit_int_remainder(c, right, otherwise);
        break;
    case ARITHMETIC_AND ... ARITHMETIC_XOR:
        emit_alu(c, op,
                 op->operation == ARITHMETIC_AND  ? ALU_AND
                 : op->operation == ARITHMETIC_OR ? ALU_OR
                                                  : ALU_XOR,
                 right);
        break;
    default:
        emit_int_shift(c, op, right);
    }
}

static bool may_exceed_int(const Operation *op)
{
    return op->operation == ARITHMETIC_SHIFT_RIGHT_UNSIGNED && (op->right || !(op->immediate & 31));
}

// Leaves a boxed integer in RAX.
static void emit_on_ints(Compiler *c, const Operation *op, Label otherwise)
{
    Operand right = in_register(RSI);
    if (op->right && is_in_rax(c, op->right))
        load_int(c, RSI, op->right, otherwise);
    else
        right = word_operand(op->right);
    load_int(c, RAX, op->left, otherwise);
    if (op->right && !right.is_register)
        int_operand(c, op->right, otherwise);
    emit_int_operation(c, op, right, otherwise);
    if (may_exceed_int(op)) {
        asm_test(&c->a, W32, in_register(RAX), RAX);
        asm_jump_if(&c->a, IF_NEGATIVE, otherwise);
    }
    box_int(c);
}

static void emit_bitwise_on_numbers(Compiler *c, const Operation *op, Label otherwise)
{
    if (op->right)
        load_truncated(c, RSI, op->right, otherwise);
    load_truncated(c, RAX, op->left, otherwise);
    emit_int_operation(c, op, in_register(RSI), otherwise);
    (may_exceed_int(op) ? box_unsigned : box_int)(c);
}

// Computes into XMM0, or into a newly cached register, and returns which.
static Xmm emit_on_doubles(Compiler *c, const Operation *op, bool caches, Label otherwise)
{
    static const Encoding encodings[] = {X86_ADDSD, X86_SUBSD, X86_MULSD, X86_DIVSD};
    Assembler *a = &c->a;
    Xmm right = op->right ? load_double(c, 1, op->right, otherwise) : 1;
    Xmm left = load_double(c, 0, op->left, otherwise);
    if (!op->right) {
        asm_move_immediate(a, RCX, value_from_double(op->immediate) - VALUE_DOUBLE_OFFSET);
        asm_encode(a, X86_MOVQ_TO_XMM, W64, 1, in_register(RCX));
    }
    Xmm result = caches ? new_cached_double(c) : 0;
    if (result == right)
        result = new_cached_double(c);
    if (result != left)
        asm_encode(a, X86_MOVAPS, W32, result, in_register(left));
    asm_encode(a, encodings[op->operation], W32, result, in_register(right));
    return result;
}

// The cases in which the site has seen so little that anything else may give up.
static bool emit_speculatively(Compiler *c, const Operation *op)
{
    HintSlot hints = *op->hints;
    if (hints == HINT_INT && op->operation != ARITHMETIC_DIVIDE && op->operation != ARITHMETIC_REMAINDER) {
        emit_on_ints(c, op, give_up_label(c));
        produce(c, KNOWN_INT);
        return true;
    }
    if (op->operation > ARITHMETIC_DIVIDE || (hints & ~(HintSlot)HINT_NUMBER) ||
        (!(hints & HINT_DOUBLE) && op->operation != ARITHMETIC_DIVIDE))
        return false;
    // Integers must stay integers, or one stray double would spread to every counter and index.
    bool has_double = is_known(c, op->left, KNOWN_DOUBLE) || (op->right && is_known(c, op->right, KNOWN_DOUBLE));
    Xmm result = emit_on_doubles(c, op, true, give_up_label(c));
    ((hints & HINT_INT) && !has_double ? produce_number : produce_double)(c, result);
    return true;
}

// What the result is, even after the slow path: a BigInt needs two BigInts, and a string needs `+`.
static Known result_of(const Compiler *c, const Operation *op)
{
    bool has_number = is_known(c, op->left, KNOWN_NUMBER) ||
                      (op->right ? is_known(c, op->right, KNOWN_NUMBER) : c->opcode < OP_NEGATE);
    if (op->operation == ARITHMETIC_ADD && c->opcode != OP_INCREMENT && !operands_are(c, op, KNOWN_NUMBER))
        return is_known(c, op->left, KNOWN_STRING) || (op->right && is_known(c, op->right, KNOWN_STRING))
                   ? KNOWN_STRING
                   : KNOWN_NOTHING;
    if (!has_number)
        return KNOWN_NOTHING;
    return is_bitwise(op->operation) && !may_exceed_int(op) ? KNOWN_INT : KNOWN_NUMBER;
}

static void emit_operation(Compiler *c, const Operation *op)
{
    Assembler *a = &c->a;
    HintSlot hints = *op->hints;
    Watched watched = watch_hints(op->hints);
    if (!(hints & HINT_NUMBER) || op->operation == ARITHMETIC_POWER) {
        emit_generic(c, &watched, result_of(c, op));
        return;
    }
    if (c->speculates && emit_speculatively(c, op))
        return;
    Label done = asm_label(a);
    Label slow = slow_path(c, &watched, done);
    if (is_bitwise(op->operation)) {
        emit_bitwise_on_numbers(c, op, slow);
    } else if (op->operation == ARITHMETIC_REMAINDER) {
        emit_on_ints(c, op, slow);
    } else if (op->operation == ARITHMETIC_DIVIDE) {
        box_number(c, emit_on_doubles(c, op, false, slow));
    } else {
        Label not_ints = asm_label(a);
        emit_on_ints(c, op, not_ints);
        asm_jump(a, done);
        asm_bind(a, not_ints);
        box_double(c, emit_on_doubles(c, op, false, slow));
    }
    asm_bind(a, done);
    produce(c, result_of(c, op));
}

void emit_binary(Compiler *c)
{
    bool has_immediate = c->opcode >= OP_ADD_INT;
    emit_operation(c, &(Operation){opcode_arithmetic(c->opcode), operand_word(c, 2),
                                   has_immediate ? 0 : operand_word(c, 3), (int32_t)c->pc[3], operand_slot(c, 4)});
}

void emit_unary(Compiler *c)
{
    static const Operation equivalents[] = {
        [UNARY_NEGATE] = {ARITHMETIC_MULTIPLY, .immediate = -1},
        [UNARY_BIT_NOT] = {ARITHMETIC_XOR, .immediate = -1},
        [UNARY_INCREMENT] = {ARITHMETIC_ADD, .immediate = 1},
        [UNARY_DECREMENT] = {ARITHMETIC_SUBTRACT, .immediate = 1},
    };
    Operation op = equivalents[c->opcode - OP_NEGATE];
    op.left = operand_word(c, 2);
    op.hints = operand_slot(c, 3);
    emit_operation(c, &op);
}

void emit_conversion(Compiler *c)
{
    Assembler *a = &c->a;
    Word source = operand_word(c, 2);
    Known unchanged = c->opcode == OP_TO_STRING ? KNOWN_STRING
                      : c->opcode == OP_TO_KEY  ? KNOWN_NUMBER | KNOWN_STRING
                                                : KNOWN_NUMBER;
    if (is_known(c, source, unchanged)) {
        emit_copy(c);
        return;
    }
    Label done = asm_label(a);
    Label slow = slow_path(c, NULL, done);
    if (c->opcode == OP_TO_STRING) {
        load_of_kind(c, RAX, source, CELL_STRING, slow);
    } else if (c->opcode == OP_TO_KEY) {
        load_object(c, RAX, source, done);
        asm_jump(a, slow);
    } else {
        load_word(c, RAX, source);
        asm_test(a, W64, in_register(RAX), INT_TAG);
        asm_jump_if(a, IF_EQUAL, slow);
    }
    asm_bind(a, done);
    produce(c, c->opcode == OP_TO_STRING || c->opcode == OP_TO_NUMBER ? unchanged : KNOWN_NOTHING);
}
