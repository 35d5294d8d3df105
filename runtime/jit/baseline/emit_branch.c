// Jumps, tests and comparisons.
#include "runtime/jit/baseline/compiler.h"

// Where a test's two answers go. One is the jump's target; the other is `next`, which end_test binds.
typedef struct {
    Label yes;
    Label no;
    Label next;
} Test;

// What the code learns after this is not passed on to the target.
static Test begin_test(Compiler *c, uint32_t sense_operand)
{
    Label target = jump_label(c, (int32_t)c->pc[opcode_info[c->opcode].length - 1]);
    Label next = asm_label(&c->a);
    return c->pc[sense_operand] ? (Test){target, next, next} : (Test){next, target, next};
}

static void end_test(Compiler *c, Test test, Condition condition)
{
    bool jumps_on_yes = test.no == test.next;
    asm_jump_if(&c->a, jumps_on_yes ? condition : condition_negated(condition), jumps_on_yes ? test.yes : test.no);
    asm_bind(&c->a, test.next);
}

static void compare_rax(Compiler *c, Value special)
{
    asm_alu_immediate(&c->a, ALU_COMPARE, W64, in_register(RAX), (int32_t)special);
}

// The slow path of a test whose feedback is operand `n`.
static Label slow_test(Compiler *c, Test test, uint32_t n)
{
    Label decide = begin_cold(c);
    compare_rax(c, VALUE_TRUE);
    asm_jump_if(&c->a, IF_EQUAL, test.yes);
    asm_jump(&c->a, test.no);
    end_cold(c);
    return slow_path(c, (Watched[]){watch_hints(operand_slot(c, n))}, decide);
}

static void end_with_slow_test(Compiler *c, Test test, Label slow)
{
    asm_jump(&c->a, slow);
    asm_bind(&c->a, test.next);
}

void emit_forward_jump(Compiler *c)
{
    asm_jump(&c->a, jump_label(c, (int32_t)c->pc[1]));
    c->is_reachable = false;
}

void emit_loop(Compiler *c)
{
    forget_doubles(c);
    Label head = jump_label(c, (int32_t)c->pc[1]);
    Label interrupt = slow_path(c, NULL, head);
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(VM, Vm, interrupt_requested), 0);
    asm_jump_if(&c->a, IF_EQUAL, head);
    asm_jump(&c->a, interrupt);
    c->is_reachable = false;
}

// Sets the flags to "equal" if RAX is undefined or null.
static void compare_nullish(Compiler *c)
{
    asm_load(&c->a, W64, RCX, in_register(RAX));
    asm_alu_immediate(&c->a, ALU_OR, W64, in_register(RCX), VALUE_UNDEFINED ^ VALUE_NULL);
    asm_alu_immediate(&c->a, ALU_COMPARE, W64, in_register(RCX), VALUE_UNDEFINED);
}

static void emit_truthy_cell(Compiler *c, Test test, Label slow, HintSlot hints)
{
    Assembler *a = &c->a;
    Label not_cell = asm_label(a);
    asm_test(a, W64, in_register(RAX), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, not_cell);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_OBJECT);
    asm_jump_if(a, IF_ABOVE_EQUAL, test.yes);
    if (hints & HINT_TEXT) {
        asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_STRING);
        asm_jump_if(a, IF_NOT_EQUAL, slow);
        asm_alu_immediate(a, ALU_COMPARE, W32, FIELD(RAX, Cell, size), 0);
        asm_jump_if(a, IF_NOT_EQUAL, test.yes);
    }
    asm_jump(a, hints & HINT_TEXT ? test.no : slow);
    asm_bind(a, not_cell);
}

void emit_branch_truthy(Compiler *c)
{
    Assembler *a = &c->a;
    Word word = operand_word(c, 1);
    HintSlot hints = *(HintSlot *)operand_slot(c, 3);
    Test test = begin_test(c, 2);
    load_word(c, RAX, word);
    if (hints && is_known(c, word, KNOWN_INT)) {
        asm_test(a, W32, in_register(RAX), RAX);
        end_test(c, test, IF_NOT_EQUAL);
        return;
    }
    Label slow = slow_test(c, test, 3);
    if (hints & (HINT_OBJECT | HINT_TEXT))
        emit_truthy_cell(c, test, slow, hints);
    if (hints & HINT_INT) {
        asm_alu(a, ALU_COMPARE, W64, RAX, in_register(INT_TAG));
        asm_jump_if(a, IF_ABOVE, test.yes);
        asm_jump_if(a, IF_EQUAL, test.no);
    }
    if (hints & HINT_DOUBLE) {
        Label not_number = asm_label(a);
        Xmm number = load_double(c, 0, word, not_number);
        asm_encode(a, X86_XORPS, W32, 1, in_register(1));
        asm_encode(a, X86_UCOMISD, W32, number, in_register(1)); // NaN is "equal" too.
        asm_jump_if(a, IF_EQUAL, test.no);
        asm_jump(a, test.yes);
        asm_bind(a, not_number);
    }
    if (hints & HINT_NULLISH) {
        compare_nullish(c);
        asm_jump_if(a, IF_EQUAL, test.no);
    }
    if (!(hints & HINT_BOOLEAN)) {
        end_with_slow_test(c, test, slow);
        return;
    }
    asm_encode(a, X86_LEA, W64, RCX, at(RAX, -(int64_t)VALUE_FALSE));
    asm_alu_immediate(a, ALU_COMPARE, W64, in_register(RCX), 1);
    asm_jump_if(a, IF_ABOVE, slow);
    end_test(c, test, IF_EQUAL);
}

// With the value in RAX. Returns the condition that means yes.
static Condition emit_typeof_test(Compiler *c, Test test, Typeof type)
{
    Assembler *a = &c->a;
    if (type == TYPEOF_NUMBER) {
        asm_test(a, W64, in_register(RAX), INT_TAG);
        return IF_NOT_EQUAL;
    }
    if (type == TYPEOF_UNDEFINED || type == TYPEOF_BOOLEAN) {
        asm_alu_immediate(a, ALU_OR, W64, in_register(RAX), type == TYPEOF_BOOLEAN);
        compare_rax(c, type == TYPEOF_BOOLEAN ? VALUE_TRUE : VALUE_UNDEFINED);
        return IF_EQUAL;
    }
    if (type == TYPEOF_OBJECT) {
        compare_rax(c, VALUE_NULL);
        asm_jump_if(a, IF_EQUAL, test.yes);
    }
    asm_test(a, W64, in_register(RAX), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, test.no);
    bool is_primitive = type != TYPEOF_OBJECT && type != TYPEOF_FUNCTION;
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind),
                      is_primitive ? CELL_STRING + ((int32_t)type - TYPEOF_STRING) : CELL_OBJECT);
    if (is_primitive)
        return IF_EQUAL;
    asm_jump_if(a, IF_BELOW, test.no);
    asm_test_byte(a, FIELD(RAX, Cell, flags), OBJECT_CALLABLE);
    return type == TYPEOF_FUNCTION ? IF_NOT_EQUAL : IF_EQUAL;
}

void emit_branch_simple(Compiler *c)
{
    Test test = begin_test(c, opcode_info[c->opcode].length - 2U);
    Condition condition = IF_EQUAL;
    if (c->opcode == OP_BRANCH_OBJECT) {
        load_cell(c, RAX, operand_word(c, 1), test.no);
        asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_OBJECT);
        end_test(c, test, IF_ABOVE_EQUAL);
        return;
    }
    load_word(c, RAX, operand_word(c, 1));
    if (c->opcode == OP_BRANCH_NULLISH)
        compare_nullish(c);
    else if (c->opcode == OP_BRANCH_SPECIAL)
        compare_rax(c, c->pc[2]);
    else
        condition = emit_typeof_test(c, test, (Typeof)c->pc[2]);
    end_test(c, test, condition);
}

static bool has_immediate(const Compiler *c)
{
    return c->opcode >= OP_BRANCH_LESS_INT;
}

static Condition compare_ints(Compiler *c, Label otherwise)
{
    static const Condition conditions[] = {IF_LESS, IF_LESS_EQUAL, IF_GREATER, IF_GREATER_EQUAL, IF_EQUAL, IF_EQUAL};
    load_int(c, RAX, operand_word(c, 1), otherwise);
    if (has_immediate(c))
        asm_alu_immediate(&c->a, ALU_COMPARE, W32, in_register(RAX), (int32_t)c->pc[2]);
    else
        asm_alu(&c->a, ALU_COMPARE, W32, RAX, int_operand(c, operand_word(c, 2), otherwise));
    return conditions[opcode_comparison(c->opcode) - OP_BRANCH_LESS];
}

// An unordered comparison sets the flags of "below" and "equal", so the greater side goes first.
static Condition compare_doubles(Compiler *c, Test test, Label otherwise)
{
    Assembler *a = &c->a;
    Opcode opcode = opcode_comparison(c->opcode);
    Xmm left = load_double(c, 0, operand_word(c, 1), otherwise);
    Xmm right = has_immediate(c) ? 1 : load_double(c, 1, operand_word(c, 2), otherwise);
    if (has_immediate(c)) {
        asm_move_immediate(a, RCX, value_from_double((int32_t)c->pc[2]) - VALUE_DOUBLE_OFFSET);
        asm_encode(a, X86_MOVQ_TO_XMM, W64, 1, in_register(RCX));
    }
    bool swaps = opcode <= OP_BRANCH_LESS_EQUAL;
    asm_encode(a, X86_UCOMISD, W32, swaps ? right : left, in_register(swaps ? left : right));
    if (opcode < OP_BRANCH_EQUAL)
        return opcode == OP_BRANCH_LESS || opcode == OP_BRANCH_GREATER ? IF_ABOVE : IF_ABOVE_EQUAL;
    asm_jump_if(a, IF_UNORDERED, test.no);
    return IF_EQUAL;
}

// Two different cells, in RAX and RDX. Only strings and BigInts can still be equal, and not two atoms.
static void emit_distinct_cells(Compiler *c, Test test, Label slow)
{
    Assembler *a = &c->a;
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_BIGINT);
    asm_jump_if(a, IF_ABOVE, test.no);
    asm_jump_if(a, IF_EQUAL, slow);
    asm_load(a, W32, RCX, FIELD(RAX, Cell, size));
    asm_alu(a, ALU_COMPARE, W32, RCX, FIELD(RDX, Cell, size));
    asm_jump_if(a, IF_NOT_EQUAL, test.no);
    asm_encode(a, X86_MOVZX_8, W32, RCX, FIELD(RAX, Cell, flags));
    asm_alu(a, ALU_AND, W8, RCX, FIELD(RDX, Cell, flags));
    asm_test_byte(a, in_register(RCX),
                  STRING_ATOM); // On any other kind the bit means something else, but then they differ anyway.
    asm_jump_if(a, IF_EQUAL, slow);
    asm_jump(a, test.no);
}

static void emit_any_strict_equality(Compiler *c, Test test, Label slow)
{
    Assembler *a = &c->a;
    Label has_number = asm_label(a);
    load_word(c, RAX, operand_word(c, 1));
    if (c->opcode == OP_BRANCH_STRICT_EQUAL)
        load_word(c, RDX, operand_word(c, 2));
    else
        load_constant(c, RDX,
                      c->opcode == OP_BRANCH_STRICT_EQUAL_ATOM ? operand_constant(c, 2)
                                                               : value_from_int((int32_t)c->pc[2]));
    asm_load(a, W64, RCX, in_register(RAX));
    asm_alu(a, ALU_OR, W64, RCX, in_register(RDX));
    asm_test(a, W64, in_register(RCX), INT_TAG);
    asm_jump_if(a, IF_NOT_EQUAL, c->opcode == OP_BRANCH_STRICT_EQUAL_ATOM ? test.no : has_number);
    asm_alu(a, ALU_COMPARE, W64, RAX, in_register(RDX));
    asm_jump_if(a, IF_EQUAL, test.yes);
    asm_test_byte(a, in_register(RCX), VALUE_CONSTANT_BIT);
    asm_jump_if(a, IF_NOT_EQUAL, test.no);
    emit_distinct_cells(c, test, slow);

    asm_bind(a, has_number);
    if (c->opcode == OP_BRANCH_STRICT_EQUAL_ATOM) {
        asm_bind(a, test.next);
        return;
    }
    for (Gpr side = RAX; side <= RDX; side += RDX - RAX) {
        asm_test(a, W64, in_register(side), INT_TAG);
        asm_jump_if(a, IF_EQUAL, test.no);
    }
    asm_load(a, W64, RCX, in_register(RAX));
    asm_alu(a, ALU_AND, W64, RCX, in_register(RDX));
    asm_alu(a, ALU_COMPARE, W64, RCX, in_register(INT_TAG));
    asm_jump_if(a, IF_BELOW, slow);
    asm_alu(a, ALU_COMPARE, W32, RAX, in_register(RDX));
    end_test(c, test, IF_EQUAL);
}

// `==` is `===` between two objects, or two strings, or anything and itself but a double.
static void emit_any_loose_equality(Compiler *c, Test test, Label slow)
{
    Assembler *a = &c->a;
    Label not_cells = asm_label(a);
    Label not_strings = asm_label(a);
    load_word(c, RAX, operand_word(c, 1));
    load_word(c, RDX, operand_word(c, 2));
    asm_load(a, W64, RCX, in_register(RAX));
    asm_alu(a, ALU_OR, W64, RCX, in_register(RDX));
    asm_test(a, W64, in_register(RCX), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, not_cells);
    asm_alu(a, ALU_COMPARE, W64, RAX, in_register(RDX));
    asm_jump_if(a, IF_EQUAL, test.yes);
    asm_encode(a, X86_MOVZX_8, W32, RCX, FIELD(RAX, Cell, kind));
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RCX), CELL_OBJECT);
    asm_jump_if(a, IF_ABOVE_EQUAL, not_strings);
    asm_alu(a, ALU_COMPARE, W8, RCX, FIELD(RDX, Cell, kind));
    asm_jump_if(a, IF_NOT_EQUAL, slow);
    emit_distinct_cells(c, test, slow);
    asm_bind(a, not_strings);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RDX, Cell, kind), CELL_OBJECT);
    asm_jump_if(a, IF_BELOW, slow);
    asm_jump(a, test.no);
    asm_bind(a, not_cells);
    end_test(c, test, compare_ints(c, slow));
}

void emit_comparison(Compiler *c)
{
    Assembler *a = &c->a;
    HintSlot hints = *(HintSlot *)operand_slot(c, 4);
    bool only_numbers =
        hints && !(hints & ~(HintSlot)(HINT_INT | HINT_DOUBLE)) && c->opcode != OP_BRANCH_STRICT_EQUAL_ATOM;
    if (c->speculates && only_numbers && hints == HINT_INT) {
        Condition condition = compare_ints(c, give_up_label(c));
        end_test(c, begin_test(c, 3), condition);
        return;
    }
    Test test = begin_test(c, 3);
    if (c->speculates && only_numbers && hints == HINT_DOUBLE) {
        end_test(c, test, compare_doubles(c, test, give_up_label(c)));
        return;
    }
    Label slow = slow_test(c, test, 4);
    if (hints && !only_numbers && opcode_comparison(c->opcode) == OP_BRANCH_STRICT_EQUAL) {
        emit_any_strict_equality(c, test, slow);
    } else if (hints && !only_numbers && c->opcode == OP_BRANCH_EQUAL) {
        emit_any_loose_equality(c, test, slow);
    } else if (hints & (HINT_INT | HINT_DOUBLE)) {
        Label not_ints = asm_label(a);
        asm_jump_if(a, compare_ints(c, not_ints), test.yes);
        asm_jump(a, test.no);
        asm_bind(a, not_ints);
        end_test(c, test, compare_doubles(c, test, slow));
    } else {
        end_with_slow_test(c, test, slow);
    }
}

// The table is a run of jumps.
void emit_switch(Compiler *c)
{
    Assembler *a = &c->a;
    uint32_t count = c->pc[3];
    Label no_case = jump_label(c, (int32_t)(LENGTH_SWITCH + count));
    Label table = begin_cold(c);
    for (uint32_t index = 0; index < count; index++)
        asm_jump(a, jump_label(c, (int32_t)c->pc[LENGTH_SWITCH + index]));
    end_cold(c);
    load_index(c, RAX, operand_word(c, 1), no_case);
    asm_alu_immediate(a, ALU_SUBTRACT, W32, in_register(RAX), (int32_t)c->pc[2]);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RAX), (int32_t)count);
    asm_jump_if(a, IF_ABOVE_EQUAL, no_case);
    asm_load_label(a, RCX, table);
    _Static_assert(ASM_JUMP_SIZE == 5, "the next instruction multiplies by five");
    asm_encode(a, X86_LEA, W64, RAX, at_index(RAX, RAX, 2, 0));
    asm_alu(a, ALU_ADD, W64, RAX, in_register(RCX));
    asm_jump_operand(a, in_register(RAX));
    c->is_reachable = false;
}
