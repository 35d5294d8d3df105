// addon.h: what the addons of the tests share.
#pragma once

#define NAPI_VERSION 10
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ARGUMENTS = 3 };

typedef struct {
    napi_value receiver;
    napi_value at[MOST_ARGUMENTS];
} Arguments;

static inline Arguments arguments_of(napi_env env, napi_callback_info info)
{
    Arguments arguments = {0};
    size_t count = MOST_ARGUMENTS;
    napi_get_cb_info(env, info, &count, arguments.at, &arguments.receiver, NULL);
    return arguments;
}

// Returns from a callback if the call failed, and throws the status's message unless something is pending.
#define CHECK(call)                                            \
    do {                                                       \
        if ((call) != napi_ok) {                               \
            const napi_extended_error_info *error;             \
            napi_get_last_error_info(env, &error);             \
            napi_throw_error(env, NULL, error->error_message); \
            return NULL;                                       \
        }                                                      \
    } while (0)

#define METHOD(name, function)                                                      \
    {                                                                               \
        .utf8name = (name), .method = (function), .attributes = napi_default_method \
    }

static inline napi_value integer(napi_env env, int64_t number)
{
    napi_value result = NULL;
    napi_create_int64(env, number, &result);
    return result;
}
