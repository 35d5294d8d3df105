// ECMA-262 23.1.3.30 Array.prototype.sort ( comparator ) and 23.1.3.34 toSorted ( comparator )
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/sort.h"

static Value order_as_text(Vm *vm, Value data, Value left, Value right)
{
    Text left_text = string_text(vm, value_as_string(TRY(convert_to_string(vm, left))));
    Text right_text = string_text(vm, value_as_string(TRY(convert_to_string(vm, right))));
    return value_from_bool(text_compare(left_text, right_text) < 0);
}

// The order of two integers' decimal texts, without making them.
static Value order_as_digits(Vm *vm, Value data, Value left, Value right)
{
    int64_t first = value_as_int(left);
    int64_t second = value_as_int(right);
    if ((first < 0) != (second < 0) || !first || !second)
        return value_from_bool(first < second); // A minus sign comes before "0", and that before the rest.
    first = first < 0 ? -first : first;
    second = second < 0 ? -second : second;

    // Pads the shorter with zeros. If they are then equal, it was the start of the other.
    int64_t padded_first = first;
    int64_t padded_second = second;
    for (int64_t power = 10; power <= MAXIMUM(first, second); power *= 10) {
        padded_first *= first < power ? 10 : 1;
        padded_second *= second < power ? 10 : 1;
    }
    return value_from_bool(padded_first == padded_second ? first < second : padded_first < padded_second);
}

// 23.1.3.30.1 SortIndexedProperties. Undefined is left out of `sorted`: the result says how often.
static Value sort_elements(Vm *vm, ArrayLike array, Value comparator, bool skips_holes, ValueList *sorted)
{
    int64_t undefined_count = 0;
    bool all_integers = true;
    for (int64_t index = 0; index < array.length; index++) {
        Value element = TRY(skips_holes ? element_find(vm, array.object, index) : element_get(vm, array.object, index));
        if (sorted->count == MAX_ELEMENTS)
            return throw_range_error(vm, "Invalid array length");
        if (value_is_undefined(element)) {
            undefined_count++;
        } else if (element != VALUE_EMPTY) {
            value_list_push(vm, sorted, element);
            all_integers &= value_is_int(element);
        }
    }
    SortOrder default_order = all_integers ? order_as_digits : order_as_text;
    TRY(sort_values(vm, sorted->items, sorted->count,
                    value_is_undefined(comparator) ? default_order : sort_order_of_function, comparator));
    return value_from_integer(undefined_count);
}

static Value array_sort(Vm *vm, const Call *call)
{
    Value comparator = TRY(sort_check_function(vm, call_argument(call, 0)));
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    ValueList sorted = {0};
    int64_t present = value_as_integer(TRY(sort_elements(vm, array, comparator, true, &sorted)));
    present += sorted.count;
    bool is_plain = array_like_as_plain(vm, array);
    for (int64_t index = 0; index < array.length; index++) {
        Value filler = index < present ? VALUE_UNDEFINED : VALUE_EMPTY;
        Value element = index < sorted.count ? sorted.items[index] : filler;
        if (is_plain)
            cell_store(vm, array.object, &array.object->elements[index], element);
        else
            TRY(element_put(vm, array.object, index, element));
    }
    return value_from_cell(array.object);
}

static Value array_to_sorted(Vm *vm, const Call *call)
{
    Value comparator = TRY(sort_check_function(vm, call_argument(call, 0)));
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Object *result = value_as_object(TRY(array_create(vm, array.length, VALUE_UNDEFINED)));
    ValueList sorted = {0};
    TRY(sort_elements(vm, array, comparator, false, &sorted));
    for (int64_t index = 0; index < array.length; index++)
        TRY(element_create(vm, result, index, index < sorted.count ? sorted.items[index] : VALUE_UNDEFINED));
    return value_from_cell(result);
}

const Builtin array_sorting_methods[] = {
    BUILTIN_METHOD("sort", array_sort, 1),
    BUILTIN_METHOD("toSorted", array_to_sorted, 1),
    BUILTIN_END,
};
