// analysis_declare.c: the first walk. Makes the scopes of a function's statements, hoists every
// declaration to its scope, and finds the ones that clash.
//
// Each scope's lexical names are declared before the statements in it are entered. A var, on its way
// up, therefore meets every name it could clash with on its Name's `visible` stack.
#include "runtime/syntax/analysis.h"
#include "runtime/syntax/token.h"

// What the names of one pattern are declared as.
typedef struct {
    Analyzer *analyzer;
    VariableKind kind;
    uint32_t initialized_at;
} Declaring;

static void declare_nested(Node *statement, void *context);

static Variable *declared_here(const Analyzer *analyzer, const Name *name)
{
    return name->visible && name->visible->scope == analyzer->scope ? name->visible : NULL;
}

static Variable *add_here(Analyzer *analyzer, const Node *identifier, VariableKind kind)
{
    Variable *variable =
        analysis_add_variable(analyzer, analyzer->scope, identifier->reference.name, kind, identifier->start);
    if (analyzer->scope->kind == SCOPE_SCRIPT)
        variable->storage = STORAGE_GLOBAL;
    return variable;
}

static void declare_lexical(Node *identifier, void *context)
{
    const Declaring *declaring = context;
    Analyzer *analyzer = declaring->analyzer;
    Name *name = identifier->reference.name;
    if (name->token == TOKEN_LET && declaring->kind != VARIABLE_CATCH)
        analysis_fail(analyzer, identifier->start, "let is disallowed as a lexically bound name", name);
    if (declared_here(analyzer, name)) {
        analysis_fail_redeclared(analyzer, name->visible, identifier->start);
        return;
    }
    Variable *variable = add_here(analyzer, identifier, declaring->kind);
    // A jump to a case can pass over a declaration.
    variable->initialized_at = analyzer->scope->kind == SCOPE_SWITCH ? NEVER_PROVEN : declaring->initialized_at;
}

static void declare_lexicals(Analyzer *analyzer, Node *node, VariableKind kind, uint32_t initialized_at)
{
    ast_visit_bindings(node, declare_lexical, &(Declaring){analyzer, kind, initialized_at});
}

// In the head of a for-in or for-of, the names have no value until after the subject: `earliest`.
static void declare_lexical_declaration(Analyzer *analyzer, const Node *node, uint32_t earliest)
{
    DeclarationKind kind = node->declaration.kind;
    analyzer->scope->has_using |= kind >= DECLARATION_USING;
    analyzer->scope->has_await_using |= kind == DECLARATION_AWAIT_USING;
    NODE_LIST_FOR_EACH (declarator, node->declaration.declarators)
        declare_lexicals(analyzer, declarator, kind == DECLARATION_LET ? VARIABLE_LET : VARIABLE_CONST,
                         MAXIMUM(declarator->end, earliest));
}

// The scope of this function or eval that its vars are listed in.
static Scope *own_var_scope(const Analyzer *analyzer)
{
    Scope *scope = analyzer->scope;
    while (scope->kind > SCOPE_BODY)
        scope = scope->outer;
    return scope;
}

static bool is_sloppy_eval(const Scope *scope)
{
    return scope->kind == SCOPE_EVAL && !scope->is_strict;
}

static bool blocks_var(const Variable *variable)
{
    return variable_is_lexical(variable) || (variable->kind == VARIABLE_CATCH && !variable->is_simple_catch);
}

// ECMA-262 19.2.1.3 EvalDeclarationInstantiation: what a sloppy eval's var would clash with in its caller.
static const Variable *clash_in_caller(Scope *eval_scope, const Name *name)
{
    const Scope *target = scope_of_vars(eval_scope);
    for (const Scope *scope = eval_scope->outer; scope; scope = scope->outer) {
        const Variable *variable = scope_find(scope, name->text, name->hash);
        // An eval among the parameters declares outside them.
        bool is_parameter_scope = scope->kind == SCOPE_FUNCTION && scope->function->has_parameter_expressions;
        if (variable && (blocks_var(variable) || (is_parameter_scope && variable->kind != VARIABLE_FUNCTION_NAME)))
            return variable;
        if (scope == target)
            break;
    }
    return NULL;
}

// What stops a var from rising to `var_scope`, looking from `innermost` on its name's stack.
static const Variable *clash_with_var(Scope *var_scope, const Name *name, const Variable *innermost)
{
    for (const Variable *other = innermost; other && other->scope->depth >= var_scope->depth; other = other->shadowed) {
        if (blocks_var(other))
            return other;
    }
    return is_sloppy_eval(var_scope) ? clash_in_caller(var_scope, name) : NULL;
}

static Variable *find_in(const Scope *scope, const Name *name)
{
    Variable *variable = name->visible;
    while (variable && variable->scope->depth > scope->depth)
        variable = variable->shadowed;
    return variable && variable->scope == scope ? variable : NULL;
}

static Storage var_storage(Scope *scope)
{
    const Scope *target = scope_of_vars(scope);
    if (!target || target->kind == SCOPE_SCRIPT)
        return STORAGE_GLOBAL;
    return target == scope ? STORAGE_REGISTER : STORAGE_CALLER;
}

static Variable *find_or_add_var(Analyzer *analyzer, Scope *scope, const Node *identifier, VariableKind kind)
{
    Variable *variable = find_in(scope, identifier->reference.name);
    if (!variable) {
        variable = analysis_add_variable(analyzer, scope, identifier->reference.name, kind, identifier->start);
        variable->storage = var_storage(scope);
    }
    return variable;
}

static Variable *declare_var(Analyzer *analyzer, const Node *identifier, VariableKind kind)
{
    Name *name = identifier->reference.name;
    Scope *scope = own_var_scope(analyzer);
    const Variable *clash = clash_with_var(scope, name, name->visible);
    if (clash)
        analysis_fail_redeclared(analyzer, clash, identifier->start);

    // `var arguments` is the arguments object still, or in a separate body starts as that.
    FunctionAnalysis *function = analyzer->function;
    if (name == analyzer->names->arguments && kind == VARIABLE_VAR && function->receiver == function &&
        analysis_implicit_variable(analyzer, name))
        function->arguments_escape = true;

    Variable *variable = find_or_add_var(analyzer, scope, identifier, kind);
    variable->is_annex_b = false;
    return variable;
}

static void declare_var_binding(Node *identifier, void *analyzer)
{
    declare_var(analyzer, identifier, VARIABLE_VAR);
}

static bool is_sloppy_plain_function(const Analyzer *analyzer, const FunctionRecord *record)
{
    return !analyzer->scope->is_strict && !record->is_async && !record->is_generator;
}

static bool is_parameter(const Analyzer *analyzer, const Name *name)
{
    const FunctionAnalysis *function = analyzer->function;
    const Variable *variable = find_in(function->tree->scope, name);
    if (variable && variable->kind == VARIABLE_PARAMETER)
        return true;
    return name == analyzer->names->arguments && function->receiver == function &&
           function->tree->scope->kind == SCOPE_FUNCTION;
}

// ECMA-262 B.3.2: a function in a sloppy block also gets a var, if a var there would be no error.
static Variable *hoist_block_function(Analyzer *analyzer, const Node *identifier, const Variable *in_block)
{
    Name *name = identifier->reference.name;
    Scope *scope = own_var_scope(analyzer);
    if (is_parameter(analyzer, name) || clash_with_var(scope, name, in_block->shadowed))
        return NULL;
    bool is_new = !find_in(scope, name);
    Variable *variable = find_or_add_var(analyzer, scope, identifier, VARIABLE_VAR);
    variable->is_annex_b |= is_new;
    variable->is_assigned = true;
    return variable;
}

static Variable *declare_block_function(Analyzer *analyzer, Node *node)
{
    const Node *identifier = node->function.binding;
    bool is_plain = is_sloppy_plain_function(analyzer, node->function.record);
    Variable *variable = declared_here(analyzer, identifier->reference.name);
    if (!variable) {
        variable = add_here(analyzer, identifier, VARIABLE_BLOCK_FUNCTION);
        variable->may_repeat = is_plain;
    } else if (!variable->may_repeat || !is_plain) {
        analysis_fail_redeclared(analyzer, variable, identifier->start);
    }
    node->function.annex_b_variable = is_plain ? hoist_block_function(analyzer, identifier, variable) : NULL;
    return variable;
}

static void declare_function(Analyzer *analyzer, Node *node)
{
    Scope *scope = analyzer->scope;
    Node *identifier = node->function.binding;
    Variable *variable;
    if (scope->kind > SCOPE_BODY || scope->kind == SCOPE_MODULE) {
        variable = declare_block_function(analyzer, node);
    } else {
        bool is_repeated = declared_here(analyzer, identifier->reference.name) != NULL;
        variable = declare_var(analyzer, identifier, VARIABLE_FUNCTION);
        variable->is_assigned |= is_repeated;
    }
    analysis_bind(identifier, variable);
    node->function.record->created_at = scope->start;
    node->function.next_hoisted = NULL;
    *analyzer->hoisted_end = node;
    analyzer->hoisted_end = &node->function.next_hoisted;
}

// The statement as something that declares in the scope it stands in, or NULL.
static Node *as_scoped_declaration(Node *statement)
{
    while (statement && (statement->kind == NODE_LABELLED || statement->kind == NODE_EXPORT))
        statement = statement->kind == NODE_LABELLED ? statement->labelled.body : statement->operand;
    if (!statement)
        return NULL;
    if (statement->kind == NODE_DECLARATION)
        return statement->declaration.kind == DECLARATION_VAR ? NULL : statement;
    bool declares = statement->kind == NODE_FUNCTION_DECLARATION || statement->kind == NODE_CLASS_DECLARATION ||
                    statement->kind == NODE_IMPORT;
    return declares ? statement : NULL;
}

static bool needs_scope(NodeList statements)
{
    NODE_LIST_FOR_EACH (statement, statements) {
        if (as_scoped_declaration(statement))
            return true;
    }
    return false;
}

static void declare_direct(Analyzer *analyzer, NodeList statements)
{
    NODE_LIST_FOR_EACH (statement, statements) {
        Node *node = as_scoped_declaration(statement);
        if (!node)
            continue;
        if (node->kind == NODE_DECLARATION)
            declare_lexical_declaration(analyzer, node, 0);
        else if (node->kind == NODE_FUNCTION_DECLARATION)
            declare_function(analyzer, node);
        else if (node->kind == NODE_CLASS_DECLARATION)
            declare_lexicals(analyzer, node, VARIABLE_CLASS, node->end);
        else
            declare_lexicals(analyzer, node, VARIABLE_IMPORT, NEVER_PROVEN);
    }
}

static void declare_all_nested(Analyzer *analyzer, NodeList statements)
{
    NODE_LIST_FOR_EACH (statement, statements)
        declare_nested(statement, analyzer);
}

// A lexical name may not repeat a parameter of the function or catch clause whose body it is in.
static void check_against_parameters(Analyzer *analyzer, const Scope *body, const Scope *parameters)
{
    for (const Variable *variable = body ? body->variables : NULL; variable; variable = variable->next) {
        const Variable *other = variable_is_lexical(variable) ? find_in(parameters, variable->name) : NULL;
        if (other && (other->kind == VARIABLE_PARAMETER || other->kind == VARIABLE_CATCH))
            analysis_fail_redeclared(analyzer, other, variable->position);
    }
}

static void declare_block(Analyzer *analyzer, Node *node)
{
    node->block.scope = NULL;
    if (needs_scope(node->block.statements)) {
        node->block.scope = analysis_open_scope(analyzer, SCOPE_BLOCK, node->start, node->end);
        declare_direct(analyzer, node->block.statements);
    }
    declare_all_nested(analyzer, node->block.statements);
    analysis_leave_scope(analyzer, node->block.scope);
}

static void declare_switch(Analyzer *analyzer, Node *node)
{
    Scope *scope = NULL;
    NODE_LIST_FOR_EACH (clause, node->switch_statement.cases) {
        if (!scope && needs_scope(clause->switch_case.statements))
            scope =
                analysis_open_scope(analyzer, SCOPE_SWITCH, node->switch_statement.cases.items[0]->start, node->end);
        declare_direct(analyzer, clause->switch_case.statements);
    }
    NODE_LIST_FOR_EACH (clause, node->switch_statement.cases)
        declare_all_nested(analyzer, clause->switch_case.statements);
    analysis_leave_scope(analyzer, scope);
    node->switch_statement.scope = scope;
}

static Scope *declare_loop(Analyzer *analyzer, const Node *loop, Node *head, uint32_t earliest, Node *body)
{
    Scope *scope = NULL;
    if (as_scoped_declaration(head)) {
        scope = analysis_open_scope(analyzer, SCOPE_BLOCK, head->start, loop->end);
        declare_lexical_declaration(analyzer, head, earliest);
    } else if (head) {
        declare_nested(head, analyzer);
    }
    declare_nested(body, analyzer);
    analysis_leave_scope(analyzer, scope);
    return scope;
}

static Scope *declare_catch(Analyzer *analyzer, Node *parameter, Node *handler)
{
    bool is_simple = parameter->kind == NODE_IDENTIFIER;
    Scope *scope = analysis_open_scope(analyzer, SCOPE_CATCH, parameter->start, handler->end);
    declare_lexicals(analyzer, parameter, VARIABLE_CATCH, is_simple ? 0 : parameter->end);
    if (is_simple)
        scope->variables->is_simple_catch = true;
    declare_block(analyzer, handler);
    check_against_parameters(analyzer, handler->block.scope, scope);
    analysis_leave_scope(analyzer, scope);
    return scope;
}

static void declare_try(Analyzer *analyzer, Node *node)
{
    if (!node->try_statement.parameter) {
        ast_visit_children(node, declare_nested, analyzer);
        return;
    }
    declare_block(analyzer, node->try_statement.block);
    node->try_statement.catch_scope =
        declare_catch(analyzer, node->try_statement.parameter, node->try_statement.handler);
    if (node->try_statement.finalizer)
        declare_block(analyzer, node->try_statement.finalizer);
}

static void declare_with(Analyzer *analyzer, Node *node)
{
    Scope *scope = analysis_open_scope(analyzer, SCOPE_WITH, node->with.body->start, node->end);
    scope->object = analysis_add_hidden(analyzer, node->start);
    declare_nested(node->with.body, analyzer);
    analysis_leave_scope(analyzer, scope);
    node->with.scope = scope;
}

// The vars in a statement, and the scopes inside it.
static void declare_nested(Node *statement, void *context)
{
    Analyzer *analyzer = context;
    if (!analysis_has_stack(analyzer, statement))
        return;
    switch (statement->kind) {
    case NODE_DECLARATION:
        if (statement->declaration.kind == DECLARATION_VAR)
            ast_visit_bindings(statement, declare_var_binding, analyzer);
        break;
    case NODE_BLOCK:
        declare_block(analyzer, statement);
        break;
    case NODE_SWITCH:
        declare_switch(analyzer, statement);
        break;
    case NODE_FOR:
        statement->loop.scope = declare_loop(analyzer, statement, statement->loop.initializer, 0, statement->loop.body);
        break;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
        statement->for_each.scope = declare_loop(analyzer, statement, statement->for_each.target,
                                                 statement->for_each.subject->end, statement->for_each.body);
        break;
    case NODE_TRY:
        declare_try(analyzer, statement);
        break;
    case NODE_WITH:
        declare_with(analyzer, statement);
        break;
    case NODE_IF:
    case NODE_WHILE:
    case NODE_DO_WHILE:
    case NODE_LABELLED:
    case NODE_EXPORT:
        ast_visit_children(statement, declare_nested, analyzer); // An expression among them declares nothing.
        break;
    default:
        break;
    }
}

void analysis_declare_body(Analyzer *analyzer, NodeList statements)
{
    Scope *scope = analyzer->scope;
    analyzer->hoisted_end = &scope->hoisted_functions;
    declare_direct(analyzer, statements);
    declare_all_nested(analyzer, statements);
    if (scope->kind == SCOPE_BODY)
        check_against_parameters(analyzer, scope, scope->outer);
}

// These rules wait until now because a "use strict" in the body also governs the parameters.
static void declare_parameter(Node *identifier, void *context)
{
    const Declaring *declaring = context;
    Analyzer *analyzer = declaring->analyzer;
    const FunctionRecord *record = analyzer->scope->function;
    Name *name = identifier->reference.name;
    if (record->is_strict && strict_binding_problem(name))
        analysis_fail(analyzer, identifier->start, strict_binding_problem(name), name);
    if (!declared_here(analyzer, name))
        add_here(analyzer, identifier, VARIABLE_PARAMETER)->initialized_at = declaring->initialized_at;
    else if (record->is_strict || !record->has_simple_parameters || record->kind > FUNCTION_NORMAL)
        analysis_fail(analyzer, identifier->start, "Duplicate parameter name not allowed in this context", name);
}

void analysis_declare_parameters(Analyzer *analyzer, const FunctionTree *tree)
{
    for (uint32_t index = 0; index < tree->parameters.count; index++) {
        Node *parameter = tree->parameters.items[index];
        uint32_t initialized_at = tree->record->has_parameter_expressions ? parameter->end : 0;
        ast_visit_bindings(parameter, declare_parameter, &(Declaring){analyzer, VARIABLE_PARAMETER, initialized_at});
        if (parameter->kind == NODE_IDENTIFIER)
            parameter->reference.name->visible->parameter_index = (int32_t)index;
    }
}

static VariableKind private_kind(MemberKind kind)
{
    switch (kind) {
    case MEMBER_METHOD:
        return VARIABLE_PRIVATE_METHOD;
    case MEMBER_GETTER:
        return VARIABLE_PRIVATE_GETTER;
    case MEMBER_SETTER:
        return VARIABLE_PRIVATE_SETTER;
    default:
        return VARIABLE_PRIVATE_FIELD;
    }
}

static bool is_other_half(const Variable *variable, VariableKind kind, bool is_static)
{
    VariableKind wanted = kind == VARIABLE_PRIVATE_GETTER ? VARIABLE_PRIVATE_SETTER : VARIABLE_PRIVATE_GETTER;
    return kind >= VARIABLE_PRIVATE_GETTER && variable->kind == wanted && variable->is_static == is_static;
}

static void declare_private_name(Analyzer *analyzer, const Node *member)
{
    const Node *key = member->property.key;
    VariableKind kind = private_kind(member->property.kind);
    Variable *variable = declared_here(analyzer, key->reference.name);
    if (!variable) {
        variable = add_here(analyzer, key, kind);
        variable->storage = STORAGE_CONTEXT;
        variable->is_static = member->property.is_static;
    } else if (is_other_half(variable, kind, member->property.is_static)) {
        variable->kind = VARIABLE_PRIVATE_ACCESSOR;
    } else {
        analysis_fail_redeclared(analyzer, variable, key->start);
    }
}

void analysis_declare_class_members(Analyzer *analyzer, NodeList members)
{
    NODE_LIST_FOR_EACH (member, members) {
        bool is_private = member->property.key && member->property.key->kind == NODE_PRIVATE_NAME;
        if (is_private)
            declare_private_name(analyzer, member);
        if (member->property.kind == MEMBER_VALUE ? member->property.is_computed : is_private)
            member->property.storage = analysis_add_hidden(analyzer, member->start);
    }
}
