// ECMA-262 27.2.4.1 to 27.2.4.5. The four differ only in which outcomes they gather, and which settle
// the result at once.
#include "runtime/builtins/promise/promise_combinators.h"

#include "runtime/interpreter/async/async_trace.h"
#include "runtime/interpreter/async/promise_capability.h"

typedef enum {
    GATHER_NOTHING = 0,   // race
    GATHER_FULFILLED = 1, // all
    GATHER_REJECTED = 2,  // any
    GATHER_BOTH = 3,      // allSettled
} Gather;

typedef struct {
    Record record;
    Capability capability;
    ValueList outcomes; // VALUE_EMPTY until that element has settled.
    uint32_t remaining;
    Gather gather;
} Gathering;

static void gathering_trace(Vm *vm, void *cell)
{
    Gathering *gathering = cell;
    trace_value(vm, gathering->capability.promise);
    trace_value(vm, gathering->capability.resolve);
    trace_value(vm, gathering->capability.reject);
    value_list_trace(vm, &gathering->outcomes);
}

// The array of outcomes, or for `any` the error that holds it.
static Value gathered(Vm *vm, const Gathering *gathering)
{
    Value array = value_from_cell(array_from_values(vm, gathering->outcomes.items, gathering->outcomes.count));
    if (gathering->gather != GATHER_REJECTED)
        return array;
    Object *error =
        error_new(vm, INTRINSIC_AGGREGATE_ERROR_PROTOTYPE, string_from_ascii(vm, "All promises were rejected"));
    object_put(vm, error, KEY(vm, "errors"), array, ATTRIBUTES_BUILTIN);
    return value_from_cell(error);
}

static Value settlement_new(Vm *vm, Value result, bool rejected)
{
    Object *object = object_new(vm);
    object_put(vm, object, KEY(vm, "status"), rejected ? LITERAL(vm, "rejected") : LITERAL(vm, "fulfilled"),
               ATTRIBUTES_DEFAULT);
    object_put(vm, object, rejected ? KEY(vm, "reason") : KEY(vm, "value"), result, ATTRIBUTES_DEFAULT);
    return value_from_cell(object);
}

// The resolve element and reject element functions. They capture the Gathering and an index.
static Value element_settled(Vm *vm, const Call *call)
{
    Gathering *gathering = value_as_cell(call_captures(call)[0]);
    uint32_t index = value_as_int(call_captures(call)[1]);
    if (gathering->outcomes.items[index] != VALUE_EMPTY)
        return VALUE_UNDEFINED;
    Value outcome = call_argument(call, 0);
    if (gathering->gather == GATHER_BOTH)
        outcome = settlement_new(vm, outcome, call_variant(call) == GATHER_REJECTED);
    value_list_set(vm, &gathering->outcomes, index, outcome);
    if (--gathering->remaining)
        return VALUE_UNDEFINED;
    Value settle = gathering->gather == GATHER_REJECTED ? gathering->capability.reject : gathering->capability.resolve;
    return vm_call(vm, settle, VALUE_UNDEFINED, ARGUMENTS(gathered(vm, gathering)));
}

Promise *promise_of_element_handler(Value handler, CallSite *site)
{
    static const char *const names[] = {
        [GATHER_FULFILLED] = "all", [GATHER_REJECTED] = "any", [GATHER_BOTH] = "allSettled"};
    if (!value_is_builtin(handler, element_settled))
        return NULL;
    const Value *captures = ((const NativeFunction *)value_as_cell(handler))->captures;
    const Gathering *gathering = value_as_cell(captures[0]);
    *site = (CallSite){.receiver = VALUE_UNDEFINED,
                       .offset = (uint32_t)value_as_int(captures[1]),
                       .is_async = true,
                       .combinator = names[gathering->gather]};
    return value_as_instance(gathering->capability.promise, &promise_class);
}

// The handler of the latest element for one of the two outcomes.
static Value element_handler(Vm *vm, Gathering *gathering, Gather outcome)
{
    static const Builtin fulfilled = BUILTIN_METHOD("", element_settled, 1, .variant = GATHER_FULFILLED);
    static const Builtin rejected = BUILTIN_METHOD("", element_settled, 1, .variant = GATHER_REJECTED);
    if (!(gathering->gather & outcome))
        return outcome == GATHER_FULFILLED ? gathering->capability.resolve : gathering->capability.reject;
    Value index = value_from_int((int32_t)gathering->outcomes.count - 1);
    return value_from_cell(native_function_new(vm, outcome == GATHER_FULFILLED ? &fulfilled : &rejected,
                                               ARGUMENTS(value_from_cell(gathering), index)));
}

static Value watch_element(Vm *vm, Gathering *gathering, Value constructor, Value resolve, Value element)
{
    enum { MAX_PROMISES = 1 << 24 };
    if (gathering->outcomes.count == MAX_PROMISES)
        return throw_range_error(vm, "Too many elements passed to a Promise combinator");
    value_list_push(vm, &gathering->outcomes, VALUE_EMPTY);
    cell_barrier(vm, gathering);
    Value promise = TRY(vm_call(vm, resolve, constructor, 1, &element));
    gathering->remaining++;
    return value_invoke(
        vm, promise, KEY(vm, "then"),
        ARGUMENTS(element_handler(vm, gathering, GATHER_FULFILLED), element_handler(vm, gathering, GATHER_REJECTED)));
}

static Value watch_all(Vm *vm, Gathering *gathering, Value constructor, Value iterable)
{
    Value resolve = TRY(value_get(vm, constructor, KEY(vm, "resolve")));
    if (!value_is_callable(resolve))
        return throw_type_error(vm, "Promise resolve or reject function is not callable");
    Iteration iteration;
    TRY(iteration_open(vm, &iteration, iterable));
    for (Value element; (element = TRY(iteration_step(vm, &iteration))) != VALUE_EMPTY;) {
        if (value_is_exception(watch_element(vm, gathering, constructor, resolve, element)))
            return iteration_close(vm, &iteration, VALUE_EXCEPTION);
    }
    if (gathering->gather == GATHER_NOTHING || --gathering->remaining)
        return VALUE_UNDEFINED;
    if (gathering->gather == GATHER_REJECTED)
        return throw_value(vm, gathered(vm, gathering));
    return capability_settle(vm, &gathering->capability, gathered(vm, gathering));
}

static Value promise_combine(Vm *vm, const Call *call)
{
    static const CellHooks hooks = {.trace = gathering_trace};
    if (!value_is_object(call->receiver))
        return throw_type_error(vm, "Promise.%s called on non-object", builtin_name(call));
    Capability capability;
    TRY(capability_new(vm, call->receiver, &capability));
    capability_expose(vm, &capability);
    Gathering *gathering = record_new(vm, &hooks, sizeof(Gathering));
    gathering->capability = capability;
    gathering->remaining = 1; // For the loop itself.
    gathering->gather = call_variant(call);
    if (value_is_exception(watch_all(vm, gathering, call->receiver, call_argument(call, 0))))
        return capability_settle(vm, &capability, VALUE_EXCEPTION);
    return capability.promise;
}

const Builtin promise_combinators[] = {
    BUILTIN_METHOD("all", promise_combine, 1, .variant = GATHER_FULFILLED),
    BUILTIN_METHOD("allSettled", promise_combine, 1, .variant = GATHER_BOTH),
    BUILTIN_METHOD("any", promise_combine, 1, .variant = GATHER_REJECTED),
    BUILTIN_METHOD("race", promise_combine, 1, .variant = GATHER_NOTHING),
    BUILTIN_END,
};
