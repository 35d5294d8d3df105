// async_context.h: how Vm.async_context is remembered for code that runs later.
//
// While a debugger wants async stack traces, what is remembered is a TracedContext: the value,
// together with the stack of the moment. It is put back into Vm.async_context as it is.
#pragma once

#include "runtime/object/vm.h"

// An object, so that the host's library can hold one.
typedef struct {
    Object object;
    Value value;
    struct CallTrace *trace;
} TracedContext;

Value traced_context_new(Vm *vm, Value value, struct CallTrace *trace);
TracedContext *value_as_traced_context(Value value); // Or NULL.

// `description` says what is being scheduled: "await", "Timeout".
ALWAYS_INLINE Value async_context_capture(Vm *vm, const char *description)
{
    return UNLIKELY(vm->hooks.capture_async_context) ? vm->hooks.capture_async_context(vm, description)
                                                     : vm->async_context;
}

// What the program stored there.
Value async_context_value(const Vm *vm);
