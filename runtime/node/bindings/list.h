// list.h: the bindings that there are.
#pragma once

#include "runtime/node/bindings/binding.h"

// For each there is a `void NAME_binding(Vm *vm, Object *exports)`, run on the first require("native:NAME").
// clang-format off
#define NODE_BINDINGS(X) \
    X(addon) \
    X(async) \
    X(child) \
    X(clone) \
    X(constants) \
    X(context) \
    X(converter) \
    X(credentials) \
    X(crypto) \
    X(dns) \
    X(encoding) \
    X(engine) \
    X(fs) \
    X(handle) \
    X(http) \
    X(http2) \
    X(inspector) \
    X(library) \
    X(module) \
    X(os) \
    X(performance) \
    X(port) \
    X(process) \
    X(serial) \
    X(signal) \
    X(socket) \
    X(sqlite) \
    X(source_maps) \
    X(timers) \
    X(tls) \
    X(tty) \
    X(udp) \
    X(usage) \
    X(typescript) \
    X(v8) \
    X(versions) \
    X(watch) \
    X(webassembly) \
    X(worker) \
    X(zlib) \
    /* The end */
// clang-format on

#define AS_BINDING_DECLARATION(name) void name##_binding(Vm *vm, Object *exports);
NODE_BINDINGS(AS_BINDING_DECLARATION)
