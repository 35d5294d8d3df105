// A whole function: its frame, its prologue (ECMA-262 10.2.11 FunctionDeclarationInstantiation) and its end.
#include <stdio.h>

#include "runtime/bytecode/disassembler.h"
#include "runtime/bytecode/generator.h"

Code *code_for_function(Vm *vm, Script *script, FunctionRecord *function)
{
    if (function->engine_data)
        return function->engine_data;
    String *name = function->name ? atom_from_text(vm, function->name->text) : NULL;
    Code *code = code_new(vm, script);
    code->is_strict = function->is_strict;
    code->is_async = function->is_async;
    code->is_generator = function->is_generator;
    code->is_arrow = function->kind == FUNCTION_ARROW;
    code->is_class_constructor = function_is_class_constructor(function);
    code->is_derived_constructor = function->kind == FUNCTION_DERIVED_CONSTRUCTOR;
    bool is_plain = function->kind == FUNCTION_NORMAL || function->kind == FUNCTION_COMMONJS;
    code->is_constructor = code->is_class_constructor || (is_plain && !function->is_async && !function->is_generator);
    code->record = function;
    code->length = function->length;
    code->start = function->start;
    code->end = function->end;
    CELL_SET(vm, code, name, name);
    function->engine_data = code;
    return code;
}

void emit_closure(Generator *generator, FunctionRecord *function, Register result)
{
    Emitter *out = &generator->out;
    Code *code = code_for_function(generator->vm, out->code->script, function);
    out->position = function->start;
    EMIT(out, OP_NEW_CLOSURE, result, current_context(generator), add_constant(out, value_from_cell(code)));
}

static bool is_written_function(const FunctionRecord *function)
{
    return !function_is_top_level(function) && !function_is_initializer(function) && !function->is_default_constructor;
}

void emit_this_site(Generator *generator, Register receiver)
{
    const FunctionRecord *function = generator->function;
    if (is_written_function(function))
        mark_site(&generator->out, SITE_THIS, receiver, function->start, function->start);
}

// The variable of a parameter that is one name, perhaps with a default or dots; or NULL.
static Variable *parameter_variable(const Node *parameter)
{
    const Node *target = parameter->kind == NODE_DEFAULT ? parameter->assignment.target
                         : parameter->kind == NODE_REST  ? parameter->operand
                                                         : parameter;
    return target->kind == NODE_IDENTIFIER ? target->reference.variable : NULL;
}

static void place_if_possible(Generator *generator, Variable *variable, Register home)
{
    if (variable && variable->storage == STORAGE_REGISTER && !variable->starts_empty)
        place_variable(generator, variable, home);
}

static Register parameter_register(const Generator *generator, uint32_t index)
{
    const Code *code = generator->out.code;
    return index < code->parameter_count ? REGISTER_FIRST_PARAMETER + index : code->rest_register;
}

static void place_vars(Generator *generator, const Scope *scope)
{
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->kind == VARIABLE_VAR && variable->register_index <= 0 && variable->storage == STORAGE_REGISTER)
            place_variable(generator, variable, new_register(&generator->out));
    }
}

// The registers that the interpreter fills on entry. A parameter stays where its argument arrives.
static void lay_out_frame(Generator *generator)
{
    Emitter *out = &generator->out;
    Code *code = out->code;
    const FunctionRecord *function = generator->function;
    const FunctionTree *tree = generator->tree;
    code->parameter_count = function->parameter_count;
    new_registers(out, REGISTER_FIRST_PARAMETER + code->parameter_count);
    if (tree->this_variable && tree->this_variable->storage == STORAGE_REGISTER)
        place_variable(generator, tree->this_variable, REGISTER_THIS);

    bool forwards_arguments = function->is_default_constructor && code->is_derived_constructor;
    code->rest_register = function->has_rest_parameter || forwards_arguments ? new_register(out) : 0;
    code->arguments_register = tree->arguments_variable ? new_register(out) : 0;
    code->coroutine_register = function->is_async || function->is_generator ? new_register(out) : 0;
    place_if_possible(generator, tree->arguments_variable, code->arguments_register);
    for (uint32_t index = 0; index < tree->parameters.count; index++)
        place_if_possible(generator, parameter_variable(tree->parameters.items[index]),
                          parameter_register(generator, index));

    bool has_completion = function->kind == FUNCTION_SCRIPT || function->kind == FUNCTION_EVAL;
    generator->completion = has_completion ? new_register(out) : NO_REGISTER;
    place_vars(generator, tree->scope);
    place_vars(generator, tree->body_scope);
    code->variables_end = out->free_register;
}

static void fill_implicit_variable(Generator *generator, const Variable *variable, Opcode load)
{
    if (!variable)
        return;
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    Register value = variable->storage == STORAGE_REGISTER ? (Register)variable->register_index : new_register(out);
    EMIT(out, load, value);
    write_variable(generator, variable, value);
    out->free_register = first_free;
}

static void fill_this(Generator *generator)
{
    const FunctionRecord *function = generator->function;
    const Variable *variable = generator->tree->this_variable;
    if (function->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        emit_load(&generator->out, REGISTER_THIS, VALUE_EMPTY);
        return;
    }
    if (variable && !function->is_strict)
        emit_bare(&generator->out, OP_COERCE_THIS);
    if (variable)
        write_variable(generator, variable, REGISTER_THIS);
    if (variable || function_has_home_object(function))
        emit_this_site(generator, REGISTER_THIS);
}

static void fill_implicit_variables(Generator *generator)
{
    Emitter *out = &generator->out;
    const FunctionTree *tree = generator->tree;
    fill_this(generator);
    fill_implicit_variable(generator, tree->new_target_variable, OP_LOAD_NEW_TARGET);
    fill_implicit_variable(generator, tree->active_function_variable, OP_LOAD_CALLEE);
    fill_implicit_variable(generator, tree->home_object_variable, OP_LOAD_HOME_OBJECT);
    fill_implicit_variable(generator, tree->own_name_variable, OP_LOAD_CALLEE);
    if (!tree->arguments_variable)
        return;
    Register arguments = out->code->arguments_register;
    if (tree->needs_mapped_arguments && scope_has_context(tree->scope))
        EMIT_RUNTIME(out, arguments, RUNTIME_MAP_ARGUMENTS, arguments, current_context(generator));
    write_variable(generator, tree->arguments_variable, arguments);
}

static void bind_parameters(Generator *generator)
{
    NodeList parameters = generator->tree->parameters;
    for (uint32_t index = 0; index < parameters.count; index++) {
        Node *parameter = parameters.items[index];
        Binding binding = {BIND_PARAMETER, index, parameter->kind == NODE_REST};
        Register argument = parameter_register(generator, index);
        if (!is_written_function(generator->function))
            binding.mode = BIND_UNRECORDED;

        const Variable *variable = parameter->kind == NODE_IDENTIFIER ? parameter->reference.variable : NULL;
        if (variable && variable->parameter_index > (int32_t)index) // A later parameter has the same name.
            mark_binding_site(generator, &(Place){parameter, binding}, SITE_PARAMETER, argument);
        else
            bind_element(generator, parameter, binding, argument);
    }
}

// A var in the body starts with the value of the parameter of its name.
static void copy_parameters_to_vars(Generator *generator)
{
    const FunctionTree *tree = generator->tree;
    Register first_free = generator->out.free_register;
    for (const Variable *variable = tree->body_scope->variables; variable; variable = variable->next) {
        const Variable *outer =
            variable->kind == VARIABLE_VAR ? scope_find(tree->scope, variable->name->text, variable->name->hash) : NULL;
        if (outer && (outer->kind == VARIABLE_PARAMETER || outer->kind == VARIABLE_ARGUMENTS))
            write_variable(generator, variable, read_variable(generator, outer, NO_REGISTER));
        generator->out.free_register = first_free;
    }
}

static void emit_own_initializer_call(Generator *generator)
{
    if (!generator->function->has_instance_initializer)
        return;
    Register constructor = new_register(&generator->out);
    EMIT(&generator->out, OP_LOAD_CALLEE, constructor);
    emit_initialize_instance(generator, constructor, REGISTER_THIS);
    generator->out.free_register = constructor;
}

// `constructor(...rest) { super(...rest) }`, but without running the array's iterator.
static void generate_default_derived_constructor(Generator *generator)
{
    Emitter *out = &generator->out;
    Register parent = new_register(out);
    Register new_target = new_register(out);
    EMIT(out, OP_LOAD_CALLEE, parent);
    EMIT_RUNTIME(out, parent, RUNTIME_SUPER_BASE, parent);
    EMIT(out, OP_LOAD_NEW_TARGET, new_target);
    EMIT(out, OP_NEW_SPREAD, REGISTER_THIS, parent, new_target, out->code->rest_register);
    emit_own_initializer_call(generator);
    EMIT(out, OP_RETURN, REGISTER_THIS);
}

static void emit_implicit_return(Generator *generator)
{
    Emitter *out = &generator->out;
    const FunctionRecord *function = generator->function;
    if (!out->is_reachable && !out->awaits_instruction)
        return;
    // As in V8, a CommonJS file ends on its last character, as if that were a closing brace.
    uint32_t position = function_return_position(function) - (function->kind == FUNCTION_COMMONJS && function->end);
    Exit exit = {EXIT_RETURN, NULL, NOT_WRITTEN, NOT_WRITTEN};
    if (is_written_function(function))
        exit.offset = position;
    if (is_written_function(function) || function_is_top_level(function))
        exit.end = position;
    out->position = position;
    if (function->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        mark_return(out, exit, emit_value(out, VALUE_UNDEFINED));
        emit_return_this(generator);
        return;
    }
    emit_exit(generator, exit,
              generator->completion == NO_REGISTER ? emit_value(out, VALUE_UNDEFINED) : generator->completion);
}

static void generate_body(Generator *generator)
{
    const FunctionRecord *function = generator->function;
    const FunctionTree *tree = generator->tree;
    OpenScope body_scope;
    open_scope(generator, &body_scope, tree->body_scope == tree->scope ? NULL : tree->body_scope);
    if (body_scope.scope)
        copy_parameters_to_vars(generator);
    hoist_functions(generator, tree->body_scope);
    if (function->is_generator)
        emit_bare(&generator->out, OP_COROUTINE_START);

    if (function_is_initializer(function))
        generate_initializer_body(generator);
    else
        generate_scope_body(generator, tree->body);
    emit_implicit_return(generator);
    leave_scope(generator, &body_scope);
}

static bool declares_outside(const Scope *scope)
{
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage == STORAGE_GLOBAL || variable->storage == STORAGE_CALLER)
            return true;
    }
    return false;
}

static void generate_whole(Generator *generator)
{
    Emitter *out = &generator->out;
    const FunctionRecord *function = generator->function;
    lay_out_frame(generator);
    if (function_is_class_constructor(function))
        emit_bare(out, OP_CHECK_CONSTRUCTING);
    if (function->is_default_constructor && function->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        generate_default_derived_constructor(generator);
        return;
    }
    if (function->is_async && !function->is_generator)
        emit_bare(out, OP_COROUTINE_START);

    OpenScope scope;
    open_scope(generator, &scope, generator->tree->scope);
    if (declares_outside(scope.scope))
        emit_runtime(out, NO_REGISTER, RUNTIME_DECLARE_OUTSIDE, NULL, 0);
    fill_implicit_variables(generator);
    if (function->kind == FUNCTION_BASE_CONSTRUCTOR)
        emit_own_initializer_call(generator);
    bind_parameters(generator);

    if (function->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        Control returns;
        push_control(generator, &returns, NULL);
        hold_exits(generator, &returns);
        generate_body(generator);
        pop_control(generator, &returns);
        emit_constructor_returns(generator, &returns);
    } else {
        generate_body(generator);
    }
    leave_scope(generator, &scope);
}

// The end of the first super() that is a statement of the body itself.
static uint32_t find_super_statement(const FunctionTree *tree)
{
    NODE_LIST_FOR_EACH (statement, tree->body) {
        if (statement->kind == NODE_EXPRESSION_STATEMENT && statement->operand->kind == NODE_SUPER_CALL)
            return statement->end;
    }
    return UINT32_MAX;
}

static void print_listings(Vm *vm, const Code *code, const FunctionTree *tree)
{
    if (code->script->origin == SCRIPT_INTERNAL || !(vm->options.print_ast || vm->options.print_bytecode))
        return;
    Buffer listing = {0};
    if (vm->options.print_ast)
        ast_print(&listing, tree);
    if (vm->options.print_bytecode)
        disassemble(vm, code, &listing);
    (void)fputs(buffer_string(&listing), stdout);
    (void)fflush(stdout);
    buffer_free(&listing);
}

Value generate_function(Vm *vm, Code *code, const FunctionTree *tree)
{
    FunctionRecord *function = tree->record;
    Generator generator = {
        .out = {.vm = vm,
                .code = code,
                .position = function->start,
                .is_strict = function->is_strict,
                .is_reachable = true},
        .vm = vm,
        .function = function,
        .tree = tree,
        .this_bound_at = function->kind == FUNCTION_DERIVED_CONSTRUCTOR ? find_super_statement(tree) : UINT32_MAX,
    };
    Realm *caller_realm = vm->realm;
    vm->realm = code->realm;
    generate_whole(&generator);
    vm->realm = caller_realm;
    VECTOR_FREE(&generator.spine);
    if (generator.has_overflowed) {
        emitter_abandon(&generator.out);
        return throw_stack_overflow(vm);
    }
    emitter_finish(&generator.out);
    code->entry_work &= (uint8_t)~ENTRY_UNCOMPILED;
    if (code->arguments_register || code->rest_register || code->coroutine_register)
        code->entry_work |= ENTRY_ARGUMENTS;

    print_listings(vm, code, tree);
    if (vm->hooks.code_compiled_for_profiler)
        vm->hooks.code_compiled_for_profiler(vm, code);
    if (vm->hooks.code_compiled_for_debugger)
        vm->hooks.code_compiled_for_debugger(vm, code);
    return VALUE_UNDEFINED;
}
