// Evaluates in a stopped frame, as a direct eval there would.
//
// An eval can reach only variables in contexts. So those in registers are copied into one more
// context, inside the frame's own, and copied back afterwards.
#include "runtime/bytecode/eval.h"
#include "runtime/debug/scopes.h"
#include "runtime/include/evaluate.h"
#include "runtime/object/arguments.h"

// The scope of that context. It is a cell, because the eval's script needs it for as long as it lives.
typedef struct {
    Record record;
    Scope scope;
    Name this_name;
    Name arguments_name;
    Variable variables[];
} Overlay;

enum { EXTRA_VARIABLES = 3 }; // `this`, `arguments` and the holder of the eval's own vars.

typedef struct {
    Overlay *overlay;
    ValueList values;
    Value **registers; // Where each variable came from, or NULL.
} Copy;

static Variable *add_variable(Vm *vm, Copy *copy, Name *name, VariableKind kind, Value value)
{
    Scope *scope = &copy->overlay->scope;
    Variable *variable = &copy->overlay->variables[scope->slot_count];
    *variable = (Variable){.name = name,
                           .scope = scope,
                           .next = scope->variables,
                           .slot = scope->slot_count++,
                           .initialized_at = UINT32_MAX,
                           .kind = kind,
                           .storage = STORAGE_CONTEXT};
    scope->variables = variable;
    scope->variable_count++;
    value_list_push(vm, &copy->values, value);
    return variable;
}

static uint32_t count_variables(Frame *frame)
{
    uint32_t count = EXTRA_VARIABLES;
    ScopeWalk walk = scope_walk_frame(frame);
    for (OpenScope open; scope_walk_next(&walk, &open) && open.frame;)
        count += open.scope->variable_count;
    return count;
}

static bool is_shadowed(const Scope *innermost, const Variable *variable)
{
    const Scope *scope = innermost;
    while (scope != variable->scope && !scope_find(scope, variable->name->text, variable->name->hash))
        scope = scope->outer;
    return scope != variable->scope;
}

static void copy_registers(Vm *vm, Copy *copy, Frame *frame)
{
    ScopeWalk walk = scope_walk_frame(frame);
    const Scope *innermost = walk.next;
    copy->overlay->scope.outer = walk.next;
    for (OpenScope open; scope_walk_next(&walk, &open) && open.frame;) {
        // The eval's scopes must match the contexts that there are.
        if (scope_has_context(open.scope) && !open.context)
            copy->overlay->scope.outer = open.scope->outer;
        for (const Variable *variable = open.scope->variables; variable; variable = variable->next) {
            if (variable->storage != STORAGE_REGISTER || variable->kind == VARIABLE_THIS ||
                variable->kind == VARIABLE_HIDDEN || is_shadowed(innermost, variable))
                continue;
            Context *owner = NULL;
            Value *slot = open_scope_slot(&open, variable, &owner);
            copy->registers[add_variable(vm, copy, variable->name, variable->kind, slot ? *slot : VALUE_EMPTY)->slot] =
                slot;
        }
    }
}

static Name *spell(Name *name, const char *ascii)
{
    *name = (Name){text_from_ascii(ascii), .hash = text_hash(text_from_ascii(ascii))};
    return name;
}

// Arguments past the parameters are not kept by a function that does not ask for them.
static void add_implicit_variables(Vm *vm, Copy *copy, Frame *frame)
{
    Overlay *overlay = copy->overlay;
    const Code *code = frame->code;
    const Name *arguments = spell(&overlay->arguments_name, "arguments");
    add_variable(vm, copy, spell(&overlay->this_name, "this"), VARIABLE_THIS, frame_receiver(vm, frame));
    if (code->record->kind >= FUNCTION_COMMONJS && !code->is_arrow && frame->count <= code->parameter_count &&
        !scope_find(code->record->scope, arguments->text, arguments->hash)) {
        Object *object = arguments_new(vm, NULL, frame->count, frame->arguments);
        add_variable(vm, copy, &overlay->arguments_name, VARIABLE_ARGUMENTS, value_from_cell(object));
    }
    overlay->scope.object = add_variable(vm, copy, &overlay->this_name, VARIABLE_HIDDEN, VALUE_UNDEFINED);
}

Value evaluate_on_frame(Vm *vm, Frame *frame, Text source)
{
    static const CellHooks no_hooks = {0};
    vm->realm = frame->code->realm; // evaluation_run puts the other back.
    uint32_t capacity = count_variables(frame);
    Overlay *overlay = record_new(vm, &no_hooks, sizeof(Overlay) + capacity * sizeof(Variable));
    Copy copy = {overlay, .registers = bytes_new(vm, capacity * sizeof(Value *))};
    Scope *scope = &overlay->scope;
    *scope = (Scope){.function = frame->code->record, .kind = SCOPE_BODY, .is_strict = frame->code->is_strict};
    copy_registers(vm, &copy, frame);
    add_implicit_variables(vm, &copy, frame);
    scope->depth = scope->outer ? scope->outer->depth + 1 : 0;

    ContextLayout *layout = context_layout_new(vm, frame->code->script, scope, scope->slot_count);
    Context *context = context_new(vm, scope_walk_frame(frame).context, layout);
    memcpy(context->slots, copy.values.items, scope->slot_count * sizeof(Value));
    heap_tenure(vm_heap(vm), context); // It stands for the frame, so storing into it is a side effect.
    cell_barrier(vm, context);

    Value function = TRY(compile_eval(vm, string_new(vm, source), frame->code->script, scope, context));
    code_add_constant(vm, value_as_function(function)->code, value_from_cell(overlay));
    Value result = vm_call(vm, function, frame_receiver(vm, frame), NO_ARGUMENTS);
    for (uint32_t slot = 0; slot < scope->slot_count; slot++) {
        if (copy.registers[slot] && context->slots[slot] != copy.values.items[slot])
            *copy.registers[slot] = context->slots[slot];
    }
    return result;
}
