// vm.h: the state of one engine. Nothing that changes lives in a global.
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/heap/weak_set.h"
#include "runtime/object/code.h"
#include "runtime/object/realm.h"

typedef struct {
    VmCallback callback;
    void *data;
} VmHandler;

// State that one part of the runtime keeps for each Vm, without the core knowing it. Describe it in
// a static constant; vm_extension gives it, zeroed at first. Every hook may be NULL.
typedef struct {
    size_t size;
    void (*trace)(Vm *vm, void *state); // It is a root, so stores into it need no barrier.
    // After the marking of each collection, minor or full. Dead cells can still be read, and no cell
    // may be allocated.
    void (*after_marking)(Vm *vm, void *state);
    void (*destroy)(Vm *vm, void *state);
} Extension;

// What the profiler, the debugger and the host hear from the core. Each may be NULL.
typedef struct {
    // The profiler's.
    void (*code_compiled_for_profiler)(Vm *vm, Code *code);
    // An invocation count has reached FeedbackVector.sample_at. The frame is ready to run, with its
    // first `parameter_count` arguments in place; `arguments` holds them all.
    void (*call_sampled)(Vm *vm, Frame *frame, const Value *arguments);
    // A frame with FRAME_OBSERVED returns or suspends with `result`, or throws if that is VALUE_EXCEPTION.
    void (*frame_left_for_profiler)(Vm *vm, Frame *frame, Value result);

    // The debugger's. Those that return a Value may throw or terminate.
    void (*script_compiled)(Vm *vm, Script *script);
    void (*code_compiled_for_debugger)(Vm *vm, Code *code);
    void (*frame_left_for_debugger)(Vm *vm, Frame *frame, Value result);
    Value (*probe_hit)(Vm *vm, Frame *frame, struct Probe *probe); // For any reason but PROBE_TYPES.
    Value (*debugger_statement)(Vm *vm, Frame *frame);
    void (*exception_thrown)(Vm *vm, Frame *frame);                  // Once, in the first script frame that it reaches.
    void (*promise_rejected)(Vm *vm, Object *promise, Value reason); // By a call, rather than by a throw.
    Value (*capture_async_context)(Vm *vm, const char *description); // See async_context.h.
    // While this is set, all code runs in the interpreter, and it is asked before every call.
    Value (*before_call)(Vm *vm, Object *callee, Value receiver);

    // The host's.
    void (*promise_event)(Vm *vm, int event, Object *promise, Object *parent); // See promise_events.h.
} VmHooks;

enum { SINGLE_UNIT_STRING_COUNT = 256 };

typedef enum {
    TYPEOF_UNDEFINED,
    TYPEOF_OBJECT,
    TYPEOF_BOOLEAN,
    TYPEOF_NUMBER,
    TYPEOF_STRING,
    TYPEOF_SYMBOL,
    TYPEOF_BIGINT,
    TYPEOF_FUNCTION,
    TYPEOF_COUNT,
} Typeof;

struct Vm {
    Heap heap;
    Frame *frame; // The innermost. The outermost is an empty one that has no callee.
    Realm *realm; // That of the function that is running.
    const Value *stack_limit;
    const void *c_stack_limit; // For stack_is_exhausted.
    volatile bool interrupt_requested;

    Value exception;                   // VALUE_EMPTY while there is none.
    SourceLocation exception_location; // Where it was thrown, once a script's frame has seen it.
    bool exception_was_seen;
    bool is_terminating;
    bool has_realm_job_queues; // Some realm has had `own_jobs`.

    Value async_context; // A promise job runs with the value that was here when it was set up.
    Value *literal_keys;
    struct LookupCache *lookup_cache;
    struct Jit *jit;
    VmHooks hooks;
    VmOptions options;

    String *empty_string;
    String *single_unit_strings[SINGLE_UNIT_STRING_COUNT];
    String *typeof_names[TYPEOF_COUNT];
    Symbol *symbols[SYMBOL_COUNT];
    Validity *null_validity; // Of the empty prototype chain.
    struct NumberStrings *number_strings;

    Value *stack;
    Realm *first_realm;
    WeakSet atoms;
    WeakSet shapes;           // The shared ones.
    VECTOR(Script *) scripts; // In order of id. Weak, but for the pinned.
    uint32_t last_script_id;
    HashMap retained;   // Cell to count.
    HashMap extensions; // Extension to state.
    VECTOR(VmHandler) interrupt_handlers;
    VmHandler out_of_memory_handler;
};

void *vm_extension(Vm *vm, const Extension *extension);

ALWAYS_INLINE Object *vm_intrinsic(const Vm *vm, Intrinsic intrinsic)
{
    return vm->realm->intrinsics[intrinsic];
}
ALWAYS_INLINE PropertyKey vm_symbol(const Vm *vm, WellKnownSymbol symbol)
{
    return key_from_symbol(vm->symbols[symbol]);
}

// The key for an ASCII literal that is no index: KEY(vm, "length"). The linker gathers all uses into
// one array, so each has a number, and costs a load once it has been interned.
#define KEY(vm, literal)                                                                             \
    __extension__({                                                                                  \
        static const char *const spelling_ __attribute__((section("literal_keys"), used)) = literal; \
        vm_literal_key(vm, &spelling_);                                                              \
    })

// The same as a string Value.
#define LITERAL(vm, literal) (KEY(vm, literal).bits)

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names.
extern const char *const __start_literal_keys[], *const __stop_literal_keys[];

PropertyKey vm_intern_literal_key(Vm *vm, size_t index);

ALWAYS_INLINE PropertyKey vm_literal_key(Vm *vm, const char *const *spelling)
{
    size_t index = ((uintptr_t)spelling - (uintptr_t)__start_literal_keys) / sizeof *spelling;
    Value bits = vm->literal_keys[index];
    return LIKELY(bits) ? value_as_key(bits) : vm_intern_literal_key(vm, index);
}

// An engine with one bare realm: see realm_new. vm_create adds the built-ins.
Vm *vm_new(const VmOptions *options);

Value vm_handle_interrupt(Vm *vm);

// For a built-in's loop that a script can make endless. Throws if a handler terminated the script.
ALWAYS_INLINE Value vm_poll(Vm *vm)
{
    return UNLIKELY(vm->interrupt_requested) ? vm_handle_interrupt(vm) : VALUE_UNDEFINED;
}

Value throw_stack_overflow(Vm *vm);

// For any C function whose depth of recursion a script controls.
ALWAYS_INLINE Value vm_check_stack(Vm *vm)
{
    return UNLIKELY(stack_is_exhausted(vm->c_stack_limit)) ? throw_stack_overflow(vm) : VALUE_UNDEFINED;
}
