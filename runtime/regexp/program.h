// program.h: a compiled pattern, as the compiler writes it and the matcher reads it.
//
// The matcher has a position, a file of registers and a stack of choices. The first registers hold
// the start and end of each group; the rest serve loops and lookarounds. To fail is to pop a choice
// and go on from the instruction and position that it names. A write to a register that a failure
// must undo pushes a choice too, which restores the register and fails again.
//
// One program serves subjects of both widths.
#pragma once

#include "runtime/base/vector.h"
#include "runtime/regexp/regexp.h"

// What can be seen at a position is one of these symbols: a Latin-1 unit, any other unit, or the end.
enum { SYMBOL_ABOVE_LATIN1 = 256, SYMBOL_END_OF_INPUT, SYMBOL_KINDS };

enum { CLASS_NO_SOLE_EXCEPTION = -1 };

// A set of characters. A guard is a class without boundaries, which is only asked about symbols: it
// tells whether some part of the program has any hope at a position.
typedef struct {
    bool has[SYMBOL_KINDS]; // For SYMBOL_ABOVE_LATIN1, whether it has any such character.
    bool reads_pairs;       // A surrogate pair is one character, and that makes a difference to this class.
    int16_t sole_exception; // The only Latin-1 unit that it lacks, which memchr can look for.
    uint32_t boundary_count;
    uint32_t boundaries[]; // An inversion list, exact above Latin-1.
} RegExpClass;

// Each is explained where it runs, in matcher_loop.inc.
#define REGEXP_OPCODES(X) \
    X(UNIT)               \
    X(LITERAL)            \
    X(CLASS)              \
    X(CLASS_BACKWARD)     \
    X(POSSESSIVE_RUN)     \
    X(GREEDY_RUN)         \
    X(GIVE_BACK)          \
    X(LAZY_RUN)           \
    X(TAKE_MORE)          \
    X(JUMP)               \
    X(BRANCH)             \
    X(SWITCH)             \
    X(SAVE)               \
    X(SAVE_UNDOABLY)      \
    X(CLEAR)              \
    X(START_COUNT)        \
    X(CHECK_COUNT)        \
    X(COUNT)              \
    X(CHECK_PROGRESS)     \
    X(LOOK)               \
    X(LOOK_ACCEPT)        \
    X(LOOK_REJECT)        \
    X(BACKREFERENCE)      \
    X(INPUT_START)        \
    X(INPUT_END)          \
    X(LINE_START)         \
    X(LINE_END)           \
    X(WORD_BOUNDARY)      \
    X(FAIL)               \
    X(NEXT_START)         \
    X(MATCH)

#define AS_REGEXP_OPCODE(name) REGEXP_OP_##name,
typedef enum { REGEXP_OPCODES(AS_REGEXP_OPCODE) } RegExpOpcode;

enum { LITERAL_CAPACITY = 8, PREFIX_CAPACITY = 8 };

typedef struct {
    uint8_t opcode;
    bool negated : 1;
    bool backward : 1;
    bool ignore_case : 1;
    bool by_name : 1;
    uint32_t operand; // A unit, a length, a register or a group.
    union {
        struct {
            uint32_t minimum;
            uint32_t maximum;
        };
        struct {
            int32_t target; // Jumps are counted in instructions, from this one.
            int32_t fallback;
        };
        struct {
            uint32_t register_count;
            uint32_t counter; // A register.
        };
    };
    union {
        struct {
            const RegExpClass *class;
            const RegExpClass *follow; // The guard of what comes after a run.
        };
        struct {
            const RegExpClass *target_guard;
            const RegExpClass *fallback_guard;
        };
        const int32_t *target_by_symbol;
        uint16_t units[LITERAL_CAPACITY];
    };
} RegExpInstruction;

// How to find the positions at which a match may start, without running the program.
typedef struct {
    bool only_at_zero;
    uint32_t furthest_from_end; // Less than REGEXP_UNBOUNDED if every match ends the input.
    const RegExpClass *guard;

    // Of a match that does not start at zero, the first `prefix_length` units are known roughly: bit n
    // of a symbol's entry is set if it can stand at offset n.
    uint32_t prefix_length;
    uint8_t prefix_offsets[SYMBOL_KINDS];
    int32_t landmark_offset; // Where only `landmark` can stand, or -1.
    uint8_t landmark;

    // The class of a `x*` that opens the pattern. If a match fails at one position, then it fails
    // throughout the run that starts there.
    const RegExpClass *leading_run;
} RegExpStart;

struct RegExpProgram {
    RegExpInfo info;
    bool sticky;
    bool unicode;
    uint32_t register_count;
    const RegExpInstruction *instructions;
    const uint32_t *namesakes; // For each group, as in PatternGroup.
    RegExpStart start;
    VECTOR(void *) blocks; // All the memory that it points to.
};
