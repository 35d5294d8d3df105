// ECMA-262 23.2.3: the methods of %TypedArray%.prototype that search, fold or call back.
//
// Each takes the length once. A callback may shrink or detach the buffer, after which the elements
// that have gone read as undefined.
#include "runtime/builtins/binary/view.h"

// 23.2.3.1 %TypedArray%.prototype.at ( index )
static Value typed_array_at(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    double length = (double)typed_array_length(array);
    double index = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (index < 0)
        index += length;
    return index >= 0 && index < length ? typed_array_get(vm, array, (uint64_t)index) : VALUE_UNDEFINED;
}

static Value call_back(Vm *vm, const Call *call, Value element, size_t index)
{
    return vm_call(vm, call->arguments[0], call_argument(call, 1),
                   ARGUMENTS(element, value_from_integer((int64_t)index), call->receiver));
}

enum {
    BACKWARDS = 1,
    STOP_AT_TRUE = 2,
    STOP_AT_FALSE = 4,
    GIVE_ELEMENT = 8,
    GIVE_INDEX = 16,
    GIVE_BOOLEAN = 32,
};

// forEach, every, some and the four that find. The variant says where they stop and what they give.
static Value typed_array_visit(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t length = typed_array_length(array);
    TRY(require_callable(vm, call_argument(call, 0)));
    int32_t how = call_variant(call);
    for (size_t step = 0; step < length; step++) {
        size_t index = how & BACKWARDS ? length - 1 - step : step;
        Value element = typed_array_get(vm, array, index);
        bool answer = value_is_truthy(TRY(call_back(vm, call, element, index)));
        if (how & (answer ? STOP_AT_TRUE : STOP_AT_FALSE))
            return how & GIVE_ELEMENT ? element
                   : how & GIVE_INDEX ? value_from_integer((int64_t)index)
                                      : value_from_bool(answer);
    }
    if (how & GIVE_BOOLEAN)
        return value_from_bool(how & STOP_AT_FALSE);
    return how & GIVE_INDEX ? value_from_int(-1) : VALUE_UNDEFINED;
}

// 23.2.3.22 %TypedArray%.prototype.map ( callback [ , thisArg ] )
static Value typed_array_map(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t length = typed_array_length(array);
    TRY(require_callable(vm, call_argument(call, 0)));
    Value result = TRY(typed_array_species_create(vm, call, array, ARGUMENTS(value_from_integer((int64_t)length))));
    for (size_t index = 0; index < length; index++) {
        Value mapped = TRY(call_back(vm, call, typed_array_get(vm, array, index), index));
        TRY(typed_array_set(vm, value_as_cell(result), index, mapped));
    }
    return result;
}

// 23.2.3.10 %TypedArray%.prototype.filter ( callback [ , thisArg ] )
static Value typed_array_filter(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t length = typed_array_length(array);
    TRY(require_callable(vm, call_argument(call, 0)));
    Array *kept = array_new(vm, 0);
    for (size_t index = 0; index < length; index++) {
        Value element = typed_array_get(vm, array, index);
        if (!value_is_truthy(TRY(call_back(vm, call, element, index))))
            continue;
        if (kept->length == MAX_ELEMENTS)
            return throw_range_error(vm, "Invalid array length");
        array_append(vm, kept, element);
    }
    Value result = TRY(typed_array_species_create(vm, call, array, ARGUMENTS(value_from_integer(kept->length))));
    return typed_array_assign(vm, value_as_cell(result), 0, &kept->object, kept->length);
}

// 23.2.3.23 %TypedArray%.prototype.reduce ( callback [ , initialValue ] ) and reduceRight
static Value typed_array_reduce(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t length = typed_array_length(array);
    Value callback = TRY(require_callable(vm, call_argument(call, 0)));
    Value total = call->count > 1 ? call->arguments[1] : VALUE_EMPTY;
    for (size_t step = 0; step < length; step++) {
        size_t index = call_variant(call) & BACKWARDS ? length - 1 - step : step;
        Value element = typed_array_get(vm, array, index);
        total = total == VALUE_EMPTY
                    ? element
                    : TRY(vm_call(vm, callback, VALUE_UNDEFINED,
                                  ARGUMENTS(total, element, value_from_integer((int64_t)index), call->receiver)));
    }
    return total == VALUE_EMPTY ? throw_type_error(vm, "Reduce of empty array with no initial value") : total;
}

// The first index from `start`, by steps of 1 or -1, whose element is `wanted`, NaN included. Or -1.
static int64_t search(Vm *vm, const TypedArray *array, Value wanted, int64_t start, int64_t length, int64_t step)
{
    ElementType type = array->type;
    length = MINIMUM(length, (int64_t)typed_array_length(array));
    if (step < 0)
        start = MINIMUM(start, length - 1);
    if (start < 0 || start >= length || !(element_is_bigint(type) ? value_is_bigint(wanted) : value_is_number(wanted)))
        return -1;
    uint64_t bits = element_truncate(type, element_encode(type, wanted));
    if (!value_same_value_zero(vm, element_decode(vm, type, bits), wanted))
        return -1; // No element can hold it.
    if (element_shift(type) == 0) {
        const uint8_t *found = step > 0 ? memchr(array->data + start, (int)bits, length - start)
                                        : memrchr(array->data, (int)bits, start + 1);
        return found ? found - array->data : -1;
    }
    // Only zero and NaN have more than one spelling.
    bool by_value = element_is_float(type) && !value_is_truthy(wanted);
    for (int64_t index = start; index >= 0 && index < length; index += step) {
        uint64_t element = element_load(array, index);
        if (by_value ? value_same_value_zero(vm, element_decode(vm, type, element), wanted) : element == bits)
            return index;
    }
    return -1;
}

static bool value_is_nan(Value value)
{
    return value_is_number(value) && isnan(value_as_number(value));
}

// 23.2.3.16 %TypedArray%.prototype.includes ( searchElement [ , fromIndex ] )
static Value typed_array_includes(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    int64_t length = (int64_t)typed_array_length(array);
    if (!length)
        return VALUE_FALSE;
    int64_t start = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 1), length, 0)));
    if (value_is_undefined(call_argument(call, 0)))
        return value_from_bool(start < length && (int64_t)typed_array_length(array) < length);
    return value_from_bool(search(vm, array, call->arguments[0], start, length, 1) >= 0);
}

// 23.2.3.17 %TypedArray%.prototype.indexOf ( searchElement [ , fromIndex ] ) and lastIndexOf
static Value typed_array_index_of(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    int64_t length = (int64_t)typed_array_length(array);
    bool backwards = call_variant(call) & BACKWARDS;
    double start = backwards ? -1 : 0;
    if (length && call->count > 1)
        start = value_as_number(TRY(convert_to_integer_or_infinity(vm, call->arguments[1])));
    start = start < 0 ? MAXIMUM(start + (double)length, backwards ? -1 : 0) : MINIMUM(start, (double)length);
    Value wanted = call_argument(call, 0);
    return value_from_integer(
        value_is_nan(wanted) ? -1 : search(vm, array, wanted, (int64_t)start, length, backwards ? -1 : 1));
}

// join, and with a variant, toLocaleString, which hands its two arguments on.
static Value typed_array_join(Vm *vm, const Call *call)
{
    TypedArray *array = THIS_TYPED_ARRAY(vm, call);
    size_t length = typed_array_length(array);
    bool is_localized = call_variant(call);
    Value separator = LITERAL(vm, ",");
    if (!is_localized && !value_is_undefined(call_argument(call, 0)))
        separator = TRY(convert_to_string(vm, call->arguments[0]));
    StringBuilder builder = {.vm = vm};
    for (size_t index = 0; index < length && !builder.overflowed; index++) {
        TRY(vm_poll(vm));
        if (index)
            string_builder_append_string(&builder, value_as_string(separator));
        Value element = typed_array_get(vm, array, index);
        if (value_is_undefined(element))
            continue;
        if (is_localized)
            element = TRY(value_invoke(vm, element, KEY(vm, "toLocaleString"),
                                       ARGUMENTS(call_argument(call, 0), call_argument(call, 1))));
        string_builder_append_string(&builder, value_as_string(TRY(convert_to_string(vm, element))));
    }
    return string_builder_finish(&builder);
}

const Builtin typed_array_reading_methods[] = {
    BUILTIN_METHOD("at", typed_array_at, 1),
    BUILTIN_METHOD("forEach", typed_array_visit, 1),
    BUILTIN_METHOD("every", typed_array_visit, 1, .variant = STOP_AT_FALSE | GIVE_BOOLEAN),
    BUILTIN_METHOD("some", typed_array_visit, 1, .variant = STOP_AT_TRUE | GIVE_BOOLEAN),
    BUILTIN_METHOD("find", typed_array_visit, 1, .variant = STOP_AT_TRUE | GIVE_ELEMENT),
    BUILTIN_METHOD("findIndex", typed_array_visit, 1, .variant = STOP_AT_TRUE | GIVE_INDEX),
    BUILTIN_METHOD("findLast", typed_array_visit, 1, .variant = BACKWARDS | STOP_AT_TRUE | GIVE_ELEMENT),
    BUILTIN_METHOD("findLastIndex", typed_array_visit, 1, .variant = BACKWARDS | STOP_AT_TRUE | GIVE_INDEX),
    BUILTIN_METHOD("map", typed_array_map, 1),
    BUILTIN_METHOD("filter", typed_array_filter, 1),
    BUILTIN_METHOD("reduce", typed_array_reduce, 1),
    BUILTIN_METHOD("reduceRight", typed_array_reduce, 1, .variant = BACKWARDS),
    BUILTIN_METHOD("includes", typed_array_includes, 1),
    BUILTIN_METHOD("indexOf", typed_array_index_of, 1),
    BUILTIN_METHOD("lastIndexOf", typed_array_index_of, 1, .variant = BACKWARDS),
    BUILTIN_METHOD("join", typed_array_join, 1),
    BUILTIN_METHOD("toLocaleString", typed_array_join, 0, .variant = true),
    BUILTIN_END,
};
