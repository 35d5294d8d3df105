#include "runtime/syntax/scope.h"

enum { LONGEST_LINEAR_SEARCH = 8 };

static bool is_named(const Variable *variable, Text name, uint32_t hash)
{
    return variable->name->hash == hash && text_equals(variable->name->text, name) && variable->kind != VARIABLE_HIDDEN;
}

Variable *scope_find(const Scope *scope, Text name, uint32_t hash)
{
    if (!scope->index) {
        Variable *variable = scope->variables;
        while (variable && !is_named(variable, name, hash))
            variable = variable->next;
        return variable;
    }
    uint32_t mask = scope->index_capacity - 1;
    uint32_t at = hash & mask;
    while (scope->index[at] && !is_named(scope->index[at], name, hash))
        at = (at + 1) & mask;
    return scope->index[at];
}

void scope_build_index(Scope *scope, Arena *arena)
{
    if (scope->variable_count <= LONGEST_LINEAR_SEARCH)
        return;
    uint32_t capacity = 2 * LONGEST_LINEAR_SEARCH;
    while (capacity < scope->variable_count + scope->variable_count / 2)
        capacity *= 2;
    scope->index = ARENA_NEW_ARRAY(arena, Variable *, capacity);
    scope->index_capacity = capacity;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->kind == VARIABLE_HIDDEN)
            continue;
        uint32_t at = variable->name->hash & (capacity - 1);
        while (scope->index[at])
            at = (at + 1) & (capacity - 1);
        scope->index[at] = variable;
    }
}

static bool takes_vars(const Scope *scope)
{
    return scope->kind == SCOPE_EVAL ? scope->is_strict : scope->kind <= SCOPE_BODY;
}

Scope *scope_of_vars(Scope *scope)
{
    while (scope && !takes_vars(scope))
        scope = scope->outer;
    return scope;
}

bool scope_has_receiver(const Scope *scope)
{
    if (scope->kind == SCOPE_FUNCTION)
        return scope->function->kind != FUNCTION_ARROW;
    return scope->kind == SCOPE_EVAL ? !scope->outer : scope->kind < SCOPE_EVAL;
}

FunctionRecord *scope_receiver_function(const Scope *scope)
{
    while (scope && !scope_has_receiver(scope))
        scope = scope->outer;
    return scope ? scope->function : NULL;
}

uint32_t scope_context_distance(const Scope *from, const Scope *to)
{
    uint32_t distance = 0;
    for (; from != to; from = from->outer)
        distance += scope_has_context(from);
    return distance;
}
