// X.509 certificates, and the signed keys and challenges of SPKAC.
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "runtime/node/bindings/crypto/task.h"

typedef struct {
    Object object;
    X509 *certificate;
} CertificateHandle;

static void finalize_certificate(Vm *vm, void *cell)
{
    X509_free(((CertificateHandle *)cell)->certificate);
}

static const ObjectClass certificate_class = {
    .name = "CertificateHandle", .size = sizeof(CertificateHandle), .hooks = {.finalize = finalize_certificate}};

Value certificate_handle_new(Vm *vm, X509 *certificate)
{
    if (!certificate)
        return VALUE_UNDEFINED;
    CertificateHandle *handle = object_new_of_class(vm, &certificate_class, NULL);
    handle->certificate = certificate;
    return value_from_cell(handle);
}

X509 *value_as_certificate(Value value)
{
    const CertificateHandle *handle = value_as_instance(value, &certificate_class);
    return handle ? handle->certificate : NULL;
}

// readCertificate(bytes) takes PEM or DER.
static Value certificate_read(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    BIO *source = bio_from_bytes(bytes);
    X509 *certificate = PEM_read_bio_X509_AUX(source, NULL, openssl_passphrase, NULL);
    BIO_free(source);
    OpensslErrors errors = openssl_errors_take();
    const uint8_t *cursor = bytes.data;
    if (!certificate)
        certificate = d2i_X509(NULL, &cursor, (long)bytes.size);
    ERR_clear_error();
    return certificate ? certificate_handle_new(vm, certificate)
                       : throw_value(vm, value_from_cell(openssl_errors_describe(vm, &errors, "Not a certificate")));
}

static Value object_text(Vm *vm, const ASN1_OBJECT *object, bool as_numbers)
{
    char text[256] = "";
    OBJ_obj2txt(text, sizeof text, object, as_numbers);
    return value_from_utf8(vm, text);
}

static Value name_text(Vm *vm, const X509_NAME *name, unsigned long flags)
{
    BIO *text = BIO_new(BIO_s_mem());
    X509_NAME_print_ex(text, name, 0, flags);
    return bio_take_string(vm, text);
}

static Value string_as_utf8(Vm *vm, const ASN1_STRING *string)
{
    uint8_t *text = NULL;
    int size = ASN1_STRING_to_UTF8(&text, string);
    Value result = size < 0 ? VALUE_UNDEFINED : value_from_cell(string_from_utf8(vm, (char *)text, (size_t)size));
    OPENSSL_free(text);
    return result;
}

// [lines, key, value, key, value, ...]
static Value describe_name(Vm *vm, const X509_NAME *name)
{
    Array *parts = array_new(vm, 0);
    array_append(vm, parts,
                 name_text(vm, name,
                           ASN1_STRFLGS_ESC_2253 | ASN1_STRFLGS_ESC_CTRL | ASN1_STRFLGS_UTF8_CONVERT |
                               XN_FLAG_SEP_MULTILINE | XN_FLAG_FN_SN));
    for (int index = 0; index < X509_NAME_entry_count(name); index++) {
        const X509_NAME_ENTRY *entry = X509_NAME_get_entry(name, index);
        const ASN1_OBJECT *key = X509_NAME_ENTRY_get_object(entry);
        int id = OBJ_obj2nid(key);
        array_append(vm, parts, id == NID_undef ? object_text(vm, key, true) : value_from_utf8(vm, OBJ_nid2sn(id)));
        array_append(vm, parts, string_as_utf8(vm, X509_NAME_ENTRY_get_data(entry)));
    }
    return value_from_cell(parts);
}

// [tag, text or bytes, the identifier of an "other name"]. lib/ quotes the text, which the issuer chose.
static Value describe_general_name(Vm *vm, const GENERAL_NAME *name)
{
    Value content = VALUE_UNDEFINED;
    Value identifier = VALUE_UNDEFINED;
    if (name->type == GEN_DNS || name->type == GEN_EMAIL || name->type == GEN_URI) {
        content = string_as_utf8(vm, name->d.ia5);
    } else if (name->type == GEN_IPADD) {
        content = buffer_from_bytes(vm, name->d.ip->data, (size_t)name->d.ip->length);
    } else if (name->type == GEN_DIRNAME) {
        content = name_text(vm, name->d.dirn, XN_FLAG_RFC2253 & ~(ASN1_STRFLGS_ESC_MSB | ASN1_STRFLGS_ESC_CTRL));
    } else if (name->type == GEN_RID) {
        content = object_text(vm, name->d.rid, true);
    } else if (name->type == GEN_OTHERNAME) {
        const ASN1_TYPE *value = name->d.otherName->value;
        identifier = object_text(vm, name->d.otherName->type_id, true);
        if (value->type ==
            (OBJ_obj2nid(name->d.otherName->type_id) == NID_SRVName ? V_ASN1_IA5STRING : V_ASN1_UTF8STRING))
            content = string_as_utf8(vm, value->value.asn1_string);
    }
    return ARRAY_OF(vm, value_from_int(name->type), value_is_exception(content) ? vm_take_exception(vm) : content,
                    identifier);
}

static void put_extensions(Vm *vm, Object *result, const X509 *certificate)
{
    GENERAL_NAMES *names = X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    Array *list = array_new(vm, 0);
    for (int index = 0; index < sk_GENERAL_NAME_num(names); index++)
        array_append(vm, list, describe_general_name(vm, sk_GENERAL_NAME_value(names, index)));
    result_put(vm, result, "alternativeNames", names ? value_from_cell(list) : VALUE_UNDEFINED);
    GENERAL_NAMES_free(names);

    AUTHORITY_INFO_ACCESS *accesses = X509_get_ext_d2i(certificate, NID_info_access, NULL, NULL);
    list = array_new(vm, 0);
    for (int index = 0; index < sk_ACCESS_DESCRIPTION_num(accesses); index++) {
        const ACCESS_DESCRIPTION *access = sk_ACCESS_DESCRIPTION_value(accesses, index);
        array_append(vm, list,
                     ARRAY_OF(vm, object_text(vm, access->method, false), describe_general_name(vm, access->location)));
    }
    result_put(vm, result, "accesses", accesses ? value_from_cell(list) : VALUE_UNDEFINED);
    AUTHORITY_INFO_ACCESS_free(accesses);

    EXTENDED_KEY_USAGE *usages = X509_get_ext_d2i(certificate, NID_ext_key_usage, NULL, NULL);
    list = array_new(vm, 0);
    for (int index = 0; index < sk_ASN1_OBJECT_num(usages); index++)
        array_append(vm, list, object_text(vm, sk_ASN1_OBJECT_value(usages, index), true));
    result_put(vm, result, "usages", usages ? value_from_cell(list) : VALUE_UNDEFINED);
    EXTENDED_KEY_USAGE_free(usages);
}

static Value describe_time(Vm *vm, const ASN1_TIME *time)
{
    BIO *text = BIO_new(BIO_s_mem());
    ASN1_TIME_print(text, time);
    struct tm parts;
    double seconds = ASN1_TIME_to_tm(time, &parts) ? (double)timegm(&parts) : NAN;
    return ARRAY_OF(vm, bio_take_string(vm, text), value_from_number(seconds * 1000));
}

static Value certificate_describe(Vm *vm, const Call *call)
{
    X509 *certificate = value_as_certificate(call_argument(call, 0));
    if (!certificate)
        return VALUE_UNDEFINED;
    Object *result = object_new(vm);
    BIO *raw = BIO_new(BIO_s_mem());
    i2d_X509_bio(raw, certificate);
    result_put(vm, result, "raw", TRY(bio_take_buffer(vm, raw)));
    result_put(vm, result, "subject", describe_name(vm, X509_get_subject_name(certificate)));
    result_put(vm, result, "issuer", describe_name(vm, X509_get_issuer_name(certificate)));
    result_put(vm, result, "from", describe_time(vm, X509_get0_notBefore(certificate)));
    result_put(vm, result, "to", describe_time(vm, X509_get0_notAfter(certificate)));
    result_put(vm, result, "ca", value_from_bool(X509_check_ca(certificate) == 1));
    put_extensions(vm, result, certificate);

    BIGNUM *serial = ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate), NULL);
    char *digits = serial ? BN_bn2hex(serial) : NULL;
    result_put(vm, result, "serialNumber", value_from_utf8(vm, digits));
    OPENSSL_free(digits);
    BN_free(serial);

    const X509_ALGOR *signature;
    X509_get0_signature(NULL, &signature, certificate);
    int id = OBJ_obj2nid(signature->algorithm);
    result_put(vm, result, "signatureAlgorithm", value_from_utf8(vm, id == NID_undef ? NULL : OBJ_nid2ln(id)));
    result_put(vm, result, "signatureAlgorithmOid", object_text(vm, signature->algorithm, true));
    ERR_clear_error();
    return value_from_cell(result);
}

static Value certificate_key(Vm *vm, const Call *call)
{
    X509 *certificate = value_as_certificate(call_argument(call, 0));
    EVP_PKEY *key = certificate ? X509_get_pubkey(certificate) : NULL;
    return key ? key_handle_new(vm, key) : throw_openssl_error(vm, "Failed to get public key");
}

// checkCertificate(certificate, what, subject, flags) gives OpenSSL's answer, or the name that matched a host.
static Value certificate_check(Vm *vm, const Call *call)
{
    X509 *certificate = value_as_certificate(call_argument(call, 0));
    const char *what = argument_utf8(vm, call, 1);
    X509 *issuer = value_as_certificate(call_argument(call, 2));
    EVP_PKEY *key = value_as_openssl_key(call_argument(call, 2));
    size_t size;
    const char *text = string_to_utf8(vm, argument_string(vm, call, 2), &size);
    unsigned flags = (unsigned)argument_integer(call, 3);
    char *match = NULL;
    int answer;
    if (!certificate)
        answer = -1;
    else if (issuer)
        answer = X509_check_issued(issuer, certificate) == X509_V_OK;
    else if (key)
        answer = strcmp(what, "signer") == 0 ? X509_verify(certificate, key) : X509_check_private_key(certificate, key);
    else if (strcmp(what, "host") == 0)
        answer = X509_check_host(certificate, text, size, flags, &match);
    else if (strcmp(what, "email") == 0)
        answer = X509_check_email(certificate, text, size, flags);
    else
        answer = strlen(text) == size ? X509_check_ip_asc(certificate, text, flags) : -2;
    Value result = match ? value_from_utf8(vm, match) : value_from_int(answer);
    OPENSSL_free(match);
    ERR_clear_error();
    return result;
}

// readSpkac(base64Bytes) gives [key, challenge, whether the signature holds], or undefined.
static Value certificate_read_spkac(Vm *vm, const Call *call)
{
    ByteSpan text = bytes_slice(argument_bytes(call, 0), 0, INT_MAX);
    NETSCAPE_SPKI *request = text.size > 0 ? NETSCAPE_SPKI_b64_decode((const char *)text.data, (int)text.size) : NULL;
    EVP_PKEY *key = request ? NETSCAPE_SPKI_get_pubkey(request) : NULL;
    Value result = key ? ARRAY_OF(vm, key_handle_new(vm, key), string_as_utf8(vm, request->spkac->challenge),
                                  value_from_bool(NETSCAPE_SPKI_verify(request, key) > 0))
                       : VALUE_UNDEFINED;
    NETSCAPE_SPKI_free(request);
    ERR_clear_error();
    return result;
}

const Builtin certificate_builtins[] = {
    BUILTIN_METHOD("readCertificate", certificate_read, 1),
    BUILTIN_METHOD("describeCertificate", certificate_describe, 1),
    BUILTIN_METHOD("certificateKey", certificate_key, 1),
    BUILTIN_METHOD("checkCertificate", certificate_check, 4),
    BUILTIN_METHOD("readSpkac", certificate_read_spkac, 1),
    BUILTIN_END,
};
