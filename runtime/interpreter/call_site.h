// call_site.h: one frame of a stack trace, and the CallSite object that Error.prepareStackTrace gets for it.
#pragma once

#include "runtime/object/function.h"

typedef struct {
    Object *callee;
    Code *code;     // NULL for a built-in.
    Value receiver; // Never VALUE_EMPTY.
    uint32_t offset;
    bool is_construct;
    bool is_async;          // It is not on the stack, but awaits the frames before it.
    const char *combinator; // "all" for Promise.all, which has no `callee`, and an element's index for `offset`.
} CallSite;

void call_site_trace(Vm *vm, const CallSite *site);

// What follows "at ": `Type.name (file:1:2)`. It runs no JavaScript.
void call_site_describe(StringBuilder *text, const CallSite *site);

// The prototype of CallSite objects, and one of them.
Object *call_site_prototype_new(Vm *vm);
Object *call_site_object_new(Vm *vm, Object *prototype, const CallSite *site);
