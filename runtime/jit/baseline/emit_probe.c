// The type slots' hit path. A register whose kind is known costs one decrement; for any other, the
// types that the site has seen are tested in line, and the rest go through STUB_TYPE_HIT.
//
// A site that has seen only one kind of value gives up at another. Its test then stands in for those
// of the instructions after it, which pays for much of the recording.
#include "runtime/feedback/type_slot.h"
#include "runtime/jit/baseline/compiler.h"

enum { MOST_DROPS_TO_SPECULATE = 2 }; // A function whose types keep changing is not worth compiling again and again.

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

// Each of the next four counts RAX, or goes to `otherwise` if it is not of its kind.

static void emit_int_hit(Compiler *c, const Recording *recording, Label otherwise)
{
    asm_alu(&c->a, ALU_COMPARE, W64, RAX, in_register(INT_TAG));
    asm_jump_if(&c->a, IF_BELOW, otherwise);
    count_primitive(c, recording, PRIMITIVE_NUMBER);
}

// Whatever is no double unboxes as a NaN, so the usual case is one test. A number is left in `number`.
static void emit_double_hit(Compiler *c, const Recording *recording, Xmm number, Label otherwise)
{
    Assembler *a = &c->a;
    Label is_number = asm_label(a);
    Label is_unordered = begin_cold(c);
    asm_test(a, W64, in_register(RAX), INT_TAG);
    asm_jump_if(a, IF_EQUAL, otherwise);
    asm_alu(a, ALU_COMPARE, W64, RAX, in_register(INT_TAG));
    asm_jump_if(a, IF_BELOW, recording->other);
    int_to_double(c, number, W32, in_register(RAX));
    asm_jump(a, is_number);
    end_cold(c);
    asm_encode(a, X86_LEA, W64, RCX, at_index(RAX, INT_TAG, 0, 0));
    asm_encode(a, X86_MOVQ_TO_XMM, W64, number, in_register(RCX));
    asm_encode(a, X86_UCOMISD, W32, number, in_register(number));
    asm_jump_if(a, IF_UNORDERED, is_unordered);
    asm_bind(a, is_number);
    count_primitive(c, recording, PRIMITIVE_NUMBER);
}

static bool may_count_rare(const Compiler *c, const TypeSlot *slot)
{
    bool may = !slot->objects[0].type_id;
    for (size_t index = 0; index < TYPE_SLOT_OBJECT_COUNTERS && slot->objects[index].type_id; index++)
        may |= type_id_may_be_rare(c->vm, slot->objects[index].type_id);
    return may;
}

static void emit_object_hit(Compiler *c, const Recording *recording, Label otherwise)
{
    Assembler *a = &c->a;
    const ObjectCounter *counter = recording->slot->objects;
    const ObjectCounter *last = counter + TYPE_SLOT_OBJECT_COUNTERS - 1;
    if (!is_known(c, recording->word, KNOWN_OBJECT))
        check_cell(c, CELL_OBJECT, IF_BELOW, otherwise);
    if (may_count_rare(c, recording->slot)) {
        asm_test_byte(a, FIELD(RAX, Cell, flags), OBJECT_RARE);
        asm_jump_if(a, IF_NOT_EQUAL, recording->miss);
    }
    asm_load(a, W64, RCX, FIELD(RAX, Object, shape));
    asm_load(a, W32, RCX, FIELD(RCX, Shape, type_id));
    for (; counter < last && counter[1].type_id; counter++) {
        Label next = asm_label(a);
        asm_alu(a, ALU_COMPARE, W32, RCX, address_of(c, &counter->type_id));
        asm_jump_if(a, IF_NOT_EQUAL, next);
        asm_alu_immediate(a, ALU_SUBTRACT, W32, address_of(c, &counter->budget), 1);
        asm_jump_if(a, IF_NOT_NEGATIVE, recording->done);
        asm_jump(a, recording->miss);
        asm_bind(a, next);
    }
    asm_alu(a, ALU_COMPARE, W32, RCX, address_of(c, &counter->type_id));
    asm_jump_if(a, IF_NOT_EQUAL, counter == last ? recording->miss : recording->other);
    count_hit(c, recording, &counter->budget);
}

static void emit_constant_hit(Compiler *c, const Recording *recording, Primitive primitive, Label otherwise)
{
    Assembler *a = &c->a;
    if (primitive == PRIMITIVE_BOOLEAN) {
        asm_encode(a, X86_LEA, W64, RCX, at(RAX, -(int64_t)VALUE_FALSE));
        asm_alu_immediate(a, ALU_COMPARE, W64, in_register(RCX), 1);
    } else {
        asm_alu_immediate(a, ALU_COMPARE, W64, in_register(RAX),
                          primitive == PRIMITIVE_NULL ? VALUE_NULL : VALUE_UNDEFINED);
    }
    asm_jump_if(a, primitive == PRIMITIVE_BOOLEAN ? IF_ABOVE : IF_NOT_EQUAL, otherwise);
    count_primitive(c, recording, primitive);
}

static void emit_hit(Compiler *c, const Recording *recording, Primitive primitive, Label otherwise)
{
    if (primitive == PRIMITIVE_COUNT) {
        emit_object_hit(c, recording, otherwise);
    } else if (primitive == PRIMITIVE_NUMBER && recording->slot->saw_double) {
        emit_double_hit(c, recording, 0, otherwise);
    } else if (primitive == PRIMITIVE_NUMBER) {
        emit_int_hit(c, recording, otherwise);
    } else if (primitive == PRIMITIVE_STRING) {
        check_cell(c, CELL_STRING, IF_NOT_EQUAL, otherwise);
        count_primitive(c, recording, primitive);
    } else {
        emit_constant_hit(c, recording, primitive, otherwise);
    }
}

// The kinds that are tested in line, in order. PRIMITIVE_COUNT stands for objects.
static const struct {
    Primitive primitive;
    Known known;
} kinds[] = {
    {PRIMITIVE_COUNT, KNOWN_OBJECT},    {PRIMITIVE_NUMBER, KNOWN_INT},          {PRIMITIVE_STRING, KNOWN_STRING},
    {PRIMITIVE_BOOLEAN, KNOWN_BOOLEAN}, {PRIMITIVE_UNDEFINED, KNOWN_UNDEFINED}, {PRIMITIVE_NULL, KNOWN_NULL},
};

// The primitive that a value of these kinds is sure to be, or PRIMITIVE_COUNT.
static Primitive certain_primitive(Known known)
{
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (!(known & ~kinds[kind].known))
            return kinds[kind].primitive;
    }
    return PRIMITIVE_COUNT;
}

#define UNLISTED_KINDS (1U << PRIMITIVE_NAN | 1U << PRIMITIVE_SYMBOL | 1U << PRIMITIVE_BIGINT)

static void emit_seen_hits(Compiler *c, const Recording *recording, unsigned seen)
{
    Assembler *a = &c->a;
    Label next = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        unsigned bit = 1U << kinds[kind].primitive;
        if (!(seen & bit))
            continue;
        if (next) {
            asm_jump(a, recording->done);
            asm_bind(a, next);
        }
        seen &= ~bit;
        next = seen & ~UNLISTED_KINDS ? asm_label(a) : recording->other;
        emit_hit(c, recording, kinds[kind].primitive, next);
    }
    if (!next)
        asm_jump(a, recording->other);
}

// The one kind that a site has seen, if later instructions would gain from being sure of it.
static Known expected_kind(const Compiler *c, const TypeSlot *slot, unsigned seen)
{
    if (c->machine->code->drop_count >= MOST_DROPS_TO_SPECULATE)
        return KNOWN_NOTHING;
    if ((seen & ~(1U << PRIMITIVE_NAN)) == 1U << PRIMITIVE_NUMBER)
        return slot->saw_double ? KNOWN_NUMBER : KNOWN_INT;
    return seen == 1U << PRIMITIVE_COUNT ? KNOWN_OBJECT
                                         : (seen == 1U << PRIMITIVE_STRING ? KNOWN_STRING : KNOWN_NOTHING);
}

static void emit_expected_hit(Compiler *c, const Recording *recording, Known expected)
{
    Label new_type = begin_cold(c);
    load_site(c);
    load_address(c, R8, recording->slot);
    asm_jump_address(&c->a, c->vm->jit->stubs[STUB_NEW_TYPE]);
    end_cold(c);
    if (expected == KNOWN_NUMBER) {
        Xmm number = new_cached_double(c);
        emit_double_hit(c, recording, number, new_type);
        c->cached_doubles[number - FIRST_CACHED_XMM] = recording->word;
    } else {
        emit_hit(c, recording, certain_primitive(expected), new_type);
    }
    note_checked(c, recording->word, expected);
}

static void emit_tested_hit(Compiler *c, const Recording *recording)
{
    unsigned seen = type_slot_seen(recording->slot);
    Known expected = expected_kind(c, recording->slot, seen);
    Xmm number = cached_double(c, recording->word);
    load_word(c, RAX, recording->word);
    if (number) {
        asm_encode(&c->a, X86_UCOMISD, W32, number, in_register(number));
        asm_jump_if(&c->a, IF_UNORDERED, recording->other);
        count_primitive(c, recording, PRIMITIVE_NUMBER);
    } else if (is_known(c, recording->word, KNOWN_OBJECT)) {
        emit_object_hit(c, recording, recording->other);
    } else if (expected != KNOWN_NOTHING && may_be(c, recording->word, expected)) {
        emit_expected_hit(c, recording, expected);
    } else {
        emit_seen_hits(c, recording, seen);
    }
}

static void emit_site(Compiler *c, TypeSlot *slot)
{
    Recording recording = {slot, frame_word(c->activation, slot->value_register), .done = asm_label(&c->a)};
    Primitive certain = certain_primitive(known_of(c, recording.word));
    bool ends_in_rax = certain == PRIMITIVE_COUNT || is_in_rax(c, recording.word);
    emit_cold_paths(c, &recording, certain == PRIMITIVE_COUNT);
    if (certain == PRIMITIVE_COUNT)
        emit_tested_hit(c, &recording);
    else
        count_primitive(c, &recording, certain);
    asm_bind(&c->a, recording.done);
    c->word_in_rax = ends_in_rax ? recording.word : 0;
    c->rax_place = asm_here(&c->a).offset;
}

void emit_probe(Compiler *c, Probe *probe)
{
    for (uint32_t index = 0; (probe->reasons & PROBE_TYPES) && index < probe->site_count; index++)
        emit_site(c, &c->activation->code->type_slots[probe->first_site + index]);
    if (probe->reasons & PROBE_COVERAGE)
        asm_alu_immediate(&c->a, ALU_ADD, W64, address_of(c, &probe->count), 1);
}
