#include "runtime/bytecode/probe.h"
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/iteration.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/object/error.h"

static Value throw_unfit_callee(Vm *vm, const Frame *frame, Value callee, bool constructs)
{
    const char *quoted = frame_quote_operand(vm, frame);
    if (quoted || !constructs)
        return throw_type_error(vm, "%s is not a %s", quoted ? quoted : value_describe(vm, callee),
                                constructs ? "constructor" : "function");
    // Only super() constructs something that is not written out.
    bool extends_null = callee == value_from_cell(vm_intrinsic(vm, INTRINSIC_FUNCTION_PROTOTYPE));
    String *name = function_display_name(vm, frame->callee);
    return throw_type_error(vm, "Super constructor %s of %s is not a constructor",
                            extends_null ? "null" : value_describe(vm, callee),
                            string_length(name) ? string_to_utf8(vm, name, NULL) : "anonymous class");
}

// Checks the callee and counts the call.
static Value accept_callee(Vm *vm, Frame *frame, const Instruction *pc, bool constructs)
{
    Value callee = OPERAND_REGISTER(2);
    if (constructs ? !value_is_constructor(callee) : !value_is_callable(callee))
        return throw_unfit_callee(vm, frame, callee, constructs);
    const Object *object = value_as_object(callee);
    const Code *code = value_is_function(callee) ? value_as_function(callee)->code : NULL;
    const void *target = code ? (const void *)code
                         : object->cell.kind == CELL_NATIVE_FUNCTION
                             ? (const void *)((const NativeFunction *)object)->builtin
                             : (const void *)object_class(object);
    call_slot_count_call(OPERAND_SLOT(4), target, !code || code->realm == vm->realm);
    return callee;
}

Value execute_call(Vm *vm, Frame *frame, const Instruction *pc)
{
    Opcode opcode = opcode_at(frame->code, pc);
    Value callee = TRY(accept_callee(vm, frame, pc, opcode == OP_NEW));
    Frame *next = frame_end(frame);
    next->caller = frame;
    next->callee = value_as_object(callee);
    next->count = pc[5];
    next->flags = opcode == OP_NEW ? FRAME_CONSTRUCT : 0;
    next->new_target = opcode == OP_NEW ? OPERAND_REGISTER(3) : VALUE_UNDEFINED;
    next->receiver = opcode == OP_CALL_METHOD ? OPERAND_REGISTER(3) : VALUE_UNDEFINED;
    for (uint32_t index = 0; index < pc[5]; index++)
        next->arguments[index] = OPERAND_REGISTER(LENGTH_CALL + index);
    return frame_call(vm, next);
}

Value execute_spread_call(Vm *vm, Frame *frame, const Instruction *pc)
{
    bool constructs = opcode_at(frame->code, pc) == OP_NEW_SPREAD;
    Value callee = TRY(accept_callee(vm, frame, pc, constructs));
    const Array *arguments = value_as_array(OPERAND_REGISTER(5));
    return (constructs ? vm_construct : vm_call)(vm, callee, OPERAND_REGISTER(3), arguments->length,
                                                 arguments->object.elements);
}

Value execute_runtime_call(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value arguments[RUNTIME_MAX_ARGUMENTS];
    for (uint32_t index = 0; index < pc[3]; index++)
        arguments[index] = OPERAND_REGISTER(LENGTH_CALL_RUNTIME + index);
    return runtime_functions[pc[2]].call(vm, frame, arguments, pc[3]);
}

Value execute_throw(Vm *vm, Frame *frame, const Instruction *pc)
{
    return throw_value(vm, OPERAND_REGISTER(1));
}

Value execute_rethrow(Vm *vm, Frame *frame, const Instruction *pc)
{
    throw_value(vm, OPERAND_REGISTER(1));
    vm->exception_was_seen = true;
    return VALUE_EXCEPTION;
}

Value execute_debugger(Vm *vm, Frame *frame, const Instruction *pc)
{
    return vm->hooks.debugger_statement ? vm->hooks.debugger_statement(vm, frame) : VALUE_UNDEFINED;
}

Value execute_interrupt(Vm *vm, Frame *frame, const Instruction *pc)
{
    return vm_handle_interrupt(vm);
}

Value execute_iterator_open(Vm *vm, Frame *frame, const Instruction *pc)
{
    return iteration_open(vm, (Iteration *)&OPERAND_REGISTER(1), OPERAND_REGISTER(2));
}

Value execute_iterator_step(Vm *vm, Frame *frame, const Instruction *pc)
{
    Iteration *iteration = (Iteration *)&OPERAND_REGISTER(2);
    // Only an elision goes to the same place whether there is a value or not.
    return pc[3] == LENGTH_ITERATOR_STEP ? iteration_elide(vm, iteration) : iteration_step(vm, iteration);
}

Value execute_iterator_close(Vm *vm, Frame *frame, const Instruction *pc)
{
    Iteration *iteration = (Iteration *)&OPERAND_REGISTER(1);
    if (!pc[2])
        return iteration_close(vm, iteration, VALUE_UNDEFINED);
    // The real exception waits in a register; `vm->exception` is empty, and is so again afterwards.
    iteration_close(vm, iteration, VALUE_EXCEPTION);
    return vm->is_terminating ? VALUE_EXCEPTION : VALUE_UNDEFINED;
}
