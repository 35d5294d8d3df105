// field_probes.c: chooses the instructions whose reads and writes of fields and elements are watched.
#include "runtime/bytecode/probe.h"
#include "runtime/feedback/field_slot.h"

typedef VECTOR(const Instruction *) Instructions;

// Built-in methods of these names put their arguments into their receiver.
static bool loads_adding_method(const Code *code, const Instruction *load)
{
    if (opcode_at(code, load) != OP_GET_PROPERTY)
        return false;
    static const char *const names[] = {"push", "unshift", "add", "set"};
    Value key = code->constants.items[load[3]];
    for (size_t index = 0; value_is_string(key) && index < COUNT_OF(names); index++) {
        if (text_equals(string_flat_text(value_as_string(key)), text_from_ascii(names[index])))
            return true;
    }
    return false;
}

// A method that is loaded only to be called is left out, as it can be nothing but a function. It leaves a NULL.
static void choose_instructions(const Code *code, Instructions *chosen)
{
    // By register: one more than the place in `chosen` of the load that has filled it, while nothing has tested it.
    CLEANUP(memory_release) size_t *loads = NEW_ARRAY(size_t, code->register_count);
    const Instruction *end = code->instructions + code->instruction_count;
    for (const Instruction *pc = code->instructions; pc < end; pc += instruction_length(opcode_at(code, pc), pc)) {
        Opcode opcode = opcode_at(code, pc);
        if (opcode == OP_CALL_METHOD && loads[pc[2]]) {
            const Instruction *load = chosen->items[loads[pc[2]] - 1];
            chosen->items[loads[pc[2]] - 1] = NULL;
            loads[pc[2]] = 0;
            if (pc[5] && loads_adding_method(code, load))
                VECTOR_PUSH(chosen, pc);
        }
        if (opcode_info[opcode].operands[0] == 'w' || opcode == OP_BRANCH_NULLISH)
            loads[pc[1]] = 0;
        bool is_watched = (opcode >= OP_GET_PROPERTY && opcode <= OP_DEFINE_KEYED) ||
                          (opcode >= OP_NEW_OBJECT && opcode <= OP_APPEND) || opcode == OP_ITERATOR_STEP;
        if (is_watched && field_slot_count(opcode, pc))
            VECTOR_PUSH(chosen, pc);
        if (opcode == OP_GET_PROPERTY || opcode == OP_GET_KEYED)
            loads[pc[1]] = chosen->count;
    }
}

void probe_add_to_fields(Vm *vm, Code *code)
{
    Instructions chosen = {0};
    choose_instructions(code, &chosen);
    SideTables *tables = code->side_tables;
    if (!tables->field_slots) {
        VECTOR_FOR_EACH (pc, &chosen)
            tables->field_slot_count += *pc ? field_slot_count(opcode_at(code, *pc), *pc) : 0;
        tables->field_slots = NEW_ARRAY(FieldSlot, tables->field_slot_count);
        for (uint32_t index = 0; index < tables->field_slot_count; index++)
            tables->field_slots[index] = FIELD_SLOT_UNUSED;
    }
    FieldSlot *next = tables->field_slots;
    VECTOR_FOR_EACH (pc, &chosen) {
        if (!*pc)
            continue;
        probe_add(vm, code, (uint32_t)(*pc - code->instructions), PROBE_FIELDS)->fields = next;
        next += field_slot_count(opcode_at(code, *pc), *pc);
    }
    VECTOR_FREE(&chosen);
}
