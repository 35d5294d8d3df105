// bridge.h: how the objects and values of a Machine appear to JavaScript.
//
// The two heaps are collected as one, in full collections: a WasmObject marks its machine object, and a
// marked machine object keeps its WasmObject. A WasmRef on a stack is seen by neither, so nothing of
// the machine's is freed while `busy` is above zero.
#pragma once

#include "runtime/node/bindings/binding.h"
#include "runtime/node/bindings/webassembly/machine.h"

// There is at most one for each machine object. It is itself the Module, Memory and so on that scripts see.
typedef struct {
    Object object;
    WasmRef ref;
    WasmKind kind;
    Value target; // What a host function calls, or a host value stands for.
    Value face;   // A function as scripts call it, or a memory's buffer. VALUE_EMPTY until it is wanted.
} WasmObject;

typedef struct {
    Vm *vm;
    Machine *machine;
    HashMap objects;               // WasmRef to WasmObject.
    VECTOR(WasmObject *) memories; // Those that have a buffer.
    uint32_t busy;
    size_t counted_size; // What the heap has been told that the machine holds.
    PropertyKey key;     // Private. On a realm's global object it is the RealmParts; on a buffer, its memory.
    Value script_tag;    // The Tag of exceptions that JavaScript threw.
} Bridge;

// An array that the library makes for each realm: first a prototype for each WasmKind, and then these.
typedef enum { PART_MAKE_ERROR = WASM_HOST_VALUE + 1, PART_COUNT } RealmPart;

Bridge *bridge_of(Vm *vm);
// machine_call, which also detaches the buffers of the memories that grew.
WasmOutcome bridge_run(Bridge *bridge, WasmRef function, WasmSlot *slots, WasmRef *thrown);
void bridge_count(Bridge *bridge, size_t size); // The machine has taken about this much more memory.

WasmObject *bridge_object(Bridge *bridge, WasmRef ref);
WasmObject *bridge_find(Value value); // Of a WasmObject or of a function's face; otherwise NULL.
Value bridge_face(Bridge *bridge, WasmRef ref);
Value bridge_buffer(Bridge *bridge, WasmObject *memory);
void bridge_drop_buffer(Bridge *bridge, WasmObject *memory);

// `name` is that of one of WebAssembly's error classes. The message is the machine's.
Value bridge_throw(Bridge *bridge, const char *name);
Value bridge_throw_outcome(Bridge *bridge, WasmOutcome outcome, WasmRef thrown);

// In calls.c.
Value bridge_to_slot(Bridge *bridge, int32_t type, Value value, WasmSlot *slot);
Value bridge_from_slot(Bridge *bridge, int32_t type, WasmSlot slot);
Value bridge_call(Vm *vm, const Call *call); // Of a function's face, whose one capture is its WasmObject.
WasmOutcome bridge_call_host(void *data, WasmRef function, const WasmSlot *arguments, WasmSlot *results,
                             WasmRef *thrown);
