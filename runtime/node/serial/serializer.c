#include "runtime/node/serial/serializer.h"

#include "runtime/builtins/binary/shared_memory.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/date/date.h"
#include "runtime/node/host.h"
#include "runtime/node/serial/wire.h"
#include "runtime/object/bigint.h"
#include "runtime/object/regexp.h"
#include "runtime/object/wrapper.h"

static const char clone_module[] = "internal/worker/clone";

typedef struct {
    Symbol *uncloneable; // A private one. NULL until an object is marked.
    Symbol *host;
} Marks;

static void trace_marks(Vm *vm, void *state)
{
    trace_cell(vm, ((Marks *)state)->uncloneable);
    trace_cell(vm, ((Marks *)state)->host);
}

static Marks *marks_of(Vm *vm)
{
    static const Extension extension = {sizeof(Marks), .trace = trace_marks};
    return vm_extension(vm, &extension);
}

void serializer_mark_uncloneable(Vm *vm, Object *object)
{
    Marks *marks = marks_of(vm);
    if (!marks->uncloneable)
        marks->uncloneable = symbol_new(vm, NULL, SYMBOL_IS_PRIVATE);
    object_put(vm, object, key_from_symbol(marks->uncloneable), VALUE_TRUE, 0);
}

void serializer_set_host_symbol(Vm *vm, Symbol *symbol)
{
    marks_of(vm)->host = symbol;
}

static Value refuse(Serializer *serializer, String *message)
{
    Vm *vm = serializer->vm;
    Value text = value_from_cell(message);
    return throw_value(vm, TRY(serializer->delegate == VALUE_EMPTY
                                   ? library_call(vm, clone_module, KEY(vm, "cloneError"), ARGUMENTS(text))
                                   : value_invoke(vm, serializer->delegate, KEY(vm, "_getDataCloneError"), 1, &text)));
}

static Value refuse_value(Serializer *serializer, Value value)
{
    Vm *vm = serializer->vm;
    return refuse(serializer, string_format(vm, "%s could not be cloned.", value_describe(vm, value)));
}

static void write_byte(Serializer *serializer, unsigned byte)
{
    buffer_append_byte(&serializer->bytes, (char)byte);
}

void serializer_write_varint(Serializer *serializer, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        write_byte(serializer, (number & 0x7F) | 0x80);
    write_byte(serializer, (unsigned)number);
}

static Value write_tagged(Serializer *serializer, unsigned tag, uint64_t number)
{
    write_byte(serializer, tag);
    serializer_write_varint(serializer, number);
    return VALUE_UNDEFINED;
}

Value serializer_write_bytes(Serializer *serializer, const void *bytes, size_t size)
{
    if (serializer->bytes.size + size > MAX_BUFFER_LENGTH)
        return refuse(serializer, string_from_ascii(serializer->vm, "Data cannot be cloned, out of memory."));
    buffer_append(&serializer->bytes, bytes, size);
    return VALUE_UNDEFINED;
}

void serializer_write_header(Serializer *serializer)
{
    write_tagged(serializer, TAG_VERSION, WIRE_VERSION);
}

static Value write_double(Serializer *serializer, WireTag tag, double number)
{
    write_byte(serializer, tag);
    return serializer_write_bytes(serializer, &number, sizeof number);
}

static Value write_number(Serializer *serializer, double number)
{
    Value narrowed = value_from_number(number);
    if (!value_is_int(narrowed))
        return write_double(serializer, TAG_DOUBLE, number);
    int32_t integer = value_as_int(narrowed);
    return write_tagged(serializer, TAG_INT32, ((uint32_t)integer << 1) ^ (integer < 0 ? UINT32_MAX : 0));
}

static Value write_bigint(Serializer *serializer, WireTag tag, const BigInt *bigint)
{
    size_t size = bigint->cell.size * sizeof *bigint->limbs;
    write_tagged(serializer, tag, size * 2 + (bigint->sign < 0));
    return serializer_write_bytes(serializer, bigint->limbs, size);
}

static Value write_string(Serializer *serializer, String *string)
{
    Text text = string_text(serializer->vm, string);
    size_t size = (size_t)text.length << text.wide;
    if (text.wide) {
        // UTF-16 starts at an even offset.
        size_t start = serializer->bytes.size + 2;
        for (size_t rest = size >> 7; rest; rest >>= 7)
            start++;
        if (start % 2)
            write_byte(serializer, TAG_PADDING);
    }
    write_tagged(serializer, text.wide ? TAG_UTF16 : TAG_LATIN1, size);
    return serializer_write_bytes(serializer, text.units, size);
}

static void keep(Serializer *serializer, Value object)
{
    value_list_push(serializer->vm, &serializer->kept, object);
    if (serializer->owner)
        cell_barrier(serializer->vm, serializer->owner);
}

void serializer_add_transfer(Serializer *serializer, Value object, uint32_t place)
{
    keep(serializer, object);
    hash_map_insert(&serializer->transfers, object)->number = place;
}

// The enumerable string keys, but for the indexes below `first_index`.
static Value list_keys(Vm *vm, Object *object, uint32_t first_index, ValueList *keys)
{
    const ValueArray *simple = object_simple_enumerable_keys(vm, object);
    if (simple) {
        *keys = (ValueList){(Value *)simple->items, simple->cell.size};
        return VALUE_UNDEFINED;
    }
    ValueList all = {0};
    TRY(object_own_keys(vm, object, &all));
    for (uint32_t index = 0; index < all.count; index++) {
        PropertyKey key = value_as_key(all.items[index]);
        Descriptor found;
        if (key_is_symbol(key) || (key_is_index(key) && key_as_index(key) < first_index))
            continue;
        if (TRY(object_get_own_property(vm, object, key, &found)) == VALUE_TRUE &&
            (found.attributes & ATTRIBUTE_ENUMERABLE))
            value_list_push(vm, keys, key.bits);
    }
    return VALUE_UNDEFINED;
}

// VALUE_EMPTY for a property that an earlier getter has deleted.
static Value read_own(Vm *vm, Object *object, PropertyKey key)
{
    Value value = key_is_index(key) ? object_element(object, key_as_index(key)) : object_peek_own(object, key);
    if (LIKELY(value != VALUE_EMPTY && object_class(object)->intercepts == NULL))
        return value;
    return TRY(object_has_own(vm, object, key)) == VALUE_TRUE ? object_get(vm, object, key) : VALUE_EMPTY;
}

static Value write_properties(Serializer *serializer, Object *object, uint32_t first_index, WireTag end)
{
    ValueList keys = {0};
    TRY(list_keys(serializer->vm, object, first_index, &keys));
    uint32_t count = 0;
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Value value = TRY(read_own(serializer->vm, object, key));
        if (value == VALUE_EMPTY)
            continue;
        TRY(key_is_index(key) ? write_number(serializer, key_as_index(key))
                              : write_string(serializer, value_as_string(key.bits)));
        TRY(serializer_write_value(serializer, value));
        count++;
    }
    return write_tagged(serializer, end, count);
}

static Value write_plain_object(Serializer *serializer, Object *object)
{
    write_byte(serializer, TAG_OBJECT);
    return write_properties(serializer, object, 0, TAG_OBJECT_END);
}

static Value write_array(Serializer *serializer, Array *array)
{
    uint32_t length = array->length;
    uint32_t filled = 0;
    while (filled < length && object_element(&array->object, filled) != VALUE_EMPTY)
        filled++;
    bool is_dense = filled == length;
    write_tagged(serializer, is_dense ? TAG_DENSE_ARRAY : TAG_SPARSE_ARRAY, length);
    for (uint32_t index = 0; is_dense && index < length; index++) {
        Value element = object_element(&array->object, index);
        if (UNLIKELY(element == VALUE_EMPTY))
            element = TRY(read_own(serializer->vm, &array->object, key_from_index(index)));
        if (element == VALUE_EMPTY)
            write_byte(serializer, TAG_HOLE);
        else
            TRY(serializer_write_value(serializer, element));
    }
    TRY(is_dense ? write_properties(serializer, &array->object, UINT32_MAX, TAG_DENSE_ARRAY_END)
                 : write_properties(serializer, &array->object, 0, TAG_SPARSE_ARRAY_END));
    serializer_write_varint(serializer, length);
    return VALUE_UNDEFINED;
}

static Value write_collection(Serializer *serializer, const Collection *collection, bool is_map)
{
    // A getter that runs on the way must not change what is written.
    ValueList items = {0};
    TableCursor cursor = {collection->table};
    for (const TableEntry *entry; (entry = table_cursor_next(&cursor));) {
        value_list_push(serializer->vm, &items, entry->key);
        if (is_map)
            value_list_push(serializer->vm, &items, entry->value);
    }
    write_byte(serializer, is_map ? TAG_MAP : TAG_SET);
    for (uint32_t index = 0; index < items.count; index++)
        TRY(serializer_write_value(serializer, items.items[index]));
    return write_tagged(serializer, is_map ? TAG_MAP_END : TAG_SET_END, items.count);
}

static Value write_regexp(Serializer *serializer, const RegExpPattern *pattern)
{
    unsigned bits = 0;
    for (size_t index = 0; index < COUNT_OF(wire_regexp_bits); index++)
        bits |= (pattern->flags >> index) & 1 ? wire_regexp_bits[index] : 0;
    write_byte(serializer, TAG_REGEXP);
    TRY(write_string(serializer, pattern->source));
    serializer_write_varint(serializer, bits);
    return VALUE_UNDEFINED;
}

static Value write_wrapper(Serializer *serializer, Value primitive)
{
    if (value_is_number(primitive))
        return write_double(serializer, TAG_NUMBER_OBJECT, value_as_number(primitive));
    if (value_is_bigint(primitive))
        return write_bigint(serializer, TAG_BIGINT_OBJECT, value_as_bigint(primitive));
    if (value_is_boolean(primitive)) {
        write_byte(serializer, primitive == VALUE_TRUE ? TAG_TRUE_OBJECT : TAG_FALSE_OBJECT);
        return VALUE_UNDEFINED;
    }
    write_byte(serializer, TAG_STRING_OBJECT);
    return write_string(serializer, value_as_string(primitive));
}

// VALUE_EMPTY unless it is an own data property.
static Value read_own_data(Vm *vm, Object *object, PropertyKey key)
{
    Descriptor found;
    bool exists = TRY(object_get_own_property(vm, object, key, &found)) == VALUE_TRUE;
    return exists && !descriptor_is_accessor(&found) ? found.value : VALUE_EMPTY;
}

static Value write_error(Serializer *serializer, Object *error)
{
    Vm *vm = serializer->vm;
    Value message = TRY(read_own_data(vm, error, KEY(vm, "message")));
    Value cause = TRY(read_own_data(vm, error, KEY(vm, "cause")));
    Value name = TRY(object_get(vm, error, KEY(vm, "name")));
    name = TRY(convert_to_string(vm, name));
    write_byte(serializer, TAG_ERROR);
    for (size_t index = 0; index < COUNT_OF(wire_error_classes); index++) {
        if (string_equals_ascii(vm, value_as_string(name), wire_error_classes[index].name))
            write_byte(serializer, wire_error_classes[index].letter);
    }
    if (message != VALUE_EMPTY) {
        message = TRY(convert_to_string(vm, message));
        write_byte(serializer, ERROR_MESSAGE);
        TRY(write_string(serializer, value_as_string(message)));
    }
    Value stack = TRY(object_get(vm, error, KEY(vm, "stack")));
    if (value_is_string(stack)) {
        write_byte(serializer, ERROR_STACK);
        TRY(write_string(serializer, value_as_string(stack)));
    }
    if (cause != VALUE_EMPTY) {
        write_byte(serializer, ERROR_CAUSE);
        TRY(serializer_write_value(serializer, cause));
    }
    write_byte(serializer, ERROR_END);
    return VALUE_UNDEFINED;
}

static Value write_shared_buffer(Serializer *serializer, ArrayBuffer *buffer)
{
    Vm *vm = serializer->vm;
    if (serializer->delegate == VALUE_EMPTY) {
        SharedMemory *memory = shared_array_buffer_memory(buffer);
        if (!memory)
            return refuse_value(serializer, value_from_cell(buffer));
        VECTOR_PUSH(&serializer->parcels, (Parcel){&shared_memory_parcel, shared_memory_retain(memory)});
        return write_tagged(serializer, TAG_SHARED_BUFFER, serializer->parcels.count - 1);
    }
    Value method = TRY(value_get(vm, serializer->delegate, KEY(vm, "_getSharedArrayBufferId")));
    if (!value_is_callable(method))
        return refuse_value(serializer, value_from_cell(buffer));
    Value id = TRY(vm_call(vm, method, serializer->delegate, ARGUMENTS(value_from_cell(buffer))));
    id = TRY(convert_to_index(vm, id, "Invalid SharedArrayBuffer id"));
    return write_tagged(serializer, TAG_SHARED_BUFFER, (uint32_t)value_as_integer(id));
}

static Value write_buffer(Serializer *serializer, ArrayBuffer *buffer)
{
    if (buffer->is_shared)
        return write_shared_buffer(serializer, buffer);
    const HashEntry *transfer = hash_map_find(&serializer->transfers, value_from_cell(buffer));
    if (transfer)
        return write_tagged(serializer, TAG_TRANSFERRED_BUFFER, transfer->number);
    if (array_buffer_is_detached(buffer))
        return refuse(serializer,
                      string_from_ascii(serializer->vm, "An ArrayBuffer is detached and could not be cloned."));
    write_tagged(serializer, buffer->is_resizable ? TAG_RESIZABLE_BUFFER : TAG_BUFFER, buffer->byte_length);
    if (buffer->is_resizable)
        serializer_write_varint(serializer, buffer->max_byte_length);
    return serializer_write_bytes(serializer, buffer->data, buffer->byte_length);
}

static Value write_view(Serializer *serializer, TypedArray *view)
{
    Value value = value_from_cell(view);
    if (serializer->views_are_host_objects) {
        write_byte(serializer, TAG_HOST_OBJECT);
        return value_invoke(serializer->vm, serializer->delegate, KEY(serializer->vm, "_writeHostObject"), 1, &value);
    }
    if (typed_array_is_out_of_bounds(view))
        return refuse_value(serializer, value);
    write_tagged(serializer, TAG_VIEW, value_as_typed_array(value) ? VIEW_LETTERS[view->type] : DATA_VIEW_LETTER);
    serializer_write_varint(serializer, view->byte_offset);
    serializer_write_varint(serializer, typed_array_byte_length(view));
    bool can_shrink = view->buffer->is_resizable && !view->buffer->is_shared;
    serializer_write_varint(serializer,
                            (view->tracks_length ? VIEW_TRACKS_LENGTH : 0) | (can_shrink ? VIEW_OF_RESIZABLE : 0));
    return VALUE_UNDEFINED;
}

// Returns whether it was one.
static Value write_if_host_object(Serializer *serializer, Object *object)
{
    Vm *vm = serializer->vm;
    Value value = value_from_cell(object);
    const Marks *marks = marks_of(vm);
    const HashEntry *transfer = hash_map_find(&serializer->transfers, value);
    Parcel *parcel = value_as_parcel(value);
    if (transfer || (parcel && parcel->kind)) {
        write_byte(serializer, TAG_HOST_OBJECT);
        write_tagged(serializer, transfer ? HOST_TRANSFERRED : HOST_PARCEL,
                     transfer ? transfer->number : serializer->parcels.count);
        if (!transfer)
            VECTOR_PUSH(&serializer->parcels, parcel_pass_on(parcel));
        return VALUE_TRUE;
    }
    if (marks->uncloneable && object_peek_own(object, key_from_symbol(marks->uncloneable)) != VALUE_EMPTY)
        return refuse(serializer, string_from_ascii(vm, "Cannot clone object of unsupported type."));
    Object *prototype = object->shape->prototype;
    if (!marks->host || !prototype || object_peek(prototype, key_from_symbol(marks->host)) == VALUE_EMPTY)
        return VALUE_FALSE;
    Value description = TRY(library_call(vm, clone_module, KEY(vm, "describeHostObject"), 1, &value));
    if (value_is_undefined(description))
        return VALUE_FALSE;
    write_tagged(serializer, TAG_HOST_OBJECT, HOST_DESCRIBED);
    TRY(serializer_write_value(serializer, description));
    return VALUE_TRUE;
}

static Value write_contents(Serializer *serializer, Object *object)
{
    Vm *vm = serializer->vm;
    Value value = value_from_cell(object);
    const ObjectClass *class = object_class(object);
    if (value_is_array(value))
        return write_array(serializer, value_as_array(value));
    if (value_as_view(value))
        return write_view(serializer, value_as_view(value));
    if (value_as_array_buffer(value))
        return write_buffer(serializer, value_as_array_buffer(value));
    if (serializer->delegate == VALUE_EMPTY && TRY(write_if_host_object(serializer, object)) == VALUE_TRUE)
        return VALUE_UNDEFINED;
    if (class == &ordinary_class)
        return write_plain_object(serializer, object);
    if (class == &map_class || class == &set_class)
        return write_collection(serializer, (Collection *)object, class == &map_class);
    if (class == &date_class)
        return write_double(serializer, TAG_DATE, ((Date *)object)->time);
    if (class == &regexp_class)
        return write_regexp(serializer, ((RegExpObject *)object)->pattern);
    if (class == &error_class)
        return write_error(serializer, object);
    if (wrapper_unwrap(value) != value && class != &symbol_wrapper_class)
        return write_wrapper(serializer, wrapper_unwrap(value));
    if (TRY(library_call(vm, clone_module, KEY(vm, "passesForPlain"), 1, &value)) == VALUE_TRUE)
        return write_plain_object(serializer, object);
    return refuse_value(serializer, value);
}

static Value write_object(Serializer *serializer, Value value)
{
    const HashEntry *earlier = hash_map_find(&serializer->numbers, value);
    if (earlier)
        return write_tagged(serializer, TAG_REFERENCE, earlier->number);
    TRY(vm_check_stack(serializer->vm));
    TRY(vm_poll(serializer->vm));
    const TypedArray *view = value_as_view(value);
    if (view && !serializer->views_are_host_objects)
        TRY(write_object(serializer, value_from_cell(view->buffer)));
    keep(serializer, value);
    size_t number = serializer->numbers.count;
    hash_map_insert(&serializer->numbers, value)->number = number;
    return write_contents(serializer, value_as_object(value));
}

Value serializer_write_value(Serializer *serializer, Value value)
{
    if (value_is_number(value))
        return write_number(serializer, value_as_number(value));
    if (value_is_string(value))
        return write_string(serializer, value_as_string(value));
    if (value_is_object(value))
        return write_object(serializer, value);
    if (value_is_bigint(value))
        return write_bigint(serializer, TAG_BIGINT, value_as_bigint(value));
    if (value_is_symbol(value))
        return refuse_value(serializer, value);
    if (value_is_boolean(value))
        write_byte(serializer, value == VALUE_TRUE ? TAG_TRUE : TAG_FALSE);
    else
        write_byte(serializer, value_is_null(value) ? TAG_NULL : TAG_UNDEFINED);
    return VALUE_UNDEFINED;
}

void serializer_free(Serializer *serializer)
{
    buffer_free(&serializer->bytes);
    parcels_free(&serializer->parcels);
    hash_map_free(&serializer->numbers);
    hash_map_free(&serializer->transfers);
}
