// ECMA-262 23.1.3: the methods of Array.prototype that look for one element.
#include "runtime/builtins/array/array_like.h"

// 23.1.3.1 Array.prototype.at ( index )
static Value array_at(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    double index = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (index < 0)
        index += (double)array.length;
    return index >= 0 && index < (double)array.length ? element_get(vm, array.object, (int64_t)index) : VALUE_UNDEFINED;
}

// Strict equality with an element or a hole. The bits decide most cases.
ALWAYS_INLINE bool is_wanted(Vm *vm, Value element, Value wanted)
{
    if (value_is_number(wanted))
        return value_is_number(element) && value_as_number(element) == value_as_number(wanted);
    if (element == wanted)
        return true;
    if (element == VALUE_EMPTY || !value_is_cell(element | wanted) || value_is_object(wanted))
        return false;
    const Cell *left = value_as_cell(element);
    const Cell *right = value_as_cell(wanted);
    return left->size == right->size && value_strictly_equals(vm, element, wanted);
}

static int64_t find_bits(const Value *elements, int64_t index, int64_t end, Value bits)
{
    while (index + 4 <= end && elements[index] != bits && elements[index + 1] != bits && elements[index + 2] != bits &&
           elements[index + 3] != bits)
        index += 4;
    while (index < end && elements[index] != bits)
        index++;
    return index;
}

// Where a forward search may start. In a plain array, it passes quickly over what cannot be `wanted`.
static int64_t skip_unequal(Vm *vm, ArrayLike array, int64_t index, Value wanted)
{
    if (value_is_undefined(wanted) || !array_like_as_plain(vm, array))
        return index;
    const Value *elements = array.object->elements;
    if (value_is_int(wanted)) {
        while (index < array.length && elements[index] != wanted && value_is_int(elements[index]))
            index++;
        return index;
    }
    bool has_identity = !value_is_number(wanted) && !value_is_string(wanted) && !value_is_bigint(wanted);
    return has_identity ? find_bits(elements, index, array.length, wanted) : index;
}

// 23.1.3.16 Array.prototype.includes ( searchElement [ , fromIndex ] )
static Value array_includes(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    if (array.length == 0)
        return VALUE_FALSE; // Before fromIndex is converted: a script can tell.
    Value wanted = call_argument(call, 0);
    bool wants_nan = value_is_number(wanted) && isnan(value_as_number(wanted));
    int64_t index = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 1), array.length, 0)));
    for (index = skip_unequal(vm, array, index, wanted); index < array.length; index++) {
        Value element = TRY(element_get(vm, array.object, index));
        if (wants_nan ? value_same_value_zero(vm, element, wanted) : is_wanted(vm, element, wanted))
            return VALUE_TRUE;
    }
    return VALUE_FALSE;
}

ALWAYS_INLINE Value index_of(Vm *vm, Object *object, Value wanted, int64_t index, int64_t end, int direction)
{
    for (; index != end; index += direction) {
        if (is_wanted(vm, TRY(element_find(vm, object, index)), wanted))
            return value_from_integer(index);
    }
    return value_from_int(-1);
}

// 23.1.3.17 Array.prototype.indexOf ( searchElement [ , fromIndex ] )
static Value array_index_of(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    int64_t start = 0;
    if (array.length && call->count > 1)
        start = value_as_integer(TRY(convert_to_position(vm, call->arguments[1], array.length, 0)));
    Value wanted = call_argument(call, 0);
    return index_of(vm, array.object, wanted, skip_unequal(vm, array, start, wanted), array.length, 1);
}

// 23.1.3.20 Array.prototype.lastIndexOf ( searchElement [ , fromIndex ] )
static Value array_last_index_of(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    double start = (double)array.length - 1;
    if (array.length && call->count > 1) {
        double from = value_as_number(TRY(convert_to_integer_or_infinity(vm, call->arguments[1])));
        start = from < 0 ? fmax((double)array.length + from, -1) : fmin(from, start);
    }
    return index_of(vm, array.object, call_argument(call, 0), (int64_t)start, -1, -1);
}

enum { FROM_END = 1, GIVES_INDEX = 2 };

// 23.1.3.12.1 FindViaPredicate, for find, findIndex, findLast and findLastIndex.
static Value array_find(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Value predicate = TRY(require_callable(vm, call_argument(call, 0)));
    int variant = call_variant(call);
    for (int64_t step = 0; step < array.length; step++) {
        int64_t index = variant & FROM_END ? array.length - 1 - step : step;
        Value arguments[] = {TRY(element_get(vm, array.object, index)), value_from_integer(index),
                             value_from_cell(array.object)};
        if (value_is_truthy(TRY(vm_call(vm, predicate, call_argument(call, 1), 3, arguments))))
            return arguments[variant & GIVES_INDEX ? 1 : 0];
    }
    return variant & GIVES_INDEX ? value_from_int(-1) : VALUE_UNDEFINED;
}

const Builtin array_searching_methods[] = {
    BUILTIN_METHOD("at", array_at, 1),
    BUILTIN_METHOD("find", array_find, 1),
    BUILTIN_METHOD("findIndex", array_find, 1, .variant = GIVES_INDEX),
    BUILTIN_METHOD("findLast", array_find, 1, .variant = FROM_END),
    BUILTIN_METHOD("findLastIndex", array_find, 1, .variant = FROM_END | GIVES_INDEX),
    BUILTIN_METHOD("includes", array_includes, 1),
    BUILTIN_METHOD("indexOf", array_index_of, 1),
    BUILTIN_METHOD("lastIndexOf", array_last_index_of, 1),
    BUILTIN_END,
};
