// ECMA-262 23.1.1 and 23.1.2: the Array constructor and its properties.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/library.h"

// 23.1.1.1 Array ( ...values )
static Value array_construct(Vm *vm, const Call *call)
{
    if (call->count == 1 && value_is_number(call->arguments[0])) {
        double length = value_as_number(call->arguments[0]);
        bool is_valid = length >= 0 && length <= UINT32_MAX && length == (uint32_t)length;
        return array_create(vm, is_valid ? (int64_t)length : -1, call->new_target);
    }
    Object *array = value_as_object(TRY(array_create(vm, call->count, call->new_target)));
    for (uint32_t index = 0; index < call->count; index++)
        array->elements[index] = call->arguments[index];
    return value_from_cell(array);
}

static Value add_mapped(Vm *vm, const Call *call, Object *result, int64_t index, Value item)
{
    Value mapper = call_argument(call, 1);
    if (!value_is_undefined(mapper))
        item = TRY(vm_call(vm, mapper, call_argument(call, 2), ARGUMENTS(item, value_from_integer(index))));
    return element_create(vm, result, index, item);
}

static Value array_from_iterable(Vm *vm, const Call *call, Value method)
{
    Object *result = value_as_object(TRY(array_construct_result(vm, call->receiver, VALUE_EMPTY)));
    Iteration items;
    TRY(iteration_open_with_method(vm, &items, call->arguments[0], method));
    int64_t index = 0;
    for (Value item; (item = TRY(iteration_step(vm, &items))) != VALUE_EMPTY; index++) {
        Value added = index < MAX_ELEMENTS ? add_mapped(vm, call, result, index, item)
                                           : throw_range_error(vm, "Invalid array length");
        if (value_is_exception(added))
            return iteration_close(vm, &items, VALUE_EXCEPTION);
    }
    TRY(array_like_set_length(vm, result, index));
    return value_from_cell(result);
}

// 23.1.2.1 Array.from ( items [ , mapper [ , thisArg ] ] )
static Value array_from(Vm *vm, const Call *call)
{
    if (!value_is_undefined(call_argument(call, 1)))
        TRY(require_callable(vm, call->arguments[1]));
    Value items = call_argument(call, 0);
    if (value_is_nullish(items))
        return throw_type_error(vm, "%s is not iterable (cannot read property Symbol(Symbol.iterator))",
                                value_is_null(items) ? "object null" : "undefined");
    Value method = TRY(value_get_method(vm, items, vm_symbol(vm, SYMBOL_ITERATOR)));
    if (!value_is_undefined(method))
        return array_from_iterable(vm, call, method);

    Object *source = value_as_object(convert_to_object(vm, items));
    int64_t length = value_as_integer(TRY(object_length(vm, source)));
    Object *result = value_as_object(TRY(array_construct_result(vm, call->receiver, value_from_integer(length))));
    if (result->cell.kind == CELL_ARRAY)
        TRY(array_check_room(vm, length));
    for (int64_t index = 0; index < length; index++) {
        Value item = TRY(element_get(vm, source, index));
        TRY(add_mapped(vm, call, result, index, item));
    }
    TRY(array_like_set_length(vm, result, length));
    return value_from_cell(result);
}

// 23.1.2.3 Array.isArray ( arg )
static Value array_is_array(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    return value_is_array(value) ? VALUE_TRUE : value_is_array_or_proxy_of_one(vm, value);
}

// 23.1.2.4 Array.of ( ...items )
static Value array_of(Vm *vm, const Call *call)
{
    Object *result = value_as_object(TRY(array_construct_result(vm, call->receiver, value_from_integer(call->count))));
    for (uint32_t index = 0; index < call->count; index++)
        TRY(element_create(vm, result, index, call->arguments[index]));
    TRY(array_like_set_length(vm, result, call->count));
    return value_from_cell(result);
}

// 23.1.3.41 Array.prototype [ %Symbol.unscopables% ]
static Value unscopables_new(Vm *vm)
{
    static const char *const names[] = {
        "at",   "copyWithin", "entries",  "fill", "find",       "findIndex", "findLast",  "findLastIndex",
        "flat", "flatMap",    "includes", "keys", "toReversed", "toSorted",  "toSpliced", "values",
    };
    Object *unscopables = object_new_of_class(vm, &ordinary_class, NULL);
    for (size_t index = 0; index < COUNT_OF(names); index++)
        object_put(vm, unscopables, key_from_ascii(vm, names[index]), VALUE_TRUE, ATTRIBUTES_DEFAULT);
    return value_from_cell(unscopables);
}

static const Builtin array_statics[] = {
    BUILTIN_METHOD("isArray", array_is_array, 1),
    BUILTIN_METHOD("from", array_from, 1),
    BUILTIN_METHOD("of", array_of, 0),
    BUILTIN_SPECIES,
    BUILTIN_END,
};

void array_install(Vm *vm)
{
    static const BuiltinClass class = {BUILTIN_METHOD("Array", array_construct, 1), INTRINSIC_ARRAY, array_statics};
    static const Builtin *const tables[] = {
        array_changing_methods,  array_copying_methods, array_iterating_methods, array_joining_methods,
        array_searching_methods, array_sorting_methods, array_visiting_methods,
    };
    builtin_class_install(vm, &class);
    Object *prototype = vm_intrinsic(vm, INTRINSIC_ARRAY_PROTOTYPE);
    for (size_t index = 0; index < COUNT_OF(tables); index++)
        builtins_install(vm, prototype, tables[index]);
    object_put(vm, prototype, vm_symbol(vm, SYMBOL_UNSCOPABLES), unscopables_new(vm), ATTRIBUTE_CONFIGURABLE);
    CELL_SET(vm, vm->realm, intrinsics[INTRINSIC_ARRAY_VALUES],
             value_as_object(object_peek_own(prototype, KEY(vm, "values"))));
    builtin_prototype_install(vm, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE,
                              array_iterator_methods);
}
