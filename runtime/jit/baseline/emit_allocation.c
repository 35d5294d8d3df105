// Literals, closures and contexts, allocated straight from the heap's free runs.
#include "runtime/jit/baseline/compiler.h"

// A zeroed cell with this header, in RAX.
static void emit_allocate(Compiler *c, Cell header, size_t size, Label otherwise)
{
    Assembler *a = &c->a;
    size_t size_class = (size + CELL_ALIGNMENT - 1) / CELL_ALIGNMENT;
    size_t run = offsetof(Vm, heap.runs) + size_class * sizeof(FreeRun);
    uint64_t header_bits = 0;
    memcpy(&header_bits, &header, sizeof header);
    asm_load(a, W64, RAX, at(VM, (int64_t)(run + offsetof(FreeRun, next))));
    asm_alu(a, ALU_COMPARE, W64, RAX, at(VM, (int64_t)(run + offsetof(FreeRun, end))));
    asm_jump_if(a, IF_EQUAL, otherwise);
    asm_encode(a, X86_LEA, W64, RCX, at(RAX, (int64_t)size_class * CELL_ALIGNMENT));
    asm_store(a, W64, at(VM, (int64_t)(run + offsetof(FreeRun, next))), RCX);
    asm_move_immediate(a, RCX, header_bits);
    asm_store(a, W64, at(RAX, 0), RCX);
}

static void point_at_own_slots(Compiler *c)
{
    asm_encode(&c->a, X86_LEA, W64, RCX, at(RAX, sizeof(Object)));
    asm_store(&c->a, W64, FIELD(RAX, Object, slots), RCX);
}

void emit_allocate_sized_object(Compiler *c, Label otherwise)
{
    _Static_assert(sizeof(FreeRun) == CELL_ALIGNMENT, "a cell's size is also its run's offset");
    Assembler *a = &c->a;
    Operand next = at_index(VM, RSI, 3, offsetof(Vm, heap.runs) + sizeof(Object) + offsetof(FreeRun, next));
    Operand end = at_index(VM, RSI, 3, offsetof(Vm, heap.runs) + sizeof(Object) + offsetof(FreeRun, end));
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RSI), (LARGEST_INLINE_SIZE - sizeof(Object)) / sizeof(Value));
    asm_jump_if(a, IF_ABOVE, otherwise);
    asm_load(a, W64, RAX, next);
    asm_alu(a, ALU_COMPARE, W64, RAX, end);
    asm_jump_if(a, IF_EQUAL, otherwise);
    asm_encode(a, X86_LEA, W64, RCX, at_index(RAX, RSI, 3, sizeof(Object)));
    asm_store(a, W64, next, RCX);
    asm_shift(a, SHIFT_LEFT, W32, RSI, offsetof(Cell, small) * 8);
    asm_alu_immediate(a, ALU_OR, W32, in_register(RSI), CELL_OBJECT);
    asm_store(a, W64, at(RAX, 0), RSI);
    asm_store(a, W64, FIELD(RAX, Object, shape), RDI);
    point_at_own_slots(c);
}

// Copies the instruction's list of registers.
static void copy_list(Compiler *c, size_t offset_in_cell)
{
    uint32_t first = opcode_info[c->opcode].length;
    for (uint32_t index = 0; index < c->pc[first - 1]; index++)
        copy_word(c, at(RAX, (int64_t)(offset_in_cell + index * sizeof(Value))), operand_word(c, first + index));
}

static void check_list(Compiler *c, Label otherwise)
{
    uint32_t first = opcode_info[c->opcode].length;
    const Shape *shape = c->opcode == OP_NEW_OBJECT ? value_as_cell(operand_constant(c, 2)) : NULL;
    for (uint32_t index = 0; index < c->pc[first - 1]; index++) {
        Word value = operand_word(c, first + index);
        if (shape) {
            emit_check_field(c, index, &shape->type_id, 1, value, otherwise);
            continue;
        }
        if (known_of(c, value) == KNOWN_NOTHING) { // It may be a hole, which has no kind.
            asm_alu_immediate(&c->a, ALU_COMPARE, W64, word_operand(value), VALUE_EMPTY);
            asm_jump_if(&c->a, IF_EQUAL, otherwise);
        }
        emit_check_item(c, index, value, otherwise);
    }
}

// Writes the instruction around `fill`, unless the slot has yet to reach `settled` or the cell is too large.
static void emit_creation(Compiler *c, const HintSlot *hints, HintSlot settled, size_t size,
                          void (*fill)(Compiler *c, Label slow))
{
    Known result = hints ? KNOWN_OBJECT : KNOWN_NOTHING;
    if (size > LARGEST_INLINE_SIZE || (hints && *hints != settled)) {
        emit_generic(c, size > LARGEST_INLINE_SIZE ? NULL : (Watched[]){watch_hints(hints)}, result);
        return;
    }
    Label done = asm_label(&c->a);
    Label unchecked = recording_path(c, done);
    fill(c, slow_path(c, NULL, unchecked));
    if (watched_fields(c))
        check_list(c, unchecked);
    asm_bind(&c->a, done);
    produce(c, result);
}

static void fill_object(Compiler *c, Label slow)
{
    uint32_t capacity = (literal_slot_capacity(c->pc[4]) + 1) & ~1U;
    emit_allocate(c, (Cell){CELL_OBJECT, .small = (uint8_t)capacity}, sizeof(Object) + capacity * sizeof(Value), slow);
    store_constant(c, FIELD(RAX, Object, shape), operand_constant(c, 2));
    point_at_own_slots(c);
    copy_list(c, sizeof(Object));
}

void emit_new_object(Compiler *c)
{
    emit_creation(c, operand_slot(c, 3), CREATED_ONE, sizeof(Object) + literal_slot_capacity(c->pc[4]) * sizeof(Value),
                  fill_object);
}

static uint32_t array_capacity(const Compiler *c)
{
    return literal_element_capacity(c->pc[3]) | 1;
}

static void fill_array(Compiler *c, Label slow)
{
    emit_allocate(c, (Cell){CELL_ARRAY, .size = array_capacity(c)}, sizeof(Array) + array_capacity(c) * sizeof(Value),
                  slow);
    store_constant(c, FIELD(RAX, Object, shape),
                   value_from_cell(c->activation->code->realm->shapes[REALM_SHAPE_ARRAY]));
    asm_encode(&c->a, X86_LEA, W64, RCX, at(RAX, sizeof(Array)));
    asm_store(&c->a, W64, FIELD(RAX, Object, elements), RCX);
    asm_store_immediate(&c->a, W32, FIELD(RAX, Array, length), (int32_t)c->pc[3]);
    copy_list(c, sizeof(Array));
}

void emit_new_array(Compiler *c)
{
    emit_creation(c, operand_slot(c, 2), CREATED_ONE, sizeof(Array) + array_capacity(c) * sizeof(Value), fill_array);
}

static void fill_closure(Compiler *c, Label slow)
{
    const Code *code = value_as_cell(operand_constant(c, 3));
    emit_allocate(c, (Cell){CELL_FUNCTION, .flags = closure_flags(code)}, sizeof(Function), slow);
    store_constant(c, FIELD(RAX, Object, shape), value_from_cell(closure_shape(code)));
    store_constant(c, FIELD(RAX, Function, code), value_from_cell(code));
    copy_word(c, FIELD(RAX, Function, context), operand_word(c, 2));
}

void emit_new_closure(Compiler *c)
{
    emit_creation(c, operand_slot(c, 4), CREATED_ONE | CREATED_MANY, sizeof(Function), fill_closure);
}

static size_t context_size(const ContextLayout *layout)
{
    return sizeof(Context) + layout->record.cell.size * sizeof(Value);
}

static void fill_context(Compiler *c, Label slow)
{
    const ContextLayout *layout = value_as_cell(operand_constant(c, 3));
    emit_allocate(c, (Cell){CELL_CONTEXT, .size = layout->record.cell.size}, context_size(layout), slow);
    copy_word(c, FIELD(RAX, Context, outer), operand_word(c, 2));
    store_constant(c, FIELD(RAX, Context, layout), value_from_cell(layout));
    for (uint32_t slot = 0; slot < layout->record.cell.size; slot++) {
        if (layout->initial[slot] != VALUE_EMPTY)
            store_constant(c, at(RAX, (int64_t)(offsetof(Context, slots) + slot * sizeof(Value))),
                           layout->initial[slot]);
    }
}

void emit_new_context(Compiler *c)
{
    emit_creation(c, NULL, 0, context_size(value_as_cell(operand_constant(c, 3))), fill_context);
}
