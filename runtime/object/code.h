// code.h: what the closures of one function share, and the script that it came from.
//
// A Code exists from when the function around it is compiled, and gets bytecode on its first call.
// It is tenured, and lives as long as its Script.
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/object/frame.h"
#include "runtime/object/shape.h"

typedef enum {
    SCRIPT_FROM_HOST, // A file, or what a client sent.
    SCRIPT_FROM_EVAL, // eval and the Function constructors. Collected unless `is_pinned`.
    SCRIPT_INTERNAL,  // Our own library: left out of profiles, stack traces and the debugger.
} ScriptOrigin;

struct Script {
    Record record;
    uint32_t id; // From one, never reused.
    ScriptOrigin origin;
    bool is_module;
    bool is_pinned;      // Kept alive by the Vm.
    int32_t line_offset; // Added to the lines in stack traces.
    int32_t column_offset;
    int64_t loaded_at; // In microseconds since 1970.
    String *source;    // Flat.
    String *name;      // As stack traces show it: a path, a URL, or empty. Flat.
    Realm *realm;
    Script *caller; // Of a direct eval, whose scopes it uses.
    Value module;   // Its module record, or what the host gave for import().
    Code *code;     // The top level.
    struct Syntax *syntax;
    struct ScriptProfile *profile; // The profiler's own.
    struct ScriptDebug *debug;     // The debugger's own.
};

typedef struct {
    uint32_t start; // Instructions are counted in words from the start of the bytecode.
    uint32_t end;
    uint32_t target;
    uint32_t exception_register;
    bool is_catch; // A script's catch block, rather than something that throws again.
} ExceptionHandler;

typedef struct {
    uint32_t instruction; // From this one on...
    uint32_t offset;      // ...errors are reported at this place in the source.
} Position;

// Why entering a function needs more than the interpreter's fast path.
enum {
    ENTRY_UNCOMPILED = 1,
    ENTRY_ARGUMENTS = 2, // It has an arguments_register or a rest_register.
    ENTRY_MACHINE_CODE = 4,
};

struct Code {
    Cell cell;
    uint8_t entry_work;

    // Set when it is made.
    bool is_strict;
    bool is_async;
    bool is_generator;
    bool is_arrow;
    bool is_constructor;       // `new` works on it: a plain function or a class.
    bool is_class_constructor; // The class's definition supplies its `prototype`.
    bool is_revealed;          // Stack traces show it, although it is of the host's library.
    bool is_derived_constructor;

    // Set when it is compiled. The registers are `this`, the context, the parameters, the variables
    // that start as undefined, and from `variables_end` on those that start as anything at all.
    uint32_t parameter_count;
    uint32_t variables_end;
    uint32_t register_count;
    uint32_t instruction_count;
    Instruction *instructions;
    struct FeedbackVector *feedback;
    VECTOR(Value) constants;     // Any cells, inner functions' Code among them.
    void *machine_entry;         // Where other machine code may call it, or NULL.
    struct Probe *probes;        // See probe.h.
    struct TypeSlot *type_slots; // One for each site, from the first recording on.
    Realm *realm;

    // Filled on entry if not zero. The first gets an unmapped arguments object; the second an array of
    // the arguments after the parameters. In a generator or an async function, the third holds the
    // Coroutine from COROUTINE_START on. All lie below variables_end.
    uint32_t arguments_register;
    uint32_t rest_register;
    uint32_t coroutine_register;

    uint32_t probe_count;
    HashMap *probe_numbers;            // Of those that have been idle, by instruction plus one.
    VECTOR(ExceptionHandler) handlers; // The first that covers an instruction is the innermost.
    VECTOR(Position) positions;        // In order of instruction.
    struct SideTables *side_tables;    // Sites, break positions, scopes and blocks: see side_tables.h.
    struct MachineCode *machine_code;

    // Set when it is made.
    Script *script;
    struct FunctionRecord *record;
    String *name;    // An atom, for the `name` property. NULL means empty.
    uint32_t length; // For the `length` property.
    uint32_t start;
    uint32_t end;

    bool is_inlined;        // Some other function's machine code may contain it.
    uint8_t drop_count;     // How often its machine code has been thrown away.
    uint8_t instance_slots; // How many slots the objects that it constructs have grown to, made even.
};

// Zeroed but for `script`, `realm` and what says that it is uncompiled.
Code *code_new(Vm *vm, Script *script);
uint32_t code_add_constant(Vm *vm, Code *code, Value constant);

// The source offset of an instruction.
uint32_t code_offset_at(const Code *code, uint32_t instruction);
// The same for where a script function's frame stands.
uint32_t frame_offset(const Frame *frame);
// Where the nearest frame outside the built-ins and our own library stands.
SourceLocation current_source_location(const Vm *vm);

// Zeroed but for its arguments, its id and the current realm. It is listed in Vm.scripts, and pinned
// unless it comes from eval.
Script *script_new(Vm *vm, ScriptOrigin origin, String *source, String *name);
// Lets it be collected once nothing refers to it, unless a profiler, a debugger or coverage has seen it.
void script_unpin(Vm *vm, Script *script);
Script *script_find(const Vm *vm, uint32_t id); // NULL once it has been collected.

// Describes the contexts of one scope.
typedef struct {
    Record record; // `cell.size` is the number of slots.
    Script *script;
    struct Scope *scope;
    Value initial[]; // What a new context holds: VALUE_EMPTY, or undefined for a var.
} ContextLayout;

ContextLayout *context_layout_new(Vm *vm, Script *script, struct Scope *scope, uint32_t slot_count);

// The captured variables of one entry to a scope.
struct Context {
    Cell cell; // `size` is the number of slots.
    Context *outer;
    ContextLayout *layout;
    Value slots[];
};

Context *context_new(Vm *vm, Context *outer, ContextLayout *layout);
Context *context_copy(Vm *vm, const Context *context);
