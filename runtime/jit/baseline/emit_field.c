// The field slots' hit path. The kinds that are no news are tested in line, and any other goes to
// field_slots_record, as does whatever took an instruction's slow path.
#include "runtime/feedback/field_slot.h"
#include "runtime/jit/baseline/emit_recall.h"

FieldSlot *watched_fields(const Compiler *c)
{
    return field_slots_at(c->activation->code, c->pc);
}

void emit_record_fields(Compiler *c)
{
    if (!watched_fields(c))
        return;
    Label done = asm_label(&c->a);
    emit_recall(c, done);
    load_site(c);
    load_address(c, R8, watched_fields(c));
    asm_call_address(&c->a, c->vm->jit->stubs[STUB_FIELD_MISS]);
    asm_bind(&c->a, done);
}

Label recording_path(Compiler *c, Label rejoin)
{
    if (!watched_fields(c))
        return rejoin;
    Label label = begin_cold(c);
    emit_record_fields(c);
    asm_jump(&c->a, rejoin);
    end_cold(c);
    return label;
}

typedef struct {
    uint32_t kinds[FIELD_SLOT_KINDS];
    uint32_t count;
} Kinds;

// What the compiler can know of a register whose values are all of this kind, if it is a primitive.
static Known known_for(uint32_t kind)
{
    static const Known knowns[PRIMITIVE_COUNT] = {
        [PRIMITIVE_NUMBER] = KNOWN_NUMBER, [PRIMITIVE_BOOLEAN] = KNOWN_BOOLEAN, [PRIMITIVE_UNDEFINED] = KNOWN_UNDEFINED,
        [PRIMITIVE_NULL] = KNOWN_NULL,     [PRIMITIVE_STRING] = KNOWN_STRING,
    };
    return kind <= PRIMITIVE_COUNT ? knowns[kind - 1] : 0;
}

static void check_is_cell(Compiler *c, Gpr value, Label otherwise)
{
    asm_test(&c->a, W64, in_register(value), NOT_CELL_MASK);
    asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
}

static void check_primitive(Compiler *c, Gpr value, Primitive primitive, Label otherwise)
{
    Assembler *a = &c->a;
    if (primitive == PRIMITIVE_NUMBER) {
        asm_test(a, W64, in_register(value), INT_TAG);
        asm_jump_if(a, IF_EQUAL, otherwise);
    } else if (primitive == PRIMITIVE_BOOLEAN) {
        asm_encode(a, X86_LEA, W64, RCX, at(value, -(int64_t)VALUE_FALSE));
        asm_alu_immediate(a, ALU_COMPARE, W64, in_register(RCX), 1);
        asm_jump_if(a, IF_ABOVE, otherwise);
    } else if (primitive >= PRIMITIVE_STRING) {
        check_is_cell(c, value, otherwise);
        asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(value, Cell, kind),
                          CELL_STRING + (int32_t)(primitive - PRIMITIVE_STRING));
        asm_jump_if(a, IF_NOT_EQUAL, otherwise);
    } else {
        asm_alu_immediate(a, ALU_COMPARE, W64, in_register(value),
                          primitive == PRIMITIVE_NULL ? VALUE_NULL : VALUE_UNDEFINED);
        asm_jump_if(a, IF_NOT_EQUAL, otherwise);
    }
}

// Goes on if the value is of one of the kinds. It is RAX for a load, and else the register `written`.
static void check_kinds(Compiler *c, const Kinds *kinds, Word written, Label otherwise)
{
    Assembler *a = &c->a;
    Known known = written ? known_of(c, written) : KNOWN_NOTHING;
    Kinds primitives = {.count = 0};
    Kinds objects = {.count = 0};
    Known covered = 0;
    bool may_be_rare = false;
    for (uint32_t index = 0; index < kinds->count; index++) {
        Kinds *group = kinds->kinds[index] <= PRIMITIVE_COUNT ? &primitives : &objects;
        group->kinds[group->count++] = kinds->kinds[index];
        may_be_rare |= type_id_may_be_rare(c->vm, kinds->kinds[index]);
        covered |= known_for(kinds->kinds[index]);
    }
    if (!(known & ~covered))
        return;
    Gpr value = written ? RDX : RAX;
    Label done = asm_label(a);
    if (written)
        load_word(c, value, written);
    if (objects.count) {
        Label not_object = primitives.count ? asm_label(a) : otherwise;
        if (known != KNOWN_OBJECT) {
            check_is_cell(c, value, not_object);
            asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(value, Cell, kind), CELL_OBJECT);
            asm_jump_if(a, IF_BELOW, not_object);
        }
        if (written && may_be_rare) {
            asm_test_byte(a, FIELD(value, Cell, flags), OBJECT_RARE);
            asm_jump_if(a, IF_NOT_EQUAL, otherwise);
        }
        asm_load(a, W64, RCX, FIELD(value, Object, shape));
        for (uint32_t index = 0; index < objects.count; index++) {
            bool is_last = index + 1 == objects.count;
            asm_alu_immediate(a, ALU_COMPARE, W32, FIELD(RCX, Shape, type_id), (int32_t)objects.kinds[index]);
            asm_jump_if(a, is_last ? IF_NOT_EQUAL : IF_EQUAL, is_last ? otherwise : done);
        }
        if (primitives.count) {
            asm_jump(a, done);
            asm_bind(a, not_object);
        }
    }
    for (uint32_t index = 0; index < primitives.count; index++) {
        Label next = index + 1 < primitives.count ? asm_label(a) : otherwise;
        check_primitive(c, value, (Primitive)(primitives.kinds[index] - 1), next);
        if (next != otherwise) {
            asm_jump(a, done);
            asm_bind(a, next);
        }
    }
    if (!kinds->count)
        asm_jump(a, otherwise);
    asm_bind(a, done);
}

void emit_check_field(Compiler *c, uint32_t index, const uint32_t *holders, uint32_t holder_count, Word written,
                      Label otherwise)
{
    if (!watched_fields(c))
        return;
    const FieldSlot *slot = &watched_fields(c)[index];
    Kinds kinds = {.count = slot->kind_count};
    memcpy(kinds.kinds, slot->kinds, sizeof kinds.kinds);
    bool is_shown = false;
    bool may_mix = false;
    for (const uint32_t *holder = holders; holder < holders + holder_count; holder++) {
        if (*holder && *holder != HOLDER_OF_ITEMS && field_holder_is_ignored(c->vm, *holder))
            continue;
        is_shown = true;
        may_mix |= !field_holder_is_instance(c->vm, *holder);
        uint32_t kept = 0;
        for (uint32_t kind = 0; *holder && kind < kinds.count; kind++) {
            if (field_slot_knows(c->vm, slot, *holder, kinds.kinds[kind]))
                kinds.kinds[kept++] = kinds.kinds[kind];
        }
        kinds.count = kept;
    }
    if (may_mix && slot->mixed_count) { // It never again holds only one kind.
        kinds.count = 0;
    } else if (may_mix && kinds.count) {
        asm_alu_immediate(&c->a, ALU_COMPARE, W32, address_of(c, &slot->mixed_count), 0);
        asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
    }
    if (is_shown)
        check_kinds(c, &kinds, written, otherwise);
}

void emit_check_item(Compiler *c, uint32_t index, Word written, Label otherwise)
{
    emit_check_field(c, index, (uint32_t[]){HOLDER_OF_ITEMS}, 1, written, otherwise);
}
