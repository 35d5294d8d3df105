#include "runtime/bytecode/probe.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/object/convert.h"
#include "runtime/object/internal.h"
#include "runtime/object/operators.h"

HintSlot hint_of(Value value)
{
    if (value_is_number(value))
        return value_is_int(value) ? HINT_INT : HINT_DOUBLE;
    if (!value_is_cell(value))
        return value_is_boolean(value) ? HINT_BOOLEAN : HINT_NULLISH;
    if (value_is_object(value))
        return HINT_OBJECT;
    return value_is_string(value) ? HINT_TEXT : value_is_symbol(value) ? HINT_SYMBOL : HINT_BIGINT;
}

static Value note_result(HintSlot *hints, HintSlot operands, Value result)
{
    *hints |= operands == HINT_INT && !value_is_int(result) ? HINT_OVERFLOW : operands;
    return result;
}

Arithmetic opcode_arithmetic(Opcode opcode)
{
    static const Arithmetic with_integer[] = {
        ARITHMETIC_ADD, ARITHMETIC_SUBTRACT,   ARITHMETIC_MULTIPLY,    ARITHMETIC_AND,
        ARITHMETIC_OR,  ARITHMETIC_SHIFT_LEFT, ARITHMETIC_SHIFT_RIGHT, ARITHMETIC_SHIFT_RIGHT_UNSIGNED,
    };
    return opcode >= OP_ADD_INT ? with_integer[opcode - OP_ADD_INT] : (Arithmetic)(opcode - OP_ADD);
}

Value execute_binary(Vm *vm, Frame *frame, const Instruction *pc)
{
    Opcode opcode = opcode_at(frame->code, pc);
    Value left = OPERAND_REGISTER(2);
    Value right = opcode >= OP_ADD_INT ? value_from_int(OPERAND_INT(3)) : OPERAND_REGISTER(3);
    HintSlot *hints = OPERAND_SLOT(4);
    if (opcode == OP_ADD && value_is_string(left) && value_is_string(right)) {
        *hints |= HINT_TEXT;
        return string_concat(vm, value_as_string(left), value_as_string(right));
    }
    return note_result(hints, hint_of(left) | hint_of(right),
                       operate_binary(vm, opcode_arithmetic(opcode), left, right));
}

Value execute_unary(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value operand = OPERAND_REGISTER(2);
    UnaryArithmetic operation = (UnaryArithmetic)(opcode_at(frame->code, pc) - OP_NEGATE);
    return note_result(OPERAND_SLOT(3), hint_of(operand), operate_unary(vm, operation, operand));
}

Value execute_comparison(Vm *vm, Frame *frame, const Instruction *pc)
{
    static const Order wanted[] = {ORDER_LESS, ORDER_LESS | ORDER_EQUAL, ORDER_GREATER, ORDER_GREATER | ORDER_EQUAL};
    Opcode opcode = opcode_at(frame->code, pc);
    Value left = OPERAND_REGISTER(1);
    Value right = opcode == OP_BRANCH_STRICT_EQUAL_ATOM ? OPERAND_CONSTANT(2)
                  : opcode >= OP_BRANCH_LESS_INT        ? value_from_int(OPERAND_INT(2))
                                                        : OPERAND_REGISTER(2);
    *(HintSlot *)OPERAND_SLOT(4) |= hint_of(left) | hint_of(right);
    opcode = opcode_comparison(opcode);
    if (opcode == OP_BRANCH_STRICT_EQUAL)
        return value_from_bool(value_strictly_equals(vm, left, right));
    if (opcode == OP_BRANCH_EQUAL)
        return value_loosely_equals(vm, left, right);
    return value_from_bool((unsigned)value_as_int(TRY(operate_compare(vm, left, right))) &
                           wanted[opcode - OP_BRANCH_LESS]);
}

Value execute_truthy(Vm *vm, Frame *frame, const Instruction *pc)
{
    *(HintSlot *)OPERAND_SLOT(3) |= hint_of(OPERAND_REGISTER(1));
    return value_from_bool(value_is_truthy(OPERAND_REGISTER(1)));
}

Value execute_to_number(Vm *vm, Frame *frame, const Instruction *pc)
{
    return convert_to_number(vm, OPERAND_REGISTER(2));
}

Value execute_to_numeric(Vm *vm, Frame *frame, const Instruction *pc)
{
    return convert_to_numeric(vm, OPERAND_REGISTER(2));
}

Value execute_to_string(Vm *vm, Frame *frame, const Instruction *pc)
{
    return convert_to_string(vm, OPERAND_REGISTER(2));
}

Value execute_to_key(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value key = OPERAND_REGISTER(2);
    if (value_is_object(key) && value_is_nullish(OPERAND_REGISTER(3)))
        return throw_read_of_nullish(vm, OPERAND_REGISTER(3), key);
    return value_is_object(key) ? key_to_value(vm, value_as_key(TRY(convert_to_key(vm, key)))) : key;
}

Value execute_typeof(Vm *vm, Frame *frame, const Instruction *pc)
{
    return value_from_cell(vm->typeof_names[value_typeof(OPERAND_REGISTER(2))]);
}
