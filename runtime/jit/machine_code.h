// machine_code.h: what the files of the second tier share.
//
// While machine code runs:
//   FRAME is the frame of the compiled function; those of inlined callees lie at fixed offsets from it.
//   VM, HEAP_BASE, INT_TAG and NOT_CELL_MASK hold what they say.
//   Vm.frame, the frame's `pc` and an inlined frame's header are brought up to date only to call out.
// A function is called with its half-made frame (call.h) in RSI and its Function in RAX. It pushes
// FRAME, which also aligns the stack, and returns its unfinished result in RAX.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/jit/assembler/assembler.h"
#include "runtime/jit/assembler/code_memory.h"
#include "runtime/jit/jit.h"
#include "runtime/object/vm.h"

#define FRAME RBX
#define VM RBP
#define HEAP_BASE R13
#define INT_TAG R14 // Adding it to a double's Value gives the double's bits.
#define NOT_CELL_MASK R15

// These may hold copies of the frame's doubles. XMM0 and XMM1 are scratch.
enum { FIRST_CACHED_XMM = 2, CACHED_XMM_COUNT = 8 };

// Just after a call that can run JavaScript. Dropping the code writes a call to STUB_RESUME here.
typedef struct {
    uint32_t offset;
    uint32_t frame_offset; // From FRAME to the frame whose instruction made the call.
} ResumePoint;

typedef struct {
    uint32_t instruction;
    uint32_t offset;
} MachineEntry;

typedef struct MachineCode {
    Code *code; // NULL once it has been collected.
    CodeRange range;
    // Slow paths taken for feedback that is newer than the code. When it runs out, the code is dropped.
    int32_t patience;
    uint32_t body_offset; // Takes a frame that has been entered, as do the loops.
    size_t index;         // In Jit.current.
    VECTOR(MachineEntry) loops;
    VECTOR(ResumePoint) resume_points;
    VECTOR(struct InlinedCalls *) inlined_calls;
    VECTOR(Value) cells; // Those whose addresses are in the code, inlined Codes among them.
} MachineCode;

// Code that all functions share. "A site" is RSI for the frame and RDX for its pc.
typedef enum {
    STUB_ENTER,            // Called from C with the Vm, a frame and an entry.
    STUB_CALL_INTERPRETER, // The entry of a function that has no machine code, or whose entry needs work.
    STUB_GIVE_UP,          // Jumped to with a site: drops the code, and interprets that instruction.
    STUB_LEAVE,            // The same, but keeps the code.
    STUB_NEW_TYPE,         // As STUB_GIVE_UP, but first does the instruction's probe from the type slot in R8 on.
    STUB_THROW,            // Jumped to with the frame in RSI.
    STUB_RESUME,
    STUB_BARRIER,      // For the cell in RDI. Keeps RAX and the cached doubles, as do the next four.
    STUB_TYPE_HIT,     // type_slot_hit for RAX and the slot in R8. Sets the sign flag on a miss.
    STUB_TYPE_MISS,    // type_slot_miss for the same, with a site.
    STUB_FIELD_MISS,   // field_slots_record for the slots in R8 and the outcome in RAX, with a site.
    STUB_LOOKUP,       // Loads the key in RDX from the cell in RAX by the LookupCache, into RCX; or VALUE_EMPTY.
    STUB_FIELD_RECALL, // field_slot_recalls with its C arguments. Keeps RAX, and sets the zero flag on a miss.
    STUB_COUNT,
} Stub;

typedef struct Jit {
    bool is_usable;
    CodeMemory memory;
    const uint8_t *stubs[STUB_COUNT];
    const uint8_t *executors[OPCODE_COUNT]; // Called with a site.
    VECTOR(MachineCode *) current;
    VECTOR(MachineCode *) dropped; // The C stack may still return into these.
    size_t dropped_bytes;
    Value outcome;               // For the interpreter that a loop is given back to.
    const void *outermost_entry; // On the C stack: no machine code is running above it.
} Jit;

// stubs.c. False if code memory is refused.
bool stubs_create(Jit *jit);
// Places finished code. Empty if there is no room, or the system refuses.
CodeRange code_install(Jit *jit, const Assembler *a);

// compile.c. NULL if the code could not be placed.
MachineCode *machine_code_compile(Vm *vm, Code *code);
void machine_code_free(Jit *jit, MachineCode *machine);

// transition.c: what the stubs call. `outermost` is FRAME, and the result is its function's.
Value transition_call(Vm *vm, Frame *frame);
Value transition_give_up(Vm *vm, Frame *frame, const Instruction *pc, Frame *outermost);
Value transition_new_type(Vm *vm, Frame *frame, const Instruction *pc, Frame *outermost, struct TypeSlot *slot);
Value transition_leave(Vm *vm, Frame *frame, const Instruction *pc, Frame *outermost);
Value transition_throw(Vm *vm, Frame *frame, const Instruction *unused, Frame *outermost);
Value transition_resume(Vm *vm, Value outcome, const uint8_t *return_address, Frame *outermost);

// inlining.c
bool code_is_being_debugged(const Code *code);

// tiering.c
void machine_code_drop(Vm *vm, MachineCode *machine);
void note_decision(Vm *vm, const Code *code, uint32_t offset, const char *action, const char *reason, double frequency);

// After this many drops for new feedback, a function is compiled so that it never needs another.
enum { MOST_DROPS = 16 };
