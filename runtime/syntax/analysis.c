// analysis.c: the scopes of functions, classes and modules, and the two ways into the analysis.
#include "runtime/syntax/analysis.h"
#include "runtime/base/hash_map.h"

static ScopeKind outermost_scope_kind(const FunctionRecord *record)
{
    switch (record->kind) {
    case FUNCTION_SCRIPT:
        return SCOPE_SCRIPT;
    case FUNCTION_MODULE:
        return SCOPE_MODULE;
    case FUNCTION_EVAL:
        return SCOPE_EVAL;
    default:
        return SCOPE_FUNCTION;
    }
}

// Gives the current scope a place for the vars that a sloppy eval may add.
static void allow_eval_vars(Analyzer *analyzer)
{
    Scope *scope = analyzer->scope;
    if (scope->function->calls_eval && !scope->is_strict && scope->kind >= SCOPE_FUNCTION) {
        scope->object = analysis_add_hidden(analyzer, scope->start);
        analyzer->dynamic_scope = scope;
    }
}

// The name lies outside the function, so anything in the function's own scope hides it.
static void declare_own_name(Analyzer *analyzer, FunctionTree *tree)
{
    Name *name = tree->record->name;
    if (!tree->record->binds_own_name || name == analyzer->names->arguments)
        return;
    if (!name->visible || name->visible->scope != tree->scope)
        tree->own_name_variable =
            analysis_add_variable(analyzer, tree->scope, name, VARIABLE_FUNCTION_NAME, tree->record->start);
}

static void walk_parameters(Analyzer *analyzer, FunctionTree *tree)
{
    declare_own_name(analyzer, tree);
    NODE_LIST_FOR_EACH (parameter, tree->parameters)
        analysis_walk_binding(analyzer, parameter);
}

// An import that is exported again is the other module's own binding.
static void forward_import(ExportEntry *entry, const ImportEntry *import)
{
    entry->kind = import->import_name ? EXPORT_INDIRECT : EXPORT_NAMESPACE;
    entry->request = import->request;
    entry->import_name = import->import_name;
    entry->local_name = NULL;
}

static void resolve_module_entries(Analyzer *analyzer)
{
    ModuleEntries *module = &analyzer->syntax->module;
    HashMap imports = {0};
    VECTOR_FOR_EACH (import, &module->imports) {
        import->variable = import->local_name->visible;
        hash_map_insert(&imports, (uintptr_t)import->local_name)->pointer = import;
    }
    VECTOR_FOR_EACH (entry, &module->exports) {
        if (entry->kind != EXPORT_LOCAL)
            continue;
        const HashEntry *import = hash_map_find(&imports, (uintptr_t)entry->local_name);
        Variable *variable = entry->local_name->visible;
        if (import) {
            forward_import(entry, import->pointer);
        } else if (variable) {
            entry->variable = variable;
            variable->is_used = true;
            variable->starts_empty = variable->initialized_at > 0; // In a cycle, an importer may run first.
        } else if (!analyzer->allows_undeclared_exports) {
            analysis_fail(analyzer, entry->position, "Export '%' is not defined in module", entry->local_name);
        }
    }
    hash_map_free(&imports);
}

static void walk_static_block(Analyzer *analyzer, Node *block)
{
    block->block.scope = analysis_open_scope(analyzer, SCOPE_BODY, block->start, block->end);
    analysis_declare_body(analyzer, block->block.statements);
    analysis_walk_list(analyzer, block->block.statements);
    analysis_close_scope(analyzer, block->block.scope);
}

static void walk_initializer_members(Analyzer *analyzer, const FunctionTree *tree)
{
    bool is_static = tree->record->kind == FUNCTION_STATIC_INITIALIZER;
    analysis_implicit_variable(analyzer, analyzer->names->this_value)->is_used = true;
    NODE_LIST_FOR_EACH (member, tree->class_node->class_literal.members) {
        if (member->property.is_static != is_static)
            continue;
        if (member->property.kind == MEMBER_STATIC_BLOCK)
            walk_static_block(analyzer, member->property.value);
        else if (member->property.kind == MEMBER_VALUE)
            analysis_walk(analyzer, member->property.value);
    }
}

static void walk_function_contents(Analyzer *analyzer, FunctionTree *tree)
{
    const FunctionRecord *record = tree->record;
    analysis_declare_parameters(analyzer, tree);
    allow_eval_vars(analyzer);
    if (record->has_parameter_expressions) {
        walk_parameters(analyzer, tree);
        tree->body_scope = analysis_open_scope(analyzer, SCOPE_BODY, record->body_start, record->end);
        allow_eval_vars(analyzer);
        analysis_declare_body(analyzer, tree->body);
        analysis_walk_list(analyzer, tree->body);
        analysis_close_scope(analyzer, tree->body_scope);
        return;
    }
    analysis_declare_body(analyzer, tree->body);
    walk_parameters(analyzer, tree);
    if (record->kind == FUNCTION_MODULE)
        resolve_module_entries(analyzer);
    analysis_walk_list(analyzer, tree->body);
    if (tree->class_node)
        walk_initializer_members(analyzer, tree);
}

// ECMA-262 10.4.4: in a sloppy function with plain parameters, arguments[i] is the i-th parameter.
// That shows only if one of the two is written.
static void decide_arguments_mapping(FunctionTree *tree, bool arguments_escape)
{
    const FunctionRecord *record = tree->record;
    if (!tree->arguments_variable)
        return;
    tree->arguments_are_only_read = !arguments_escape && !tree->scope->is_seen_by_eval;
    if (record->is_strict || !record->has_simple_parameters)
        return;
    for (const Variable *variable = tree->scope->variables; variable; variable = variable->next) {
        if (variable->kind == VARIABLE_PARAMETER && (variable->is_assigned || !tree->arguments_are_only_read))
            tree->needs_mapped_arguments = true;
    }
    for (Variable *variable = tree->scope->variables; variable; variable = variable->next) {
        if (variable->kind == VARIABLE_PARAMETER && tree->needs_mapped_arguments) {
            variable->storage = STORAGE_CONTEXT;
            variable->is_used = variable->is_assigned = true;
        }
    }
}

static void analyze_function(Analyzer *analyzer, FunctionTree *tree)
{
    // A tree that is kept has been summarised before, and still points to the scopes of that time.
    *tree = (FunctionTree){tree->record, tree->parameters, tree->body, .class_node = tree->class_node};
    FunctionRecord *record = tree->record;
    FunctionAnalysis function = {.outer = analyzer->function, .tree = tree};
    Scope *outer_dynamic = analyzer->dynamic_scope;
    analyzer->function = &function;

    Scope *scope = analysis_open_scope(analyzer, outermost_scope_kind(record), record->parameters_start, record->end);
    tree->scope = tree->body_scope = scope;
    if (!analyzer->is_summary) {
        record->scope = scope;
        record->outer_scope = scope->outer;
    }
    if (scope_has_receiver(scope))
        function.receiver = &function;
    else if (function.outer)
        function.receiver = function.outer->receiver;

    walk_function_contents(analyzer, tree);
    decide_arguments_mapping(tree, function.arguments_escape);
    analysis_close_scope(analyzer, scope);
    analyzer->function = function.outer;
    analyzer->dynamic_scope = outer_dynamic;
}

static void adopt(Analyzer *analyzer, FunctionRecord *record)
{
    record->parent = analyzer->function->tree->record;
    if (!analyzer->is_summary)
        record->outer_scope = analyzer->scope;
}

void analysis_walk_function(Analyzer *analyzer, Node *node)
{
    FunctionRecord *record = node->function.record;
    adopt(analyzer, record);
    if (node->function.tree && !analyzer->is_summary) {
        analyze_function(analyzer, node->function.tree);
        return;
    }
    analysis_use_free_names(analyzer, record);
    if (record->contains_eval)
        analysis_expose_to_eval(analyzer);
}

static void walk_initializer(Analyzer *analyzer, FunctionTree *tree)
{
    if (!tree)
        return;
    adopt(analyzer, tree->record);
    analyze_function(analyzer, tree);
}

static void walk_class_body(Analyzer *analyzer, Node *node)
{
    const Node *before = node->class_literal.heritage ? node->class_literal.heritage : node->class_literal.binding;
    Scope *scope = analysis_open_scope(analyzer, SCOPE_CLASS_BODY, before ? before->end : node->start, node->end);
    node->class_literal.body_scope = scope;
    analysis_declare_class_members(analyzer, node->class_literal.members);
    NODE_LIST_FOR_EACH (member, node->class_literal.members) {
        MemberKind kind = member->property.kind;
        analysis_walk(analyzer, member->property.key);
        if (kind == MEMBER_METHOD || kind == MEMBER_GETTER || kind == MEMBER_SETTER)
            analysis_walk(analyzer, member->property.value);
    }
    analysis_walk(analyzer, node->class_literal.constructor);
    walk_initializer(analyzer, node->class_literal.instance_initializer);
    walk_initializer(analyzer, node->class_literal.static_initializer);
    analysis_close_scope(analyzer, scope);
}

void analysis_walk_class(Analyzer *analyzer, Node *node)
{
    Scope *scope = analysis_open_scope(analyzer, SCOPE_CLASS, node->start, node->end);
    node->class_literal.scope = scope;
    Node *binding = node->class_literal.binding;
    if (binding) {
        Variable *variable =
            analysis_add_variable(analyzer, scope, binding->reference.name, VARIABLE_CONST, binding->start);
        variable->initialized_at = node->end;
        analysis_bind(binding, variable);
    }
    analysis_walk(analyzer, node->class_literal.heritage);
    walk_class_body(analyzer, node);
    analysis_close_scope(analyzer, scope);
}

static bool analyze(Analyzer *analyzer, FunctionTree *tree, Scope *outer_scope, Arena *arena, bool is_summary)
{
    analyzer->arena = arena;
    analyzer->is_summary = is_summary;
    analyzer->scope = analyzer->outer_scope = outer_scope;
    analyze_function(analyzer, tree);
    return analyzer->error->status == PARSE_OK;
}

bool analysis_summarize(Analyzer *analyzer, FunctionTree *tree, Arena *scratch)
{
    analyzer->free_names.count = 0;
    bool succeeded = analyze(analyzer, tree, NULL, scratch, true);
    VECTOR_FOR_EACH (free_name, &analyzer->free_names) {
        free_name->is_assigned = free_name->name->is_free_target;
        free_name->name->is_free = free_name->name->is_free_target = false;
    }
    FunctionRecord *record = tree->record;
    record->free_name_count = analyzer->free_names.count;
    record->free_names =
        arena_copy(&analyzer->syntax->arena, analyzer->free_names.items, record->free_name_count * sizeof(FreeName));
    return succeeded;
}

bool analysis_complete(Analyzer *analyzer, FunctionTree *tree, Scope *outer_scope)
{
    return analyze(analyzer, tree, outer_scope, &analyzer->syntax->arena, false);
}
