#include "runtime/bytecode/compile.h"
#include "runtime/feedback/cache.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

Value execute_coerce_this(Vm *vm, Frame *frame, const Instruction *pc)
{
    return frame->receiver =
               value_is_nullish(frame->receiver) ? vm->realm->global_this : convert_to_object(vm, frame->receiver);
}

Value execute_check_constructing(Vm *vm, Frame *frame, const Instruction *pc)
{
    if (frame->flags & FRAME_CONSTRUCT)
        return VALUE_UNDEFINED;
    String *name = function_display_name(vm, frame->callee);
    if (!string_length(name))
        return throw_type_error(vm, "Class constructors cannot be invoked without 'new'");
    return throw_type_error(vm, "Class constructor %s cannot be invoked without 'new'", string_to_utf8(vm, name, NULL));
}

static Value require_initialized(Vm *vm, Value value, Value name)
{
    return value != VALUE_EMPTY ? value : throw_uninitialized(vm, string_text(vm, value_as_string(name)));
}

Value execute_check_initialized(Vm *vm, Frame *frame, const Instruction *pc)
{
    return require_initialized(vm, OPERAND_REGISTER(1), OPERAND_CONSTANT(2));
}

Value execute_new_context(Vm *vm, Frame *frame, const Instruction *pc)
{
    return value_from_cell(context_new(vm, value_as_cell(OPERAND_REGISTER(2)), value_as_cell(OPERAND_CONSTANT(3))));
}

Value execute_copy_context(Vm *vm, Frame *frame, const Instruction *pc)
{
    return value_from_cell(context_copy(vm, value_as_cell(OPERAND_REGISTER(2))));
}

Value execute_get_context(Vm *vm, Frame *frame, const Instruction *pc)
{
    const Context *context = value_as_cell(OPERAND_REGISTER(2));
    for (uint32_t depth = pc[3]; depth; depth--)
        context = context->outer;
    Value value = context->slots[pc[4]];
    return value != VALUE_EMPTY ? value : throw_uninitialized(vm, context_slot_name(context, pc[4]));
}

Value execute_get_import(Vm *vm, Frame *frame, const Instruction *pc)
{
    const ImportBinding *binding = value_as_cell(OPERAND_REGISTER(2));
    return require_initialized(vm, binding->context->slots[binding->slot], OPERAND_CONSTANT(3));
}

Value execute_get_global(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_load_global(vm, OPERAND_SLOT(4), OPERAND_KEY(2), pc[3]);
}

Value execute_set_global(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_store_global(vm, OPERAND_SLOT(3), OPERAND_KEY(1), OPERAND_REGISTER(2), frame->code->is_strict);
}
