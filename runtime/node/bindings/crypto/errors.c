// OpenSSL's error queue as JavaScript errors, and its memory BIOs as values.
#include <ctype.h>

#include "runtime/node/bindings/crypto/crypto.h"

OpensslErrors openssl_errors_take(void)
{
    OpensslErrors errors = {0};
    for (unsigned long code; (code = ERR_get_error());) {
        if (errors.count < COUNT_OF(errors.codes))
            errors.codes[errors.count++] = code;
    }
    return errors;
}

// The start of a code: "ERR_OSSL_EVP_" in ERR_OSSL_EVP_DECODE_ERROR. Providers and decoders go unnamed.
static const char *code_prefix(int library)
{
#define NAMED(name) [ERR_LIB_##name] = "ERR_OSSL_" #name "_"
    static const char *const prefixes[] = {
        NAMED(ASN1),   NAMED(BIO),  NAMED(BN),  NAMED(BUF),   NAMED(CONF),   NAMED(CRYPTO),
        NAMED(DH),     NAMED(DSA),  NAMED(DSO), NAMED(EC),    NAMED(EVP),    NAMED(ENGINE),
        NAMED(OBJ),    NAMED(OCSP), NAMED(PEM), NAMED(PKCS7), NAMED(RAND),   NAMED(RSA),
        NAMED(PKCS12), NAMED(SYS),  NAMED(UI),  NAMED(X509),  NAMED(X509V3), [ERR_LIB_SSL] = "ERR_SSL_",
    };
#undef NAMED
    return (size_t)library < COUNT_OF(prefixes) && prefixes[library] ? prefixes[library] : "ERR_OSSL_";
}

Object *openssl_errors_describe(Vm *vm, const OpensslErrors *errors, const char *fallback)
{
    if (errors->count == 0)
        return coded_error_new(vm, INTRINSIC_ERROR_PROTOTYPE, NULL, fallback);
    char text[256];
    unsigned long cause = errors->codes[0];
    ERR_error_string_n(cause, text, sizeof text);
    Object *error = coded_error_new(vm, INTRINSIC_ERROR_PROTOTYPE, NULL, text);
    if (errors->count > 1) {
        Array *stack = array_new(vm, 0);
        for (size_t index = errors->count - 1; index > 0; index--) {
            ERR_error_string_n(errors->codes[index], text, sizeof text);
            array_append(vm, stack, value_from_utf8(vm, text));
        }
        result_put(vm, error, "opensslErrorStack", value_from_cell(stack));
    }
    if (ERR_lib_error_string(cause))
        result_put(vm, error, "library", value_from_utf8(vm, ERR_lib_error_string(cause)));
    const char *reason = ERR_reason_error_string(cause);
    if (reason) {
        result_put(vm, error, "reason", value_from_utf8(vm, reason));
        snprintf(text, sizeof text, "%s%s", code_prefix(ERR_GET_LIB(cause)), reason);
        for (char *letter = text; *letter; letter++)
            *letter = (char)(*letter == ' ' ? '_' : toupper((unsigned char)*letter));
        result_put(vm, error, "code", value_from_utf8(vm, text));
    }
    return error;
}

Object *openssl_error_new(Vm *vm, const char *fallback)
{
    OpensslErrors errors = openssl_errors_take();
    return openssl_errors_describe(vm, &errors, fallback);
}

Value throw_openssl_error(Vm *vm, const char *fallback)
{
    return throw_value(vm, value_from_cell(openssl_error_new(vm, fallback)));
}

int openssl_passphrase(char *buffer, int size, int is_writing, void *passphrase)
{
    const ByteSpan *bytes = passphrase;
    if (!bytes || bytes->size > (size_t)size)
        return -1;
    memcpy(buffer, bytes->data, bytes->size);
    return (int)bytes->size;
}

BIO *bio_from_bytes(ByteSpan bytes)
{
    return BIO_new_mem_buf(bytes.data, (int)MINIMUM(bytes.size, (size_t)INT_MAX));
}

Value bio_take_string(Vm *vm, BIO *bio)
{
    char *data = NULL;
    long size = BIO_get_mem_data(bio, &data);
    String *string = size > 0 ? string_from_utf8(vm, data, (size_t)size) : vm->empty_string;
    BIO_free(bio);
    ERR_clear_error();
    return value_from_cell(string);
}

Value bio_take_buffer(Vm *vm, BIO *bio)
{
    char *data = NULL;
    long size = BIO_get_mem_data(bio, &data);
    Value buffer = buffer_from_bytes(vm, data, size > 0 ? (size_t)size : 0);
    BIO_free(bio);
    ERR_clear_error();
    return buffer;
}
