// Keyed access: elements, typed arrays and characters, as far as the site has used them.
#include "runtime/interpreter/iteration.h"
#include "runtime/jit/baseline/compiler.h"
#include "runtime/object/typed_array_layout.h"

enum { ACCESS_ANY_TYPED = ((1 << ELEMENT_FLOAT16) - 1) * ACCESS_TYPED };

static const struct {
    uint8_t scale;
    Encoding load; // Zero for a plain 32-bit move.
} typed_elements[ELEMENT_FLOAT16] = {
    [ELEMENT_INT8] = {0, X86_MOVSX_8},
    [ELEMENT_UINT8] = {0, X86_MOVZX_8},
    [ELEMENT_UINT8_CLAMPED] = {0, X86_MOVZX_8},
    [ELEMENT_INT16] = {1, X86_MOVSX_16},
    [ELEMENT_UINT16] = {1, X86_MOVZX_16},
    [ELEMENT_INT32] = {2},
    [ELEMENT_UINT32] = {2},
    [ELEMENT_FLOAT32] = {2, X86_CVTSS2SD},
    [ELEMENT_FLOAT64] = {3, X86_MOVSD_LOAD},
};

static bool is_float(ElementType type)
{
    return type >= ELEMENT_FLOAT32;
}

// With a cell in RAX and the index in RDX. Gives the element's place, by way of RSI.
static Operand check_typed_array(Compiler *c, ElementType type, Label other_array, Label other_index)
{
    Assembler *a = &c->a;
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_TYPED_ARRAY);
    asm_jump_if(a, IF_NOT_EQUAL, other_array);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, TypedArray, type), (int32_t)type);
    asm_jump_if(a, IF_NOT_EQUAL, other_array);
    asm_alu(a, ALU_COMPARE, W32, RDX, FIELD(RAX, TypedArray, fast_length));
    asm_jump_if(a, IF_ABOVE_EQUAL, other_index);
    asm_load(a, W64, RSI, FIELD(RAX, TypedArray, buffer));
    asm_alu_immediate(a, ALU_COMPARE, W64, FIELD(RSI, ArrayBuffer, data), 0);
    asm_jump_if(a, IF_EQUAL, other_index);
    asm_load(a, W64, RSI, FIELD(RAX, TypedArray, data));
    return at_index(RSI, RDX, typed_elements[type].scale, 0);
}

// A NaN from raw memory may have any payload, so it must be replaced.
static void load_float_element(Compiler *c, Xmm destination, ElementType type, Operand element)
{
    static const uint64_t plain_nan = VALUE_NAN - VALUE_DOUBLE_OFFSET;
    Assembler *a = &c->a;
    Label done = asm_label(a);
    Label is_nan = begin_cold(c);
    asm_encode(a, X86_MOVSD_LOAD, W32, destination, address_of(c, &plain_nan));
    asm_jump(a, done);
    end_cold(c);
    if (type == ELEMENT_FLOAT32)
        asm_encode(a, X86_XORPS, W32, destination, in_register(destination));
    asm_encode(a, typed_elements[type].load, W32, destination, element);
    asm_encode(a, X86_UCOMISD, W32, destination, in_register(destination));
    asm_jump_if(a, IF_UNORDERED, is_nan);
    asm_bind(a, done);
}

// Into RAX, as a Value.
static void load_typed_element(Compiler *c, ElementType type, Operand element)
{
    Assembler *a = &c->a;
    if (is_float(type)) {
        load_float_element(c, 0, type, element);
        box_double(c, 0);
        return;
    }
    if (typed_elements[type].load)
        asm_encode(a, typed_elements[type].load, W32, RAX, element);
    else
        asm_load(a, W32, RAX, element);
    (type == ELEMENT_UINT32 ? box_unsigned : box_int)(c);
}

static void store_typed_element(Compiler *c, ElementType type, Operand element, Word value, Label otherwise)
{
    Assembler *a = &c->a;
    if (is_float(type)) {
        Xmm number = load_double(c, 0, value, otherwise);
        if (type == ELEMENT_FLOAT32)
            asm_encode(a, X86_CVTSD2SS, W32, 0, in_register(number));
        asm_encode(a, type == ELEMENT_FLOAT32 ? X86_MOVSS_STORE : X86_MOVSD_STORE, W32,
                   type == ELEMENT_FLOAT32 ? 0 : number, element);
        return;
    }
    if (type == ELEMENT_UINT8_CLAMPED) {
        load_int(c, RCX, value, otherwise);
        asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RCX), UINT8_MAX);
        asm_jump_if(a, IF_ABOVE, otherwise);
    } else {
        load_truncated(c, RCX, value, otherwise);
    }
    asm_store(a, (Width)typed_elements[type].scale, element, RCX);
}

// A site that has used one type of typed array, and always within bounds, gives a known kind of number.
static bool emit_only_typed_load(Compiler *c, HintSlot hints)
{
    if (!c->speculates || (hints & (hints - 1)) || !(hints & ACCESS_ANY_TYPED))
        return false;
    ElementType type = (ElementType)__builtin_ctz(hints / ACCESS_TYPED);
    Label give_up = give_up_label(c);
    load_int(c, RDX, operand_word(c, 3), give_up);
    load_cell(c, RAX, operand_word(c, 2), give_up);
    Operand element = check_typed_array(c, type, give_up, give_up);
    if (is_float(type)) {
        Xmm result = new_cached_double(c);
        load_float_element(c, result, type, element);
        produce_double(c, result);
    } else {
        load_typed_element(c, type, element);
        produce(c, type == ELEMENT_UINT32 ? KNOWN_NUMBER : KNOWN_INT);
    }
    return true;
}

void emit_load_unit(Compiler *c, Label otherwise)
{
    Assembler *a = &c->a;
    Label done = asm_label(a);
    Label is_wide = begin_cold(c);
    asm_encode(a, X86_MOVZX_16, W32, RCX, at_index(RCX, RDX, 1, 0));
    asm_jump(a, done);
    end_cold(c);
    asm_alu(a, ALU_COMPARE, W32, RDX, FIELD(RAX, Cell, size));
    asm_jump_if(a, IF_ABOVE_EQUAL, otherwise);
    asm_load(a, W64, RCX, FIELD(RAX, String, units));
    asm_test(a, W64, in_register(RCX), RCX);
    asm_jump_if(a, IF_EQUAL, otherwise);
    asm_test_byte(a, FIELD(RAX, Cell, flags), STRING_WIDE);
    asm_jump_if(a, IF_NOT_EQUAL, is_wide);
    asm_encode(a, X86_MOVZX_8, W32, RCX, at_index(RCX, RDX, 0, 0));
    asm_bind(a, done);
}

void emit_check_plain_array(Compiler *c, Gpr array, Label otherwise)
{
    asm_load(&c->a, W64, RCX, FIELD(array, Object, shape));
    asm_alu(&c->a, ALU_COMPARE, W64, RCX, address_of(c, &c->activation->code->realm->plain_array_shape));
    asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
}

// Each of these has a cell in RAX and an integer in RDX, and goes to `next` if the cell is not its kind.
typedef struct {
    HintSlot hints;
    Label done;
    Label unchecked; // Leads to `done`, by way of the field slot.
    Label slow;
} Keyed;

static void check_has_element_room(Compiler *c, Word base, Label not_object, Label out_of_range)
{
    if (!is_known(c, base, KNOWN_OBJECT)) {
        asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_OBJECT);
        asm_jump_if(&c->a, IF_BELOW, not_object);
    }
    asm_alu(&c->a, ALU_COMPARE, W32, RDX, FIELD(RAX, Cell, size));
    asm_jump_if(&c->a, IF_ABOVE_EQUAL, out_of_range);
    asm_load(&c->a, W64, RSI, FIELD(RAX, Object, elements));
}

static void emit_element_load(Compiler *c, const Keyed *keyed, Label next)
{
    Assembler *a = &c->a;
    Label missing = next;
    if (keyed->hints & ACCESS_HOLE) {
        missing = begin_cold(c);
        emit_check_plain_array(c, RAX, next);
        asm_test(a, W32, in_register(RDX), RDX);
        asm_jump_if(a, IF_NEGATIVE, keyed->slow);
        asm_move_immediate(a, RAX, VALUE_UNDEFINED);
        asm_jump(a, keyed->done);
        end_cold(c);
    }
    check_has_element_room(c, operand_word(c, 2), next, missing);
    asm_load(a, W64, RCX, at_index(RSI, RDX, 3, 0));
    asm_test(a, W64, in_register(RCX), RCX);
    asm_jump_if(a, IF_EQUAL, missing);
    asm_load(a, W64, RAX, in_register(RCX));
}

static void emit_character_load(Compiler *c, const Keyed *keyed, Label next)
{
    Assembler *a = &c->a;
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_STRING);
    asm_jump_if(a, IF_NOT_EQUAL, next);
    emit_load_unit(c, keyed->slow);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RCX), SINGLE_UNIT_STRING_COUNT);
    asm_jump_if(a, IF_ABOVE_EQUAL, keyed->slow);
    asm_load(a, W64, RAX, at_index(VM, RCX, 3, offsetof(Vm, single_unit_strings)));
}

static void emit_element_store(Compiler *c, const Keyed *keyed, Label next)
{
    Assembler *a = &c->a;
    Label store = asm_label(a);
    Label is_hole = keyed->slow;
    if (keyed->hints & ACCESS_HOLE) {
        is_hole = begin_cold(c);
        emit_check_plain_array(c, RAX, keyed->slow);
        asm_alu(a, ALU_COMPARE, W32, RDX, FIELD(RAX, Array, length));
        asm_jump_if(a, IF_BELOW, store);
        asm_encode(a, X86_LEA, W32, RCX, at(RDX, 1));
        asm_store(a, W32, FIELD(RAX, Array, length), RCX);
        asm_jump(a, store);
        end_cold(c);
    }
    check_has_element_room(c, operand_word(c, 1), next, next);
    asm_alu_immediate(a, ALU_COMPARE, W64, at_index(RSI, RDX, 3, 0), VALUE_EMPTY);
    asm_jump_if(a, IF_EQUAL, is_hole);
    asm_bind(a, store);
    load_word(c, RCX, operand_word(c, 3));
    asm_store(a, W64, at_index(RSI, RDX, 3, 0), RCX);
    emit_barrier(c, RAX, RCX, operand_word(c, 3));
}

static void emit_one_kind(Compiler *c, const Keyed *keyed, HintSlot kind, Label next)
{
    bool is_load = c->opcode == OP_GET_KEYED;
    if (kind == ACCESS_ELEMENT) {
        (is_load ? emit_element_load : emit_element_store)(c, keyed, next);
        emit_check_item(c, 0, is_load ? 0 : operand_word(c, 3), keyed->unchecked);
    } else if (kind == ACCESS_CHARACTER) {
        emit_character_load(c, keyed, next);
    } else {
        ElementType type = (ElementType)__builtin_ctz(kind / ACCESS_TYPED);
        Operand element = check_typed_array(c, type, next, keyed->slow);
        if (is_load)
            load_typed_element(c, type, element);
        else
            store_typed_element(c, type, element, operand_word(c, 3), keyed->slow);
    }
}

// The base is operand `n`, and the key the next.
static void emit_keyed(Compiler *c, uint32_t n)
{
    Assembler *a = &c->a;
    const HintSlot *hints = operand_slot(c, 4);
    Watched watched = watch_hints(hints);
    HintSlot kinds =
        (*hints & (ACCESS_ELEMENT | ACCESS_CHARACTER | ACCESS_ANY_TYPED)) | (*hints & ACCESS_HOLE ? ACCESS_ELEMENT : 0);
    if (!kinds) {
        emit_generic(c, &watched, KNOWN_NOTHING);
        return;
    }
    Keyed keyed = {*hints, asm_label(a)};
    keyed.unchecked = recording_path(c, keyed.done);
    keyed.slow = slow_path(c, &watched, keyed.unchecked);
    (*hints & ACCESS_OTHER ? load_index : load_int)(c, RDX, operand_word(c, n + 1), keyed.slow);
    load_cell(c, RAX, operand_word(c, n), keyed.slow);
    while (kinds) {
        HintSlot kind = kinds & -kinds;
        kinds -= kind;
        Label next = kinds ? asm_label(a) : keyed.slow;
        emit_one_kind(c, &keyed, kind, next);
        asm_jump(a, keyed.done);
        if (kinds)
            asm_bind(a, next);
    }
    asm_bind(a, keyed.done);
    if (c->opcode == OP_GET_KEYED)
        produce(c, KNOWN_NOTHING);
}

void emit_get_keyed(Compiler *c)
{
    if (!emit_only_typed_load(c, *(HintSlot *)operand_slot(c, 4)))
        emit_keyed(c, 2);
}

void emit_set_keyed(Compiler *c)
{
    emit_keyed(c, 1);
}

// The next element of an array that is walked without an iterator.
static void emit_array_step(Compiler *c, Word iteration, Label slow)
{
    Assembler *a = &c->a;
    Word next = iteration + offsetof(Iteration, next) / sizeof(Value);
    load_int(c, RDX, next, slow);
    asm_alu_immediate(a, ALU_COMPARE, W64, word_operand(iteration + offsetof(Iteration, done) / sizeof(Value)),
                      VALUE_FALSE);
    asm_jump_if(a, IF_NOT_EQUAL, slow);
    load_word(c, RAX, iteration);
    asm_alu(a, ALU_COMPARE, W32, RDX, FIELD(RAX, Cell, size));
    asm_jump_if(a, IF_ABOVE_EQUAL, slow);
    asm_load(a, W64, RAX, FIELD(RAX, Object, elements));
    asm_load(a, W64, RAX, at_index(RAX, RDX, 3, 0));
    asm_test(a, W64, in_register(RAX), RAX);
    asm_jump_if(a, IF_EQUAL, slow);
    asm_alu_immediate(a, ALU_ADD, W64, word_operand(next), 1);
}

void emit_step(Compiler *c)
{
    Assembler *a = &c->a;
    Word iteration = operand_word(c, 2);
    for (uint32_t index = 0; index < sizeof(Iteration) / sizeof(Value); index++)
        note_written(c, iteration + index, KNOWN_NOTHING);
    if (c->opcode == OP_ITERATOR_STEP) {
        Label done = asm_label(a);
        Label unchecked = recording_path(c, done);
        emit_array_step(c, iteration, slow_path(c, NULL, unchecked));
        emit_check_item(c, 0, 0, unchecked);
        asm_bind(a, done);
    } else {
        emit_execute(c);
    }
    asm_test(a, W64, in_register(RAX), RAX);
    asm_jump_if(a, IF_EQUAL, jump_label(c, (int32_t)c->pc[3]));
    produce(c, KNOWN_NOTHING);
}

// An array that is walked with no iterator has nothing to close, unless the prototype of array iterators has changed.
void emit_iterator_close(Compiler *c)
{
    Label done = asm_label(&c->a);
    Label slow = slow_path(c, NULL, done);
    int_operand(c, operand_word(c, 1) + offsetof(Iteration, next) / sizeof(Value), slow);
    asm_load(&c->a, W64, RCX, address_of(c, &c->activation->code->realm->array_iterator_next.validity));
    asm_test(&c->a, W64, in_register(RCX), RCX);
    asm_jump_if(&c->a, IF_EQUAL, slow);
    asm_alu_immediate(&c->a, ALU_COMPARE, W8, FIELD(RCX, Cell, flags), 0);
    asm_jump_if(&c->a, IF_EQUAL, slow);
    asm_bind(&c->a, done);
    for (uint32_t index = 0; index < sizeof(Iteration) / sizeof(Value); index++)
        note_written(c, operand_word(c, 1) + index, KNOWN_NOTHING);
}
