// What is done with asymmetric keys: generating, signing, encrypting, agreeing and encapsulating.
#include "runtime/node/bindings/crypto/task.h"

// Defines the task `name` for a function that works with a context for the key in its first input.
#define DEFINE_KEY_TASK(name)                                                                 \
    static bool name(Task *task, const TaskInput *inputs)                                     \
    {                                                                                         \
        EVP_PKEY_CTX *context = inputs[0].key ? EVP_PKEY_CTX_new(inputs[0].key, NULL) : NULL; \
        bool succeeded = context && name##_with(task, context, inputs);                       \
        EVP_PKEY_CTX_free(context);                                                           \
        return succeeded;                                                                     \
    }                                                                                         \
    DEFINE_TASK(name)

static bool configure(EVP_PKEY_CTX *context, const TaskInput *input)
{
    // EdDSA refuses even an empty list.
    return !input->parameters || !input->parameters->key || EVP_PKEY_CTX_set_params(context, input->parameters) > 0;
}

// (algorithm or a key with its domain, parameters, whether those are of a domain to be generated first)
static bool generate_key(Task *task, const TaskInput *inputs)
{
    EVP_PKEY_CTX *context =
        inputs[0].key ? EVP_PKEY_CTX_new(inputs[0].key, NULL) : EVP_PKEY_CTX_new_from_name(NULL, inputs[0].text, NULL);
    bool needs_domain = inputs[2].integer;
    bool succeeded = context && (needs_domain ? EVP_PKEY_paramgen_init : EVP_PKEY_keygen_init)(context) > 0 &&
                     configure(context, &inputs[1]) && EVP_PKEY_generate(context, &task->key) > 0;
    EVP_PKEY_CTX_free(context);
    if (!succeeded || !needs_domain)
        return succeeded;
    EVP_PKEY *domain = task->key;
    task->key = NULL;
    context = EVP_PKEY_CTX_new(domain, NULL);
    succeeded = context && EVP_PKEY_keygen_init(context) > 0 && EVP_PKEY_generate(context, &task->key) > 0;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(domain);
    return succeeded;
}
DEFINE_TASK(generate_key)

// (key, digestName, message, parameters, signature) signs, or given a signature says whether it holds.
static bool sign_message(Task *task, const TaskInput *inputs)
{
    EVP_PKEY *key = inputs[0].key;
    const char *digest = inputs[1].is_given ? inputs[1].text : NULL;
    ByteSpan message = inputs[2].bytes;
    bool verifies = inputs[4].is_given;
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    EVP_PKEY_CTX *context;
    bool succeeded = key && state &&
                     (verifies ? EVP_DigestVerifyInit_ex : EVP_DigestSignInit_ex)(state, &context, digest, NULL, NULL,
                                                                                  key, NULL) > 0 &&
                     configure(context, &inputs[3]);
    if (succeeded && verifies) {
        task->integer =
            EVP_DigestVerify(state, inputs[4].bytes.data, inputs[4].bytes.size, message.data, message.size) == 1;
    } else if (succeeded) {
        ByteSpan *output = task_output(task, EVP_PKEY_get_size(key));
        succeeded = output && EVP_DigestSign(state, output->data, &output->size, message.data, message.size) > 0;
    }
    EVP_MD_CTX_free(state);
    return succeeded;
}
DEFINE_TASK(sign_message)

// As sign_message, with the message's digest in its place.
static bool sign_digest_with(Task *task, EVP_PKEY_CTX *context, const TaskInput *inputs)
{
    ByteSpan digest = inputs[2].bytes;
    bool verifies = inputs[4].is_given;
    OSSL_PARAM kind[] = {OSSL_PARAM_construct_utf8_string("digest", (char *)inputs[1].text, 0), OSSL_PARAM_END};
    if ((verifies ? EVP_PKEY_verify_init : EVP_PKEY_sign_init)(context) <= 0 || !configure(context, &inputs[3]) ||
        EVP_PKEY_CTX_set_params(context, kind) <= 0)
        return false;
    if (verifies) {
        task->integer =
            EVP_PKEY_verify(context, inputs[4].bytes.data, inputs[4].bytes.size, digest.data, digest.size) == 1;
        return true;
    }
    ByteSpan *output = task_output(task, EVP_PKEY_get_size(inputs[0].key));
    return output && EVP_PKEY_sign(context, output->data, &output->size, digest.data, digest.size) > 0;
}
DEFINE_KEY_TASK(sign_digest)

// (key, the name of a function of node:crypto, bytes, parameters)
static bool transform_with(Task *task, EVP_PKEY_CTX *context, const TaskInput *inputs)
{
    static const struct {
        const char *name;
        int (*begin)(EVP_PKEY_CTX *);
        int (*apply)(EVP_PKEY_CTX *, unsigned char *, size_t *, const unsigned char *, size_t);
    } directions[] = {
        {"publicEncrypt", EVP_PKEY_encrypt_init, EVP_PKEY_encrypt},
        {"privateDecrypt", EVP_PKEY_decrypt_init, EVP_PKEY_decrypt},
        {"privateEncrypt", EVP_PKEY_sign_init, EVP_PKEY_sign},
        {"publicDecrypt", EVP_PKEY_verify_recover_init, EVP_PKEY_verify_recover},
    };
    ByteSpan input = bytes_slice(inputs[2].bytes, 0, INT_MAX);
    for (size_t index = 0; index < COUNT_OF(directions); index++) {
        size_t size;
        if (strcmp(directions[index].name, inputs[1].text) != 0 || directions[index].begin(context) <= 0 ||
            !configure(context, &inputs[3]) ||
            directions[index].apply(context, NULL, &size, input.data, input.size) <= 0)
            continue;
        ByteSpan *output = task_output(task, (int64_t)size);
        return output && directions[index].apply(context, output->data, &output->size, input.data, input.size) > 0;
    }
    return false;
}
DEFINE_KEY_TASK(transform)

// (privateKey, publicKey)
static bool agree_with(Task *task, EVP_PKEY_CTX *context, const TaskInput *inputs)
{
    unsigned pads = 1; // Without it, a secret that begins with a zero would be shorter than the others.
    OSSL_PARAM parameters[] = {OSSL_PARAM_construct_uint("pad", &pads), OSSL_PARAM_END};
    size_t size;
    if (!inputs[1].key || EVP_PKEY_derive_init_ex(context, parameters) <= 0 ||
        EVP_PKEY_derive_set_peer(context, inputs[1].key) <= 0 || EVP_PKEY_derive(context, NULL, &size) <= 0)
        return false;
    ByteSpan *output = task_output(task, (int64_t)size);
    return output && EVP_PKEY_derive(context, output->data, &output->size) > 0;
}
DEFINE_KEY_TASK(agree)

// (publicKey) gives [secret, ciphertext], and (privateKey, ciphertext) the secret.
static bool encapsulate_with(Task *task, EVP_PKEY_CTX *context, const TaskInput *inputs)
{
    OSSL_PARAM parameters[] = {OSSL_PARAM_construct_utf8_string("operation", "RSASVE", 0), OSSL_PARAM_END};
    ByteSpan *secret = task_output(task, EVP_PKEY_get_size(inputs[0].key));
    if (inputs[1].is_given) {
        return (secret && EVP_PKEY_decapsulate_init(context, parameters) > 0 &&
                EVP_PKEY_decapsulate(context, secret->data, &secret->size, inputs[1].bytes.data, inputs[1].bytes.size) >
                    0) ||
               task_refuse(task, "ERR_CRYPTO_OPERATION_FAILED", "Failed to perform decapsulation");
    }
    ByteSpan *ciphertext = task_output(task, EVP_PKEY_get_size(inputs[0].key));
    return (secret && ciphertext && EVP_PKEY_encapsulate_init(context, parameters) > 0 &&
            EVP_PKEY_encapsulate(context, ciphertext->data, &ciphertext->size, secret->data, &secret->size) > 0) ||
           task_refuse(task, "ERR_CRYPTO_OPERATION_FAILED", "Failed to perform encapsulation");
}
DEFINE_KEY_TASK(encapsulate)

const Builtin public_key_builtins[] = {
    BUILTIN_METHOD("generateKey", call_generate_key, 4),
    BUILTIN_METHOD("signMessage", call_sign_message, 6),
    BUILTIN_METHOD("signDigest", call_sign_digest, 6),
    BUILTIN_METHOD("transform", call_transform, 5),
    BUILTIN_METHOD("agree", call_agree, 3),
    BUILTIN_METHOD("encapsulate", call_encapsulate, 3),
    BUILTIN_END,
};
