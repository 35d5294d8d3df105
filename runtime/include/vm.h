// vm.h: one JavaScript engine, with its heap, its stack and its first global object.
//
// A Vm belongs to the thread that made it. A Value needs no handle while a local variable holds it;
// one kept in malloc memory needs vm_retain.
#pragma once

#include "runtime/base/text.h"
#include "runtime/include/value.h"

typedef struct Vm Vm;

typedef enum {
    JIT_WHEN_HOT,
    JIT_NEVER,  // --jitless
    JIT_ALWAYS, // --jit-always: from each function's first call.
} JitMode;

// All zero gives the defaults.
typedef struct {
    size_t heap_limit;  // In bytes.
    uint32_t gc_stress; // Collect, and verify the write barrier, at every Nth allocation.
    JitMode jit_mode;
    bool trace_tiering;
    bool allow_natives; // `%Name(...)` calls an intrinsic.
    bool expose_gc;     // A global `gc` function.
    bool print_ast;
    bool print_bytecode;
} VmOptions;

Vm *vm_create(const VmOptions *options);
void vm_destroy(Vm *vm);

// Runs `source` as a classic script. Its completion value, or VALUE_EXCEPTION.
Value vm_evaluate(Vm *vm, Text source, const char *url);

// After VALUE_EXCEPTION: takes what was thrown.
Value vm_take_exception(Vm *vm);

// Runs promise jobs until none is left. VALUE_EXCEPTION if one threw; the others stay queued.
Value vm_run_jobs(Vm *vm);

void vm_collect_garbage(Vm *vm);
size_t vm_heap_used(const Vm *vm);
size_t vm_heap_size(const Vm *vm);

// Keeps a value alive until as many releases have followed.
void vm_retain(Vm *vm, Value value);
void vm_release(Vm *vm, Value value);

// Interrupts. A request may come from any thread or from a signal handler. All handlers then run on
// the Vm's thread, at the next function entry, loop back edge or long pattern match. They may run
// JavaScript, and each must find out for itself whether the request was for it.
typedef void (*VmCallback)(Vm *vm, void *data);
void vm_add_interrupt_handler(Vm *vm, VmCallback handler, void *data);
void vm_remove_interrupt_handler(Vm *vm, VmCallback handler, void *data);
void vm_request_interrupt(Vm *vm);

// Throws something that no catch or finally block sees. It ends with vm_take_exception. An interrupt
// handler or a built-in may call it.
Value vm_terminate(Vm *vm);
bool vm_is_terminating(const Vm *vm);

// Whether JavaScript is on the stack.
bool vm_is_running(const Vm *vm);

// Called when the heap is past its limit, just before the process ends. It must not run JavaScript.
void vm_set_out_of_memory_handler(Vm *vm, VmCallback handler, void *data);
