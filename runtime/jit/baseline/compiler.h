// compiler.h: the state of one compilation, and the vocabulary that the emit_ files share.
//
// The compiler makes one pass. It tracks which kind of value each register holds, forgetting all at
// the head of a loop, and keeps recent doubles in XMM registers as well as in the frame.
//
// An instruction's fast path fails in one of two ways. give_up_label leaves machine code, so what
// the path checked stays known afterwards: arithmetic uses it. A slow path calls the instruction's
// Executor and comes back, which suits what varies more, such as shapes and callees. A fast path
// must change nothing before its last check.
//
// RAX carries results. RCX, RDX, RSI, RDI and R8 are free for an instruction; R11 is address_of's.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/bytecode/probe.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/jit/machine_code.h"
#include "runtime/object/internal.h"

// The kinds of value that a register may hold, as bits.
typedef enum {
    KNOWN_INT = 1,
    KNOWN_DOUBLE = 2,
    KNOWN_UNDEFINED = 4,
    KNOWN_OBJECT = 8,
    KNOWN_STRING = 16,
    KNOWN_NULL = 32,
    KNOWN_BOOLEAN = 64,
    KNOWN_CONSTANT = KNOWN_UNDEFINED | KNOWN_NULL | KNOWN_BOOLEAN,
    KNOWN_NUMBER = KNOWN_INT | KNOWN_DOUBLE,
    KNOWN_NOTHING = 255,
} Known;

// Where a jump goes.
typedef struct {
    Label label;
    uint8_t *known; // What holds on all the ways here so far. NULL while there is none.
    bool is_loop;
    bool suspends; // A loop that yields or awaits.
} Target;

// A function whose code is being written: the compiled one, or one inlined into it.
typedef struct Activation {
    Code *code;
    uint32_t frame_offset;
    struct Activation *caller;
    const Instruction *call; // The caller's instruction.
    struct Activation *first_callee;
    struct Activation *next_callee;
    Target **targets; // By instruction.
    Target after_return;
    Label write_header; // A subroutine that makes the frame a whole one.
    Label throw_label;
    struct InlinedCalls *inlined_calls; // Once a field slot has asked.
} Activation;

typedef struct {
    CodePlace place;
    uint32_t frame_offset;
} PendingResumePoint;

typedef uint32_t Word; // A register, as its distance from FRAME in Values. Zero is none.

typedef struct {
    Assembler a;
    Vm *vm;
    MachineCode *machine;
    Arena arena;
    bool speculates; // False once the function has been dropped MOST_DROPS times.
    uint32_t extent; // In bytes, of all the frames.

    Activation *activation;
    const Instruction *pc;
    Opcode opcode;
    Label give_up; // For this instruction, once asked for.
    bool is_reachable;

    uint8_t *known; // By Word.
    uint32_t known_count;
    Word cached_doubles[CACHED_XMM_COUNT];
    unsigned next_xmm;
    Word word_in_rax; // While nothing has been written since `rax_place`.
    uint32_t rax_place;

    VECTOR(PendingResumePoint) resume_points;
} Compiler;

// Operands, counted from one.
static inline Word frame_word(const Activation *activation, uint32_t register_index)
{
    return (activation->frame_offset + (uint32_t)offsetof(Frame, receiver)) / sizeof(Value) + register_index;
}

static inline Word operand_word(const Compiler *c, uint32_t n)
{
    return frame_word(c->activation, c->pc[n]);
}
static inline Value operand_constant(const Compiler *c, uint32_t n)
{
    return c->activation->code->constants.items[c->pc[n]];
}
static inline void *operand_slot(const Compiler *c, uint32_t n)
{
    return feedback_slot(c->activation->code->feedback, c->pc[n]);
}
static inline Operand word_operand(Word word)
{
    return at(FRAME, (int64_t)word * (int64_t)sizeof(Value));
}

// A field of the frame at `frame_offset`.
#define FRAME_FIELD(frame_offset, member) at(FRAME, (int64_t)((frame_offset) + offsetof(Frame, member)))

static inline uint32_t next_frame_offset(const Activation *activation)
{
    return frame_word(activation, activation->code->register_count) * (uint32_t)sizeof(Value);
}

// values.c: reading, checking and writing registers.

static inline Known known_of(const Compiler *c, Word word)
{
    return word < c->known_count ? c->known[word] : KNOWN_NOTHING;
}
static inline bool is_known(const Compiler *c, Word word, Known kinds)
{
    return !(known_of(c, word) & ~kinds);
}
static inline bool may_be(const Compiler *c, Word word, Known kinds)
{
    return known_of(c, word) & kinds;
}

Operand address_of(Compiler *c, const void *address); // Use it in the very next instruction.
void load_address(Compiler *c, Gpr destination, const void *address);
void keep_cell(Compiler *c, const void *cell); // For one whose address goes into the code.
void load_constant(Compiler *c, Gpr destination, Value value);
void store_constant(Compiler *c, Operand destination, Value value); // May use RCX.
void compare_with_cell(Compiler *c, Gpr left, const void *cell);

bool is_in_rax(const Compiler *c, Word word);
void load_word(Compiler *c, Gpr destination, Word word);
void copy_word(Compiler *c, Operand destination, Word source); // Uses RCX.
// Each loads and checks. An integer is zero-extended.
void load_int(Compiler *c, Gpr destination, Word word, Label otherwise);
void load_index(Compiler *c, Gpr destination, Word word, Label otherwise); // A whole double will do too.
void load_cell(Compiler *c, Gpr destination, Word word, Label otherwise);
void load_object(Compiler *c, Gpr destination, Word word, Label otherwise);
void load_of_kind(Compiler *c, Gpr destination, Word word, CellKind kind, Label otherwise);
void check_cell(Compiler *c, CellKind kind, Condition fails, Label otherwise); // RAX, against its kind.
Operand int_operand(Compiler *c, Word word, Label otherwise);                  // Checks, and leaves it in the frame.
// Any number. It is in `scratch` unless it was cached. Uses RCX.
Xmm load_double(Compiler *c, Xmm scratch, Word word, Label otherwise);
void load_truncated(Compiler *c, Gpr destination, Word word, Label otherwise); // ToInt32 of a number. Uses XMM0.

void int_to_double(Compiler *c, Xmm destination, Width width, Operand source);
void box_int(Compiler *c);                // RAX, which must be zero-extended.
void box_unsigned(Compiler *c);           // The same for a number up to 2^32.
void box_double(Compiler *c, Xmm source); // Into RAX.

void box_number(Compiler *c, Xmm source); // The same, but as an integer if it is one. Uses XMM1.

void note_checked(Compiler *c, Word word, Known kinds); // By a check whose failure leaves machine code.
void note_written(Compiler *c, Word word, Known known);
void store_rax(Compiler *c, Word word, Known known);
void produce(Compiler *c, Known known);          // Stores RAX into the first operand.
Xmm cached_double(const Compiler *c, Word word); // Zero if no Xmm holds it.
Xmm new_cached_double(Compiler *c);              // An Xmm to compute the first operand in...
void produce_double(Compiler *c, Xmm cached);    // ...and then this.
void produce_number(Compiler *c, Xmm cached);    // Or this, with box_number.
void forget_doubles(Compiler *c);

// After storing `value`, which holds `word`, into the cell in `owner`. Keeps RAX.
void emit_barrier(Compiler *c, Gpr owner, Gpr value, Word word);

// exits.c: slow paths and other ways out of the straight line.

// Moves to the cold section, and returns the label of the place. end_cold moves back.
Label begin_cold(Compiler *c);
void end_cold(Compiler *c);

Label give_up_label(Compiler *c);
void emit_leave(Compiler *c);
void complete_frames(Compiler *c);   // Makes the inlined frames whole. Uses RCX.
void load_site(Compiler *c);         // The same, and then sets RSI and RDX for a stub.
void emit_resume_point(Compiler *c); // After a call whose outcome is in RAX.

// Calls the instruction's Executor here and now.
void emit_execute(Compiler *c);

// Feedback that the code was written for. A slow path spends patience if it has changed since.
typedef struct {
    const void *address; // NULL: always spend.
    Width width;
} Watched;

static inline Watched watch_hints(const HintSlot *hints)
{
    return (Watched){hints, W32};
}
static inline Watched watch_property(const PropertySlot *slot)
{
    return (Watched){&slot->count, W32};
} // And the next three bytes.
#define WATCH_ANYTHING ((Watched){0})

void spend_patience(Compiler *c, Watched watched);

// A cold path that calls the Executor, and jumps to `rejoin` with the outcome in RAX. With a
// `watched`, it first spends patience.
Label slow_path(Compiler *c, const Watched *watched, Label rejoin);

// The whole of an instruction that has no fast path and does not jump.
void emit_generic(Compiler *c, const Watched *watched, Known result);

// compile.c

Label jump_label(Compiler *c, int32_t distance); // Notes that a jump from here goes there.
Label target_label(Compiler *c, Target *target);
void bind_target(Compiler *c, Target *target);
void emit_activation(Compiler *c, Activation *activation);
void emit_clear_registers(Compiler *c, Word first, Word end);

// inlining.c: chooses the callees, and sets `extent`.
void plan_inlining(Compiler *c, Activation *outermost);

// One for each family of opcodes.
typedef void Emitter(Compiler *c);
Emitter emit_copy, emit_load_value, emit_load_from_callee, emit_load_new_target, emit_check, emit_get_context,
    emit_set_context, emit_global, emit_get_property, emit_set_property, emit_instance_of, emit_get_keyed,
    emit_set_keyed, emit_new_object, emit_new_array, emit_new_closure, emit_new_context, emit_binary, emit_unary,
    emit_conversion, emit_forward_jump, emit_loop, emit_branch_truthy, emit_branch_simple, emit_comparison, emit_switch,
    emit_call, emit_return, emit_step, emit_iterator_close, emit_runtime_call;

void emit_probe(Compiler *c, Probe *probe);

// emit_field.c: what follows a watched instruction, before its outcome leaves RAX. For any other, these write nothing.

struct FieldSlot *watched_fields(const Compiler *c); // Or NULL.
void emit_record_fields(Compiler *c);                // Keeps RAX and the cached doubles.
Label recording_path(Compiler *c, Label rejoin);     // A cold path that does the same.
// Goes to `otherwise` unless the value is no news to the `index`th slot, in holders of any of these type ids. The value
// is the register `written`, or RAX if that is zero. Uses RCX and RDX.
void emit_check_field(Compiler *c, uint32_t index, const uint32_t *holders, uint32_t holder_count, Word written,
                      Label otherwise);
void emit_check_item(Compiler *c, uint32_t index, Word written, Label otherwise);

// Calls the getter or setter in RAX, if it is a script's function. `value` is zero for a getter.
void emit_accessor_call(Compiler *c, Word receiver, Word value, Label otherwise);

// With the callee checked. False if this call has no inline form; else the result is in RAX.
bool emit_inline_builtin(Compiler *c, BuiltinInline builtin, Label slow);

// An ordinary object in RAX, with the shape in RDI and room for the even number of slots in RSI. Keeps RDX.
void emit_allocate_sized_object(Compiler *c, Label otherwise);

// The code unit of the string in RAX at the index in RDX, into RCX.
void emit_load_unit(Compiler *c, Label otherwise);
// Checks that the object in `array` is an array whose holes may be read and filled. Uses RCX.
void emit_check_plain_array(Compiler *c, Gpr array, Label otherwise);
// Counts an invocation, unless it is one that needs attention. Uses RCX.
void emit_count_invocation(Compiler *c, const Code *code, Label otherwise);

#define FOR_EACH_INSTRUCTION(pc, code)                                                                        \
    for (const Instruction *pc = (code)->instructions; pc < (code)->instructions + (code)->instruction_count; \
         pc += instruction_length(opcode_at(code, pc), pc))
