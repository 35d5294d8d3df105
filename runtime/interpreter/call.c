#include "runtime/interpreter/call.h"

#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/jit/jit.h"
#include "runtime/object/arguments.h"
#include "runtime/object/error.h"
#include "runtime/syntax/scope.h"

static Value compile_and_check(Vm *vm, Frame *frame, Code *code)
{
    if (!code->instructions)
        TRY(compile_function(vm, code));
    return frame_registers(frame) + code->register_count > vm->stack_limit ? throw_stack_overflow(vm) : VALUE_UNDEFINED;
}

// Until it is filled, the frame stands on the stack as a built-in's does, so that its arguments are roots.
static Value enter(Vm *vm, Frame *frame, Code *code)
{
    frame->code = NULL;
    vm->frame = frame;
    TRY(compile_and_check(vm, frame, code));
    FeedbackVector *feedback = code->feedback;
    bool is_sampled = ++feedback->invocation_count >= feedback->sample_at && vm->hooks.call_sampled;
    if (feedback->invocation_count >= feedback->compile_at)
        jit_compile(vm, code, "it is called often");
    uint32_t extra_count = frame->count - MINIMUM(frame->count, code->parameter_count);
    const Value *all =
        is_sampled && extra_count ? value_array_from(vm, frame->arguments, frame->count)->items : frame->arguments;
    Object *arguments = NULL;
    if (code->arguments_register) {
        bool shows_callee = !code->is_strict && code->record->has_simple_parameters;
        arguments = arguments_new(vm, shows_callee ? frame->callee : NULL, frame->count, frame->arguments);
    }
    Array *rest =
        code->rest_register ? array_from_values(vm, frame->arguments + code->parameter_count, extra_count) : NULL;

    // A suspended frame is traced precisely, so none of its registers may hold something stale.
    frame_fill(vm, frame, code, code->coroutine_register ? code->register_count : code->variables_end);
    if (arguments)
        frame_registers(frame)[code->arguments_register] = value_from_cell(arguments);
    if (rest)
        frame_registers(frame)[code->rest_register] = value_from_cell(rest);
    if (is_sampled)
        vm->hooks.call_sampled(vm, frame, all);
    return vm_poll(vm);
}

Value frame_enter_slowly(Vm *vm, Frame *frame)
{
    Value outcome = enter(vm, frame, ((Function *)frame->callee)->code);
    if (value_is_exception(outcome))
        vm->frame = frame->code ? (frame_finish(vm, frame, outcome), frame->caller) : frame->caller;
    return outcome;
}

Value construct_receiver(Vm *vm, Value new_target)
{
    Function *function = value_is_function(new_target) ? value_as_function(new_target) : NULL;
    if (function && function_has_instance_shape(function))
        return value_from_cell(ordinary_object_new(vm, function->instance_shape, function->code->instance_slots));
    Value receiver = TRY(object_from_constructor(vm, &ordinary_class, new_target, INTRINSIC_OBJECT_PROTOTYPE));
    if (function && shape_find(function->object.shape, KEY(vm, "prototype")) == FUNCTION_PROTOTYPE_SLOT)
        function->instance_shape = value_as_object(receiver)->shape;
    return receiver;
}

ALWAYS_INLINE Value call_script_function(Vm *vm, Frame *frame, Code *code)
{
    frame->flags |= FRAME_FROM_C;
    if (!frame_enter_quickly(vm, frame, code))
        TRY(frame_enter_slowly(vm, frame));
    if (!(code->entry_work & ENTRY_MACHINE_CODE) || vm->hooks.before_call)
        return interpreter_run(vm, VALUE_UNDEFINED);
    Value result = jit_run(vm, frame);
    if (frame->flags != FRAME_FROM_C)
        result = frame_finish(vm, frame, result);
    vm->frame = frame->caller;
    return result;
}

Value frame_call_script(Vm *vm, Frame *frame)
{
    return call_script_function(vm, frame, ((Function *)frame->callee)->code);
}

// Gives the frame its `this`. It stands on the stack meanwhile, since a getter may run.
static Value prepare_construction(Vm *vm, const Call *call)
{
    return construct_receiver(vm, call->new_target);
}

static Value call_in_current_realm(Vm *vm, Frame *frame)
{
    Object *callee = frame->callee;
    if (callee->cell.kind == CELL_NATIVE_FUNCTION)
        return frame_call_builtin(vm, frame, ((NativeFunction *)callee)->callback);
    if (callee->cell.kind != CELL_FUNCTION)
        return frame_call_builtin(vm, frame, object_class(callee)->call);
    Code *code = ((Function *)callee)->code;
    if (frame->flags & FRAME_CONSTRUCT)
        frame->receiver =
            code->is_derived_constructor ? VALUE_EMPTY : TRY(frame_call_builtin(vm, frame, prepare_construction));
    return frame_call_script(vm, frame);
}

static Value ask_debugger(Vm *vm, const Call *call)
{
    return vm->hooks.before_call(vm, call->callee, call->receiver);
}

Value frame_call(Vm *vm, Frame *frame)
{
    if (UNLIKELY(frame->arguments + frame->count > vm->stack_limit || stack_is_exhausted(vm->c_stack_limit)))
        return throw_stack_overflow(vm);
    if (!(frame->flags & FRAME_CONSTRUCT))
        frame->new_target = VALUE_UNDEFINED;
    if (UNLIKELY(vm->hooks.before_call))
        TRY(frame_call_builtin(vm, frame, ask_debugger));
    const Object *callee = frame->callee;
    Realm *outer = vm->realm;
    if (callee->cell.kind == CELL_FUNCTION)
        vm->realm = ((const Function *)callee)->code->realm;
    else if (callee->cell.kind == CELL_NATIVE_FUNCTION)
        vm->realm = ((const NativeFunction *)callee)->realm;
    Value result = call_in_current_realm(vm, frame);
    vm->realm = outer;
    return result;
}

// NULL if the arguments do not fit.
ALWAYS_INLINE Frame *push_frame(Vm *vm, Value callee, Value receiver, uint32_t count, const Value *arguments)
{
    Frame *frame = frame_end(vm->frame);
    if (UNLIKELY(frame->arguments + count > vm->stack_limit))
        return NULL;
    frame->caller = vm->frame;
    frame->callee = value_as_object(callee);
    frame->count = count;
    frame->flags = 0;
    frame->receiver = receiver;
    for (uint32_t index = 0; index < count; index++)
        frame->arguments[index] = arguments[index];
    return frame;
}

Value vm_call(Vm *vm, Value callee, Value receiver, uint32_t count, const Value *arguments)
{
    if (UNLIKELY(!value_is_callable(callee)))
        return throw_not_a_function(vm, callee);
    Frame *frame = push_frame(vm, callee, receiver, count, arguments);
    if (UNLIKELY(!frame || stack_is_exhausted(vm->c_stack_limit)))
        return throw_stack_overflow(vm);
    Code *code = value_is_function(callee) ? value_as_function(callee)->code : NULL;
    if (LIKELY(code && code->realm == vm->realm && !vm->hooks.before_call))
        return call_script_function(vm, frame, code);
    return frame_call(vm, frame);
}

Value vm_construct(Vm *vm, Value callee, Value new_target, uint32_t count, const Value *arguments)
{
    if (!value_is_constructor(callee))
        return throw_not_a_constructor(vm, callee);
    Frame *frame = push_frame(vm, callee, VALUE_UNDEFINED, count, arguments);
    if (!frame)
        return throw_stack_overflow(vm);
    frame->flags = FRAME_CONSTRUCT;
    frame->new_target = new_target;
    return frame_call(vm, frame);
}

static void note_exception(Vm *vm, Frame *frame)
{
    vm->exception_was_seen = true;
    vm->exception_location = current_source_location(vm);
    if (!vm->hooks.exception_thrown)
        return;
    // The debugger may pause here and evaluate things that throw.
    Value exception = vm->exception;
    SourceLocation location = vm->exception_location;
    vm->hooks.exception_thrown(vm, frame);
    if (!vm->is_terminating)
        vm->exception = exception;
    vm->exception_location = location;
    vm->exception_was_seen = true;
}

bool frame_catch(Vm *vm, Frame *frame)
{
    if (!vm->exception_was_seen && !vm->is_terminating)
        note_exception(vm, frame);
    const Code *code = frame->code;
    uint32_t instruction = (uint32_t)(frame->pc - code->instructions);
    VECTOR_FOR_EACH (handler, &code->handlers) {
        if (!vm->is_terminating && handler->start <= instruction && instruction < handler->end) {
            frame_registers(frame)[handler->exception_register] = vm_take_exception(vm);
            frame->pc = code->instructions + handler->target;
            return true;
        }
    }
    // The profiler hears of every throw, because machine code does not keep a flag that is set after entry.
    if (vm->hooks.frame_left_for_profiler)
        vm->hooks.frame_left_for_profiler(vm, frame, VALUE_EXCEPTION);
    return false;
}

Value frame_finish(Vm *vm, Frame *frame, Value result)
{
    if (frame->flags & FRAME_OBSERVED) {
        if (vm->hooks.frame_left_for_profiler)
            vm->hooks.frame_left_for_profiler(vm, frame, result);
        if (vm->hooks.frame_left_for_debugger)
            vm->hooks.frame_left_for_debugger(vm, frame, result);
    }
    bool is_async = frame->flags & FRAME_ASYNC;
    frame->flags &= ~(uint32_t)(FRAME_OBSERVED | FRAME_ASYNC);
    if (value_is_exception(result))
        return is_async && !vm->is_terminating ? coroutine_reject(vm, frame) : result;
    return (frame->flags & FRAME_CONSTRUCT) && !value_is_object(result) ? frame->receiver : result;
}
