// The type slots' hit path. A register whose kind is known costs one decrement; for any other, the
// type that the site has seen is tested in line, and the rest go through STUB_TYPE_HIT.
#include "runtime/feedback/type_slot.h"
#include "runtime/jit/compiler.h"

typedef struct {
    TypeSlot *slot;
    Word word;
    Label other; // Counts whatever RAX holds.
    Label miss;
    Label done;
} Recording;

static void count_hit(Compiler *c, const Recording *recording, const int32_t *budget)
{
    asm_alu_immediate(&c->a, ALU_SUBTRACT, W32, address_of(c, budget), 1);
    asm_jump_if(&c->a, IF_NEGATIVE, recording->miss);
}

static void count_primitive(Compiler *c, const Recording *recording, Primitive primitive)
{
    count_hit(c, recording, &recording->slot->primitive_budgets[primitive]);
}

static void emit_cold_paths(Compiler *c, Recording *recording, bool has_other)
{
    Assembler *a = &c->a;
    if (has_other) {
        recording->other = begin_cold(c);
        load_address(c, R8, recording->slot);
        asm_call_address(a, c->vm->jit->stubs[STUB_TYPE_HIT]);
        asm_jump_if(a, IF_NOT_NEGATIVE, recording->done);
    }
    recording->miss = begin_cold(c);
    load_site(c);
    load_address(c, R8, recording->slot);
    load_word(c, RAX, recording->word);
    asm_call_address(a, c->vm->jit->stubs[STUB_TYPE_MISS]);
    asm_jump(a, recording->done);
    end_cold(c);
}

static void emit_number_hit(Compiler *c, const Recording *recording)
{
    Assembler *a = &c->a;
    Label is_number = asm_label(a);
    Label not_int = begin_cold(c);
    if (is_known(c, recording->word, KNOWN_DOUBLE))
        end_cold(c);
    asm_test(a, W64, in_register(RAX), INT_TAG);
    asm_jump_if(a, IF_EQUAL, recording->other);
    asm_encode(a, X86_LEA, W64, RCX, at_index(RAX, INT_TAG, 0, 0));
    asm_encode(a, X86_MOVQ_TO_XMM, W64, 0, in_register(RCX));
    asm_encode(a, X86_UCOMISD, W32, 0, in_register(0));
    asm_jump_if(a, IF_UNORDERED, recording->other);
    asm_jump(a, is_number);
    if (!is_known(c, recording->word, KNOWN_DOUBLE)) {
        end_cold(c);
        asm_alu(a, ALU_COMPARE, W64, RAX, in_register(INT_TAG));
        asm_jump_if(a, IF_BELOW, not_int);
    }
    asm_bind(a, is_number);
    count_primitive(c, recording, PRIMITIVE_NUMBER);
}

static void check_cell(Compiler *c, const Recording *recording, CellKind kind, Condition fails)
{
    if (is_known(c, recording->word, kind == CELL_STRING ? KNOWN_STRING : KNOWN_OBJECT))
        return;
    asm_test(&c->a, W64, in_register(RAX), NOT_CELL_MASK);
    asm_jump_if(&c->a, IF_NOT_EQUAL, recording->other);
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), (int32_t)kind);
    asm_jump_if(&c->a, fails, recording->other);
}

static void emit_object_hit(Compiler *c, const Recording *recording)
{
    Assembler *a = &c->a;
    const ObjectCounter *counter = &recording->slot->objects[0];
    check_cell(c, recording, CELL_OBJECT, IF_BELOW);
    asm_load(a, W64, RCX, FIELD(RAX, Object, shape));
    asm_load(a, W32, RCX, FIELD(RCX, Shape, type_id));
    asm_alu(a, ALU_COMPARE, W32, RCX, address_of(c, &counter->type_id));
    asm_jump_if(a, IF_NOT_EQUAL, recording->other);
    count_hit(c, recording, &counter->budget);
}

static void emit_constant_hit(Compiler *c, const Recording *recording, Primitive primitive)
{
    Assembler *a = &c->a;
    bool is_boolean = primitive == PRIMITIVE_BOOLEAN;
    Value lowest = is_boolean ? VALUE_FALSE : primitive == PRIMITIVE_NULL ? VALUE_NULL : VALUE_UNDEFINED;
    asm_encode(a, X86_LEA, W64, RCX, at(RAX, -(int64_t)lowest));
    asm_alu_immediate(a, ALU_COMPARE, W64, in_register(RCX), is_boolean);
    asm_jump_if(a, IF_ABOVE, recording->other);
    count_primitive(c, recording, primitive);
}

// A budget shows that its type has been seen.
static void emit_likely_hit(Compiler *c, const Recording *recording)
{
    const TypeSlot *slot = recording->slot;
    if (slot->objects[0].type_id && may_be(c, recording->word, KNOWN_OBJECT)) {
        emit_object_hit(c, recording);
        return;
    }
    if (slot->primitive_budgets[PRIMITIVE_NUMBER] || is_known(c, recording->word, KNOWN_NUMBER)) {
        emit_number_hit(c, recording);
        return;
    }
    if (slot->primitive_budgets[PRIMITIVE_STRING] || is_known(c, recording->word, KNOWN_STRING)) {
        check_cell(c, recording, CELL_STRING, IF_NOT_EQUAL);
        count_primitive(c, recording, PRIMITIVE_STRING);
        return;
    }
    for (Primitive primitive = PRIMITIVE_BOOLEAN; primitive <= PRIMITIVE_NULL; primitive++) {
        if (slot->primitive_budgets[primitive]) {
            emit_constant_hit(c, recording, primitive);
            return;
        }
    }
    asm_jump(&c->a, recording->other);
}

static void emit_site(Compiler *c, TypeSlot *slot)
{
    Recording recording = {slot, frame_word(c->activation, slot->value_register), .done = asm_label(&c->a)};
    bool is_int = is_known(c, recording.word, KNOWN_INT);
    bool was_in_rax = c->word_in_rax == recording.word && asm_here(&c->a).offset == c->rax_place;
    emit_cold_paths(c, &recording, !is_int);
    if (is_int) {
        count_primitive(c, &recording, PRIMITIVE_NUMBER);
    } else {
        load_word(c, RAX, recording.word);
        emit_likely_hit(c, &recording);
    }
    asm_bind(&c->a, recording.done);
    c->word_in_rax = is_int && !was_in_rax ? 0 : recording.word;
    c->rax_place = asm_here(&c->a).offset;
}

void emit_probe(Compiler *c, Probe *probe)
{
    for (uint32_t index = 0; (probe->reasons & PROBE_TYPES) && index < probe->site_count; index++)
        emit_site(c, &c->activation->code->type_slots[probe->first_site + index]);
    if (probe->reasons & PROBE_COVERAGE)
        asm_alu_immediate(&c->a, ALU_ADD, W64, address_of(c, &probe->count), 1);
}
