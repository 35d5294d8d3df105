#include "runtime/bytecode/compile.h"

#include "runtime/bytecode/eval.h"
#include "runtime/bytecode/generator.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"

static Value throw_parse_error(Vm *vm, const Script *script, const ParseError *error)
{
    if (error->status == PARSE_STACK_OVERFLOW)
        return throw_stack_overflow(vm);
    throw_syntax_error(vm, "%s", error->message);
    // An eval's error is reported where it was called.
    if (script->origin != SCRIPT_FROM_EVAL || !script->caller) {
        vm->exception_location = (SourceLocation){script->id, error->start};
        vm->exception_was_seen = true;
    }
    return VALUE_EXCEPTION;
}

// ECMA-262 16.2.1.7.3.1 InitializeEnvironment: in a cycle, a module's functions are called before it runs.
static Context *new_module_context(Vm *vm, Script *script, Scope *scope)
{
    if (!scope_has_context(scope))
        return NULL;
    Context *context = context_new(vm, NULL, layout_for_scope(vm, script, scope));
    for (const Node *node = scope->hoisted_functions; node; node = node->function.next_hoisted) {
        Code *code = code_for_function(vm, script, node->function.record);
        code_add_constant(vm, script->code, value_from_cell(code));
        Value closure = value_from_cell(function_new(vm, code, context));
        cell_store(vm, context, &context->slots[node->function.binding->reference.variable->slot], closure);
    }
    return context;
}

static Value compile_top_level(Vm *vm, Script *script, ParseOptions options, Context *context)
{
    options.stack_limit = vm->c_stack_limit;
    options.allow_natives = vm->options.allow_natives;
    SyntaxTree tree;
    ParseError error;
    script->syntax = syntax_parse(string_flat_text(script->source), &options, &tree, &error);
    if (!script->syntax)
        return throw_parse_error(vm, script, &error);

    Code *code = code_for_function(vm, script, tree.root->record);
    CELL_SET(vm, script, code, code);
    if (script->is_module)
        context = new_module_context(vm, script, tree.root->scope);
    Value outcome = generate_function(vm, code, tree.root);
    syntax_tree_free(&tree);
    TRY(outcome);
    Function *function = function_new(vm, code, context);
    if (vm->hooks.script_compiled)
        vm->hooks.script_compiled(vm, script);
    return value_from_cell(function);
}

static Script *new_host_script(Vm *vm, String *source, String *name, const CompileOptions *options)
{
    Script *script = script_new(vm, options->origin, source, name);
    script->line_offset = options->line_offset;
    script->column_offset = options->column_offset;
    return script;
}

Value compile_script(Vm *vm, String *source, String *name, const CompileOptions *options)
{
    ParseOptions parse = {
        .goal = options->parameter_names ? GOAL_COMMONJS : GOAL_SCRIPT,
        .parameter_names = options->parameter_names,
        .parameter_count = options->parameter_count,
        .allow_top_level_await = options->allow_top_level_await,
    };
    return compile_top_level(vm, new_host_script(vm, source, name, options), parse, NULL);
}

Value compile_module(Vm *vm, String *source, String *name, const CompileOptions *options)
{
    Script *script = new_host_script(vm, source, name, options);
    script->is_module = true;
    return compile_top_level(vm, script, (ParseOptions){GOAL_MODULE}, NULL);
}

Value compile_function(Vm *vm, Code *code)
{
    if (code->instructions)
        return VALUE_UNDEFINED;
    SyntaxTree tree;
    ParseError error;
    if (!syntax_parse_function(code->record, vm->c_stack_limit, &tree, &error))
        return throw_parse_error(vm, code->script, &error);
    Value outcome = generate_function(vm, code, tree.root);
    syntax_tree_free(&tree);
    return outcome;
}

// Its `caller` is the script that is running, which import() takes for the referrer.
static Script *new_eval_script(Vm *vm, String *source, Script *caller)
{
    for (const Frame *frame = vm->frame; frame && !caller; frame = frame->caller)
        caller = frame->code ? frame->code->script : NULL;
    Script *script = script_new(vm, SCRIPT_FROM_EVAL, source, NULL);
    CELL_SET(vm, script, caller, caller);
    return script;
}

Value compile_eval(Vm *vm, String *source, Script *caller, Scope *scope, Context *context)
{
    ParseOptions options = {.goal = GOAL_EVAL, .caller_scope = scope};
    return compile_top_level(vm, new_eval_script(vm, source, caller), options, context);
}

// ECMA-262 19.2.1.2 HostEnsureCanCompileStrings
Value eval_require_allowed(Vm *vm)
{
    if (!vm->realm->forbids_eval)
        return VALUE_UNDEFINED;
    return throw_error(vm, INTRINSIC_EVAL_ERROR_PROTOTYPE, "Code generation from strings disallowed for this context");
}

// ECMA-262 19.2.1.1 PerformEval
Value eval_indirect(Vm *vm, Value source)
{
    if (!value_is_string(source))
        return source;
    TRY(eval_require_allowed(vm));
    Value function = TRY(compile_eval(vm, value_as_string(source), NULL, NULL, NULL));
    return vm_call(vm, function, vm->realm->global_this, NO_ARGUMENTS);
}

// ECMA-262 20.2.1.1.1 CreateDynamicFunction
Value function_from_source(Vm *vm, const Call *call, bool is_async, bool is_generator)
{
    static const Intrinsic prototypes[] = {INTRINSIC_FUNCTION_PROTOTYPE, INTRINSIC_GENERATOR_FUNCTION_PROTOTYPE,
                                           INTRINSIC_ASYNC_FUNCTION_PROTOTYPE,
                                           INTRINSIC_ASYNC_GENERATOR_FUNCTION_PROTOTYPE};
    TRY(eval_require_allowed(vm));
    StringBuilder text = {.vm = vm};
    string_builder_append_ascii(&text, is_async ? "async function" : "function");
    string_builder_append_ascii(&text, is_generator ? "* anonymous(" : " anonymous(");
    for (uint32_t index = 0; index + 1 < call->count; index++) {
        string_builder_append_ascii(&text, index ? "," : "");
        string_builder_append_string(&text, value_as_string(TRY(convert_to_string(vm, call->arguments[index]))));
    }
    ParseOptions options = {.goal = GOAL_FUNCTION_CONSTRUCTOR, .parameters_end = text.length + 1};
    string_builder_append_ascii(&text, "\n) {\n");
    if (call->count)
        string_builder_append_string(&text,
                                     value_as_string(TRY(convert_to_string(vm, call->arguments[call->count - 1]))));
    string_builder_append_ascii(&text, "\n}");

    Script *script = new_eval_script(vm, value_as_string(TRY(string_builder_finish(&text))), NULL);
    Value maker = TRY(compile_top_level(vm, script, options, NULL));
    Value function = TRY(vm_call(vm, maker, vm->realm->global_this, NO_ARGUMENTS));
    const Shape *shape = value_as_cell(
        TRY(shape_from_constructor(vm, &function_class, call->new_target, prototypes[is_generator + 2 * is_async])));
    if (shape->prototype != value_as_object(function)->shape->prototype)
        TRY(object_try_set_prototype(vm, value_as_object(function), shape->prototype));
    return function;
}

Value vm_evaluate(Vm *vm, Text source, const char *url)
{
    if (source.length > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    String *name = url ? string_from_utf8(vm, url, strlen(url)) : vm->empty_string;
    Value function = TRY(compile_script(vm, string_new(vm, source), name, &(CompileOptions){0}));
    return vm_call(vm, function, vm->realm->global_this, NO_ARGUMENTS);
}

void script_line_and_column(Script *script, uint32_t offset, uint32_t *line, uint32_t *column)
{
    LineColumn place;
    if (script->syntax) {
        place = line_table_locate(syntax_lines(script->syntax), offset);
    } else {
        LineTable lines = line_table_build(string_flat_text(script->source));
        place = line_table_locate(&lines, offset);
        line_table_free(&lines);
    }
    *line = place.line;
    *column = place.column;
}

// A function whose script is its body alone reads as if it had been written out.
static Value wrapped_source_text(Vm *vm, const Code *code)
{
    StringBuilder text = {.vm = vm};
    string_builder_append_ascii(&text, "function (");
    for (uint32_t index = 0; index < code->record->parameter_count; index++) {
        string_builder_append_ascii(&text, index ? ", " : "");
        for (const Variable *variable = code->record->scope->variables; variable; variable = variable->next) {
            if (variable->kind == VARIABLE_PARAMETER && (uint32_t)variable->parameter_index == index)
                string_builder_append_string(&text, string_new(vm, variable->name->text));
        }
    }
    string_builder_append_ascii(&text, ") {\n");
    string_builder_append_string(&text, code->script->source);
    string_builder_append_ascii(&text, "\n}");
    return string_builder_finish(&text);
}

String *code_source_text(Vm *vm, const Code *code)
{
    if (code->record->kind == FUNCTION_COMMONJS) {
        Value wrapped = wrapped_source_text(vm, code);
        if (!value_is_exception(wrapped))
            return value_as_string(wrapped);
        vm_take_exception(vm); // It is too long for a string.
    }
    return string_slice(vm, code->script->source, code->record->text_start, code->record->text_end);
}

Text code_display_name(const Code *code)
{
    const Name *name = code->record->name ? code->record->name : code->record->inferred_name;
    return name ? name->text : text_from_ascii("");
}

Text context_slot_name(const Context *context, uint32_t slot)
{
    for (const Variable *variable = context->layout->scope->variables; variable; variable = variable->next) {
        if (variable->storage == STORAGE_CONTEXT && variable->slot == slot)
            return name_is(variable->name, "*default*") ? text_from_ascii("default") : variable->name->text;
    }
    return text_from_ascii("");
}

void script_free_syntax(Script *script)
{
    if (script->syntax)
        syntax_free(script->syntax);
    script->syntax = NULL;
}
