// emitter.h: writes one function's instructions, constants, feedback slots and side tables.
//
// It knows nothing of the language. Registers are handed out as a stack: note `free_register`, and put
// it back to release all that were taken since.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/bytecode/side_tables.h"
#include "runtime/feedback/vector.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/syntax/scope.h"

typedef uint32_t Register;
typedef uint32_t Label;

#define NO_REGISTER UINT32_MAX

typedef struct {
    uint32_t address;
    bool is_used;
} LabelState;

typedef struct {
    uint32_t instruction;
    uint32_t operand; // The word to fill.
    Label label;
} PendingJump;

typedef struct {
    Vm *vm;
    Code *code;
    uint32_t position; // The source offset for the instructions to come.
    bool is_strict;    // A class is strict even inside sloppy code.
    bool is_unwritten; // The instructions to come stand for nothing in the source.
    bool is_reachable;
    bool awaits_instruction; // A side table has an entry for the next instruction.

    Register free_register;
    VECTOR(Variable *) owners; // For each register so far: the variable that it holds, or NULL.
    VECTOR(Register) operands; // Lists that wait for their instruction, innermost last.

    VECTOR(Instruction) words;
    uint32_t last_instruction;
    VECTOR(LabelState) labels;
    VECTOR(PendingJump) jumps;
    HashMap constants; // Value to index.
    HashMap names;     // Name to index.
    FeedbackSpec feedback;
    SideTables tables;
} Emitter;

// Hands all that was emitted to the Code, and frees the rest.
void emitter_finish(Emitter *out);
void emitter_abandon(Emitter *out);

static inline uint32_t next_instruction(const Emitter *out)
{
    return (uint32_t)out->words.count;
}

Register new_register(Emitter *out);
Register new_registers(Emitter *out, uint32_t count);

uint32_t add_constant(Emitter *out, Value value);
uint32_t name_constant(Emitter *out, const Name *name); // Its atom.
String *name_atom(Emitter *out, const Name *name);

// The operands are those of the opcode's letters, with a Label for `j`, and nothing for `f`, `n` or
// `t`: the feedback slot is added here, and a list follows by emit_operands or emit_jump_table.
void emit_instruction(Emitter *out, Opcode opcode, const uint32_t *operands);
#define EMIT(out, opcode, ...) emit_instruction(out, opcode, (const uint32_t[]){__VA_ARGS__})
void emit_bare(Emitter *out, Opcode opcode);
void emit_operands(Emitter *out, size_t first); // Takes `operands` from this index on.
void emit_jump_table(Emitter *out, Register value, int32_t lowest, const Label *labels, uint32_t count);

void emit_runtime(Emitter *out, Register result, RuntimeId function, const Register *arguments, uint32_t count);
#define EMIT_RUNTIME(out, result, function, ...)                         \
    emit_runtime(out, result, function, (const Register[]){__VA_ARGS__}, \
                 sizeof((const Register[]){__VA_ARGS__}) / sizeof(Register))

void emit_move(Emitter *out, Register to, Register from);
void emit_load(Emitter *out, Register to, Value value);
Register emit_value(Emitter *out, Value value); // Into a new register.
Register emit_name(Emitter *out, const Name *name);
PRINTF_LIKE(3, 4) void emit_throw_error(Emitter *out, Intrinsic prototype, const char *format, ...);

Label new_label(Emitter *out);
void bind_label(Emitter *out, Label label); // After all the jumps to it.
Label bind_loop_label(Emitter *out);        // Before them.
void emit_jump(Emitter *out, Label label);

// Starts the code that an exception between two instructions leads to.
void bind_handler(Emitter *out, uint32_t start, uint32_t end, Register exception, bool is_catch);

// Each of these is about the next instruction.
Site *mark_site(Emitter *out, SiteKind kind, Register value, uint32_t offset, uint32_t name_end);
void mark_break(Emitter *out, BreakKind kind, uint32_t offset);
void mark_block(Emitter *out, uint32_t start, uint32_t end);
void mark_quoted(Emitter *out, uint32_t start, uint32_t end);
