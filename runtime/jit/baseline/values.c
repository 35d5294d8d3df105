#include "runtime/jit/baseline/compiler.h"

static bool fits_displacement(const void *address, const void *base)
{
    intptr_t distance = (intptr_t)((uintptr_t)address - (uintptr_t)base);
    return distance == (int32_t)distance;
}

// Feedback lies in malloc memory, usually near the Vm, and most cells lie near the heap's base.
static bool near_address(const Compiler *c, const void *address, Operand *operand)
{
    bool near_vm = fits_displacement(address, c->vm);
    const void *base = near_vm ? (const void *)c->vm : c->vm->heap.base;
    *operand = at(near_vm ? VM : HEAP_BASE, (intptr_t)((uintptr_t)address - (uintptr_t)base));
    return fits_displacement(address, base);
}

Operand address_of(Compiler *c, const void *address)
{
    Operand operand;
    if (near_address(c, address, &operand))
        return operand;
    asm_move_immediate(&c->a, R11, (uintptr_t)address);
    return at(R11, 0);
}

void load_address(Compiler *c, Gpr destination, const void *address)
{
    Operand operand;
    if (near_address(c, address, &operand))
        asm_encode(&c->a, X86_LEA, W64, destination, operand);
    else
        asm_move_immediate(&c->a, destination, (uintptr_t)address);
}

void keep_cell(Compiler *c, const void *cell)
{
    if (!c->machine->cells.count || VECTOR_LAST(&c->machine->cells) != value_from_cell(cell))
        VECTOR_PUSH(&c->machine->cells, value_from_cell(cell));
}

void load_constant(Compiler *c, Gpr destination, Value value)
{
    if (value_is_int(value) && value_as_int(value) >= 0)
        asm_encode(&c->a, X86_LEA, W64, destination, at(INT_TAG, value_as_int(value)));
    else if (value != VALUE_EMPTY && value_is_cell(value))
        load_address(c, destination, value_as_cell(value));
    else
        asm_move_immediate(&c->a, destination, value);
}

void store_constant(Compiler *c, Operand destination, Value value)
{
    if (value <= INT32_MAX) {
        asm_store_immediate(&c->a, W64, destination, (int32_t)value);
        return;
    }
    load_constant(c, RCX, value);
    asm_store(&c->a, W64, destination, RCX);
}

void compare_with_cell(Compiler *c, Gpr left, const void *cell)
{
    keep_cell(c, cell);
    load_address(c, R11, cell);
    asm_alu(&c->a, ALU_COMPARE, W64, left, in_register(R11));
}

bool is_in_rax(const Compiler *c, Word word)
{
    return word == c->word_in_rax && c->a.section == SECTION_HOT && asm_here(&c->a).offset == c->rax_place;
}

static Operand source_of(const Compiler *c, Word word)
{
    return is_in_rax(c, word) ? in_register(RAX) : word_operand(word);
}

void load_word(Compiler *c, Gpr destination, Word word)
{
    asm_load(&c->a, W64, destination, source_of(c, word));
}

void copy_word(Compiler *c, Operand destination, Word source)
{
    load_word(c, RCX, source);
    asm_store(&c->a, W64, destination, RCX);
}

void note_checked(Compiler *c, Word word, Known kinds)
{
    if (word < c->known_count && (c->known[word] & kinds))
        c->known[word] &= kinds;
}

// A check whose failure never comes back tells something about the register from here on.
static void learn(Compiler *c, Word word, Known kinds, Label otherwise)
{
    if (otherwise == c->give_up)
        note_checked(c, word, kinds);
}

static void check_int(Compiler *c, Operand value, Word word, Label otherwise)
{
    if (is_known(c, word, KNOWN_INT))
        return;
    asm_alu(&c->a, ALU_COMPARE, W64, INT_TAG, value);
    asm_jump_if(&c->a, IF_ABOVE, otherwise);
    learn(c, word, KNOWN_INT, otherwise);
}

void load_int(Compiler *c, Gpr destination, Word word, Label otherwise)
{
    Operand source = source_of(c, word);
    check_int(c, source, word, otherwise);
    asm_load(&c->a, W32, destination, source);
}

Operand int_operand(Compiler *c, Word word, Label otherwise)
{
    check_int(c, word_operand(word), word, otherwise);
    return word_operand(word);
}

void load_cell(Compiler *c, Gpr destination, Word word, Label otherwise)
{
    load_word(c, destination, word);
    if (is_known(c, word, KNOWN_OBJECT | KNOWN_STRING))
        return;
    asm_test(&c->a, W64, in_register(destination), NOT_CELL_MASK);
    asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
}

void load_object(Compiler *c, Gpr destination, Word word, Label otherwise)
{
    load_cell(c, destination, word, otherwise);
    if (is_known(c, word, KNOWN_OBJECT))
        return;
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(destination, Cell, kind), CELL_OBJECT);
    asm_jump_if(&c->a, IF_BELOW, otherwise);
    learn(c, word, KNOWN_OBJECT, otherwise);
}

void load_of_kind(Compiler *c, Gpr destination, Word word, CellKind kind, Label otherwise)
{
    load_cell(c, destination, word, otherwise);
    if (kind == CELL_STRING && is_known(c, word, KNOWN_STRING))
        return;
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(destination, Cell, kind), (int32_t)kind);
    asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
    learn(c, word, kind == CELL_STRING ? KNOWN_STRING : KNOWN_OBJECT, otherwise);
}

void check_cell(Compiler *c, CellKind kind, Condition fails, Label otherwise)
{
    asm_test(&c->a, W64, in_register(RAX), NOT_CELL_MASK);
    asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), (int32_t)kind);
    asm_jump_if(&c->a, fails, otherwise);
}

void int_to_double(Compiler *c, Xmm destination, Width width, Operand source)
{
    asm_encode(&c->a, X86_XORPS, W32, destination, in_register(destination)); // Or it would wait for the old value.
    asm_encode(&c->a, X86_CVTSI2SD, width, destination, source);
}

// For a Value that is no integer.
static void unbox_double(Compiler *c, Xmm destination, Gpr value, Word word, Label otherwise)
{
    if (!is_known(c, word, KNOWN_NUMBER)) {
        asm_test(&c->a, W64, in_register(value), INT_TAG);
        asm_jump_if(&c->a, IF_EQUAL, otherwise);
    }
    asm_alu(&c->a, ALU_ADD, W64, value, in_register(INT_TAG));
    asm_encode(&c->a, X86_MOVQ_TO_XMM, W64, destination, in_register(value));
}

Xmm cached_double(const Compiler *c, Word word)
{
    for (unsigned index = 0; index < CACHED_XMM_COUNT; index++) {
        if (c->cached_doubles[index] == word)
            return FIRST_CACHED_XMM + index;
    }
    return 0;
}

Xmm load_double(Compiler *c, Xmm scratch, Word word, Label otherwise)
{
    Assembler *a = &c->a;
    if (cached_double(c, word))
        return cached_double(c, word);
    if (is_known(c, word, KNOWN_INT)) {
        int_to_double(c, scratch, W32, source_of(c, word));
        return scratch;
    }
    Label done = asm_label(a);
    load_word(c, RCX, word);
    if (may_be(c, word, KNOWN_INT)) {
        Label is_int = begin_cold(c);
        int_to_double(c, scratch, W32, in_register(RCX));
        asm_jump(a, done);
        end_cold(c);
        asm_alu(a, ALU_COMPARE, W64, RCX, in_register(INT_TAG));
        asm_jump_if(a, IF_ABOVE_EQUAL, is_int);
    }
    unbox_double(c, scratch, RCX, word, otherwise);
    asm_bind(a, done);
    learn(c, word, KNOWN_NUMBER, otherwise);
    return scratch;
}

void load_truncated(Compiler *c, Gpr destination, Word word, Label otherwise)
{
    Assembler *a = &c->a;
    load_word(c, destination, word);
    if (!is_known(c, word, KNOWN_INT)) {
        Label done = asm_label(a);
        Label too_large = asm_label(a);
        Label not_int = begin_cold(c);
        unbox_double(c, 0, destination, word, otherwise);
        asm_encode(a, X86_CVTTSD2SI, W64, destination, in_register(0));
        asm_alu_immediate(a, ALU_COMPARE, W64, in_register(destination), 1); // Overflows only for the mark of failure.
        asm_jump_if(a, IF_OVERFLOW, too_large);
        asm_jump(a, done);
        asm_bind(a, too_large);
        asm_move_immediate(a, destination, 0);
        asm_encode(a, X86_UCOMISD, W32, 0, in_register(0));
        asm_jump_if(a, IF_UNORDERED, done);
        asm_jump(a, otherwise);
        end_cold(c);
        asm_alu(a, ALU_COMPARE, W64, destination, in_register(INT_TAG));
        asm_jump_if(a, IF_BELOW, not_int);
        asm_bind(a, done);
    }
    asm_load(a, W32, destination, in_register(destination));
}

void box_int(Compiler *c)
{
    asm_alu(&c->a, ALU_OR, W64, RAX, in_register(INT_TAG));
}

void box_double(Compiler *c, Xmm source)
{
    asm_encode(&c->a, X86_MOVQ_FROM_XMM, W64, source, in_register(RAX));
    asm_alu(&c->a, ALU_SUBTRACT, W64, RAX, in_register(INT_TAG));
}

void box_unsigned(Compiler *c)
{
    Assembler *a = &c->a;
    Label done = asm_label(a);
    Label is_large = begin_cold(c);
    int_to_double(c, 0, W64, in_register(RAX));
    box_double(c, 0);
    asm_jump(a, done);
    end_cold(c);
    asm_test(a, W32, in_register(RAX), RAX);
    asm_jump_if(a, IF_NEGATIVE, is_large);
    box_int(c);
    asm_bind(a, done);
}

// Leaves the truncated number in `destination`, and the flags at "equal" if that is all of it. Uses XMM1, RCX and R8.
static void compare_with_truncation(Compiler *c, Gpr destination, Xmm source)
{
    Assembler *a = &c->a;
    asm_encode(a, X86_CVTTSD2SI, W32, destination, in_register(source));
    int_to_double(c, 1, W32, in_register(destination));
    asm_encode(a, X86_MOVQ_FROM_XMM, W64, source, in_register(RCX));
    asm_encode(a, X86_MOVQ_FROM_XMM, W64, 1, in_register(R8));
    asm_alu(a, ALU_COMPARE, W64, RCX, in_register(R8));
}

void box_number(Compiler *c, Xmm source)
{
    Assembler *a = &c->a;
    Label done = asm_label(a);
    Label is_whole = begin_cold(c);
    box_int(c);
    asm_jump(a, done);
    end_cold(c);
    compare_with_truncation(c, RAX, source);
    asm_jump_if(a, IF_EQUAL, is_whole);
    box_double(c, source);
    asm_bind(a, done);
}

void load_index(Compiler *c, Gpr destination, Word word, Label otherwise)
{
    Assembler *a = &c->a;
    Label done = asm_label(a);
    Label not_int = begin_cold(c);
    load_word(c, destination, word);
    unbox_double(c, 0, destination, word, otherwise);
    asm_encode(a, X86_XORPS, W32, 1, in_register(1));
    asm_encode(a, X86_ADDSD, W32, 0, in_register(1)); // Turns -0 into 0.
    compare_with_truncation(c, destination, 0);
    asm_jump_if(a, IF_EQUAL, done);
    asm_jump(a, otherwise);
    end_cold(c);
    load_int(c, destination, word, not_int);
    asm_bind(a, done);
}

void note_written(Compiler *c, Word word, Known known)
{
    if (word < c->known_count)
        c->known[word] = (uint8_t)known;
    for (unsigned index = 0; index < CACHED_XMM_COUNT; index++) {
        if (c->cached_doubles[index] == word)
            c->cached_doubles[index] = 0;
    }
}

void store_rax(Compiler *c, Word word, Known known)
{
    asm_store(&c->a, W64, word_operand(word), RAX);
    note_written(c, word, known);
    c->word_in_rax = word;
    c->rax_place = asm_here(&c->a).offset;
}

void produce(Compiler *c, Known known)
{
    store_rax(c, operand_word(c, 1), known);
}

Xmm new_cached_double(Compiler *c)
{
    unsigned index = c->next_xmm++ % CACHED_XMM_COUNT;
    c->cached_doubles[index] = 0;
    return FIRST_CACHED_XMM + index;
}

void produce_double(Compiler *c, Xmm cached)
{
    box_double(c, cached);
    produce(c, KNOWN_DOUBLE);
    c->cached_doubles[cached - FIRST_CACHED_XMM] = operand_word(c, 1);
}

void produce_number(Compiler *c, Xmm cached)
{
    box_number(c, cached);
    produce(c, KNOWN_NUMBER);
    c->cached_doubles[cached - FIRST_CACHED_XMM] = operand_word(c, 1);
}

void forget_doubles(Compiler *c)
{
    memset(c->cached_doubles, 0, sizeof c->cached_doubles);
}

void emit_barrier(Compiler *c, Gpr owner, Gpr value, Word word)
{
    Assembler *a = &c->a;
    if (is_known(c, word, KNOWN_NUMBER | KNOWN_CONSTANT))
        return;
    Label done = asm_label(a);
    Label remember = begin_cold(c);
    asm_load(a, W64, RDI, in_register(owner));
    asm_call_address(a, c->vm->jit->stubs[STUB_BARRIER]);
    asm_jump(a, done);
    end_cold(c);
    if (!is_known(c, word, KNOWN_OBJECT | KNOWN_STRING)) {
        asm_test(a, W64, in_register(value), NOT_CELL_MASK);
        asm_jump_if(a, IF_NOT_EQUAL, done);
    }
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(owner, Cell, age), AGE_OLD);
    asm_jump_if(a, IF_EQUAL, remember);
    asm_bind(a, done);
}
