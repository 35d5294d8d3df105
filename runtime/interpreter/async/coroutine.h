// coroutine.h: functions that suspend: generators, async functions and async generators.
//
// Suspending copies the frame into the Coroutine, and returns to whoever ran it last. Resuming copies
// it back to the top of the stack and runs it from C.
//
// YIELD and AWAIT do only that. The rest of the spec's steps are bytecode around them: throwing or
// returning for a ResumeMode, yield*, and an async generator's awaits before a yield, of a returned
// value, and after RESUME_RETURN.
#pragma once

#include "runtime/interpreter/async/promise.h"
#include "runtime/object/function.h"

typedef enum { RESUME_NEXT, RESUME_THROW, RESUME_RETURN } ResumeMode;

typedef enum {
    COROUTINE_NOT_STARTED,
    COROUTINE_YIELDED,
    COROUTINE_RUNNING,
    COROUTINE_AWAITING,
    COROUTINE_FINISHED,
} CoroutineState;

// A generator object, or the hidden state of a call to an async function.
typedef struct {
    Object object;
    CoroutineState state;
    bool yielded_result_object; // The last YIELD's operand.
    Function *function;
    Promise *promise;                   // An async function's result.
    struct AsyncRequest *first_request; // An async generator's queue.
    struct AsyncRequest *last_request;
    uint32_t resume_at; // The instruction that suspended it.
    uint32_t argument_count;
    ValueArray *registers;
} Coroutine;

extern const ObjectClass generator_class;
extern const ObjectClass async_generator_class;
extern const ObjectClass async_function_class;

// The methods of the two prototypes. call_variant is the ResumeMode.
Value generator_next(Vm *vm, const Call *call);
Value generator_resume(Vm *vm, const Call *call);
Value async_generator_resume(Vm *vm, const Call *call);

// Runs a suspended frame until it suspends again or ends, and gives what it returned.
Value coroutine_resume(Vm *vm, Coroutine *coroutine, ResumeMode mode, Value value);
void coroutine_finish(Coroutine *coroutine);

// After an async generator's frame has stopped with `outcome`: answers requests until it must wait.
Value async_generator_continue(Vm *vm, Coroutine *generator, Value outcome);

// The instructions, for both tiers. Each returns what the frame returns.
Value coroutine_start(Vm *vm, Frame *frame); // But VALUE_EMPTY if the frame runs on.
Value coroutine_yield(Vm *vm, Frame *frame, Value value, bool is_result_object);
Value coroutine_await(Vm *vm, Frame *frame, Value value);
Value coroutine_return(Vm *vm, Frame *frame, Value value);
Value coroutine_reject(Vm *vm, Frame *frame); // Takes the exception that is leaving a FRAME_ASYNC.
