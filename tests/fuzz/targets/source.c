// JavaScript source, as a script, a CommonJS file and a module: every function gets its bytecode, and none runs.
#include "tests/fuzz/fuzz.h"

#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/disassembler.h"
#include "runtime/bytecode/eval.h"
#include "runtime/object/vm.h"
#include "runtime/syntax/typescript/typescript.h"

static void compile_all(Vm *vm, Code *code)
{
    if (value_is_exception(compile_function(vm, code))) {
        FUZZ_CHECK(fuzz_catch(vm, "RangeError")); // The first pass has found every syntax error.
        return;
    }
    CLEANUP(buffer_free) Buffer listing = {0};
    disassemble(vm, code, &listing);
    VECTOR_FOR_EACH (constant, &code->constants) {
        if (*constant != VALUE_EMPTY && value_has_kind(*constant, CELL_CODE))
            compile_all(vm, value_as_cell(*constant));
    }
}

static void finish(Vm *vm, Value top_level)
{
    if (value_is_exception(top_level))
        vm_take_exception(vm);
    else
        compile_all(vm, value_as_function(top_level)->code);
}

// A sanitizer cannot see a read past the end of a collected string, so the text is also parsed where it lies.
static void parse_in_place(Vm *vm, Text text)
{
    SyntaxTree tree;
    ParseError error;
    Syntax *syntax = syntax_parse(text, &(ParseOptions){GOAL_SCRIPT, .stack_limit = vm->c_stack_limit}, &tree, &error);
    if (syntax) {
        syntax_tree_free(&tree);
        syntax_free(syntax);
    }
}

// Only a transformation may move anything.
static void read_as_typescript(Vm *vm, Text text)
{
    for (TypeScriptMode mode = TYPESCRIPT_STRIP; mode <= TYPESCRIPT_DECLARATIONS; mode++) {
        CLEANUP(typescript_free) TypeScript program;
        ParseError error;
        if (!typescript_read(&program, text, mode, vm->c_stack_limit, &error))
            continue;
        FUZZ_CHECK(mode == TYPESCRIPT_TRANSFORM || program.javascript.length == text.length);
        parse_in_place(vm, program.javascript);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const parameters[] = {"exports", "require"};
    Vm *vm = fuzz_vm();
    CLEANUP(text_free) Text text = fuzz_decode((Input){(const char *)data, size});
    String *source = string_new(vm, text);
    parse_in_place(vm, text);
    read_as_typescript(vm, text);
    finish(vm, compile_script(vm, source, vm->empty_string, &(CompileOptions){0}));
    finish(vm, compile_module(vm, source, vm->empty_string, &(CompileOptions){0}));
    finish(vm,
           compile_script(vm, source, vm->empty_string,
                          &(CompileOptions){.parameter_names = parameters, .parameter_count = COUNT_OF(parameters)}));
    return 0;
}
