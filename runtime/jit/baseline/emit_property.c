// Named properties: a slot's entries become a chain of comparisons.
#include "runtime/feedback/cache.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/jit/baseline/compiler.h"

typedef struct {
    PropertySlot *slot;
    Label done;
    Label unchecked; // Leads to `done`, by way of the field slot.
    Label slow;      // No entry applies.
    Label stale;     // One did, but its Validity has broken.
} Access;

static bool relies_on_prototypes(const Compiler *c, const CacheEntry *entry)
{
    return entry->handler != HANDLER_OWN && entry->validity != c->vm->null_validity;
}

static bool has_fast_path(const CacheEntry *entry)
{
    return entry->handler != HANDLER_GENERIC && (entry->handler == HANDLER_OWN || validity_holds(entry->validity));
}

// False, with the whole instruction written, if there is nothing to do in line.
static bool begin_access(Compiler *c, Access *access, uint32_t name_operand)
{
    PropertySlot *slot = operand_slot(c, 4);
    bool is_useful = slot->lengths || (slot->state == STATE_MEGAMORPHIC && c->opcode == OP_GET_PROPERTY);
    bool may_go_stale = false;
    bool is_stale = false;
    for (uint32_t index = 0; index < slot->count; index++) {
        const CacheEntry *entry = property_slot_entry(slot, index);
        is_useful |= has_fast_path(entry);
        if (entry->handler == HANDLER_ACCESSOR)
            forget_doubles(c);
        may_go_stale |= has_fast_path(entry) && relies_on_prototypes(c, entry);
        is_stale |=
            entry->handler != HANDLER_GENERIC && relies_on_prototypes(c, entry) && !validity_holds(entry->validity);
    }
    Watched watched = is_stale && c->activation->code->drop_count < 2 ? WATCH_ANYTHING : watch_property(slot);
    if (!is_useful) {
        emit_generic(c, slot->state == STATE_MEGAMORPHIC ? NULL : &watched, KNOWN_NOTHING);
        return false;
    }
    *access = (Access){slot, asm_label(&c->a)};
    access->unchecked = recording_path(c, access->done);
    access->slow = slow_path(c, slot->state == STATE_MEGAMORPHIC ? NULL : &watched, access->unchecked);
    if (may_go_stale) {
        access->stale = begin_cold(c);
        spend_patience(c, WATCH_ANYTHING);
        asm_jump(&c->a, access->slow);
        end_cold(c);
    }
    if (name_operand) {
        load_word(c, RCX, operand_word(c, name_operand));
        compare_with_cell(c, RCX, value_as_cell(slot->key.bits));
        asm_jump_if(&c->a, IF_NOT_EQUAL, access->slow);
    }
    return true;
}

static void check_validity(Compiler *c, const CacheEntry *entry, Label otherwise)
{
    if (!relies_on_prototypes(c, entry))
        return;
    keep_cell(c, entry->validity);
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, address_of(c, &entry->validity->cell.flags), 0);
    asm_jump_if(&c->a, IF_EQUAL, otherwise);
}

static Operand slot_operand(Gpr slots, const CacheEntry *entry)
{
    return at(slots, (int64_t)(entry->slot * sizeof(Value)));
}

// With the object in RAX.
typedef void EntryEmitter(Compiler *c, const Access *access, const CacheEntry *entry);

static void load_slot(Compiler *c, const CacheEntry *entry)
{
    bool is_own = entry->handler == HANDLER_OWN || !entry->holder;
    if (!is_own)
        keep_cell(c, entry->holder);
    asm_load(&c->a, W64, RAX, is_own ? FIELD(RAX, Object, slots) : address_of(c, &entry->holder->slots));
    asm_load(&c->a, W64, RAX, slot_operand(RAX, entry));
}

static void emit_entry_load(Compiler *c, const Access *access, const CacheEntry *entry)
{
    Assembler *a = &c->a;
    check_validity(c, entry, access->stale);
    if (entry->handler == HANDLER_ABSENT) {
        asm_move_immediate(a, RAX, VALUE_UNDEFINED);
        return;
    }
    load_slot(c, entry);
    if (entry->handler == HANDLER_ACCESSOR) {
        asm_load(a, W64, RAX, FIELD(RAX, Accessor, getter));
        emit_accessor_call(c, operand_word(c, 2), 0, access->slow);
    }
}

// The value is in RDX.
static void emit_entry_store(Compiler *c, const Access *access, const CacheEntry *entry)
{
    Assembler *a = &c->a;
    if (entry->handler == HANDLER_ACCESSOR) {
        check_validity(c, entry, access->stale);
        load_slot(c, entry);
        asm_load(a, W64, RAX, FIELD(RAX, Accessor, setter));
        emit_accessor_call(c, operand_word(c, 1), operand_word(c, 3), access->slow);
        asm_jump(a, access->unchecked);
        return;
    }
    if (entry->handler == HANDLER_ADD) {
        asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, small), (int32_t)entry->slot);
        asm_jump_if(a, IF_BELOW_EQUAL, access->slow);
        check_validity(c, entry, access->stale);
        keep_cell(c, entry->next_shape);
        store_constant(c, FIELD(RAX, Object, shape), value_from_cell(entry->next_shape));
    }
    asm_load(a, W64, RCX, FIELD(RAX, Object, slots));
    asm_store(a, W64, slot_operand(RCX, entry), RDX);
}

// Tries each entry on the cell in RAX. A hit ends at `hit`, which the caller should bind next.
static void emit_entries(Compiler *c, const Access *access, EntryEmitter *emit_entry, Label hit, Label miss)
{
    Assembler *a = &c->a;
    const CacheEntry *entries[POLYMORPHIC_LIMIT];
    uint32_t count = 0;
    for (uint32_t index = 0; index < access->slot->count; index++) {
        if (has_fast_path(property_slot_entry(access->slot, index)))
            entries[count++] = property_slot_entry(access->slot, index);
    }
    asm_load(a, W64, RCX, FIELD(RAX, Object, shape));
    for (uint32_t index = 0; index < count; index++) {
        Label next = index + 1 < count ? asm_label(a) : miss;
        compare_with_cell(c, RCX, entries[index]->shape);
        asm_jump_if(a, IF_NOT_EQUAL, next);
        emit_entry(c, access, entries[index]);
        asm_jump(a, hit);
        if (next != miss)
            asm_bind(a, next);
    }
    if (!count)
        asm_jump(a, miss);
}

// After any entry's fast path.
static void check_stored(Compiler *c, const Access *access, Word written)
{
    uint32_t holders[POLYMORPHIC_LIMIT];
    uint32_t count = 0;
    for (uint32_t index = 0; index < access->slot->count; index++) {
        const CacheEntry *entry = property_slot_entry(access->slot, index);
        if (has_fast_path(entry))
            holders[count++] = (entry->handler == HANDLER_ADD ? entry->next_shape : entry->shape)->type_id;
    }
    emit_check_field(c, 0, holders, count, written, access->unchecked);
}

// Each layout has kinds of its own.
static void emit_checked_load(Compiler *c, const Access *access, const CacheEntry *entry)
{
    emit_entry_load(c, access, entry);
    emit_check_field(c, 0, &entry->shape->type_id, 1, 0, access->unchecked);
}

static void emit_length_of(Compiler *c, const Access *access, CellKind kind)
{
    Assembler *a = &c->a;
    Label next = asm_label(a);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), (int32_t)kind);
    asm_jump_if(a, IF_NOT_EQUAL, next);
    asm_load(a, W32, RAX, kind == CELL_ARRAY ? FIELD(RAX, Array, length) : FIELD(RAX, Cell, size));
    asm_test(a, W32, in_register(RAX), RAX);
    asm_jump_if(a, IF_NEGATIVE, access->slow);
    box_int(c);
    asm_jump(a, access->done);
    asm_bind(a, next);
}

// A site that has only ever seen arrays, or only strings, gives an integer for certain.
static bool emit_only_length(Compiler *c)
{
    const PropertySlot *slot = operand_slot(c, 4);
    if (!c->speculates || slot->state == STATE_MEGAMORPHIC || !slot->lengths || slot->lengths & (slot->lengths - 1) ||
        slot->lengths == LENGTH_OF_OTHER)
        return false;
    bool is_array = slot->lengths == LENGTH_OF_ARRAY;
    load_of_kind(c, RAX, operand_word(c, 2), is_array ? CELL_ARRAY : CELL_STRING, give_up_label(c));
    asm_load(&c->a, W32, RAX, is_array ? FIELD(RAX, Array, length) : FIELD(RAX, Cell, size));
    if (is_array) {
        asm_test(&c->a, W32, in_register(RAX), RAX);
        asm_jump_if(&c->a, IF_NEGATIVE, give_up_label(c));
    }
    box_int(c);
    produce(c, KNOWN_INT);
    return true;
}

// A string's methods are cached as those of String.prototype.
static void emit_string_to_prototype(Compiler *c, const Access *access)
{
    const Object *prototype = c->activation->code->realm->intrinsics[INTRINSIC_STRING_PROTOTYPE];
    for (uint32_t index = 0; index < access->slot->count; index++) {
        if (property_slot_entry(access->slot, index)->shape != prototype->shape)
            continue;
        load_address(c, RCX, prototype);
        asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_STRING);
        asm_encode(&c->a, X86_CMOV + IF_EQUAL, W64, RAX, in_register(RCX));
    }
}

// From the cell in RAX, with the key in RDX.
static void emit_lookup(Compiler *c, Label otherwise)
{
    Assembler *a = &c->a;
    asm_call_address(a, c->vm->jit->stubs[STUB_LOOKUP]);
    asm_load(a, W64, RAX, in_register(RCX));
    asm_test(a, W64, in_register(RCX), RCX);
    asm_jump_if(a, IF_EQUAL, otherwise);
}

void emit_get_property(Compiler *c)
{
    Access access;
    if (emit_only_length(c) || !begin_access(c, &access, c->opcode == OP_GET_PRIVATE ? 3 : 0))
        return;
    load_cell(c, RAX, operand_word(c, 2), access.slow);
    if (access.slot->lengths & LENGTH_OF_ARRAY)
        emit_length_of(c, &access, CELL_ARRAY);
    if (access.slot->lengths & LENGTH_OF_STRING)
        emit_length_of(c, &access, CELL_STRING);
    if (c->opcode != OP_GET_PRIVATE)
        emit_string_to_prototype(c, &access);
    if (access.slot->state == STATE_MEGAMORPHIC && c->opcode != OP_GET_PRIVATE) {
        load_constant(c, RDX, operand_constant(c, 3));
        emit_lookup(c, access.slow);
        emit_record_fields(c);
    } else {
        emit_entries(c, &access, emit_checked_load, access.done, access.slow);
    }
    asm_bind(&c->a, access.done);
    produce(c, KNOWN_NOTHING);
}

void emit_set_property(Compiler *c)
{
    Access access;
    if (!begin_access(c, &access, c->opcode == OP_SET_PRIVATE || c->opcode == OP_DEFINE_PRIVATE ? 2 : 0))
        return;
    Label stored = asm_label(&c->a);
    load_word(c, RDX, operand_word(c, 3));
    load_cell(c, RAX, operand_word(c, 1), access.slow);
    emit_entries(c, &access, emit_entry_store, stored, access.slow);
    asm_bind(&c->a, stored);
    emit_barrier(c, RAX, RDX, operand_word(c, 3));
    check_stored(c, &access, operand_word(c, 3));
    asm_bind(&c->a, access.done);
}

// Of the runtime functions, only the two behind `super` are common enough for a fast path.
void emit_runtime_call(Compiler *c)
{
    Assembler *a = &c->a;
    if (c->pc[2] != RUNTIME_SUPER_BASE && c->pc[2] != RUNTIME_GET_SUPER) {
        emit_generic(c, NULL, KNOWN_NOTHING);
        return;
    }
    Label done = asm_label(a);
    Label slow = slow_path(c, NULL, done);
    load_cell(c, RAX, operand_word(c, LENGTH_CALL_RUNTIME), slow);
    if (c->pc[2] == RUNTIME_GET_SUPER) {
        load_of_kind(c, RDX, operand_word(c, LENGTH_CALL_RUNTIME + 1), CELL_STRING, slow);
        emit_lookup(c, slow);
    } else {
        asm_load(a, W64, RAX, FIELD(RAX, Object, shape));
        asm_load(a, W64, RAX, FIELD(RAX, Shape, prototype));
        asm_test(a, W64, in_register(RAX), RAX);
        asm_jump_if(a, IF_EQUAL, slow);
    }
    asm_bind(a, done);
    produce(c, KNOWN_NOTHING);
}

// The usual Symbol.hasInstance cannot be overwritten, so a valid entry that leads to it is enough.
static bool is_plain_constructor_entry(Compiler *c, const CacheEntry *entry)
{
    const Shape *shape = entry->shape;
    return entry->handler == HANDLER_INHERITED && validity_holds(entry->validity) &&
           entry->holder == c->activation->code->realm->intrinsics[INTRINSIC_FUNCTION_PROTOTYPE] &&
           shape->class == &function_class && shape_slot_count(shape) > FUNCTION_PROTOTYPE_SLOT &&
           key_equals(shape_key_at(shape, FUNCTION_PROTOTYPE_SLOT), KEY(c->vm, "prototype"));
}

static void emit_entry_prototype(Compiler *c, const Access *access, const CacheEntry *entry)
{
    if (!is_plain_constructor_entry(c, entry))
        asm_jump(&c->a, access->slow);
    else
        check_validity(c, entry, access->stale);
}

void emit_instance_of(Compiler *c)
{
    Assembler *a = &c->a;
    Access access;
    if (!begin_access(c, &access, 0))
        return;
    Label is_plain = asm_label(a);
    Label climb = asm_label(a);
    load_cell(c, RAX, operand_word(c, 3), access.slow);
    emit_entries(c, &access, emit_entry_prototype, is_plain, access.slow);
    asm_bind(a, is_plain);
    asm_load(a, W64, RDX, FIELD(RAX, Object, slots));
    asm_load(a, W64, RDX, at(RDX, FUNCTION_PROTOTYPE_SLOT * sizeof(Value)));
    asm_test(a, W64, in_register(RDX), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, access.slow);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RDX, Cell, kind), CELL_OBJECT);
    asm_jump_if(a, IF_BELOW, access.slow);

    asm_move_immediate(a, RAX, VALUE_FALSE);
    load_object(c, RCX, operand_word(c, 2), access.done);
    asm_move_immediate(a, RAX, VALUE_TRUE);
    asm_bind(a, climb);
    asm_load(a, W64, RSI, FIELD(RCX, Object, shape));
    asm_load(a, W64, RCX, FIELD(RSI, Shape, prototype));
    asm_alu(a, ALU_COMPARE, W64, RCX, in_register(RDX));
    asm_jump_if(a, IF_EQUAL, access.done);
    asm_test(a, W64, in_register(RCX), RCX);
    asm_jump_if(a, IF_NOT_EQUAL, climb);
    asm_test_byte(a, FIELD(RSI, Cell, flags), SHAPE_EXOTIC); // A proxy ends the chain of shapes, not the search.
    asm_jump_if(a, IF_NOT_EQUAL, access.slow);
    asm_move_immediate(a, RAX, VALUE_FALSE);
    asm_bind(a, access.done);
    produce(c, KNOWN_BOOLEAN);
}
