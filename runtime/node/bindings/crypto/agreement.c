// The arithmetic of the classes DiffieHellman and ECDH, which keep their keys as plain numbers.
#define OPENSSL_SUPPRESS_DEPRECATED // Only the DH type tells which of its checks failed.
#include <openssl/dh.h>
#include <openssl/ec.h>

#include "runtime/node/bindings/crypto/task.h"

// (bits) gives the prime of a group of RFC 2409 or RFC 3526.
static bool group_prime(Task *task, const TaskInput *inputs)
{
    static const struct {
        int bits;
        BIGNUM *(*get)(BIGNUM *);
    } groups[] = {
        {768, BN_get_rfc2409_prime_768},   {1024, BN_get_rfc2409_prime_1024}, {1536, BN_get_rfc3526_prime_1536},
        {2048, BN_get_rfc3526_prime_2048}, {3072, BN_get_rfc3526_prime_3072}, {4096, BN_get_rfc3526_prime_4096},
        {6144, BN_get_rfc3526_prime_6144}, {8192, BN_get_rfc3526_prime_8192},
    };
    BIGNUM *prime = NULL;
    for (size_t index = 0; index < COUNT_OF(groups) && !prime; index++)
        prime = groups[index].bits == inputs[0].integer ? groups[index].get(NULL) : NULL;
    bool succeeded = task_output_number(task, prime);
    BN_free(prime);
    return succeeded;
}
DEFINE_TASK(group_prime)

// (bits, generator) gives a new prime.
static bool generate_group(Task *task, const TaskInput *inputs)
{
    DH *group = DH_new();
    bool succeeded = group && DH_generate_parameters_ex(group, (int)inputs[0].integer, (int)inputs[1].integer, NULL) &&
                     task_output_number(task, DH_get0_p(group));
    DH_free(group);
    return succeeded;
}
DEFINE_TASK(generate_group)

// From the inputs (prime, generator, privateKey).
static DH *party_new(const TaskInput *inputs)
{
    DH *party = DH_new();
    BIGNUM *prime = number_from_bytes(inputs[0].bytes);
    BIGNUM *generator = number_from_bytes(inputs[1].bytes);
    if (!party || !prime || !generator || !DH_set0_pqg(party, prime, NULL, generator)) {
        BN_free(prime);
        BN_free(generator);
        DH_free(party);
        return NULL;
    }
    if (inputs[2].is_given)
        DH_set0_key(party, NULL, number_from_bytes(inputs[2].bytes));
    return party;
}

// (prime, generator) gives the bits of `verifyError`.
static bool check_group(Task *task, const TaskInput *inputs)
{
    DH *party = party_new(inputs);
    int faults = 0;
    bool succeeded = party && (DH_check(party, &faults) || faults != 0);
    task->integer = faults;
    DH_free(party);
    return succeeded;
}
DEFINE_TASK(check_group)

// (prime, generator, privateKey) gives [privateKey, publicKey]. It makes the first if there is none.
static bool group_keys(Task *task, const TaskInput *inputs)
{
    DH *party = party_new(inputs);
    bool succeeded = party && DH_generate_key(party) && task_output_number(task, DH_get0_priv_key(party));
    ByteSpan *output = succeeded ? task_output(task, DH_size(party)) : NULL;
    succeeded = output && BN_bn2binpad(DH_get0_pub_key(party), output->data, (int)output->size) >= 0;
    DH_free(party);
    return succeeded;
}
DEFINE_TASK(group_keys)

// (prime, generator, privateKey, the other's public key)
static bool group_secret(Task *task, const TaskInput *inputs)
{
    DH *party = party_new(inputs);
    BIGNUM *other = number_from_bytes(inputs[3].bytes);
    int faults = 0;
    bool succeeded = party && other && DH_check_pub_key(party, other, &faults);
    ByteSpan *output = succeeded ? task_output(task, DH_size(party)) : NULL;
    if (faults & DH_CHECK_PUBKEY_TOO_SMALL)
        succeeded = task_refuse(task, "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too small");
    else if (faults & DH_CHECK_PUBKEY_TOO_LARGE)
        succeeded = task_refuse(task, "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too large");
    else if (faults)
        succeeded = task_refuse(task, "ERR_CRYPTO_INVALID_KEYTYPE", "Invalid key type");
    else
        succeeded = output && DH_compute_key_padded(output->data, other, party) > 0;
    BN_free(other);
    DH_free(party);
    return succeeded;
}
DEFINE_TASK(group_secret)

static bool multiply_on(Task *task, const EC_GROUP *curve, EC_POINT *point, const BIGNUM *factor,
                        const TaskInput *inputs)
{
    ByteSpan given = inputs[2].bytes;
    if (inputs[2].is_given &&
        (!EC_POINT_oct2point(curve, point, given.data, given.size, NULL) || EC_POINT_is_at_infinity(curve, point)))
        return task_refuse(task, "ERR_CRYPTO_OPERATION_FAILED", "Failed to convert Buffer to EC_POINT");
    if (factor && (BN_is_zero(factor) || BN_cmp(factor, EC_GROUP_get0_order(curve)) >= 0))
        return task_refuse(task, "ERR_CRYPTO_INVALID_KEYTYPE", "Private key is not valid for specified curve.");
    if (factor && !(inputs[2].is_given ? EC_POINT_mul(curve, point, NULL, point, factor, NULL)
                                       : EC_POINT_mul(curve, point, factor, NULL, NULL, NULL)))
        return false;
    point_conversion_form_t form = (point_conversion_form_t)inputs[3].integer;
    ByteSpan *output = task_output(task, (int64_t)EC_POINT_point2oct(curve, point, form, NULL, 0, NULL));
    return output && !EC_POINT_is_at_infinity(curve, point) &&
           EC_POINT_point2oct(curve, point, form, output->data, output->size, NULL) > 0;
}

// (curveName, factor, point, form) gives their product. The factor is 1 unless given, and the point the generator.
static bool multiply(Task *task, const TaskInput *inputs)
{
    EC_GROUP *curve = EC_GROUP_new_by_curve_name(OBJ_sn2nid(inputs[0].text));
    EC_POINT *point = curve ? EC_POINT_new(curve) : NULL;
    BIGNUM *factor = inputs[1].is_given ? number_from_bytes(inputs[1].bytes) : NULL;
    if (factor)
        BN_set_flags(factor, BN_FLG_CONSTTIME);
    bool succeeded = point && (factor || !inputs[1].is_given) && multiply_on(task, curve, point, factor, inputs);
    BN_clear_free(factor);
    EC_POINT_clear_free(point);
    EC_GROUP_free(curve);
    return succeeded;
}
DEFINE_TASK(multiply)

// describeCurve(name) gives [OpenSSL's name, NIST's name], or undefined.
static Value curve_describe(Vm *vm, const Call *call)
{
    const char *name = argument_utf8(vm, call, 0);
    int id = EC_curve_nist2nid(name) != NID_undef ? EC_curve_nist2nid(name) : OBJ_sn2nid(name);
    EC_GROUP *curve = EC_GROUP_new_by_curve_name(id);
    bool exists = curve;
    EC_GROUP_free(curve);
    ERR_clear_error();
    return exists ? ARRAY_OF(vm, value_from_utf8(vm, OBJ_nid2sn(id)), value_from_utf8(vm, EC_curve_nid2nist(id)))
                  : VALUE_UNDEFINED;
}

static Value curve_names(Vm *vm, const Call *call)
{
    EC_builtin_curve curves[128];
    size_t count = EC_get_builtin_curves(curves, COUNT_OF(curves));
    Array *names = array_new(vm, 0);
    for (size_t index = 0; index < count && index < COUNT_OF(curves); index++)
        array_append(vm, names, value_from_utf8(vm, OBJ_nid2sn(curves[index].nid)));
    return value_from_cell(names);
}

const Builtin agreement_builtins[] = {
    BUILTIN_METHOD("groupPrime", call_group_prime, 2),
    BUILTIN_METHOD("generateGroup", call_generate_group, 3),
    BUILTIN_METHOD("checkGroup", call_check_group, 3),
    BUILTIN_METHOD("groupKeys", call_group_keys, 4),
    BUILTIN_METHOD("groupSecret", call_group_secret, 5),
    BUILTIN_METHOD("multiply", call_multiply, 5),
    BUILTIN_METHOD("describeCurve", curve_describe, 1),
    BUILTIN_METHOD("curveNames", curve_names, 0),
    BUILTIN_END,
};
