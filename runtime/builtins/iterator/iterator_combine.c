// ECMA-262 27.1.3.2: Iterator.concat, zip and zipKeyed, which make one iterator of several.
#include "runtime/builtins/iterator/iterator_helper.h"
#include "runtime/builtins/object/own_properties.h"

// `values` holds each iterable and its method, and the only source is the one being read.
static Value advance_concat(Vm *vm, IteratorHelper *helper)
{
    for (;; helper->count += 2) {
        Value value = helper->sources.count ? TRY(iteration_step(vm, iterator_helper_source(helper, 0))) : VALUE_EMPTY;
        if (value != VALUE_EMPTY || helper->count == helper->values.count)
            return value;
        helper->sources.count = 0;
        Iteration source;
        const Value *pair = helper->values.items + helper->count;
        TRY(iteration_open_with_method(vm, &source, pair[0], pair[1]));
        iterator_helper_add_source(vm, helper, source);
    }
}

// Iterator.concat ( ...items )
static Value iterator_concat(Vm *vm, const Call *call)
{
    IteratorHelper *helper = iterator_helper_new(vm, advance_concat);
    for (const Value *item = call->arguments; item < call->arguments + call->count; item++) {
        Value method =
            value_is_object(*item) ? TRY(value_get_method(vm, *item, vm_symbol(vm, SYMBOL_ITERATOR))) : VALUE_UNDEFINED;
        if (value_is_undefined(method))
            return throw_type_error(vm, "%s is not an iterable object", value_describe(vm, *item));
        value_list_push(vm, &helper->values, *item);
        value_list_push(vm, &helper->values, method);
    }
    return value_from_cell(helper);
}

typedef enum { ZIP_SHORTEST, ZIP_LONGEST, ZIP_STRICT } ZipMode;

// The source at `ended` has just ended, so all must end here.
static Value end_strictly(Vm *vm, IteratorHelper *helper, uint32_t ended)
{
    bool is_even = ended == 0;
    for (uint32_t index = 1; is_even && index < iterator_helper_source_count(helper); index++)
        is_even = TRY(iteration_skip(vm, iterator_helper_source(helper, index))) == VALUE_EMPTY;
    return is_even ? VALUE_EMPTY : throw_type_error(vm, "The iterables of a strict zip differ in length");
}

// `values` holds the padding, and `count` says how many sources have ended.
static Value advance_zip(Vm *vm, IteratorHelper *helper)
{
    uint32_t count = iterator_helper_source_count(helper);
    Array *row = array_new(vm, count);
    for (uint32_t index = 0; index < count; index++) {
        Iteration *source = iterator_helper_source(helper, index);
        Value value = VALUE_EMPTY;
        if (source->done == VALUE_FALSE && (value = TRY(iteration_step(vm, source))) == VALUE_EMPTY) {
            if (helper->mode == ZIP_STRICT)
                return end_strictly(vm, helper, index);
            if (helper->mode == ZIP_SHORTEST || ++helper->count == count)
                return VALUE_EMPTY;
        }
        if (value == VALUE_EMPTY)
            value = index < helper->values.count ? helper->values.items[index] : VALUE_UNDEFINED;
        array_append(vm, row, value);
    }
    return count ? value_from_cell(row) : VALUE_EMPTY;
}

// The operand is a ValueArray of the keys.
static Value advance_zip_keyed(Vm *vm, IteratorHelper *helper)
{
    Value row = TRY(advance_zip(vm, helper));
    if (row == VALUE_EMPTY)
        return row;
    const ValueArray *keys = value_as_cell(helper->operand);
    Object *result = object_new_of_class(vm, &ordinary_class, NULL);
    for (uint32_t index = 0; index < keys->cell.size; index++)
        TRY(object_create_data_property(vm, result, value_as_key(keys->items[index]),
                                        value_as_object(row)->elements[index]));
    return value_from_cell(result);
}

// Sets the mode, and returns the padding option.
static Value read_zip_options(Vm *vm, IteratorHelper *helper, Value options)
{
    if (value_is_undefined(options))
        return VALUE_UNDEFINED;
    if (!value_is_object(options))
        return throw_type_error(vm, "The options must be an object");
    Value mode = TRY(object_get(vm, value_as_object(options), KEY(vm, "mode")));
    if (value_is_undefined(mode) || value_strictly_equals(vm, mode, LITERAL(vm, "shortest")))
        return VALUE_UNDEFINED;
    helper->mode = ZIP_STRICT;
    if (value_strictly_equals(vm, mode, LITERAL(vm, "strict")))
        return VALUE_UNDEFINED;
    helper->mode = ZIP_LONGEST;
    if (!value_strictly_equals(vm, mode, LITERAL(vm, "longest")))
        return throw_type_error(vm, "%s is not \"shortest\", \"longest\" or \"strict\"", value_describe(vm, mode));
    Value padding = TRY(object_get(vm, value_as_object(options), KEY(vm, "padding")));
    return value_is_undefined(padding) || value_is_object(padding)
               ? padding
               : throw_type_error(vm, "The padding must be an object");
}

static Value add_iterable(Vm *vm, IteratorHelper *helper, Value iterable)
{
    Iteration source;
    TRY(iteration_open_flattenable(vm, &source, iterable, false));
    iterator_helper_add_source(vm, helper, source);
    return VALUE_UNDEFINED;
}

static Value gather_listed(Vm *vm, IteratorHelper *helper, Value iterables, Value padding)
{
    Iteration list;
    TRY(iteration_open(vm, &list, iterables));
    for (Value item; (item = TRY(iteration_step(vm, &list))) != VALUE_EMPTY;) {
        if (value_is_exception(add_iterable(vm, helper, item)))
            return iteration_close(vm, &list, iterator_helper_close(vm, helper, VALUE_EXCEPTION));
    }
    if (value_is_undefined(padding))
        return VALUE_UNDEFINED;
    TRY(iteration_open(vm, &list, padding));
    for (Value item; helper->values.count < iterator_helper_source_count(helper) &&
                     (item = TRY(iteration_step(vm, &list))) != VALUE_EMPTY;)
        value_list_push(vm, &helper->values, item);
    return iteration_close(vm, &list, VALUE_UNDEFINED);
}

static Value gather_keyed(Vm *vm, IteratorHelper *helper, Value iterables, Value padding)
{
    ValueList all_keys = {0};
    ValueList keys = {0};
    TRY(object_own_keys(vm, value_as_object(iterables), &all_keys));
    OwnProperties walk = {value_as_object(iterables), all_keys.items, all_keys.count};
    for (uint32_t index = 0; index < walk.count; index++) {
        Value item = value_or_undefined(TRY(own_properties_get(vm, &walk, index)));
        if (value_is_undefined(item))
            continue;
        value_list_push(vm, &keys, walk.keys[index]);
        TRY(add_iterable(vm, helper, item));
    }
    helper->operand = value_from_cell(value_array_from(vm, keys.items, keys.count));
    for (uint32_t index = 0; !value_is_undefined(padding) && index < keys.count; index++)
        value_list_push(vm, &helper->values,
                        TRY(object_get(vm, value_as_object(padding), value_as_key(keys.items[index]))));
    return VALUE_UNDEFINED;
}

// Iterator.zip ( iterables [ , options ] ), and zipKeyed if the variant is set.
static Value iterator_zip(Vm *vm, const Call *call)
{
    Value iterables = call_argument(call, 0);
    if (!value_is_object(iterables))
        return throw_type_error(vm, "Iterator.%s called on non-object", builtin_name(call));
    IteratorHelper *helper = iterator_helper_new(vm, call_variant(call) ? advance_zip_keyed : advance_zip);
    Value padding = TRY(read_zip_options(vm, helper, call_argument(call, 1)));
    if (value_is_exception((call_variant(call) ? gather_keyed : gather_listed)(vm, helper, iterables, padding)))
        return iterator_helper_close(vm, helper, VALUE_EXCEPTION);
    return value_from_cell(helper);
}

const Builtin iterator_combining_statics[] = {
    BUILTIN_METHOD("concat", iterator_concat, 0),
    BUILTIN_METHOD("zip", iterator_zip, 1),
    BUILTIN_METHOD("zipKeyed", iterator_zip, 1, .variant = true),
    BUILTIN_END,
};
