// ECMA-262 25.4 The Atomics Object.
#include "runtime/builtins/binary/atomics.h"

#include <time.h>

#include "runtime/builtins/binary/view.h"
#include "runtime/builtins/binary/waiter_list.h"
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

// On failure `*seen` becomes what the element holds.
static bool compare_and_swap(void *address, unsigned shift, uint64_t *seen, uint64_t bits)
{
    uint64_t expected = *seen;
    switch (shift) {
    case 0:
        *seen = __sync_val_compare_and_swap((uint8_t *)address, (uint8_t)expected, (uint8_t)bits);
        break;
    case 1:
        *seen = __sync_val_compare_and_swap((uint16_t *)address, (uint16_t)expected, (uint16_t)bits);
        break;
    case 2:
        *seen = __sync_val_compare_and_swap((uint32_t *)address, (uint32_t)expected, (uint32_t)bits);
        break;
    default:
        *seen = __sync_val_compare_and_swap((uint64_t *)address, expected, bits);
    }
    return *seen == expected;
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

    void *address = element_address(array, index);
    unsigned shift = element_shift(array->type);
    uint64_t old = operation == COMPARE_EXCHANGE ? element_truncate(array->type, expected) : element_load(array, index);
    __atomic_thread_fence(__ATOMIC_ACQUIRE); // Every write below is a full barrier, so a load needs no more.
    if (operation == COMPARE_EXCHANGE)
        compare_and_swap(address, shift, &old, bits);
    else if (operation != LOAD)
        while (!compare_and_swap(address, shift, &old, combine(operation, old, bits)))
            continue;
    return operation == STORE ? operand : element_decode(vm, array->type, old);
}

typedef struct Waiting Waiting;

typedef struct {
    Waiter waiter;
    Waiting *waiting;
    ArrayBuffer *buffer; // Keeps the address from being used again.
    Promise *promise;
} AsyncWaiter;

struct Waiting {
    VECTOR(AsyncWaiter *) waiters; // Oldest first.
    Value timer;
    void (*wake)(void *data);
    void *wake_data;
};

static void waiting_trace(Vm *vm, void *state)
{
    Waiting *waiting = state;
    trace_value(vm, waiting->timer);
    VECTOR_FOR_EACH (waiter, &waiting->waiters) {
        trace_cell(vm, (*waiter)->buffer);
        trace_cell(vm, (*waiter)->promise);
    }
}

static void waiting_destroy(Vm *vm, void *state)
{
    Waiting *waiting = state;
    VECTOR_FOR_EACH (waiter, &waiting->waiters) {
        waiter_list_remove(&(*waiter)->waiter);
        free(*waiter);
    }
    VECTOR_FREE(&waiting->waiters);
}

static Waiting *waiting_of(Vm *vm)
{
    static const Extension extension = {sizeof(Waiting), .trace = waiting_trace, .destroy = waiting_destroy};
    return vm_extension(vm, &extension);
}

void atomics_set_timer(Vm *vm, Value timer)
{
    waiting_of(vm)->timer = timer;
}

void atomics_set_waker(Vm *vm, void (*wake)(void *data), void *data)
{
    waiting_of(vm)->wake = wake;
    waiting_of(vm)->wake_data = data;
}

void atomics_abandon_waits(Vm *vm)
{
    waiting_destroy(vm, waiting_of(vm));
}

// Resolves the waiters that have been notified, and the one whose promise is `expired`.
static void settle(Vm *vm, const Promise *expired)
{
    Waiting *waiting = waiting_of(vm);
    size_t kept = 0;
    // Resolving allocates, and the waiters are roots: so the vector is closed up only afterwards.
    VECTOR_FOR_EACH (each, &waiting->waiters) {
        AsyncWaiter *waiter = *each;
        if (waiter->promise != expired && !__atomic_load_n(&waiter->waiter.is_notified, __ATOMIC_ACQUIRE))
            continue;
        Value outcome = waiter_list_remove(&waiter->waiter) ? LITERAL(vm, "ok") : LITERAL(vm, "timed-out");
        promise_resolve(vm, waiter->promise, outcome); // With a string, this runs no script.
        waiter->promise = NULL;
    }
    VECTOR_FOR_EACH (each, &waiting->waiters) {
        if ((*each)->promise)
            waiting->waiters.items[kept++] = *each;
        else
            free(*each);
    }
    waiting->waiters.count = kept;
}

void atomics_settle_notified(Vm *vm)
{
    settle(vm, NULL);
}

static Value time_out(Vm *vm, const Call *call)
{
    settle(vm, value_as_cell(call_captures(call)[0]));
    return VALUE_UNDEFINED;
}

static void wake_host(Waiter *waiter)
{
    const Waiting *waiting = ((AsyncWaiter *)waiter)->waiting;
    if (waiting->wake)
        waiting->wake(waiting->wake_data);
}

static Value wait_asynchronously(Vm *vm, const TypedArray *array, size_t index, uint64_t expected, double milliseconds)
{
    static const Builtin row = BUILTIN_METHOD("", time_out, 0);
    Waiting *waiting = waiting_of(vm);
    if (isfinite(milliseconds) && waiting->timer == VALUE_EMPTY)
        return throw_type_error(vm, "Atomics.waitAsync cannot time out, because this host has no timers");
    Value promise = value_from_cell(promise_new(vm));
    AsyncWaiter *waiter = NEW(AsyncWaiter);
    *waiter = (AsyncWaiter){{element_address(array, index), wake_host}, waiting, array->buffer, value_as_cell(promise)};
    if (!waiter_list_add(&waiter->waiter, 1U << element_shift(array->type), expected)) {
        free(waiter);
        return LITERAL(vm, "not-equal");
    }
    VECTOR_PUSH(&waiting->waiters, waiter);
    if (isfinite(milliseconds)) {
        Value callback = value_from_cell(native_function_new(vm, &row, 1, &promise));
        TRY(vm_call(vm, waiting->timer, VALUE_UNDEFINED, ARGUMENTS(callback, value_from_number(milliseconds))));
    }
    return promise;
}

static double monotonic_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// In short naps, so that the debugger, signals and a worker's parent are still heard.
static Value wait_here(Vm *vm, const TypedArray *array, size_t index, uint64_t expected, double milliseconds)
{
    BlockingWaiter blocking = blocking_waiter(element_address(array, index));
    if (!waiter_list_add(&blocking.waiter, 1U << element_shift(array->type), expected))
        return LITERAL(vm, "not-equal");
    Value interruption = VALUE_UNDEFINED;
    double end = monotonic_milliseconds() + milliseconds;
    for (double left = milliseconds; left > 0; left = end - monotonic_milliseconds()) {
        if (blocking_waiter_sleep(&blocking, MINIMUM(left, 10)) || value_is_exception(interruption = vm_poll(vm)))
            break;
    }
    bool is_notified = waiter_list_remove(&blocking.waiter);
    TRY(interruption);
    return is_notified ? LITERAL(vm, "ok") : LITERAL(vm, "timed-out");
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
    bool is_async = call_variant(call) && timeout > 0;
    Value outcome = TRY((is_async ? wait_asynchronously : wait_here)(vm, array, index, expected, timeout));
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
    int64_t count = array->buffer->is_shared ? waiter_list_notify(element_address(array, index), limit) : 0;
    if (count)
        atomics_settle_notified(vm);
    return value_from_integer(count);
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
