// assembler.h: encodes the x86-64 instructions that the compiler uses.
//
// Code goes into two sections, so that a slow path can be written where it belongs in the compiler
// and still lie out of the way. asm_finish joins them.
#pragma once

#include "runtime/base/vector.h"

typedef enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15, NO_INDEX } Gpr;
typedef unsigned Xmm;

typedef enum { W8, W16, W32, W64 } Width;

// A register of either kind, or memory at base + (index << scale) + displacement.
typedef struct {
    bool is_register;
    uint8_t base;
    uint8_t index;
    uint8_t scale;
    int32_t displacement;
} Operand;

static inline Operand in_register(unsigned number)
{
    return (Operand){true, (uint8_t)number, NO_INDEX};
}
static inline Operand at(Gpr base, int64_t displacement)
{
    return (Operand){false, base, NO_INDEX, 0, (int32_t)displacement};
}
static inline Operand at_index(Gpr base, Gpr index, unsigned scale, int32_t displacement)
{
    return (Operand){false, base, index, (uint8_t)scale, displacement};
}

#define FIELD(base, Type, member) at(base, offsetof(Type, member))

// Flipping the lowest bit negates a condition.
typedef enum {
    IF_OVERFLOW,
    IF_NO_OVERFLOW,
    IF_BELOW,
    IF_ABOVE_EQUAL,
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_BELOW_EQUAL,
    IF_ABOVE,
    IF_NEGATIVE,
    IF_NOT_NEGATIVE,
    IF_UNORDERED,
    IF_ORDERED,
    IF_LESS,
    IF_GREATER_EQUAL,
    IF_LESS_EQUAL,
    IF_GREATER,
} Condition;

static inline Condition condition_negated(Condition condition)
{
    return (Condition)(condition ^ 1);
}

typedef enum { ALU_ADD, ALU_OR, ALU_AND = 4, ALU_SUBTRACT, ALU_XOR, ALU_COMPARE } Alu;
typedef enum { SHIFT_ROTATE_LEFT, SHIFT_LEFT = 4, SHIFT_RIGHT_LOGICAL, SHIFT_RIGHT_ARITHMETIC = 7 } Shift;
typedef enum { GROUP_NOT = 2, GROUP_NEGATE, GROUP_DIVIDE_UNSIGNED = 6 } UnaryGroup;

// Instructions of the form "register, operand": a prefix in the third byte, then one or two bytes of opcode.
typedef enum {
    X86_LEA = 0x8D,
    X86_IMUL = 0x0FAF,
    X86_CMOV = 0x0F40, // Plus a Condition.
    X86_MOVZX_8 = 0x0FB6,
    X86_MOVZX_16 = 0x0FB7,
    X86_MOVSX_8 = 0x0FBE,
    X86_MOVSX_16 = 0x0FBF,
    X86_MOVAPS = 0x0F28,
    X86_XORPS = 0x0F57,
    X86_UCOMISD = 0x660F2E,
    X86_MOVQ_TO_XMM = 0x660F6E, // With W64. In both, the register is the Xmm.
    X86_MOVQ_FROM_XMM = 0x660F7E,
    X86_MOVSD_LOAD = 0xF20F10,
    X86_MOVSD_STORE = 0xF20F11,
    X86_CVTSI2SD = 0xF20F2A,
    X86_CVTTSD2SI = 0xF20F2C,
    X86_SQRTSD = 0xF20F51,
    X86_ADDSD = 0xF20F58,
    X86_MULSD = 0xF20F59,
    X86_CVTSD2SS = 0xF20F5A,
    X86_SUBSD = 0xF20F5C,
    X86_DIVSD = 0xF20F5E,
    X86_MOVSS_STORE = 0xF30F11,
    X86_CVTSS2SD = 0xF30F5A,
} Encoding;

typedef uint32_t Label; // Zero is no label.

typedef enum { SECTION_HOT, SECTION_COLD, SECTION_COUNT } Section;

typedef struct {
    uint32_t offset;
    Section section;
} CodePlace;

// The four bytes before `end` are the distance from there to a label, or else to an address.
typedef struct {
    CodePlace end;
    Label label;
    const void *address;
} Fixup;

// All zero is empty.
typedef struct {
    VECTOR(uint8_t) bytes[SECTION_COUNT];
    Section section;
    VECTOR(CodePlace) labels;
    VECTOR(Fixup) fixups;
    size_t removable_jump; // The fixup, counted from one, of a jump that ends the hot section.
} Assembler;

void asm_encode(Assembler *a, Encoding encoding, Width width, unsigned number, Operand operand);
void asm_load(Assembler *a, Width width, Gpr destination, Operand source); // W32 or W64.
void asm_store(Assembler *a, Width width, Operand destination, Gpr source);
void asm_store_immediate(Assembler *a, Width width, Operand destination, int32_t immediate);
void asm_move_immediate(Assembler *a, Gpr destination, uint64_t immediate); // Leaves the flags alone.
void asm_alu(Assembler *a, Alu operation, Width width, Gpr destination, Operand source);
void asm_alu_immediate(Assembler *a, Alu operation, Width width, Operand destination, int32_t immediate);
void asm_multiply_immediate(Assembler *a, Gpr destination, Operand source, int32_t immediate); // W32.
void asm_test(Assembler *a, Width width, Operand operand, Gpr mask);
void asm_test_byte(Assembler *a, Operand operand, uint8_t mask);
void asm_shift(Assembler *a, Shift shift, Width width, Gpr destination, uint8_t count);
void asm_shift_by_rcx(Assembler *a, Shift shift, Gpr destination); // W32.
void asm_unary(Assembler *a, UnaryGroup operation, Width width, Operand operand);
void asm_push(Assembler *a, Gpr source);
void asm_pop(Assembler *a, Gpr destination);
void asm_return(Assembler *a);

Label asm_label(Assembler *a);
void asm_bind(Assembler *a, Label label);
void asm_jump(Assembler *a, Label label);
void asm_jump_if(Assembler *a, Condition condition, Label label);
void asm_call(Assembler *a, Label label);
void asm_load_label(Assembler *a, Gpr destination, Label label);

// The address must be in the same code memory.
void asm_jump_address(Assembler *a, const void *address);
void asm_call_address(Assembler *a, const void *address);

void asm_jump_operand(Assembler *a, Operand target);
void asm_call_operand(Assembler *a, Operand target);

enum { ASM_JUMP_SIZE = 5 }; // Of asm_jump and asm_call, and of those to an address.

static inline CodePlace asm_here(const Assembler *a)
{
    return (CodePlace){(uint32_t)a->bytes[a->section].count, a->section};
}
static inline size_t asm_size(const Assembler *a)
{
    return a->bytes[SECTION_HOT].count + a->bytes[SECTION_COLD].count;
}

// Offsets in the finished code.
uint32_t asm_place_offset(const Assembler *a, CodePlace place);
uint32_t asm_label_offset(const Assembler *a, Label label);

// Writes the code to where it will run.
void asm_finish(const Assembler *a, uint8_t *destination);
void asm_free(Assembler *a);

// Overwrites finished code with a call.
void asm_patch_call(uint8_t *place, const void *target);
