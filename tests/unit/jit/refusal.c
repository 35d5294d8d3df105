// mprotect is wrapped, to refuse executable memory as a hardened system does.
#include <errno.h>
#include <sys/mman.h>

#include "runtime/include/vm.h"
#include "tests/unit/unit.h"

static unsigned refusals;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names.
int __real_mprotect(void *start, size_t size, int protection);

int __wrap_mprotect(void *start, size_t size, int protection)
{
    if (!(protection & PROT_EXEC))
        return __real_mprotect(start, size, protection);
    refusals++;
    errno = EACCES;
    return -1;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void a_hot_program_stays_in_the_interpreter(void **state)
{
    Vm *vm = vm_create(&(VmOptions){.allow_natives = true});
    const char *source = "const add = (a, b) => a + b; let sum = 0; for (let i = 0; i < 10000; i++) sum = add(sum, i);"
                         "%HasMachineCode(add) ? -1 : sum";
    assert_int_equal(vm_evaluate(vm, text_from_ascii(source), "hot.js"), value_from_int(49995000));
#ifdef __x86_64__
    assert_int_equal(refusals, 1);
#endif
    vm_destroy(vm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_hot_program_stays_in_the_interpreter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
