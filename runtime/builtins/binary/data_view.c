// ECMA-262 25.3 DataView Objects
#include "runtime/builtins/binary/view.h"
#include "runtime/builtins/library.h"

static const char outside_message[] = "Offset is outside the bounds of the DataView";

static Value check_extent(Vm *vm, const ArrayBuffer *buffer, size_t offset, int64_t length)
{
    if (array_buffer_is_detached(buffer))
        return throw_type_error(vm, "Cannot perform DataView on a detached ArrayBuffer");
    if (offset > buffer->byte_length)
        return throw_range_error(vm, "Start offset %zu is outside the bounds of the buffer", offset);
    if (length != TRACK_LENGTH && offset + length > buffer->byte_length)
        return throw_range_error(vm, "Invalid DataView length %zu", (size_t)length);
    return VALUE_UNDEFINED;
}

// 25.3.2.1 DataView ( buffer [ , byteOffset [ , byteLength ] ] )
static Value data_view_construct(Vm *vm, const Call *call)
{
    TRY(builtin_require_new(vm, call));
    ArrayBuffer *buffer = value_as_array_buffer(call_argument(call, 0));
    if (!buffer)
        return throw_type_error(vm, "First argument to DataView constructor must be an ArrayBuffer");
    size_t offset = value_as_integer(TRY(convert_to_start_offset(vm, call_argument(call, 1))));
    TRY(check_extent(vm, buffer, offset, TRACK_LENGTH));
    int64_t room = (int64_t)(buffer->byte_length - offset);
    int64_t length = buffer->is_resizable ? TRACK_LENGTH : room;
    if (!value_is_undefined(call_argument(call, 2)))
        length = value_as_integer(TRY(convert_to_extent(vm, call->arguments[2], "Invalid DataView length", "")));
    if (length > room)
        return throw_range_error(vm, "Invalid DataView length %zu", (size_t)length);
    Value view = TRY(object_from_constructor(vm, &data_view_class, call->new_target, INTRINSIC_DATA_VIEW_PROTOTYPE));
    TRY(check_extent(vm, buffer, offset, length)); // Reading `prototype` may have changed the buffer.
    view_attach(vm, value_as_cell(view), ELEMENT_UINT8, buffer, offset, length);
    return view;
}

#define THIS_VIEW(vm, call) ((TypedArray *)value_as_cell(TRY(builtin_receiver(vm, call, &data_view_class))))

// Throws unless `size` bytes from `offset` are inside the view.
ALWAYS_INLINE Value check_access(Vm *vm, const Call *call, const TypedArray *view, size_t offset, size_t size)
{
    if (UNLIKELY(typed_array_is_out_of_bounds(view)))
        return throw_detached(vm, "DataView", call);
    return offset + size > typed_array_length(view) ? throw_range_error(vm, outside_message) : VALUE_UNDEFINED;
}

static Value data_view_buffer(Vm *vm, const Call *call)
{
    return value_from_cell(THIS_VIEW(vm, call)->buffer);
}

// byteLength, and with a variant byteOffset.
static Value data_view_extent(Vm *vm, const Call *call)
{
    TypedArray *view = THIS_VIEW(vm, call);
    TRY(check_access(vm, call, view, 0, 0));
    return value_from_integer((int64_t)(call_variant(call) ? view->byte_offset : typed_array_length(view)));
}

static uint64_t in_byte_order(uint64_t bits, unsigned shift, Value little_endian)
{
    return value_is_truthy(little_endian) ? bits : __builtin_bswap64(bits) >> (64 - (8 << shift));
}

// 25.3.1.5 GetViewValue. The variant is the ElementType.
static Value data_view_get(Vm *vm, const Call *call)
{
    TypedArray *view = THIS_VIEW(vm, call);
    ElementType type = call_variant(call);
    unsigned shift = element_shift(type);
    size_t offset = value_as_integer(TRY(convert_to_index(vm, call_argument(call, 0), outside_message)));
    TRY(check_access(vm, call, view, offset, 1U << shift));
    return element_decode(vm, type,
                          in_byte_order(bits_load(view->data + offset, shift), shift, call_argument(call, 1)));
}

// 25.3.1.6 SetViewValue
static Value data_view_set(Vm *vm, const Call *call)
{
    TypedArray *view = THIS_VIEW(vm, call);
    ElementType type = call_variant(call);
    unsigned shift = element_shift(type);
    size_t offset = value_as_integer(TRY(convert_to_index(vm, call_argument(call, 0), outside_message)));
    uint64_t bits = element_encode(type, TRY(element_convert(vm, type, call_argument(call, 1))));
    TRY(check_access(vm, call, view, offset, 1U << shift));
    bits_store(view->data + offset, shift, in_byte_order(bits, shift, call_argument(call, 2)));
    return VALUE_UNDEFINED;
}

#define GET_AND_SET(name, type)                                      \
    BUILTIN_METHOD("get" name, data_view_get, 1, .variant = (type)), \
        BUILTIN_METHOD("set" name, data_view_set, 2, .variant = (type))

static const Builtin data_view_methods[] = {
    BUILTIN_GETTER("buffer", data_view_buffer),
    BUILTIN_GETTER("byteLength", data_view_extent),
    BUILTIN_GETTER("byteOffset", data_view_extent, .variant = true),
    GET_AND_SET("Int8", ELEMENT_INT8),
    GET_AND_SET("Uint8", ELEMENT_UINT8),
    GET_AND_SET("Int16", ELEMENT_INT16),
    GET_AND_SET("Uint16", ELEMENT_UINT16),
    GET_AND_SET("Int32", ELEMENT_INT32),
    GET_AND_SET("Uint32", ELEMENT_UINT32),
    GET_AND_SET("Float16", ELEMENT_FLOAT16),
    GET_AND_SET("Float32", ELEMENT_FLOAT32),
    GET_AND_SET("Float64", ELEMENT_FLOAT64),
    GET_AND_SET("BigInt64", ELEMENT_BIGINT64),
    GET_AND_SET("BigUint64", ELEMENT_BIGUINT64),
    BUILTIN_TO_STRING_TAG("DataView"),
    BUILTIN_END,
};

void data_view_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("DataView", data_view_construct, 1),
        .intrinsic = INTRINSIC_DATA_VIEW,
        .methods = data_view_methods,
    };
    builtin_class_install(vm, &class);
}
