// native:tls, and the settings of a context.
#include <openssl/rand.h>

#include "runtime/node/bindings/tls/tls.h"

enum { CONTEXT_WEIGHT = 32 * 1024 }; // About what OpenSSL holds for one, so that the collector feels it.

// Node's ticket keys, which are kept in the wider fields of OpenSSL's own. Those start out random.
typedef struct {
    uint8_t name[16], signing[16], encrypting[16];
} TicketKeys;

typedef struct {
    TicketKeys keys;
    uint8_t unused[32];
} StoredTicketKeys;

static TicketKeys ticket_keys_of(SSL_CTX *context)
{
    StoredTicketKeys stored = {0};
    SSL_CTX_get_tlsext_ticket_keys(context, &stored, sizeof stored);
    return stored.keys;
}

static bool set_ticket_keys(SSL_CTX *context, ByteSpan bytes)
{
    StoredTicketKeys stored = {0};
    if (bytes.size != sizeof stored.keys)
        return false;
    memcpy(&stored.keys, bytes.data, bytes.size);
    return SSL_CTX_set_tlsext_ticket_keys(context, &stored, sizeof stored);
}

// Gives 1 to go on, 0 for a ticket of other keys, and -1 for a failure.
static int prepare_ticket(SSL *ssl, uint8_t *name, uint8_t *iv, EVP_CIPHER_CTX *cipher, EVP_MAC_CTX *mac, int is_new)
{
    TicketKeys keys = ticket_keys_of(SSL_get_SSL_CTX(ssl));
    if (!is_new && memcmp(name, keys.name, sizeof keys.name) != 0)
        return 0;
    memcpy(name, keys.name, sizeof keys.name);
    OSSL_PARAM settings[] = {OSSL_PARAM_construct_utf8_string("digest", (char[]){"SHA256"}, 0),
                             OSSL_PARAM_construct_octet_string("key", keys.signing, sizeof keys.signing),
                             OSSL_PARAM_construct_end()};
    bool is_ready = (!is_new || RAND_bytes(iv, EVP_MAX_IV_LENGTH) == 1) &&
                    EVP_CipherInit_ex(cipher, EVP_aes_128_cbc(), NULL, keys.encrypting, iv, is_new) &&
                    EVP_MAC_CTX_set_params(mac, settings);
    return is_ready ? 1 : -1;
}

typedef struct {
    Object object;
    SSL_CTX *context;
} TlsContext;

static void finalize_context(Vm *vm, void *cell)
{
    SSL_CTX_free(((TlsContext *)cell)->context);
    heap_count_external(vm_heap(vm), -CONTEXT_WEIGHT);
}

static const ObjectClass context_class = {
    .name = "TlsContext", .size = sizeof(TlsContext), .hooks = {.finalize = finalize_context}};

SSL_CTX *argument_tls_context(const Call *call, uint32_t index)
{
    TlsContext *holder = value_as_instance(call_argument(call, index), &context_class);
    return holder ? holder->context : NULL;
}

static Value context_create(Vm *vm, const Call *call)
{
    TlsContext *holder = object_new_of_class(vm, &context_class, NULL);
    heap_count_external(vm_heap(vm), CONTEXT_WEIGHT);
    SSL_CTX *context = holder->context = SSL_CTX_new(TLS_method());
    TRY(tls_outcome(vm, context, "Cannot create a TLS context"));
    // The library counts a client's renegotiations, and ends the connection if they are too many.
    SSL_CTX_set_options(context, SSL_OP_NO_SSLv3 | SSL_OP_ALLOW_CLIENT_RENEGOTIATION);
    SSL_CTX_set_mode(context, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    // Sessions are kept by the program, if at all.
    SSL_CTX_set_session_cache_mode(context,
                                   SSL_SESS_CACHE_BOTH | SSL_SESS_CACHE_NO_INTERNAL | SSL_SESS_CACHE_NO_AUTO_CLEAR);
    // Each record is a step of its own, so that its hooks are served before the next is read.
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_tlsext_ticket_key_evp_cb(context, prepare_ticket);
    tls_hooks_install(context);
    return value_from_cell(holder);
}

// An empty list is how the ciphers of TLS 1.2 are turned off, although OpenSSL reports it.
static bool set_ciphers(SSL_CTX *context, const char *list)
{
    return SSL_CTX_set_cipher_list(context, list) || !list[0];
}

enum { VERSIONS, OPTIONS, CIPHERS, SUITES, SIGNATURES, GROUPS, SESSION_SCOPE, SESSION_TIMEOUT, TICKET_KEYS };

static bool apply_setting(Vm *vm, const Call *call, SSL_CTX *context)
{
    int64_t number = argument_integer(call, 1);
    const char *text = argument_utf8(vm, call, 1);
    switch (call_variant(call)) {
    case VERSIONS:
        return SSL_CTX_set_min_proto_version(context, number) &&
               SSL_CTX_set_max_proto_version(context, argument_integer(call, 2));
    case OPTIONS:
        SSL_CTX_set_options(context, (uint64_t)number);
        return true;
    case CIPHERS:
        return set_ciphers(context, text);
    case SUITES:
        return SSL_CTX_set_ciphersuites(context, text);
    case SIGNATURES:
        return SSL_CTX_set1_sigalgs_list(context, text);
    case GROUPS:
        return SSL_CTX_set1_groups_list(context, text);
    case SESSION_SCOPE:
        return SSL_CTX_set_session_id_context(context, (const uint8_t *)text, (unsigned)strlen(text));
    case SESSION_TIMEOUT:
        SSL_CTX_set_timeout(context, number);
        return true;
    default:
        return set_ticket_keys(context, argument_bytes(call, 1));
    }
}

static Value context_set(Vm *vm, const Call *call, SSL_CTX *context)
{
    return tls_outcome(vm, apply_setting(vm, call, context), "Invalid TLS setting");
}
DEFINE_ON_CONTEXT(context_set)

static Value context_cipher_names(Vm *vm, const Call *call, SSL_CTX *context)
{
    STACK_OF(SSL_CIPHER) *ciphers = SSL_CTX_get_ciphers(context);
    Array *names = array_new(vm, 0);
    for (int index = 0; index < sk_SSL_CIPHER_num(ciphers); index++)
        array_append(vm, names, value_from_utf8(vm, SSL_CIPHER_get_name(sk_SSL_CIPHER_value(ciphers, index))));
    return value_from_cell(names);
}
DEFINE_ON_CONTEXT(context_cipher_names)

static Value context_ticket_keys(Vm *vm, const Call *call, SSL_CTX *context)
{
    TicketKeys keys = ticket_keys_of(context);
    return buffer_from_bytes(vm, &keys, sizeof keys);
}
DEFINE_ON_CONTEXT(context_ticket_keys)

void tls_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("createContext", context_create, 0),
        BUILTIN_METHOD("setVersions", call_context_set, 3, .variant = VERSIONS),
        BUILTIN_METHOD("setOptions", call_context_set, 2, .variant = OPTIONS),
        BUILTIN_METHOD("setCiphers", call_context_set, 2, .variant = CIPHERS),
        BUILTIN_METHOD("setSuites", call_context_set, 2, .variant = SUITES),
        BUILTIN_METHOD("setSignatures", call_context_set, 2, .variant = SIGNATURES),
        BUILTIN_METHOD("setGroups", call_context_set, 2, .variant = GROUPS),
        BUILTIN_METHOD("setSessionScope", call_context_set, 2, .variant = SESSION_SCOPE),
        BUILTIN_METHOD("setSessionTimeout", call_context_set, 2, .variant = SESSION_TIMEOUT),
        BUILTIN_METHOD("setTicketKeys", call_context_set, 2, .variant = TICKET_KEYS),
        BUILTIN_METHOD("cipherNames", call_context_cipher_names, 1),
        BUILTIN_METHOD("ticketKeys", call_context_ticket_keys, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    builtins_install(vm, exports, tls_credential_builtins);
    builtins_install(vm, exports, tls_connection_builtins);
    builtins_install(vm, exports, tls_fact_builtins);
    result_put(vm, exports, "systemBundle", value_from_utf8(vm, X509_get_default_cert_file()));
    result_put(vm, exports, "systemFolder", value_from_utf8(vm, X509_get_default_cert_dir()));
}
