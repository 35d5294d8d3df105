// task.h: an operation of OpenSSL that is written once, and runs either at once or on the thread pool.
//
// JavaScript calls one as `name(callback, ...inputs)`, with an undefined callback to wait for it. The
// inputs are taken out of the heap first, so an operation never sees the Vm.
#pragma once

#include <openssl/params.h>

#include "runtime/node/bindings/crypto/crypto.h"
#include "runtime/node/bindings/pool.h"

// Whichever fields the value has no use for are zero or empty.
typedef struct {
    bool is_given; // Not undefined.
    ByteSpan bytes;
    const char *text;
    int64_t integer; // Also of a boolean.
    EVP_PKEY *key;
    // From an array of names and values: numbers, strings, bytes, and `[bytes]` for a big-endian integer.
    OSSL_PARAM *parameters;
    void *owned;
} TaskInput;

typedef struct Task Task;
typedef bool (*Operation)(Task *task, const TaskInput *inputs); // False throws what OpenSSL has queued.

struct Task {
    PoolJob job;
    Operation operation;
    TaskInput inputs[8];

    // The result is the key, or else a Buffer or an array of two, or else the integer.
    EVP_PKEY *key;
    ByteSpan outputs[2];
    size_t capacities[2];
    size_t output_count;
    int64_t integer;

    bool succeeded;
    OpensslErrors errors;
    bool is_type_error;
    const char *refusal_code;
    const char *refusal;
};

Value task_start(Vm *vm, const Call *call, Operation operation);

// Defines `call_NAME`, the built-in for an operation.
#define DEFINE_TASK(name)                              \
    static Value call_##name(Vm *vm, const Call *call) \
    {                                                  \
        return task_start(vm, call, name);             \
    }

// Adds an output, whose `size` the operation may then lower. NULL if there is no memory.
ByteSpan *task_output(Task *task, int64_t size);
bool task_output_number(Task *task, const BIGNUM *number);
bool task_refuse(Task *task, const char *code, const char *message); // Gives false, with an error of our own.

BIGNUM *number_from_bytes(ByteSpan bytes); // Big-endian. The caller frees it.

// The parts of native:crypto.
extern const Builtin agreement_builtins[], certificate_builtins[], cipher_builtins[], derivation_builtins[],
    digest_builtins[], key_builtins[], public_key_builtins[];
