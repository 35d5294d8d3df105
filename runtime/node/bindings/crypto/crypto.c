// native:crypto: gathers its parts, and has random bytes and OpenSSL's constants.
#define OPENSSL_SUPPRESS_DEPRECATED // Engines are, but their constants are a part of Node.
#include <openssl/engine.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>

#include "runtime/node/bindings/crypto/task.h"

static Value crypto_fill_randomly(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    if (RAND_bytes_ex(NULL, bytes.data, bytes.size, 0) != 1)
        return throw_openssl_error(vm, "The system gave no random bytes");
    return call_argument(call, 0);
}

// (size)
static bool random_bytes(Task *task, const TaskInput *inputs)
{
    ByteSpan *output = task_output(task, inputs[0].integer);
    return output && RAND_bytes_ex(NULL, output->data, output->size, 0) == 1;
}
DEFINE_TASK(random_bytes)

// In a time that does not depend on the contents.
static Value crypto_are_equal(Vm *vm, const Call *call)
{
    ByteSpan a = argument_bytes(call, 0);
    ByteSpan b = argument_bytes(call, 1);
    return value_from_bool(a.size == b.size && CRYPTO_memcmp(a.data, b.data, a.size) == 0);
}

static Value crypto_is_fips(Vm *vm, const Call *call)
{
    return value_from_int(EVP_default_properties_is_fips_enabled(NULL));
}

static Value crypto_constants(Vm *vm, const Call *call)
{
#define NAMED(name)           \
    {                         \
#name, (double)(name) \
    }
    static const struct {
        const char *name;
        double value;
    } constants[] = {
        NAMED(OPENSSL_VERSION_NUMBER),
        NAMED(SSL_OP_ALL),
        NAMED(SSL_OP_ALLOW_NO_DHE_KEX),
        NAMED(SSL_OP_ALLOW_UNSAFE_LEGACY_RENEGOTIATION),
        NAMED(SSL_OP_CIPHER_SERVER_PREFERENCE),
        NAMED(SSL_OP_CISCO_ANYCONNECT),
        NAMED(SSL_OP_COOKIE_EXCHANGE),
        NAMED(SSL_OP_CRYPTOPRO_TLSEXT_BUG),
        NAMED(SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS),
        NAMED(SSL_OP_LEGACY_SERVER_CONNECT),
        NAMED(SSL_OP_NO_COMPRESSION),
        NAMED(SSL_OP_NO_ENCRYPT_THEN_MAC),
        NAMED(SSL_OP_NO_QUERY_MTU),
        NAMED(SSL_OP_NO_RENEGOTIATION),
        NAMED(SSL_OP_NO_SESSION_RESUMPTION_ON_RENEGOTIATION),
        NAMED(SSL_OP_NO_SSLv2),
        NAMED(SSL_OP_NO_SSLv3),
        NAMED(SSL_OP_NO_TICKET),
        NAMED(SSL_OP_NO_TLSv1),
        NAMED(SSL_OP_NO_TLSv1_1),
        NAMED(SSL_OP_NO_TLSv1_2),
        NAMED(SSL_OP_NO_TLSv1_3),
        NAMED(SSL_OP_PRIORITIZE_CHACHA),
        NAMED(SSL_OP_TLS_ROLLBACK_BUG),
        NAMED(ENGINE_METHOD_RSA),
        NAMED(ENGINE_METHOD_DSA),
        NAMED(ENGINE_METHOD_DH),
        NAMED(ENGINE_METHOD_RAND),
        NAMED(ENGINE_METHOD_EC),
        NAMED(ENGINE_METHOD_CIPHERS),
        NAMED(ENGINE_METHOD_DIGESTS),
        NAMED(ENGINE_METHOD_PKEY_METHS),
        NAMED(ENGINE_METHOD_PKEY_ASN1_METHS),
        NAMED(ENGINE_METHOD_ALL),
        NAMED(ENGINE_METHOD_NONE),
        NAMED(DH_CHECK_P_NOT_SAFE_PRIME),
        NAMED(DH_CHECK_P_NOT_PRIME),
        NAMED(DH_UNABLE_TO_CHECK_GENERATOR),
        NAMED(DH_NOT_SUITABLE_GENERATOR),
        NAMED(RSA_PKCS1_PADDING),
        NAMED(RSA_NO_PADDING),
        NAMED(RSA_PKCS1_OAEP_PADDING),
        NAMED(RSA_X931_PADDING),
        NAMED(RSA_PKCS1_PSS_PADDING),
        NAMED(RSA_PSS_SALTLEN_DIGEST),
        NAMED(RSA_PSS_SALTLEN_MAX_SIGN),
        NAMED(RSA_PSS_SALTLEN_AUTO),
        NAMED(TLS1_VERSION),
        NAMED(TLS1_1_VERSION),
        NAMED(TLS1_2_VERSION),
        NAMED(TLS1_3_VERSION),
        NAMED(POINT_CONVERSION_COMPRESSED),
        NAMED(POINT_CONVERSION_UNCOMPRESSED),
        NAMED(POINT_CONVERSION_HYBRID),
    };
#undef NAMED
    Object *result = object_new(vm);
    for (size_t index = 0; index < COUNT_OF(constants); index++)
        result_put(vm, result, constants[index].name, value_from_number(constants[index].value));
    return value_from_cell(result);
}

void crypto_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("fillRandomly", crypto_fill_randomly, 1), BUILTIN_METHOD("randomBytes", call_random_bytes, 2),
        BUILTIN_METHOD("areEqual", crypto_are_equal, 2),         BUILTIN_METHOD("isFips", crypto_is_fips, 0),
        BUILTIN_METHOD("constants", crypto_constants, 0),        BUILTIN_END,
    };
    // The thread pool may still be inside OpenSSL when the process exits, so OpenSSL must not tear itself down.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    const Builtin *const parts[] = {functions,           agreement_builtins, certificate_builtins, cipher_builtins,
                                    derivation_builtins, digest_builtins,    key_builtins,         public_key_builtins};
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        builtins_install(vm, exports, parts[index]);
}
