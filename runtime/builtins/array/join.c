// ECMA-262 23.1.3: the methods of Array.prototype that make text.
#include "runtime/builtins/array/array_like.h"

// An array that holds itself reads as empty the second time, as in every browser. So each is listed
// from its first element that is an object until it has been joined.
typedef struct {
    HashMap *list; // NULL while it is not listed.
    Value array;
} Listing;

static void free_list(Vm *vm, void *list)
{
    hash_map_free(list);
}

// False if it is being joined already.
static bool listing_begin(Vm *vm, Listing *listing)
{
    static const Extension joining = {sizeof(HashMap), .destroy = free_list};
    HashMap *list = vm_extension(vm, &joining);
    listing->list = hash_map_insert(list, listing->array)->number++ ? NULL : list;
    return listing->list;
}

static void listing_end(const Listing *listing)
{
    if (listing->list)
        hash_map_remove(listing->list, listing->array);
}

static Value element_text(Vm *vm, const Call *call, Value element, bool is_localized)
{
    if (is_localized)
        element = TRY(value_invoke(vm, element, KEY(vm, "toLocaleString"),
                                   ARGUMENTS(call_argument(call, 0), call_argument(call, 1))));
    return convert_to_string(vm, element);
}

// 23.1.3.18 Array.prototype.join ( separator ), and 23.1.3.32 toLocaleString ( ) if the variant is set.
static Value array_join(Vm *vm, const Call *call)
{
    ArrayLike array;
    TRY(array_like_open(vm, call, &array));
    bool is_localized = call_variant(call);
    Text separator = text_from_ascii(",");
    if (!is_localized && !value_is_undefined(call_argument(call, 0)))
        separator = string_text(vm, value_as_string(TRY(convert_to_string(vm, call->arguments[0]))));
    if (separator.length && array.length - 1 > STRING_MAX_LENGTH / separator.length)
        return throw_invalid_string_length(vm);

    TRY(vm_poll(vm)); // Arrays that share their parts can be joined for ever.
    StringBuilder text = {.vm = vm};
    CLEANUP(listing_end) Listing listing = {.array = value_from_cell(array.object)};
    for (int64_t index = 0; index < array.length && !text.overflowed; index++) {
        if (index && separator.length)
            string_builder_append_text(&text, separator);
        Value element = TRY(element_get(vm, array.object, index));
        if (value_is_nullish(element))
            continue;
        if (!listing.list && value_is_object(element) && !listing_begin(vm, &listing))
            return value_from_cell(vm->empty_string);
        Value piece = TRY(element_text(vm, call, element, is_localized));
        if (array.length == 1)
            return piece;
        string_builder_append_string(&text, value_as_string(piece));
    }
    return string_builder_finish(&text);
}

// 23.1.3.36 Array.prototype.toString ( )
static Value array_to_string(Vm *vm, const Call *call)
{
    Value object = TRY(convert_to_object(vm, call->receiver));
    Value join = TRY(object_get(vm, value_as_object(object), KEY(vm, "join")));
    return value_is_callable(join) ? vm_call(vm, join, object, NO_ARGUMENTS) : object_prototype_to_string(vm, call);
}

const Builtin array_joining_methods[] = {
    BUILTIN_METHOD("join", array_join, 1),
    BUILTIN_METHOD("toLocaleString", array_join, 0, .variant = true),
    BUILTIN_METHOD("toString", array_to_string, 0),
    BUILTIN_END,
};
