// analysis_names.c: what one use of a name means, and what it tells about the variable.
#include "runtime/syntax/analysis.h"

// One use of a name. For a function without a tree, `user` is that function, and one use stands for all.
typedef struct {
    Name *name;
    const FunctionRecord *user;
    uint32_t position;
    Use use;
    bool is_contained; // See analysis_resolve_contained.
} NameUse;

static bool is_private(const Name *name)
{
    return text_at(name->text, 0) == '#';
}

// Neither `with` nor an eval's var can hide `this` and its like, or a private name.
static bool can_be_hidden(const Analyzer *analyzer, const Name *name)
{
    return name->is_implicit ? name == analyzer->names->arguments : !is_private(name);
}

// Where a tree keeps the implicit variable of this name, or NULL if its kind of function has none.
static Variable **implicit_field(const Analyzer *analyzer, FunctionTree *tree, const Name *name, VariableKind *kind)
{
    const KnownNames *names = analyzer->names;
    const FunctionRecord *record = tree->record;
    bool is_function = record->kind >= FUNCTION_COMMONJS;
    if (name == names->this_value) {
        *kind = VARIABLE_THIS;
        return &tree->this_variable;
    }
    if (name == names->arguments) {
        *kind = VARIABLE_ARGUMENTS;
        return is_function && !function_is_initializer(record) ? &tree->arguments_variable : NULL;
    }
    if (name == names->new_target) {
        *kind = VARIABLE_NEW_TARGET;
        return is_function ? &tree->new_target_variable : NULL;
    }
    if (name == names->home_object) {
        *kind = VARIABLE_HOME_OBJECT;
        return function_has_home_object(record) ? &tree->home_object_variable : NULL;
    }
    *kind = VARIABLE_ACTIVE_FUNCTION;
    return record->kind == FUNCTION_DERIVED_CONSTRUCTOR ? &tree->active_function_variable : NULL;
}

Variable *analysis_implicit_variable(Analyzer *analyzer, Name *name)
{
    FunctionAnalysis *receiver = analyzer->function->receiver;
    if (!receiver)
        return NULL;
    FunctionTree *tree = receiver->tree;
    VariableKind kind;
    Variable **field = implicit_field(analyzer, tree, name, &kind);
    if (!field || *field)
        return field ? *field : NULL;
    for (const Variable *other = name->visible; other; other = other->shadowed) {
        if (other->scope == tree->scope) // A parameter or a declaration called `arguments`.
            return NULL;
    }
    *field = analysis_add_variable(analyzer, tree->scope, name, kind, tree->record->start);
    if (kind == VARIABLE_THIS && tree->record->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
        (*field)->initialized_at = NEVER_PROVEN;
        (*field)->starts_empty = true;
    }
    return *field;
}

// Code after a declaration runs after it, and so does all of a closure that is made after it.
static bool may_be_uninitialized(const Variable *variable, const NameUse *use)
{
    if (variable->initialized_at == 0)
        return false;
    uint32_t position = use->position;
    const FunctionRecord *function = use->user;
    for (; function && function != variable->scope->function; function = function->parent)
        position = function->created_at;
    return !function || position < variable->initialized_at; // Nothing is known of when an eval runs.
}

static void note_free_name(Analyzer *analyzer, const NameUse *use)
{
    Name *name = use->name;
    name->is_free_target |= use->use == USE_WRITE;
    if (!name->is_free) {
        name->is_free = true;
        VECTOR_PUSH(&analyzer->free_names, (FreeName){name, use->position});
    }
}

// Whether the object of `scope` is asked before `variable` is reached.
static bool is_behind_object(const Variable *variable, const Scope *scope)
{
    return scope && (scope->depth > variable->scope->depth ||
                     (scope == variable->scope && variable->kind == VARIABLE_FUNCTION_NAME));
}

static Reference refer_to(Variable *variable, const NameUse *use, bool is_dynamic)
{
    Reference reference = {use->name, variable, REFERENCE_VARIABLE};
    // What a direct eval declares may already exist in its caller, or lie behind a `with` there.
    bool leaves_eval = variable->storage >= STORAGE_GLOBAL && variable->scope->outer;
    if (is_dynamic || leaves_eval)
        reference.kind = REFERENCE_DYNAMIC;
    else if (variable->storage == STORAGE_GLOBAL)
        reference.kind = REFERENCE_GLOBAL;
    reference.needs_tdz_check = variable->storage < STORAGE_GLOBAL && may_be_uninitialized(variable, use);
    return reference;
}

static Reference resolve_inside(Analyzer *analyzer, Variable *variable, const NameUse *use)
{
    bool is_dynamic = is_behind_object(variable, analyzer->dynamic_scope) && can_be_hidden(analyzer, use->name);
    bool is_captured = is_dynamic || variable->scope->function != use->user;
    if (is_captured && variable->storage == STORAGE_REGISTER)
        variable->storage = STORAGE_CONTEXT;
    variable->is_used = true;
    variable->is_assigned |= use->use == USE_WRITE;
    if (variable->kind == VARIABLE_ARGUMENTS && (is_captured || !use->is_contained) && analyzer->function->receiver)
        analyzer->function->receiver->arguments_escape = true;

    Reference reference = refer_to(variable, use, is_dynamic);
    variable->starts_empty |= reference.needs_tdz_check;
    return reference;
}

// Searches the scopes around the tree. Their layout is final, and was made knowing of this use; only
// a debugger's eval can ask for a variable that was left in a register, or never made.
static Reference resolve_outside(Analyzer *analyzer, const NameUse *use)
{
    Name *name = use->name;
    bool is_hideable = can_be_hidden(analyzer, name);
    bool is_dynamic = is_hideable && analyzer->dynamic_scope;
    for (Scope *scope = analyzer->outer_scope; scope; scope = scope->outer) {
        Variable *variable = scope_find(scope, name->text, name->hash);
        is_dynamic |= is_hideable && scope->object && (!variable || variable->kind == VARIABLE_FUNCTION_NAME);
        if (variable)
            return refer_to(variable, use, is_dynamic || variable->storage == STORAGE_REGISTER);
        if (name->is_implicit && scope_has_receiver(scope) && (!is_hideable || scope->kind == SCOPE_FUNCTION))
            return (Reference){name, NULL, REFERENCE_DYNAMIC};
    }
    if (is_private(name))
        analysis_fail(analyzer, use->position, "Private field '%' must be declared in an enclosing class", name);
    return (Reference){name, NULL, is_dynamic ? REFERENCE_DYNAMIC : REFERENCE_GLOBAL};
}

static Reference resolve(Analyzer *analyzer, const NameUse *use)
{
    Name *name = use->name;
    FunctionAnalysis *receiver = analyzer->function->receiver;
    if (UNLIKELY(name->is_implicit) && receiver &&
        (!name->visible || name->visible->scope->depth < receiver->tree->scope->depth)) {
        // An eval may ask for what this kind of function lacks. Only `arguments` is then an ordinary name.
        if (!analysis_implicit_variable(analyzer, name) && name != analyzer->names->arguments)
            return (Reference){name, NULL, REFERENCE_DYNAMIC};
    }
    if (!analyzer->is_summary)
        return name->visible ? resolve_inside(analyzer, name->visible, use) : resolve_outside(analyzer, use);
    if (!name->visible)
        note_free_name(analyzer, use);
    return (Reference){name};
}

static const FunctionRecord *current_function(const Analyzer *analyzer)
{
    return analyzer->function->tree->record;
}

void analysis_resolve_name(Analyzer *analyzer, Node *node, Use use)
{
    node->reference = resolve(analyzer, &(NameUse){node->reference.name, current_function(analyzer), node->start, use});
}

void analysis_resolve_contained(Analyzer *analyzer, Node *node)
{
    NameUse use = {node->reference.name, current_function(analyzer), node->start, USE_READ, true};
    node->reference = resolve(analyzer, &use);
}

void analysis_bind(Node *identifier, Variable *variable)
{
    Reference *reference = &identifier->reference;
    reference->variable = variable;
    if (variable->storage == STORAGE_GLOBAL)
        reference->kind = REFERENCE_GLOBAL;
    else
        reference->kind = variable->storage == STORAGE_CALLER ? REFERENCE_DYNAMIC : REFERENCE_VARIABLE;
}

void analysis_use_free_names(Analyzer *analyzer, const FunctionRecord *record)
{
    for (uint32_t index = 0; index < record->free_name_count; index++) {
        const FreeName *free_name = &record->free_names[index];
        Name *name = free_name->name;
        // What lies outside the tree has been told already. A private name may yet prove undeclared.
        if (analyzer->is_summary || name->visible || name->is_implicit || is_private(name))
            resolve(analyzer,
                    &(NameUse){name, record, free_name->position, free_name->is_assigned ? USE_WRITE : USE_READ});
    }
}

void analysis_expose_to_eval(Analyzer *analyzer)
{
    for (Scope *scope = analyzer->scope; scope != analyzer->outer_scope && !scope->is_seen_by_eval;
         scope = scope->outer)
        scope->is_seen_by_eval = true;
    for (const FunctionAnalysis *function = analyzer->function; function; function = function->outer)
        function->tree->record->contains_eval = true;
}

void analysis_note_direct_eval(Analyzer *analyzer, uint32_t position)
{
    const KnownNames *names = analyzer->names;
    Name *implicit[] = {names->this_value, names->new_target, names->active_function, names->home_object,
                        names->arguments};
    for (size_t index = 0; index < COUNT_OF(implicit); index++)
        resolve(analyzer, &(NameUse){implicit[index], current_function(analyzer), position});
    analysis_expose_to_eval(analyzer);
}
