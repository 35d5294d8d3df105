#include "runtime/node/serial/deserializer.h"

#include "runtime/builtins/binary/shared_memory.h"
#include "runtime/builtins/binary/view.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/date/date.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/node/host.h"
#include "runtime/node/serial/wire.h"
#include "runtime/object/bigint_gmp.h"
#include "runtime/object/wrapper.h"

// An array's length is only a claim until its elements have been read.
enum { END_OF_BYTES = -1, LARGEST_TRUSTED_LENGTH = 256 };

#define LATEST_TIME 8.64e15

static Value malformed(Deserializer *reader)
{
    return throw_error(reader->vm, INTRINSIC_ERROR_PROTOTYPE, "Unable to deserialize cloned data.");
}

bool deserializer_read_varint(Deserializer *reader, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64 && reader->offset < reader->size; shift += 7) {
        uint8_t byte = reader->bytes[reader->offset++];
        *number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

const uint8_t *deserializer_read_bytes(Deserializer *reader, uint64_t size)
{
    if (size > reader->size - reader->offset)
        return NULL;
    reader->offset += size;
    return reader->bytes + reader->offset - size;
}

static Value read_bounded(Deserializer *reader, uint64_t largest)
{
    uint64_t number = 0;
    bool is_valid = deserializer_read_varint(reader, &number) && number <= largest;
    return is_valid ? value_from_integer((int64_t)number) : malformed(reader);
}

#define READ_UP_TO(reader, largest) ((uint64_t)value_as_integer(TRY(read_bounded(reader, largest))))
#define READ_UINT32(reader) ((uint32_t)READ_UP_TO(reader, UINT32_MAX))

static Value expect_count(Deserializer *reader, uint64_t count)
{
    return READ_UINT32(reader) == count ? VALUE_UNDEFINED : malformed(reader);
}

static int peek_tag(Deserializer *reader)
{
    while (reader->offset < reader->size && reader->bytes[reader->offset] == TAG_PADDING)
        reader->offset++;
    return reader->offset < reader->size ? reader->bytes[reader->offset] : END_OF_BYTES;
}

static int read_tag(Deserializer *reader)
{
    int tag = peek_tag(reader);
    reader->offset += tag != END_OF_BYTES;
    return tag;
}

static bool skip_tag(Deserializer *reader, WireTag tag)
{
    return peek_tag(reader) == (int)tag && read_tag(reader);
}

Value deserializer_read_header(Deserializer *reader)
{
    uint64_t version = 0;
    if (!skip_tag(reader, TAG_VERSION) || !deserializer_read_varint(reader, &version) ||
        version < OLDEST_WIRE_VERSION || version > WIRE_VERSION)
        return throw_error(reader->vm, INTRINSIC_ERROR_PROTOTYPE,
                           "Unable to deserialize cloned data due to invalid or unsupported version.");
    reader->version = (uint32_t)version;
    return VALUE_TRUE;
}

// Gives the object the next number, and passes it on.
static Value remember(Deserializer *reader, Value object)
{
    value_list_push(reader->vm, &reader->objects, TRY(object));
    if (reader->owner)
        cell_barrier(reader->vm, reader->owner);
    return object;
}

// For an object that is made from its parts, whose numbers come after its own.
static Value read_in_place(Deserializer *reader, Value (*read)(Deserializer *))
{
    uint32_t number = reader->objects.count;
    remember(reader, VALUE_EMPTY);
    Value object = TRY(read(reader));
    value_list_set(reader->vm, &reader->objects, number, object);
    return object;
}

static Value read_double(Deserializer *reader)
{
    double number = 0;
    const uint8_t *bytes = deserializer_read_bytes(reader, sizeof number);
    if (!bytes)
        return malformed(reader);
    memcpy(&number, bytes, sizeof number);
    return value_from_number(number);
}

static Value read_bigint(Deserializer *reader)
{
    uint64_t size_and_sign = READ_UP_TO(reader, BIGINT_MAX_BITS / 8 * 2 + 1);
    const uint8_t *bytes = deserializer_read_bytes(reader, size_and_sign / 2);
    if (!bytes)
        return malformed(reader);
    mpz_t integer;
    mpz_init(integer);
    mpz_import(integer, size_and_sign / 2, -1, 1, 0, 0, bytes);
    if (size_and_sign % 2)
        mpz_neg(integer, integer);
    return bigint_take(reader->vm, integer);
}

static Value read_text(Deserializer *reader, int tag)
{
    bool is_wide = tag == TAG_UTF16;
    uint64_t size = READ_UP_TO(reader, (uint64_t)STRING_MAX_LENGTH << is_wide);
    const uint8_t *bytes = deserializer_read_bytes(reader, size);
    if (!bytes || (is_wide && size % 2))
        return malformed(reader);
    if (tag == TAG_UTF8)
        return value_from_cell(string_from_utf8(reader->vm, (const char *)bytes, size));
    if (!is_wide)
        return value_from_cell(string_new(reader->vm, text_from_latin1(bytes, size)));
    const void *aligned = (uintptr_t)bytes % 2 ? memcpy(bytes_new(reader->vm, size + 1), bytes, size) : bytes;
    return value_from_cell(string_new(reader->vm, text_from_utf16(aligned, size / 2)));
}

static Value read_string(Deserializer *reader)
{
    int tag = read_tag(reader);
    return tag == TAG_LATIN1 || tag == TAG_UTF16 || tag == TAG_UTF8 ? read_text(reader, tag) : malformed(reader);
}

static Value read_key(Deserializer *reader)
{
    if (skip_tag(reader, TAG_LATIN1)) { // The usual key needs no string of its own.
        uint64_t size = READ_UP_TO(reader, STRING_MAX_LENGTH);
        const uint8_t *bytes = deserializer_read_bytes(reader, size);
        return bytes ? key_from_text(reader->vm, text_from_latin1(bytes, size)).bits : malformed(reader);
    }
    Value key = TRY(deserializer_read_value(reader));
    return value_is_string(key) || value_is_number(key) ? convert_to_key(reader->vm, key) : malformed(reader);
}

static Value read_properties(Deserializer *reader, Value object, WireTag end)
{
    uint64_t count = 0;
    for (; !skip_tag(reader, end); count++) {
        PropertyKey key = value_as_key(TRY(read_key(reader)));
        Value value = TRY(deserializer_read_value(reader));
        TRY(object_create_data_property(reader->vm, value_as_object(object), key, value));
    }
    TRY(expect_count(reader, count));
    return object;
}

static Value read_array(Deserializer *reader, bool is_dense)
{
    Vm *vm = reader->vm;
    uint32_t length = READ_UINT32(reader);
    Array *array = array_new(vm, is_dense ? MINIMUM(length, LARGEST_TRUSTED_LENGTH) : 0);
    remember(reader, value_from_cell(array));
    for (uint32_t index = 0; is_dense && index < length; index++) {
        if (skip_tag(reader, TAG_HOLE))
            continue;
        Value element = TRY(deserializer_read_value(reader));
        TRY(object_create_index(vm, &array->object, index, element));
    }
    TRY(read_properties(reader, value_from_cell(array), is_dense ? TAG_DENSE_ARRAY_END : TAG_SPARSE_ARRAY_END));
    TRY(expect_count(reader, length));
    if (array->length < length && !array->length_is_read_only)
        array->length = length;
    return value_from_cell(array);
}

static Value read_collection(Deserializer *reader, bool is_map)
{
    Vm *vm = reader->vm;
    Value collection = TRY(remember(reader, collection_new(vm, is_map ? &map_class : &set_class, VALUE_UNDEFINED)));
    uint64_t count = 0;
    for (; !skip_tag(reader, is_map ? TAG_MAP_END : TAG_SET_END); count += 1 + is_map) {
        Value key = collection_key(TRY(deserializer_read_value(reader)));
        Value value = is_map ? TRY(deserializer_read_value(reader)) : key;
        TRY(collection_put(vm, value_as_cell(collection), key, value));
    }
    TRY(expect_count(reader, count));
    return collection;
}

static Value read_date(Deserializer *reader)
{
    double time = value_as_number(TRY(read_double(reader)));
    return value_from_cell(date_new(reader->vm, fabs(time) <= LATEST_TIME ? trunc(time) + 0.0 : NAN));
}

static Value read_regexp(Deserializer *reader)
{
    Value source = TRY(read_string(reader));
    uint32_t bits = READ_UINT32(reader);
    char letters[sizeof REGEXP_FLAG_LETTERS] = "";
    for (size_t index = 0, count = 0; index < COUNT_OF(wire_regexp_bits); index++) {
        if (bits & wire_regexp_bits[index])
            letters[count++] = REGEXP_FLAG_LETTERS[index];
        bits &= ~(uint32_t)wire_regexp_bits[index];
    }
    return bits ? malformed(reader)
                : regexp_create(reader->vm, source, value_from_cell(string_from_ascii(reader->vm, letters)));
}

static Value wrap(Deserializer *reader, Value primitive)
{
    return remember(reader, wrapper_new(reader->vm, TRY(primitive), VALUE_UNDEFINED));
}

static Value read_error(Deserializer *reader)
{
    Vm *vm = reader->vm;
    Intrinsic prototype = INTRINSIC_ERROR_PROTOTYPE;
    for (size_t index = 0; index < COUNT_OF(wire_error_classes) && prototype == INTRINSIC_ERROR_PROTOTYPE; index++) {
        if (skip_tag(reader, (WireTag)wire_error_classes[index].letter))
            prototype = wire_error_classes[index].prototype;
    }
    Object *error = object_new_of_class(vm, &error_class, vm_intrinsic(vm, prototype));
    remember(reader, value_from_cell(error));
    object_put(vm, error, KEY(vm, "stack"), VALUE_UNDEFINED, ATTRIBUTES_BUILTIN);
    for (int field; (field = read_tag(reader)) != ERROR_END;) {
        if (field != ERROR_MESSAGE && field != ERROR_STACK && field != ERROR_CAUSE)
            return malformed(reader);
        Value value = TRY(field == ERROR_CAUSE ? deserializer_read_value(reader) : read_string(reader));
        PropertyKey text_key = field == ERROR_STACK ? KEY(vm, "stack") : KEY(vm, "message");
        object_put(vm, error, field == ERROR_CAUSE ? KEY(vm, "cause") : text_key, value, ATTRIBUTES_BUILTIN);
    }
    return value_from_cell(error);
}

static Value read_buffer(Deserializer *reader, bool is_resizable)
{
    uint64_t size = READ_UP_TO(reader, MAX_BUFFER_LENGTH);
    uint64_t maximum = is_resizable ? READ_UP_TO(reader, MAX_BUFFER_LENGTH) : size;
    const uint8_t *bytes = deserializer_read_bytes(reader, size);
    if (!bytes || size > maximum)
        return malformed(reader);
    if (!is_resizable)
        return array_buffer_new(reader->vm, bytes, size);
    Value buffer = TRY(array_buffer_new_resizable(reader->vm, size, maximum));
    memcpy(value_as_array_buffer(buffer)->data, bytes, size);
    return buffer;
}

static Value read_transferred(Deserializer *reader)
{
    PropertyKey place = key_from_integer(reader->vm, READ_UINT32(reader));
    Value object = reader->transfers ? TRY(object_get(reader->vm, reader->transfers, place)) : VALUE_UNDEFINED;
    return value_is_object(object) ? object : malformed(reader);
}

static Value read_parcel(Deserializer *reader)
{
    uint32_t index = READ_UINT32(reader);
    if (index >= reader->parcels->count || !reader->parcels->items[index].kind)
        return malformed(reader);
    Parcel parcel = reader->parcels->items[index];
    reader->parcels->items[index].kind = NULL;
    return parcel_wrap(reader->vm, parcel.kind, parcel.contents);
}

static Value read_shared_buffer(Deserializer *reader)
{
    if (!reader->parcels)
        return read_transferred(reader);
    uint32_t index = READ_UINT32(reader);
    if (index >= reader->parcels->count || reader->parcels->items[index].kind != &shared_memory_parcel)
        return malformed(reader);
    return shared_array_buffer_new(reader->vm, reader->parcels->items[index].contents);
}

static Value read_view(Deserializer *reader, ArrayBuffer *buffer)
{
    Vm *vm = reader->vm;
    uint64_t letter = READ_UP_TO(reader, INT8_MAX);
    uint64_t offset = READ_UP_TO(reader, buffer->byte_length);
    uint64_t size = READ_UP_TO(reader, buffer->byte_length - offset);
    uint32_t flags = reader->version >= FIRST_VERSION_WITH_VIEW_FLAGS ? READ_UINT32(reader) : 0;
    const char *letters = VIEW_LETTERS;
    const char *found = letter ? strchr(letters, (int)letter) : NULL;
    ElementType type = found ? (ElementType)(found - letters) : ELEMENT_UINT8;
    bool is_aligned = (offset | size) % (1U << element_shift(type)) == 0;
    if ((!found && letter != DATA_VIEW_LETTER) || !is_aligned || array_buffer_is_detached(buffer) ||
        (flags && !buffer->is_resizable))
        return malformed(reader);
    TypedArray *view = found
                           ? typed_array_new_view(vm, type, buffer, 0, 0, NULL)
                           : object_new_of_class(vm, &data_view_class, vm_intrinsic(vm, INTRINSIC_DATA_VIEW_PROTOTYPE));
    int64_t length = flags & VIEW_TRACKS_LENGTH ? TRACK_LENGTH : (int64_t)(size >> element_shift(type));
    view_attach(vm, view, type, buffer, offset, length);
    return value_from_cell(view);
}

static Value read_host_object(Deserializer *reader)
{
    Vm *vm = reader->vm;
    if (reader->delegate != VALUE_EMPTY) {
        Value method = TRY(value_get(vm, reader->delegate, KEY(vm, "_readHostObject")));
        if (!value_is_callable(method))
            return malformed(reader);
        Value object = TRY(vm_call(vm, method, reader->delegate, NO_ARGUMENTS));
        return value_is_object(object) ? object : throw_type_error(vm, "readHostObject must return an object");
    }
    if (!reader->parcels)
        return malformed(reader);
    uint64_t kind = READ_UP_TO(reader, HOST_DESCRIBED);
    if (kind != HOST_DESCRIBED)
        return kind == HOST_PARCEL ? read_parcel(reader) : read_transferred(reader);
    Value description = TRY(deserializer_read_value(reader));
    return library_call(vm, "internal/worker/clone", KEY(vm, "reviveHostObject"), 1, &description);
}

static Value read_reference(Deserializer *reader)
{
    uint32_t number = READ_UINT32(reader);
    bool exists = number < reader->objects.count && reader->objects.items[number] != VALUE_EMPTY;
    return exists ? reader->objects.items[number] : malformed(reader);
}

static Value read_object(Deserializer *reader, int tag)
{
    switch (tag) {
    case TAG_REFERENCE:
        return read_reference(reader);
    case TAG_OBJECT:
        return read_properties(reader, remember(reader, value_from_cell(object_new(reader->vm))), TAG_OBJECT_END);
    case TAG_DENSE_ARRAY:
    case TAG_SPARSE_ARRAY:
        return read_array(reader, tag == TAG_DENSE_ARRAY);
    case TAG_MAP:
    case TAG_SET:
        return read_collection(reader, tag == TAG_MAP);
    case TAG_DATE:
        return remember(reader, read_date(reader));
    case TAG_REGEXP:
        return remember(reader, read_regexp(reader));
    case TAG_TRUE_OBJECT:
    case TAG_FALSE_OBJECT:
        return wrap(reader, value_from_bool(tag == TAG_TRUE_OBJECT));
    case TAG_NUMBER_OBJECT:
        return wrap(reader, read_double(reader));
    case TAG_BIGINT_OBJECT:
        return wrap(reader, read_bigint(reader));
    case TAG_STRING_OBJECT:
        return wrap(reader, read_string(reader));
    case TAG_ERROR:
        return read_error(reader);
    case TAG_BUFFER:
    case TAG_RESIZABLE_BUFFER:
        return remember(reader, read_buffer(reader, tag == TAG_RESIZABLE_BUFFER));
    case TAG_TRANSFERRED_BUFFER:
        return remember(reader, read_transferred(reader));
    case TAG_SHARED_BUFFER:
        return remember(reader, read_shared_buffer(reader));
    case TAG_HOST_OBJECT:
        return read_in_place(reader, read_host_object);
    default:
        return malformed(reader);
    }
}

static Value read_int32(Deserializer *reader)
{
    uint32_t bits = READ_UINT32(reader);
    return value_from_int((int32_t)((bits >> 1) ^ -(bits & 1)));
}

Value deserializer_read_value(Deserializer *reader)
{
    int tag = read_tag(reader);
    for (; tag == TAG_OBJECT_COUNT; tag = read_tag(reader))
        TRY(read_bounded(reader, UINT32_MAX));
    switch (tag) {
    case TAG_UNDEFINED:
        return VALUE_UNDEFINED;
    case TAG_NULL:
        return VALUE_NULL;
    case TAG_TRUE:
    case TAG_FALSE:
        return value_from_bool(tag == TAG_TRUE);
    case TAG_INT32:
        return read_int32(reader);
    case TAG_UINT32:
        return read_bounded(reader, UINT32_MAX);
    case TAG_DOUBLE:
        return read_double(reader);
    case TAG_BIGINT:
        return read_bigint(reader);
    case TAG_LATIN1:
    case TAG_UTF16:
    case TAG_UTF8:
        return read_text(reader, tag);
    default:
        break;
    }
    TRY(vm_check_stack(reader->vm));
    TRY(vm_poll(reader->vm));
    Value object = TRY(read_object(reader, tag));
    ArrayBuffer *buffer = value_as_array_buffer(object);
    return buffer && skip_tag(reader, TAG_VIEW) ? remember(reader, read_view(reader, buffer)) : object;
}
