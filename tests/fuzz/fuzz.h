// fuzz.h: what the fuzz targets share.
//
// A target is one function of some bytes. It reaches no file, process or socket, ends by itself
// whatever the bytes are, and aborts when a promise of the code under test is broken.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/include/vm.h"

// The target, by libFuzzer's name for it. It returns zero.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); // NOLINT(readability-identifier-naming)

#define FUZZ_CHECK(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

typedef struct {
    const char *bytes;
    size_t size;
} Input;

// Takes the next line off the front of `rest`, without its line feed.
Input fuzz_take_line(Input *rest);

// Decoded as UTF-8, in a block of its exact size so that a read past its end is seen. For text_free.
Text fuzz_decode(Input input);

// A Vm without Node's library. It is replaced now and then, because it keeps every script.
Vm *fuzz_vm(void);

// Takes the pending exception, and says whether it is of this class.
bool fuzz_catch(Vm *vm, const char *class_name);
