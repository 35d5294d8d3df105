// An addon that works on the program's own thread: values, classes, references and finalizers.
#include <string.h>

#include "tests/addons/addon.h"

static void count_finalized(napi_env env, void *data, void *hint)
{
    int *finalized;
    napi_get_instance_data(env, (void **)&finalized);
    ++*finalized;
    free(data);
}

static napi_value finalized_count(napi_env env, napi_callback_info info)
{
    int *finalized;
    CHECK(napi_get_instance_data(env, (void **)&finalized));
    return integer(env, *finalized);
}

// The whole characters of a string that fit in five bytes.
static napi_value shorten(napi_env env, napi_callback_info info)
{
    char bytes[6];
    napi_value result;
    CHECK(napi_get_value_string_utf8(env, arguments_of(env, info).at[0], bytes, sizeof bytes, NULL));
    CHECK(napi_create_string_utf8(env, bytes, NAPI_AUTO_LENGTH, &result));
    return result;
}

static napi_value negate(napi_env env, napi_callback_info info)
{
    uint64_t words[4];
    size_t count = 4;
    int sign;
    napi_value result;
    CHECK(napi_get_value_bigint_words(env, arguments_of(env, info).at[0], &sign, &count, words));
    CHECK(napi_create_bigint_words(env, !sign, count, words, &result));
    return result;
}

static napi_value names(napi_env env, napi_callback_info info)
{
    napi_value result;
    CHECK(napi_get_property_names(env, arguments_of(env, info).at[0], &result));
    return result;
}

static napi_value call(napi_env env, napi_callback_info info)
{
    Arguments arguments = arguments_of(env, info);
    napi_value result;
    CHECK(napi_call_function(env, arguments.receiver, arguments.at[0], 1, &arguments.at[1], &result));
    return result;
}

// Keeps its handles where the collector does not look.
static napi_value objects(napi_env env, napi_callback_info info)
{
    enum { COUNT = 20 };
    static _Thread_local napi_value made[COUNT];
    for (int index = 0; index < COUNT; index++) {
        napi_escapable_handle_scope scope;
        napi_value object;
        CHECK(napi_open_escapable_handle_scope(env, &scope));
        CHECK(napi_create_object(env, &object));
        CHECK(napi_set_named_property(env, object, "index", integer(env, index)));
        CHECK(napi_escape_handle(env, scope, object, &made[index]));
        CHECK(napi_close_escapable_handle_scope(env, scope));
    }
    napi_value list;
    CHECK(napi_create_array(env, &list));
    for (int index = 0; index < COUNT; index++)
        CHECK(napi_set_element(env, list, index, made[index]));
    return list;
}

static napi_value external_buffer(napi_env env, napi_callback_info info)
{
    napi_value result;
    CHECK(napi_create_external_buffer(env, 5, strdup("hello"), count_finalized, NULL, &result));
    return result;
}

static void delete_reference(napi_env env, void *data, void *hint)
{
    napi_delete_reference(env, data);
}

// refer(value, count) gives an external for `follow`.
static napi_value refer(napi_env env, napi_callback_info info)
{
    Arguments arguments = arguments_of(env, info);
    uint32_t count;
    napi_ref reference;
    napi_value result;
    CHECK(napi_get_value_uint32(env, arguments.at[1], &count));
    CHECK(napi_create_reference(env, arguments.at[0], count, &reference));
    CHECK(napi_create_external(env, reference, delete_reference, NULL, &result));
    return result;
}

static napi_value follow(napi_env env, napi_callback_info info)
{
    napi_ref reference;
    napi_value result;
    CHECK(napi_get_value_external(env, arguments_of(env, info).at[0], (void **)&reference));
    CHECK(napi_get_reference_value(env, reference, &result));
    return result;
}

static napi_value counter_construct(napi_env env, napi_callback_info info)
{
    CHECK(napi_wrap(env, arguments_of(env, info).receiver, calloc(1, sizeof(int)), count_finalized, NULL, NULL));
    return NULL;
}

static napi_value counter_next(napi_env env, napi_callback_info info)
{
    int *count;
    CHECK(napi_unwrap(env, arguments_of(env, info).receiver, (void **)&count));
    return integer(env, ++*count);
}

static void free_data(napi_env env, void *data, void *hint)
{
    free(data);
}

NAPI_MODULE_INIT()
{
    napi_property_descriptor next = METHOD("next", counter_next);
    napi_value counter;
    CHECK(napi_set_instance_data(env, calloc(1, sizeof(int)), free_data, NULL));
    CHECK(napi_define_class(env, "Counter", NAPI_AUTO_LENGTH, counter_construct, NULL, 1, &next, &counter));
    napi_property_descriptor properties[] = {
        {.utf8name = "Counter", .value = counter},
        {.utf8name = "finalized", .getter = finalized_count},
        METHOD("shorten", shorten),
        METHOD("negate", negate),
        METHOD("names", names),
        METHOD("call", call),
        METHOD("objects", objects),
        METHOD("externalBuffer", external_buffer),
        METHOD("refer", refer),
        METHOD("follow", follow),
    };
    CHECK(napi_define_properties(env, exports, sizeof properties / sizeof *properties, properties));
    return exports;
}
