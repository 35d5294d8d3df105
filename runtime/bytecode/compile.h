// compile.h: source to Scripts, and functions to bytecode.
#pragma once

#include "runtime/object/function.h"

// All zero is a sloppy classic script from the host.
typedef struct {
    ScriptOrigin origin;
    int32_t line_offset;
    int32_t column_offset;
    bool allow_top_level_await;
    // If not NULL, the source is the body of a function with these parameters, as a CommonJS file is.
    const char *const *parameter_names;
    uint32_t parameter_count;
} CompileOptions;

// Parses `source`, and returns a Function. Calling it, with the global object as `this`, runs a
// classic script and gives its completion value. After a SyntaxError, Vm.exception_location names a
// Script that has only its source and its name.
Value compile_script(Vm *vm, String *source, String *name, const CompileOptions *options);

// Gives a function its bytecode and its feedback vector, and tells the hooks. It can fail only by
// overflowing the stack.
Value compile_function(Vm *vm, Code *code);

// Indirect eval, and CreateDynamicFunction.
Value eval_indirect(Vm *vm, Value source);
Value function_from_source(Vm *vm, const Call *call, bool is_async, bool is_generator);

// Counted from zero, without the script's own offsets.
void script_line_and_column(Script *script, uint32_t offset, uint32_t *line, uint32_t *column);

// What Function.prototype.toString gives.
String *code_source_text(Vm *vm, const Code *code);

// Its name, or else the one V8 infers for stack traces, or else nothing. It lives as long as the script.
Text code_display_name(const Code *code);

// Of the variable in a slot, for the message of a ReferenceError.
Text context_slot_name(const Context *context, uint32_t slot);

// When a Script is collected.
void script_free_syntax(Script *script);
