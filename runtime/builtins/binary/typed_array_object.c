// ECMA-262 10.4.5 TypedArray Exotic Objects
#include "runtime/base/number_format.h"
#include "runtime/builtins/binary/view.h"

Value typed_array_get(Vm *vm, const TypedArray *array, uint64_t index)
{
    if (index >= typed_array_length(array))
        return VALUE_UNDEFINED;
    return element_decode(vm, array->type, element_load(array, index));
}

Value typed_array_set(Vm *vm, TypedArray *array, uint64_t index, Value value)
{
    Value numeric = TRY(element_convert(vm, array->type, value));
    if (index < typed_array_length(array))
        element_store(array, index, element_encode(array->type, numeric));
    return VALUE_TRUE;
}

// 7.1.21 CanonicalNumericIndexString: keys such as "-1" and "1.5" name elements that never exist.
static bool key_is_numeric(Vm *vm, PropertyKey key)
{
    if (!value_is_string(key.bits))
        return key_is_index(key);
    Text text = string_flat_text(value_as_string(key.bits));
    uint16_t first = text.length ? text_at(text, 0) : 0;
    if (LIKELY(number_digit_value(first) > 9 && first != '-' && first != 'I' && first != 'N'))
        return false;
    char canonical[NUMBER_TEXT_SIZE];
    size_t length = number_format(number_parse(text), canonical);
    return text_equals(text, text_from_latin1(canonical, length)) || text_equals(text, text_from_ascii("-0"));
}

// Of a numeric key. It is outside every array if the number is no whole one.
static uint64_t key_position(PropertyKey key)
{
    if (key_is_index(key))
        return key_as_index(key);
    double number = number_parse(string_flat_text(value_as_string(key.bits)));
    return number > 0 && number < MAX_BUFFER_LENGTH && number == trunc(number) ? (uint64_t)number : UINT64_MAX;
}

static bool has_element(const Object *object, PropertyKey key)
{
    return key_position(key) < typed_array_length((const TypedArray *)object);
}

static Value exotic_get(Vm *vm, Object *object, PropertyKey key, Value receiver)
{
    return typed_array_get(vm, (TypedArray *)object, key_position(key));
}

static Value exotic_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    if (!has_element(object, key))
        return VALUE_FALSE;
    *found = descriptor_of_data(exotic_get(vm, object, key, VALUE_UNDEFINED), ATTRIBUTES_DEFAULT);
    return VALUE_TRUE;
}

static Value exotic_has(Vm *vm, Object *object, PropertyKey key)
{
    return value_from_bool(has_element(object, key));
}

static Value exotic_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    bool drops_attribute = descriptor->fields & ATTRIBUTES_DEFAULT & ~descriptor->attributes;
    if (!has_element(object, key) || drops_attribute || descriptor_is_accessor(descriptor))
        return VALUE_FALSE;
    if (!(descriptor->fields & FIELD_VALUE))
        return VALUE_TRUE;
    return typed_array_set(vm, (TypedArray *)object, key_position(key), descriptor->value);
}

static Value exotic_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    if (receiver == value_from_cell(object))
        return typed_array_set(vm, (TypedArray *)object, key_position(key), value);
    return has_element(object, key) ? ordinary_try_set(vm, object, key, value, receiver) : VALUE_TRUE;
}

static Value exotic_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    return value_from_bool(!has_element(object, key));
}

static Value exotic_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    size_t length = typed_array_length((TypedArray *)object);
    if (length > MAX_ELEMENTS)
        return throw_range_error(vm, "Too many properties to enumerate");
    for (uint32_t index = 0; index < length; index++)
        value_list_push(vm, keys, key_from_index(index).bits);
    return ordinary_own_keys(vm, object, keys);
}

static Value exotic_try_prevent_extensions(Vm *vm, Object *object)
{
    const TypedArray *array = (TypedArray *)object;
    if (array->tracks_length || (array->buffer->is_resizable && !array->buffer->is_shared))
        return VALUE_FALSE; // It could still gain elements.
    return ordinary_try_prevent_extensions(vm, object);
}

static void view_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((TypedArray *)cell)->buffer);
}

#define AS_CLASS(type, type_name)                                \
    [type] = {                                                   \
        .name = type_name "Array",                               \
        .size = sizeof(TypedArray),                              \
        .kind = CELL_TYPED_ARRAY,                                \
        .hooks = {.trace = view_trace},                          \
        .intercepts = key_is_numeric,                            \
        .get_own_property = exotic_get_own_property,             \
        .try_define = exotic_try_define,                         \
        .try_delete = exotic_try_delete,                         \
        .has = exotic_has,                                       \
        .get = exotic_get,                                       \
        .try_set = exotic_try_set,                               \
        .own_keys = exotic_own_keys,                             \
        .try_prevent_extensions = exotic_try_prevent_extensions, \
    },

const ObjectClass typed_array_classes[ELEMENT_TYPE_COUNT] = {ELEMENT_TYPES(AS_CLASS)};
const ObjectClass data_view_class = {"DataView", sizeof(TypedArray), .hooks = {.trace = view_trace}};

void view_attach(Vm *vm, TypedArray *view, ElementType type, ArrayBuffer *buffer, size_t byte_offset, int64_t length)
{
    CELL_SET(vm, view, buffer, buffer);
    view->type = type;
    view->data = buffer->data ? buffer->data + byte_offset : NULL;
    view->byte_offset = byte_offset;
    view->tracks_length = length == TRACK_LENGTH;
    view->length = view->tracks_length ? 0 : length;
    if (!buffer->is_resizable && type < ELEMENT_FLOAT16 && view->length <= INT32_MAX)
        view->fast_length = (uint32_t)view->length;
}

Value typed_array_allocate(Vm *vm, TypedArray *array, ElementType type, size_t length)
{
    if (length > MAX_BUFFER_LENGTH)
        return throw_range_error(vm, "Invalid typed array length: %zu", length);
    Value buffer = TRY(array_buffer_new(vm, NULL, length << element_shift(type)));
    view_attach(vm, array, type, value_as_cell(buffer), 0, (int64_t)length);
    return value_from_cell(array);
}

static TypedArray *unattached_array(Vm *vm, ElementType type, Object *prototype)
{
    return object_new_of_class(vm, &typed_array_classes[type],
                               prototype ? prototype : vm_intrinsic(vm, INTRINSIC_INT8_ARRAY_PROTOTYPE + 2 * type));
}

Value typed_array_new(Vm *vm, ElementType type, size_t length, Object *prototype)
{
    return typed_array_allocate(vm, unattached_array(vm, type, prototype), type, length);
}

TypedArray *typed_array_new_view(Vm *vm, ElementType type, ArrayBuffer *buffer, size_t byte_offset, size_t length,
                                 Object *prototype)
{
    TypedArray *array = unattached_array(vm, type, prototype);
    view_attach(vm, array, type, buffer, byte_offset, (int64_t)length);
    return array;
}

bool value_as_bytes(Value value, ByteSpan *span)
{
    const TypedArray *view = value_as_view(value);
    const ArrayBuffer *buffer = value_as_array_buffer(value);
    if (view)
        *span = (ByteSpan){view->data, typed_array_byte_length(view)};
    else if (buffer)
        *span = (ByteSpan){buffer->data, buffer->byte_length};
    return view || buffer;
}

Value typed_array_copy(Vm *vm, TypedArray *target, size_t to, const TypedArray *source, size_t from, size_t count)
{
    if (element_is_bigint(target->type) != element_is_bigint(source->type))
        return throw_type_error(vm, "Cannot mix BigInt and other types, use explicit conversions");
    unsigned shift = element_shift(source->type);
    const uint8_t *bytes = element_address(source, from);
    bool both_wrap =
        !element_is_float(source->type) && !element_is_float(target->type) && target->type != ELEMENT_UINT8_CLAMPED;
    if (source->type == target->type || (both_wrap && shift == element_shift(target->type))) {
        memmove(element_address(target, to), bytes, count << shift);
        return value_from_cell(target);
    }
    // No cell is allocated in the loop, because BigInts took the path above.
    if (source->buffer == target->buffer)
        bytes = ((ArrayBuffer *)value_as_cell(TRY(array_buffer_new(vm, bytes, count << shift))))->data;
    for (size_t index = 0; index < count; index++) {
        Value number = element_decode(vm, source->type, bits_load(bytes + (index << shift), shift));
        element_store(target, to + index, element_encode(target->type, number));
    }
    return value_from_cell(target);
}

Value typed_array_assign(Vm *vm, TypedArray *target, size_t offset, Object *source, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        Value value = object_element(source, index);
        if (value == VALUE_EMPTY) {
            TRY(vm_poll(vm));
            value = TRY(object_get_index(vm, source, (int64_t)index));
        }
        TRY(typed_array_set(vm, target, offset + index, value));
    }
    return value_from_cell(target);
}
