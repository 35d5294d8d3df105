// library.h: the parts of the standard library, in the order in which a new realm gets them.
#pragma once

#include "runtime/include/vm.h"

// For each there is a `void PART_install(Vm *vm)`, which fills the current realm.
// clang-format off
#define LIBRARY_PARTS(X) \
    /* Fundamental objects */ \
    X(object) X(function) X(global) X(error) X(symbol) X(iterator) \
    X(boolean) \
    /* Numbers and dates */ \
    X(number) X(math) \
    X(bigint) \
    X(date) \
    /* Text */ \
    X(string) \
    X(regexp) \
    X(uri) \
    /* Indexed collections */ \
    X(array) X(array_from_async) \
    /* Binary data */ \
    X(array_buffer) \
    X(typed_array) \
    X(uint8_array_text) \
    X(data_view) \
    X(atomics) \
    /* Keyed collections and weak references */ \
    X(map) X(set) X(set_algebra) X(weak_collection) X(weak_reference) \
    /* Structured data and reflection */ \
    X(json) X(reflect) X(proxy) \
    /* Control abstractions */ \
    X(promise) \
    X(generator) \
    X(disposable_stack) \
    /* Internationalization */ \
    X(intl) \
    /* The end */
// clang-format on

#define AS_INSTALL_DECLARATION(part) void part##_install(Vm *vm);
LIBRARY_PARTS(AS_INSTALL_DECLARATION)
