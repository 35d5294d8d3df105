// Key derivation and prime numbers.
#include <openssl/kdf.h>

#include "runtime/node/bindings/crypto/task.h"

// (algorithm, parameters, size)
static bool derive(Task *task, const TaskInput *inputs)
{
    ByteSpan *output = task_output(task, inputs[2].integer);
    if (!output || output->size == 0)
        return output;
    EVP_KDF *kind = EVP_KDF_fetch(NULL, inputs[0].text, NULL);
    EVP_KDF_CTX *state = kind ? EVP_KDF_CTX_new(kind) : NULL;
    bool succeeded = state && EVP_KDF_derive(state, output->data, output->size, inputs[1].parameters) > 0;
    EVP_KDF_CTX_free(state);
    EVP_KDF_free(kind);
    return succeeded;
}
DEFINE_TASK(derive)

// (cost, blockSize, parallelism, memoryLimit) fails if scrypt would.
static bool check_scrypt(Task *task, const TaskInput *inputs)
{
    return EVP_PBE_scrypt(NULL, 0, NULL, 0, inputs[0].integer, inputs[1].integer, inputs[2].integer, inputs[3].integer,
                          NULL, 0);
}
DEFINE_TASK(check_scrypt)

// (bits, isSafe, modulus, remainder)
static bool generate_prime(Task *task, const TaskInput *inputs)
{
    BIGNUM *prime = BN_secure_new();
    BIGNUM *modulus = inputs[2].is_given ? number_from_bytes(inputs[2].bytes) : NULL;
    BIGNUM *remainder = inputs[3].is_given ? number_from_bytes(inputs[3].bytes) : NULL;
    bool succeeded =
        prime && ERR_peek_error() == 0 &&
        BN_generate_prime_ex(prime, (int)inputs[0].integer, (int)inputs[1].integer, modulus, remainder, NULL) &&
        task_output_number(task, prime);
    BN_clear_free(prime);
    BN_free(modulus);
    BN_free(remainder);
    return succeeded;
}
DEFINE_TASK(generate_prime)

// (candidate, whether only to see that OpenSSL can hold it)
static bool check_prime(Task *task, const TaskInput *inputs)
{
    BIGNUM *candidate = number_from_bytes(inputs[0].bytes);
    task->integer = !candidate ? -1 : inputs[1].integer ? 0 : BN_check_prime(candidate, NULL, NULL);
    BN_clear_free(candidate);
    return task->integer >= 0;
}
DEFINE_TASK(check_prime)

const Builtin derivation_builtins[] = {
    BUILTIN_METHOD("derive", call_derive, 4),
    BUILTIN_METHOD("checkScrypt", call_check_scrypt, 5),
    BUILTIN_METHOD("generatePrime", call_generate_prime, 5),
    BUILTIN_METHOD("checkPrime", call_check_prime, 3),
    BUILTIN_END,
};
