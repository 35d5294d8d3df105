// Finds the runs that are in order, lengthens short ones by insertion, and merges neighbours in the
// order that Powersort gives (Munro and Wild, 2018), which keeps the merges balanced.
#include "runtime/builtins/array/sort.h"

#include "runtime/builtins/builtin.h"

enum { SHORTEST_RUN = 32, MOST_PENDING_RUNS = 66 };

typedef struct {
    Vm *vm;
    SortOrder order;
    Value data;
    Value *values;
    size_t count;
    Value *spare; // Made by the first merge.
} Sort;

#define PRECEDES(sort, left, right) (TRY((sort)->order((sort)->vm, (sort)->data, left, right)) == VALUE_TRUE)

// The place from `low` to `high` that `value` takes, after its equals.
static Value place_after_equals(const Sort *sort, size_t low, size_t high, Value value)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (PRECEDES(sort, value, sort->values[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    return value_from_integer((int64_t)low);
}

// The end of the run at `start`. One that falls strictly is turned round, which keeps the sort stable.
static Value natural_run(const Sort *sort, size_t start)
{
    Value *values = sort->values;
    size_t end = start + 1;
    bool is_falling = false;
    for (; end < sort->count; end++) {
        bool falls = PRECEDES(sort, values[end], values[end - 1]);
        if (end > start + 1 && falls != is_falling)
            break;
        is_falling = falls;
    }
    for (size_t low = start, high = end - 1; is_falling && low < high; low++, high--) {
        Value first = values[low];
        values[low] = values[high];
        values[high] = first;
    }
    return value_from_integer((int64_t)end);
}

static Value next_run(const Sort *sort, size_t start)
{
    TRY(vm_poll(sort->vm));
    size_t end = value_as_integer(TRY(natural_run(sort, start)));
    for (size_t wanted = MINIMUM(start + SHORTEST_RUN, sort->count); end < wanted; end++) {
        Value value = sort->values[end];
        size_t place = value_as_integer(TRY(place_after_equals(sort, start, end, value)));
        memmove(sort->values + place + 1, sort->values + place, (end - place) * sizeof(Value));
        sort->values[place] = value;
    }
    return value_from_integer((int64_t)end);
}

static Value merge(Sort *sort, size_t start, size_t middle, size_t end)
{
    TRY(vm_poll(sort->vm));
    Value *values = sort->values;
    start = value_as_integer(TRY(place_after_equals(sort, start, middle, values[middle])));
    if (start == middle)
        return VALUE_UNDEFINED;
    if (!sort->spare)
        sort->spare = value_array_new(sort->vm, sort->count)->items;
    const Value *left = memcpy(sort->spare, values + start, (middle - start) * sizeof(Value));
    const Value *left_end = left + (middle - start);
    values[start++] = values[middle++];
    while (left < left_end && middle < end) {
        bool takes_right = PRECEDES(sort, values[middle], *left);
        values[start++] = takes_right ? values[middle] : *left;
        middle += takes_right;
        left += !takes_right;
    }
    memcpy(values + start, left, (left_end - left) * sizeof(Value));
    return VALUE_UNDEFINED;
}

// How deep the border between two runs lies in a perfectly balanced tree of merges.
static int border_depth(const Sort *sort, size_t start, size_t middle, size_t end)
{
    uint64_t scale = (UINT64_C(1) << 62) / sort->count;
    return __builtin_clzll(((start + middle) * scale) ^ ((middle + end) * scale));
}

Value sort_values(Vm *vm, Value *values, size_t count, SortOrder precedes, Value data)
{
    if (count < 2)
        return VALUE_UNDEFINED;
    Sort sort = {vm, precedes, data, values, count};
    struct {
        size_t start;
        int depth; // Of the border after it.
    } pending[MOST_PENDING_RUNS];
    size_t pending_count = 0;
    size_t start = 0;
    size_t end = value_as_integer(TRY(next_run(&sort, 0)));
    while (start < count) {
        size_t next_end = end < count ? (size_t)value_as_integer(TRY(next_run(&sort, end))) : count;
        int depth = end < count ? border_depth(&sort, start, end, next_end) : -1;
        while (pending_count && pending[pending_count - 1].depth >= depth) {
            size_t earlier = pending[--pending_count].start;
            TRY(merge(&sort, earlier, start, end));
            start = earlier;
        }
        pending[pending_count].start = start;
        pending[pending_count++].depth = depth;
        start = end;
        end = next_end;
    }
    return VALUE_UNDEFINED;
}

Value sort_order_of_function(Vm *vm, Value function, Value left, Value right)
{
    Value order = TRY(vm_call(vm, function, VALUE_UNDEFINED, ARGUMENTS(left, right)));
    return value_from_bool(value_as_number(TRY(convert_to_number(vm, order))) < 0);
}

Value sort_check_function(Vm *vm, Value function)
{
    if (value_is_undefined(function) || value_is_callable(function))
        return function;
    return throw_type_error(vm, "The comparison function must be either a function or undefined");
}
