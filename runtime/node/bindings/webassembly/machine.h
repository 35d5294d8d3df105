// machine.h: wabt's WebAssembly interpreter, as C sees it. It knows nothing of JavaScript.
//
// A machine holds modules, instances, functions, tables, memories, globals, tags, exceptions and
// stand-ins for the host's values. A WasmRef names one until machine_sweep finds it unmarked.
// The caller checks kinds and types: nothing here does.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this header is C too.
typedef struct Machine Machine;
typedef size_t WasmRef; // Zero is null.

// The first five are numbered as in the binary format.
typedef enum {
    WASM_FUNCTION,
    WASM_TABLE,
    WASM_MEMORY,
    WASM_GLOBAL,
    WASM_TAG,
    WASM_MODULE,
    WASM_INSTANCE,
    WASM_EXCEPTION,
    WASM_HOST_VALUE,
} WasmKind;

enum {
    WASM_I32 = -1,
    WASM_I64 = -2,
    WASM_F32 = -3,
    WASM_F64 = -4,
    WASM_V128 = -5,
    WASM_FUNCREF = -16,
    WASM_EXTERNREF = -17
};
enum {
    WASM_LONGEST_SIGNATURE = 1000,
    WASM_LARGEST_TABLE = 10000000,
    WASM_MOST_PAGES = 65536
}; // As the JavaScript API says.

typedef union {
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
    WasmRef ref;
    uint64_t v128[2];
} WasmSlot;

typedef struct {
    const struct WasmType {
        int32_t code;
        uint32_t unused;
    } * items;
    size_t count;
} WasmTypes;

typedef struct {
    const char *bytes;
    size_t size;
} WasmName;

// An import or an export.
typedef struct {
    WasmName module, name;
    WasmKind kind;
    int32_t type; // These two are a global's.
    bool is_mutable;
} WasmExtern;

typedef enum {
    WASM_DONE,
    WASM_TRAPPED, // See machine_message.
    WASM_THREW,
    WASM_STOPPED, // By the host, for its own reasons.
    WASM_UNLINKABLE,
    WASM_STACK_EXHAUSTED,
    WASM_OUT_OF_MEMORY,
} WasmOutcome;

typedef struct {
    void *data;
    // Gives WASM_DONE, WASM_STOPPED, or WASM_THREW with the exception in `thrown`.
    WasmOutcome (*call)(void *data, WasmRef function, const WasmSlot *arguments, WasmSlot *results, WasmRef *thrown);
    bool (*should_stop)(void *data); // Asked every few hundred instructions.
} WasmHost;
// NOLINTEND(modernize-use-using)

Machine *machine_new(WasmHost host);
void machine_free(Machine *machine);
const char *machine_message(const Machine *machine); // Of the last failure.

// Makers give zero on failure. A negative maximum is none.
WasmRef machine_compile(Machine *machine, const void *bytes, size_t size);
WasmRef machine_new_memory(Machine *machine, int64_t initial, int64_t maximum);
WasmRef machine_new_table(Machine *machine, int32_t type, int64_t initial, int64_t maximum);
WasmRef machine_new_global(Machine *machine, int32_t type, bool is_mutable);
WasmRef machine_new_tag(Machine *machine, const int32_t *types, size_t count);
WasmRef machine_new_exception(Machine *machine, WasmRef tag, const WasmSlot *payload);
WasmRef machine_new_host_value(Machine *machine);
WasmRef machine_new_host_function(Machine *machine, WasmRef module, size_t import); // Of that import's type.

// False past the last one.
bool machine_import(Machine *machine, WasmRef module, size_t index, WasmExtern *found);
bool machine_export(Machine *machine, WasmRef module, size_t index, WasmExtern *found);

// With one of `imports` for each that the module has. `start` is the function to call next, or zero.
WasmOutcome machine_instantiate(Machine *machine, WasmRef module, const WasmRef *imports, WasmRef *instance,
                                WasmRef *start);
WasmRef machine_exported(Machine *machine, WasmRef instance, size_t index);
// `slots` holds the arguments and then the results, with room for either.
WasmOutcome machine_call(Machine *machine, WasmRef function, WasmSlot *slots, WasmRef *thrown);

WasmKind machine_kind(Machine *machine, WasmRef object);
WasmTypes machine_parameters(Machine *machine, WasmRef function_or_tag);
WasmTypes machine_results(Machine *machine, WasmRef function);
size_t machine_function_index(Machine *machine, WasmRef function);
WasmRef machine_exception_tag(Machine *machine, WasmRef exception);
bool machine_is_mutable(Machine *machine, WasmRef global);
uint8_t *machine_memory_bytes(Machine *machine, WasmRef memory); // They move when it grows.

// A table, a global and an exception are rows of slots. A memory's size is in bytes, and it grows by pages.
size_t machine_size(Machine *machine, WasmRef object);
int32_t machine_slot_type(Machine *machine, WasmRef object, size_t index);
WasmSlot machine_get(Machine *machine, WasmRef object, size_t index);
void machine_set(Machine *machine, WasmRef table_or_global, size_t index, WasmSlot slot);
bool machine_grow(Machine *machine, WasmRef table_or_memory, uint32_t count, WasmRef filler);

// Marks all that `object` reaches, and calls `visit` for each that is newly marked.
void machine_mark(Machine *machine, WasmRef object, void (*visit)(void *data, WasmRef object));
// Frees what is unmarked, if `frees`, and clears the marks. Not to free while a call is in progress.
void machine_sweep(Machine *machine, bool frees);
size_t machine_footprint(Machine *machine); // Roughly, in bytes. It takes time for each object.

#ifdef __cplusplus
}
#endif
