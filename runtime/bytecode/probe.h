// probe.h: makes an instruction report before it runs, at no cost until then.
//
// A probed instruction's first word becomes OP_PROBE, with the probe's number in its upper bits. The
// operands stay, so this is safe while the function is running. Changing a function's probes drops
// its machine code.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/bytecode/side_tables.h"

enum {
    PROBE_TYPES = 1,      // Record the sites of this instruction.
    PROBE_COVERAGE = 2,   // Increment `count`.
    PROBE_BREAKPOINT = 4, // These three call VmHooks.probe_hit, and keep the function in the interpreter.
    PROBE_STEP = 8,
    PROBE_GUARD = 16,
    PROBE_FIELDS = 32, // Check what the instruction has read or written, once it has: see field_slot.h.
};

enum { PROBE_NUMBER_SHIFT = 8, MAX_PROBES = 1 << 24 };

// It stays, with its count, when its last reason goes.
typedef struct Probe {
    uint8_t opcode; // The one it displaced.
    uint8_t reasons;
    uint32_t instruction;
    uint32_t first_site; // In the side table, and in Code.type_slots.
    uint32_t site_count;
    uint64_t count;
    struct FieldSlot *fields;
} Probe;

// The result holds until the next probe is added to this Code.
Probe *probe_add(Vm *vm, Code *code, uint32_t instruction, uint8_t reason);
void probe_remove(Vm *vm, Code *code, uint32_t instruction, uint8_t reason);
void probe_remove_all(Vm *vm, Code *code, uint8_t reason);

// Probes every site of a compiled function, and gives it zeroed type slots if it has none.
void probe_add_to_sites(Vm *vm, Code *code);

// The same for its reads and writes of fields and elements, and their field slots.
void probe_add_to_fields(Vm *vm, Code *code);

// The active probe at `pc`, or NULL.
static inline Probe *probe_at(const Code *code, const Instruction *pc)
{
    return (uint8_t)*pc == OP_PROBE ? &code->probes[*pc >> PROBE_NUMBER_SHIFT] : NULL;
}

// The opcode at `pc`, probed or not.
static inline Opcode opcode_at(const Code *code, const Instruction *pc)
{
    const Probe *probe = probe_at(code, pc);
    return (Opcode)(probe ? probe->opcode : *pc);
}

// The field slots of the instruction at `pc`, or NULL unless it is being watched.
static inline struct FieldSlot *field_slots_at(const Code *code, const Instruction *pc)
{
    const Probe *probe = probe_at(code, pc);
    return probe && (probe->reasons & PROBE_FIELDS) ? probe->fields : NULL;
}
