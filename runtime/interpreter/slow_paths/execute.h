// execute.h: each instruction's whole meaning, as a C function. Both tiers inline only the usual case,
// and call these for the rest.
//
// The frame is the innermost, and its `pc` is `pc`. The result is VALUE_EXCEPTION or else
//   - what goes into the first operand, if that is written;
//   - for a branch, its test as a boolean;
//   - for a step of an iteration, the value, or VALUE_EMPTY to take the jump.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/feedback/vector.h"
#include "runtime/object/operators.h"

typedef Value Executor(Vm *vm, Frame *frame, const Instruction *pc);

// For use in an Executor: operand N, counted from one.
#define OPERAND_REGISTER(n) (frame_registers(frame)[pc[n]])
#define OPERAND_CONSTANT(n) (frame->code->constants.items[pc[n]])
#define OPERAND_KEY(n) value_as_key(OPERAND_CONSTANT(n))
#define OPERAND_INT(n) ((int32_t)pc[n])
#define OPERAND_SLOT(n) feedback_slot(frame->code->feedback, pc[n])

// Variables.
Executor execute_coerce_this, execute_check_constructing, execute_check_initialized, execute_new_context,
    execute_copy_context, execute_get_context, execute_get_import, execute_get_global, execute_set_global;

// Properties and literals.
Executor execute_get_property, execute_get_length, execute_set_property, execute_define_property, execute_get_keyed,
    execute_set_keyed, execute_define_keyed, execute_get_private, execute_set_private, execute_define_private,
    execute_has_property, execute_instance_of, execute_new_object, execute_new_array, execute_append,
    execute_new_closure;

// Operators. The first three each serve a family of opcodes.
Executor execute_binary, execute_unary, execute_comparison, execute_truthy, execute_to_number, execute_to_numeric,
    execute_to_string, execute_to_key, execute_typeof;

// Control. execute_call serves CALL, CALL_METHOD and NEW, and runs the callee from C.
Executor execute_call, execute_spread_call, execute_runtime_call, execute_throw, execute_rethrow, execute_debugger,
    execute_interrupt, execute_iterator_open, execute_iterator_step, execute_iterator_close, execute_for_in_open,
    execute_for_in_step;

// For machine code. NULL for an instruction that it either does itself or leaves to the interpreter.
Executor *opcode_executor(Opcode opcode);

HintSlot hint_of(Value value);

// The registers of a for-in loop.
typedef struct {
    Value object;
    Value keys; // A ValueArray of strings.
    Value index;
    Value shape; // While the object has it, no key needs to be looked for again. Or undefined.
} KeyIteration;

// An empty literal is usually filled afterwards, so it gets some room.
static inline uint32_t literal_slot_capacity(uint32_t count)
{
    return count ? count : 4;
}
static inline uint32_t literal_element_capacity(uint32_t count)
{
    return count ? count : 3;
}

// What an opcode of the family does, whatever its right operand is.
Arithmetic opcode_arithmetic(Opcode opcode);

static inline Opcode opcode_comparison(Opcode opcode)
{
    if (opcode == OP_BRANCH_STRICT_EQUAL_ATOM)
        return OP_BRANCH_STRICT_EQUAL;
    return opcode >= OP_BRANCH_LESS_INT ? (Opcode)(opcode - OP_BRANCH_LESS_INT + OP_BRANCH_LESS) : opcode;
}

// How far a SWITCH moves on for `value`.
static inline int32_t switch_distance(const Instruction *pc, Value value)
{
    if (UNLIKELY(!value_is_int(value)) && value_is_number(value))
        value = value_from_number(value_as_double(value) + 0.0);
    uint32_t index = (uint32_t)value_as_int(value) - pc[2];
    return (int32_t)(value_is_int(value) && index < pc[3] ? pc[LENGTH_SWITCH + index] : LENGTH_SWITCH + pc[3]);
}
