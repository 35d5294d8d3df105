#include "runtime/interpreter/async/async_context.h"

static void trace_context(Vm *vm, void *cell)
{
    const TracedContext *context = cell;
    trace_value(vm, context->value);
    trace_cell(vm, context->trace);
}

static const ObjectClass traced_context_class = {"Object", sizeof(TracedContext), .hooks = {.trace = trace_context}};

Value traced_context_new(Vm *vm, Value value, struct CallTrace *trace)
{
    TracedContext *context = object_new_of_class(vm, &traced_context_class, NULL);
    context->value = value;
    context->trace = trace;
    return value_from_cell(context);
}

TracedContext *value_as_traced_context(Value value)
{
    return value == VALUE_EMPTY ? NULL : value_as_instance(value, &traced_context_class);
}

Value async_context_value(const Vm *vm)
{
    const TracedContext *traced = value_as_traced_context(vm->async_context);
    return value_or_undefined(traced ? traced->value : vm->async_context);
}
