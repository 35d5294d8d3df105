// yield, yield*, and the iterator protocol where it awaits. YIELD and AWAIT only suspend: the rest of
// the spec's steps are emitted here.
#include "runtime/bytecode/generator.h"
#include "runtime/interpreter/async/coroutine.h"

static void branch_on_mode(Emitter *out, Register mode, ResumeMode wanted, Label label)
{
    emit_jump_table(out, mode, (int32_t)wanted, &label, 1);
}

static void await_if_async(Generator *generator, Register value)
{
    if (generator->function->is_async)
        EMIT(&generator->out, OP_AWAIT, value, value);
}

void generate_yield(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Register sent = target.scratch;
    Register value =
        node->operand ? generate_value_or_into(generator, node->operand, sent) : emit_value(out, VALUE_UNDEFINED);
    out->position = node->start;
    if (generator->function->is_async) {
        EMIT(out, OP_AWAIT, sent, value);
        value = sent;
    }
    Register mode = new_register(out);
    mark_site(out, SITE_YIELD, value, node->start, node->start);
    EMIT(out, OP_YIELD, sent, mode, value, false);

    Label labels[] = {[RESUME_NEXT] = new_label(out), [RESUME_THROW] = new_label(out)};
    emit_jump_table(out, mode, RESUME_NEXT, labels, COUNT_OF(labels));
    await_if_async(generator, sent);
    emit_unwritten_return(generator, sent);
    bind_label(out, labels[RESUME_THROW]);
    EMIT(out, OP_THROW, sent);
    bind_label(out, labels[RESUME_NEXT]);
    mark_block(out, node->end, BLOCK_CONTINUES);
    emit_move(out, target.result, sent);
}

static void emit_open(Generator *generator, RuntimeId get_iterator, Register iteration, Register iterable)
{
    EMIT_RUNTIME(&generator->out, iteration, get_iterator, iterable);
    EMIT_RUNTIME(&generator->out, iteration + 1, RUNTIME_NEXT_METHOD, iteration);
}

void emit_async_iterator_open(Generator *generator, Register iteration, Register iterable)
{
    emit_open(generator, RUNTIME_GET_ASYNC_ITERATOR, iteration, iterable);
}

static void branch_if_done(Emitter *out, Register result, Label done)
{
    Register is_done = new_register(out);
    EMIT_RUNTIME(out, is_done, RUNTIME_RESULT_IS_DONE, result);
    EMIT(out, OP_BRANCH_SPECIAL, is_done, VALUE_TRUE, true, done);
    out->free_register = is_done;
}

void emit_async_iterator_step(Generator *generator, Register result, Register iteration, Label done)
{
    Emitter *out = &generator->out;
    Register step = new_register(out);
    EMIT_RUNTIME(out, step, RUNTIME_CALL_NEXT, iteration, iteration + 1);
    EMIT(out, OP_AWAIT, step, step);
    branch_if_done(out, step, done);
    EMIT_RUNTIME(out, result, RUNTIME_RESULT_VALUE, step);
    out->free_register = step;
}

// IteratorClose and AsyncIteratorClose.
void emit_iterator_return(Generator *generator, Register iterator, bool is_async, bool drops_errors)
{
    Emitter *out = &generator->out;
    Register result = new_register(out);
    Label end = new_label(out);
    uint32_t start = next_instruction(out);
    EMIT_RUNTIME(out, result, RUNTIME_CALL_RETURN, iterator);
    EMIT(out, OP_BRANCH_SPECIAL, result, VALUE_EMPTY, true, end);
    if (is_async)
        EMIT(out, OP_AWAIT, result, result);
    if (drops_errors)
        bind_handler(out, start, next_instruction(out), result, true);
    else
        EMIT_RUNTIME(out, result, RUNTIME_CHECK_RESULT, result);
    bind_label(out, end);
    out->free_register = result;
}

// The registers of one yield*.
typedef struct {
    Register iteration;
    Register mode;
    Register received;
    Register step;
} Delegation;

// ECMA-262 27.6.3.8 AsyncGeneratorYield: what `return` sent is awaited, and a rejection becomes a throw.
static void emit_async_delegated_yield(Generator *generator, const Node *node, Delegation state)
{
    Emitter *out = &generator->out;
    Label is_return = new_label(out);
    Label end = new_label(out);
    EMIT_RUNTIME(out, state.step, RUNTIME_RESULT_VALUE, state.step);
    mark_site(out, SITE_YIELD, state.step, node->start, node->start);
    EMIT(out, OP_YIELD, state.received, state.mode, state.step, false);
    branch_on_mode(out, state.mode, RESUME_RETURN, is_return);
    emit_jump(out, end);
    bind_label(out, is_return);
    uint32_t start = next_instruction(out);
    EMIT(out, OP_AWAIT, state.received, state.received);
    emit_jump(out, end);
    bind_handler(out, start, next_instruction(out), state.received, false);
    emit_load(out, state.mode, value_from_int(RESUME_THROW));
    bind_label(out, end);
}

// The inner result object is passed on unread, so the site may look only at a plain value.
static void emit_delegated_yield(Emitter *out, const Node *node, Delegation state)
{
    Label yield = new_label(out);
    EMIT_RUNTIME(out, state.received, RUNTIME_PEEK_RESULT_VALUE, state.step);
    EMIT(out, OP_BRANCH_SPECIAL, state.received, VALUE_EMPTY, true, yield);
    mark_site(out, SITE_YIELD, state.received, node->start, node->start);
    bind_label(out, yield);
    EMIT(out, OP_YIELD, state.received, state.mode, state.step, true);
}

// The inner iterator has no `throw` or `return` method to pass the request to.
static void emit_missing_method(Generator *generator, Delegation state)
{
    Emitter *out = &generator->out;
    Label is_return = new_label(out);
    branch_on_mode(out, state.mode, RESUME_RETURN, is_return);
    emit_iterator_return(generator, state.iteration, generator->function->is_async, false);
    emit_throw_error(out, INTRINSIC_TYPE_ERROR_PROTOTYPE, "The iterator does not provide a 'throw' method");
    bind_label(out, is_return);
    await_if_async(generator, state.received);
    emit_unwritten_return(generator, state.received);
}

// ECMA-262 15.5.5.
void generate_yield_star(Generator *generator, Node *node, Register result)
{
    Emitter *out = &generator->out;
    bool is_async = generator->function->is_async;
    Register iterable = generate_value(generator, node->operand);
    Delegation state = {.iteration = new_registers(out, 2)};
    out->position = node->start;
    if (is_async)
        mark_quoted(out, node->operand->start, node->operand->end);
    emit_open(generator, is_async ? RUNTIME_GET_ASYNC_ITERATOR : RUNTIME_GET_ITERATOR, state.iteration, iterable);
    state.mode = emit_value(out, value_from_int(RESUME_NEXT));
    state.received = emit_value(out, VALUE_UNDEFINED);
    state.step = new_register(out);

    Label is_missing = new_label(out);
    Label done = new_label(out);
    Label top = bind_loop_label(out);
    EMIT_RUNTIME(out, state.step, RUNTIME_DELEGATE, state.iteration, state.iteration + 1, state.mode, state.received);
    EMIT(out, OP_BRANCH_SPECIAL, state.step, VALUE_EMPTY, true, is_missing);
    await_if_async(generator, state.step);
    branch_if_done(out, state.step, done);
    if (is_async)
        emit_async_delegated_yield(generator, node, state);
    else
        emit_delegated_yield(out, node, state);
    EMIT(out, OP_LOOP, top);
    bind_label(out, is_missing);
    emit_missing_method(generator, state);

    Label goes_on = new_label(out);
    bind_label(out, done);
    EMIT_RUNTIME(out, state.step, RUNTIME_RESULT_VALUE, state.step);
    emit_jump_table(out, state.mode, RESUME_NEXT, (Label[]){[RESUME_NEXT] = goes_on, [RESUME_THROW] = goes_on}, 2);
    emit_unwritten_return(generator, state.step);
    bind_label(out, goes_on);
    mark_block(out, node->end, BLOCK_CONTINUES);
    emit_move(out, result, state.step);
}
