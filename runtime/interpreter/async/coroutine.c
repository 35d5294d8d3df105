// Suspending and resuming frames; generators and async functions on top of that.
#include "runtime/interpreter/async/coroutine.h"

#include "runtime/bytecode/probe.h"
#include "runtime/interpreter/async/async_trace.h"
#include "runtime/interpreter/async/promise_events.h"
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/iteration.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

static Coroutine *coroutine_of(Frame *frame)
{
    return value_as_cell(frame_registers(frame)[frame->code->coroutine_register]);
}

static void suspend(Vm *vm, Frame *frame, CoroutineState state)
{
    Coroutine *coroutine = coroutine_of(frame);
    uint32_t count = frame->code->register_count;
    if (!coroutine->registers) {
        ValueArray *registers = value_array_new(vm, count);
        CELL_SET(vm, coroutine, registers, registers);
    }
    memcpy(coroutine->registers->items, frame_registers(frame), count * sizeof(Value));
    cell_barrier(vm, coroutine->registers);
    coroutine->resume_at = (uint32_t)(frame->pc - frame->code->instructions);
    coroutine->state = state;
}

void coroutine_finish(Coroutine *coroutine)
{
    coroutine->state = COROUTINE_FINISHED;
    coroutine->registers = NULL;
}

// Completes the instruction that suspended the frame.
static Value deliver(Vm *vm, Frame *frame, ResumeMode mode, Value value)
{
    const Instruction *pc = frame->pc;
    Opcode opcode = opcode_at(frame->code, pc);
    if (opcode == OP_AWAIT && mode == RESUME_THROW)
        return throw_value(vm, value);
    if (opcode != OP_COROUTINE_START)
        frame_registers(frame)[pc[1]] = value;
    if (opcode == OP_YIELD)
        frame_registers(frame)[pc[2]] = value_from_int(mode);
    frame->pc += opcode_info[opcode].length;
    return VALUE_UNDEFINED;
}

Value coroutine_resume(Vm *vm, Coroutine *coroutine, ResumeMode mode, Value value)
{
    Code *code = coroutine->function->code;
    Frame *frame = frame_end(vm->frame);
    if (frame_registers(frame) + code->register_count > vm->stack_limit || stack_is_exhausted(vm->c_stack_limit))
        return throw_stack_overflow(vm);
    *frame = (Frame){vm->frame,
                     code,
                     &coroutine->function->object,
                     code->instructions + coroutine->resume_at,
                     coroutine->argument_count,
                     FRAME_FROM_C | (coroutine->promise ? FRAME_ASYNC : 0),
                     VALUE_UNDEFINED};
    memcpy(frame_registers(frame), coroutine->registers->items, code->register_count * sizeof(Value));
    coroutine->state = COROUTINE_RUNNING;
    Realm *outer = vm->realm;
    vm->realm = code->realm;
    vm->frame = frame;
    Value result = interpreter_run(vm, deliver(vm, frame, mode, value));
    vm->realm = outer;
    if (value_is_exception(result))
        coroutine_finish(coroutine);
    return result;
}

Value coroutine_start(Vm *vm, Frame *frame)
{
    const Code *code = frame->code;
    Coroutine *coroutine = NULL;
    if (code->is_generator) {
        const ObjectClass *class = code->is_async ? &async_generator_class : &generator_class;
        Value prototype = TRY(cache_load(vm, NULL, value_from_cell(frame->callee), KEY(vm, "prototype")));
        Object *usual =
            vm_intrinsic(vm, code->is_async ? INTRINSIC_ASYNC_GENERATOR_PROTOTYPE : INTRINSIC_GENERATOR_PROTOTYPE);
        coroutine = object_new_of_class(vm, class, value_is_object(prototype) ? value_as_object(prototype) : usual);
    } else {
        coroutine = object_new_of_class(vm, &async_function_class, NULL);
        Promise *promise = promise_new(vm);
        CELL_SET(vm, coroutine, promise, promise);
        coroutine->state = COROUTINE_RUNNING;
        frame->flags |= FRAME_ASYNC;
    }
    coroutine->function = (Function *)frame->callee;
    coroutine->argument_count = frame->count;
    frame_registers(frame)[code->coroutine_register] = value_from_cell(coroutine);
    if (!code->is_generator)
        return VALUE_EMPTY;
    suspend(vm, frame, COROUTINE_NOT_STARTED);
    return value_from_cell(coroutine);
}

Value coroutine_yield(Vm *vm, Frame *frame, Value value, bool is_result_object)
{
    suspend(vm, frame, COROUTINE_YIELDED);
    coroutine_of(frame)->yielded_result_object = is_result_object;
    return value;
}

static Value resume_after_await(Vm *vm, Value data, Value result, bool rejected)
{
    Coroutine *coroutine = value_as_cell(data);
    Value outcome = coroutine_resume(vm, coroutine, rejected ? RESUME_THROW : RESUME_NEXT, result);
    return coroutine->promise ? outcome : async_generator_continue(vm, coroutine, outcome);
}

Coroutine *job_resumed_coroutine(const Job *job)
{
    return job->source && job->promise_callback == resume_after_await ? value_as_cell(job->values[0]) : NULL;
}

Value coroutine_await(Vm *vm, Frame *frame, Value value)
{
    Coroutine *coroutine = coroutine_of(frame);
    Promise *awaited = NULL;
    if (value_as_instance(value, &promise_class)) {
        awaited = value_as_cell(TRY(promise_from_value(vm, value)));
    } else {
        awaited = promise_new_child(vm, coroutine->promise);
        TRY(promise_resolve(vm, awaited, value));
    }
    suspend(vm, frame, COROUTINE_AWAITING);
    promise_when_settled(vm, awaited, resume_after_await, value_from_cell(coroutine));
    return value_from_cell_or_null(coroutine->promise);
}

Value coroutine_return(Vm *vm, Frame *frame, Value value)
{
    Coroutine *coroutine = coroutine_of(frame);
    coroutine_finish(coroutine);
    if (!coroutine->promise)
        return value;
    TRY(promise_resolve(vm, coroutine->promise, value));
    return value_from_cell(coroutine->promise);
}

Value coroutine_reject(Vm *vm, Frame *frame)
{
    Coroutine *coroutine = coroutine_of(frame);
    coroutine_finish(coroutine);
    promise_reject(vm, coroutine->promise, vm_take_exception(vm));
    return value_from_cell(coroutine->promise);
}

// ECMA-262 27.5.3.3 GeneratorResume and 27.5.3.4 GeneratorResumeAbrupt. The state says what the result is.
static Value advance_generator(Vm *vm, Coroutine *generator, ResumeMode mode, Value value)
{
    if (generator->state == COROUTINE_RUNNING)
        return throw_type_error(vm, "Generator is already running");
    if (generator->state == COROUTINE_NOT_STARTED && mode != RESUME_NEXT)
        coroutine_finish(generator);
    if (generator->state != COROUTINE_FINISHED)
        return coroutine_resume(vm, generator, mode, value);
    return mode == RESUME_THROW ? throw_value(vm, value) : mode == RESUME_RETURN ? value : VALUE_UNDEFINED;
}

static Value resume_generator(Vm *vm, const Call *call, ResumeMode mode)
{
    Coroutine *generator = value_as_instance(call->receiver, &generator_class);
    if (!generator)
        return throw_type_error(vm, "%s method called on incompatible receiver %s",
                                ((NativeFunction *)call->callee)->builtin->name, value_describe(vm, call->receiver));
    Value result = TRY(advance_generator(vm, generator, mode, call_argument(call, 0)));
    bool done = generator->state == COROUTINE_FINISHED;
    return !done && generator->yielded_result_object ? result : value_from_cell(iterator_result_new(vm, result, done));
}

Value generator_next(Vm *vm, const Call *call)
{
    return resume_generator(vm, call, RESUME_NEXT);
}

Value generator_resume(Vm *vm, const Call *call)
{
    return resume_generator(vm, call, (ResumeMode)call_variant(call));
}

static Value generator_step(Vm *vm, Object *object)
{
    Coroutine *generator = (Coroutine *)object;
    Value result = TRY(advance_generator(vm, generator, RESUME_NEXT, VALUE_UNDEFINED));
    if (generator->state == COROUTINE_FINISHED)
        return VALUE_EMPTY;
    if (!generator->yielded_result_object)
        return result;
    if (value_is_truthy(TRY(cache_load(vm, NULL, result, KEY(vm, "done")))))
        return VALUE_EMPTY;
    return cache_load(vm, NULL, result, KEY(vm, "value"));
}

static void coroutine_trace(Vm *vm, void *cell)
{
    const Coroutine *coroutine = cell;
    trace_cell(vm, coroutine->function);
    trace_cell(vm, coroutine->promise);
    trace_cell(vm, coroutine->first_request);
    trace_cell(vm, coroutine->registers);
}

const ObjectClass generator_class = {"Generator", sizeof(Coroutine), .hooks = {coroutine_trace}, .next = generator_next,
                                     .step = generator_step};
const ObjectClass async_generator_class = {"AsyncGenerator", sizeof(Coroutine), .hooks = {coroutine_trace}};
const ObjectClass async_function_class = {"AsyncFunctionState", sizeof(Coroutine), .hooks = {coroutine_trace}};
