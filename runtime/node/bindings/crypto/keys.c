// Asymmetric keys: their handles, their encodings, and the numbers that they are made of.
#include <openssl/core_names.h>
#include <openssl/pem.h>

#include "runtime/node/bindings/crypto/task.h"

typedef struct {
    Object object;
    EVP_PKEY *key;
} KeyHandle;

static void finalize_key(Vm *vm, void *cell)
{
    EVP_PKEY_free(((KeyHandle *)cell)->key);
}

static const ObjectClass key_class = {
    .name = "KeyHandle", .size = sizeof(KeyHandle), .hooks = {.finalize = finalize_key}};

Value key_handle_new(Vm *vm, EVP_PKEY *key)
{
    if (!key)
        return VALUE_UNDEFINED;
    KeyHandle *handle = object_new_of_class(vm, &key_class, NULL);
    handle->key = key;
    return value_from_cell(handle);
}

EVP_PKEY *value_as_openssl_key(Value value)
{
    const KeyHandle *handle = value_as_instance(value, &key_class);
    return handle ? handle->key : NULL;
}

static bool is(const char *text, const char *wanted)
{
    return strcmp(text, wanted) == 0;
}

// `type` is "spki", "pkcs1" or "x509".
static EVP_PKEY *read_public_der(const char *type, const uint8_t *data, long size)
{
    if (is(type, "spki"))
        return d2i_PUBKEY(NULL, &data, size);
    if (is(type, "pkcs1"))
        return d2i_PublicKey(EVP_PKEY_RSA, NULL, &data, size);
    X509 *certificate = d2i_X509(NULL, &data, size);
    EVP_PKEY *key = certificate ? X509_get_pubkey(certificate) : NULL;
    X509_free(certificate);
    return key;
}

// Gives whether the text holds a public key or a certificate, even if that is malformed.
static bool read_public_pem(ByteSpan text, EVP_PKEY **key)
{
    static const char *const labels[][2] = {
        {PEM_STRING_PUBLIC, "spki"}, {PEM_STRING_RSA_PUBLIC, "pkcs1"}, {PEM_STRING_X509, "x509"}};
    for (size_t index = 0; index < COUNT_OF(labels); index++) {
        BIO *source = bio_from_bytes(text);
        uint8_t *data;
        long size;
        bool found =
            source && PEM_bytes_read_bio(&data, &size, NULL, labels[index][0], source, openssl_passphrase, NULL);
        BIO_free(source);
        ERR_clear_error();
        if (found) {
            *key = read_public_der(labels[index][1], data, size);
            OPENSSL_free(data);
            return true;
        }
    }
    return false;
}

static EVP_PKEY *read_pkcs8(Task *task, ByteSpan bytes, const ByteSpan *passphrase)
{
    const uint8_t *cursor = bytes.data;
    X509_SIG *encrypted = d2i_X509_SIG(NULL, &cursor, (long)bytes.size);
    ERR_clear_error();
    BIO *source = bio_from_bytes(bytes);
    EVP_PKEY *key = NULL;
    if (encrypted && !passphrase) {
        task->is_type_error = true;
        task_refuse(task, "ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key");
    } else if (encrypted) {
        key = d2i_PKCS8PrivateKey_bio(source, NULL, openssl_passphrase, (void *)passphrase);
    } else {
        PKCS8_PRIV_KEY_INFO *information = d2i_PKCS8_PRIV_KEY_INFO_bio(source, NULL);
        key = information ? EVP_PKCS82PKEY(information) : NULL;
        PKCS8_PRIV_KEY_INFO_free(information);
    }
    X509_SIG_free(encrypted);
    BIO_free(source);
    return key;
}

// (bytes, "pem" or the type of the DER, whether a public key will do, passphrase)
static bool read_key(Task *task, const TaskInput *inputs)
{
    ByteSpan bytes = inputs[0].bytes;
    const char *type = inputs[1].text;
    bool may_be_public = inputs[2].integer;
    const ByteSpan *passphrase = inputs[3].is_given ? &inputs[3].bytes : NULL;
    if (is(type, "pem")) {
        if (may_be_public && read_public_pem(bytes, &task->key))
            return task->key;
        BIO *source = bio_from_bytes(bytes);
        task->key = PEM_read_bio_PrivateKey(source, NULL, openssl_passphrase, (void *)passphrase);
        BIO_free(source);
    } else if (is(type, "pkcs8")) {
        task->key = read_pkcs8(task, bytes, passphrase);
    } else {
        if (may_be_public && !is(type, "sec1"))
            task->key = read_public_der(type, bytes.data, (long)bytes.size);
        if (task->key || is(type, "spki"))
            return task->key;
        ERR_clear_error();
        const uint8_t *cursor = bytes.data;
        task->key = d2i_PrivateKey(is(type, "sec1") ? EVP_PKEY_EC : EVP_PKEY_RSA, NULL, &cursor, (long)bytes.size);
        // The decoder also takes an RSA public key here, and then leaves its complaint in the queue.
        return task->key && ERR_peek_error() == 0;
    }
    return task->key;
}
DEFINE_TASK(read_key)

static bool write_public(BIO *target, const EVP_PKEY *key, const char *type, bool as_pem)
{
    uint8_t *data = NULL;
    int size = is(type, "spki") ? i2d_PUBKEY(key, &data) : i2d_PublicKey(key, &data);
    const char *label = is(type, "spki") ? PEM_STRING_PUBLIC : PEM_STRING_RSA_PUBLIC;
    bool succeeded =
        size > 0 && (as_pem ? PEM_write_bio(target, label, "", data, size) : BIO_write(target, data, size)) > 0;
    OPENSSL_free(data);
    return succeeded;
}

// (key, isPrivate, type, asPem, cipherName, passphrase)
static bool write_key(Task *task, const TaskInput *inputs)
{
    const EVP_PKEY *key = inputs[0].key;
    const char *type = inputs[2].text;
    bool as_pem = inputs[3].integer;
    const EVP_CIPHER *cipher = inputs[4].is_given ? EVP_get_cipherbyname(inputs[4].text) : NULL;
    if (inputs[4].is_given && !cipher)
        return task_refuse(task, "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
    ByteSpan secret = bytes_slice(inputs[5].bytes, 0, INT_MAX);
    BIO *target = key ? BIO_new(BIO_s_mem()) : NULL;
    if (!target)
        return false;
    bool succeeded;
    if (!inputs[1].integer)
        succeeded = write_public(target, key, type, as_pem);
    else if (is(type, "pkcs8"))
        succeeded = (as_pem ? PEM_write_bio_PKCS8PrivateKey : i2d_PKCS8PrivateKey_bio)(
            target, key, cipher, (const char *)secret.data, (int)secret.size, NULL, NULL);
    else if (as_pem)
        succeeded =
            PEM_write_bio_PrivateKey_traditional(target, key, cipher, secret.data, (int)secret.size, NULL, NULL);
    else
        succeeded = i2d_PrivateKey_bio(target, key) > 0;
    ByteSpan *output = succeeded ? task_output(task, BIO_pending(target)) : NULL;
    succeeded = output && BIO_read(target, output->data, (int)output->size) > 0;
    BIO_free(target);
    return succeeded;
}
DEFINE_TASK(write_key)

// (algorithm, parameters)
static bool assemble_key(Task *task, const TaskInput *inputs)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, inputs[0].text, NULL);
    bool succeeded = context && inputs[1].parameters && EVP_PKEY_fromdata_init(context) > 0 &&
                     EVP_PKEY_fromdata(context, &task->key, EVP_PKEY_KEYPAIR, inputs[1].parameters) > 0;
    EVP_PKEY_CTX_free(context);
    return succeeded;
}
DEFINE_TASK(assemble_key)

// (key, isPrivate) gives 1 if the key's numbers agree with each other.
static bool check_key(Task *task, const TaskInput *inputs)
{
    EVP_PKEY_CTX *context = inputs[0].key ? EVP_PKEY_CTX_new(inputs[0].key, NULL) : NULL;
    task->integer = context && (inputs[1].integer ? EVP_PKEY_check : EVP_PKEY_public_check_quick)(context) == 1;
    EVP_PKEY_CTX_free(context);
    return true;
}
DEFINE_TASK(check_key)

// keyPart(key, name) gives a string, bytes, an integer as big-endian bytes, or undefined.
static Value key_part(Vm *vm, const Call *call)
{
    const EVP_PKEY *key = value_as_openssl_key(call_argument(call, 0));
    const char *name = argument_utf8(vm, call, 1);
    if (!key)
        return VALUE_UNDEFINED;
    Value result = VALUE_UNDEFINED;
    BIGNUM *number = NULL;
    uint8_t bytes[256];
    size_t size;
    if (EVP_PKEY_get_utf8_string_param(key, name, (char *)bytes, sizeof bytes, &size)) {
        result = value_from_utf8(vm, (char *)bytes);
    } else if (EVP_PKEY_get_octet_string_param(key, name, bytes, sizeof bytes, &size)) {
        result = buffer_from_bytes(vm, bytes, size);
    } else if (EVP_PKEY_get_bn_param(key, name, &number)) {
        result = buffer_from_bytes(vm, NULL, (size_t)BN_num_bytes(number));
        ByteSpan output;
        if (!value_is_exception(result) && value_as_bytes(result, &output))
            BN_bn2bin(number, output.data);
    }
    OPENSSL_cleanse(bytes, sizeof bytes);
    BN_clear_free(number);
    ERR_clear_error();
    return result;
}

// describeKey(key) gives [algorithm, bits, the salt length that an RSA-PSS key asks for].
static Value key_describe(Vm *vm, const Call *call)
{
    EVP_PKEY *key = value_as_openssl_key(call_argument(call, 0));
    if (!key)
        return ARRAY_OF(vm, VALUE_UNDEFINED);
    int salt_length = -1;
    if (EVP_PKEY_is_a(key, "RSA-PSS"))
        EVP_PKEY_get_int_param(key, OSSL_PKEY_PARAM_RSA_PSS_SALTLEN, &salt_length);
    ERR_clear_error();
    return ARRAY_OF(vm, value_from_utf8(vm, EVP_PKEY_get0_type_name(key)), value_from_int(EVP_PKEY_get_bits(key)),
                    salt_length < 0 ? VALUE_UNDEFINED : value_from_int(salt_length));
}

static Value keys_equal(Vm *vm, const Call *call)
{
    const EVP_PKEY *first = value_as_openssl_key(call_argument(call, 0));
    const EVP_PKEY *second = value_as_openssl_key(call_argument(call, 1));
    bool are_equal = first && second && EVP_PKEY_eq(first, second) == 1;
    ERR_clear_error();
    return value_from_bool(are_equal);
}

// digestName(name) gives the long name of a digest, such as "sha256" for "SHA2-256".
static Value key_digest_name(Vm *vm, const Call *call)
{
    EVP_MD *digest = EVP_MD_fetch(NULL, argument_utf8(vm, call, 0), NULL);
    const char *name = digest ? OBJ_nid2ln(EVP_MD_get_type(digest)) : NULL;
    EVP_MD_free(digest);
    ERR_clear_error();
    return value_from_utf8(vm, name);
}

const Builtin key_builtins[] = {
    BUILTIN_METHOD("readKey", call_read_key, 5),
    BUILTIN_METHOD("writeKey", call_write_key, 7),
    BUILTIN_METHOD("assembleKey", call_assemble_key, 3),
    BUILTIN_METHOD("checkKey", call_check_key, 3),
    BUILTIN_METHOD("keyPart", key_part, 2),
    BUILTIN_METHOD("describeKey", key_describe, 1),
    BUILTIN_METHOD("keysEqual", keys_equal, 2),
    BUILTIN_METHOD("digestName", key_digest_name, 1),
    BUILTIN_END,
};
