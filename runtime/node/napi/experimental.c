// Functions that Node 24 offers to addons built with NAPI_EXPERIMENTAL. The stable headers leave them out.
#include "runtime/node/napi/env.h"

static bool is_prototype(napi_value value)
{
    return !value || value_is_null(from_handle(value)) || value_is_object(from_handle(value));
}

static Object *as_prototype(napi_value value)
{
    return value && !value_is_null(from_handle(value)) ? value_as_object(from_handle(value)) : NULL;
}

napi_status node_api_create_object_with_properties(napi_env env, napi_value prototype_or_null, const napi_value *names,
                                                   const napi_value *values, size_t count, napi_value *result)
{
    ENTER(result && is_prototype(prototype_or_null) && (!count || (names && values)));
    Object *object = object_new_of_class(env->vm, &ordinary_class, as_prototype(prototype_or_null));
    for (size_t index = 0; index < count; index++) {
        REQUIRE(names[index] && values[index], napi_invalid_arg);
        Value name = from_handle(names[index]);
        REQUIRE(value_is_string(name) || value_is_symbol(name), napi_name_expected);
        PropertyKey key = value_as_key(ATTEMPT(convert_to_key(env->vm, name)));
        ATTEMPT(object_create_data_property(env->vm, object, key, from_handle(values[index])));
    }
    return give(env, value_from_cell(object), result);
}

// Its name in the earlier releases of Node 24.
napi_status napi_create_object_with_properties(napi_env env, napi_value prototype_or_null, const napi_value *names,
                                               const napi_value *values, size_t count, napi_value *result)
{
    return node_api_create_object_with_properties(env, prototype_or_null, names, values, count, result);
}

napi_status node_api_set_prototype(napi_env env, napi_value object, napi_value value)
{
    ENTER_SCRIPT(object && value && is_prototype(value));
    Object *target = AS_OBJECT(object);
    REQUIRE(ATTEMPT(object_try_set_prototype(env->vm, target, as_prototype(value))) == VALUE_TRUE,
            napi_generic_failure);
    return napi_ok;
}

napi_status node_api_is_sharedarraybuffer(napi_env env, napi_value value, bool *result)
{
    ENTER(value && result);
    *result = value_as_instance(from_handle(value), &shared_array_buffer_class);
    return napi_ok;
}

napi_status node_api_create_sharedarraybuffer(napi_env env, size_t byte_length, void **data, napi_value *result)
{
    ENTER_SCRIPT(result);
    Value class = value_from_cell(vm_intrinsic(env->vm, INTRINSIC_SHARED_ARRAY_BUFFER));
    Value buffer = ATTEMPT(vm_construct(env->vm, class, class, ARGUMENTS(value_from_number((double)byte_length))));
    if (data)
        *data = value_as_array_buffer(buffer)->data;
    return give(env, buffer, result);
}
