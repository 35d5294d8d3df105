// Scopes, and the reading and writing of names.
#include "runtime/bytecode/generator.h"

ContextLayout *layout_for_scope(Vm *vm, Script *script, Scope *scope)
{
    ContextLayout *layout = context_layout_new(vm, script, scope, scope->slot_count);
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage != STORAGE_CONTEXT)
            continue;
        bool is_empty = variable->starts_empty || variable_is_lexical(variable) || variable->kind == VARIABLE_THIS;
        layout->initial[variable->slot] = is_empty ? VALUE_EMPTY : VALUE_UNDEFINED;
    }
    return layout;
}

static Register context_of(const OpenScope *open)
{
    return open ? open->context : REGISTER_CONTEXT;
}

Register current_context(const Generator *generator)
{
    return context_of(generator->scope);
}

void place_variable(Generator *generator, Variable *variable, Register home)
{
    variable->register_index = (int32_t)home;
    generator->out.owners.items[home] = variable;
}

// A module's context is made when it is linked, and is the one that its code closes over.
static bool makes_context(const Scope *scope)
{
    return scope_has_context(scope) && scope->kind != SCOPE_MODULE;
}

void renew_scope(Generator *generator, const OpenScope *open)
{
    Emitter *out = &generator->out;
    Scope *scope = open->scope;
    if (!scope)
        return;
    if (makes_context(scope)) {
        Value layout = value_from_cell(layout_for_scope(generator->vm, out->code->script, scope));
        EMIT(out, OP_NEW_CONTEXT, open->context, context_of(open->outer), add_constant(out, layout));
    }
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage != STORAGE_REGISTER || variable->kind == VARIABLE_THIS)
            continue;
        // A case may jump over a declaration, and the debugger must not find an old value there.
        Register home = (Register)variable->register_index;
        if (variable->starts_empty || scope->kind == SCOPE_SWITCH)
            emit_load(out, home, VALUE_EMPTY);
        else if (variable->kind == VARIABLE_VAR && home >= out->code->variables_end)
            emit_load(out, home, VALUE_UNDEFINED);
    }
}

void open_scope(Generator *generator, OpenScope *open, Scope *scope)
{
    Emitter *out = &generator->out;
    *open = (OpenScope){generator->scope, scope, current_context(generator), NO_REGISTER, out->free_register};
    if (!scope)
        return;
    if (makes_context(scope))
        open->context = new_register(out);
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        bool is_placed = variable->register_index > 0 || variable->kind == VARIABLE_THIS;
        if (variable->storage == STORAGE_REGISTER && !is_placed)
            place_variable(generator, variable, new_register(out));
    }
    renew_scope(generator, open);
    generator->scope = open;
    open->range = out->tables.scopes.count;
    VECTOR_PUSH(&out->tables.scopes, ((ScopeRange){next_instruction(out), 0, scope, open->context}));
}

void hoist_functions(Generator *generator, const Scope *scope)
{
    Emitter *out = &generator->out;
    if (!scope || scope->kind == SCOPE_MODULE)
        return;
    for (const Node *node = scope->hoisted_functions; node; node = node->function.next_hoisted) {
        Register first_free = out->free_register;
        const Variable *variable = node->function.binding->reference.variable;
        bool is_direct = variable->storage == STORAGE_REGISTER;
        Register closure = is_direct ? (Register)variable->register_index : new_register(out);
        emit_closure(generator, node->function.record, closure);
        write_variable(generator, variable, closure);
        out->free_register = first_free;
    }
}

void enter_scope(Generator *generator, OpenScope *open, Scope *scope)
{
    open_scope(generator, open, scope);
    hoist_functions(generator, scope);
}

void leave_scope(Generator *generator, OpenScope *open)
{
    Emitter *out = &generator->out;
    out->free_register = open->first_free;
    generator->scope = open->outer;
    if (open->scope)
        out->tables.scopes.items[open->range].end = next_instruction(out);
}

typedef struct {
    Register context;
    uint32_t depth;
} ContextPath;

static ContextPath path_to(const Generator *generator, const Scope *scope)
{
    if (scope->function != generator->function)
        return (ContextPath){REGISTER_CONTEXT, scope_context_distance(generator->tree->scope->outer, scope)};
    const OpenScope *open = generator->scope;
    while (open->scope != scope)
        open = open->outer;
    return (ContextPath){open->context, 0};
}

static Register spare_or_new(Generator *generator, Register spare)
{
    return spare == NO_REGISTER ? new_register(&generator->out) : spare;
}

Register read_variable(Generator *generator, const Variable *variable, Register spare)
{
    Emitter *out = &generator->out;
    if (variable->storage == STORAGE_REGISTER)
        return (Register)variable->register_index;

    Register result = spare_or_new(generator, spare);
    ContextPath path = path_to(generator, variable->scope);
    if (variable->kind != VARIABLE_IMPORT) {
        EMIT(out, OP_GET_CONTEXT, result, path.context, path.depth, variable->slot);
        return result;
    }
    Register binding = new_register(out);
    EMIT(out, OP_GET_CONTEXT, binding, path.context, path.depth, variable->slot);
    EMIT(out, OP_GET_IMPORT, result, binding, name_constant(out, variable->name));
    out->free_register = binding;
    return result;
}

void write_variable(Generator *generator, const Variable *variable, Register value)
{
    Emitter *out = &generator->out;
    if (variable->storage == STORAGE_REGISTER) {
        emit_move(out, (Register)variable->register_index, value);
    } else if (variable->storage == STORAGE_CONTEXT) {
        ContextPath path = path_to(generator, variable->scope);
        EMIT(out, OP_SET_CONTEXT, path.context, path.depth, variable->slot, value);
    } else if (variable->storage == STORAGE_CALLER) {
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_SET_CALLER_VAR, emit_name(out, variable->name), value);
    } else if (variable_is_lexical(variable)) {
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_INITIALIZE_GLOBAL, emit_name(out, variable->name), value);
    } else {
        EMIT(out, OP_SET_GLOBAL, name_constant(out, variable->name), value);
    }
}

Register resolve_name(Generator *generator, const Node *name)
{
    Emitter *out = &generator->out;
    out->position = name->start;
    Register holder = emit_name(out, name->reference.name);
    EMIT_RUNTIME(out, holder, RUNTIME_RESOLVE_NAME, current_context(generator), holder);
    return holder;
}

void read_resolved(Generator *generator, const Node *name, Register holder, Register result, bool may_be_missing)
{
    Emitter *out = &generator->out;
    Register key = emit_name(out, name->reference.name);
    Register is_strict = emit_value(out, value_from_bool(out->is_strict));
    EMIT_RUNTIME(out, result, may_be_missing ? RUNTIME_PEEK_RESOLVED : RUNTIME_GET_RESOLVED, holder, key, is_strict);
    out->free_register = key;
}

Register read_reference(Generator *generator, const Node *name, Register spare, bool may_be_missing)
{
    Emitter *out = &generator->out;
    const Reference *reference = &name->reference;
    out->position = name->start;
    if (reference->kind == REFERENCE_VARIABLE) {
        Register value = read_variable(generator, reference->variable, spare);
        bool is_bound_this = name->kind == NODE_THIS && name->start >= generator->this_bound_at;
        if (reference->needs_tdz_check && reference->variable->storage == STORAGE_REGISTER && !is_bound_this)
            EMIT(out, OP_CHECK_INITIALIZED, value, name_constant(out, reference->name));
        return value;
    }

    Register result = spare_or_new(generator, spare);
    Register first_free = out->free_register;
    if (reference->kind == REFERENCE_DYNAMIC)
        read_resolved(generator, name, resolve_name(generator, name), result, may_be_missing);
    else if (constant_value(name) != VALUE_EMPTY)
        emit_load(out, result, constant_value(name));
    else
        EMIT(out, OP_GET_GLOBAL, result, name_constant(out, reference->name), may_be_missing);
    out->free_register = first_free;
    return result;
}

static void assign_variable(Generator *generator, const Node *name, Register value)
{
    Emitter *out = &generator->out;
    const Variable *variable = name->reference.variable;
    if (name->reference.needs_tdz_check && variable->kind != VARIABLE_IMPORT) {
        uint32_t position = out->position;
        read_reference(generator, name, NO_REGISTER, false);
        out->position = position;
    }
    bool is_own_name = variable->kind == VARIABLE_FUNCTION_NAME;
    if (variable_is_constant(variable) || (is_own_name && out->is_strict))
        emit_throw_error(out, INTRINSIC_TYPE_ERROR_PROTOTYPE, "Assignment to constant variable.");
    else if (!is_own_name)
        write_variable(generator, variable, value);
}

void assign_name(Generator *generator, const Node *name, Register holder, Register value)
{
    Emitter *out = &generator->out;
    const Reference *reference = &name->reference;
    if (reference->kind == REFERENCE_VARIABLE) {
        assign_variable(generator, name, value);
    } else if (holder == NO_REGISTER) {
        EMIT(out, OP_SET_GLOBAL, name_constant(out, reference->name), value);
    } else {
        Register key = emit_name(out, reference->name);
        Register is_strict = emit_value(out, value_from_bool(out->is_strict));
        EMIT_RUNTIME(out, key, RUNTIME_SET_RESOLVED, holder, key, is_strict, value);
    }
}

void initialize_name(Generator *generator, const Node *name, Register value)
{
    write_variable(generator, name->reference.variable, value);
}

void bind_this(Generator *generator, const Node *this_node, Register value)
{
    Emitter *out = &generator->out;
    const Variable *variable = this_node->reference.variable;
    if (this_node->reference.kind != REFERENCE_VARIABLE) {
        emit_throw_error(out, INTRINSIC_SYNTAX_ERROR_PROTOTYPE, "'super' keyword unexpected here");
        return;
    }
    if (variable->storage == STORAGE_CONTEXT) {
        ContextPath path = path_to(generator, variable->scope);
        Register depth = emit_value(out, value_from_int((int32_t)path.depth));
        Register slot = emit_value(out, value_from_int((int32_t)variable->slot));
        EMIT_RUNTIME(out, depth, RUNTIME_BIND_THIS, path.context, depth, slot, value);
    } else {
        Label is_first = new_label(out);
        EMIT(out, OP_BRANCH_SPECIAL, REGISTER_THIS, VALUE_EMPTY, true, is_first);
        emit_throw_error(out, INTRINSIC_REFERENCE_ERROR_PROTOTYPE, SUPER_CALLED_TWICE);
        bind_label(out, is_first);
    }
    // Stack traces and the debugger read the frame's own, even when closures have another.
    if (variable->scope->function == generator->function) {
        emit_move(out, REGISTER_THIS, value);
        emit_this_site(generator, REGISTER_THIS);
    }
}

// ECMA-262 B.3.2: a function in a block is also a var from where its declaration stands.
void copy_block_function(Generator *generator, const Node *declaration)
{
    Emitter *out = &generator->out;
    const Variable *var = declaration->function.annex_b_variable;
    if (!var)
        return;
    Register closure = read_variable(generator, declaration->function.binding->reference.variable, NO_REGISTER);
    if (var->storage == STORAGE_GLOBAL)
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_SET_GLOBAL_VAR, emit_name(out, var->name), closure);
    else
        write_variable(generator, var, closure);
}
