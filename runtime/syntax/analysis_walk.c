// analysis_walk.c: the second walk. Visits every name in a function, inside the scopes that the first
// walk made. The order is free, because what may be uninitialized is judged from positions.
#include "runtime/syntax/analysis.h"

// What a pattern does with its names: `let [a] = b` initializes, but `var [a] = b` assigns.
typedef enum { PATTERN_INITIALIZES, PATTERN_ASSIGNS } PatternEffect;

static void walk_child(Node *child, void *analyzer)
{
    analysis_walk(analyzer, child);
}

void analysis_walk_list(Analyzer *analyzer, NodeList list)
{
    NODE_LIST_FOR_EACH (node, list)
        analysis_walk(analyzer, node);
}

static bool is_arguments(const Analyzer *analyzer, const Node *node)
{
    return node->kind == NODE_IDENTIFIER && node->reference.name == analyzer->names->arguments;
}

// A member of `arguments` that is written, deleted or called is more than a read.
static void note_exposed_object(Analyzer *analyzer, const Node *node)
{
    if ((node->kind == NODE_MEMBER || node->kind == NODE_INDEX) && is_arguments(analyzer, node->member.object))
        analysis_resolve_name(analyzer, node->member.object, USE_READ);
}

static void walk_pattern(Analyzer *analyzer, Node *node, PatternEffect effect)
{
    if (!analysis_has_stack(analyzer, node))
        return;
    switch (node->kind) {
    case NODE_IDENTIFIER:
        if (effect == PATTERN_ASSIGNS)
            analysis_resolve_name(analyzer, node, USE_WRITE);
        else if (analyzer->error->status == PARSE_OK)
            analysis_bind(node, node->reference.name->visible);
        break;
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
    case NODE_IMPORT:
        NODE_LIST_FOR_EACH (element, node->list)
            walk_pattern(analyzer, element, effect);
        break;
    case NODE_PROPERTY:
        analysis_walk(analyzer, node->property.key);
        walk_pattern(analyzer, node->property.value, effect);
        break;
    case NODE_DEFAULT:
    case NODE_DECLARATOR:
    case NODE_CLASS_DECLARATION:
    case NODE_ASSIGN:
        walk_pattern(analyzer, node->assignment.target, effect);
        analysis_walk(analyzer, node->assignment.value);
        break;
    case NODE_REST:
        walk_pattern(analyzer, node->operand, effect);
        break;
    default:
        note_exposed_object(analyzer, node);
        analysis_walk(analyzer, node);
    }
}

void analysis_walk_binding(Analyzer *analyzer, Node *target)
{
    walk_pattern(analyzer, target, PATTERN_INITIALIZES);
}

static void walk_declaration(Analyzer *analyzer, const Node *node, bool is_loop_target)
{
    bool is_var = node->declaration.kind == DECLARATION_VAR;
    NODE_LIST_FOR_EACH (declarator, node->declaration.declarators) {
        if (is_var && !declarator->assignment.value && !is_loop_target)
            analysis_walk(analyzer, declarator->assignment.target);
        else
            walk_pattern(analyzer, declarator, is_var ? PATTERN_ASSIGNS : PATTERN_INITIALIZES);
    }
}

static void walk_for_each(Analyzer *analyzer, const Node *node)
{
    Node *target = node->for_each.target;
    analysis_enter_scope(analyzer, node->for_each.scope);
    if (target->kind == NODE_DECLARATION)
        walk_declaration(analyzer, target, true);
    else
        walk_pattern(analyzer, target, PATTERN_ASSIGNS);
    analysis_walk(analyzer, node->for_each.subject);
    analysis_walk(analyzer, node->for_each.body);
    analysis_close_scope(analyzer, node->for_each.scope);
}

static void walk_try(Analyzer *analyzer, const Node *node)
{
    analysis_walk(analyzer, node->try_statement.block);
    analysis_enter_scope(analyzer, node->try_statement.catch_scope);
    if (node->try_statement.parameter)
        analysis_walk_binding(analyzer, node->try_statement.parameter);
    analysis_walk(analyzer, node->try_statement.handler);
    analysis_close_scope(analyzer, node->try_statement.catch_scope);
    analysis_walk(analyzer, node->try_statement.finalizer);
}

static void walk_with(Analyzer *analyzer, const Node *node)
{
    analysis_walk(analyzer, node->with.object);
    Scope *outer_dynamic = analyzer->dynamic_scope;
    analyzer->dynamic_scope = node->with.scope;
    analysis_enter_scope(analyzer, node->with.scope);
    analysis_walk(analyzer, node->with.body);
    analysis_close_scope(analyzer, node->with.scope);
    analyzer->dynamic_scope = outer_dynamic;
}

static void walk_super(Analyzer *analyzer, const Node *node)
{
    analysis_resolve_name(analyzer, node->super.this_value, node->kind == NODE_SUPER_CALL ? USE_WRITE : USE_READ);
    analysis_walk(analyzer, node->super.home_object);
    analysis_walk(analyzer, node->super.active_function);
    analysis_walk(analyzer, node->super.new_target);
    analysis_walk_list(analyzer, node->super.arguments);
}

// Everything of a call but its callee.
static void walk_call(Analyzer *analyzer, const Node *node)
{
    const Node *callee = node->call.callee;
    NodeList arguments = node->call.arguments;
    if (node->is_direct_eval)
        analysis_note_direct_eval(analyzer, node->start);
    note_exposed_object(analyzer, callee);
    if (arguments.count == 2 && is_arguments(analyzer, arguments.items[1]) && !node->has_spread &&
        callee->kind == NODE_MEMBER && callee->member.name == analyzer->names->apply)
        analysis_resolve_contained(analyzer, arguments.items[--arguments.count]);
    analysis_walk_list(analyzer, arguments);
}

// Returns the object, unless that is dealt with here.
static Node *walk_member(Analyzer *analyzer, const Node *node)
{
    if (node->kind != NODE_MEMBER)
        analysis_walk(analyzer, node->member.key);
    if (LIKELY(!is_arguments(analyzer, node->member.object)) || node->is_optional ||
        (node->kind != NODE_INDEX && node->member.name != analyzer->names->length))
        return node->member.object;
    analysis_resolve_contained(analyzer, node->member.object);
    return NULL;
}

static void walk_scoped_statement(Analyzer *analyzer, const Node *node)
{
    Scope *scope = ast_statement_scope(node);
    if (node->kind == NODE_SWITCH)
        analysis_walk(analyzer, node->switch_statement.discriminant);
    analysis_enter_scope(analyzer, scope);
    if (node->kind == NODE_SWITCH)
        analysis_walk_list(analyzer, node->switch_statement.cases);
    else
        ast_visit_children(node, walk_child, analyzer);
    analysis_close_scope(analyzer, scope);
}

// Walks all of a node but one child, which it returns for the caller's loop. So a chain costs no stack.
ALWAYS_INLINE Node *walk_step(Analyzer *analyzer, Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_PRIVATE_NAME:
    case NODE_THIS:
    case NODE_NEW_TARGET:
        analysis_resolve_name(analyzer, node, USE_READ);
        return NULL;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        return walk_member(analyzer, node);
    case NODE_CALL:
        walk_call(analyzer, node);
        return node->call.callee;
    case NODE_TAGGED_TEMPLATE:
        note_exposed_object(analyzer, node->binary.left);
        FALLTHROUGH;
    case NODE_BINARY:
    case NODE_LOGICAL:
        analysis_walk(analyzer, node->binary.right);
        return node->binary.left;
    case NODE_UNARY:
        if (node->operation == OPERATOR_DELETE)
            note_exposed_object(analyzer, node->operand);
        FALLTHROUGH;
    case NODE_OPTIONAL_CHAIN:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_RETURN:
        return node->operand;
    case NODE_UPDATE:
        walk_pattern(analyzer, node->operand, PATTERN_ASSIGNS);
        return NULL;
    case NODE_ASSIGN:
        walk_pattern(analyzer, node, PATTERN_ASSIGNS);
        return NULL;
    case NODE_CLASS_DECLARATION:
    case NODE_IMPORT:
        analysis_walk_binding(analyzer, node);
        return NULL;
    case NODE_DECLARATION:
        walk_declaration(analyzer, node, false);
        return NULL;
    case NODE_SUPER:
    case NODE_SUPER_CALL:
        walk_super(analyzer, node);
        return NULL;
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        analysis_walk_function(analyzer, node);
        return NULL;
    case NODE_CLASS:
        analysis_walk_class(analyzer, node);
        return NULL;
    case NODE_BLOCK:
    case NODE_FOR:
    case NODE_SWITCH:
        walk_scoped_statement(analyzer, node);
        return NULL;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
        walk_for_each(analyzer, node);
        return NULL;
    case NODE_TRY:
        walk_try(analyzer, node);
        return NULL;
    case NODE_WITH:
        walk_with(analyzer, node);
        return NULL;
    default:
        ast_visit_children(node, walk_child, analyzer);
        return NULL;
    }
}

void analysis_walk(Analyzer *analyzer, Node *node)
{
    // After an error the scopes may be incomplete.
    if (!node || analyzer->error->status != PARSE_OK || !analysis_has_stack(analyzer, node))
        return;
    while (node)
        node = walk_step(analyzer, node);
}
