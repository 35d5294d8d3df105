// native:crypto: OpenSSL's digests, key derivation and random bytes. A failure gives undefined.
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include "runtime/node/bindings/crypto/task.h"

typedef struct {
    Object object;
    EVP_MD_CTX *state;
} Digest;

static void finalize_digest(Vm *vm, void *cell)
{
    EVP_MD_CTX_free(((Digest *)cell)->state);
}

static const ObjectClass digest_class = {
    .name = "Digest", .size = sizeof(Digest), .hooks = {.finalize = finalize_digest}};

static EVP_MD_CTX *argument_digest(const Call *call)
{
    const Digest *digest = value_as_instance(call_argument(call, 0), &digest_class);
    return digest ? digest->state : NULL;
}

// start(name) begins a digest, and start(digest) copies one. Gives [digest, size, block size].
static Value crypto_start(Vm *vm, const Call *call)
{
    const EVP_MD_CTX *original = argument_digest(call);
    const EVP_MD *kind = original ? EVP_MD_CTX_get0_md(original) : EVP_get_digestbyname(argument_utf8(vm, call, 0));
    if (!kind)
        return VALUE_UNDEFINED;
    Digest *digest = object_new_of_class(vm, &digest_class, NULL);
    digest->state = EVP_MD_CTX_new();
    if (!digest->state ||
        !(original ? EVP_MD_CTX_copy_ex(digest->state, original) : EVP_DigestInit(digest->state, kind)))
        return VALUE_UNDEFINED;
    return ARRAY_OF(vm, value_from_cell(digest), value_from_int(EVP_MD_get_size(kind)),
                    value_from_int(EVP_MD_get_block_size(kind)));
}

// update(digest, bytes)
static Value crypto_update(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 1);
    if (argument_digest(call))
        EVP_DigestUpdate(argument_digest(call), bytes.data, bytes.size);
    return VALUE_UNDEFINED;
}

// finish(digest, output) fills `output`, which may have any size for SHAKE.
static Value crypto_finish(Vm *vm, const Call *call)
{
    EVP_MD_CTX *state = argument_digest(call);
    ByteSpan output = argument_bytes(call, 1);
    if (!state)
        return VALUE_UNDEFINED;
    bool succeeded =
        EVP_MD_get_flags(EVP_MD_CTX_get0_md(state)) & EVP_MD_FLAG_XOF
            ? EVP_DigestFinalXOF(state, output.data, output.size)
            : (int)output.size == EVP_MD_CTX_get_size(state) && EVP_DigestFinal_ex(state, output.data, NULL);
    return succeeded ? call_argument(call, 1) : VALUE_UNDEFINED;
}

typedef struct {
    Vm *vm;
    Array *names;
} NameList;

static void collect_name(const EVP_MD *kind, const char *name, const char *target, void *data)
{
    NameList *list = data;
    array_append(list->vm, list->names, value_from_utf8(list->vm, name));
}

static Value crypto_digest_names(Vm *vm, const Call *call)
{
    NameList list = {vm, array_new(vm, 0)};
    EVP_MD_do_all_sorted(collect_name, &list);
    return value_from_cell(list.names);
}

// pbkdf2(output, password, salt, iterations, digestName)
static Value crypto_pbkdf2(Vm *vm, const Call *call)
{
    const EVP_MD *kind = EVP_get_digestbyname(argument_utf8(vm, call, 4));
    ByteSpan output = argument_bytes(call, 0);
    ByteSpan password = argument_bytes(call, 1);
    ByteSpan salt = argument_bytes(call, 2);
    bool succeeded =
        kind && PKCS5_PBKDF2_HMAC((const char *)password.data, (int)password.size, salt.data, (int)salt.size,
                                  (int)argument_integer(call, 3), kind, (int)output.size, output.data);
    return succeeded ? call_argument(call, 0) : VALUE_UNDEFINED;
}

// scrypt(output, password, salt, cost, blockSize, parallelism, memoryLimit)
static Value crypto_scrypt(Vm *vm, const Call *call)
{
    ByteSpan output = argument_bytes(call, 0);
    ByteSpan password = argument_bytes(call, 1);
    ByteSpan salt = argument_bytes(call, 2);
    bool succeeded = EVP_PBE_scrypt((const char *)password.data, password.size, salt.data, salt.size,
                                    argument_integer(call, 3), argument_integer(call, 4), argument_integer(call, 5),
                                    argument_integer(call, 6), output.data, output.size);
    return succeeded ? call_argument(call, 0) : VALUE_UNDEFINED;
}

static Value crypto_fill_randomly(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    if (RAND_bytes_ex(NULL, bytes.data, bytes.size, 0) != 1)
        return throw_error(vm, INTRINSIC_ERROR_PROTOTYPE, "The system gave no random bytes");
    return call_argument(call, 0);
}

// In a time that does not depend on the contents.
static Value crypto_are_equal(Vm *vm, const Call *call)
{
    ByteSpan a = argument_bytes(call, 0);
    ByteSpan b = argument_bytes(call, 1);
    return value_from_bool(a.size == b.size && CRYPTO_memcmp(a.data, b.data, a.size) == 0);
}

void crypto_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("start", crypto_start, 1),
        BUILTIN_METHOD("update", crypto_update, 2),
        BUILTIN_METHOD("finish", crypto_finish, 2),
        BUILTIN_METHOD("digestNames", crypto_digest_names, 0),
        BUILTIN_METHOD("pbkdf2", crypto_pbkdf2, 5),
        BUILTIN_METHOD("scrypt", crypto_scrypt, 7),
        BUILTIN_METHOD("fillRandomly", crypto_fill_randomly, 1),
        BUILTIN_METHOD("areEqual", crypto_are_equal, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    builtins_install(vm, exports, key_builtins);
    builtins_install(vm, exports, certificate_builtins);
}
