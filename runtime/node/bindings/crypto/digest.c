// Digests and message authentication codes, fed in pieces or all at once.
#include <openssl/core_names.h>

#include "runtime/node/bindings/crypto/task.h"

// It has one of the two.
typedef struct {
    Object object;
    EVP_MD_CTX *digest;
    EVP_MAC_CTX *mac;
} Hasher;

enum { HASHER_BYTES = 512 }; // About what OpenSSL allocates for one.

static void finalize_hasher(Vm *vm, void *cell)
{
    Hasher *hasher = cell;
    if (hasher->digest || hasher->mac)
        heap_count_external(vm_heap(vm), -HASHER_BYTES);
    EVP_MD_CTX_free(hasher->digest);
    EVP_MAC_CTX_free(hasher->mac);
    hasher->digest = NULL;
    hasher->mac = NULL;
}

static const ObjectClass hasher_class = {
    .name = "Hasher", .size = sizeof(Hasher), .hooks = {.finalize = finalize_hasher}};

// Takes over the state, and frees it unless `is_ready`.
static Value hasher_new(Vm *vm, EVP_MD_CTX *digest, EVP_MAC_CTX *mac, bool is_ready)
{
    if (!is_ready) {
        EVP_MD_CTX_free(digest);
        EVP_MAC_CTX_free(mac);
        return throw_openssl_error(vm, "Digest method not supported");
    }
    Hasher *hasher = object_new_of_class(vm, &hasher_class, NULL);
    hasher->digest = digest;
    hasher->mac = mac;
    heap_count_external(vm_heap(vm), HASHER_BYTES);
    return value_from_cell(hasher);
}

// Old names, such as "RSA-SHA1", are known only to the table of legacy digests.
static EVP_MD *fetch_digest(const char *name)
{
    const EVP_MD *legacy = EVP_get_digestbyname(name);
    EVP_MD *kind = EVP_MD_fetch(NULL, legacy ? EVP_MD_get0_name(legacy) : name, NULL);
    ERR_clear_error();
    return kind;
}

static bool is_extendable(const EVP_MD *kind)
{
    return EVP_MD_get_flags(kind) & EVP_MD_FLAG_XOF;
}

// findDigest(name) gives [a hasher to copy, OpenSSL's name, size, whether it has any length], or undefined.
static Value digest_find(Vm *vm, const Call *call)
{
    EVP_MD *kind = fetch_digest(argument_utf8(vm, call, 0));
    if (!kind)
        return VALUE_UNDEFINED;
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    bool is_ready = state && EVP_DigestInit_ex2(state, kind, NULL);
    EVP_MD_free(kind); // The state keeps it.
    Value hasher = TRY(hasher_new(vm, state, NULL, is_ready));
    const EVP_MD *kept = EVP_MD_CTX_get0_md(state);
    return ARRAY_OF(vm, hasher, value_from_utf8(vm, EVP_MD_get0_name(kept)), value_from_int(EVP_MD_get_size(kept)),
                    value_from_bool(is_extendable(kept)));
}

static Value digest_copy(Vm *vm, const Call *call)
{
    const Hasher *original = value_as_instance(call_argument(call, 0), &hasher_class);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    return hasher_new(vm, state, NULL,
                      state && original && original->digest && EVP_MD_CTX_copy_ex(state, original->digest));
}

static EVP_MAC_CTX *mac_new(const char *algorithm)
{
    EVP_MAC *kind = EVP_MAC_fetch(NULL, algorithm, NULL);
    EVP_MAC_CTX *state = kind ? EVP_MAC_CTX_new(kind) : NULL;
    EVP_MAC_free(kind);
    return state;
}

// startHmac(digestName, key)
static Value digest_start_hmac(Vm *vm, const Call *call)
{
    OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, (char *)argument_utf8(vm, call, 0), 0), OSSL_PARAM_END};
    ByteSpan key = argument_bytes(call, 1);
    EVP_MAC_CTX *state = key.size <= INT_MAX ? mac_new("HMAC") : NULL;
    return hasher_new(vm, NULL, state, state && EVP_MAC_init(state, key.data, key.size, parameters));
}

// update(hasher, bytes or a string to take as UTF-8)
static Value digest_update(Vm *vm, const Call *call)
{
    const Hasher *hasher = value_as_instance(call_argument(call, 0), &hasher_class);
    ByteSpan bytes = argument_bytes(call, 1);
    if (value_is_string(call_argument(call, 1)))
        bytes.data = (uint8_t *)string_to_utf8(vm, argument_string(vm, call, 1), &bytes.size);
    bool succeeded = hasher && (hasher->digest ? EVP_DigestUpdate(hasher->digest, bytes.data, bytes.size)
                                               : hasher->mac && EVP_MAC_update(hasher->mac, bytes.data, bytes.size));
    return succeeded ? VALUE_UNDEFINED : throw_openssl_error(vm, "Hash update failed");
}

static bool finish_digest(EVP_MD_CTX *state, ByteSpan output)
{
    if (is_extendable(EVP_MD_CTX_get0_md(state)))
        return output.size == 0 || EVP_DigestFinalXOF(state, output.data, output.size);
    return (int64_t)output.size == EVP_MD_CTX_get_size(state) && EVP_DigestFinal_ex(state, output.data, NULL);
}

// finish(hasher, size) gives the result, and frees the state.
static Value digest_finish(Vm *vm, const Call *call)
{
    Hasher *hasher = value_as_instance(call_argument(call, 0), &hasher_class);
    Value result = TRY(buffer_from_bytes(vm, NULL, (size_t)MAXIMUM(argument_integer(call, 1), 0)));
    ByteSpan output;
    bool succeeded =
        hasher && value_as_bytes(result, &output) &&
        (hasher->digest ? finish_digest(hasher->digest, output)
                        : hasher->mac && EVP_MAC_final(hasher->mac, output.data, &output.size, output.size));
    if (hasher)
        finalize_hasher(vm, hasher);
    return succeeded ? result : throw_openssl_error(vm, "Digest failed");
}

// (name, bytes, size)
static bool digest_whole(Task *task, const TaskInput *inputs)
{
    EVP_MD *kind = fetch_digest(inputs[0].text);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    const ByteSpan *output = task_output(task, inputs[2].integer);
    bool succeeded = kind && state && output && EVP_DigestInit_ex2(state, kind, NULL) &&
                     EVP_DigestUpdate(state, inputs[1].bytes.data, inputs[1].bytes.size) &&
                     finish_digest(state, *output);
    EVP_MD_CTX_free(state);
    EVP_MD_free(kind);
    return succeeded;
}
DEFINE_TASK(digest_whole)

// (algorithm, parameters, key, bytes)
static bool mac_whole(Task *task, const TaskInput *inputs)
{
    EVP_MAC_CTX *state = mac_new(inputs[0].text);
    bool succeeded = state && inputs[2].bytes.size <= INT_MAX &&
                     EVP_MAC_init(state, inputs[2].bytes.data, inputs[2].bytes.size, inputs[1].parameters) &&
                     EVP_MAC_update(state, inputs[3].bytes.data, inputs[3].bytes.size);
    ByteSpan *output = succeeded ? task_output(task, (int64_t)EVP_MAC_CTX_get_mac_size(state)) : NULL;
    succeeded = output && EVP_MAC_final(state, output->data, &output->size, output->size);
    EVP_MAC_CTX_free(state);
    return succeeded;
}
DEFINE_TASK(mac_whole)

typedef struct {
    Vm *vm;
    Array *names;
} NameList;

static void collect_name(const OBJ_NAME *entry, void *data)
{
    NameList *list = data;
    array_append(list->vm, list->names, value_from_utf8(list->vm, entry->name));
}

// digestNames() and cipherNames() give all that OpenSSL has heard of, whether or not a provider has them.
static Value algorithm_names(Vm *vm, const Call *call)
{
    NameList list = {vm, array_new(vm, 0)};
    OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_CIPHERS | OPENSSL_INIT_ADD_ALL_DIGESTS, NULL);
    OBJ_NAME_do_all_sorted(call_variant(call), collect_name, &list);
    return value_from_cell(list.names);
}

const Builtin digest_builtins[] = {
    BUILTIN_METHOD("findDigest", digest_find, 1),
    BUILTIN_METHOD("copyDigest", digest_copy, 1),
    BUILTIN_METHOD("startHmac", digest_start_hmac, 2),
    BUILTIN_METHOD("update", digest_update, 2),
    BUILTIN_METHOD("finish", digest_finish, 2),
    BUILTIN_METHOD("digest", call_digest_whole, 4),
    BUILTIN_METHOD("mac", call_mac_whole, 5),
    BUILTIN_METHOD("digestNames", algorithm_names, 0, .variant = OBJ_NAME_TYPE_MD_METH),
    BUILTIN_METHOD("cipherNames", algorithm_names, 0, .variant = OBJ_NAME_TYPE_CIPHER_METH),
    BUILTIN_END,
};
