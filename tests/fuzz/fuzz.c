#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <unicode/udata.h>

#include "runtime/base/memory.h"
#include "runtime/include/inspect.h"

enum { INPUTS_PER_VM = 200 };

// The linker puts this in the place of the one call by which a source map names a file to read.
bool __wrap_file_read_regular(const char *path, size_t size_limit, Buffer *contents)
{
    return false;
}

// ICU would otherwise look for the data of a locale on the disk too.
__attribute__((constructor)) static void keep_icu_from_files(void)
{
    UErrorCode status = U_ZERO_ERROR;
    udata_setFileAccess(UDATA_NO_FILES, &status);
}

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

Input fuzz_take_line(Input *rest)
{
    const char *end = memchr(rest->bytes, '\n', rest->size);
    Input line = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    size_t taken = line.size + (end != NULL);
    *rest = (Input){rest->bytes + taken, rest->size - taken};
    return line;
}

Text fuzz_decode(Input input)
{
    Text text = text_decode_utf8(input.bytes, input.size);
    if (text.length)
        text.units = memory_resize((void *)text.units, (size_t)text.length << text.wide);
    return text;
}

Vm *fuzz_vm(void)
{
    static Vm *vm;
    static unsigned uses;
    if (uses++ % INPUTS_PER_VM == 0) {
        if (vm)
            vm_destroy(vm);
        vm = vm_create(&(VmOptions){0});
    }
    return vm;
}

bool fuzz_catch(Vm *vm, const char *class_name)
{
    return text_equals(inspect_class_name(vm, vm_take_exception(vm)), text_from_ascii(class_name));
}
