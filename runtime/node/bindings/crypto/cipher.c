// Symmetric ciphers, fed in pieces or all at once.
#include "runtime/node/bindings/crypto/task.h"

enum { MOST_GROWTH = 2 * EVP_MAX_BLOCK_LENGTH, MOST_TAG = 16 };

typedef struct {
    Object object;
    EVP_CIPHER_CTX *state; // NULL once it is closed.
} Cipher;

static void finalize_cipher(Vm *vm, void *cell)
{
    Cipher *cipher = cell;
    EVP_CIPHER_CTX_free(cipher->state);
    cipher->state = NULL;
}

static const ObjectClass cipher_class = {
    .name = "Cipher", .size = sizeof(Cipher), .hooks = {.finalize = finalize_cipher}};

static EVP_CIPHER_CTX *argument_cipher(const Call *call)
{
    const Cipher *cipher = value_as_instance(call_argument(call, 0), &cipher_class);
    return cipher ? cipher->state : NULL;
}

static int small_size(size_t size)
{
    return (int)MINIMUM(size, (size_t)INT_MAX);
}

// Gives NULL, or the part that is wrong. `tag_size` is zero for a mode that needs not know it yet.
static const char *begin(EVP_CIPHER_CTX *state, const char *name, bool encrypts, ByteSpan key, ByteSpan iv,
                         int tag_size)
{
    const EVP_CIPHER *kind = EVP_get_cipherbyname(name);
    if (!state || !kind)
        return "cipher";
    EVP_CIPHER_CTX_set_flags(state, EVP_CIPHER_CTX_FLAG_WRAP_ALLOW);
    if (!EVP_CipherInit_ex(state, kind, NULL, NULL, NULL, encrypts))
        return "cipher";
    // OpenSSL reads as many bytes as it expects, whatever there are.
    if (EVP_CIPHER_get_flags(kind) & EVP_CIPH_FLAG_AEAD_CIPHER && iv.size > 0)
        EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_IVLEN, small_size(iv.size), NULL);
    if (EVP_CIPHER_CTX_get_iv_length(state) != small_size(iv.size))
        return "iv";
    if (tag_size != 0 && EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_TAG, tag_size, NULL) <= 0)
        return "tag";
    if (EVP_CIPHER_CTX_set_key_length(state, small_size(key.size)) <= 0 ||
        EVP_CIPHER_CTX_get_key_length(state) != small_size(key.size))
        return "key";
    return EVP_CipherInit_ex(state, NULL, NULL, key.data, iv.size > 0 ? iv.data : NULL, encrypts) ? NULL : "cipher";
}

// openCipher(name, encrypts, key, iv, tagSize) gives a cipher, or "iv", "tag" or "key".
static Value cipher_open(Vm *vm, const Call *call)
{
    Cipher *cipher = object_new_of_class(vm, &cipher_class, NULL);
    cipher->state = EVP_CIPHER_CTX_new();
    const char *fault = begin(cipher->state, argument_utf8(vm, call, 0), call_argument(call, 1) == VALUE_TRUE,
                              argument_bytes(call, 2), argument_bytes(call, 3), (int)argument_integer(call, 4));
    if (fault && strcmp(fault, "cipher") == 0)
        return throw_openssl_error(vm, "Failed to initialize cipher");
    ERR_clear_error();
    return fault ? value_from_utf8(vm, fault) : value_from_cell(cipher);
}

static Value cipher_update(Vm *vm, const Call *call)
{
    EVP_CIPHER_CTX *state = argument_cipher(call);
    ByteSpan input = argument_bytes(call, 1);
    uint8_t *output = state && input.size <= INT_MAX - MOST_GROWTH ? malloc(input.size + MOST_GROWTH) : NULL;
    int size = 0;
    Value result = output && EVP_CipherUpdate(state, output, &size, input.data, (int)input.size) && size >= 0
                       ? buffer_from_bytes(vm, output, (size_t)size)
                       : throw_openssl_error(vm, "Trying to add data in unsupported state");
    free(output);
    return result;
}

// finishCipher(cipher, tagSize) gives [last bytes, tag], and closes it.
static Value cipher_finish(Vm *vm, const Call *call)
{
    EVP_CIPHER_CTX *state = argument_cipher(call);
    uint8_t output[MOST_GROWTH];
    uint8_t tag[MOST_TAG];
    int size = 0;
    int tag_size = (int)MINIMUM(MAXIMUM(argument_integer(call, 1), 0), MOST_TAG);
    bool succeeded = state && EVP_CipherFinal_ex(state, output, &size) &&
                     (tag_size == 0 || EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_GET_TAG, tag_size, tag) > 0);
    if (state)
        finalize_cipher(vm, value_as_cell(call_argument(call, 0)));
    if (!succeeded)
        return throw_openssl_error(vm, "Unsupported state or unable to authenticate data");
    Value last = TRY(buffer_from_bytes(vm, output, (size_t)size));
    Value tag_bytes = TRY(buffer_from_bytes(vm, tag, (size_t)tag_size));
    return ARRAY_OF(vm, last, tag_bytes);
}

enum { SET_PADDING, SET_TAG, SET_LENGTH, ADD_ASSOCIATED };

// Each takes a cipher and a number or bytes, and gives whether it worked.
static Value cipher_control(Vm *vm, const Call *call)
{
    EVP_CIPHER_CTX *state = argument_cipher(call);
    ByteSpan bytes = argument_bytes(call, 1);
    int number = (int)MINIMUM(MAXIMUM(argument_integer(call, 1), 0), INT_MAX);
    int size;
    int status;
    if (!state || bytes.size > INT_MAX)
        status = 0;
    else if (call_variant(call) == SET_PADDING)
        status = EVP_CIPHER_CTX_set_padding(state, number);
    else if (call_variant(call) == SET_TAG)
        status = EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_TAG, (int)bytes.size, bytes.data);
    else if (call_variant(call) == SET_LENGTH)
        status =
            EVP_CIPHER_CTX_get_mode(state) == EVP_CIPH_CCM_MODE && EVP_CipherUpdate(state, NULL, &size, NULL, number);
    else // Only an authenticated mode takes a NULL output.
        status = EVP_CIPHER_get_flags(EVP_CIPHER_CTX_get0_cipher(state)) & EVP_CIPH_FLAG_AEAD_CIPHER &&
                 EVP_CIPHER_CTX_get_mode(state) != EVP_CIPH_CBC_MODE &&
                 EVP_CipherUpdate(state, NULL, &size, bytes.data, (int)bytes.size);
    ERR_clear_error();
    return value_from_bool(status > 0);
}

static bool transform_whole(Task *task, EVP_CIPHER_CTX *state, const TaskInput *inputs)
{
    bool encrypts = inputs[1].integer;
    ByteSpan input = inputs[4].bytes;
    ByteSpan associated = inputs[6].bytes;
    int tag_size = (int)MINIMUM(MAXIMUM(inputs[5].integer, 0), MOST_TAG);
    bool is_ocb = strstr(inputs[0].text, "ocb");
    if (input.size > INT_MAX - MOST_GROWTH || associated.size > INT_MAX ||
        begin(state, inputs[0].text, encrypts, inputs[2].bytes, inputs[3].bytes, is_ocb ? tag_size : 0))
        return false;
    if (!encrypts && tag_size > 0) {
        if (input.size < (size_t)tag_size)
            return false;
        input.size -= (size_t)tag_size;
        if (EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_TAG, tag_size, input.data + input.size) <= 0)
            return false;
    }
    ByteSpan *output = task_output(task, (int64_t)input.size + MOST_GROWTH);
    int size;
    int last_size;
    if (!output || (tag_size > 0 && !EVP_CipherUpdate(state, NULL, &size, associated.data, (int)associated.size)) ||
        !EVP_CipherUpdate(state, output->data, &size, input.data, (int)input.size) || size < 0 ||
        !EVP_CipherFinal_ex(state, output->data + size, &last_size))
        return false;
    output->size = (size_t)size + (size_t)last_size;
    if (!encrypts || tag_size == 0)
        return true;
    output->size += (size_t)tag_size;
    return EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_GET_TAG, tag_size, output->data + size + last_size) > 0;
}

// (name, encrypts, key, iv, bytes, tagSize, associatedBytes). The tag follows the ciphertext.
static bool cipher_whole(Task *task, const TaskInput *inputs)
{
    EVP_CIPHER_CTX *state = EVP_CIPHER_CTX_new();
    bool succeeded = transform_whole(task, state, inputs);
    EVP_CIPHER_CTX_free(state);
    return succeeded;
}
DEFINE_TASK(cipher_whole)

// describeCipher(name or number) gives [mode, name, number, block size, IV size, key size, is provided], or undefined.
static Value cipher_describe(Vm *vm, const Call *call)
{
    static const char *const modes[] = {
        [EVP_CIPH_STREAM_CIPHER] = "stream", [EVP_CIPH_ECB_MODE] = "ecb", [EVP_CIPH_CBC_MODE] = "cbc",
        [EVP_CIPH_CFB_MODE] = "cfb",         [EVP_CIPH_OFB_MODE] = "ofb", [EVP_CIPH_CTR_MODE] = "ctr",
        [EVP_CIPH_GCM_MODE] = "gcm",         [EVP_CIPH_CCM_MODE] = "ccm",
    };
    const char *name = value_is_number(call_argument(call, 0)) ? OBJ_nid2sn((int)argument_integer(call, 0))
                                                               : argument_utf8(vm, call, 0);
    const EVP_CIPHER *kind = name ? EVP_get_cipherbyname(name) : NULL;
    EVP_CIPHER *provided = kind ? EVP_CIPHER_fetch(NULL, EVP_CIPHER_get0_name(kind), NULL) : NULL;
    bool is_provided = provided;
    EVP_CIPHER_free(provided);
    ERR_clear_error();
    if (!kind)
        return VALUE_UNDEFINED;
    int mode = EVP_CIPHER_get_mode(kind);
    const char *mode_name = (size_t)mode < COUNT_OF(modes) ? modes[mode]
                            : mode == EVP_CIPH_XTS_MODE    ? "xts"
                            : mode == EVP_CIPH_WRAP_MODE   ? "wrap"
                            : mode == EVP_CIPH_OCB_MODE    ? "ocb"
                                                           : NULL;
    return ARRAY_OF(vm, value_from_utf8(vm, mode_name), value_from_utf8(vm, EVP_CIPHER_get0_name(kind)),
                    value_from_int(EVP_CIPHER_get_nid(kind)), value_from_int(EVP_CIPHER_get_block_size(kind)),
                    value_from_int(EVP_CIPHER_get_iv_length(kind)), value_from_int(EVP_CIPHER_get_key_length(kind)),
                    value_from_bool(is_provided));
}

const Builtin cipher_builtins[] = {
    BUILTIN_METHOD("openCipher", cipher_open, 5),
    BUILTIN_METHOD("updateCipher", cipher_update, 2),
    BUILTIN_METHOD("finishCipher", cipher_finish, 2),
    BUILTIN_METHOD("setPadding", cipher_control, 2, .variant = SET_PADDING),
    BUILTIN_METHOD("setTag", cipher_control, 2, .variant = SET_TAG),
    BUILTIN_METHOD("setMessageLength", cipher_control, 2, .variant = SET_LENGTH),
    BUILTIN_METHOD("addAssociatedData", cipher_control, 2, .variant = ADD_ASSOCIATED),
    BUILTIN_METHOD("cipher", call_cipher_whole, 8),
    BUILTIN_METHOD("describeCipher", cipher_describe, 1),
    BUILTIN_END,
};
