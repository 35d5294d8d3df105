// What a connection has agreed on, and what it knows of its peer.
#include "runtime/node/bindings/tls/tls.h"

// clang-format off
#define VERDICTS(X) \
    X(UNABLE_TO_GET_ISSUER_CERT) X(UNABLE_TO_GET_CRL) X(UNABLE_TO_DECRYPT_CERT_SIGNATURE) \
    X(UNABLE_TO_DECRYPT_CRL_SIGNATURE) X(UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY) X(CERT_SIGNATURE_FAILURE) \
    X(CRL_SIGNATURE_FAILURE) X(CERT_NOT_YET_VALID) X(CERT_HAS_EXPIRED) X(CRL_NOT_YET_VALID) X(CRL_HAS_EXPIRED) \
    X(ERROR_IN_CERT_NOT_BEFORE_FIELD) X(ERROR_IN_CERT_NOT_AFTER_FIELD) X(ERROR_IN_CRL_LAST_UPDATE_FIELD) \
    X(ERROR_IN_CRL_NEXT_UPDATE_FIELD) X(OUT_OF_MEM) X(DEPTH_ZERO_SELF_SIGNED_CERT) X(SELF_SIGNED_CERT_IN_CHAIN) \
    X(UNABLE_TO_GET_ISSUER_CERT_LOCALLY) X(UNABLE_TO_VERIFY_LEAF_SIGNATURE) X(CERT_CHAIN_TOO_LONG) X(CERT_REVOKED) \
    X(INVALID_CA) X(PATH_LENGTH_EXCEEDED) X(INVALID_PURPOSE) X(CERT_UNTRUSTED) X(CERT_REJECTED) X(HOSTNAME_MISMATCH)
// clang-format on

static const char *verdict_code(long verdict)
{
#define AS_CASE(name)       \
    case X509_V_ERR_##name: \
        return #name;
    switch (verdict) {
        VERDICTS(AS_CASE)
    default:
        return "UNSPECIFIED";
    }
}

// TLS 1.3 treats a shared key as a session that is resumed.
static bool may_rest_on_shared_key(const SSL *ssl)
{
    const SSL_CIPHER *cipher = SSL_get_current_cipher(ssl);
    return (cipher && SSL_CIPHER_get_auth_nid(cipher) == NID_auth_psk) ||
           (SSL_version(ssl) == TLS1_3_VERSION && SSL_session_reused(ssl));
}

// (connection, takesSharedKeys) gives an Error, or null for a peer that has proved who it is.
static Value verdict(Vm *vm, const Call *call, const SSL *ssl)
{
    long result = X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
    if (SSL_get0_peer_certificate(ssl))
        result = SSL_get_verify_result(ssl);
    else if (call_argument(call, 1) == VALUE_TRUE && may_rest_on_shared_key(ssl))
        result = X509_V_OK;
    if (result == X509_V_OK)
        return VALUE_NULL;
    return value_from_cell(
        coded_error_new(vm, INTRINSIC_ERROR_PROTOTYPE, verdict_code(result), X509_verify_cert_error_string(result)));
}

// The peer's own certificate, and then the others that it sent.
static Value peer_certificates(Vm *vm, const SSL *ssl)
{
    Array *handles = array_new(vm, 0);
    X509 *own = SSL_get0_peer_certificate(ssl);
    STACK_OF(X509) *sent = SSL_get_peer_cert_chain(ssl);
    if (own)
        array_append(vm, handles, certificate_handle_sharing(vm, own));
    // Only a client's list begins with the peer's own.
    for (int index = SSL_is_server(ssl) ? 0 : 1; own && index < sk_X509_num(sent); index++)
        array_append(vm, handles, certificate_handle_sharing(vm, sk_X509_value(sent, index)));
    return value_from_cell(handles);
}

// [name, standard name, version]
static Value cipher(Vm *vm, const SSL *ssl)
{
    const SSL_CIPHER *current = SSL_get_current_cipher(ssl);
    if (!current)
        return VALUE_UNDEFINED;
    const char *names[] = {SSL_CIPHER_get_name(current), SSL_CIPHER_standard_name(current),
                           SSL_CIPHER_get_version(current)};
    return value_from_utf8_list(vm, names, COUNT_OF(names));
}

// [algorithm, curve, bits]
static Value ephemeral_key(Vm *vm, SSL *ssl)
{
    EVP_PKEY *key = NULL;
    if (!SSL_get_peer_tmp_key(ssl, &key))
        return VALUE_UNDEFINED;
    char curve[64] = "";
    EVP_PKEY_get_group_name(key, curve, sizeof curve, NULL);
    Value facts = ARRAY_OF(vm, value_from_utf8(vm, EVP_PKEY_get0_type_name(key)), value_from_utf8(vm, curve),
                           value_from_int(EVP_PKEY_get_bits(key)));
    EVP_PKEY_free(key);
    ERR_clear_error();
    return facts;
}

// [[algorithm, digest], ...]
static Value shared_signatures(Vm *vm, SSL *ssl)
{
    Array *pairs = array_new(vm, 0);
    int algorithm = 0;
    int digest = 0;
    for (int index = 0; SSL_get_shared_sigalgs(ssl, index, &algorithm, &digest, NULL, NULL, NULL) > 0; index++) {
        const char *names[] = {OBJ_nid2sn(algorithm), OBJ_nid2sn(digest)};
        array_append(vm, pairs, value_from_utf8_list(vm, names, COUNT_OF(names)));
    }
    return value_from_cell(pairs);
}

static Value bytes_if_any(Vm *vm, const uint8_t *data, size_t size)
{
    return size > 0 ? buffer_from_bytes(vm, data, size) : VALUE_UNDEFINED;
}

static Value session_bytes(Vm *vm, const SSL_SESSION *session)
{
    uint8_t *data = NULL;
    int size = session ? i2d_SSL_SESSION(session, &data) : 0;
    Value bytes = bytes_if_any(vm, data, (size_t)MAXIMUM(size, 0));
    OPENSSL_free(data);
    return bytes;
}

static Value ticket(Vm *vm, const SSL_SESSION *session)
{
    const uint8_t *data = NULL;
    size_t size = 0;
    if (session)
        SSL_SESSION_get0_ticket(session, &data, &size);
    return bytes_if_any(vm, data, size);
}

static Value chosen_protocol(Vm *vm, const SSL *ssl)
{
    const uint8_t *name = NULL;
    unsigned size = 0;
    SSL_get0_alpn_selected(ssl, &name, &size);
    return size > 0 ? value_from_cell(string_from_utf8(vm, (const char *)name, size)) : VALUE_FALSE;
}

static Value finished_message(Vm *vm, const SSL *ssl, bool is_peers)
{
    uint8_t message[EVP_MAX_MD_SIZE];
    size_t size = (is_peers ? SSL_get_peer_finished : SSL_get_finished)(ssl, message, sizeof message);
    return bytes_if_any(vm, message, MINIMUM(size, sizeof message));
}

// (connection, target, label, context) fills the target.
static Value keying_material(Vm *vm, const Call *call, SSL *ssl)
{
    ByteSpan target = argument_bytes(call, 1);
    ByteSpan label = argument_bytes(call, 2);
    ByteSpan context = argument_bytes(call, 3);
    bool is_made =
        SSL_is_init_finished(ssl) &&
        SSL_export_keying_material(ssl, target.data, target.size, (const char *)label.data, label.size, context.data,
                                   context.size, call_argument(call, 3) != VALUE_UNDEFINED) == 1;
    return tls_outcome(vm, is_made, "Cannot export keying material");
}

// clang-format off
#define FACTS(X) \
    X(verdict, verdict(vm, call, ssl)) \
    X(peerCertificates, peer_certificates(vm, ssl)) \
    X(ownCertificate, certificate_handle_sharing(vm, SSL_get_certificate(ssl))) \
    X(cipher, cipher(vm, ssl)) \
    X(version, value_from_utf8(vm, SSL_get_version(ssl))) \
    X(ephemeralKey, ephemeral_key(vm, ssl)) \
    X(sharedSignatures, shared_signatures(vm, ssl)) \
    X(session, session_bytes(vm, SSL_get_session(ssl))) \
    X(ticket, ticket(vm, SSL_get_session(ssl))) \
    X(isResumed, value_from_bool(SSL_session_reused(ssl))) \
    X(serverName, value_from_utf8(vm, SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name))) \
    X(chosenProtocol, chosen_protocol(vm, ssl)) \
    X(ownFinished, finished_message(vm, ssl, false)) \
    X(peerFinished, finished_message(vm, ssl, true)) \
    X(keyingMaterial, keying_material(vm, call, ssl))
// clang-format on

#define AS_FUNCTION(name, expression)                                 \
    static Value fact_##name(Vm *vm, const Call *call)                \
    {                                                                 \
        TlsConnection *connection = argument_tls_connection(call, 0); \
        SSL *ssl = connection ? connection->ssl : NULL;               \
        return ssl ? (expression) : VALUE_UNDEFINED;                  \
    }
FACTS(AS_FUNCTION)

#define AS_ROW(name, expression) BUILTIN_METHOD(#name, fact_##name, 1),
const Builtin tls_fact_builtins[] = {FACTS(AS_ROW) BUILTIN_END};
