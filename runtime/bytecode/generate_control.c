// Leaving statements: break, continue, return, exceptions, and the code that must run on the way.
//
// A finally block is emitted once. Whatever enters it leaves a token that says where to go on. An
// iterator is closed by a short stub for each exit, placed outside the loop's exception handler.
#include "runtime/bytecode/generator.h"

enum { TOKEN_NORMAL, TOKEN_THROW, TOKEN_FIRST_EXIT };

void push_control(Generator *generator, Control *control, const Node *statement)
{
    Emitter *out = &generator->out;
    *control = (Control){generator->control, statement, .value = NO_REGISTER, .token = NO_REGISTER};
    control->break_label = new_label(out);
    control->continue_label = new_label(out);
    generator->control = control;
}

void hold_exits(Generator *generator, Control *control)
{
    control->holds_exits = true;
    control->value = new_register(&generator->out);
    control->start = next_instruction(&generator->out);
}

void pop_control(Generator *generator, Control *control)
{
    generator->control = control->outer;
}

void mark_return(Emitter *out, Exit exit, Register value)
{
    if (exit.offset != NOT_WRITTEN)
        mark_site(out, SITE_RETURN, value, exit.offset, exit.offset);
    if (exit.end != NOT_WRITTEN) {
        out->position = exit.end;
        mark_break(out, BREAK_RETURN, exit.end);
    }
}

static void hold_exit(Generator *generator, Control *control, Exit exit, Register value)
{
    Emitter *out = &generator->out;
    exit.detour = new_label(out);
    if (exit.kind == EXIT_RETURN)
        emit_move(out, control->value, value);
    if (control->token != NO_REGISTER)
        emit_load(out, control->token, value_from_int(TOKEN_FIRST_EXIT + (int32_t)control->exits.count));
    EMIT(out, OP_JUMP, control->token == NO_REGISTER ? exit.detour : control->finalizer);
    VECTOR_PUSH(&control->exits, exit);
}

void emit_exit(Generator *generator, Exit exit, Register value)
{
    Emitter *out = &generator->out;
    for (Control *control = generator->control; control; control = control->outer) {
        if (exit.statement && control->statement == exit.statement) {
            EMIT(out, OP_JUMP, exit.kind == EXIT_BREAK ? control->break_label : control->continue_label);
            return;
        }
        if (control->holds_exits) {
            hold_exit(generator, control, exit, value);
            return;
        }
    }
    mark_return(out, exit, value);
    EMIT(out, out->code->coroutine_register ? OP_COROUTINE_RETURN : OP_RETURN, value);
}

void emit_unwritten_return(Generator *generator, Register value)
{
    emit_exit(generator, (Exit){EXIT_RETURN, NULL, NOT_WRITTEN, NOT_WRITTEN}, value);
}

void emit_return_this(Generator *generator)
{
    Emitter *out = &generator->out;
    const Variable *this_variable = generator->tree->this_variable;
    Register instance = this_variable ? read_variable(generator, this_variable, NO_REGISTER) : REGISTER_THIS;
    EMIT(out, OP_CHECK_INITIALIZED, instance, add_constant(out, LITERAL(generator->vm, RETURNED_THIS)));
    EMIT(out, OP_RETURN, instance);
}

// ECMA-262 10.2.2: a derived constructor's result is checked where none of its handlers can catch the error.
void emit_constructor_returns(Generator *generator, Control *control)
{
    Emitter *out = &generator->out;
    if (!control->exits.count)
        return;
    Label check = new_label(out);
    VECTOR_FOR_EACH (exit, &control->exits) {
        emit_jump(out, check);
        bind_label(out, exit->detour);
        mark_return(out, *exit, control->value);
    }
    VECTOR_FREE(&control->exits);
    bind_label(out, check);

    Label is_undefined = new_label(out);
    Label is_object = new_label(out);
    EMIT(out, OP_BRANCH_SPECIAL, control->value, VALUE_UNDEFINED, true, is_undefined);
    EMIT(out, OP_BRANCH_OBJECT, control->value, true, is_object);
    EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_REFUSE_RESULT, control->value);
    bind_label(out, is_object);
    EMIT(out, OP_RETURN, control->value);

    bind_label(out, is_undefined);
    emit_return_this(generator);
}

static void emit_close(Generator *generator, Register iteration, bool is_async, bool drops_errors)
{
    if (is_async)
        emit_iterator_return(generator, iteration, true, drops_errors);
    else
        EMIT(&generator->out, OP_ITERATOR_CLOSE, iteration, drops_errors);
}

void emit_iterator_exits(Generator *generator, Control *control, Register iteration, bool is_async, Label done)
{
    Emitter *out = &generator->out;
    bind_handler(out, control->start, next_instruction(out), control->value, false);
    emit_close(generator, iteration, is_async, true);
    EMIT(out, OP_RETHROW, control->value);
    VECTOR_FOR_EACH (exit, &control->exits) {
        bind_label(out, exit->detour);
        emit_close(generator, iteration, is_async, false);
        emit_exit(generator, *exit, control->value);
    }
    VECTOR_FREE(&control->exits);
    bind_label(out, control->break_label);
    if (out->is_reachable)
        emit_close(generator, iteration, is_async, false);
    bind_label(out, done);
}

static void begin_protected(Generator *generator, Control *control)
{
    Emitter *out = &generator->out;
    push_control(generator, control, NULL);
    control->token = new_register(out);
    control->finalizer = new_label(out);
    hold_exits(generator, control);
}

// Ends the protected code, and starts what runs only for an exception.
static void begin_exceptional_entry(Generator *generator, Control *control)
{
    Emitter *out = &generator->out;
    pop_control(generator, control);
    if (out->is_reachable) {
        emit_load(out, control->token, value_from_int(TOKEN_NORMAL));
        emit_jump(out, control->finalizer);
    }
    bind_handler(out, control->start, next_instruction(out), control->value, false);
    emit_load(out, control->token, value_from_int(TOKEN_THROW));
}

static void end_finalizer(Generator *generator, Control *control)
{
    Emitter *out = &generator->out;
    Label onward = new_label(out);
    Label rethrow = new_label(out);
    VECTOR(Label) labels = {0};
    VECTOR_PUSH(&labels, onward);
    VECTOR_PUSH(&labels, rethrow);
    VECTOR_FOR_EACH (exit, &control->exits)
        VECTOR_PUSH(&labels, exit->detour);
    emit_jump_table(out, control->token, TOKEN_NORMAL, labels.items, (uint32_t)labels.count);
    VECTOR_FREE(&labels);

    bind_label(out, rethrow);
    EMIT(out, OP_RETHROW, control->value);
    VECTOR_FOR_EACH (exit, &control->exits) {
        bind_label(out, exit->detour);
        emit_exit(generator, *exit, control->value);
    }
    VECTOR_FREE(&control->exits);
    bind_label(out, onward);
}

static void generate_try_catch(Generator *generator, const Node *node)
{
    Emitter *out = &generator->out;
    Register exception = new_register(out);
    Label end = new_label(out);
    uint32_t start = next_instruction(out);
    generate_statement(generator, node->try_statement.block);
    emit_jump(out, end);

    bind_handler(out, start, next_instruction(out), exception, true);
    mark_block(out, next_token_offset(generator, node->try_statement.block->end), node->try_statement.handler->end);
    clear_completion(generator);
    OpenScope scope;
    enter_scope(generator, &scope, node->try_statement.catch_scope);
    if (node->try_statement.parameter)
        bind_element(generator, node->try_statement.parameter, (Binding){BIND_UNRECORDED}, exception);
    generate_statement(generator, node->try_statement.handler);
    leave_scope(generator, &scope);
    bind_label(out, end);
}

// A finally block that ends normally leaves the completion value as it found it.
static void generate_finally_block(Generator *generator, const Node *node)
{
    Emitter *out = &generator->out;
    const Node *before = node->try_statement.handler ? node->try_statement.handler : node->try_statement.block;
    mark_block(out, next_token_offset(generator, before->end), node->end);
    Register saved = generator->completion == NO_REGISTER ? NO_REGISTER : new_register(out);
    emit_move(out, saved, generator->completion);
    clear_completion(generator);
    generate_statement(generator, node->try_statement.finalizer);
    emit_move(out, generator->completion, saved);
}

void generate_try(Generator *generator, Node *node)
{
    clear_completion(generator);
    if (!node->try_statement.finalizer) {
        generate_try_catch(generator, node);
        return;
    }
    Control control;
    begin_protected(generator, &control);
    if (node->try_statement.handler)
        generate_try_catch(generator, node);
    else
        generate_statement(generator, node->try_statement.block);
    begin_exceptional_entry(generator, &control);
    bind_label(&generator->out, control.finalizer);
    generate_finally_block(generator, node);
    end_finalizer(generator, &control);
}

static bool has_resources(const Scope *scope)
{
    return scope && (scope->has_using || scope->has_await_using);
}

void begin_disposal(Generator *generator, Control *control, const Scope *scope)
{
    if (!has_resources(scope))
        return;
    generator->scope->resources = new_register(&generator->out);
    emit_runtime(&generator->out, generator->scope->resources, RUNTIME_NEW_RESOURCES, NULL, 0);
    begin_protected(generator, control);
}

// Disposing stops at each thing to await, and is told if that was rejected.
static void emit_async_disposal(Emitter *out, Register resources)
{
    Register awaited = new_register(out);
    Label done = new_label(out);
    Label again = new_label(out);
    Label top = bind_loop_label(out);
    EMIT_RUNTIME(out, awaited, RUNTIME_DISPOSE, resources);
    EMIT(out, OP_BRANCH_SPECIAL, awaited, VALUE_EMPTY, true, done);
    uint32_t start = next_instruction(out);
    EMIT(out, OP_AWAIT, awaited, awaited);
    emit_jump(out, again);
    bind_handler(out, start, next_instruction(out), awaited, false);
    EMIT_RUNTIME(out, awaited, RUNTIME_ADD_DISPOSAL_ERROR, resources, awaited);
    bind_label(out, again);
    EMIT(out, OP_LOOP, top);
    bind_label(out, done);
}

void end_disposal(Generator *generator, Control *control, const Scope *scope)
{
    if (!has_resources(scope))
        return;
    Emitter *out = &generator->out;
    Register resources = generator->scope->resources;
    begin_exceptional_entry(generator, control);
    EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_ADD_DISPOSAL_ERROR, resources, control->value);
    bind_label(out, control->finalizer);
    if (scope->has_await_using)
        emit_async_disposal(out, resources);
    else
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_DISPOSE, resources);
    end_finalizer(generator, control);
}

void emit_add_resource(Generator *generator, DeclarationKind kind, Register value)
{
    Emitter *out = &generator->out;
    Register is_async = emit_value(out, value_from_bool(kind == DECLARATION_AWAIT_USING));
    EMIT_RUNTIME(out, is_async, RUNTIME_ADD_RESOURCE, generator->scope->resources, value, is_async);
}
