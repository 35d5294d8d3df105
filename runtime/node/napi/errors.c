// Node-API's statuses and exceptions.
#include <stdio.h>

#include "runtime/node/napi/env.h"

// As Node words them, since addons pass them on in the errors that they throw.
static const char *const status_messages[] = {
    [napi_invalid_arg] = "Invalid argument",
    [napi_object_expected] = "An object was expected",
    [napi_string_expected] = "A string was expected",
    [napi_name_expected] = "A string or symbol was expected",
    [napi_function_expected] = "A function was expected",
    [napi_number_expected] = "A number was expected",
    [napi_boolean_expected] = "A boolean was expected",
    [napi_array_expected] = "An array was expected",
    [napi_generic_failure] = "Unknown failure",
    [napi_pending_exception] = "An exception is pending",
    [napi_cancelled] = "The async work item was cancelled",
    [napi_escape_called_twice] = "napi_escape_handle already called on scope",
    [napi_handle_scope_mismatch] = "Invalid handle scope usage",
    [napi_callback_scope_mismatch] = "Invalid callback scope usage",
    [napi_bigint_expected] = "A bigint was expected",
    [napi_date_expected] = "A date was expected",
    [napi_arraybuffer_expected] = "An arraybuffer was expected",
    [napi_detachable_arraybuffer_expected] = "A detachable arraybuffer was expected",
    [napi_cannot_run_js] = "Cannot run JavaScript",
};

napi_status napi_get_last_error_info(napi_env env, const napi_extended_error_info **result)
{
    if (!env)
        return napi_invalid_arg;
    REQUIRE(result, napi_invalid_arg);
    env->last_error.error_message = status_messages[env->last_error.error_code];
    *result = &env->last_error;
    return napi_ok;
}

// `code` may be undefined.
static Value coded_error_new(Vm *vm, Intrinsic prototype, Value code, Value message)
{
    Object *error = error_new(vm, prototype, value_as_string(message));
    if (!value_is_undefined(code))
        result_put(vm, error, "code", code);
    return value_from_cell(error);
}

static napi_status throw_new(napi_env env, Intrinsic prototype, const char *code, const char *message)
{
    ENTER_SCRIPT(message);
    Vm *vm = env->vm;
    env->addons->exception = coded_error_new(vm, prototype, value_from_utf8(vm, code), value_from_utf8(vm, message));
    return napi_ok;
}

napi_status env_throw(napi_env env, Intrinsic prototype, const char *code, const char *message)
{
    throw_new(env, prototype, code, message);
    return env->last_error.error_code = napi_pending_exception;
}

static napi_status create_error(napi_env env, Intrinsic prototype, napi_value code, napi_value message,
                                napi_value *result)
{
    ENTER(message && result);
    REQUIRE(value_is_string(from_handle(message)), napi_string_expected);
    REQUIRE(!code || value_is_string(from_handle(code)), napi_string_expected);
    Value error = coded_error_new(env->vm, prototype, value_or_undefined(from_handle(code)), from_handle(message));
    return give(env, error, result);
}

#define ERROR_KIND(create_name, throw_name, prototype)                                         \
    napi_status create_name(napi_env env, napi_value code, napi_value msg, napi_value *result) \
    {                                                                                          \
        return create_error(env, prototype, code, msg, result);                                \
    }                                                                                          \
    napi_status throw_name(napi_env env, const char *code, const char *msg)                    \
    {                                                                                          \
        return throw_new(env, prototype, code, msg);                                           \
    }

ERROR_KIND(napi_create_error, napi_throw_error, INTRINSIC_ERROR_PROTOTYPE)
ERROR_KIND(napi_create_type_error, napi_throw_type_error, INTRINSIC_TYPE_ERROR_PROTOTYPE)
ERROR_KIND(napi_create_range_error, napi_throw_range_error, INTRINSIC_RANGE_ERROR_PROTOTYPE)
ERROR_KIND(node_api_create_syntax_error, node_api_throw_syntax_error, INTRINSIC_SYNTAX_ERROR_PROTOTYPE)

napi_status napi_throw(napi_env env, napi_value error)
{
    ENTER_SCRIPT(error);
    env->addons->exception = from_handle(error);
    return napi_ok;
}

napi_status napi_is_exception_pending(napi_env env, bool *result)
{
    ENTER(result);
    *result = env->addons->exception != VALUE_EMPTY;
    return napi_ok;
}

napi_status napi_get_and_clear_last_exception(napi_env env, napi_value *result)
{
    ENTER(result);
    Value exception = value_or_undefined(env->addons->exception);
    env->addons->exception = VALUE_EMPTY;
    return give(env, exception, result);
}

napi_status napi_fatal_exception(napi_env env, napi_value err)
{
    ENTER_SCRIPT(err);
    node_report_if_thrown(node_host(env->vm), throw_value(env->vm, from_handle(err)));
    return napi_ok;
}

static int printed_length(const char *text, size_t length)
{
    return text ? (int)strnlen(text, MINIMUM(length, INT32_MAX)) : 0;
}

void napi_fatal_error(const char *location, size_t location_len, const char *message, size_t message_len)
{
    fprintf(stderr, "FATAL ERROR: %.*s %.*s\n", printed_length(location, location_len), location ? location : "",
            printed_length(message, message_len), message ? message : "");
    abort();
}
