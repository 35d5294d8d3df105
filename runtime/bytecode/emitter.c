#include "runtime/bytecode/emitter.h"

#include "runtime/base/buffer.h"

static void free_scratch(Emitter *out)
{
    VECTOR_FREE(&out->owners);
    VECTOR_FREE(&out->operands);
    VECTOR_FREE(&out->labels);
    VECTOR_FREE(&out->jumps);
    hash_map_free(&out->constants);
    hash_map_free(&out->names);
}

void emitter_finish(Emitter *out)
{
    VECTOR_FOR_EACH (jump, &out->jumps)
        out->words.items[jump->operand] = out->labels.items[jump->label].address - jump->instruction;

    Code *code = out->code;
    code->register_count = (uint32_t)out->owners.count;
    code->instruction_count = next_instruction(out);
    code->instructions = memory_resize(out->words.items, out->words.count * sizeof(Instruction));
    code->side_tables = memory_copy(&out->tables, sizeof out->tables);
    code->feedback = feedback_vector_new(out->vm, &out->feedback);
    free_scratch(out);
}

// The constants stay: they keep alive the inner functions that have been given a Code.
void emitter_abandon(Emitter *out)
{
    VECTOR_FREE(&out->words);
    VECTOR_FREE(&out->feedback.slots);
    VECTOR_FREE(&out->code->handlers);
    VECTOR_FREE(&out->code->positions);
    side_tables_free(memory_copy(&out->tables, sizeof out->tables));
    free_scratch(out);
}

Register new_register(Emitter *out)
{
    if (out->free_register == out->owners.count)
        VECTOR_PUSH(&out->owners, NULL);
    out->owners.items[out->free_register] = NULL;
    return out->free_register++;
}

Register new_registers(Emitter *out, uint32_t count)
{
    Register first = out->free_register;
    while (count--)
        new_register(out);
    return first;
}

uint32_t add_constant(Emitter *out, Value value)
{
    HashEntry *entry = hash_map_insert(&out->constants, value);
    if (!entry->number)
        entry->number = code_add_constant(out->vm, out->code, value) + UINT64_C(1);
    return (uint32_t)(entry->number - 1);
}

uint32_t name_constant(Emitter *out, const Name *name)
{
    HashEntry *entry = hash_map_insert(&out->names, (uintptr_t)name);
    if (!entry->number) {
        Value atom = value_from_cell(atom_from_text(out->vm, name->text));
        entry->number = code_add_constant(out->vm, out->code, atom) + UINT64_C(1);
    }
    return (uint32_t)(entry->number - 1);
}

String *name_atom(Emitter *out, const Name *name)
{
    uint32_t index = name_constant(out, name);
    return value_as_string(out->code->constants.items[index]);
}

static uint32_t add_feedback_slot(Emitter *out, Opcode opcode, const uint32_t *operands)
{
    SlotKind store_named = out->is_strict ? SLOT_STORE_NAMED_STRICT : SLOT_STORE_NAMED_SLOPPY;
    FeedbackSpec *spec = &out->feedback;
    uint32_t at = out->is_unwritten ? NO_SOURCE_OFFSET : out->position;
    switch (opcode) {
    case OP_GET_GLOBAL:
        return feedback_spec_add(spec, SLOT_LOAD_GLOBAL, at, operands[1]);
    case OP_SET_GLOBAL:
        return feedback_spec_add(spec, store_named, at, operands[0]);
    case OP_GET_PROPERTY:
    case OP_GET_LENGTH:
        return feedback_spec_add(spec, SLOT_LOAD_PROPERTY, at, operands[2]);
    case OP_SET_PROPERTY:
        return feedback_spec_add(spec, store_named, at, operands[1]);
    case OP_DEFINE_PROPERTY:
        return feedback_spec_add(spec, SLOT_STORE_OWN_NAMED, at, operands[1]);
    case OP_GET_KEYED:
        return feedback_spec_add(spec, SLOT_LOAD_KEYED, at, NO_NAME);
    case OP_SET_KEYED:
        return feedback_spec_add(spec, out->is_strict ? SLOT_STORE_KEYED_STRICT : SLOT_STORE_KEYED_SLOPPY, at, NO_NAME);
    case OP_DEFINE_KEYED:
        return feedback_spec_add(spec, SLOT_STORE_IN_LITERAL, at, NO_NAME);
    case OP_GET_PRIVATE:
        return feedback_spec_add(spec, SLOT_LOAD_PROPERTY, at, NO_NAME);
    case OP_SET_PRIVATE:
        return feedback_spec_add(spec, SLOT_STORE_NAMED_STRICT, at, NO_NAME);
    case OP_DEFINE_PRIVATE:
        return feedback_spec_add(spec, SLOT_STORE_OWN_NAMED, at, NO_NAME);
    case OP_INSTANCE_OF:
    case OP_FOR_IN_OPEN:
        return feedback_spec_add(spec, SLOT_GENERAL, at, NO_NAME);
    case OP_NEW_OBJECT:
    case OP_NEW_ARRAY:
        return feedback_spec_add(spec, SLOT_LITERAL, at, NO_NAME);
    case OP_NEW_CLOSURE:
        return feedback_spec_add(spec, SLOT_CREATE_CLOSURE, at, NO_NAME);
    case OP_BRANCH_TRUTHY:
        return feedback_spec_add(spec, SLOT_TO_BOOLEAN, at, NO_NAME);
    case OP_CALL:
    case OP_CALL_METHOD:
    case OP_NEW:
    case OP_CALL_SPREAD:
    case OP_NEW_SPREAD:
        return feedback_spec_add(spec, SLOT_CALL, at, NO_NAME);
    default:
        return feedback_spec_add(spec, opcode > OP_JUMP ? SLOT_COMPARE_OP : SLOT_BINARY_OP, at, NO_NAME);
    }
}

static void emit_jump_operand(Emitter *out, Label label)
{
    out->labels.items[label].is_used = true;
    VECTOR_PUSH(&out->jumps, ((PendingJump){out->last_instruction, next_instruction(out), label}));
    VECTOR_PUSH(&out->words, 0);
}

static bool opcode_falls_through(Opcode opcode)
{
    return opcode != OP_JUMP && opcode != OP_LOOP && opcode != OP_RETURN && opcode != OP_THROW &&
           opcode != OP_RETHROW && opcode != OP_COROUTINE_RETURN;
}

void emit_instruction(Emitter *out, Opcode opcode, const uint32_t *operands)
{
    Code *code = out->code;
    out->last_instruction = next_instruction(out);
    if (!code->positions.count || VECTOR_LAST(&code->positions).offset != out->position)
        VECTOR_PUSH(&code->positions, ((Position){out->last_instruction, out->position}));

    VECTOR_PUSH(&out->words, opcode);
    const uint32_t *operand = operands;
    for (const char *letter = opcode_info[opcode].operands; *letter && *letter != 'n' && *letter != 't'; letter++) {
        if (*letter == 'j')
            emit_jump_operand(out, *operand++);
        else
            VECTOR_PUSH(&out->words, *letter == 'f' ? add_feedback_slot(out, opcode, operands) : *operand++);
    }
    out->awaits_instruction = false;
    out->is_reachable = opcode_falls_through(opcode);
}

void emit_bare(Emitter *out, Opcode opcode)
{
    EMIT(out, opcode, 0);
}

static void emit_register_list(Emitter *out, const Register *registers, uint32_t count)
{
    VECTOR_PUSH(&out->words, count);
    for (uint32_t index = 0; index < count; index++)
        VECTOR_PUSH(&out->words, registers[index]);
}

void emit_operands(Emitter *out, size_t first)
{
    uint32_t count = (uint32_t)(out->operands.count - first);
    emit_register_list(out, count ? &out->operands.items[first] : NULL, count);
    out->operands.count = first;
}

void emit_jump_table(Emitter *out, Register value, int32_t lowest, const Label *labels, uint32_t count)
{
    EMIT(out, OP_SWITCH, value, (uint32_t)lowest);
    VECTOR_PUSH(&out->words, count);
    for (uint32_t index = 0; index < count; index++)
        emit_jump_operand(out, labels[index]);
}

void emit_runtime(Emitter *out, Register result, RuntimeId function, const Register *arguments, uint32_t count)
{
    Register first_free = out->free_register;
    EMIT(out, OP_CALL_RUNTIME, result == NO_REGISTER ? new_register(out) : result, function);
    emit_register_list(out, arguments, count);
    out->free_register = first_free;
}

void emit_move(Emitter *out, Register to, Register from)
{
    if (to != from)
        EMIT(out, OP_MOVE, to, from);
}

void emit_load(Emitter *out, Register to, Value value)
{
    if (value_is_int(value))
        EMIT(out, OP_LOAD_INT, to, (uint32_t)value_as_int(value));
    else if (value <= VALUE_UNDEFINED)
        EMIT(out, OP_LOAD_SPECIAL, to, (uint32_t)value);
    else
        EMIT(out, OP_LOAD_CONSTANT, to, add_constant(out, value));
}

Register emit_value(Emitter *out, Value value)
{
    Register result = new_register(out);
    emit_load(out, result, value);
    return result;
}

Register emit_name(Emitter *out, const Name *name)
{
    Register result = new_register(out);
    EMIT(out, OP_LOAD_CONSTANT, result, name_constant(out, name));
    return result;
}

void emit_throw_error(Emitter *out, Intrinsic prototype, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);

    Register text = emit_value(out, value_from_cell(string_from_utf8(out->vm, message.bytes, message.size)));
    Register kind = emit_value(out, value_from_int((int32_t)prototype));
    EMIT_RUNTIME(out, text, RUNTIME_NEW_ERROR, kind, text);
    EMIT(out, OP_THROW, text);
    out->free_register = text;
    buffer_free(&message);
}

Label new_label(Emitter *out)
{
    VECTOR_PUSH(&out->labels, ((LabelState){0}));
    return (Label)out->labels.count - 1;
}

// Those who jump here must not run the probes of those who fall in.
static void start_jump_target(Emitter *out)
{
    if (out->awaits_instruction)
        emit_bare(out, OP_NOP);
    out->is_reachable = true;
}

void bind_label(Emitter *out, Label label)
{
    if (out->labels.items[label].is_used)
        start_jump_target(out);
    out->labels.items[label].address = next_instruction(out);
}

Label bind_loop_label(Emitter *out)
{
    Label label = new_label(out);
    out->labels.items[label].is_used = true;
    bind_label(out, label);
    return label;
}

void emit_jump(Emitter *out, Label label)
{
    if (out->is_reachable)
        EMIT(out, OP_JUMP, label);
}

void bind_handler(Emitter *out, uint32_t start, uint32_t end, Register exception, bool is_catch)
{
    start_jump_target(out);
    VECTOR_PUSH(&out->code->handlers, ((ExceptionHandler){start, end, next_instruction(out), exception, is_catch}));
}

Site *mark_site(Emitter *out, SiteKind kind, Register value, uint32_t offset, uint32_t name_end)
{
    out->awaits_instruction = true;
    Site site = {next_instruction(out), value, offset, name_end, .kind = (uint8_t)kind};
    VECTOR_PUSH(&out->tables.sites, site);
    return &VECTOR_LAST(&out->tables.sites);
}

// An instruction has one break position. As in V8, a call that is its whole statement stops at the
// statement's start.
void mark_break(Emitter *out, BreakKind kind, uint32_t offset)
{
    __typeof__(out->tables.break_positions) *positions = &out->tables.break_positions;
    if (positions->count && VECTOR_LAST(positions).instruction == next_instruction(out)) {
        BreakPosition earlier = VECTOR_POP(positions);
        if (kind == BREAK_CALL) { // It starts the statement, and a step must still see that.
            offset = earlier.offset;
            kind = earlier.kind;
        }
    }
    out->awaits_instruction = true;
    VECTOR_PUSH(positions, ((BreakPosition){next_instruction(out), offset, kind}));
}

void mark_block(Emitter *out, uint32_t start, uint32_t end)
{
    out->awaits_instruction = true;
    VECTOR_PUSH(&out->tables.blocks, ((CoverageBlock){next_instruction(out), start, end}));
}

void mark_quoted(Emitter *out, uint32_t start, uint32_t end)
{
    VECTOR_PUSH(&out->tables.quoted_operands, ((QuotedOperand){next_instruction(out), start, end}));
}
