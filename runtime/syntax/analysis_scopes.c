// analysis_scopes.c: making, entering and leaving scopes, and adding variables to them.
#include "runtime/syntax/analysis.h"

void analysis_fail(Analyzer *analyzer, uint32_t position, const char *message, const Name *name)
{
    uint32_t end = MINIMUM(position + name->text.length, analyzer->syntax->source.length);
    parse_error_report(analyzer->error, position, end, message, name->text);
}

void analysis_fail_redeclared(Analyzer *analyzer, const Variable *existing, uint32_t position)
{
    // Hoisting declares out of order, but it is the later one in the text that is wrong.
    if (existing->scope->function->syntax == analyzer->syntax)
        position = MAXIMUM(position, existing->position);
    analysis_fail(analyzer, position, "Identifier '%' has already been declared", existing->name);
}

bool analysis_has_stack(Analyzer *analyzer, const Node *node)
{
    if (LIKELY(!stack_is_exhausted(analyzer->stack_limit)))
        return true;
    parse_error_report_overflow(analyzer->error, node->start);
    return false;
}

Scope *analysis_open_scope(Analyzer *analyzer, ScopeKind kind, uint32_t start, uint32_t end)
{
    Scope *outer = analyzer->scope;
    FunctionRecord *function = analyzer->function->tree->record;
    Scope *scope = ARENA_NEW(analyzer->arena, Scope);
    scope->outer = outer;
    scope->function = function;
    scope->kind = kind;
    scope->start = start;
    scope->end = end;
    scope->depth = outer ? outer->depth + 1 : 0;
    scope->is_strict = function->is_strict || kind == SCOPE_CLASS || kind == SCOPE_CLASS_BODY;
    analyzer->hoisted_end = &scope->hoisted_functions;
    return analyzer->scope = scope;
}

void analysis_enter_scope(Analyzer *analyzer, Scope *scope)
{
    if (!scope)
        return;
    analyzer->scope = scope;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->kind != VARIABLE_HIDDEN) {
            variable->shadowed = variable->name->visible;
            variable->name->visible = variable;
        }
    }
}

void analysis_leave_scope(Analyzer *analyzer, Scope *scope)
{
    if (!scope)
        return;
    analyzer->scope = scope->outer;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->kind != VARIABLE_HIDDEN)
            variable->name->visible = variable->shadowed;
    }
}

static void assume_any_use(Variable *variable)
{
    variable->is_used = true;
    variable->is_assigned |= variable_is_named_in_source(variable) && !variable_is_constant(variable);
    variable->starts_empty = variable->initialized_at > 0;
}

void analysis_close_scope(Analyzer *analyzer, Scope *scope)
{
    analysis_leave_scope(analyzer, scope);
    if (!scope || analyzer->is_summary)
        return;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (scope->is_seen_by_eval)
            assume_any_use(variable);
        bool is_shared = scope->is_seen_by_eval || scope->kind == SCOPE_MODULE;
        if (is_shared && variable->storage == STORAGE_REGISTER)
            variable->storage = STORAGE_CONTEXT;
        if (variable->storage == STORAGE_CONTEXT)
            variable->slot = scope->slot_count++;
    }
    scope_build_index(scope, analyzer->arena);
}

Variable *analysis_add_variable(Analyzer *analyzer, Scope *scope, Name *name, VariableKind kind, uint32_t position)
{
    Variable *variable = ARENA_NEW(analyzer->arena, Variable);
    variable->name = name;
    variable->scope = scope;
    variable->kind = kind;
    variable->position = position;
    variable->parameter_index = -1;
    if (scope->last_variable)
        scope->last_variable->next = variable;
    else
        scope->variables = variable;
    scope->last_variable = variable;
    scope->variable_count++;
    if (kind == VARIABLE_HIDDEN)
        return variable;

    Variable **link = &name->visible;
    while (*link && (*link)->scope->depth > scope->depth)
        link = &(*link)->shadowed;
    variable->shadowed = *link;
    return *link = variable;
}

Variable *analysis_add_hidden(Analyzer *analyzer, uint32_t position)
{
    Variable *variable =
        analysis_add_variable(analyzer, analyzer->scope, analyzer->names->hidden, VARIABLE_HIDDEN, position);
    variable->storage = STORAGE_CONTEXT;
    variable->is_used = true;
    return variable;
}
