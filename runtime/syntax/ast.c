#include "runtime/syntax/ast.h"

enum { MOST_CHILD_FIELDS = 4 };

typedef struct {
    uint8_t offset; // In Node. Zero ends the fields.
    bool is_list;
} ChildField;

typedef struct {
    const char *name;
    ChildField fields[MOST_CHILD_FIELDS + 1];
} NodeKindInfo;

#define CHILD(field) {offsetof(Node, field), false},
#define LIST(field) {offsetof(Node, field), true},
// NOLINTNEXTLINE(bugprone-macro-parentheses): `children` is a run of initializers.
#define AS_INFO(name, member, children) {#name, {children{0}}},
static const NodeKindInfo kind_info[NODE_KIND_COUNT] = {NODE_KINDS(AS_INFO)};

#define AS_TEXT(name, text) text,
static const char *const operator_texts[OPERATOR_COUNT] = {OPERATORS(AS_TEXT)};

const char *ast_kind_name(NodeKind kind)
{
    return kind_info[kind].name;
}

const char *ast_operator_text(Operator operation)
{
    return operator_texts[operation];
}

static void visit_list(NodeList list, NodeVisitor *visit, void *context)
{
    NODE_LIST_FOR_EACH (child, list)
        visit(child, context);
}

void ast_visit_children(const Node *node, NodeVisitor *visit, void *context)
{
    for (const ChildField *field = kind_info[node->kind].fields; field->offset; field++) {
        const void *address = (const char *)node + field->offset;
        if (field->is_list)
            visit_list(*(const NodeList *)address, visit, context);
        else if (*(Node *const *)address)
            visit(*(Node *const *)address, context);
    }
    if ((node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION) && node->function.tree) {
        visit_list(node->function.tree->parameters, visit, context);
        visit_list(node->function.tree->body, visit, context);
    }
}

void ast_visit_bindings(Node *node, NodeVisitor *visit, void *context)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
        visit(node, context);
        break;
    case NODE_DECLARATION:
        NODE_LIST_FOR_EACH (declarator, node->declaration.declarators)
            ast_visit_bindings(declarator, visit, context);
        break;
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
    case NODE_IMPORT:
        NODE_LIST_FOR_EACH (element, node->list)
            ast_visit_bindings(element, visit, context);
        break;
    case NODE_DEFAULT:
    case NODE_DECLARATOR:
    case NODE_CLASS_DECLARATION:
        ast_visit_bindings(node->assignment.target, visit, context);
        break;
    case NODE_PROPERTY:
        ast_visit_bindings(node->property.value, visit, context);
        break;
    case NODE_REST:
        ast_visit_bindings(node->operand, visit, context);
        break;
    case NODE_FUNCTION_DECLARATION:
        visit(node->function.binding, context);
        break;
    default:
        break;
    }
}

Node *ast_chain_operand(const Node *node)
{
    switch (node->kind) {
    case NODE_BINARY:
    case NODE_LOGICAL:
    case NODE_TAGGED_TEMPLATE:
        return node->binary.left;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        return node->member.object;
    case NODE_CALL:
        return node->call.callee;
    case NODE_OPTIONAL_CHAIN:
        return node->operand;
    default:
        return NULL;
    }
}

bool ast_is_anonymous_function(const Node *node)
{
    if (node->kind == NODE_CLASS)
        return !node->class_literal.binding;
    if (node->kind != NODE_FUNCTION)
        return false;
    const FunctionRecord *record = node->function.record;
    return !record->binds_own_name && !function_has_home_object(record);
}

Scope *ast_statement_scope(const Node *node)
{
    switch (node->kind) {
    case NODE_BLOCK:
        return node->block.scope;
    case NODE_FOR:
        return node->loop.scope;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
        return node->for_each.scope;
    case NODE_SWITCH:
        return node->switch_statement.scope;
    case NODE_TRY:
        return node->try_statement.catch_scope;
    case NODE_WITH:
        return node->with.scope;
    default:
        return NULL;
    }
}
