// ECMA-262 23.1.3: the methods of Array.prototype that call a function for each element that is present.
#include "runtime/builtins/array/array_like.h"

typedef enum { VISIT_EVERY, VISIT_SOME, VISIT_FOR_EACH, VISIT_MAP, VISIT_FILTER } Visit;

// every, some, forEach, map and filter ( callback [ , thisArg ] )
static Value array_visit(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Value callback = TRY(require_callable(vm, call_argument(call, 0)));
    Value receiver = call_argument(call, 1);
    Visit visit = call_variant(call);
    Value result = visit == VISIT_FOR_EACH ? VALUE_UNDEFINED : value_from_bool(visit == VISIT_EVERY);
    if (visit >= VISIT_MAP)
        result = TRY(array_species_create(vm, array.object, visit == VISIT_MAP ? array.length : 0));

    for (int64_t index = 0, kept = 0; index < array.length; index++) {
        Value element = TRY(element_find(vm, array.object, index));
        if (element == VALUE_EMPTY)
            continue;
        Value answer = TRY(vm_call(vm, callback, receiver,
                                   ARGUMENTS(element, value_from_integer(index), value_from_cell(array.object))));
        if (visit == VISIT_MAP)
            TRY(element_create(vm, value_as_object(result), index, answer));
        else if (visit == VISIT_FILTER && value_is_truthy(answer))
            TRY(element_create(vm, value_as_object(result), kept++, element));
        else if (visit <= VISIT_SOME && value_is_truthy(answer) == (visit == VISIT_SOME))
            return value_from_bool(visit == VISIT_SOME);
    }
    return result;
}

// 23.1.3.24 Array.prototype.reduce ( callback [ , initialValue ] ), and reduceRight if the variant is set.
static Value array_reduce(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    Value callback = TRY(require_callable(vm, call_argument(call, 0)));
    Value total = call->count > 1 ? call->arguments[1] : VALUE_EMPTY;
    for (int64_t step = 0; step < array.length; step++) {
        int64_t index = call_variant(call) ? array.length - 1 - step : step;
        Value element = TRY(element_find(vm, array.object, index));
        if (total == VALUE_EMPTY)
            total = element;
        else if (element != VALUE_EMPTY)
            total = TRY(vm_call(vm, callback, VALUE_UNDEFINED,
                                ARGUMENTS(total, element, value_from_integer(index), value_from_cell(array.object))));
    }
    return total != VALUE_EMPTY ? total : throw_type_error(vm, "Reduce of empty array with no initial value");
}

const Builtin array_visiting_methods[] = {
    BUILTIN_METHOD("every", array_visit, 1, .variant = VISIT_EVERY),
    BUILTIN_METHOD("filter", array_visit, 1, .variant = VISIT_FILTER),
    BUILTIN_METHOD("forEach", array_visit, 1, .variant = VISIT_FOR_EACH),
    BUILTIN_METHOD("map", array_visit, 1, .variant = VISIT_MAP),
    BUILTIN_METHOD("reduce", array_reduce, 1),
    BUILTIN_METHOD("reduceRight", array_reduce, 1, .variant = true),
    BUILTIN_METHOD("some", array_visit, 1, .variant = VISIT_SOME),
    BUILTIN_END,
};
