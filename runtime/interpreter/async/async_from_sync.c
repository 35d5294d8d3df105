// ECMA-262 27.1.6 Async-from-Sync Iterator Objects: what `for await` makes of a plain iterator.
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/interpreter/async/promise_capability.h"

typedef struct {
    Object object;
    Value iterator;
    Value next;
} AsyncFromSync;

static void async_from_sync_trace(Vm *vm, void *cell)
{
    trace_value(vm, ((AsyncFromSync *)cell)->iterator);
    trace_value(vm, ((AsyncFromSync *)cell)->next);
}

static const ObjectClass async_from_sync_class = {"Async-from-Sync Iterator", sizeof(AsyncFromSync),
                                                  .hooks = {.trace = async_from_sync_trace}};

static Value close_iterator(Vm *vm, Value iterator, Value outcome)
{
    return iteration_close(vm, &(Iteration){iterator, VALUE_UNDEFINED, VALUE_FALSE}, outcome);
}

enum { WAIT_PROMISE, WAIT_DONE, WAIT_ITERATOR_TO_CLOSE };

static Value value_settled(Vm *vm, Value data, Value result, bool rejected)
{
    const Value *wait = ((ValueArray *)value_as_cell(data))->items;
    Capability capability = {wait[WAIT_PROMISE]};
    if (!rejected)
        return capability_settle(vm, &capability,
                                 value_from_cell(iterator_result_new(vm, result, wait[WAIT_DONE] == VALUE_TRUE)));
    if (value_is_undefined(wait[WAIT_ITERATOR_TO_CLOSE]))
        return capability_reject(vm, &capability, result);
    return capability_settle(vm, &capability,
                             close_iterator(vm, wait[WAIT_ITERATOR_TO_CLOSE], throw_value(vm, result)));
}

// 27.1.6.4 AsyncFromSyncIteratorContinuation. `to_close` is undefined if a rejection closes nothing.
static Value await_result(Vm *vm, Value promise, Value result, Value to_close)
{
    if (!value_is_object(result))
        return throw_type_error(vm, "Iterator result %s is not an object", value_describe(vm, result));
    bool done = value_is_truthy(TRY(value_get(vm, result, KEY(vm, "done"))));
    Value value = TRY(value_get(vm, result, KEY(vm, "value")));
    if (done)
        to_close = VALUE_UNDEFINED;
    Value awaited = promise_from_value(vm, value);
    if (value_is_exception(awaited))
        return value_is_undefined(to_close) ? awaited : close_iterator(vm, to_close, awaited);
    ValueArray *wait = value_array_from(vm, (Value[]){promise, value_from_bool(done), to_close}, 3);
    promise_when_settled(vm, value_as_cell(awaited), value_settled, value_from_cell(wait));
    return promise;
}

// Whatever this throws rejects `promise`.
static Value forward(Vm *vm, const Call *call, Value promise)
{
    AsyncFromSync *wrapper = value_as_cell(TRY(builtin_receiver(vm, call, &async_from_sync_class)));
    ResumeMode mode = call_variant(call);
    Value method = wrapper->next;
    if (mode != RESUME_NEXT) {
        method =
            TRY(value_get_method(vm, wrapper->iterator, mode == RESUME_RETURN ? KEY(vm, "return") : KEY(vm, "throw")));
        if (value_is_undefined(method) && mode == RESUME_RETURN)
            return promise_resolve(vm, value_as_cell(promise),
                                   value_from_cell(iterator_result_new(vm, call_argument(call, 0), true)));
        if (value_is_undefined(method)) {
            TRY(close_iterator(vm, wrapper->iterator, VALUE_UNDEFINED));
            return throw_type_error(vm, "The iterator does not provide a 'throw' method");
        }
    }
    Value result = TRY(vm_call(vm, method, wrapper->iterator, MINIMUM(call->count, 1), call->arguments));
    return await_result(vm, promise, result, mode == RESUME_RETURN ? VALUE_UNDEFINED : wrapper->iterator);
}

static Value async_from_sync_resume(Vm *vm, const Call *call)
{
    Capability capability = {value_from_cell(promise_new(vm))};
    Value outcome = forward(vm, call, capability.promise);
    return value_is_exception(outcome) ? capability_settle(vm, &capability, outcome) : capability.promise;
}

static const Builtin async_from_sync_methods[] = {
    BUILTIN_METHOD("next", async_from_sync_resume, 1, .variant = RESUME_NEXT),
    BUILTIN_METHOD("return", async_from_sync_resume, 1, .variant = RESUME_RETURN),
    BUILTIN_METHOD("throw", async_from_sync_resume, 1, .variant = RESUME_THROW),
    BUILTIN_END,
};

Object *async_from_sync_iterator_new(Vm *vm, Object *iterator, Value next)
{
    // No script can reach the prototype, so it is made on first use.
    Object *prototype = vm_intrinsic(vm, INTRINSIC_ASYNC_FROM_SYNC_ITERATOR_PROTOTYPE);
    if (!prototype)
        prototype = builtin_prototype_install(vm, INTRINSIC_ASYNC_FROM_SYNC_ITERATOR_PROTOTYPE,
                                              INTRINSIC_ASYNC_ITERATOR_PROTOTYPE, async_from_sync_methods);
    AsyncFromSync *wrapper = object_new_of_class(vm, &async_from_sync_class, prototype);
    wrapper->iterator = value_from_cell(iterator);
    wrapper->next = next;
    return &wrapper->object;
}
