// OpenSSL's callbacks, each as a call `hook(name, ...details)`. lib/internal/tls/handle.js has the other side.
//
// Once a hook has thrown, no other is called and each question gets the answer that fails the handshake.
#include "runtime/node/bindings/tls/tls.h"

static Vm *vm_of(const SSL *ssl)
{
    return ((TlsConnection *)SSL_get_app_data(ssl))->vm;
}

static Value ask(const SSL *ssl, const char *name, Value first, Value second)
{
    TlsConnection *connection = SSL_get_app_data(ssl);
    Vm *vm = connection->vm;
    connection->has_thrown |= value_is_exception(first) || value_is_exception(second);
    if (!connection->is_busy || connection->is_closed || connection->has_thrown)
        return VALUE_UNDEFINED;
    Value answer = vm_call(vm, connection->hook, VALUE_UNDEFINED, ARGUMENTS(value_from_utf8(vm, name), first, second));
    connection->has_thrown = value_is_exception(answer);
    return connection->has_thrown ? VALUE_UNDEFINED : answer;
}

// Making a Buffer may run JavaScript, which must not happen while an exception waits.
static Value bytes_for(const SSL *ssl, const void *data, size_t size)
{
    TlsConnection *connection = SSL_get_app_data(ssl);
    if (connection->has_thrown || !connection->is_busy)
        return VALUE_UNDEFINED;
    Value buffer = buffer_from_bytes(connection->vm, data, size);
    connection->has_thrown = value_is_exception(buffer);
    return buffer;
}

static ByteSpan bytes_of(Value answer)
{
    ByteSpan bytes;
    return value_as_bytes(answer, &bytes) ? bytes : (ByteSpan){0};
}

static void on_progress(const SSL *ssl, int stage, int result)
{
    if (stage & SSL_CB_HANDSHAKE_START)
        ask(ssl, "started", VALUE_UNDEFINED, VALUE_UNDEFINED);
    // A server is also "done" when it has only asked the client to renegotiate.
    if ((stage & SSL_CB_HANDSHAKE_DONE) && !SSL_renegotiate_pending(ssl))
        ask(ssl, "secured", VALUE_UNDEFINED, VALUE_UNDEFINED);
}

static void on_key_line(const SSL *ssl, const char *line)
{
    ask(ssl, "keyLine", value_from_utf8(vm_of(ssl), line), VALUE_UNDEFINED);
}

// Any answer but true suspends the handshake, which later asks again.
static int on_client_hello(SSL *ssl, int *alert, void *unused)
{
    const uint8_t *data = NULL;
    size_t size = 0;
    bool has_ticket = SSL_client_hello_get0_ext(ssl, TLSEXT_TYPE_session_ticket, &data, &size) && size > 0;
    size = SSL_client_hello_get0_session_id(ssl, &data);
    Value id = size > 0 && !has_ticket ? bytes_for(ssl, data, size) : VALUE_UNDEFINED;
    return ask(ssl, "hello", id, VALUE_UNDEFINED) == VALUE_TRUE ? SSL_CLIENT_HELLO_SUCCESS : SSL_CLIENT_HELLO_RETRY;
}

// This one suspends likewise.
static int on_certificate_wanted(SSL *ssl, void *unused)
{
    if (!SSL_is_server(ssl))
        return 1;
    TlsConnection *connection = SSL_get_app_data(ssl);
    Value name = value_from_utf8(connection->vm, SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name));
    bool wants_status = SSL_get_tlsext_status_type(ssl) == TLSEXT_STATUSTYPE_ocsp;
    connection->is_choosing_certificate = ask(ssl, "certificate", name, value_from_bool(wants_status)) != VALUE_TRUE;
    return connection->is_choosing_certificate ? -1 : 1;
}

// Only a name that was acknowledged is kept in the session.
static int on_server_name(SSL *ssl, int *alert, void *unused)
{
    return SSL_TLSEXT_ERR_OK;
}

static int on_new_session(SSL *ssl, SSL_SESSION *session)
{
    unsigned id_size = 0;
    const uint8_t *id = SSL_SESSION_get_id(session, &id_size);
    uint8_t *data = NULL;
    int size = i2d_SSL_SESSION(session, &data);
    Value id_bytes = bytes_for(ssl, id, id_size);
    if (size > 0)
        ask(ssl, "session", id_bytes, bytes_for(ssl, data, (size_t)size));
    OPENSSL_free(data);
    return 0; // No reference was kept.
}

static SSL_SESSION *on_session_wanted(SSL *ssl, const uint8_t *id, int size, int *is_borrowed)
{
    *is_borrowed = false;
    ByteSpan bytes = bytes_of(ask(ssl, "storedSession", VALUE_UNDEFINED, VALUE_UNDEFINED));
    const uint8_t *cursor = bytes.data;
    ERR_set_mark(); // One that cannot be read only means a full handshake.
    SSL_SESSION *session = bytes.size > 0 ? d2i_SSL_SESSION(NULL, &cursor, (long)bytes.size) : NULL;
    ERR_pop_to_mark();
    return session;
}

// The answer is where the chosen protocol starts in the client's list, or null if the server has no list.
static int on_protocols(SSL *ssl, const uint8_t **chosen, uint8_t *chosen_size, const uint8_t *offer, unsigned size,
                        void *unused)
{
    Value answer = ask(ssl, "protocols", bytes_for(ssl, offer, size), VALUE_UNDEFINED);
    if (answer == VALUE_NULL)
        return SSL_TLSEXT_ERR_NOACK;
    double place = value_is_number(answer) ? value_as_number(answer) : -1;
    if (!(place >= 0 && place < size) || offer[(size_t)place] >= size - (size_t)place)
        return SSL_TLSEXT_ERR_ALERT_FATAL;
    *chosen_size = offer[(size_t)place];
    *chosen = offer + (size_t)place + 1;
    return SSL_TLSEXT_ERR_OK;
}

static int on_certificate_status(SSL *ssl, void *unused)
{
    if (!SSL_is_server(ssl)) {
        const uint8_t *response = NULL;
        long size = SSL_get_tlsext_status_ocsp_resp(ssl, &response);
        ask(ssl, "status", response ? bytes_for(ssl, response, (size_t)size) : VALUE_NULL, VALUE_UNDEFINED);
        return 1;
    }
    ByteSpan bytes = bytes_of(ask(ssl, "storedStatus", VALUE_UNDEFINED, VALUE_UNDEFINED));
    void *copy = bytes.size > 0 ? OPENSSL_memdup(bytes.data, bytes.size) : NULL;
    if (!copy)
        return SSL_TLSEXT_ERR_NOACK;
    SSL_set_tlsext_status_ocsp_resp(ssl, copy, (long)bytes.size);
    return SSL_TLSEXT_ERR_OK;
}

void tls_hooks_install(SSL_CTX *context)
{
    SSL_CTX_set_info_callback(context, on_progress);
    SSL_CTX_set_keylog_callback(context, on_key_line);
    SSL_CTX_set_client_hello_cb(context, on_client_hello, NULL);
    SSL_CTX_set_cert_cb(context, on_certificate_wanted, NULL);
    SSL_CTX_set_tlsext_servername_callback(context, on_server_name);
    SSL_CTX_sess_set_new_cb(context, on_new_session);
    SSL_CTX_sess_set_get_cb(context, on_session_wanted);
    SSL_CTX_set_alpn_select_cb(context, on_protocols, NULL);
    SSL_CTX_set_tlsext_status_cb(context, on_certificate_status);
}

// Gives the size, or 0 if the answer is no bytes or too many.
static unsigned copy_answer(Value answer, void *target, unsigned room)
{
    ByteSpan bytes = bytes_of(answer);
    if (bytes.size == 0 || bytes.size > room)
        return 0;
    memcpy(target, bytes.data, bytes.size);
    return (unsigned)bytes.size;
}

static unsigned on_server_key_wanted(SSL *ssl, const char *identity, uint8_t *key, unsigned room)
{
    return copy_answer(ask(ssl, "sharedKey", value_from_utf8(vm_of(ssl), identity), value_from_integer(room)), key,
                       room);
}

static unsigned on_client_key_wanted(SSL *ssl, const char *hint, char *identity, unsigned identity_room, uint8_t *key,
                                     unsigned room)
{
    unsigned size = on_server_key_wanted(ssl, hint, key, room);
    // OpenSSL has one more byte, for the terminator.
    Value answer = ask(ssl, "keyIdentity", value_from_integer(identity_room), VALUE_UNDEFINED);
    identity[copy_answer(answer, identity, identity_room)] = '\0';
    return size;
}

void tls_hooks_install_psk(SSL *ssl)
{
    SSL_set_psk_server_callback(ssl, on_server_key_wanted);
    SSL_set_psk_client_callback(ssl, on_client_key_wanted);
}
