// ECMA-262 22.1.5 String Iterator Objects
#include "runtime/builtins/string/string.h"

typedef struct {
    Object object;
    String *string; // Flat.
    uint32_t index;
} StringIterator;

static void trace_string_iterator(Vm *vm, void *cell)
{
    trace_cell(vm, ((StringIterator *)cell)->string);
}

static Value string_iterator_step(Vm *vm, Object *object)
{
    StringIterator *iterator = (StringIterator *)object;
    Text text = string_flat_text(iterator->string);
    if (iterator->index == text.length)
        return VALUE_EMPTY;
    uint32_t code_point = text_code_point_at(text, iterator->index);
    iterator->index += code_point_unit_count(code_point);
    return value_from_cell(string_from_code_point(vm, code_point));
}

static Value string_iterator_next(Vm *vm, const Call *call);

static const ObjectClass string_iterator_class = {
    .name = "String Iterator",
    .size = sizeof(StringIterator),
    .hooks = {.trace = trace_string_iterator},
    .next = string_iterator_next,
    .step = string_iterator_step,
};

// 22.1.5.1.1 %StringIteratorPrototype%.next ( )
static Value string_iterator_next(Vm *vm, const Call *call)
{
    TRY(builtin_receiver(vm, call, &string_iterator_class));
    return iterator_result_from_step(vm, string_iterator_step(vm, value_as_object(call->receiver)));
}

// 22.1.3.36 String.prototype [ %Symbol.iterator% ] ( )
static Value string_iterate(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    StringIterator *iterator =
        object_new_of_class(vm, &string_iterator_class, vm_intrinsic(vm, INTRINSIC_STRING_ITERATOR_PROTOTYPE));
    iterator->string = string;
    return value_from_cell(iterator);
}

void string_iterator_install(Vm *vm)
{
    static const Builtin string_methods[] = {BUILTIN_METHOD(SYMBOL_ITERATOR, string_iterate, 0), BUILTIN_END};
    static const Builtin iterator_methods[] = {
        BUILTIN_METHOD("next", string_iterator_next, 0),
        BUILTIN_TO_STRING_TAG("String Iterator"),
        BUILTIN_END,
    };
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_STRING_PROTOTYPE), string_methods);
    builtin_prototype_install(vm, INTRINSIC_STRING_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE, iterator_methods);
}
