// crypto.h: what native:crypto shares with other users of OpenSSL: its errors, keys and certificates.
//
// OpenSSL keeps a queue of errors for each thread. Every function here leaves it empty.
#pragma once

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include "runtime/node/bindings/results.h"

typedef struct {
    unsigned long codes[16]; // The oldest first, which is the cause.
    size_t count;
} OpensslErrors;

OpensslErrors openssl_errors_take(void); // On any thread.

// An Error with `code`, `library`, `reason` and `opensslErrorStack`. `fallback` is the message if there were none.
Object *openssl_errors_describe(Vm *vm, const OpensslErrors *errors, const char *fallback);
Object *openssl_error_new(Vm *vm, const char *fallback); // From this thread's queue.
Value throw_openssl_error(Vm *vm, const char *fallback);

// The handle inside a KeyObject: see `stateOf` and `wrapKey` in lib/internal/crypto/key_object.js.
Value key_handle_new(Vm *vm, EVP_PKEY *key); // Takes over one reference. Undefined for NULL.
EVP_PKEY *value_as_openssl_key(Value value); // Borrowed, or NULL.

// The handle inside an X509Certificate: see `wrapCertificate` and `legacyCertificate` in lib/internal/crypto/x509.js.
Value certificate_handle_new(Vm *vm, X509 *certificate); // Takes over one reference. Undefined for NULL.
X509 *value_as_certificate(Value value);                 // Borrowed, or NULL.

// A pem_password_cb whose data is a `const ByteSpan *`. For NULL it fails, where OpenSSL would prompt.
int openssl_passphrase(char *buffer, int size, int is_writing, void *passphrase);

BIO *bio_from_bytes(ByteSpan bytes); // Borrows them.
// These take what was written to a memory BIO, and free it.
Value bio_take_string(Vm *vm, BIO *bio);
Value bio_take_buffer(Vm *vm, BIO *bio);
