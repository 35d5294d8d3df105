#include "runtime/bytecode/disassembler.h"

#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/probe.h"
#include "runtime/object/error.h"

static void print_shape(Vm *vm, const Shape *shape, Buffer *out)
{
    buffer_append_byte(out, '{');
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++)
        buffer_format(out, "%s%s", slot ? ", " : "", key_to_utf8(vm, shape_key_at(shape, slot)));
    buffer_append_byte(out, '}');
}

static void print_string(Vm *vm, String *string, Buffer *out)
{
    enum { MOST_UNITS = 40 };
    Text text = string_text(vm, string);
    buffer_append_byte(out, '"');
    for (uint32_t index = 0; index < MINIMUM(text.length, MOST_UNITS); index++) {
        unsigned unit = text_at(text, index);
        buffer_format(out, unit >= ' ' && unit <= '~' ? "%c" : "\\u%04x", unit);
    }
    buffer_append_string(out, text.length > MOST_UNITS ? "\"..." : "\"");
}

static void print_function_name(const Code *code, Buffer *out)
{
    Text name = code_display_name(code);
    buffer_append_string(out, "function ");
    buffer_append_text(out, name.length ? name : text_from_ascii("(anonymous)"));
}

static void print_constant(Vm *vm, Value constant, Buffer *out)
{
    if (value_is_string(constant))
        print_string(vm, value_as_string(constant), out);
    else if (value_has_kind(constant, CELL_SHAPE))
        print_shape(vm, value_as_cell(constant), out);
    else if (value_has_kind(constant, CELL_CODE))
        print_function_name(value_as_cell(constant), out);
    else if (value_has_kind(constant, CELL_RECORD))
        buffer_append_string(out, "(record)");
    else
        buffer_append_string(out, value_describe(vm, constant));
}

// The few integers that stand for something with a name.
static void print_integer(Vm *vm, Opcode opcode, uint32_t index, uint32_t word, Buffer *out)
{
    if (index == 1 && opcode == OP_CALL_RUNTIME)
        buffer_append_string(out, runtime_functions[word].name);
    else if (index == 1 && (opcode == OP_LOAD_SPECIAL || opcode == OP_BRANCH_SPECIAL))
        buffer_append_string(out, word == VALUE_EMPTY ? "empty" : value_describe(vm, word));
    else
        buffer_format(out, "%d", (int32_t)word);
}

static void print_jump(uint32_t instruction, uint32_t distance, Buffer *out)
{
    buffer_format(out, "->%u", instruction + distance);
}

static void print_list(uint32_t instruction, const Instruction *count, bool has_jumps, Buffer *out)
{
    buffer_append_byte(out, '(');
    for (uint32_t index = 1; index <= *count; index++) {
        buffer_append_string(out, index > 1 ? ", " : "");
        if (has_jumps)
            print_jump(instruction, count[index], out);
        else
            buffer_format(out, "r%u", count[index]);
    }
    buffer_append_byte(out, ')');
}

static void print_instruction(Vm *vm, const Code *code, uint32_t instruction, Buffer *out)
{
    const Instruction *pc = code->instructions + instruction;
    Opcode opcode = opcode_at(code, pc);
    const char *letters = opcode_info[opcode].operands;
    buffer_format(out, "%5u  %s", instruction, opcode_info[opcode].name);
    for (uint32_t index = 0; letters[index]; index++) {
        uint32_t word = pc[index + 1];
        char letter = letters[index];
        buffer_append_string(out, index ? ", " : " ");
        if (letter == 'i')
            print_integer(vm, opcode, index, word, out);
        else if (letter == 'k')
            print_constant(vm, code->constants.items[word], out);
        else if (letter == 'j')
            print_jump(instruction, word, out);
        else if (letter == 'n' || letter == 't')
            print_list(instruction, pc + index + 1, letter == 't', out);
        else
            buffer_format(out, letter == 'f' ? "[%u]" : "r%u", word);
    }
    buffer_append_byte(out, '\n');
}

static void print_site(const Code *code, const Site *site, Buffer *out)
{
    static const char *const kinds[] = {
        [SITE_THIS] = "this",       [SITE_PARAMETER] = "parameter", [SITE_ASSIGNMENT] = "assignment",
        [SITE_YIELD] = "yield",     [SITE_THROW] = "throw",         [SITE_RETURN] = "return",
        [SITE_DEFAULT] = "default",
    };
    buffer_format(out, "       ; %s%s", kinds[site->kind], site->name_end > site->offset ? " " : "");
    buffer_append_text(out, text_slice(string_flat_text(code->script->source), site->offset, site->name_end));
    buffer_format(out, " at %u: r%u\n", site->offset, site->value_register);
}

void disassemble(Vm *vm, const Code *code, Buffer *out)
{
    print_function_name(code, out);
    buffer_format(out, " at %u: %u parameters, %u registers\n", code->start, code->parameter_count,
                  code->register_count);
    const SideTables *tables = code->side_tables;
    size_t site = 0;
    for (uint32_t instruction = 0; instruction < code->instruction_count;) {
        for (; site < tables->sites.count && tables->sites.items[site].instruction == instruction; site++)
            print_site(code, &tables->sites.items[site], out);
        print_instruction(vm, code, instruction, out);
        const Instruction *pc = code->instructions + instruction;
        instruction += instruction_length(opcode_at(code, pc), pc);
    }
    VECTOR_FOR_EACH (handler, &code->handlers)
        buffer_format(out, "  %s %u..%u ->%u, r%u\n", handler->is_catch ? "catch" : "finally", handler->start,
                      handler->end, handler->target, handler->exception_register);
    buffer_append_byte(out, '\n');
}
