// Node-API's ArrayBuffers, typed arrays, DataViews and Buffers.
#include "runtime/builtins/binary/view.h"
#include "runtime/node/napi/env.h"

static const struct {
    ElementType type;
    const char *name;
} array_types[] = {
    [napi_int8_array] = {ELEMENT_INT8, "Int8"},
    [napi_uint8_array] = {ELEMENT_UINT8, "Uint8"},
    [napi_uint8_clamped_array] = {ELEMENT_UINT8_CLAMPED, "Uint8Clamped"},
    [napi_int16_array] = {ELEMENT_INT16, "Int16"},
    [napi_uint16_array] = {ELEMENT_UINT16, "Uint16"},
    [napi_int32_array] = {ELEMENT_INT32, "Int32"},
    [napi_uint32_array] = {ELEMENT_UINT32, "Uint32"},
    [napi_float32_array] = {ELEMENT_FLOAT32, "Float32"},
    [napi_float64_array] = {ELEMENT_FLOAT64, "Float64"},
    [napi_bigint64_array] = {ELEMENT_BIGINT64, "BigInt64"},
    [napi_biguint64_array] = {ELEMENT_BIGUINT64, "BigUint64"},
    [napi_float16_array] = {ELEMENT_FLOAT16, "Float16"},
};

static ArrayBuffer *as_buffer(napi_value value)
{
    return value ? value_as_array_buffer(from_handle(value)) : NULL;
}

static bool buffer_covers(const ArrayBuffer *buffer, size_t offset, size_t length, unsigned shift)
{
    return offset <= buffer->byte_length && length <= (buffer->byte_length - offset) >> shift;
}

static napi_status throw_range(napi_env env, const char *code, const char *message)
{
    return env_throw(env, INTRINSIC_RANGE_ERROR_PROTOTYPE, code, message);
}

napi_status napi_create_arraybuffer(napi_env env, size_t byte_length, void **data, napi_value *result)
{
    ENTER_SCRIPT(result);
    Value buffer = ATTEMPT(array_buffer_new(env->vm, NULL, byte_length));
    if (data)
        *data = value_as_array_buffer(buffer)->data;
    return give(env, buffer, result);
}

napi_status napi_create_external_arraybuffer(napi_env env, void *external_data, size_t byte_length,
                                             napi_finalize finalize_cb, void *finalize_hint, napi_value *result)
{
    ENTER_SCRIPT(result && (external_data || !byte_length));
    Value buffer = ATTEMPT(array_buffer_borrow(env->vm, external_data, byte_length));
    if (finalize_cb)
        finalizer_attach(env, buffer, (Finalizer){finalize_cb, external_data, finalize_hint}, NULL);
    return give(env, buffer, result);
}

napi_status napi_get_arraybuffer_info(napi_env env, napi_value arraybuffer, void **data, size_t *byte_length)
{
    const ArrayBuffer *buffer = as_buffer(arraybuffer);
    ENTER(buffer);
    if (data)
        *data = buffer->data;
    if (byte_length)
        *byte_length = buffer->byte_length;
    return napi_ok;
}

napi_status napi_detach_arraybuffer(napi_env env, napi_value arraybuffer)
{
    ENTER(arraybuffer);
    ArrayBuffer *buffer = value_as_instance(from_handle(arraybuffer), &array_buffer_class);
    REQUIRE(buffer, napi_arraybuffer_expected);
    REQUIRE(!array_buffer_is_pinned(buffer), napi_detachable_arraybuffer_expected);
    array_buffer_detach(env->vm, buffer);
    return napi_ok;
}

napi_status napi_create_typedarray(napi_env env, napi_typedarray_type type, size_t length, napi_value arraybuffer,
                                   size_t byte_offset, napi_value *result)
{
    ArrayBuffer *buffer = as_buffer(arraybuffer);
    ENTER_SCRIPT(buffer && result && (size_t)type < COUNT_OF(array_types));
    unsigned shift = element_shift(array_types[type].type);
    if (byte_offset % (1U << shift)) {
        String *message = string_format(env->vm, "start offset of %sArray should be a multiple of %u",
                                        array_types[type].name, 1U << shift);
        return throw_range(env, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT", string_to_utf8(env->vm, message, NULL));
    }
    if (!buffer_covers(buffer, byte_offset, length, shift))
        return throw_range(env, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length");
    TypedArray *array = typed_array_new_view(env->vm, array_types[type].type, buffer, byte_offset, length, NULL);
    return give(env, value_from_cell(array), result);
}

// Any of the results may be NULL.
static napi_status describe_view(napi_env env, const TypedArray *view, size_t *length, void **data, napi_value *buffer,
                                 size_t *offset)
{
    if (length)
        *length = typed_array_length(view);
    if (data)
        *data = typed_array_is_out_of_bounds(view) ? NULL : view->data;
    if (offset)
        *offset = view->byte_offset;
    return give(env, value_from_cell(view->buffer), buffer);
}

napi_status napi_get_typedarray_info(napi_env env, napi_value typedarray, napi_typedarray_type *type, size_t *length,
                                     void **data, napi_value *arraybuffer, size_t *byte_offset)
{
    const TypedArray *array = typedarray ? value_as_typed_array(from_handle(typedarray)) : NULL;
    ENTER(array);
    for (size_t index = 0; type && index < COUNT_OF(array_types); index++) {
        if (array_types[index].type == array->type)
            *type = (napi_typedarray_type)index;
    }
    return describe_view(env, array, length, data, arraybuffer, byte_offset);
}

napi_status napi_create_dataview(napi_env env, size_t length, napi_value arraybuffer, size_t byte_offset,
                                 napi_value *result)
{
    ArrayBuffer *buffer = as_buffer(arraybuffer);
    ENTER_SCRIPT(buffer && result);
    if (!buffer_covers(buffer, byte_offset, length, 0)) {
        return throw_range(env, "ERR_NAPI_INVALID_DATAVIEW_ARGS",
                           "byte_offset + byte_length should be less than or equal to the size in bytes of the array "
                           "passed in");
    }
    Vm *vm = env->vm;
    TypedArray *view = object_new_of_class(vm, &data_view_class, vm_intrinsic(vm, INTRINSIC_DATA_VIEW_PROTOTYPE));
    view_attach(vm, view, ELEMENT_UINT8, buffer, byte_offset, (int64_t)length);
    return give(env, value_from_cell(view), result);
}

napi_status napi_get_dataview_info(napi_env env, napi_value dataview, size_t *bytelength, void **data,
                                   napi_value *arraybuffer, size_t *byte_offset)
{
    ENTER(dataview && value_as_instance(from_handle(dataview), &data_view_class));
    return describe_view(env, (TypedArray *)dataview, bytelength, data, arraybuffer, byte_offset);
}

napi_status node_api_create_buffer_from_arraybuffer(napi_env env, napi_value arraybuffer, size_t byte_offset,
                                                    size_t byte_length, napi_value *result)
{
    ENTER_SCRIPT(arraybuffer && result);
    ArrayBuffer *buffer = as_buffer(arraybuffer);
    REQUIRE(buffer, napi_arraybuffer_expected);
    if (!buffer_covers(buffer, byte_offset, byte_length, 0))
        return throw_range(env, "ERR_OUT_OF_RANGE", "The byte offset + length is out of range");
    Vm *vm = env->vm;
    Value exports = ATTEMPT(library_require(vm, "internal/addons"));
    Object *prototype = value_as_object(ATTEMPT(value_get(vm, exports, KEY(vm, "bufferPrototype"))));
    TypedArray *view = typed_array_new_view(vm, ELEMENT_UINT8, buffer, byte_offset, byte_length, prototype);
    return give(env, value_from_cell(view), result);
}

napi_status napi_create_buffer(napi_env env, size_t length, void **data, napi_value *result)
{
    napi_status status = napi_create_arraybuffer(env, length, data, result);
    return status == napi_ok ? node_api_create_buffer_from_arraybuffer(env, *result, 0, length, result) : status;
}

napi_status napi_create_external_buffer(napi_env env, size_t length, void *data, napi_finalize finalize_cb,
                                        void *finalize_hint, napi_value *result)
{
    napi_status status = napi_create_external_arraybuffer(env, data, length, finalize_cb, finalize_hint, result);
    if (status == napi_ok)
        value_as_object(from_handle(*result))->cell.flags |=
            ARRAY_BUFFER_PINNED; // As in Node, it cannot be transferred.
    return status == napi_ok ? node_api_create_buffer_from_arraybuffer(env, *result, 0, length, result) : status;
}

napi_status napi_create_buffer_copy(napi_env env, size_t length, const void *data, void **result_data,
                                    napi_value *result)
{
    ENTER(data || !length);
    void *copy = NULL;
    napi_status status = napi_create_buffer(env, length, &copy, result);
    if (status == napi_ok && length)
        memcpy(copy, data, length);
    if (result_data)
        *result_data = copy;
    return status;
}

napi_status napi_get_buffer_info(napi_env env, napi_value value, void **data, size_t *length)
{
    const TypedArray *view = value ? value_as_view(from_handle(value)) : NULL;
    ENTER(view);
    if (length)
        *length = typed_array_byte_length(view);
    return describe_view(env, view, NULL, data, NULL, NULL);
}
