// Loops. Each ends in one LOOP, and `continue` jumps forwards to it.
#include "runtime/bytecode/generator.h"

static void generate_loop_test(Generator *generator, Node *test, Label end)
{
    if (!test)
        return;
    if (constant_value(test) == VALUE_EMPTY)
        mark_break(&generator->out, BREAK_STATEMENT, test->position);
    generate_branch(generator, test, false, end);
}

static void generate_initializer(Generator *generator, Node *initializer)
{
    if (initializer->kind == NODE_DECLARATION) {
        generate_statement(generator, initializer);
    } else {
        mark_break(&generator->out, BREAK_STATEMENT, initializer->start);
        generate_effect(generator, initializer);
    }
}

// ECMA-262 14.7.4.4 CreatePerIterationEnvironment. Only closures can tell, so only a context is copied.
static void copy_loop_variables(Generator *generator, const Node *loop, const OpenScope *scope)
{
    if (scope_has_context(scope->scope) && loop->loop.initializer->declaration.kind == DECLARATION_LET)
        EMIT(&generator->out, OP_COPY_CONTEXT, scope->context, scope->context);
}

void generate_loop(Generator *generator, Node *node)
{
    Emitter *out = &generator->out;
    OpenScope scope;
    Control disposal;
    enter_scope(generator, &scope, node->loop.scope);
    begin_disposal(generator, &disposal, scope.scope);
    if (node->loop.initializer)
        generate_initializer(generator, node->loop.initializer);
    copy_loop_variables(generator, node, &scope);
    clear_completion(generator);

    Control control;
    push_control(generator, &control, node);
    Label top = bind_loop_label(out);
    if (node->kind != NODE_DO_WHILE)
        generate_loop_test(generator, node->loop.test, control.break_label);
    generate_covered(generator, node->loop.body, node->loop.body->start);
    bind_label(out, control.continue_label);
    copy_loop_variables(generator, node, &scope);
    if (node->kind == NODE_DO_WHILE)
        generate_loop_test(generator, node->loop.test, control.break_label);
    if (node->loop.update) {
        mark_break(out, BREAK_STATEMENT, node->loop.update->position);
        generate_effect(generator, node->loop.update);
    }
    out->position = node->start;
    EMIT(out, OP_LOOP, top);
    pop_control(generator, &control);
    bind_label(out, control.break_label);
    end_disposal(generator, &disposal, scope.scope);
    leave_scope(generator, &scope);
}

// What the head of a for-in or for-of assigns to.
typedef struct {
    Node *target;
    Binding binding;
    DeclarationKind kind;
} LoopVariable;

static LoopVariable loop_variable(const Node *loop)
{
    Node *head = loop->for_each.target;
    if (head->kind != NODE_DECLARATION)
        return (LoopVariable){head, {BIND_ASSIGN}, DECLARATION_VAR};
    DeclarationKind kind = head->declaration.kind;
    return (LoopVariable){head->declaration.declarators.items[0]->assignment.target,
                          {kind == DECLARATION_VAR ? BIND_ASSIGN : BIND_INITIALIZE},
                          kind};
}

// Steps straight into the variable's register, unless starting an iteration would empty it.
static Register step_register(Generator *generator, LoopVariable variable)
{
    Register home = place_register(&(Place){variable.target, variable.binding});
    bool is_direct = home != NO_REGISTER && !variable.target->reference.variable->starts_empty;
    return is_direct ? home : new_register(&generator->out);
}

static Register open_iteration(Generator *generator, const Node *loop)
{
    Emitter *out = &generator->out;
    Node *subject = loop->for_each.subject;
    Register iteration = new_registers(out, loop->kind == NODE_FOR_IN ? 4 : 3);
    Register first_free = out->free_register;
    mark_break(out, BREAK_STATEMENT, subject->position);
    Register value = generate_value(generator, subject);
    out->position = subject->position;
    mark_quoted(out, subject->start, subject->end);
    if (loop->is_await)
        emit_async_iterator_open(generator, iteration, value);
    else
        EMIT(out, loop->kind == NODE_FOR_IN ? OP_FOR_IN_OPEN : OP_ITERATOR_OPEN, iteration, value);
    out->free_register = first_free;
    return iteration;
}

static void generate_iteration(Generator *generator, const Node *loop, const OpenScope *scope, Register value)
{
    LoopVariable variable = loop_variable(loop);
    Control disposal;
    renew_scope(generator, scope);
    begin_disposal(generator, &disposal, scope->scope);
    if (variable.kind >= DECLARATION_USING)
        emit_add_resource(generator, variable.kind, value);
    bind_element(generator, variable.target, variable.binding, value);
    generate_covered(generator, loop->for_each.body, loop->for_each.body->start);
    end_disposal(generator, &disposal, scope->scope);
}

void generate_for_each(Generator *generator, Node *node)
{
    Emitter *out = &generator->out;
    LoopVariable variable = loop_variable(node);
    if (node->for_each.target->kind == NODE_DECLARATION && variable.kind == DECLARATION_VAR)
        generate_statement(generator, node->for_each.target);
    OpenScope scope;
    enter_scope(generator, &scope, node->for_each.scope);
    Register iteration = open_iteration(generator, node);
    Register value = step_register(generator, variable);
    clear_completion(generator);

    Label done = new_label(out);
    Label top = bind_loop_label(out);
    out->position = variable.target->start;
    mark_break(out, BREAK_STATEMENT, variable.target->start);
    if (node->is_await)
        emit_async_iterator_step(generator, value, iteration, done);
    else
        EMIT(out, node->kind == NODE_FOR_IN ? OP_FOR_IN_STEP : OP_ITERATOR_STEP, value, iteration, done);

    Control control;
    push_control(generator, &control, node);
    if (node->kind == NODE_FOR_OF)
        hold_exits(generator, &control);
    generate_iteration(generator, node, &scope, value);
    bind_label(out, control.continue_label);
    out->position = node->start;
    EMIT(out, OP_LOOP, top);
    pop_control(generator, &control);
    if (node->kind == NODE_FOR_OF) {
        emit_iterator_exits(generator, &control, iteration, node->is_await, done);
    } else {
        bind_label(out, control.break_label);
        bind_label(out, done);
    }
    leave_scope(generator, &scope);
}
