// opcodes.h: the instruction set. This one table drives the enum, the disassembler, the interpreter's
// dispatch and the compiler to machine code.
//
// An instruction is a run of 32-bit words: the opcode, then one word for each letter.
//   w  a register that is written      r  a register that is read
//   b  the first of several registers that an iteration keeps its state in
//   i  a signed integer                k  an index into the constants
//   f  the offset of a feedback slot   j  a jump, in words from the start of this instruction
//   n  a count, followed by that many registers to read
//   t  a count, followed by that many jumps
// Comments call the operands a, b, c and so on. An instruction reads all its inputs before it writes,
// and one that throws writes nothing, so an output may be an input too. A constant that names a
// property holds the bits of a PropertyKey that is no index.
#pragma once

#include "runtime/object/frame.h"

#define OPCODES(X)                                                                                                    \
    X(NOP, "")                 /* somewhere for a probe to sit */                                                     \
    X(PROBE, "")               /* never generated: see probe.h */                                                     \
    X(MOVE, "wr")              /* a = b */                                                                            \
    X(LOAD_INT, "wi")          /* a = b */                                                                            \
    X(LOAD_SPECIAL, "wi")      /* a = the Value with the bits b: undefined, null, a boolean or empty */               \
    X(LOAD_CONSTANT, "wk")     /* a = b */                                                                            \
    X(LOAD_CALLEE, "w")        /* a = the running function */                                                         \
    X(LOAD_NEW_TARGET, "w")    /* a = new.target */                                                                   \
    X(LOAD_HOME_OBJECT, "w")   /* a = the running function's home object */                                           \
    X(COERCE_THIS, "")         /* make `this` an object, as a sloppy function sees it */                              \
    X(CHECK_CONSTRUCTING, "")  /* throw unless called by `new` */                                                     \
    X(CHECK_INITIALIZED, "rk") /* throw if a is empty; b is the variable's name, or "this" */                         \
                                                                                                                      \
    X(NEW_CONTEXT, "wrk")  /* a = a context inside b, with the ContextLayout c */                                     \
    X(COPY_CONTEXT, "wr")  /* a = a copy of b, for the next turn of a loop */                                         \
    X(GET_CONTEXT, "wrii") /* a = slot d of the context c levels out from b; throw if empty */                        \
    X(SET_CONTEXT, "riir") /* slot c of the context b levels out from a = d */                                        \
    X(GET_IMPORT, "wrk")   /* a = what the ImportBinding b refers to; throw with the name c if empty */               \
    X(GET_GLOBAL, "wkif")  /* a = the global b; if there is none, undefined when c, else throw */                     \
    X(SET_GLOBAL, "krf")   /* the global a = b */                                                                     \
                                                                                                                      \
    X(GET_PROPERTY, "wrkf")    /* a = b.c */                                                                          \
    X(GET_LENGTH, "wrkf")      /* the same, where c is "length" */                                                    \
    X(SET_PROPERTY, "rkrf")    /* a.b = c */                                                                          \
    X(DEFINE_PROPERTY, "rkrf") /* give the object a the own data property b = c */                                    \
    X(GET_KEYED, "wrrf")       /* a = b[c] */                                                                         \
    X(SET_KEYED, "rrrf")       /* a[b] = c */                                                                         \
    X(DEFINE_KEYED, "rrrf")    /* give the object a the own data property [b] = c */                                  \
    X(GET_PRIVATE, "wrrf")     /* a = b.#c, where c is a private symbol */                                            \
    X(SET_PRIVATE, "rrrf")     /* a.#b = c */                                                                         \
    X(DEFINE_PRIVATE, "rrrf")  /* add a.#b = c */                                                                     \
    X(HAS_PROPERTY, "wrr")     /* a = b in c; b may be a private symbol */                                            \
    X(INSTANCE_OF, "wrrf")     /* a = b instanceof c */                                                               \
                                                                                                                      \
    X(NEW_OBJECT, "wkfn")  /* a = an object of the shared Shape b, with d in its slots */                             \
    X(NEW_ARRAY, "wfn")    /* a = [c], where empty is a hole */                                                       \
    X(APPEND, "rr")        /* add b, or a hole, to the array literal a */                                             \
    X(NEW_CLOSURE, "wrkf") /* a = a closure of the Code c over the context b */                                       \
                                                                                                                      \
    X(ADD, "wrrf") /* a = b + c */                                                                                    \
    X(SUBTRACT, "wrrf")                                                                                               \
    X(MULTIPLY, "wrrf")                                                                                               \
    X(DIVIDE, "wrrf")                                                                                                 \
    X(REMAINDER, "wrrf")                                                                                              \
    X(POWER, "wrrf")                                                                                                  \
    X(AND, "wrrf")                                                                                                    \
    X(OR, "wrrf")                                                                                                     \
    X(XOR, "wrrf")                                                                                                    \
    X(SHIFT_LEFT, "wrrf")                                                                                             \
    X(SHIFT_RIGHT, "wrrf")                                                                                            \
    X(SHIFT_RIGHT_UNSIGNED, "wrrf")                                                                                   \
    X(ADD_INT, "wrif") /* the same, with an integer on the right */                                                   \
    X(SUBTRACT_INT, "wrif")                                                                                           \
    X(MULTIPLY_INT, "wrif")                                                                                           \
    X(AND_INT, "wrif")                                                                                                \
    X(OR_INT, "wrif")                                                                                                 \
    X(SHIFT_LEFT_INT, "wrif")                                                                                         \
    X(SHIFT_RIGHT_INT, "wrif")                                                                                        \
    X(SHIFT_RIGHT_UNSIGNED_INT, "wrif")                                                                               \
    X(NEGATE, "wrf")    /* a = -b */                                                                                  \
    X(BIT_NOT, "wrf")   /* a = ~b */                                                                                  \
    X(INCREMENT, "wrf") /* a = ToNumeric(b) + 1 */                                                                    \
    X(DECREMENT, "wrf")                                                                                               \
    X(TO_NUMBER, "wr") /* a = +b */                                                                                   \
    X(TO_NUMERIC, "wr")                                                                                               \
    X(TO_STRING, "wr")                                                                                                \
    X(TO_KEY, "wrr") /* a = b; an object is made a string or a symbol, once its base c proves fit */                  \
    X(TYPEOF, "wr")                                                                                                   \
                                                                                                                      \
    /* A branch jumps if its test gives the operand before the slot or the jump: 1 or 0. */                           \
    X(JUMP, "j")              /* forwards only, as are all branches */                                                \
    X(LOOP, "j")              /* the only jump backwards: polls the interrupt, and heats the function */              \
    X(BRANCH_TRUTHY, "rifj")  /* ToBoolean(a) */                                                                      \
    X(BRANCH_NULLISH, "rij")  /* a == null */                                                                         \
    X(BRANCH_SPECIAL, "riij") /* a has the bits b: see LOAD_SPECIAL */                                                \
    X(BRANCH_TYPEOF, "riij")  /* typeof a is the Typeof b */                                                          \
    X(BRANCH_OBJECT, "rij")   /* a is an object or a function */                                                      \
    X(BRANCH_LESS, "rrifj")   /* a < b */                                                                             \
    X(BRANCH_LESS_EQUAL, "rrifj")                                                                                     \
    X(BRANCH_GREATER, "rrifj")                                                                                        \
    X(BRANCH_GREATER_EQUAL, "rrifj")                                                                                  \
    X(BRANCH_EQUAL, "rrifj") /* a == b */                                                                             \
    X(BRANCH_STRICT_EQUAL, "rrifj")                                                                                   \
    X(BRANCH_LESS_INT, "riifj") /* the same, with an integer on the right */                                          \
    X(BRANCH_LESS_EQUAL_INT, "riifj")                                                                                 \
    X(BRANCH_GREATER_INT, "riifj")                                                                                    \
    X(BRANCH_GREATER_EQUAL_INT, "riifj")                                                                              \
    X(BRANCH_EQUAL_INT, "riifj")                                                                                      \
    X(BRANCH_STRICT_EQUAL_INT, "riifj")                                                                               \
    X(BRANCH_STRICT_EQUAL_ATOM, "rkifj") /* a === the atom b */                                                       \
    X(SWITCH, "rit")                     /* if a is a number equal to b + N, take jump N of c; else go on */          \
                                                                                                                      \
    /* These three have one layout, so that a return can find its way on from any of them. */                         \
    X(CALL, "wrifn")        /* a = b(e), with undefined as `this`; c is zero */                                       \
    X(CALL_METHOD, "wrrfn") /* a = b(e), with c as `this` */                                                          \
    X(NEW, "wrrfn")         /* a = new b(e), with c as new.target */                                                  \
    X(CALL_SPREAD, "wrrfr") /* as CALL_METHOD, with the arguments in the array literal e */                           \
    X(NEW_SPREAD, "wrrfr")                                                                                            \
    X(CALL_RUNTIME, "win") /* a = runtime_functions[b](c): all that is too rare for an opcode */                      \
    X(RETURN, "r")         /* under `new`, with `this` instead unless a is an object */                               \
    X(THROW, "r")                                                                                                     \
    X(RETHROW, "r") /* the same after a finally block: it keeps its first location */                                 \
    X(DEBUGGER, "")                                                                                                   \
                                                                                                                      \
    /* An iteration's three registers are an Iteration (iteration.h); for-in has four. */                             \
    X(ITERATOR_OPEN, "br")  /* a = GetIterator(b, sync) */                                                            \
    X(ITERATOR_STEP, "wbj") /* a = the next value of b; at the end, or once b is done, jump to c */                   \
    X(ITERATOR_CLOSE, "bi") /* IteratorClose(a) unless it is done; errors are dropped when b */                       \
    X(FOR_IN_OPEN, "brf")   /* a = the keys of b, which may be undefined or null */                                   \
    X(FOR_IN_STEP, "wbj")   /* a = the next key of b, or jump to c */                                                 \
                                                                                                                      \
    /* See coroutine.h. An async function starts before its parameters; a generator after them. */                    \
    X(COROUTINE_START, "") /* a generator suspends here, and returns its object */                                    \
    X(YIELD, "wwri")       /* yield c, as a ready result object when d; then a = what was sent, b = its ResumeMode */ \
    X(AWAIT, "wr")         /* a = await b, or throw */                                                                \
    X(COROUTINE_RETURN, "r") /* RETURN, in a generator or an async function */

#define AS_OPCODE(name, operands) OP_##name,
typedef enum { OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;

// LENGTH_MOVE and so on: the words of an instruction, without those that follow a count.
#define AS_OPCODE_LENGTH(name, operands) LENGTH_##name = sizeof(operands),
enum { OPCODES(AS_OPCODE_LENGTH) };

typedef struct {
    const char *name;
    const char *operands;
    uint8_t length;
    bool has_list; // Its last operand is a count.
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];

// The words of the instruction at `pc`, whose opcode is given because a probe may stand in its place.
static inline uint32_t instruction_length(Opcode opcode, const Instruction *pc)
{
    const OpcodeInfo *info = &opcode_info[opcode];
    return info->length + (info->has_list ? pc[info->length - 1] : 0);
}

// What CALL_RUNTIME calls, with a copy of its registers. It has at most RUNTIME_MAX_ARGUMENTS, and
// must not write to the frame's registers.
typedef struct {
    const char *name;
    Value (*call)(Vm *vm, Frame *frame, const Value *arguments, uint32_t count);
} RuntimeFunction;

enum { RUNTIME_MAX_ARGUMENTS = 16 };

extern const RuntimeFunction runtime_functions[];

// What the slot of an imported name holds.
typedef struct {
    Record record;
    Context *context;
    uint32_t slot;
} ImportBinding;
