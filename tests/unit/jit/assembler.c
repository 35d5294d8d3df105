// What the assembler writes is read back by Zydis.
#include "runtime/jit/assembler/assembler.h"

#include <Zydis/Zydis.h>

#include "runtime/base/buffer.h"
#include "tests/unit/unit.h"

static void assert_reads_as(Assembler *a, const char *expected)
{
    uint8_t code[256];
    asm_finish(a, code);
    CLEANUP(buffer_free) Buffer listing = {0};
    ZydisDisassembledInstruction instruction;
    for (size_t offset = 0; offset < asm_size(a); offset += instruction.info.length) {
        assert_true(ZYAN_SUCCESS(ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, offset, code + offset,
                                                       asm_size(a) - offset, &instruction)));
        buffer_format(&listing, "%s%s", offset ? "; " : "", instruction.text);
    }
    asm_free(a);
    *a = (Assembler){0};
    assert_string_equal(buffer_string(&listing), expected);
}

static void every_base_and_index_register_is_encoded(void **state)
{
    static const char *const names[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                        "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
    Assembler a = {0};
    for (Gpr base = RAX; base <= R15; base++) {
        for (Gpr other = RAX; other <= R15; other++) {
            Gpr index = other == RSP ? RAX : other;
            asm_load(&a, W64, other, at(base, 0));
            asm_store(&a, W64, at(base, -0x1000), other);
            asm_encode(&a, X86_LEA, W64, RAX, at_index(base, index, 3, 0x10));
            CLEANUP(buffer_free) Buffer expected = {0};
            buffer_format(&expected, "mov %s, [%s]; mov [%s-0x1000], %s; lea rax, [%s+%s*8+0x10]", names[other],
                          names[base], names[base], names[other], names[base], names[index]);
            assert_reads_as(&a, buffer_string(&expected));
        }
    }
}

static void widths_and_prefixes_are_encoded(void **state)
{
    Assembler a = {0};
    asm_store(&a, W8, at(RAX, 0), RSI);
    asm_store(&a, W16, at(R8, 0), RCX);
    asm_alu_immediate(&a, ALU_COMPARE, W8, at(RAX, 1), 13);
    asm_alu_immediate(&a, ALU_ADD, W64, in_register(R9), 0x1000);
    asm_encode(&a, X86_MOVQ_FROM_XMM, W64, 9, in_register(RAX));
    asm_encode(&a, X86_ADDSD, W32, 2, in_register(8));
    assert_reads_as(&a, "mov [rax], sil; mov [r8], cx; cmp byte ptr [rax+0x01], 0x0D; add r9, 0x1000; movq rax, xmm9; "
                        "addsd xmm2, xmm8");
}

static void cold_code_follows_hot_code_and_a_jump_to_the_next_instruction_goes(void **state)
{
    Assembler a = {0};
    Label cold = asm_label(&a);
    Label next = asm_label(&a);
    a.section = SECTION_COLD;
    asm_bind(&a, cold);
    asm_jump(&a, next);
    a.section = SECTION_HOT;
    asm_jump_if(&a, IF_OVERFLOW, cold);
    asm_jump(&a, next);
    asm_bind(&a, next);
    asm_return(&a);
    assert_reads_as(&a, "jo 0x0000000000000007; ret; jmp 0x0000000000000006");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_base_and_index_register_is_encoded),
        cmocka_unit_test(widths_and_prefixes_are_encoded),
        cmocka_unit_test(cold_code_follows_hot_code_and_a_jump_to_the_next_instruction_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
