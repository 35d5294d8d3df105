// ECMA-262 25.4 The Atomics Object. There is one thread, so every access is atomic as it is; only
// a waitAsync can be notified, and a `wait` can only time out.
#include "runtime/builtins/binary/atomics.h"

#include <time.h>

#include "runtime/builtins/binary/view.h"
#include "runtime/builtins/library.h"
#include "runtime/interpreter/async/promise.h"

typedef enum { ANY_INTEGERS, WAITABLE, WAITABLE_AND_SHARED } Requirement;

// 25.4.3.3 ValidateAtomicAccessOnIntegerTypedArray: the index.
static Value validate_access(Vm *vm, const Call *call, Requirement requirement)
{
    Value value = call_argument(call, 0);
    const TypedArray *array = value_as_typed_array(value);
    if (array && typed_array_is_out_of_bounds(array))
        return throw_type_error(vm, "Cannot perform Atomics.%s on a detached ArrayBuffer", builtin_name(call));
    if (requirement != ANY_INTEGERS && (!array || (array->type != ELEMENT_INT32 && array->type != ELEMENT_BIGINT64)))
        return throw_type_error(vm, "%s is not an int32 or BigInt64 typed array.", value_describe(vm, value));
    if (!array || element_is_float(array->type) || array->type == ELEMENT_UINT8_CLAMPED)
        return throw_type_error(vm, "%s is not an integer typed array.", value_describe(vm, value));
    if (requirement == WAITABLE_AND_SHARED && !array->buffer->is_shared)
        return throw_type_error(vm, "%s is not a shared typed array.", value_describe(vm, value));
    int64_t length = (int64_t)typed_array_length(array);
    Value index = TRY(convert_to_index(vm, call_argument(call, 1), "Invalid atomic access index"));
    return value_as_integer(index) < length ? index : throw_range_error(vm, "Invalid atomic access index");
}

static Value convert_operand(Vm *vm, const TypedArray *array, Value value)
{
    if (element_is_bigint(array->type))
        return convert_to_bigint(vm, value);
    return value_from_number(value_as_number(TRY(convert_to_integer_or_infinity(vm, value))) + 0.0);
}

typedef enum { LOAD, STORE, EXCHANGE, COMPARE_EXCHANGE, ADD, SUBTRACT, AND, OR, XOR } Operation;

static uint64_t combine(Operation operation, uint64_t old, uint64_t operand)
{
    switch (operation) {
    case LOAD:
        return old;
    case ADD:
        return old + operand;
    case SUBTRACT:
        return old - operand;
    case AND:
        return old & operand;
    case OR:
        return old | operand;
    case XOR:
        return old ^ operand;
    default:
        return operand;
    }
}

// 25.4.3.17 AtomicReadModifyWrite, and load, store and compareExchange.
static Value atomics_access(Vm *vm, const Call *call)
{
    Operation operation = call_variant(call);
    size_t index = value_as_integer(TRY(validate_access(vm, call, ANY_INTEGERS)));
    TypedArray *array = value_as_cell(call->arguments[0]);
    Value operand = VALUE_UNDEFINED;
    uint64_t bits = 0, expected = 0;
    uint32_t operand_count = operation == COMPARE_EXCHANGE ? 2 : operation != LOAD;
    for (uint32_t number = 0; number < operand_count; number++) {
        operand = TRY(convert_operand(vm, array, call_argument(call, 2 + number)));
        expected = bits;
        bits = element_encode(array->type, operand);
    }
    TRY(typed_array_validate(vm, call, call->arguments[0]));
    if (index >= typed_array_length(array))
        return throw_range_error(vm, "Invalid atomic access index");

    uint64_t old = element_load(array, index);
    if (operation != COMPARE_EXCHANGE || old == element_truncate(array->type, expected))
        element_store(array, index, combine(operation, old, bits));
    return operation == STORE ? operand : element_decode(vm, array->type, old);
}

typedef struct {
    ArrayBuffer *buffer; // Keeps `address` from being used again.
    const uint8_t *address;
    Promise *promise;
} Waiter;

typedef struct {
    VECTOR(Waiter) waiters; // Oldest first.
    Value timer;
} Waiting;

static void waiting_trace(Vm *vm, void *state)
{
    Waiting *waiting = state;
    trace_value(vm, waiting->timer);
    VECTOR_FOR_EACH (waiter, &waiting->waiters) {
        trace_cell(vm, waiter->buffer);
        trace_cell(vm, waiter->promise);
    }
}

static void waiting_destroy(Vm *vm, void *state)
{
    VECTOR_FREE(&((Waiting *)state)->waiters);
}

static const Extension waiting_extension = {sizeof(Waiting), .trace = waiting_trace, .destroy = waiting_destroy};

void atomics_set_timer(Vm *vm, Value timer)
{
    ((Waiting *)vm_extension(vm, &waiting_extension))->timer = timer;
}

// Resolves the first `limit` waiters whose address or promise is `target`, and returns how many there were.
static int64_t wake(Vm *vm, const void *target, double limit, Value outcome)
{
    Waiting *waiting = vm_extension(vm, &waiting_extension);
    int64_t woken = 0;
    VECTOR_FOR_EACH (waiter, &waiting->waiters) {
        if ((waiter->address == target || waiter->promise == target) && (double)woken < limit) {
            promise_resolve(vm, waiter->promise, outcome); // With a string, this runs no script.
            woken++;
        } else {
            waiter[-woken] = *waiter;
        }
    }
    waiting->waiters.count -= woken;
    return woken;
}

static Value time_out(Vm *vm, const Call *call)
{
    wake(vm, value_as_cell(call_captures(call)[0]), 1, LITERAL(vm, "timed-out"));
    return VALUE_UNDEFINED;
}

static Value wait_asynchronously(Vm *vm, const TypedArray *array, size_t index, double milliseconds)
{
    static const Builtin row = BUILTIN_METHOD("", time_out, 0);
    Waiting *waiting = vm_extension(vm, &waiting_extension);
    Value promise = value_from_cell(promise_new(vm));
    if (isfinite(milliseconds)) {
        if (waiting->timer == VALUE_EMPTY)
            return throw_type_error(vm, "Atomics.waitAsync cannot time out, because this host has no timers");
        Value callback = value_from_cell(native_function_new(vm, &row, 1, &promise));
        TRY(vm_call(vm, waiting->timer, VALUE_UNDEFINED, ARGUMENTS(callback, value_from_number(milliseconds))));
    }
    VECTOR_PUSH(&waiting->waiters, (Waiter){array->buffer, element_address(array, index), value_as_cell(promise)});
    return promise;
}

static double monotonic_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// In short naps, so that the debugger and signals are still heard.
static Value sleep_for(Vm *vm, double milliseconds)
{
    double end = monotonic_milliseconds() + milliseconds;
    for (double left = milliseconds; left > 0; left = end - monotonic_milliseconds()) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(MINIMUM(left, 10) * 1e6)}, NULL);
        TRY(vm_poll(vm));
    }
    return LITERAL(vm, "timed-out");
}

// 25.4.3.14 DoWait. The variant is whether it is waitAsync.
static Value atomics_wait(Vm *vm, const Call *call)
{
    size_t index = value_as_integer(TRY(validate_access(vm, call, WAITABLE_AND_SHARED)));
    TypedArray *array = value_as_cell(call->arguments[0]);
    uint64_t expected = element_encode(array->type, TRY(convert_operand(vm, array, call_argument(call, 2))));
    double timeout = value_as_number(TRY(convert_to_number(vm, call_argument(call, 3))));
    if (isnan(timeout))
        timeout = INFINITY;
    Value outcome = LITERAL(vm, "not-equal");
    if (element_load(array, index) == expected)
        outcome = TRY(call_variant(call) && timeout > 0 ? wait_asynchronously(vm, array, index, timeout)
                                                        : sleep_for(vm, timeout));
    if (!call_variant(call))
        return outcome;
    Object *result = object_new(vm);
    object_put(vm, result, KEY(vm, "async"), value_from_bool(value_is_object(outcome)), ATTRIBUTES_DEFAULT);
    object_put(vm, result, KEY(vm, "value"), outcome, ATTRIBUTES_DEFAULT);
    return value_from_cell(result);
}

// 25.4.15 Atomics.notify ( typedArray, index, count )
static Value atomics_notify(Vm *vm, const Call *call)
{
    size_t index = value_as_integer(TRY(validate_access(vm, call, WAITABLE)));
    double limit = INFINITY;
    if (!value_is_undefined(call_argument(call, 2)))
        limit = value_as_number(TRY(convert_to_integer_or_infinity(vm, call->arguments[2])));
    const TypedArray *array = value_as_cell(call->arguments[0]);
    return value_from_integer(
        array->buffer->is_shared ? wake(vm, element_address(array, index), limit, LITERAL(vm, "ok")) : 0);
}

static Value atomics_is_lock_free(Vm *vm, const Call *call)
{
    double size = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    return value_from_bool(size == 1 || size == 2 || size == 4 || size == 8);
}

// A hint for a loop that waits on another thread, so there is nothing to do.
static Value atomics_pause(Vm *vm, const Call *call)
{
    return VALUE_UNDEFINED;
}

static const Builtin atomics_functions[] = {
    BUILTIN_METHOD("load", atomics_access, 2, .variant = LOAD),
    BUILTIN_METHOD("store", atomics_access, 3, .variant = STORE),
    BUILTIN_METHOD("add", atomics_access, 3, .variant = ADD),
    BUILTIN_METHOD("sub", atomics_access, 3, .variant = SUBTRACT),
    BUILTIN_METHOD("and", atomics_access, 3, .variant = AND),
    BUILTIN_METHOD("or", atomics_access, 3, .variant = OR),
    BUILTIN_METHOD("xor", atomics_access, 3, .variant = XOR),
    BUILTIN_METHOD("exchange", atomics_access, 3, .variant = EXCHANGE),
    BUILTIN_METHOD("compareExchange", atomics_access, 4, .variant = COMPARE_EXCHANGE),
    BUILTIN_METHOD("isLockFree", atomics_is_lock_free, 1),
    BUILTIN_METHOD("wait", atomics_wait, 4),
    BUILTIN_METHOD("waitAsync", atomics_wait, 4, .variant = true),
    BUILTIN_METHOD("notify", atomics_notify, 3),
    BUILTIN_METHOD("pause", atomics_pause, 0),
    BUILTIN_TO_STRING_TAG("Atomics"),
    BUILTIN_END,
};

void atomics_install(Vm *vm)
{
    builtin_namespace_install(vm, "Atomics", atomics_functions);
}
