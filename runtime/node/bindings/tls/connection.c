// One TLS connection: its settings, and the steps that move it on.
#include "runtime/node/bindings/tls/tls.h"

static void finalize_connection(Vm *vm, void *cell)
{
    TlsConnection *connection = cell;
    SSL_free(connection->ssl);
    connection->ssl = NULL;
}

static const ObjectClass connection_class = {
    .name = "TlsConnection", .size = sizeof(TlsConnection), .hooks = {.finalize = finalize_connection}};

TlsConnection *argument_tls_connection(const Call *call, uint32_t index)
{
    TlsConnection *connection = value_as_instance(call_argument(call, index), &connection_class);
    return connection && connection->ssl && !connection->is_closed ? connection : NULL;
}

// (context, isServer)
static Value create_connection(Vm *vm, const Call *call, SSL_CTX *context)
{
    TlsConnection *connection = object_new_of_class(vm, &connection_class, NULL);
    connection->vm = vm;
    SSL *ssl = connection->ssl = SSL_new(context);
    if (ssl)
        SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    TRY(tls_outcome(vm, ssl && SSL_get_rbio(ssl) && SSL_get_wbio(ssl) && SSL_set_app_data(ssl, connection),
                    "Cannot create a TLS connection"));
    (call_argument(call, 1) == VALUE_TRUE ? SSL_set_accept_state : SSL_set_connect_state)(ssl);
    return value_from_cell(connection);
}
DEFINE_ON_CONTEXT(create_connection)

static Value close_connection(Vm *vm, const Call *call, TlsConnection *connection)
{
    connection->is_closed = true;
    if (!connection->is_busy)
        finalize_connection(vm, connection);
    return VALUE_UNDEFINED;
}
DEFINE_ON_CONNECTION(close_connection)

// (connection, bytes)
static Value feed(Vm *vm, const Call *call, TlsConnection *connection)
{
    ByteSpan bytes = argument_bytes(call, 1);
    size_t taken = 0;
    bool is_fed = bytes.size == 0 || BIO_write_ex(SSL_get_rbio(connection->ssl), bytes.data, bytes.size, &taken);
    return tls_outcome(vm, is_fed, "No room for TLS input");
}
DEFINE_ON_CONNECTION(feed)

// Gives what is to be sent, or undefined.
static Value take_output(Vm *vm, const Call *call, TlsConnection *connection)
{
    size_t size = BIO_ctrl_pending(SSL_get_wbio(connection->ssl));
    if (size == 0)
        return VALUE_UNDEFINED;
    Value bytes = TRY(typed_array_new(vm, ELEMENT_UINT8, size, NULL));
    BIO_read_ex(SSL_get_wbio(connection->ssl), value_as_typed_array(bytes)->data, size, &size);
    return bytes;
}
DEFINE_ON_CONNECTION(take_output)

enum { HANDSHAKE, READ, WRITE, SHUT_DOWN };

// `record` holds what is read. For a write it holds a copy, since a hook may detach the script's bytes.
static int run_step(const Call *call, SSL *ssl, uint8_t *record)
{
    switch (call_variant(call)) {
    case HANDSHAKE:
        return SSL_do_handshake(ssl);
    case READ:
        return SSL_read(ssl, record, SSL3_RT_MAX_PLAIN_LENGTH);
    case WRITE: {
        int64_t start = argument_integer(call, 3);
        ByteSpan bytes = bytes_slice(argument_bytes(call, 2), start, start + SSL3_RT_MAX_PLAIN_LENGTH);
        return SSL_write(ssl, memcpy(record, bytes.data, bytes.size), (int)bytes.size);
    }
    default:
        SSL_shutdown(ssl); // The peer's own notice is not awaited.
        return 1;
    }
}

// handshake(connection, hook), read(connection, hook), write(connection, hook, bytes, start) and
// shutDown(connection, hook). Each gives undefined if it must wait, false if it should be called again, null if the
// peer has closed, or an Error. Otherwise `read` gives the bytes of one record, and the others a positive number: for
// `write`, how many bytes it took.
static Value step(Vm *vm, const Call *call, TlsConnection *connection)
{
    // In a renegotiation, only a read copes with the data that the peer may still send.
    if (connection->is_busy || (call_variant(call) == WRITE && SSL_in_init(connection->ssl)))
        return VALUE_UNDEFINED;
    uint8_t record[SSL3_RT_MAX_PLAIN_LENGTH];
    connection->hook = call_argument(call, 1);
    connection->is_busy = true;
    connection->has_thrown = false;
    ERR_clear_error();
    int result = run_step(call, connection->ssl, record);
    int cause = result > 0 ? SSL_ERROR_NONE : SSL_get_error(connection->ssl, result);
    OpensslErrors errors = openssl_errors_take();
    connection->is_busy = false;
    bool has_more = cause == SSL_ERROR_WANT_READ && BIO_ctrl_pending(SSL_get_rbio(connection->ssl)) > 0;
    if (connection->is_closed)
        finalize_connection(vm, connection);
    if (connection->has_thrown)
        return VALUE_EXCEPTION;
    if (cause == SSL_ERROR_SSL || cause == SSL_ERROR_SYSCALL)
        return value_from_cell(openssl_errors_describe(vm, &errors, "The TLS connection has failed"));
    if (has_more)
        return VALUE_FALSE;
    if (result <= 0)
        return cause == SSL_ERROR_ZERO_RETURN ? VALUE_NULL : VALUE_UNDEFINED;
    return call_variant(call) == READ ? buffer_from_bytes(vm, record, (size_t)result) : value_from_int(result);
}
DEFINE_ON_CONNECTION(step)

// The handshake goes on whatever is wrong with a chain. The library reads the verdict before any data passes.
static int postpone_verdict(int is_good, X509_STORE_CTX *check)
{
    return 1;
}

static bool set_session(SSL *ssl, ByteSpan bytes)
{
    const uint8_t *cursor = bytes.data;
    SSL_SESSION *session = SSL_in_before(ssl) ? d2i_SSL_SESSION(NULL, &cursor, (long)bytes.size) : NULL;
    bool is_set = session && SSL_set_session(ssl, session);
    SSL_SESSION_free(session);
    return is_set;
}

// Takes the context's certificates, and whom it trusts.
static bool use_context(TlsConnection *connection, SSL_CTX *context)
{
    SSL *ssl = connection->ssl;
    bool has_more = SSL_CTX_set_current_cert(context, SSL_CERT_SET_FIRST);
    if (has_more && connection->is_choosing_certificate)
        SSL_certs_clear(ssl);
    for (; has_more; has_more = SSL_CTX_set_current_cert(context, SSL_CERT_SET_NEXT)) {
        STACK_OF(X509) *chain = NULL;
        SSL_CTX_get0_chain_certs(context, &chain);
        if (!SSL_use_cert_and_key(ssl, SSL_CTX_get0_certificate(context), SSL_CTX_get0_privatekey(context), chain, 1))
            return false;
    }
    SSL_set_client_CA_list(ssl, SSL_dup_CA_list(SSL_CTX_get_client_CA_list(context)));
    X509_STORE *store = SSL_CTX_get_cert_store(context);
    return SSL_set1_verify_cert_store(ssl, store) && SSL_set1_chain_cert_store(ssl, store);
}

static void trace_message(int is_sent, int version, int type, const void *data, size_t size, SSL *ssl, void *unused)
{
    BIO *output = BIO_new_fp(stderr, BIO_NOCLOSE);
    ERR_set_mark();
    if (output)
        SSL_trace(is_sent, version, type, data, size, ssl, output);
    ERR_pop_to_mark();
    BIO_free(output);
}

enum { VERIFY, SERVER_NAME, PROTOCOLS, SESSION, STATUS, SHARED_KEY, FRAGMENT, CONTEXT, TRACE, RENEGOTIATE };

static bool apply_setting(Vm *vm, const Call *call, TlsConnection *connection)
{
    SSL *ssl = connection->ssl;
    ByteSpan bytes = argument_bytes(call, 1);
    const char *text = argument_utf8(vm, call, 1);
    switch (call_variant(call)) {
    case VERIFY: { // (connection, asksForCertificate, insists)
        int asking =
            call_argument(call, 2) == VALUE_TRUE ? SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT : SSL_VERIFY_PEER;
        SSL_set_verify(ssl, call_argument(call, 1) == VALUE_TRUE ? asking : SSL_VERIFY_NONE, postpone_verdict);
        return true;
    }
    case SERVER_NAME:
        return SSL_set_tlsext_host_name(ssl, text);
    case PROTOCOLS:
        return bytes.size <= UINT16_MAX && SSL_set_alpn_protos(ssl, bytes.data, (unsigned)bytes.size) == 0;
    case SESSION:
        return !connection->is_busy && set_session(ssl, bytes);
    case STATUS:
        return SSL_set_tlsext_status_type(ssl, TLSEXT_STATUSTYPE_ocsp);
    case SHARED_KEY: // (connection, hint)
        tls_hooks_install_psk(ssl);
        return !text[0] || SSL_use_psk_identity_hint(ssl, text);
    case FRAGMENT:
        return SSL_set_max_send_fragment(ssl, argument_integer(call, 1));
    case CONTEXT:
        return argument_tls_context(call, 1) && use_context(connection, argument_tls_context(call, 1));
    case TRACE:
        SSL_set_msg_callback(ssl, trace_message);
        return true;
    default:
        return !connection->is_busy && SSL_is_init_finished(ssl) && SSL_renegotiate(ssl);
    }
}

// Each gives undefined, or an Error.
static Value set(Vm *vm, const Call *call, TlsConnection *connection)
{
    if (!apply_setting(vm, call, connection))
        return value_from_cell(openssl_error_new(vm, "The TLS connection cannot take this setting"));
    ERR_clear_error();
    return VALUE_UNDEFINED;
}
DEFINE_ON_CONNECTION(set)

const Builtin tls_connection_builtins[] = {
    BUILTIN_METHOD("createConnection", call_create_connection, 2),
    BUILTIN_METHOD("close", call_close_connection, 1),
    BUILTIN_METHOD("feed", call_feed, 2),
    BUILTIN_METHOD("takeOutput", call_take_output, 1),
    BUILTIN_METHOD("handshake", call_step, 2, .variant = HANDSHAKE),
    BUILTIN_METHOD("read", call_step, 2, .variant = READ),
    BUILTIN_METHOD("write", call_step, 4, .variant = WRITE),
    BUILTIN_METHOD("shutDown", call_step, 2, .variant = SHUT_DOWN),
    BUILTIN_METHOD("setVerification", call_set, 3, .variant = VERIFY),
    BUILTIN_METHOD("setServerName", call_set, 2, .variant = SERVER_NAME),
    BUILTIN_METHOD("offerProtocols", call_set, 2, .variant = PROTOCOLS),
    BUILTIN_METHOD("setSession", call_set, 2, .variant = SESSION),
    BUILTIN_METHOD("requestStatus", call_set, 1, .variant = STATUS),
    BUILTIN_METHOD("useSharedKey", call_set, 2, .variant = SHARED_KEY),
    BUILTIN_METHOD("setFragmentSize", call_set, 2, .variant = FRAGMENT),
    BUILTIN_METHOD("useContext", call_set, 2, .variant = CONTEXT),
    BUILTIN_METHOD("trace", call_set, 1, .variant = TRACE),
    BUILTIN_METHOD("renegotiate", call_set, 1, .variant = RENEGOTIATE),
    BUILTIN_END,
};
