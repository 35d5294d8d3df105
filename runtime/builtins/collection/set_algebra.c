// ECMA-262 24.2.4: the methods of Set.prototype that take another set, or anything that acts like one.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/library.h"

// The receiver, and the Set Record of the argument.
typedef struct {
    Collection *set;
    Value other;
    double other_size;
    Value has;
    Value keys;
} Operands;

static Value method_of_set(Vm *vm, Value other, PropertyKey name)
{
    Value method = TRY(object_get(vm, value_as_object(other), name));
    return value_is_callable(method) ? method
                                     : throw_type_error(vm, "The .%s method is not callable", key_to_utf8(vm, name));
}

// 24.2.1.2 GetSetRecord ( obj )
static Value read_operands(Vm *vm, const Call *call, Operands *operands)
{
    *operands = (Operands){.other = call_argument(call, 0)};
    operands->set = value_as_cell(TRY(builtin_receiver(vm, call, &set_class)));
    if (!value_is_object(operands->other))
        return throw_type_error(vm, "Set.prototype.%s argument must be an object", builtin_name(call));
    Value size = TRY(object_get(vm, value_as_object(operands->other), KEY(vm, "size")));
    operands->other_size = trunc(value_as_number(TRY(convert_to_number(vm, size))));
    if (isnan(operands->other_size))
        return throw_type_error(vm, "The .size property is NaN");
    if (operands->other_size < 0)
        return throw_range_error(vm, "'%s' is an invalid size", value_describe(vm, size));
    operands->has = TRY(method_of_set(vm, operands->other, KEY(vm, "has")));
    operands->keys = TRY(method_of_set(vm, operands->other, KEY(vm, "keys")));
    return VALUE_UNDEFINED;
}

static Collection *set_new(Vm *vm)
{
    return value_as_cell(collection_new(vm, &set_class, VALUE_UNDEFINED));
}

static Collection *set_copy(Vm *vm, const Collection *set)
{
    Collection *copy = set_new(vm);
    copy->table = ordered_table_copy(vm, set->table);
    return copy;
}

static bool set_has(Vm *vm, Collection *set, Value key)
{
    return collection_get(vm, set, key) != VALUE_EMPTY;
}

static bool receiver_is_smaller(const Operands *operands)
{
    return collection_size(operands->set) <= operands->other_size;
}

// Goes through the keys of one operand, and asks whether the other has each.
typedef struct {
    const Operands *operands;
    bool is_over_other;
    TableCursor cursor;
    Iteration other_keys;
    bool is_shared; // The answer for the last key.
} Comparison;

static Comparison compare_own_keys(const Operands *operands, const Collection *set)
{
    return (Comparison){operands, false, {set->table}, {VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_TRUE}};
}

static Value compare_other_keys(Vm *vm, const Operands *operands, Comparison *comparison)
{
    *comparison = (Comparison){operands, true};
    return iteration_open_with_method(vm, &comparison->other_keys, operands->other, operands->keys);
}

// Over the smaller of the two. `set` is the receiver or a copy.
static Value compare_fewer_keys(Vm *vm, const Operands *operands, const Collection *set, Comparison *comparison)
{
    *comparison = compare_own_keys(operands, set);
    return receiver_is_smaller(operands) ? VALUE_UNDEFINED : compare_other_keys(vm, operands, comparison);
}

// The next key, or VALUE_EMPTY.
static Value comparison_step(Vm *vm, Comparison *comparison)
{
    const Operands *operands = comparison->operands;
    if (comparison->is_over_other) {
        Value key = collection_key(TRY(iteration_step(vm, &comparison->other_keys)));
        comparison->is_shared = key != VALUE_EMPTY && set_has(vm, operands->set, key);
        return key;
    }
    const TableEntry *entry = table_cursor_next(&comparison->cursor);
    if (!entry)
        return VALUE_EMPTY;
    Value key = entry->key;
    comparison->is_shared = value_is_truthy(TRY(vm_call(vm, operands->has, operands->other, 1, &key)));
    return key;
}

// 24.2.4.16 union ( other ), and 24.2.4.15 symmetricDifference ( other ) if the variant is set.
static Value set_union(Vm *vm, const Call *call)
{
    Operands operands;
    Comparison comparison;
    TRY(read_operands(vm, call, &operands));
    TRY(compare_other_keys(vm, &operands, &comparison));
    Collection *result = set_copy(vm, operands.set);
    for (Value key; (key = TRY(comparison_step(vm, &comparison))) != VALUE_EMPTY;) {
        if (call_variant(call) && comparison.is_shared)
            collection_remove(vm, result, key);
        else
            TRY(collection_put(vm, result, key, key));
    }
    return value_from_cell(result);
}

// 24.2.4.9 intersection ( other )
static Value set_intersection(Vm *vm, const Call *call)
{
    Operands operands;
    Comparison comparison;
    TRY(read_operands(vm, call, &operands));
    TRY(compare_fewer_keys(vm, &operands, operands.set, &comparison));
    Collection *result = set_new(vm);
    for (Value key; (key = TRY(comparison_step(vm, &comparison))) != VALUE_EMPTY;) {
        if (comparison.is_shared)
            TRY(collection_put(vm, result, key, key));
    }
    return value_from_cell(result);
}

// 24.2.4.5 difference ( other )
static Value set_difference(Vm *vm, const Call *call)
{
    Operands operands;
    Comparison comparison;
    TRY(read_operands(vm, call, &operands));
    Collection *result = set_copy(vm, operands.set);
    TRY(compare_fewer_keys(vm, &operands, result, &comparison));
    for (Value key; (key = TRY(comparison_step(vm, &comparison))) != VALUE_EMPTY;) {
        if (comparison.is_shared || comparison.is_over_other)
            collection_remove(vm, result, key);
    }
    return value_from_cell(result);
}

// A boolean: whether every key is shared, or whether none is.
static Value all_keys_are(Vm *vm, Comparison *comparison, bool shared)
{
    while (TRY(comparison_step(vm, comparison)) != VALUE_EMPTY) {
        if (comparison->is_shared != shared)
            return iteration_close(vm, &comparison->other_keys, VALUE_FALSE);
    }
    return VALUE_TRUE;
}

// 24.2.4.10 isDisjointFrom ( other )
static Value set_is_disjoint_from(Vm *vm, const Call *call)
{
    Operands operands;
    Comparison comparison;
    TRY(read_operands(vm, call, &operands));
    TRY(compare_fewer_keys(vm, &operands, operands.set, &comparison));
    return all_keys_are(vm, &comparison, false);
}

// 24.2.4.11 isSubsetOf ( other )
static Value set_is_subset_of(Vm *vm, const Call *call)
{
    Operands operands;
    TRY(read_operands(vm, call, &operands));
    Comparison comparison = compare_own_keys(&operands, operands.set);
    return receiver_is_smaller(&operands) ? all_keys_are(vm, &comparison, true) : VALUE_FALSE;
}

// 24.2.4.12 isSupersetOf ( other )
static Value set_is_superset_of(Vm *vm, const Call *call)
{
    Operands operands;
    Comparison comparison;
    TRY(read_operands(vm, call, &operands));
    if (collection_size(operands.set) < operands.other_size)
        return VALUE_FALSE;
    TRY(compare_other_keys(vm, &operands, &comparison));
    return all_keys_are(vm, &comparison, true);
}

static const Builtin set_algebra_methods[] = {
    BUILTIN_METHOD("union", set_union, 1),
    BUILTIN_METHOD("intersection", set_intersection, 1),
    BUILTIN_METHOD("difference", set_difference, 1),
    BUILTIN_METHOD("symmetricDifference", set_union, 1, .variant = true),
    BUILTIN_METHOD("isSubsetOf", set_is_subset_of, 1),
    BUILTIN_METHOD("isSupersetOf", set_is_superset_of, 1),
    BUILTIN_METHOD("isDisjointFrom", set_is_disjoint_from, 1),
    BUILTIN_END,
};

void set_algebra_install(Vm *vm)
{
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_SET_PROTOTYPE), set_algebra_methods);
}
