#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/async/async_trace.h"
#include "runtime/interpreter/async/promise_capability.h"
#include "runtime/interpreter/async/promise_events.h"

static void promise_trace(Vm *vm, void *cell)
{
    Promise *promise = cell;
    trace_value(vm, promise->result);
    trace_cell(vm, promise->reactions);
}

const ObjectClass promise_class = {"Promise", sizeof(Promise), .hooks = {.trace = promise_trace}};

Promise *promise_new_child(Vm *vm, Promise *parent)
{
    Promise *promise = object_new_with_shape(vm, vm->realm->shapes[REALM_SHAPE_PROMISE], 0);
    promise->result = VALUE_UNDEFINED;
    promise_announce(vm, PROMISE_EVENT_CREATED, promise, parent);
    return promise;
}

Promise *promise_new(Vm *vm)
{
    return promise_new_child(vm, NULL);
}

typedef struct {
    RejectionTracker tracker;
    void *data;
} RejectionTracking;

static const Extension rejection_tracking = {sizeof(RejectionTracking)};

void promise_set_rejection_tracker(Vm *vm, RejectionTracker tracker, void *data)
{
    *(RejectionTracking *)vm_extension(vm, &rejection_tracking) = (RejectionTracking){tracker, data};
}

static void track_rejection(Vm *vm, Promise *promise, bool now_handled)
{
    RejectionTracking *tracking = vm_extension(vm, &rejection_tracking);
    if (tracking->tracker)
        tracking->tracker(vm, tracking->data, promise, now_handled);
}

// 27.2.1.4 FulfillPromise and 27.2.1.7 RejectPromise. The list has the newest reaction first.
static void settle(Vm *vm, Promise *promise, PromiseState state, Value result)
{
    Job *newest = promise->reactions;
    promise->state = state;
    promise->reactions = NULL;
    cell_store(vm, promise, &promise->result, result);

    Job *oldest = NULL;
    for (Job *job = newest, *older; job; job = older) {
        older = job->next;
        CELL_SET(vm, job, next, oldest);
        oldest = job;
    }
    if (oldest)
        job_queue_append(vm, oldest, newest);
}

void promise_reject(Vm *vm, Promise *promise, Value reason)
{
    promise_announce(vm, PROMISE_EVENT_RESOLVED, promise, NULL);
    settle(vm, promise, PROMISE_REJECTED, reason);
    if (!promise->is_handled)
        track_rejection(vm, promise, false);
}

static void add_reaction(Vm *vm, Promise *promise, Job *job)
{
    job->source = promise;
    if (promise->state == PROMISE_PENDING) {
        job->next = promise->reactions;
        CELL_SET(vm, promise, reactions, job);
    } else {
        job_queue_append(vm, job, job);
    }
    bool was_handled = promise->is_handled;
    promise->is_handled = true;
    if (promise->state == PROMISE_REJECTED && !was_handled)
        track_rejection(vm, promise, true);
}

static Value run_callback_reaction(Vm *vm, const Job *job)
{
    return job->promise_callback(vm, job->values[0], job->source->result, job->source->state == PROMISE_REJECTED);
}

void promise_when_settled(Vm *vm, Promise *promise, PromiseCallback callback, Value data)
{
    // A hook knows each job by a promise.
    Value subject =
        UNLIKELY(vm->hooks.promise_event) ? value_from_cell(promise_new_child(vm, promise)) : VALUE_UNDEFINED;
    Job *job = job_new(vm, "await", run_callback_reaction, data, subject, VALUE_UNDEFINED);
    job->promise_callback = callback;
    add_reaction(vm, promise, job);
}

// A capability as one value: the promise alone, or else a ValueArray.
static Value capability_pack(Vm *vm, const Capability *capability)
{
    if (capability->resolve == VALUE_EMPTY)
        return capability->promise;
    return value_from_cell(
        value_array_from(vm, (Value[]){capability->promise, capability->resolve, capability->reject}, 3));
}

static Capability capability_unpack(Value packed)
{
    if (value_is_object(packed))
        return (Capability){packed};
    const Value *items = ((ValueArray *)value_as_cell(packed))->items;
    return (Capability){items[0], items[1], items[2]};
}

// 27.2.2.1 NewPromiseReactionJob. The values are the two handlers and the derived capability.
static Value run_then_reaction(Vm *vm, const Job *job)
{
    bool rejected = job->source->state == PROMISE_REJECTED;
    Value handler = job->values[rejected];
    Value result = job->source->result;
    Capability derived = capability_unpack(job->values[2]);
    if (value_is_callable(handler))
        return capability_settle(vm, &derived, vm_call(vm, handler, VALUE_UNDEFINED, 1, &result));
    return rejected ? capability_reject(vm, &derived, result) : capability_settle(vm, &derived, result);
}

Promise *job_derived_promise(const Job *job)
{
    if (job->run != run_then_reaction)
        return NULL;
    return value_as_instance(capability_unpack(job->values[2]).promise, &promise_class);
}

Value promise_perform_then(Vm *vm, Promise *promise, Value on_fulfilled, Value on_rejected, const Capability *derived)
{
    add_reaction(
        vm, promise,
        job_new(vm, "Promise.then", run_then_reaction, on_fulfilled, on_rejected, capability_pack(vm, derived)));
    return derived->promise;
}

// 27.2.5.4 Promise.prototype.then ( onFulfilled, onRejected )
Value promise_then(Vm *vm, const Call *call)
{
    Promise *promise = value_as_cell(TRY(builtin_receiver(vm, call, &promise_class)));
    Value constructor = TRY(object_species_constructor(vm, &promise->object, vm_intrinsic(vm, INTRINSIC_PROMISE)));
    Capability derived;
    if (LIKELY(constructor == value_from_cell(vm_intrinsic(vm, INTRINSIC_PROMISE))))
        derived = (Capability){value_from_cell(promise_new_child(vm, promise))};
    else
        TRY(capability_new(vm, constructor, &derived));
    return promise_perform_then(vm, promise, call_argument(call, 0), call_argument(call, 1), &derived);
}

// 27.2.2.2 NewPromiseResolveThenableJob
static Value adopt_thenable(Vm *vm, Value promise, Value thenable, Value then)
{
    Capability capability = {promise};
    Promise *source = value_as_instance(thenable, &promise_class);
    if (source && value_is_builtin(then, promise_then) && !vm->hooks.promise_event) {
        // The same steps as the call, without the functions and the promise that nobody would see.
        Object *intrinsic = vm_intrinsic(vm, INTRINSIC_PROMISE);
        Value constructor = object_species_constructor(vm, &source->object, intrinsic);
        if (constructor == value_from_cell(intrinsic))
            return promise_perform_then(vm, source, VALUE_UNDEFINED, VALUE_UNDEFINED, &capability);
        Capability derived;
        if (value_is_exception(constructor) || value_is_exception(capability_new(vm, constructor, &derived)))
            return capability_settle(vm, &capability, VALUE_EXCEPTION);
        capability_expose(vm, &capability);
        return promise_perform_then(vm, source, capability.resolve, capability.reject, &derived);
    }
    capability_expose(vm, &capability);
    Value outcome = vm_call(vm, then, thenable, ARGUMENTS(capability.resolve, capability.reject));
    return value_is_exception(outcome) ? capability_settle(vm, &capability, outcome) : outcome;
}

Promise *job_subject(const Job *job)
{
    if (job->run == run_callback_reaction)
        return value_as_instance(job->values[1], &promise_class);
    if (!job->source && job->job_callback == adopt_thenable)
        return value_as_cell(job->values[0]);
    return job_derived_promise(job);
}

// 27.2.1.3.2 Promise Resolve Functions
Value promise_resolve(Vm *vm, Promise *promise, Value resolution)
{
    promise_announce(vm, PROMISE_EVENT_RESOLVED, promise, NULL);
    Value then = VALUE_UNDEFINED;
    if (resolution == value_from_cell(promise))
        then = throw_type_error(vm, "Chaining cycle detected for promise %s", value_describe(vm, resolution));
    else if (value_is_object(resolution))
        then = object_get(vm, value_as_object(resolution), KEY(vm, "then"));

    if (value_is_exception(then))
        TRY(capability_settle(vm, &(Capability){value_from_cell(promise)}, then));
    else if (value_is_callable(then))
        job_enqueue(vm, adopt_thenable, value_from_cell(promise), resolution, then);
    else
        settle(vm, promise, PROMISE_FULFILLED, resolution);
    return VALUE_UNDEFINED;
}

// The resolve function captures the promise until either of the pair is called. NULL after that.
static Promise *take_unresolved(Object *resolve_function)
{
    Value *capture = ((NativeFunction *)resolve_function)->captures;
    Promise *promise = value_is_undefined(*capture) ? NULL : value_as_cell(*capture);
    *capture = VALUE_UNDEFINED;
    return promise;
}

static Value resolve_function(Vm *vm, const Call *call)
{
    Promise *promise = take_unresolved(call->callee);
    return promise ? promise_resolve(vm, promise, call_argument(call, 0)) : VALUE_UNDEFINED;
}

Promise *promise_of_resolve_function(Value function)
{
    if (!value_is_builtin(function, resolve_function))
        return NULL;
    return value_as_instance(((const NativeFunction *)value_as_cell(function))->captures[0], &promise_class);
}

static Value reject_function(Vm *vm, const Call *call)
{
    Promise *promise = take_unresolved(value_as_object(call_captures(call)[0]));
    if (promise && vm->hooks.promise_rejected)
        vm->hooks.promise_rejected(vm, &promise->object, call_argument(call, 0));
    if (promise)
        promise_reject(vm, promise, call_argument(call, 0));
    return VALUE_UNDEFINED;
}

// 27.2.1.3 CreateResolvingFunctions
void capability_expose(Vm *vm, Capability *capability)
{
    static const Builtin resolve = BUILTIN_METHOD("", resolve_function, 1);
    static const Builtin reject = BUILTIN_METHOD("", reject_function, 1);
    if (capability->resolve != VALUE_EMPTY)
        return;
    capability->resolve = value_from_cell(native_function_new(vm, &resolve, 1, &capability->promise));
    capability->reject = value_from_cell(native_function_new(vm, &reject, 1, &capability->resolve));
}

static Value capability_executor(Vm *vm, const Call *call)
{
    Value *functions = call_captures(call);
    if (!value_is_undefined(functions[0]) || !value_is_undefined(functions[1]))
        return throw_type_error(vm, "Promise executor has already been invoked with non-undefined arguments");
    cell_store(vm, call->callee, &functions[0], call_argument(call, 0));
    cell_store(vm, call->callee, &functions[1], call_argument(call, 1));
    return VALUE_UNDEFINED;
}

// 27.2.1.5 NewPromiseCapability ( C )
Value capability_new(Vm *vm, Value constructor, Capability *capability)
{
    static const Builtin row = BUILTIN_METHOD("", capability_executor, 2);
    if (LIKELY(constructor == value_from_cell(vm_intrinsic(vm, INTRINSIC_PROMISE)))) {
        *capability = (Capability){value_from_cell(promise_new(vm))};
        return capability->promise;
    }
    if (!value_is_constructor(constructor))
        return throw_not_a_constructor(vm, constructor);
    Object *executor = native_function_new(vm, &row, ARGUMENTS(VALUE_UNDEFINED, VALUE_UNDEFINED));
    Value promise = TRY(vm_construct(vm, constructor, constructor, ARGUMENTS(value_from_cell(executor))));
    const Value *functions = ((NativeFunction *)executor)->captures;
    if (!value_is_callable(functions[0]) || !value_is_callable(functions[1]))
        return throw_type_error(vm, "Promise resolve or reject function is not callable");
    *capability = (Capability){promise, functions[0], functions[1]};
    return promise;
}

Value capability_reject(Vm *vm, const Capability *capability, Value reason)
{
    if (capability->reject == VALUE_EMPTY)
        promise_reject(vm, value_as_cell(capability->promise), reason);
    else
        TRY(vm_call(vm, capability->reject, VALUE_UNDEFINED, 1, &reason));
    return capability->promise;
}

Value capability_settle(Vm *vm, const Capability *capability, Value outcome)
{
    if (value_is_exception(outcome))
        return vm_is_terminating(vm) ? VALUE_EXCEPTION : capability_reject(vm, capability, vm_take_exception(vm));
    if (capability->resolve == VALUE_EMPTY)
        TRY(promise_resolve(vm, value_as_cell(capability->promise), outcome));
    else
        TRY(vm_call(vm, capability->resolve, VALUE_UNDEFINED, 1, &outcome));
    return capability->promise;
}

// 27.2.4.7.1 PromiseResolve ( C, x )
Value promise_from_value_with_constructor(Vm *vm, Value constructor, Value value)
{
    if (value_as_instance(value, &promise_class) &&
        TRY(object_get(vm, value_as_object(value), KEY(vm, "constructor"))) == constructor)
        return value;
    Capability capability;
    TRY(capability_new(vm, constructor, &capability));
    return capability_settle(vm, &capability, value);
}

Value promise_from_value(Vm *vm, Value value)
{
    return promise_from_value_with_constructor(vm, value_from_cell(vm_intrinsic(vm, INTRINSIC_PROMISE)), value);
}
