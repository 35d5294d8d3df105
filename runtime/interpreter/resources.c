#include "runtime/interpreter/resources.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/error/error_builtins.h"
#include "runtime/interpreter/async/promise_capability.h"

typedef enum {
    RESOURCE_SYNC,
    RESOURCE_ASYNC,
    RESOURCE_SYNC_AS_ASYNC, // Under `await using`, with only a Symbol.dispose method.
} ResourceKind;

typedef struct Resource {
    Record record;
    struct Resource *earlier;
    Value method; // Undefined for `await using x = null`, which still costs one await.
    Value receiver;
    Value argument;
    ResourceKind kind;
} Resource;

struct Resources {
    Record record;
    Resource *latest;
    Value error; // VALUE_EMPTY while there is none.
    bool needs_await;
    bool has_awaited;
};

static void resource_trace(Vm *vm, void *cell)
{
    const Resource *resource = cell;
    trace_cell(vm, resource->earlier);
    trace_value(vm, resource->method);
    trace_value(vm, resource->receiver);
    trace_value(vm, resource->argument);
}

static void resources_trace(Vm *vm, void *cell)
{
    const Resources *resources = cell;
    trace_cell(vm, resources->latest);
    trace_value(vm, resources->error);
}

Resources *resources_new(Vm *vm)
{
    static const CellHooks hooks = {.trace = resources_trace};
    return record_new(vm, &hooks, sizeof(Resources));
}

static void push(Vm *vm, Resources *resources, Value method, Value receiver, Value argument, ResourceKind kind)
{
    static const CellHooks hooks = {.trace = resource_trace};
    Resource *resource = record_new(vm, &hooks, sizeof *resource);
    *resource = (Resource){resource->record, resources->latest, method, receiver, argument, kind};
    CELL_SET(vm, resources, latest, resource);
}

Value resources_add(Vm *vm, Resources *resources, Value value, bool is_async)
{
    if (value_is_nullish(value)) {
        if (is_async)
            push(vm, resources, VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_EMPTY, RESOURCE_ASYNC);
        return VALUE_UNDEFINED;
    }
    if (!value_is_object(value))
        return throw_type_error(vm, "An object is expected with `using` declarations");
    PropertyKey name = vm_symbol(vm, is_async ? SYMBOL_ASYNC_DISPOSE : SYMBOL_DISPOSE);
    ResourceKind kind = is_async ? RESOURCE_ASYNC : RESOURCE_SYNC;
    Value method = TRY(value_get_method(vm, value, name));
    if (is_async && value_is_undefined(method)) {
        method = TRY(value_get_method(vm, value, vm_symbol(vm, SYMBOL_DISPOSE)));
        kind = RESOURCE_SYNC_AS_ASYNC;
    }
    if (value_is_undefined(method))
        return throw_not_a_function(vm, name.bits);
    push(vm, resources, method, value, VALUE_EMPTY, kind);
    return VALUE_UNDEFINED;
}

void resources_add_callback(Vm *vm, Resources *resources, Value callback, Value argument, bool is_async)
{
    push(vm, resources, callback, VALUE_UNDEFINED, argument, is_async ? RESOURCE_ASYNC : RESOURCE_SYNC);
}

void resources_add_error(Vm *vm, Resources *resources, Value error)
{
    if (resources->error != VALUE_EMPTY)
        error = value_from_cell(suppressed_error_new(vm, error, resources->error));
    CELL_SET(vm, resources, error, error);
}

static Value dispose_of(Vm *vm, const Resource *resource)
{
    Value result =
        vm_call(vm, resource->method, resource->receiver, resource->argument != VALUE_EMPTY, &resource->argument);
    if (resource->kind != RESOURCE_SYNC_AS_ASYNC)
        return result;
    Capability capability = {value_from_cell(promise_new(vm))};
    return capability_settle(vm, &capability, value_is_exception(result) ? result : VALUE_UNDEFINED);
}

Value resources_dispose(Vm *vm, Resources *resources)
{
    for (;;) {
        const Resource *resource = resources->latest;
        if ((!resource || resource->kind == RESOURCE_SYNC) && resources->needs_await && !resources->has_awaited) {
            resources->needs_await = false;
            return VALUE_UNDEFINED;
        }
        if (!resource)
            return resources->error == VALUE_EMPTY ? VALUE_EMPTY : throw_value(vm, resources->error);
        CELL_SET(vm, resources, latest, resource->earlier);
        if (value_is_undefined(resource->method)) {
            resources->needs_await = true;
            continue;
        }
        Value result = dispose_of(vm, resource);
        if (value_is_exception(result)) {
            if (vm_is_terminating(vm))
                return result;
            resources_add_error(vm, resources, vm_take_exception(vm));
        } else if (resource->kind != RESOURCE_SYNC) {
            resources->has_awaited = true;
            return result;
        }
    }
}
