// ECMA-262 27.1.4: the methods of Iterator.prototype. Some adapt an iterator, and the others consume it.
#include "runtime/builtins/iterator/iterator_helper.h"

// Opens the receiver. `checked` is the outcome of checking the arguments, and a throw there closes it.
static Value open_receiver(Vm *vm, Iteration *receiver, Value checked)
{
    if (value_is_exception(checked))
        return iteration_close(vm, receiver, checked);
    TRY(iteration_open_direct(vm, receiver, value_as_object(receiver->iterator)));
    return checked;
}

// Returns the first argument, which must be a function.
static Value open_with_callback(Vm *vm, const Call *call, Iteration *receiver)
{
    TRY(iteration_from_receiver(vm, call, receiver));
    return open_receiver(vm, receiver, require_callable(vm, call_argument(call, 0)));
}

static IteratorHelper *helper_over(Vm *vm, Iteration source, HelperAdvance advance)
{
    IteratorHelper *helper = iterator_helper_new(vm, advance);
    iterator_helper_add_source(vm, helper, source);
    return helper;
}

static Value source_step(Vm *vm, IteratorHelper *helper)
{
    return iteration_step(vm, iterator_helper_source(helper, 0));
}

static Value call_operand(Vm *vm, IteratorHelper *helper, Value value)
{
    Value arguments[] = {value, value_from_integer(helper->count++)};
    return vm_call(vm, helper->operand, VALUE_UNDEFINED, 2, arguments);
}

static Value advance_map(Vm *vm, IteratorHelper *helper)
{
    Value value = TRY(source_step(vm, helper));
    return value == VALUE_EMPTY ? value : call_operand(vm, helper, value);
}

static Value advance_filter(Vm *vm, IteratorHelper *helper)
{
    for (;;) {
        Value value = TRY(source_step(vm, helper));
        if (value == VALUE_EMPTY || value_is_truthy(TRY(call_operand(vm, helper, value))))
            return value;
    }
}

// The inner iterator is the second source, while there is one.
static Value advance_flat_map(Vm *vm, IteratorHelper *helper)
{
    for (;;) {
        if (iterator_helper_source_count(helper) > 1) {
            Value value = TRY(iteration_step(vm, iterator_helper_source(helper, 1)));
            if (value != VALUE_EMPTY)
                return value;
            helper->sources.count = ITERATION_WORDS;
        }
        Value mapped = TRY(advance_map(vm, helper));
        if (mapped == VALUE_EMPTY)
            return mapped;
        Iteration inner;
        TRY(iteration_open_flattenable(vm, &inner, mapped, false));
        iterator_helper_add_source(vm, helper, inner);
    }
}

static Value advance_take(Vm *vm, IteratorHelper *helper)
{
    return helper->count++ < helper->limit ? source_step(vm, helper) : VALUE_EMPTY;
}

static Value advance_drop(Vm *vm, IteratorHelper *helper)
{
    for (; helper->count < helper->limit; helper->count++) {
        if (TRY(iteration_skip(vm, iterator_helper_source(helper, 0))) == VALUE_EMPTY)
            return VALUE_EMPTY;
    }
    return source_step(vm, helper);
}

enum { ONLY_FULL, ALLOW_PARTIAL };

// Fills `values` up to the limit, and gives a copy.
static Value fill_group(Vm *vm, IteratorHelper *helper)
{
    if (iterator_helper_source(helper, 0)->done == VALUE_TRUE)
        return VALUE_EMPTY;
    uint32_t old_count = helper->values.count;
    for (Value value; helper->values.count < helper->limit && (value = TRY(source_step(vm, helper))) != VALUE_EMPTY;) {
        if (helper->values.count == MAX_ELEMENTS)
            return throw_range_error(vm, "Invalid array length");
        value_list_push(vm, &helper->values, value);
        cell_barrier(vm, helper);
    }
    if (helper->values.count == old_count || (helper->values.count < helper->limit && helper->mode == ONLY_FULL))
        return VALUE_EMPTY;
    return value_from_cell(array_from_values(vm, helper->values.items, helper->values.count));
}

static Value advance_chunks(Vm *vm, IteratorHelper *helper)
{
    helper->values.count = 0;
    return fill_group(vm, helper);
}

static Value advance_windows(Vm *vm, IteratorHelper *helper)
{
    if (helper->values.count)
        memmove(helper->values.items, helper->values.items + 1, --helper->values.count * sizeof(Value));
    return fill_group(vm, helper);
}

typedef enum { MAP, FILTER, FLAT_MAP, TAKE, DROP, CHUNKS, WINDOWS } Adapter;

static const HelperAdvance adapters[] = {
    advance_map, advance_filter, advance_flat_map, advance_take, advance_drop, advance_chunks, advance_windows,
};

// map ( mapper ), filter ( predicate ) and flatMap ( mapper )
static Value iterator_adapt(Vm *vm, const Call *call)
{
    Iteration source;
    Value callback = TRY(open_with_callback(vm, call, &source));
    IteratorHelper *helper = helper_over(vm, source, adapters[call_variant(call)]);
    helper->operand = callback;
    return value_from_cell(helper);
}

// A whole number up to 2^53 - 1. Infinity becomes that, which no loop reaches either.
static Value check_count(Vm *vm, Value argument)
{
    Value number = TRY(convert_to_number(vm, argument));
    double count = value_as_number(number);
    if (!(count > -1))
        return throw_range_error(vm, "%s must be positive", value_describe(vm, number));
    if (isfinite(count) && count > (double)MAX_SAFE_INTEGER)
        return throw_range_error(vm, "%s is too large", value_describe(vm, number));
    return value_from_integer((int64_t)fmin(count, (double)MAX_SAFE_INTEGER));
}

// take ( limit ) and drop ( limit )
static Value iterator_limit(Vm *vm, const Call *call)
{
    Iteration source;
    TRY(iteration_from_receiver(vm, call, &source));
    Value limit = TRY(open_receiver(vm, &source, check_count(vm, call_argument(call, 0))));
    IteratorHelper *helper = helper_over(vm, source, adapters[call_variant(call)]);
    helper->limit = value_as_integer(limit);
    return value_from_cell(helper);
}

static Value require_whole(Vm *vm, Value value, bool accepts_infinity)
{
    double number = value_is_number(value) ? value_as_number(value) : NAN;
    if (number != floor(number) || (isinf(number) && !accepts_infinity))
        return throw_type_error(vm, "%s is not an integer", value_describe(vm, value));
    return value;
}

// Returns the mode.
static Value check_group_arguments(Vm *vm, const Call *call)
{
    double size = value_as_number(TRY(require_whole(vm, call_argument(call, 0), false)));
    if (size < 1 || size > UINT32_MAX)
        return throw_range_error(vm, "The size must be between 1 and 2^32 - 1");
    Value mode = call_argument(call, 1);
    if (call_variant(call) == CHUNKS || value_strictly_equals(vm, mode, LITERAL(vm, "allow-partial")))
        return value_from_int(ALLOW_PARTIAL);
    if (value_is_undefined(mode) || value_strictly_equals(vm, mode, LITERAL(vm, "only-full")))
        return value_from_int(ONLY_FULL);
    return throw_type_error(vm, "%s is neither \"only-full\" nor \"allow-partial\"", value_describe(vm, mode));
}

// chunks ( chunkSize ) and windows ( windowSize [ , undersized ] )
static Value iterator_group(Vm *vm, const Call *call)
{
    Iteration source;
    TRY(iteration_from_receiver(vm, call, &source));
    Value mode = TRY(open_receiver(vm, &source, check_group_arguments(vm, call)));
    IteratorHelper *helper = helper_over(vm, source, adapters[call_variant(call)]);
    helper->limit = value_as_integer(call->arguments[0]);
    helper->mode = value_as_int(mode);
    return value_from_cell(helper);
}

const Builtin iterator_adapting_methods[] = {
    BUILTIN_METHOD("chunks", iterator_group, 1, .variant = CHUNKS),
    BUILTIN_METHOD("drop", iterator_limit, 1, .variant = DROP),
    BUILTIN_METHOD("filter", iterator_adapt, 1, .variant = FILTER),
    BUILTIN_METHOD("flatMap", iterator_adapt, 1, .variant = FLAT_MAP),
    BUILTIN_METHOD("map", iterator_adapt, 1, .variant = MAP),
    BUILTIN_METHOD("take", iterator_limit, 1, .variant = TAKE),
    BUILTIN_METHOD("windows", iterator_group, 1, .variant = WINDOWS),
    BUILTIN_END,
};

typedef enum { EVERY, SOME, FIND, FOR_EACH } Search;

// every, some, find and forEach ( callback )
static Value iterator_search(Vm *vm, const Call *call)
{
    Iteration source;
    Value callback = TRY(open_with_callback(vm, call, &source));
    Search search = call_variant(call);
    int64_t index = 0;
    for (Value value; (value = TRY(iteration_step(vm, &source))) != VALUE_EMPTY; index++) {
        Value answer = vm_call(vm, callback, VALUE_UNDEFINED, ARGUMENTS(value, value_from_integer(index)));
        if (value_is_exception(answer))
            return iteration_close(vm, &source, answer);
        if (search != FOR_EACH && value_is_truthy(answer) == (search != EVERY))
            return iteration_close(vm, &source, search == FIND ? value : value_from_bool(search == SOME));
    }
    return search >= FIND ? VALUE_UNDEFINED : value_from_bool(search == EVERY);
}

// includes ( searchElement [ , skippedElements ] )
static Value iterator_includes(Vm *vm, const Call *call)
{
    Iteration source;
    TRY(iteration_from_receiver(vm, call, &source));
    Value count =
        value_is_undefined(call_argument(call, 1)) ? value_from_int(0) : require_whole(vm, call->arguments[1], true);
    int64_t skipped =
        value_as_integer(TRY(open_receiver(vm, &source, value_is_exception(count) ? count : check_count(vm, count))));
    for (Value value; (value = TRY(iteration_step(vm, &source))) != VALUE_EMPTY; skipped--) {
        if (skipped <= 0 && value_same_value_zero(vm, value, call_argument(call, 0)))
            return iteration_close(vm, &source, VALUE_TRUE);
    }
    return VALUE_FALSE;
}

// reduce ( reducer [ , initialValue ] )
static Value iterator_reduce(Vm *vm, const Call *call)
{
    Iteration source;
    Value reducer = TRY(open_with_callback(vm, call, &source));
    Value total = call->count > 1 ? call->arguments[1] : TRY(iteration_step(vm, &source));
    if (total == VALUE_EMPTY)
        return throw_type_error(vm, "Reduce of a done iterator with no initial value");
    int64_t index = call->count > 1 ? 0 : 1;
    for (Value value; (value = TRY(iteration_step(vm, &source))) != VALUE_EMPTY; index++) {
        total = vm_call(vm, reducer, VALUE_UNDEFINED, ARGUMENTS(total, value, value_from_integer(index)));
        if (value_is_exception(total))
            return iteration_close(vm, &source, total);
    }
    return total;
}

// toArray ( )
static Value iterator_to_array(Vm *vm, const Call *call)
{
    Iteration source;
    TRY(iteration_from_receiver(vm, call, &source));
    TRY(open_receiver(vm, &source, VALUE_UNDEFINED));
    Array *result = array_new(vm, 0);
    for (Value value; (value = TRY(iteration_step(vm, &source))) != VALUE_EMPTY;) {
        if (result->length == MAX_ELEMENTS)
            return iteration_close(vm, &source, throw_range_error(vm, "Invalid array length"));
        array_append(vm, result, value);
    }
    return value_from_cell(result);
}

const Builtin iterator_consuming_methods[] = {
    BUILTIN_METHOD("every", iterator_search, 1, .variant = EVERY),
    BUILTIN_METHOD("find", iterator_search, 1, .variant = FIND),
    BUILTIN_METHOD("forEach", iterator_search, 1, .variant = FOR_EACH),
    BUILTIN_METHOD("includes", iterator_includes, 1),
    BUILTIN_METHOD("reduce", iterator_reduce, 1),
    BUILTIN_METHOD("some", iterator_search, 1, .variant = SOME),
    BUILTIN_METHOD("toArray", iterator_to_array, 0),
    BUILTIN_END,
};
