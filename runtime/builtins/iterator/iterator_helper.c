#include "runtime/builtins/iterator/iterator_helper.h"

IteratorHelper *iterator_helper_new(Vm *vm, HelperAdvance advance)
{
    IteratorHelper *helper =
        object_new_of_class(vm, &iterator_helper_class, vm_intrinsic(vm, INTRINSIC_ITERATOR_HELPER_PROTOTYPE));
    helper->advance = advance;
    return helper;
}

void iterator_helper_add_source(Vm *vm, IteratorHelper *helper, Iteration source)
{
    Value words[] = {source.iterator, source.next, source.done};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        value_list_push(vm, &helper->sources, words[index]);
        cell_barrier(vm, helper);
    }
}

Value iterator_helper_close(Vm *vm, IteratorHelper *helper, Value outcome)
{
    for (uint32_t index = iterator_helper_source_count(helper); index > 0; index--)
        outcome = iteration_close(vm, iterator_helper_source(helper, index - 1), outcome);
    helper->state = HELPER_DONE;
    helper->sources = helper->values = (ValueList){0};
    return outcome;
}

Value iteration_open_flattenable(Vm *vm, Iteration *iteration, Value value, bool accepts_strings)
{
    if (!value_is_object(value) && !(accepts_strings && value_is_string(value)))
        return throw_type_error(vm, "%s is not an iterable object", value_describe(vm, value));
    Value method = TRY(value_get_method(vm, value, vm_symbol(vm, SYMBOL_ITERATOR)));
    if (!value_is_undefined(method))
        return iteration_open_with_method(vm, iteration, value, method);
    if (!value_is_object(value))
        return throw_type_error(vm, "%s is not iterable", value_describe(vm, value));
    return iteration_open_direct(vm, iteration, value_as_object(value));
}

Value iteration_skip(Vm *vm, Iteration *iteration)
{
    TRY(vm_poll(vm));
    iteration->done = VALUE_TRUE;
    Value result = TRY(vm_call(vm, iteration->next, iteration->iterator, NO_ARGUMENTS));
    if (!value_is_object(result))
        return throw_type_error(vm, "Iterator result %s is not an object", value_describe(vm, result));
    if (value_is_truthy(TRY(object_get(vm, value_as_object(result), KEY(vm, "done")))))
        return VALUE_EMPTY;
    iteration->done = VALUE_FALSE;
    return result;
}

Value iteration_from_receiver(Vm *vm, const Call *call, Iteration *iteration)
{
    *iteration = (Iteration){call->receiver, VALUE_UNDEFINED, VALUE_FALSE};
    if (!value_is_object(call->receiver))
        return throw_type_error(vm, "Iterator.prototype.%s called on non-object", builtin_name(call));
    return call->receiver;
}

static Value require_idle(Vm *vm, const IteratorHelper *helper)
{
    return helper->state == HELPER_RUNNING ? throw_type_error(vm, "Generator is already running") : vm_check_stack(vm);
}

static Value helper_step(Vm *vm, Object *object)
{
    IteratorHelper *helper = (IteratorHelper *)object;
    TRY(require_idle(vm, helper));
    if (helper->state == HELPER_DONE)
        return VALUE_EMPTY;
    helper->state = HELPER_RUNNING;
    Value value = helper->advance(vm, helper);
    if (value == VALUE_EMPTY || value_is_exception(value))
        return value_is_exception(iterator_helper_close(vm, helper, value_or_undefined(value))) ? VALUE_EXCEPTION
                                                                                                : VALUE_EMPTY;
    helper->state = HELPER_SUSPENDED;
    return value;
}

// 27.1.2.1.1 %IteratorHelperPrototype%.next ( )
static Value helper_next(Vm *vm, const Call *call)
{
    Object *helper = value_as_object(TRY(builtin_receiver(vm, call, &iterator_helper_class)));
    return iterator_result_from_step(vm, helper_step(vm, helper));
}

// 27.1.2.1.2 %IteratorHelperPrototype%.return ( )
static Value helper_return(Vm *vm, const Call *call)
{
    IteratorHelper *helper = value_as_cell(TRY(builtin_receiver(vm, call, &iterator_helper_class)));
    TRY(require_idle(vm, helper));
    if (helper->state != HELPER_DONE) {
        helper->state = helper->state == HELPER_NEW ? HELPER_DONE : HELPER_RUNNING;
        TRY(iterator_helper_close(vm, helper, VALUE_UNDEFINED));
    }
    return iterator_result_from_step(vm, VALUE_EMPTY);
}

static void helper_trace(Vm *vm, void *cell)
{
    const IteratorHelper *helper = cell;
    value_list_trace(vm, &helper->sources);
    value_list_trace(vm, &helper->values);
    trace_value(vm, helper->operand);
}

const ObjectClass iterator_helper_class = {
    .name = "Iterator Helper",
    .size = sizeof(IteratorHelper),
    .hooks = {.trace = helper_trace},
    .next = helper_next,
    .step = helper_step,
};

const Builtin iterator_helper_methods[] = {
    BUILTIN_METHOD("next", helper_next, 0),
    BUILTIN_METHOD("return", helper_return, 0),
    BUILTIN_TO_STRING_TAG("Iterator Helper"),
    BUILTIN_END,
};
