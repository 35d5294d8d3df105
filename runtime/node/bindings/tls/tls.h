// tls.h: what the files of native:tls share: OpenSSL's contexts and connections as objects.
//
// A connection does no input or output. JavaScript feeds it what arrived, and takes what is to be sent. While OpenSSL
// works, it reports and asks through the hook that the call was given: see hooks.c.
#pragma once

#include <openssl/ssl.h>

#include "runtime/node/bindings/crypto/crypto.h"

typedef struct {
    Object object;
    SSL *ssl; // NULL once closed.
    Vm *vm;
    Value hook;     // Untraced: it is an argument of the running call.
    bool is_busy;   // OpenSSL is on the stack, so it must not be entered again, or freed.
    bool is_closed; // If it was busy, it is freed afterwards.
    bool has_thrown;
    bool is_choosing_certificate; // The one stage at which certificates may be taken away.
} TlsConnection;

SSL_CTX *argument_tls_context(const Call *call, uint32_t index);          // Or NULL.
TlsConnection *argument_tls_connection(const Call *call, uint32_t index); // NULL unless it is open.

void tls_hooks_install(SSL_CTX *context);
void tls_hooks_install_psk(SSL *ssl);

static inline Value tls_outcome(Vm *vm, bool has_succeeded, const char *failure)
{
    if (!has_succeeded)
        return throw_openssl_error(vm, failure);
    ERR_clear_error();
    return VALUE_UNDEFINED;
}

static inline Value certificate_handle_sharing(Vm *vm, X509 *certificate)
{
    return certificate_handle_new(vm, certificate && X509_up_ref(certificate) ? certificate : NULL);
}

// These define `call_NAME`, the built-in for a function whose first argument is a context, or a connection.
#define DEFINE_ON_CONTEXT(name)                                                                 \
    static Value call_##name(Vm *vm, const Call *call)                                          \
    {                                                                                           \
        SSL_CTX *context = argument_tls_context(call, 0);                                       \
        return context ? name(vm, call, context)                                                \
                       : throw_error(vm, INTRINSIC_TYPE_ERROR_PROTOTYPE, "Illegal invocation"); \
    }
#define DEFINE_ON_CONNECTION(name)                                        \
    static Value call_##name(Vm *vm, const Call *call)                    \
    {                                                                     \
        TlsConnection *connection = argument_tls_connection(call, 0);     \
        return connection ? name(vm, call, connection) : VALUE_UNDEFINED; \
    }

extern const Builtin tls_credential_builtins[], tls_connection_builtins[], tls_fact_builtins[];
