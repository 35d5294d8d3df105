// ECMA-262 23.1.2.2 Array.fromAsync ( items [ , mapper [ , thisArg ] ] )
//
// The spec writes it as an async function. Here each stretch between two awaits is a C function, which
// is given what was awaited.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/library.h"
#include "runtime/interpreter/async/promise_capability.h"

typedef struct Gathering Gathering;
typedef Value (*Stretch)(Vm *vm, Gathering *gathering, Value awaited);

struct Gathering {
    Record record;
    Capability capability;
    Value mapper;
    Value mapper_receiver;
    Iteration items;      // Its `done` is false just while a throw must close it.
    ArrayLike array_like; // In place of `items`, if it has an object.
    Object *result;
    int64_t index;
    Value error; // While the iterator is being closed.
    Stretch resume;
};

static void gathering_trace(Vm *vm, void *cell)
{
    const Gathering *gathering = cell;
    const Value values[] = {gathering->capability.promise, gathering->mapper,     gathering->mapper_receiver,
                            gathering->items.iterator,     gathering->items.next, gathering->error};
    trace_values(vm, values, COUNT_OF(values));
    trace_cell(vm, gathering->array_like.object);
    trace_cell(vm, gathering->result);
}

static Value awaited_settled(Vm *vm, Value data, Value result, bool rejected);

static Value await(Vm *vm, Gathering *gathering, Value value, Stretch resume)
{
    Promise *promise = value_as_cell(TRY(promise_from_value(vm, value)));
    gathering->resume = resume;
    promise_when_settled(vm, promise, awaited_settled, value_from_cell(gathering));
    return VALUE_UNDEFINED;
}

static Value finish(Vm *vm, Gathering *gathering)
{
    TRY(array_like_set_length(vm, gathering->result, gathering->index));
    return capability_settle(vm, &gathering->capability, value_from_cell(gathering->result));
}

static Value fetch_item(Vm *vm, Gathering *gathering);

static Value store_item(Vm *vm, Gathering *gathering, Value item)
{
    TRY(element_create(vm, gathering->result, gathering->index++, item));
    return fetch_item(vm, gathering);
}

static Value map_item(Vm *vm, Gathering *gathering, Value item)
{
    if (value_is_undefined(gathering->mapper))
        return store_item(vm, gathering, item);
    Value mapped = TRY(vm_call(vm, gathering->mapper, gathering->mapper_receiver,
                               ARGUMENTS(item, value_from_integer(gathering->index))));
    return await(vm, gathering, mapped, store_item);
}

static Value read_step(Vm *vm, Gathering *gathering, Value step)
{
    if (!value_is_object(step))
        return throw_type_error(vm, "Iterator result %s is not an object", value_describe(vm, step));
    if (value_is_truthy(TRY(object_get(vm, value_as_object(step), KEY(vm, "done")))))
        return finish(vm, gathering);
    Value item = TRY(object_get(vm, value_as_object(step), KEY(vm, "value")));
    gathering->items.done = VALUE_FALSE;
    return map_item(vm, gathering, item);
}

static Value fetch_item(Vm *vm, Gathering *gathering)
{
    gathering->items.done = VALUE_TRUE;
    if (!gathering->array_like.object)
        return await(vm, gathering, TRY(vm_call(vm, gathering->items.next, gathering->items.iterator, NO_ARGUMENTS)),
                     read_step);
    if (gathering->index == gathering->array_like.length)
        return finish(vm, gathering);
    return await(vm, gathering, TRY(element_get(vm, gathering->array_like.object, gathering->index)), map_item);
}

static Value rethrow(Vm *vm, Gathering *gathering, Value awaited)
{
    return throw_value(vm, gathering->error);
}

// 7.4.13 AsyncIteratorClose, after a throw.
static Value close_items(Vm *vm, Gathering *gathering)
{
    gathering->items.done = VALUE_TRUE;
    Value method = TRY(value_get_method(vm, gathering->items.iterator, KEY(vm, "return")));
    if (value_is_undefined(method))
        return rethrow(vm, gathering, method);
    return await(vm, gathering, TRY(vm_call(vm, method, gathering->items.iterator, NO_ARGUMENTS)), rethrow);
}

// Deals with how a stretch ended. The first error is the one that counts.
static Value conclude(Vm *vm, Gathering *gathering, Value outcome)
{
    if (!value_is_exception(outcome) || vm_is_terminating(vm))
        return outcome;
    Value error = vm_take_exception(vm);
    if (gathering->error == VALUE_EMPTY)
        cell_store(vm, gathering, &gathering->error, error);
    if (gathering->items.done == VALUE_FALSE)
        return conclude(vm, gathering, close_items(vm, gathering));
    return capability_reject(vm, &gathering->capability, gathering->error);
}

static Value awaited_settled(Vm *vm, Value data, Value result, bool rejected)
{
    Gathering *gathering = value_as_cell(data);
    return conclude(vm, gathering, rejected ? throw_value(vm, result) : gathering->resume(vm, gathering, result));
}

static Value start_array_like(Vm *vm, Gathering *gathering, const Call *call)
{
    ArrayLike *source = &gathering->array_like;
    source->object = value_as_object(convert_to_object(vm, call->arguments[0]));
    source->length = value_as_integer(TRY(object_length(vm, source->object)));
    gathering->result =
        value_as_object(TRY(array_construct_result(vm, call->receiver, value_from_integer(source->length))));
    return fetch_item(vm, gathering);
}

static Value start(Vm *vm, Gathering *gathering, const Call *call)
{
    if (!value_is_undefined(gathering->mapper))
        TRY(require_callable(vm, gathering->mapper));
    Value items = call_argument(call, 0);
    Value method = TRY(value_get_method(vm, items, vm_symbol(vm, SYMBOL_ASYNC_ITERATOR)));
    bool is_sync = value_is_undefined(method);
    if (is_sync && value_is_undefined(method = TRY(value_get_method(vm, items, vm_symbol(vm, SYMBOL_ITERATOR)))))
        return start_array_like(vm, gathering, call);
    gathering->result = value_as_object(TRY(array_construct_result(vm, call->receiver, VALUE_EMPTY)));
    Iteration opened;
    TRY(iteration_open_with_method(vm, &opened, items, method));
    if (is_sync)
        TRY(iteration_open_direct(vm, &opened,
                                  async_from_sync_iterator_new(vm, value_as_object(opened.iterator), opened.next)));
    gathering->items = opened;
    return fetch_item(vm, gathering);
}

static Value array_from_async(Vm *vm, const Call *call)
{
    static const CellHooks hooks = {.trace = gathering_trace};
    Gathering *gathering = record_new(vm, &hooks, sizeof *gathering);
    TRY(capability_new(vm, value_from_cell(vm_intrinsic(vm, INTRINSIC_PROMISE)), &gathering->capability));
    gathering->mapper = call_argument(call, 1);
    gathering->mapper_receiver = call_argument(call, 2);
    TRY(conclude(vm, gathering, start(vm, gathering, call)));
    return gathering->capability.promise;
}

void array_from_async_install(Vm *vm)
{
    static const Builtin statics[] = {BUILTIN_METHOD("fromAsync", array_from_async, 1), BUILTIN_END};
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_ARRAY), statics);
}
