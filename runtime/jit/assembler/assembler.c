#include "runtime/jit/assembler/assembler.h"

#include <string.h>

enum { LONGEST_INSTRUCTION = 16, REX = 0x40, REX_W = 8, REX_R = 4, REX_X = 2, REX_B = 1, CALL_OPCODE = 0xE8 };

// `size` bytes of `value`, lowest first. Room was made by `begin`.
static void put(Assembler *a, uint64_t value, size_t size)
{
    memcpy(a->bytes[a->section].items + a->bytes[a->section].count, &value, sizeof value);
    a->bytes[a->section].count += size;
}

static void begin(Assembler *a)
{
    VECTOR_RESERVE(&a->bytes[a->section], a->bytes[a->section].count + LONGEST_INSTRUCTION + sizeof(uint64_t));
    a->removable_jump = 0;
}

static bool fits_byte(int32_t value)
{
    return value == (int8_t)value;
}

// The ModRM byte, and the SIB byte and displacement that it calls for.
static void put_operand(Assembler *a, unsigned number, Operand operand)
{
    unsigned base = operand.base & 7;
    number = (number & 7) << 3;
    if (operand.is_register) {
        put(a, 0xC0 | number | base, 1);
        return;
    }
    // With no displacement, the number of RBP means something else; and that of RSP always does.
    size_t size = !operand.displacement && base != RBP ? 0 : fits_byte(operand.displacement) ? 1 : 4;
    unsigned mode = size == 4 ? 0x80 : (unsigned)size << 6;
    if (operand.index != NO_INDEX || base == RSP) {
        put(a, mode | number | RSP, 1);
        put(a, (unsigned)operand.scale << 6 | (operand.index == NO_INDEX ? RSP : operand.index & 7U) << 3 | base, 1);
    } else {
        put(a, mode | number | base, 1);
    }
    put(a, (uint32_t)operand.displacement, size);
}

static void encode(Assembler *a, uint32_t encoding, Width width, unsigned number, Operand operand)
{
    begin(a);
    if (width == W16 || encoding >> 16)
        put(a, width == W16 ? 0x66 : encoding >> 16, 1);
    unsigned rex = (width == W64 ? REX_W : 0) | (number & 8 ? REX_R : 0) | (operand.index & 8 ? REX_X : 0) |
                   (operand.base & 8 ? REX_B : 0);
    // Without the prefix, the byte registers from the fifth on would be AH to BH.
    if (rex || (width == W8 && (number >= RSP || (operand.is_register && operand.base >= RSP))))
        put(a, REX | rex, 1);
    if (encoding & 0xFF00)
        put(a, 0x0F, 1);
    put(a, encoding, 1);
    put_operand(a, number, operand);
}

// For the opcodes whose lowest bit says that they are wider than a byte.
static void encode_sized(Assembler *a, uint32_t opcode, Width width, unsigned number, Operand operand)
{
    encode(a, opcode | (width != W8), width, number, operand);
}

static size_t immediate_size(Width width)
{
    return width == W8 ? 1 : width == W16 ? 2 : 4;
}

void asm_encode(Assembler *a, Encoding encoding, Width width, unsigned number, Operand operand)
{
    encode(a, encoding, width, number, operand);
}

void asm_load(Assembler *a, Width width, Gpr destination, Operand source)
{
    if (width != W64 || !source.is_register || source.base != destination)
        encode_sized(a, 0x8A, width, destination, source);
}

void asm_store(Assembler *a, Width width, Operand destination, Gpr source)
{
    encode_sized(a, 0x88, width, source, destination);
}

void asm_store_immediate(Assembler *a, Width width, Operand destination, int32_t immediate)
{
    encode_sized(a, 0xC6, width, 0, destination);
    put(a, (uint32_t)immediate, immediate_size(width));
}

void asm_move_immediate(Assembler *a, Gpr destination, uint64_t immediate)
{
    bool is_wide = immediate > UINT32_MAX;
    begin(a);
    if (is_wide || destination >= R8)
        put(a, REX | (is_wide ? REX_W : 0) | (destination >= R8 ? REX_B : 0), 1);
    put(a, 0xB8 | (destination & 7), 1);
    put(a, immediate, is_wide ? 8 : 4);
}

void asm_alu(Assembler *a, Alu operation, Width width, Gpr destination, Operand source)
{
    encode_sized(a, operation << 3 | 2, width, destination, source);
}

void asm_alu_immediate(Assembler *a, Alu operation, Width width, Operand destination, int32_t immediate)
{
    bool is_short = width != W8 && fits_byte(immediate);
    encode_sized(a, is_short ? 0x82 : 0x80, width, operation, destination);
    put(a, (uint32_t)immediate, is_short ? 1 : immediate_size(width));
}

void asm_multiply_immediate(Assembler *a, Gpr destination, Operand source, int32_t immediate)
{
    encode(a, 0x69, W32, destination, source);
    put(a, (uint32_t)immediate, 4);
}

void asm_test(Assembler *a, Width width, Operand operand, Gpr mask)
{
    encode_sized(a, 0x84, width, mask, operand);
}

void asm_test_byte(Assembler *a, Operand operand, uint8_t mask)
{
    encode(a, 0xF6, W8, 0, operand);
    put(a, mask, 1);
}

void asm_shift(Assembler *a, Shift shift, Width width, Gpr destination, uint8_t count)
{
    encode(a, 0xC1, width, shift, in_register(destination));
    put(a, count, 1);
}

void asm_shift_by_rcx(Assembler *a, Shift shift, Gpr destination)
{
    encode(a, 0xD3, W32, shift, in_register(destination));
}

void asm_unary(Assembler *a, UnaryGroup operation, Width width, Operand operand)
{
    encode_sized(a, 0xF6, width, operation, operand);
}

static void put_with_register(Assembler *a, unsigned opcode, Gpr number)
{
    begin(a);
    if (number >= R8)
        put(a, REX | REX_B, 1);
    put(a, opcode | (number & 7), 1);
}

void asm_push(Assembler *a, Gpr source)
{
    put_with_register(a, 0x50, source);
}
void asm_pop(Assembler *a, Gpr destination)
{
    put_with_register(a, 0x58, destination);
}

void asm_return(Assembler *a)
{
    begin(a);
    put(a, 0xC3, 1);
}

Label asm_label(Assembler *a)
{
    VECTOR_PUSH(&a->labels, (CodePlace){0});
    return (Label)a->labels.count;
}

void asm_bind(Assembler *a, Label label)
{
    if (a->removable_jump && a->section == SECTION_HOT && VECTOR_LAST(&a->fixups).label == label) {
        a->fixups.count--;
        a->bytes[SECTION_HOT].count -= ASM_JUMP_SIZE;
    }
    a->removable_jump = 0;
    a->labels.items[label - 1] = asm_here(a);
}

static void put_relative(Assembler *a, uint32_t opcode, size_t opcode_size, Label label, const void *address)
{
    begin(a);
    put(a, opcode, opcode_size + 4);
    VECTOR_PUSH(&a->fixups, (Fixup){asm_here(a), label, address});
}

void asm_jump(Assembler *a, Label label)
{
    put_relative(a, 0xE9, 1, label, NULL);
    a->removable_jump = a->section == SECTION_HOT ? a->fixups.count : 0;
}

void asm_jump_if(Assembler *a, Condition condition, Label label)
{
    put_relative(a, 0x800F | condition << 8, 2, label, NULL);
}
void asm_call(Assembler *a, Label label)
{
    put_relative(a, CALL_OPCODE, 1, label, NULL);
}
void asm_jump_address(Assembler *a, const void *address)
{
    put_relative(a, 0xE9, 1, 0, address);
}
void asm_call_address(Assembler *a, const void *address)
{
    put_relative(a, CALL_OPCODE, 1, 0, address);
}
void asm_jump_operand(Assembler *a, Operand target)
{
    encode(a, 0xFF, W32, 4, target);
}
void asm_call_operand(Assembler *a, Operand target)
{
    encode(a, 0xFF, W32, 2, target);
}

void asm_load_label(Assembler *a, Gpr destination, Label label)
{
    unsigned rex = REX | REX_W | (destination >= R8 ? REX_R : 0);
    put_relative(a, rex | X86_LEA << 8 | ((destination & 7U) << 3 | RBP) << 16, 3, label, NULL);
}

uint32_t asm_place_offset(const Assembler *a, CodePlace place)
{
    return place.offset + (place.section == SECTION_COLD ? (uint32_t)a->bytes[SECTION_HOT].count : 0);
}

uint32_t asm_label_offset(const Assembler *a, Label label)
{
    return asm_place_offset(a, a->labels.items[label - 1]);
}

static void write_distance(uint8_t *end, const void *target)
{
    int32_t distance = (int32_t)((const uint8_t *)target - end);
    memcpy(end - sizeof distance, &distance, sizeof distance);
}

void asm_finish(const Assembler *a, uint8_t *destination)
{
    for (Section section = SECTION_HOT; section < SECTION_COUNT; section++) {
        if (a->bytes[section].count)
            memcpy(destination + asm_place_offset(a, (CodePlace){0, section}), a->bytes[section].items,
                   a->bytes[section].count);
    }
    VECTOR_FOR_EACH (fixup, &a->fixups)
        write_distance(destination + asm_place_offset(a, fixup->end),
                       fixup->label ? destination + asm_label_offset(a, fixup->label) : fixup->address);
}

void asm_free(Assembler *a)
{
    VECTOR_FREE(&a->bytes[SECTION_HOT]);
    VECTOR_FREE(&a->bytes[SECTION_COLD]);
    VECTOR_FREE(&a->labels);
    VECTOR_FREE(&a->fixups);
}

void asm_patch_call(uint8_t *place, const void *target)
{
    *place = CALL_OPCODE;
    write_distance(place + ASM_JUMP_SIZE, target);
}
