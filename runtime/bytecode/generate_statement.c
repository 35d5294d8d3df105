// Statements and declarations, but for loops and try.
#include "runtime/bytecode/generator.h"

void clear_completion(Generator *generator)
{
    if (generator->completion != NO_REGISTER)
        emit_load(&generator->out, generator->completion, VALUE_UNDEFINED);
}

static void begin_statement(Generator *generator, uint32_t offset)
{
    generator->out.position = offset;
    mark_break(&generator->out, BREAK_STATEMENT, offset);
}

static void generate_declarator(Generator *generator, const Node *declarator, DeclarationKind kind)
{
    Emitter *out = &generator->out;
    Node *target = declarator->assignment.target;
    Node *value = declarator->assignment.value;
    if (!value && kind == DECLARATION_VAR)
        return;
    begin_statement(generator, value ? value->start : target->start);
    Binding binding = {kind == DECLARATION_VAR ? BIND_ASSIGN : BIND_INITIALIZE};
    if (!value) {
        Register home = place_register(&(Place){target, binding});
        home = home == NO_REGISTER ? new_register(out) : home;
        emit_load(out, home, VALUE_UNDEFINED);
        initialize_name(generator, target, home);
    } else if (kind >= DECLARATION_USING) {
        Register resource = generate_value(generator, value);
        emit_add_resource(generator, kind, resource);
        bind_element(generator, target, binding, resource);
    } else {
        generate_store(generator, target, binding, value, target->start);
    }
}

static void generate_declaration(Generator *generator, const Node *node)
{
    Register first_free = generator->out.free_register;
    NODE_LIST_FOR_EACH (declarator, node->declaration.declarators) {
        generate_declarator(generator, declarator, node->declaration.kind);
        generator->out.free_register = first_free;
    }
}

static void generate_expression_statement(Generator *generator, const Node *node)
{
    bool is_directive = node->operand->kind == NODE_STRING;
    if (!is_directive)
        begin_statement(generator, node->start);
    if (generator->completion == NO_REGISTER)
        generate_effect(generator, node->operand);
    else
        generate_to(generator, node->operand, variable_target(generator, generator->completion));
}

void generate_covered(Generator *generator, Node *statement, uint32_t start)
{
    mark_block(&generator->out, start, statement->end);
    generate_statement(generator, statement);
}

static void generate_if(Generator *generator, const Node *node)
{
    Emitter *out = &generator->out;
    Label end = new_label(out);
    clear_completion(generator);
    for (;;) {
        Node *consequent = node->branch.consequent;
        Node *alternate = node->branch.alternate;
        Label otherwise = alternate ? new_label(out) : end;
        begin_statement(generator, node->start);
        generate_branch(generator, node->branch.test, false, otherwise);
        generate_covered(generator, consequent, consequent->start);
        if (!alternate)
            break;
        emit_jump(out, end);
        bind_label(out, otherwise);
        mark_block(out, consequent->end, alternate->end);
        if (alternate->kind != NODE_IF) {
            generate_statement(generator, alternate);
            break;
        }
        node = alternate;
    }
    bind_label(out, end);
}

static void generate_return(Generator *generator, const Node *node)
{
    Emitter *out = &generator->out;
    const FunctionRecord *function = generator->function;
    Node *operand = node->operand;
    Exit exit = {EXIT_RETURN, NULL, node->start, node->end};
    if (function->has_expression_body)
        exit.offset = exit.end = function_return_position(function);
    if (function_is_top_level(function))
        exit.offset = NOT_WRITTEN;

    begin_statement(generator, function->has_expression_body ? operand->position : node->start);
    Register value = operand ? generate_value(generator, operand) : emit_value(out, VALUE_UNDEFINED);
    if (operand && function->is_async && function->is_generator) {
        Register awaited = new_register(out);
        EMIT(out, OP_AWAIT, awaited, value);
        value = awaited;
    }
    emit_exit(generator, exit, value);
}

static void generate_throw(Generator *generator, const Node *node)
{
    Emitter *out = &generator->out;
    begin_statement(generator, node->start);
    Register value = generate_value(generator, node->operand);
    out->position = node->start;
    mark_site(out, SITE_THROW, value, node->start, node->start);
    EMIT(out, OP_THROW, value);
}

void generate_scope_body(Generator *generator, NodeList statements)
{
    const Scope *scope = generator->scope->scope;
    Control control;
    begin_disposal(generator, &control, scope);
    generate_statements(generator, statements);
    end_disposal(generator, &control, scope);
}

static void generate_block(Generator *generator, const Node *node)
{
    if (!node->block.scope) {
        generate_statements(generator, node->block.statements);
        return;
    }
    OpenScope scope;
    enter_scope(generator, &scope, node->block.scope);
    generate_scope_body(generator, node->block.statements);
    leave_scope(generator, &scope);
}

static void generate_labelled(Generator *generator, const Node *node)
{
    Control control;
    push_control(generator, &control, node);
    generate_statement(generator, node->labelled.body);
    pop_control(generator, &control);
    bind_label(&generator->out, control.break_label);
}

static void generate_with(Generator *generator, const Node *node)
{
    Emitter *out = &generator->out;
    begin_statement(generator, node->start);
    Register object = generate_temporary(generator, node->with.object);
    EMIT_RUNTIME(out, object, RUNTIME_TO_OBJECT, object);
    clear_completion(generator);
    OpenScope scope;
    enter_scope(generator, &scope, node->with.scope);
    write_variable(generator, node->with.scope->object, object);
    generate_statement(generator, node->with.body);
    leave_scope(generator, &scope);
}

static void generate_by_kind(Generator *generator, Node *node)
{
    switch (node->kind) {
    case NODE_DECLARATION:
        generate_declaration(generator, node);
        break;
    case NODE_FUNCTION_DECLARATION:
        copy_block_function(generator, node);
        break;
    case NODE_CLASS_DECLARATION:
        initialize_name(generator, node->assignment.target, generate_value(generator, node->assignment.value));
        break;
    case NODE_EXPORT:
        if (node->operand)
            generate_statement(generator, node->operand);
        break;
    case NODE_DEBUGGER:
        generator->out.position = node->start;
        mark_break(&generator->out, BREAK_DEBUGGER, node->start);
        emit_bare(&generator->out, OP_DEBUGGER);
        break;
    case NODE_EXPRESSION_STATEMENT:
        generate_expression_statement(generator, node);
        break;
    case NODE_BLOCK:
        generate_block(generator, node);
        break;
    case NODE_IF:
        generate_if(generator, node);
        break;
    case NODE_WHILE:
    case NODE_DO_WHILE:
    case NODE_FOR:
        generate_loop(generator, node);
        break;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
        generate_for_each(generator, node);
        break;
    case NODE_SWITCH:
        begin_statement(generator, node->start);
        generate_switch(generator, node);
        break;
    case NODE_LABELLED:
        generate_labelled(generator, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        begin_statement(generator, node->start);
        emit_exit(generator, (Exit){node->kind == NODE_BREAK ? EXIT_BREAK : EXIT_CONTINUE, node->jump.target},
                  NO_REGISTER);
        break;
    case NODE_RETURN:
        generate_return(generator, node);
        break;
    case NODE_THROW:
        generate_throw(generator, node);
        break;
    case NODE_TRY:
        generate_try(generator, node);
        break;
    case NODE_WITH:
        generate_with(generator, node);
        break;
    default: // EMPTY and IMPORT do nothing.
        break;
    }
}

void generate_statement(Generator *generator, Node *node)
{
    if (generator_overflows(generator))
        return;
    Register first_free = generator->out.free_register;
    generate_by_kind(generator, node);
    generator->out.free_register = first_free;
}

void generate_statements(Generator *generator, NodeList statements)
{
    for (uint32_t index = 0; index < statements.count; index++) {
        Node *statement = statements.items[index];
        generate_statement(generator, statement);
        // What follows a statement that can jump may run less often than what came before.
        if (statement->kind >= NODE_BLOCK && index + 1 < statements.count)
            mark_block(&generator->out, statement->end, BLOCK_CONTINUES);
    }
}
