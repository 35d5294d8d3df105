// Node-API's primitive values but for strings, and the tests of what a value is.
#include "runtime/base/number.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/date.h"
#include "runtime/interpreter/async/promise.h"
#include "runtime/node/napi/addons.h"
#include "runtime/node/napi/env.h"
#include "runtime/object/bigint_gmp.h"

#define CONSTANT(name, made)                           \
    napi_status name(napi_env env, napi_value *result) \
    {                                                  \
        ENTER(result);                                 \
        return give(env, made, result);                \
    }

CONSTANT(napi_get_undefined, VALUE_UNDEFINED)
CONSTANT(napi_get_null, VALUE_NULL)
CONSTANT(napi_get_global, env->vm->first_realm->global_this)
CONSTANT(napi_create_object, value_from_cell(object_new(env->vm)))
CONSTANT(napi_create_array, value_from_cell(array_new(env->vm, 0)))

#define MAKER(name, Type, made)                                    \
    napi_status name(napi_env env, Type value, napi_value *result) \
    {                                                              \
        ENTER(result);                                             \
        return give(env, made, result);                            \
    }

MAKER(napi_get_boolean, bool, value_from_bool(value))
MAKER(napi_create_double, double, value_from_number(value))
MAKER(napi_create_int32, int32_t, value_from_int(value))
MAKER(napi_create_uint32, uint32_t, value_from_integer(value))
MAKER(napi_create_int64, int64_t, value_from_integer(value))
MAKER(napi_create_bigint_int64, int64_t, value_from_cell(bigint_from_int64(env->vm, value)))
MAKER(napi_create_bigint_uint64, uint64_t, value_from_cell(bigint_from_uint64(env->vm, value)))
MAKER(napi_create_date, double, value_from_cell(date_new(env->vm, time_clip(value))))

static int64_t number_to_int64(double number)
{
    if (!isfinite(number))
        return 0;
    return fabs(number) < 0x1p63 ? (int64_t)number : number < 0 ? INT64_MIN : INT64_MAX;
}

// `it` is the value in `fits` and in `read`.
#define READER(name, Pointer, fits, status, read)                    \
    napi_status name(napi_env env, napi_value value, Pointer result) \
    {                                                                \
        ENTER(value &&result);                                       \
        Value it = from_handle(value);                               \
        REQUIRE(fits, status);                                       \
        *result = (read);                                            \
        return napi_ok;                                              \
    }
#define NUMBER_READER(name, Pointer, read) READER(name, Pointer, value_is_number(it), napi_number_expected, read)
#define TEST(name, holds) READER(name, bool *, true, napi_ok, holds)

NUMBER_READER(napi_get_value_double, double *, value_as_number(it))
NUMBER_READER(napi_get_value_int32, int32_t *, number_to_int32(value_as_number(it)))
NUMBER_READER(napi_get_value_uint32, uint32_t *, (uint32_t)number_to_int32(value_as_number(it)))
NUMBER_READER(napi_get_value_int64, int64_t *, number_to_int64(value_as_number(it)))
READER(napi_get_value_bool, bool *, value_is_boolean(it), napi_boolean_expected, it == VALUE_TRUE)
READER(napi_get_array_length, uint32_t *, value_is_array(it), napi_array_expected, value_as_array(it)->length)
READER(napi_get_date_value, double *, value_as_instance(it, &date_class), napi_date_expected,
       ((Date *)value_as_cell(it))->time)

TEST(napi_is_array, value_is_array(it))
TEST(napi_is_error, value_as_instance(it, &error_class) != NULL)
TEST(napi_is_date, value_as_instance(it, &date_class) != NULL)
TEST(napi_is_promise, value_as_instance(it, &promise_class) != NULL)
TEST(napi_is_arraybuffer, value_as_instance(it, &array_buffer_class) != NULL)
TEST(napi_is_typedarray, value_as_typed_array(it) != NULL)
TEST(napi_is_dataview, value_as_instance(it, &data_view_class) != NULL)
TEST(napi_is_buffer, value_as_view(it) != NULL)
TEST(napi_is_detached_arraybuffer, value_as_array_buffer(it) && array_buffer_is_detached(value_as_cell(it)))

static napi_valuetype type_of(Value value)
{
    static const napi_valuetype types[TYPEOF_COUNT] = {
        [TYPEOF_UNDEFINED] = napi_undefined, [TYPEOF_OBJECT] = napi_object,     [TYPEOF_BOOLEAN] = napi_boolean,
        [TYPEOF_NUMBER] = napi_number,       [TYPEOF_STRING] = napi_string,     [TYPEOF_SYMBOL] = napi_symbol,
        [TYPEOF_BIGINT] = napi_bigint,       [TYPEOF_FUNCTION] = napi_function,
    };
    if (value_is_null(value))
        return napi_null;
    return value_as_instance(value, &external_class) ? napi_external : types[value_typeof(value)];
}

READER(napi_typeof, napi_valuetype *, true, napi_ok, type_of(it))

static Value convert_to_boolean(Vm *vm, Value value)
{
    return value_from_bool(value_is_truthy(value));
}

#define COERCION(name, convert, status)                                                     \
    napi_status name(napi_env env, napi_value value, napi_value *result)                    \
    {                                                                                       \
        ENTER_SCRIPT(value &&result);                                                       \
        return give(env, ATTEMPT_OR(convert(env->vm, from_handle(value)), status), result); \
    }

COERCION(napi_coerce_to_bool, convert_to_boolean, napi_boolean_expected)
COERCION(napi_coerce_to_number, convert_to_number, napi_number_expected)
COERCION(napi_coerce_to_string, convert_to_string, napi_string_expected)
COERCION(napi_coerce_to_object, convert_to_object, napi_object_expected)

napi_status napi_strict_equals(napi_env env, napi_value lhs, napi_value rhs, bool *result)
{
    ENTER_SCRIPT(lhs && rhs && result);
    *result = value_strictly_equals(env->vm, from_handle(lhs), from_handle(rhs));
    return napi_ok;
}

napi_status napi_create_bigint_words(napi_env env, int sign_bit, size_t word_count, const uint64_t *words,
                                     napi_value *result)
{
    ENTER_SCRIPT(words && result && word_count <= INT32_MAX);
    if (word_count > BIGINT_MAX_BITS / 64)
        ATTEMPT(throw_bigint_too_big(env->vm));
    mpz_t integer;
    mpz_init(integer);
    mpz_import(integer, word_count, -1, sizeof *words, 0, 0, words);
    if (sign_bit % 2)
        mpz_neg(integer, integer);
    return give(env, ATTEMPT(bigint_take(env->vm, integer)), result);
}

napi_status napi_get_value_bigint_int64(napi_env env, napi_value value, int64_t *result, bool *lossless)
{
    ENTER(value && result && lossless);
    REQUIRE(value_is_bigint(from_handle(value)), napi_bigint_expected);
    const BigInt *bigint = value_as_bigint(from_handle(value));
    *result = (int64_t)bigint_to_uint64(bigint);
    *lossless = bigint->cell.size <= 1 && (*result < 0) == (bigint->sign < 0);
    return napi_ok;
}

napi_status napi_get_value_bigint_uint64(napi_env env, napi_value value, uint64_t *result, bool *lossless)
{
    ENTER(value && result && lossless);
    REQUIRE(value_is_bigint(from_handle(value)), napi_bigint_expected);
    const BigInt *bigint = value_as_bigint(from_handle(value));
    *result = bigint_to_uint64(bigint);
    *lossless = bigint->cell.size <= 1 && bigint->sign >= 0;
    return napi_ok;
}

napi_status napi_get_value_bigint_words(napi_env env, napi_value value, int *sign_bit, size_t *word_count,
                                        uint64_t *words)
{
    ENTER(value && word_count);
    REQUIRE(value_is_bigint(from_handle(value)), napi_bigint_expected);
    REQUIRE(!sign_bit == !words, napi_invalid_arg);
    const BigInt *bigint = value_as_bigint(from_handle(value));
    if (words) {
        *sign_bit = bigint->sign < 0;
        memcpy(words, bigint->limbs, MINIMUM(*word_count, bigint->cell.size) * sizeof *words);
    }
    *word_count = bigint->cell.size;
    return napi_ok;
}

napi_status napi_create_promise(napi_env env, napi_deferred *deferred, napi_value *promise)
{
    ENTER_SCRIPT(deferred && promise);
    Value made = value_from_cell(promise_new(env->vm));
    vm_retain(env->vm, made);
    *deferred = value_as_cell(made);
    return give(env, made, promise);
}

napi_status napi_resolve_deferred(napi_env env, napi_deferred deferred, napi_value resolution)
{
    ENTER_SCRIPT(deferred && resolution);
    vm_release(env->vm, value_from_cell(deferred));
    ATTEMPT(promise_resolve(env->vm, (Promise *)deferred, from_handle(resolution)));
    return napi_ok;
}

napi_status napi_reject_deferred(napi_env env, napi_deferred deferred, napi_value rejection)
{
    ENTER_SCRIPT(deferred && rejection);
    vm_release(env->vm, value_from_cell(deferred));
    promise_reject(env->vm, (Promise *)deferred, from_handle(rejection));
    return napi_ok;
}
