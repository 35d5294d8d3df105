// host.h: the environment that the suite asks of a host, and the running of one test in it.
#pragma once

#include "runtime/include/vm.h"
#include "tests/test262/test_file.h"

enum { VERDICT_SIZE = 240 };

typedef struct {
    VmOptions vm;
    bool profile;
} HostOptions;

// An engine with `print` and `$262`. With `harness`, it has also run the two files that every test
// but a raw one needs; NULL if they failed.
Vm *host_create(const HostOptions *options, bool harness);

// Spoils the engine, so each test gets a process of its own. `verdict` says why a test failed.
bool host_run_test(Vm *vm, const HostOptions *options, const TestFile *test, bool strict, char verdict[VERDICT_SIZE]);
