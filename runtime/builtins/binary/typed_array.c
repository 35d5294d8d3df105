// ECMA-262 23.2: the constructors of typed arrays, and the accessors of %TypedArray%.prototype.
#include "runtime/builtins/array/array_iterator.h"
#include "runtime/builtins/binary/view.h"
#include "runtime/builtins/library.h"

Value throw_not_a_typed_array(Vm *vm)
{
    return throw_type_error(vm, "this is not a typed array.");
}

Value convert_to_extent(Vm *vm, Value value, const char *before, const char *after)
{
    double number = value_as_number(TRY(convert_to_integer_or_infinity(vm, value)));
    if (number < 0 || number > MAX_SAFE_INTEGER)
        return throw_range_error(vm, "%s %s%s", before, value_describe(vm, value), after);
    return value_from_integer((int64_t)number);
}

// 23.2.5.1.3 InitializeTypedArrayFromArrayBuffer
static Value initialize_from_buffer(Vm *vm, TypedArray *array, ElementType type, ArrayBuffer *buffer, const Call *call)
{
    const char *name = typed_array_classes[type].name;
    size_t size = (size_t)1 << element_shift(type);
    size_t offset = value_as_integer(TRY(convert_to_start_offset(vm, call_argument(call, 1))));
    if (offset % size)
        return throw_range_error(vm, "start offset of %s should be a multiple of %zu", name, size);
    int64_t length = TRACK_LENGTH;
    if (!value_is_undefined(call_argument(call, 2)))
        length =
            value_as_integer(TRY(convert_to_extent(vm, call_argument(call, 2), "Invalid typed array length:", "")));
    if (array_buffer_is_detached(buffer))
        return throw_type_error(vm, "Cannot perform Construct on a detached ArrayBuffer");

    if (length != TRACK_LENGTH && offset + length * size > buffer->byte_length)
        return throw_range_error(vm, "Invalid typed array length: %zu", (size_t)length);
    bool takes_rest = length == TRACK_LENGTH && !buffer->is_resizable;
    if (takes_rest && buffer->byte_length % size)
        return throw_range_error(vm, "byte length of %s should be a multiple of %zu", name, size);
    if (offset > buffer->byte_length)
        return throw_range_error(vm, "Start offset %zu is outside the bounds of the buffer", offset);
    view_attach(vm, array, type, buffer, offset,
                takes_rest ? (int64_t)((buffer->byte_length - offset) / size) : length);
    return value_from_cell(array);
}

// Whether iterating with `method` would only read the elements, and converting them run no script.
static bool is_plain_list_of_numbers(Vm *vm, Value source, Value method)
{
    Iteration iteration;
    if (!value_is_array(source) || method != value_from_cell(vm_intrinsic(vm, INTRINSIC_ARRAY_VALUES)) ||
        object_peek(value_as_object(source), vm_symbol(vm, SYMBOL_ITERATOR)) != method)
        return false;
    for (uint32_t index = 0; index < value_as_array(source)->length; index++) {
        if (!value_is_number(object_element(value_as_object(source), index)))
            return false;
    }
    return !value_is_exception(iteration_open(vm, &iteration, source)) && value_is_int(iteration.next);
}

// The values of an iterable as an array, or else the array-like itself.
static Value to_array_like(Vm *vm, Value source, bool may_share)
{
    Value method = TRY(value_get_method(vm, source, vm_symbol(vm, SYMBOL_ITERATOR)));
    if (value_is_undefined(method) || (may_share && is_plain_list_of_numbers(vm, source, method)))
        return convert_to_object(vm, source);
    Iteration iteration;
    TRY(iteration_open_with_method(vm, &iteration, source, method));
    Array *values = array_new(vm, 0);
    for (Value value; (value = TRY(iteration_step(vm, &iteration))) != VALUE_EMPTY;) {
        if (values->length == MAX_ELEMENTS)
            return throw_range_error(vm, "Invalid array length");
        array_append(vm, values, value);
    }
    return value_from_cell(values);
}

// 23.2.5.1 TypedArray ( ...args )
static Value typed_array_construct(Vm *vm, const Call *call)
{
    TRY(builtin_require_new(vm, call));
    ElementType type = call_variant(call);
    Value source = call_argument(call, 0);
    if (!value_is_object(source))
        source = TRY(convert_to_extent(vm, source, "Invalid typed array length:", ""));
    TypedArray *array = value_as_cell(TRY(object_from_constructor(vm, &typed_array_classes[type], call->new_target,
                                                                  INTRINSIC_INT8_ARRAY_PROTOTYPE + 2 * type)));
    if (!value_is_object(source))
        return typed_array_allocate(vm, array, type, value_as_integer(source));
    if (value_as_array_buffer(source))
        return initialize_from_buffer(vm, array, type, value_as_cell(source), call);

    const TypedArray *other = value_as_typed_array(source);
    if (other) {
        if (typed_array_is_out_of_bounds(other))
            return throw_type_error(vm, "Cannot perform Construct on a detached ArrayBuffer");
        TRY(typed_array_allocate(vm, array, type, typed_array_length(other)));
        return typed_array_copy(vm, array, 0, other, 0, array->length);
    }
    Object *values = value_as_object(TRY(to_array_like(vm, source, true)));
    TRY(typed_array_allocate(vm, array, type, value_as_integer(TRY(object_length(vm, values)))));
    return typed_array_assign(vm, array, 0, values, array->length);
}

Value typed_array_construct_with(Vm *vm, const Call *call, Value constructor, uint32_t count, const Value *arguments)
{
    Value result = TRY(vm_construct(vm, constructor, constructor, count, arguments));
    TypedArray *array = value_as_cell(TRY(typed_array_validate(vm, call, result)));
    if (count == 1 && (int64_t)typed_array_length(array) < value_as_integer(arguments[0]))
        return throw_type_error(vm, "Derived TypedArray constructor created an array which was too small");
    return result;
}

Value typed_array_species_create(Vm *vm, const Call *call, TypedArray *exemplar, uint32_t count, const Value *arguments)
{
    Object *fallback = vm_intrinsic(vm, INTRINSIC_INT8_ARRAY + 2 * exemplar->type);
    Value constructor = TRY(object_species_constructor(vm, &exemplar->object, fallback));
    TypedArray *result = value_as_cell(TRY(typed_array_construct_with(vm, call, constructor, count, arguments)));
    if (element_is_bigint(result->type) != element_is_bigint(exemplar->type))
        return throw_type_error(vm, "Content type mismatch");
    return value_from_cell(result);
}

// 23.2.2.1 %TypedArray%.from ( source [ , mapper [ , thisArg ] ] )
static Value typed_array_from(Vm *vm, const Call *call)
{
    if (!value_is_constructor(call->receiver))
        return throw_not_a_constructor(vm, call->receiver);
    Value mapper = call_argument(call, 1);
    if (!value_is_undefined(mapper))
        TRY(require_callable(vm, mapper));
    Object *values = value_as_object(TRY(to_array_like(vm, call_argument(call, 0), false)));
    Value length = TRY(object_length(vm, values));
    TypedArray *array = value_as_cell(TRY(typed_array_construct_with(vm, call, call->receiver, 1, &length)));
    if (value_is_undefined(mapper))
        return typed_array_assign(vm, array, 0, values, value_as_integer(length));
    for (int64_t index = 0; index < value_as_integer(length); index++) {
        Value value = TRY(object_get_index(vm, values, index));
        value = TRY(vm_call(vm, mapper, call_argument(call, 2), ARGUMENTS(value, value_from_integer(index))));
        TRY(typed_array_set(vm, array, index, value));
    }
    return value_from_cell(array);
}

// 23.2.2.2 %TypedArray%.of ( ...items )
static Value typed_array_of(Vm *vm, const Call *call)
{
    Value result =
        TRY(typed_array_construct_with(vm, call, call->receiver, ARGUMENTS(value_from_integer(call->count))));
    for (uint32_t index = 0; index < call->count; index++)
        TRY(typed_array_set(vm, value_as_cell(result), index, call->arguments[index]));
    return result;
}

static Value abstract_construct(Vm *vm, const Call *call)
{
    return throw_type_error(vm, "Abstract class TypedArray not directly constructable");
}

typedef enum { GET_BUFFER, GET_BYTE_LENGTH, GET_BYTE_OFFSET } ViewField;

static Value typed_array_get_field(Vm *vm, const Call *call)
{
    const TypedArray *array = value_as_typed_array(call->receiver);
    if (UNLIKELY(!array))
        return throw_type_error(vm, "Method get TypedArray.prototype.%s called on incompatible receiver %s",
                                builtin_name(call), value_describe(vm, call->receiver));
    switch (call_variant(call)) {
    case GET_BUFFER:
        return value_from_cell(array->buffer);
    case GET_BYTE_LENGTH:
        return value_from_integer((int64_t)typed_array_byte_length(array));
    default:
        return value_from_integer(typed_array_is_out_of_bounds(array) ? 0 : (int64_t)array->byte_offset);
    }
}

Value typed_array_get_length(Vm *vm, const Call *call)
{
    const TypedArray *array = value_as_typed_array(call->receiver);
    return LIKELY(array) ? value_from_integer((int64_t)typed_array_length(array)) : typed_array_get_field(vm, call);
}

static Value typed_array_tag(Vm *vm, const Call *call)
{
    const TypedArray *array = value_as_typed_array(call->receiver);
    if (!array)
        return VALUE_UNDEFINED;
    return value_from_cell(atom_from_text(vm, text_from_ascii(typed_array_classes[array->type].name)));
}

static Value typed_array_iterate(Vm *vm, const Call *call)
{
    return value_from_cell(array_iterator_new(vm, &THIS_TYPED_ARRAY(vm, call)->object, call_variant(call)));
}

static const Builtin typed_array_statics[] = {
    BUILTIN_METHOD("of", typed_array_of, 0),
    BUILTIN_METHOD("from", typed_array_from, 1),
    BUILTIN_SPECIES,
    BUILTIN_END,
};

static const Builtin typed_array_accessors[] = {
    BUILTIN_GETTER("buffer", typed_array_get_field, .variant = GET_BUFFER),
    BUILTIN_GETTER("byteLength", typed_array_get_field, .variant = GET_BYTE_LENGTH),
    BUILTIN_GETTER("byteOffset", typed_array_get_field, .variant = GET_BYTE_OFFSET),
    BUILTIN_GETTER("length", typed_array_get_length),
    BUILTIN_GETTER(SYMBOL_TO_STRING_TAG, typed_array_tag),
    BUILTIN_METHOD("entries", typed_array_iterate, 0, .variant = ITERATE_ENTRIES),
    BUILTIN_METHOD("keys", typed_array_iterate, 0, .variant = ITERATE_KEYS),
    BUILTIN_METHOD("values", typed_array_iterate, 0, .variant = ITERATE_VALUES),
    BUILTIN_ALIAS(SYMBOL_ITERATOR, "values"),
    BUILTIN_END,
};

#define AS_BUILTIN_CLASS(type, name)                                                     \
    [type] = {BUILTIN_METHOD(name "Array", typed_array_construct, 3, .variant = (type)), \
              .intrinsic = INTRINSIC_INT8_ARRAY + 2 * (type), .parent = INTRINSIC_TYPED_ARRAY},

void typed_array_install(Vm *vm)
{
    static const BuiltinClass abstract = {
        BUILTIN_METHOD("TypedArray", abstract_construct, 0),
        .intrinsic = INTRINSIC_TYPED_ARRAY,
        .statics = typed_array_statics,
        .methods = typed_array_accessors,
        .is_hidden = true,
    };
    static const BuiltinClass classes[] = {ELEMENT_TYPES(AS_BUILTIN_CLASS)};
    builtin_class_install(vm, &abstract);
    Object *prototype = vm_intrinsic(vm, INTRINSIC_TYPED_ARRAY_PROTOTYPE);
    builtins_install(vm, prototype, typed_array_reading_methods);
    builtins_install(vm, prototype, typed_array_writing_methods);
    Value to_string = object_peek(vm_intrinsic(vm, INTRINSIC_ARRAY_PROTOTYPE), KEY(vm, "toString"));
    object_put(vm, prototype, KEY(vm, "toString"), value_or_undefined(to_string), ATTRIBUTES_BUILTIN);

    for (ElementType type = 0; type < ELEMENT_TYPE_COUNT; type++) {
        PropertyKey key = KEY(vm, "BYTES_PER_ELEMENT");
        Value size = value_from_int(1 << element_shift(type));
        object_put(vm, builtin_class_install(vm, &classes[type]), key, size, ATTRIBUTES_NONE);
        object_put(vm, vm_intrinsic(vm, classes[type].intrinsic + 1), key, size, ATTRIBUTES_NONE);
    }
}
