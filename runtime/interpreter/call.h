// call.h: how frames begin and end, for both tiers.
//
// A caller writes `caller`, `callee`, `count`, `flags`, `receiver`, the arguments and, when it
// constructs, `new_target` at frame_end. The functions here take such a half-made frame.
#pragma once

#include "runtime/feedback/cache.h"

// Makes a script function's frame the Vm's innermost, ready for its first instruction. If it throws,
// the frame is gone again.
Value frame_enter_slowly(Vm *vm, Frame *frame);

ALWAYS_INLINE void frame_fill(Vm *vm, Frame *frame, Code *code, uint32_t variables_end)
{
    Value *registers = frame_registers(frame);
    for (size_t index = REGISTER_FIRST_PARAMETER + MINIMUM(frame->count, code->parameter_count); index < variables_end;
         index++)
        registers[index] = VALUE_UNDEFINED;
    frame->code = code;
    frame->pc = code->instructions;
    frame->context = value_from_cell(((Function *)frame->callee)->context);
    vm->frame = frame;
}

// The usual case of frame_enter_slowly. False if this is not one, and nothing was done.
ALWAYS_INLINE bool frame_enter_quickly(Vm *vm, Frame *frame, Code *code)
{
    if (UNLIKELY((code->entry_work & ~ENTRY_MACHINE_CODE) | vm->interrupt_requested))
        return false;
    FeedbackVector *feedback = code->feedback;
    if (UNLIKELY(feedback->invocation_count + 1 >= feedback->attend_at ||
                 frame_registers(frame) + code->register_count > vm->stack_limit))
        return false;
    feedback->invocation_count++;
    frame_fill(vm, frame, code, code->variables_end);
    return true;
}

// Whether `new` can reuse the shape that it gave last time.
ALWAYS_INLINE bool function_has_instance_shape(const Function *function)
{
    return function->instance_shape &&
           function->object.slots[FUNCTION_PROTOTYPE_SLOT] == value_from_cell(function->instance_shape->prototype);
}

// The object that a base constructor starts with.
Value construct_receiver(Vm *vm, Value new_target);

// Runs a half-made frame to its end, whatever its callee, which must be fit for it.
Value frame_call(Vm *vm, Frame *frame);

// The same for a script's function of the current realm, with its `this` in place.
Value frame_call_script(Vm *vm, Frame *frame);

ALWAYS_INLINE Value frame_call_builtin(Vm *vm, Frame *frame, NativeCallback callback)
{
    frame->code = NULL;
    vm->frame = frame;
    Value result = callback(vm, frame);
    vm->frame = frame->caller;
    return result;
}

// After an exception at `frame->pc`: moves the frame to its handler, or returns false if it has none.
bool frame_catch(Vm *vm, Frame *frame);

// What the caller gets from a frame that ends with `result`, which may be VALUE_EXCEPTION. Asking
// again changes nothing.
Value frame_finish(Vm *vm, Frame *frame, Value result);

// For interpreter_run: the probe at `pc`, if there is one, has run already.
#define OUTCOME_PROBED VALUE_NULL

// Runs the innermost frame from its `pc`, or first throws there if `outcome` is VALUE_EXCEPTION. It
// returns when a frame with FRAME_FROM_C has, and that frame is gone.
Value interpreter_run(Vm *vm, Value outcome);
