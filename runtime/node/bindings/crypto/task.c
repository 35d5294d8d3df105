#include "runtime/node/bindings/crypto/task.h"

#include <openssl/param_build.h>

BIGNUM *number_from_bytes(ByteSpan bytes)
{
    BIGNUM *number = BN_secure_new();
    if (number && bytes.size <= INT_MAX && BN_bin2bn(bytes.data, (int)bytes.size, number))
        return number;
    BN_free(number);
    return NULL;
}

static Value element_of(const Object *array, size_t index)
{
    Value value = object_element(array, index);
    return value == VALUE_EMPTY ? VALUE_UNDEFINED : value;
}

static OSSL_PARAM *read_parameters(Vm *vm, Object *list)
{
    enum { MOST = 16 };
    BIGNUM *numbers[MOST] = {0};
    // The builder only points at names and strings. These keep them from the collector.
    const char *volatile texts[2 * MOST];
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    bool succeeded = builder != NULL;
    for (size_t index = 0; succeeded && index < MOST && value_is_string(element_of(list, 2 * index)); index++) {
        const char *name = string_to_utf8(vm, value_as_string(element_of(list, 2 * index)), NULL);
        Value value = element_of(list, 2 * index + 1);
        texts[2 * index] = name;
        ByteSpan bytes;
        if (value_is_number(value)) {
            double number = fmax(fmin(value_as_number(value), MAX_SAFE_INTEGER), -MAX_SAFE_INTEGER);
            succeeded = OSSL_PARAM_BLD_push_int64(builder, name, (int64_t)number);
        } else if (value_is_string(value)) {
            texts[2 * index + 1] = string_to_utf8(vm, value_as_string(value), NULL);
            succeeded = OSSL_PARAM_BLD_push_utf8_string(builder, name, texts[2 * index + 1], 0);
        } else if (value_as_bytes(value, &bytes)) {
            succeeded =
                OSSL_PARAM_BLD_push_octet_string(builder, name, bytes.data ? bytes.data : (void *)"", bytes.size);
        } else if (value_is_array(value) && value_as_bytes(element_of(value_as_object(value), 0), &bytes)) {
            numbers[index] = number_from_bytes(bytes);
            succeeded = numbers[index] && OSSL_PARAM_BLD_push_BN(builder, name, numbers[index]);
        }
    }
    OSSL_PARAM *parameters = succeeded ? OSSL_PARAM_BLD_to_param(builder) : NULL;
    for (OSSL_PARAM *parameter = parameters; parameter && parameter->key; parameter++)
        parameter->key = strdup(parameter->key);
    OSSL_PARAM_BLD_free(builder);
    for (size_t index = 0; index < MOST; index++)
        BN_clear_free(numbers[index]);
    return parameters;
}

static void free_parameters(OSSL_PARAM *parameters)
{
    for (OSSL_PARAM *parameter = parameters; parameter && parameter->key; parameter++) {
        OPENSSL_cleanse(parameter->data, parameter->data_size);
        free((char *)parameter->key);
    }
    OSSL_PARAM_free(parameters);
}

// False if there is no memory.
static bool read_input(Vm *vm, const Call *call, uint32_t index, bool must_copy, TaskInput *input)
{
    Value value = call_argument(call, index);
    input->is_given = value != VALUE_UNDEFINED;
    input->integer = value == VALUE_TRUE ? 1 : argument_integer(call, index);
    input->bytes = argument_bytes(call, index);
    input->text = "";
    if (value_is_string(value))
        return (input->text = input->owned = OPENSSL_strdup(argument_utf8(vm, call, index))) != NULL;
    if (value_is_array(value))
        return (input->parameters = read_parameters(vm, value_as_object(value))) != NULL;
    if (must_copy && input->bytes.size > 0)
        return (input->bytes.data = input->owned = OPENSSL_memdup(input->bytes.data, input->bytes.size)) != NULL;
    input->key = value_as_openssl_key(value);
    return !input->key || EVP_PKEY_up_ref(input->key);
}

static void run_task(PoolJob *job)
{
    Task *task = (Task *)job;
    ERR_clear_error();
    task->succeeded = task->operation(task, task->inputs);
    task->errors = openssl_errors_take();
}

// Node assigns an error's details, so a setter that Error inherits sees them. No OpenSSL call is under way here.
static Value throw_failure(Vm *vm, const Task *task)
{
    static const char *const details[] = {"opensslErrorStack", "library", "reason", "code"};
    Object *error = openssl_errors_describe(vm, &task->errors, "The operation failed");
    for (size_t index = 0; index < COUNT_OF(details); index++) {
        PropertyKey key = key_from_ascii(vm, details[index]);
        Value value = TRY(object_get(vm, error, key));
        if (TRY(object_has_own(vm, error, key)) == VALUE_TRUE) {
            TRY(object_delete(vm, error, key));
            TRY(object_try_set(vm, error, key, value, value_from_cell(error)));
        }
    }
    return throw_value(vm, value_from_cell(error));
}

static Value finish_task(Vm *vm, PoolJob *job)
{
    Task *task = (Task *)job;
    if (task->refusal)
        return throw_coded_error(vm, task->is_type_error ? INTRINSIC_TYPE_ERROR_PROTOTYPE : INTRINSIC_ERROR_PROTOTYPE,
                                 task->refusal_code, task->refusal);
    if (!task->succeeded)
        return throw_failure(vm, task);
    if (task->key && EVP_PKEY_up_ref(task->key))
        return key_handle_new(vm, task->key);
    if (task->output_count == 0)
        return value_from_integer(task->integer);
    Value first = TRY(buffer_from_bytes(vm, task->outputs[0].data, task->outputs[0].size));
    if (task->output_count == 1)
        return first;
    Value second = TRY(buffer_from_bytes(vm, task->outputs[1].data, task->outputs[1].size));
    return ARRAY_OF(vm, first, second);
}

static void destroy_task(Vm *vm, PoolJob *job)
{
    Task *task = (Task *)job;
    for (TaskInput *input = task->inputs; input < task->inputs + COUNT_OF(task->inputs); input++) {
        OPENSSL_clear_free(input->owned, input->bytes.size);
        EVP_PKEY_free(input->key);
        free_parameters(input->parameters);
    }
    for (size_t index = 0; index < task->output_count; index++)
        OPENSSL_clear_free(task->outputs[index].data, task->capacities[index]);
    EVP_PKEY_free(task->key);
    free(task);
}

Value task_start(Vm *vm, const Call *call, Operation operation)
{
    Task *task = calloc(1, sizeof *task);
    if (!task)
        return throw_openssl_error(vm, "Out of memory");
    task->job = (PoolJob){.run = run_task, .finish = finish_task, .destroy = destroy_task};
    task->operation = operation;
    Value callback = call_argument(call, 0);
    for (uint32_t index = 0; index < COUNT_OF(task->inputs); index++) {
        if (!read_input(vm, call, index + 1, value_is_callable(callback), &task->inputs[index])) {
            destroy_task(vm, &task->job);
            return throw_openssl_error(vm, "An argument is too large");
        }
    }
    return pool_run(vm, &task->job, callback);
}

ByteSpan *task_output(Task *task, int64_t size)
{
    uint8_t *data = size < 0 || size > MAX_BUFFER_LENGTH ? NULL : OPENSSL_zalloc((size_t)size + 1);
    if (!data)
        return NULL;
    task->capacities[task->output_count] = (size_t)size;
    task->outputs[task->output_count] = (ByteSpan){data, (size_t)size};
    return &task->outputs[task->output_count++];
}

bool task_output_number(Task *task, const BIGNUM *number)
{
    ByteSpan *output = number ? task_output(task, BN_num_bytes(number)) : NULL;
    return output && BN_bn2bin(number, output->data) >= 0;
}

bool task_refuse(Task *task, const char *code, const char *message)
{
    task->refusal_code = code;
    task->refusal = message;
    return false;
}
