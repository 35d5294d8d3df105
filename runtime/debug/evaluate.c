#include "runtime/include/evaluate.h"

#include "runtime/base/clock.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/bytecode/compile.h"
#include "runtime/debug/side_effects.h"
#include "runtime/debug/ticker.h"
#include "runtime/include/inspect.h"
#include "runtime/include/type_profile.h"
#include "runtime/object/array.h"
#include "runtime/object/error.h"
#include "runtime/syntax/parser.h"

typedef struct {
    Vm *vm;
    Ticker ticker;
    int64_t deadline;
    const Stop *stop; // That the evaluation runs in, or NULL.
} Timeout;

static void request_interrupt(void *timeout)
{
    vm_request_interrupt(((Timeout *)timeout)->vm);
}

// While the evaluation is itself stopped, other code may be running, which is not to be ended.
static void terminate_if_late(Vm *vm, void *data)
{
    const Timeout *timeout = data;
    if (clock_microseconds(CLOCK_MONOTONIC) >= timeout->deadline && debug_state(vm)->stop == timeout->stop)
        vm_terminate(vm);
}

static Value run_with_timeout(Vm *vm, double milliseconds, Value (*body)(Vm *, void *), void *context)
{
    enum { A_DAY_IN_MILLISECONDS = 86400000 };
    if (!(milliseconds > 0))
        return body(vm, context);
    int64_t microseconds = (int64_t)(MINIMUM(milliseconds, A_DAY_IN_MILLISECONDS) * 1000) + 1;
    Timeout timeout = {vm,
                       {microseconds, request_interrupt, &timeout},
                       clock_microseconds(CLOCK_MONOTONIC) + microseconds,
                       debug_state(vm)->stop};
    if (!ticker_start(&timeout.ticker))
        return throw_range_error(vm, "Cannot start a thread for the timeout");
    vm_add_interrupt_handler(vm, terminate_if_late, &timeout);
    Value result = body(vm, context);
    vm_remove_interrupt_handler(vm, terminate_if_late, &timeout);
    ticker_stop(&timeout.ticker);
    return result;
}

// Lends the global object those of `helpers` that it lacks, and returns their keys.
static ValueList lend_helpers(Vm *vm, Value helpers)
{
    ValueList lent = {0};
    const Object *object = value_as_object(helpers);
    for (uint32_t slot = 0; object && slot < shape_slot_count(object->shape); slot++) {
        PropertyKey key = shape_key_at(object->shape, slot);
        if (shape_find(vm->realm->global->shape, key) >= 0)
            continue;
        object_put(vm, vm->realm->global, key, object->slots[slot], ATTRIBUTES_BUILTIN);
        value_list_push(vm, &lent, key.bits);
    }
    return lent;
}

// One that the code has replaced is now its own.
static void take_back_helpers(Vm *vm, Value helpers, ValueList lent)
{
    for (uint32_t index = 0; index < lent.count; index++) {
        PropertyKey key = value_as_key(lent.items[index]);
        if (object_peek_own(vm->realm->global, key) == object_peek_own(value_as_object(helpers), key))
            ordinary_try_delete(vm, vm->realm->global, key);
    }
}

static void count_rules(DebugState *state, const EvaluationRules *rules, int change)
{
    state->muted_stops += change * (rules->never_stops || rules->forbids_side_effects);
    state->muted_exceptions += change * rules->ignores_exceptions;
    state->muted_scripts += change * rules->forbids_side_effects;
    state->guarded_evaluations += change * rules->forbids_side_effects;
}

CodePlace evaluation_last_throw(Vm *vm)
{
    return place_of_location(vm, vm->exception_location);
}

static Outcome catch_outcome(Vm *vm, Value result, bool found_side_effect)
{
    if (!value_is_exception(result) && !vm_is_terminating(vm))
        return (Outcome){OUTCOME_RETURNED, result};
    Outcome outcome = {vm_is_terminating(vm) ? OUTCOME_TERMINATED : OUTCOME_THREW,
                       .thrown_at = evaluation_last_throw(vm)};
    outcome.value = vm_take_exception(vm);
    if (!found_side_effect)
        return outcome;
    String *message = string_from_ascii(vm, "Possible side-effect in debug-evaluate");
    return (Outcome){OUTCOME_THREW, value_from_cell(error_new(vm, INTRINSIC_EVAL_ERROR_PROTOTYPE, message))};
}

Outcome evaluation_run(Vm *vm, const EvaluationRules *rules, Value (*body)(Vm *vm, void *context), void *context)
{
    DebugState *state = debug_state(vm);
    Realm *outer_realm = vm->realm;
    Value outer_async_context = vm->async_context;
    bool outer_forbids = state->forbids_side_effects;
    LastMatch outer_match = regexp_state(vm)->last;
    vm->realm = vm->first_realm;
    ValueList lent = lend_helpers(vm, rules->helpers);
    count_rules(state, rules, 1);
    side_effects_forbid(vm, rules->forbids_side_effects);

    Value result = run_with_timeout(vm, rules->timeout_milliseconds, body, context);

    bool found_side_effect = state->found_side_effect;
    count_rules(state, rules, -1);
    side_effects_restore(vm, outer_forbids);
    Outcome outcome = catch_outcome(vm, result, found_side_effect);
    take_back_helpers(vm, rules->helpers, lent);
    if (rules->forbids_side_effects)
        regexp_state(vm)->last = outer_match;
    vm->realm = outer_realm;
    vm->async_context = outer_async_context;
    return outcome;
}

// What a client types comes and goes like an eval, so that a long session does not fill the heap.
static Value compile_typed(Vm *vm, Text source, bool allows_await)
{
    CompileOptions options = {.origin = SCRIPT_FROM_EVAL, .allow_top_level_await = allows_await};
    Value function = TRY(compile_script(vm, string_new(vm, source), vm->empty_string, &options));
    type_profile_note_client_script(vm, function);
    return function;
}

Value evaluate_source(Vm *vm, Text source)
{
    Value function = TRY(compile_typed(vm, source, false));
    return vm_call(vm, function, vm->realm->global_this, NO_ARGUMENTS);
}

// Makes way for the script's let, const and class, where an earlier line of a console has declared them.
static void forget_console_names(Vm *vm, const Scope *scope)
{
    HashMap *names = &debug_state(vm)->console_names;
    Object *lexicals = vm->realm->global_lexicals;
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        PropertyKey key = key_from_text(vm, variable->name->text);
        if (!variable_is_lexical(variable))
            continue;
        if (shape_find(lexicals->shape, key) < 0) {
            hash_map_insert(names, key.bits);
        } else if (hash_map_find(names, key.bits)) {
            object_put(vm, lexicals, key, VALUE_UNDEFINED, ATTRIBUTES_DEFAULT);
            ordinary_try_delete(vm, lexicals, key);
        }
    }
}

Value evaluate_console_source(Vm *vm, Text source, bool *is_pending)
{
    Value function = TRY(compile_typed(vm, source, true));
    const Code *code = value_as_function(function)->code;
    if (!debug_state(vm)->forbids_side_effects)
        forget_console_names(vm, code->record->scope);
    *is_pending = code->is_async;
    return vm_call(vm, function, vm->realm->global_this, NO_ARGUMENTS);
}

Value evaluate_call(Vm *vm, Value function, Value receiver, Value argument_array)
{
    const Array *array = value_as_array(argument_array);
    if (array->length > MAX_ARGUMENTS)
        return throw_stack_overflow(vm);
    return vm_call(vm, function, receiver, array->length, array->object.elements);
}

Value evaluate_compile(Vm *vm, Text source, Text url, bool persistent)
{
    DebugState *state = debug_state(vm);
    CompileOptions options = {.origin = persistent ? SCRIPT_FROM_HOST : SCRIPT_FROM_EVAL};
    state->muted_scripts += !persistent;
    Value function = compile_script(vm, string_new(vm, source), string_new(vm, url), &options);
    state->muted_scripts -= !persistent;
    if (!value_is_exception(function))
        type_profile_note_client_script(vm, function);
    return function;
}
