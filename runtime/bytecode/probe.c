#include "runtime/bytecode/probe.h"

#include "runtime/feedback/type_slot.h"
#include "runtime/jit/jit.h"

// A probe that lost its last reason has given the instruction back, so it is found by a search.
static Probe *find_probe(Code *code, uint32_t instruction)
{
    Probe *active = probe_at(code, code->instructions + instruction);
    if (active || !code->probe_numbers)
        return active;
    const HashEntry *entry = hash_map_find(code->probe_numbers, instruction + 1);
    return entry ? &code->probes[entry->number] : NULL;
}

static Probe *new_probe(Code *code, uint32_t instruction)
{
    uint32_t count = code->probe_count++;
    if (count == MAX_PROBES)
        memory_exhausted();
    if (!(count & (count - 1))) // The capacity is the next power of two.
        code->probes = memory_resize(code->probes, (size_t)MAXIMUM(count * 2, 1) * sizeof(Probe));
    code->probes[count] = (Probe){.opcode = (uint8_t)code->instructions[instruction], .instruction = instruction};
    return &code->probes[count];
}

Probe *probe_add(Vm *vm, Code *code, uint32_t instruction, uint8_t reason)
{
    jit_drop(vm, code);
    Probe *probe = find_probe(code, instruction);
    if (!probe)
        probe = new_probe(code, instruction);
    probe->reasons |= reason;
    code->instructions[instruction] = OP_PROBE | (uint32_t)(probe - code->probes) << PROBE_NUMBER_SHIFT;
    return probe;
}

void probe_remove(Vm *vm, Code *code, uint32_t instruction, uint8_t reason)
{
    Probe *probe = probe_at(code, code->instructions + instruction);
    if (!probe || !(probe->reasons & reason))
        return;
    jit_drop(vm, code);
    probe->reasons &= (uint8_t)~reason;
    if (probe->reasons)
        return;
    code->instructions[instruction] = probe->opcode;
    if (!code->probe_numbers)
        code->probe_numbers = NEW(HashMap);
    hash_map_insert(code->probe_numbers, instruction + 1)->number = (uint64_t)(probe - code->probes);
}

void probe_remove_all(Vm *vm, Code *code, uint8_t reason)
{
    for (uint32_t number = 0; number < code->probe_count; number++)
        probe_remove(vm, code, code->probes[number].instruction, reason);
}

void probe_add_to_sites(Vm *vm, Code *code)
{
    const Site *sites = code->side_tables->sites.items;
    uint32_t count = (uint32_t)code->side_tables->sites.count;
    if (!code->type_slots)
        code->type_slots = NEW_ARRAY(TypeSlot, count);
    for (uint32_t index = 0; index < count;) {
        Probe *probe = probe_add(vm, code, sites[index].instruction, PROBE_TYPES);
        probe->first_site = index;
        for (; index < count && sites[index].instruction == probe->instruction; index++)
            code->type_slots[index].value_register = sites[index].value_register;
        probe->site_count = index - probe->first_site;
    }
}
