// Node-API's properties and elements.
#include "runtime/node/napi/env.h"
#include "runtime/object/operators.h"

#define AS_KEY(handle) value_as_key(ATTEMPT(convert_to_key(env->vm, from_handle(handle))))

// Set, has and get, for one way to name a property. `key` is made from the parameter `name`.
#define ACCESSORS(set, has, get, Name, is_given, key)                                                    \
    napi_status set(napi_env env, napi_value object, Name name, napi_value value)                        \
    {                                                                                                    \
        ENTER_SCRIPT(object &&value && (is_given));                                                      \
        Object *target = AS_OBJECT(object);                                                              \
        PropertyKey property = (key);                                                                    \
        ATTEMPT(object_try_set(env->vm, target, property, from_handle(value), value_from_cell(target))); \
        return napi_ok;                                                                                  \
    }                                                                                                    \
    napi_status has(napi_env env, napi_value object, Name name, bool *result)                            \
    {                                                                                                    \
        ENTER_SCRIPT(object &&result && (is_given));                                                     \
        Object *target = AS_OBJECT(object);                                                              \
        PropertyKey property = (key);                                                                    \
        *result = ATTEMPT(object_has(env->vm, target, property)) == VALUE_TRUE;                          \
        return napi_ok;                                                                                  \
    }                                                                                                    \
    napi_status get(napi_env env, napi_value object, Name name, napi_value *result)                      \
    {                                                                                                    \
        ENTER_SCRIPT(object &&result && (is_given));                                                     \
        Object *target = AS_OBJECT(object);                                                              \
        PropertyKey property = (key);                                                                    \
        return give(env, ATTEMPT(object_get(env->vm, target, property)), result);                        \
    }

static PropertyKey key_from_utf8(Vm *vm, const char *name)
{
    return key_from_string(vm, string_from_utf8(vm, name, strlen(name)));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
ACCESSORS(napi_set_property, napi_has_property, napi_get_property, napi_value, name, AS_KEY(name))
ACCESSORS(napi_set_named_property, napi_has_named_property, napi_get_named_property, const char *, name,
          key_from_utf8(env->vm, name))
ACCESSORS(napi_set_element, napi_has_element, napi_get_element, uint32_t, true, key_from_integer(env->vm, name))
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

napi_status napi_delete_property(napi_env env, napi_value object, napi_value key, bool *result)
{
    ENTER_SCRIPT(object && key);
    Object *target = AS_OBJECT(object);
    PropertyKey property = AS_KEY(key);
    Value was_deleted = ATTEMPT(object_try_delete(env->vm, target, property));
    if (result)
        *result = was_deleted == VALUE_TRUE;
    return napi_ok;
}

napi_status napi_delete_element(napi_env env, napi_value object, uint32_t index, bool *result)
{
    return napi_delete_property(env, object, value_as_cell(value_from_integer(index)), result);
}

static bool is_name(napi_value key)
{
    return key && (value_is_string(from_handle(key)) || value_is_symbol(from_handle(key)));
}

napi_status napi_has_own_property(napi_env env, napi_value object, napi_value key, bool *result)
{
    ENTER_SCRIPT(object && key && result);
    Object *target = AS_OBJECT(object);
    REQUIRE(is_name(key), napi_name_expected);
    PropertyKey property = AS_KEY(key);
    *result = ATTEMPT(object_has_own(env->vm, target, property)) == VALUE_TRUE;
    return napi_ok;
}

static bool passes_filter(PropertyKey key, const Descriptor *found, napi_key_filter filter)
{
    if (filter & (key_is_symbol(key) ? napi_key_skip_symbols : napi_key_skip_strings))
        return false;
    bool is_writable = descriptor_is_accessor(found) || (found->attributes & ATTRIBUTE_WRITABLE);
    return (!(filter & napi_key_writable) || is_writable) &&
           (!(filter & napi_key_enumerable) || (found->attributes & ATTRIBUTE_ENUMERABLE)) &&
           (!(filter & napi_key_configurable) || (found->attributes & ATTRIBUTE_CONFIGURABLE));
}

static Value list_keys(Vm *vm, Value holder, bool own_only, napi_key_filter filter, bool keep_numbers)
{
    Array *names = array_new(vm, 0);
    Object *seen = object_new_of_class(vm, &ordinary_class, NULL); // A key hides the same one further up.
    while (value_is_object(holder)) {
        TRY(vm_poll(vm)); // Proxies can make the chain endless.
        ValueList keys = {0};
        TRY(object_own_keys(vm, value_as_object(holder), &keys));
        for (uint32_t index = 0; index < keys.count; index++) {
            PropertyKey key = value_as_key(keys.items[index]);
            Descriptor found;
            if (TRY(object_has_own(vm, seen, key)) == VALUE_TRUE ||
                TRY(object_get_own_property(vm, value_as_object(holder), key, &found)) == VALUE_FALSE)
                continue;
            TRY(object_create_data_property(vm, seen, key, VALUE_TRUE));
            bool is_number = keep_numbers && key_is_index(key);
            if (passes_filter(key, &found, filter))
                array_append(vm, names, is_number ? value_from_integer(key_as_index(key)) : key_to_value(vm, key));
        }
        holder = own_only ? VALUE_NULL : TRY(object_get_prototype(vm, value_as_object(holder)));
    }
    return value_from_cell(names);
}

napi_status napi_get_all_property_names(napi_env env, napi_value object, napi_key_collection_mode key_mode,
                                        napi_key_filter key_filter, napi_key_conversion key_conversion,
                                        napi_value *result)
{
    ENTER_SCRIPT(object && result && key_mode <= napi_key_own_only && key_conversion <= napi_key_numbers_to_strings);
    Value target = value_from_cell(AS_OBJECT(object));
    bool keep_numbers = key_conversion == napi_key_keep_numbers;
    Value names = ATTEMPT(list_keys(env->vm, target, key_mode == napi_key_own_only, key_filter, keep_numbers));
    return give(env, names, result);
}

napi_status napi_get_property_names(napi_env env, napi_value object, napi_value *result)
{
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): its members are bits.
    napi_key_filter filter = napi_key_enumerable | napi_key_skip_symbols;
    return napi_get_all_property_names(env, object, napi_key_include_prototypes, filter, napi_key_numbers_to_strings,
                                       result);
}

napi_status addon_define_property(napi_env env, Object *target, const napi_property_descriptor *property, Value owner)
{
    Vm *vm = env->vm;
    REQUIRE(property->utf8name || is_name(property->name), napi_name_expected);
    PropertyKey key = property->utf8name ? key_from_utf8(vm, property->utf8name) : AS_KEY(property->name);
    Attributes attributes = (property->attributes & napi_writable ? ATTRIBUTE_WRITABLE : 0) |
                            (property->attributes & napi_enumerable ? ATTRIBUTE_ENUMERABLE : 0) |
                            (property->attributes & napi_configurable ? ATTRIBUTE_CONFIGURABLE : 0);
    Value name =
        value_from_cell(owner == VALUE_EMPTY || key_is_symbol(key) ? vm->empty_string : key_to_string(vm, key));
    Descriptor descriptor = descriptor_of_data(value_or_undefined(from_handle(property->value)), attributes);
    if (property->getter || property->setter) {
        Value getter = addon_function_new(env, name, property->getter, property->data, VALUE_EMPTY);
        Value setter = addon_function_new(env, name, property->setter, property->data, VALUE_EMPTY);
        descriptor = descriptor_of_accessor(getter, setter, attributes);
    } else if (property->method) {
        descriptor.value = addon_function_new(env, name, property->method, property->data, owner);
    }
    REQUIRE(ATTEMPT(object_try_define(vm, target, key, &descriptor)) == VALUE_TRUE, napi_invalid_arg);
    return napi_ok;
}

napi_status napi_define_properties(napi_env env, napi_value object, size_t property_count,
                                   const napi_property_descriptor *properties)
{
    ENTER_SCRIPT(object && (properties || !property_count));
    Object *target = AS_OBJECT(object);
    napi_status status = napi_ok;
    for (size_t index = 0; index < property_count && status == napi_ok; index++)
        status = addon_define_property(env, target, &properties[index], VALUE_EMPTY);
    return status;
}

napi_status napi_create_array_with_length(napi_env env, size_t length, napi_value *result)
{
    ENTER(result);
    Array *array = array_new(env->vm, 0);
    array->length = length <= INT32_MAX ? (uint32_t)length : 0;
    return give(env, value_from_cell(array), result);
}

napi_status napi_get_prototype(napi_env env, napi_value object, napi_value *result)
{
    ENTER_SCRIPT(object && result);
    Object *target = AS_OBJECT(object);
    return give(env, ATTEMPT(object_get_prototype(env->vm, target)), result);
}

napi_status napi_instanceof(napi_env env, napi_value object, napi_value constructor, bool *result)
{
    ENTER_SCRIPT(object && constructor && result);
    *result = false;
    if (!value_is_callable(value_from_cell(AS_OBJECT(constructor)))) {
        env_throw(env, INTRINSIC_TYPE_ERROR_PROTOTYPE, "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function");
        return env->last_error.error_code = napi_function_expected;
    }
    *result = ATTEMPT(operate_instance_of(env->vm, from_handle(object), from_handle(constructor))) == VALUE_TRUE;
    return napi_ok;
}

static napi_status seal(napi_env env, napi_value object, bool freeze)
{
    ENTER_SCRIPT(object);
    Object *target = AS_OBJECT(object);
    REQUIRE(ATTEMPT(object_seal(env->vm, target, freeze)) == VALUE_TRUE, napi_generic_failure);
    return napi_ok;
}

napi_status napi_object_freeze(napi_env env, napi_value object)
{
    return seal(env, object, true);
}

napi_status napi_object_seal(napi_env env, napi_value object)
{
    return seal(env, object, false);
}

// A tag is kept as a string of its bytes, under a private key.

static Text tag_text(const napi_type_tag *tag)
{
    return text_from_latin1(tag, sizeof *tag);
}

napi_status napi_type_tag_object(napi_env env, napi_value value, const napi_type_tag *type_tag)
{
    ENTER_SCRIPT(value && type_tag);
    Object *target = AS_OBJECT(value);
    REQUIRE(object_peek_own(target, env->addons->tag_key) == VALUE_EMPTY, napi_invalid_arg);
    object_put(env->vm, target, env->addons->tag_key, value_from_cell(string_new(env->vm, tag_text(type_tag))), 0);
    return napi_ok;
}

napi_status napi_check_object_type_tag(napi_env env, napi_value value, const napi_type_tag *type_tag, bool *result)
{
    ENTER_SCRIPT(value && type_tag && result);
    Value tag = object_peek_own(AS_OBJECT(value), env->addons->tag_key);
    *result = tag != VALUE_EMPTY && memcmp(value_as_string(tag)->units, type_tag, sizeof *type_tag) == 0;
    return napi_ok;
}
