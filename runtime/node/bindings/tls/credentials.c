// What a context shows and whom it trusts: keys, certificates, revocation lists and Diffie-Hellman parameters.
#include <openssl/pkcs12.h>
#include <openssl/x509v3.h>

#include "runtime/node/bindings/tls/tls.h"

static bool reached_end_of_pem(void)
{
    unsigned long error = ERR_peek_last_error();
    return ERR_GET_LIB(error) == ERR_LIB_PEM && ERR_GET_REASON(error) == PEM_R_NO_START_LINE;
}

enum { READ_WHAT_IS_GOOD, READ_ALL, READ_AT_LEAST_ONE };

// readCertificates(pem, how) gives their handles.
static Value tls_read_certificates(Vm *vm, const Call *call)
{
    int64_t how = argument_integer(call, 1);
    Array *handles = array_new(vm, 0);
    BIO *source = bio_from_bytes(argument_bytes(call, 0));
    bool is_empty = true;
    for (X509 *each; source && (each = PEM_read_bio_X509_AUX(source, NULL, openssl_passphrase, NULL)); is_empty = false)
        array_append(vm, handles, certificate_handle_new(vm, each));
    BIO_free(source);
    bool is_good = how == READ_WHAT_IS_GOOD || (reached_end_of_pem() && !(is_empty && how == READ_AT_LEAST_ONE));
    if (!is_good && how == READ_ALL) { // Programs know this failure by its outermost code.
        OpensslErrors errors = {.codes = {ERR_peek_last_error()}, .count = 1};
        ERR_clear_error();
        return throw_value(vm, value_from_cell(openssl_errors_describe(vm, &errors, "")));
    }
    TRY(tls_outcome(vm, is_good, "Cannot read a certificate"));
    return value_from_cell(handles);
}

// (context, certificate, isNamedToClients)
static Value trust(Vm *vm, const Call *call, SSL_CTX *context)
{
    X509 *certificate = value_as_certificate(call_argument(call, 1));
    bool is_added = certificate && X509_STORE_add_cert(SSL_CTX_get_cert_store(context), certificate) &&
                    (call_argument(call, 2) != VALUE_TRUE || SSL_CTX_add_client_CA(context, certificate));
    return tls_outcome(vm, is_added, "Cannot trust a certificate");
}
DEFINE_ON_CONTEXT(trust)

// (context, path) OpenSSL reads a file of such a folder only when a chain needs it.
static Value trust_folder(Vm *vm, const Call *call, SSL_CTX *context)
{
    return tls_outcome(vm, SSL_CTX_load_verify_dir(context, argument_utf8(vm, call, 1)), "Cannot trust a folder");
}
DEFINE_ON_CONTEXT(trust_folder)

static Value allow_partial_chain(Vm *vm, const Call *call, SSL_CTX *context)
{
    X509_STORE_set_flags(SSL_CTX_get_cert_store(context), X509_V_FLAG_PARTIAL_CHAIN);
    return VALUE_UNDEFINED;
}
DEFINE_ON_CONTEXT(allow_partial_chain)

// (context, pem) gives whether it held any.
static Value add_revocations(Vm *vm, const Call *call, SSL_CTX *context)
{
    X509_STORE *store = SSL_CTX_get_cert_store(context);
    BIO *source = bio_from_bytes(argument_bytes(call, 1));
    bool has_any = false;
    for (X509_CRL *list; source && (list = PEM_read_bio_X509_CRL(source, NULL, openssl_passphrase, NULL));) {
        has_any |= X509_STORE_add_crl(store, list) == 1;
        X509_CRL_free(list);
    }
    BIO_free(source);
    bool is_good = has_any && reached_end_of_pem();
    ERR_clear_error();
    X509_STORE_set_flags(store, X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL);
    return value_from_bool(is_good);
}
DEFINE_ON_CONTEXT(add_revocations)

// (context, certificate, ...chain) A context holds one certificate for each kind of key.
static Value use_certificate(Vm *vm, const Call *call, SSL_CTX *context)
{
    X509 *own = value_as_certificate(call_argument(call, 1));
    bool is_used = own && SSL_CTX_use_certificate(context, own) && SSL_CTX_clear_chain_certs(context);
    for (uint32_t index = 2; is_used && index < call->count; index++) {
        X509 *link = value_as_certificate(call_argument(call, index));
        is_used = link && SSL_CTX_add1_chain_cert(context, link);
    }
    return tls_outcome(vm, is_used, "Cannot use a certificate");
}
DEFINE_ON_CONTEXT(use_certificate)

// (context, pem, passphrase)
static Value use_key(Vm *vm, const Call *call, SSL_CTX *context)
{
    ByteSpan passphrase = argument_bytes(call, 2);
    BIO *source = bio_from_bytes(argument_bytes(call, 1));
    EVP_PKEY *key = source ? PEM_read_bio_PrivateKey(source, NULL, openssl_passphrase, &passphrase) : NULL;
    bool is_used = key && SSL_CTX_use_PrivateKey(context, key);
    EVP_PKEY_free(key);
    BIO_free(source);
    return tls_outcome(vm, is_used, "Cannot use a private key");
}
DEFINE_ON_CONTEXT(use_key)

static Value throw_archive_error(Vm *vm)
{
    unsigned long cause = ERR_get_error();
    ERR_clear_error();
    if (ERR_GET_REASON(cause) == ERR_GET_REASON(ERR_R_UNSUPPORTED))
        return throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, "ERR_CRYPTO_UNSUPPORTED_OPERATION",
                                 "Unsupported PKCS12 PFX data");
    const char *reason = ERR_reason_error_string(cause);
    return throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, NULL, reason ? reason : "Unable to load PFX certificate");
}

// (context, PKCS #12 bytes, passphrase) gives the handles of its certificates, the own one first.
static Value use_archive(Vm *vm, const Call *call, SSL_CTX *context)
{
    const char *passphrase = argument_utf8(vm, call, 2);
    BIO *source = bio_from_bytes(argument_bytes(call, 1));
    PKCS12 *archive = source ? d2i_PKCS12_bio(source, NULL) : NULL;
    EVP_PKEY *key = NULL;
    X509 *own = NULL;
    STACK_OF(X509) *chain = NULL;
    bool is_read = archive && PKCS12_parse(archive, passphrase, &key, &own, &chain);
    bool is_whole = key && own;
    bool is_used = is_read && is_whole && SSL_CTX_use_cert_and_key(context, own, key, chain, true);
    Array *handles = array_new(vm, 0);
    array_append(vm, handles, certificate_handle_new(vm, own));
    while (sk_X509_num(chain) > 0)
        array_append(vm, handles, certificate_handle_new(vm, sk_X509_shift(chain)));
    sk_X509_free(chain);
    EVP_PKEY_free(key);
    PKCS12_free(archive);
    BIO_free(source);
    if (!is_used && (!is_read || is_whole))
        return throw_archive_error(vm);
    ERR_clear_error();
    return is_used ? value_from_cell(handles)
                   : throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, "ERR_CRYPTO_OPERATION_FAILED",
                                       "Unable to load private key from PFX data");
}
DEFINE_ON_CONTEXT(use_archive)

// (context, pem, fewestBits) gives the bits of the prime, or 0 for what holds none. (context) lets OpenSSL choose.
static Value use_dh_parameters(Vm *vm, const Call *call, SSL_CTX *context)
{
    if (call->count < 2)
        return tls_outcome(vm, SSL_CTX_set_dh_auto(context, true), "Cannot choose DH parameters");
    BIO *source = bio_from_bytes(argument_bytes(call, 1));
    EVP_PKEY *parameters = source ? PEM_read_bio_Parameters(source, NULL) : NULL;
    BIO_free(source);
    int bits = parameters && EVP_PKEY_is_a(parameters, "DH") ? EVP_PKEY_get_bits(parameters) : 0;
    ERR_clear_error();
    bool is_wanted = bits >= argument_integer(call, 2) && bits > 0;
    bool is_used = is_wanted && SSL_CTX_set0_tmp_dh_pkey(context, parameters);
    if (!is_used)
        EVP_PKEY_free(parameters);
    TRY(tls_outcome(vm, is_used || !is_wanted, "Cannot use DH parameters"));
    return value_from_int(bits);
}
DEFINE_ON_CONTEXT(use_dh_parameters)

static X509 *find_issuer(X509_STORE *store, X509 *certificate)
{
    X509_STORE_CTX *search = X509_STORE_CTX_new();
    X509 *issuer = NULL;
    if (search && X509_STORE_CTX_init(search, store, NULL, NULL) &&
        X509_STORE_CTX_get1_issuer(&issuer, search, certificate) != 1)
        issuer = NULL;
    X509_STORE_CTX_free(search);
    ERR_clear_error();
    return issuer;
}

// (context, certificate)
static Value trusted_issuer(Vm *vm, const Call *call, SSL_CTX *context)
{
    X509 *certificate = value_as_certificate(call_argument(call, 1));
    return certificate_handle_new(vm, certificate ? find_issuer(SSL_CTX_get_cert_store(context), certificate) : NULL);
}
DEFINE_ON_CONTEXT(trusted_issuer)

// isIssuer(issuer, certificate) compares names and key identifiers. It checks no signature.
static Value tls_is_issuer(Vm *vm, const Call *call)
{
    X509 *issuer = value_as_certificate(call_argument(call, 0));
    X509 *certificate = value_as_certificate(call_argument(call, 1));
    bool is_issuer = issuer && certificate && X509_check_issued(issuer, certificate) == X509_V_OK;
    ERR_clear_error();
    return value_from_bool(is_issuer);
}

const Builtin tls_credential_builtins[] = {
    BUILTIN_METHOD("readCertificates", tls_read_certificates, 2),
    BUILTIN_METHOD("trust", call_trust, 3),
    BUILTIN_METHOD("trustFolder", call_trust_folder, 2),
    BUILTIN_METHOD("allowPartialChain", call_allow_partial_chain, 1),
    BUILTIN_METHOD("addRevocations", call_add_revocations, 2),
    BUILTIN_METHOD("useCertificate", call_use_certificate, 2),
    BUILTIN_METHOD("useKey", call_use_key, 3),
    BUILTIN_METHOD("useArchive", call_use_archive, 3),
    BUILTIN_METHOD("useDhParameters", call_use_dh_parameters, 3),
    BUILTIN_METHOD("trustedIssuer", call_trusted_issuer, 2),
    BUILTIN_METHOD("isIssuer", tls_is_issuer, 2),
    BUILTIN_END,
};
