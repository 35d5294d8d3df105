// outline.c: one walk over a file's tree, for what types alone do not tell: where comments belong, what names a
// function, which fields it sets and what it returns.
#include "clients/typings/source/doc_comment.h"
#include "clients/typings/source/uses.h"

typedef struct {
    SourceFile *file;
    const void *stack_limit;
    SourceFunction *function;
    SourceFunction *receiver; // Whose `this` is in scope, or NULL.
    const Node *class_node;
    const Node *export_node; // The last one entered.
    const Use *use;          // Of the node being visited.
} Walk;

static SourceFunction *function_of(const Walk *walk, const Node *node)
{
    return &walk->file->functions[node->function.record->index];
}

static uint32_t statement_start(const Walk *walk, const Node *node)
{
    return walk->export_node && walk->export_node->operand == node ? walk->export_node->start : node->start;
}

// Gives a function or a class, perhaps at the end of `a = b = value`, its anchor and its variable.
static void name_value(Walk *walk, const Node *value, uint32_t anchor, const Variable *variable)
{
    for (; value && value->kind == NODE_ASSIGN && value->operation == OPERATOR_NONE; value = value->assignment.value)
        variable = variable ?: variable_of(value->assignment.target);
    if (!value ||
        (value->kind != NODE_FUNCTION && value->kind != NODE_FUNCTION_DECLARATION && value->kind != NODE_CLASS))
        return;
    SourceFunction *function = function_of(walk, value->kind == NODE_CLASS ? value->class_literal.constructor : value);
    *(value->kind == NODE_CLASS ? &function->class_anchor : &function->anchor) = anchor;
    function->binding = variable;
    if (variable)
        hash_map_insert(&walk->file->by_binding, (uintptr_t)variable)->pointer = function;
}

Name *required_specifier(const Node *node)
{
    bool is_require = node && node->kind == NODE_CALL && node->call.arguments.count == 1 &&
                      node_is_named(node->call.callee, "require") && node->call.arguments.items[0]->kind == NODE_STRING;
    return is_require ? node->call.arguments.items[0]->string : NULL;
}

static void note_require(Walk *walk, const Node *target, const Node *value)
{
    if (!required_specifier(value))
        return;
    if (target->kind == NODE_IDENTIFIER)
        hash_map_insert(&walk->file->required, (uintptr_t)target->reference.name)->pointer = required_specifier(value);
    for (uint32_t index = 0; target->kind == NODE_OBJECT_PATTERN && index < target->list.count; index++) {
        const Node *property = target->list.items[index];
        if (property->kind == NODE_PROPERTY && property->property.is_shorthand)
            hash_map_insert(&walk->file->required_members, (uintptr_t)property->property.key->string);
    }
}

static bool passes_this(const Node *node)
{
    return node->kind == NODE_CALL && node->call.arguments.count && node->call.arguments.items[0]->kind == NODE_THIS;
}

// Compilers call it `_this`, `_this2` and so on.
static bool is_alias_of_this(const Walk *walk, const Variable *variable)
{
    Text prefix = text_from_ascii("_this");
    return variable && variable->kind != VARIABLE_PARAMETER && variable_owner(walk->file, variable) == walk->function &&
           text_equals(text_slice(variable->name->text, 0, MINIMUM(variable->name->text.length, prefix.length)),
                       prefix);
}

// `this`, its alias, or what a compiler writes for `super()`: `_super.call(this) || this`, `_callSuper(this, Class)`.
static bool is_receiver(const Walk *walk, const Node *node)
{
    if (node->kind == NODE_LOGICAL && node->operation == OPERATOR_OR && node->binary.right->kind == NODE_THIS) {
        const Node *left = node->binary.left;
        return passes_this(left->kind == NODE_LOGICAL ? left->binary.right : left);
    }
    if (passes_this(node))
        return node_is_named(node->call.callee, "_callSuper") ||
               node_is_named(node->call.callee, "_possibleConstructorReturn");
    return node->kind == NODE_THIS || is_alias_of_this(walk, variable_of(node));
}

static void note_top_anchor(Walk *walk, const Name *name, uint32_t anchor)
{
    if (walk->function == walk->file->functions && comment_before(walk->file, anchor))
        hash_map_insert(&walk->file->top_anchors, (uintptr_t)name)->number = anchor;
}

static void note_declaration(Walk *walk, const Node *node)
{
    NODE_LIST_FOR_EACH (declarator, node->declaration.declarators) {
        const Node *target = declarator->assignment.target;
        const Node *value = declarator->assignment.value;
        uint32_t anchor =
            declarator == node->declaration.declarators.items[0] ? statement_start(walk, node) : declarator->start;
        name_value(walk, value, anchor, variable_of(target));
        note_require(walk, target, value);
        if (target->kind != NODE_IDENTIFIER)
            continue;
        LIST_PUSH(&walk->file->arena, &walk->function->variables, (SourceField){target->reference.name, anchor, value});
        note_top_anchor(walk, target->reference.name, anchor);
        const Comment *comment = value && value->kind != NODE_FUNCTION ? comment_before(walk->file, anchor) : NULL;
        if (comment && comment->is_block)
            hash_map_insert(&walk->file->made_variables, (uintptr_t)target->reference.name)->number = anchor;
    }
}

static void note_call(Walk *walk, const Node *call)
{
    NODE_LIST_FOR_EACH (argument, call->call.arguments) {
        const Variable *variable = variable_of(argument);
        if (!call->has_spread && variable && variable->kind == VARIABLE_PARAMETER) {
            LIST_PUSH(&walk->file->arena, &walk->function->forwarding_calls, call);
            return;
        }
    }
}

static bool is_exports(const Node *node)
{
    return node_is_named(node, "exports") || (node->kind == NODE_MEMBER && name_is(node->member.name, "exports"));
}

static bool is_plain_assignment(const Node *node)
{
    return node->kind == NODE_ASSIGN && node->operation == OPERATOR_NONE;
}

// Each target in `this.a = this.b = value` is a field, but only the first has the statement's comment.
static void note_fields(Walk *walk, const Node *node, uint32_t anchor)
{
    NodeKind around = use_outer_kind(walk->use);
    bool is_conditional =
        walk->receiver != walk->function || (around != NODE_FUNCTION && around != NODE_FUNCTION_DECLARATION);
    const Node *value = node;
    while (is_plain_assignment(value))
        value = value->assignment.value;
    for (; node != value; node = node->assignment.value, anchor = NO_ANCHOR) {
        const Node *target = node->assignment.target;
        if (node_is_own_field(target) || (target->kind == NODE_MEMBER && is_receiver(walk, target->member.object)))
            LIST_PUSH(&walk->file->arena, &walk->receiver->fields,
                      (SourceField){member_name(target), anchor, value, .is_conditional = is_conditional});
    }
}

static void note_statement(Walk *walk, const Node *statement)
{
    const Node *node = statement->operand;
    if (!is_plain_assignment(node))
        return;
    name_value(walk, node, statement->start, NULL);
    const Node *target = node->assignment.target;
    if (walk->receiver)
        note_fields(walk, node, statement->start);
    if (target->kind != NODE_MEMBER || !is_exports(target->member.object))
        return;
    LIST_PUSH(&walk->file->arena, &walk->function->exports,
              (SourceField){target->member.name, statement->start, node->assignment.value});
    note_top_anchor(walk, target->member.name, statement->start);
}

static void note_class_member(Walk *walk, const Node *node)
{
    const Node *value = node->property.value;
    if (value && value->kind == NODE_FUNCTION) {
        function_of(walk, value)->anchor = node->start;
        function_of(walk, value)->is_static = node->property.is_static;
        function_of(walk, value)->class_node = walk->class_node;
    }
    if (node->property.kind != MEMBER_VALUE || node->property.is_computed)
        return;
    const Node *key = node->property.key;
    LIST_PUSH(&walk->file->arena, &function_of(walk, walk->class_node->class_literal.constructor)->fields,
              (SourceField){key->kind == NODE_STRING ? key->string : key->reference.name, node->start, value,
                            node->property.is_static});
}

static bool is_computed(const Node *node)
{
    while (node->kind == NODE_CONDITIONAL && !is_computed(node->branch.consequent))
        node = node->branch.alternate;
    return node->kind == NODE_CONDITIONAL || node->kind == NODE_BINARY || node->kind == NODE_UNARY ||
           node->kind == NODE_TEMPLATE;
}

static const Node *guard_of(const Use *statement)
{
    const Use *branch = use_outer_kind(statement) == NODE_BLOCK ? statement->outer : statement;
    bool is_guarded = use_outer_kind(branch) == NODE_IF && branch->outer->node->branch.consequent == branch->node;
    return is_guarded ? branch->outer->node->branch.test : NULL;
}

static void note_return(Walk *walk, const Node *operand)
{
    SourceFunction *function = walk->function;
    LIST_PUSH(&walk->file->arena, &function->returns, operand);
    LIST_PUSH(&walk->file->arena, &function->return_guards, guard_of(walk->use));
    function->returned = operand;
    function->returns_value |= operand && !function->tree->record->has_expression_body;
    function->this_return_count += operand && is_receiver(walk, operand);
    function->computes |= operand && is_computed(operand);
}

static void note_type_test(Walk *walk, const Node *subject)
{
    const Variable *variable = variable_of(subject);
    walk->function->computes |= variable && variable->kind == VARIABLE_PARAMETER;
}

static void note_usage(Walk *walk, const Node *node)
{
    const Node *object = node->member.object;
    const void *subject = object->kind == NODE_MEMBER ? (const void *)object->member.name : variable_of(object);
    bool has_key = node->kind == NODE_INDEX && node->member.key->kind != NODE_STRING;
    if (subject && (node->kind == NODE_INDEX || !name_is(node->member.name, "hasOwnProperty")))
        hash_map_insert(&walk->file->usages, (uintptr_t)subject)->number |= has_key ? USED_WITH_KEY : USED_WITH_NAME;
}

static void note(Walk *walk, const Node *node)
{
    switch (node->kind) {
    case NODE_EXPORT:
        walk->export_node = node;
        break;
    case NODE_FUNCTION_DECLARATION:
        name_value(walk, node, statement_start(walk, node), variable_of(node->function.binding));
        break;
    case NODE_CLASS_DECLARATION:
        name_value(walk, node->assignment.value, statement_start(walk, node), variable_of(node->assignment.target));
        break;
    case NODE_DECLARATION:
        note_declaration(walk, node);
        break;
    case NODE_EXPRESSION_STATEMENT:
        note_statement(walk, node);
        break;
    case NODE_PROPERTY:
        name_value(walk, node->property.value, node->start, NULL);
        break;
    case NODE_CLASS_MEMBER:
        note_class_member(walk, node);
        break;
    case NODE_CALL:
    case NODE_NEW:
        note_call(walk, node);
        break;
    case NODE_RETURN:
        note_return(walk, node->operand);
        break;
    case NODE_MEMBER:
    case NODE_INDEX:
        note_usage(walk, node);
        break;
    case NODE_UNARY:
        if (node->operation == OPERATOR_TYPEOF)
            note_type_test(walk, node->operand);
        break;
    case NODE_BINARY:
        if (node->operation == OPERATOR_INSTANCEOF)
            note_type_test(walk, node->binary.left);
        break;
    default:
        break;
    }
}

static void visit_definition(const Walk *walk, const Node *node);

static void visit(Node *node, void *context)
{
    Walk *walk = context;
    if (stack_is_exhausted(walk->stack_limit))
        return;
    const Use *outer = walk->use;
    walk->use = arena_copy(&walk->file->arena, &(Use){node, outer, walk->function}, sizeof(Use));
    uses_note(walk->file, walk->use, walk->class_node);
    note(walk, node);
    if (node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION || node->kind == NODE_CLASS)
        visit_definition(walk, node);
    else
        ast_visit_children(node, visit, walk);
    walk->use = outer;
}

static void visit_definition(const Walk *walk, const Node *node)
{
    Walk inner = *walk;
    if (node->kind == NODE_CLASS) {
        const Node *constructor = node->class_literal.constructor;
        inner.class_node = function_of(walk, constructor)->class_node = node;
        inner.receiver = NULL;
        function_of(walk, constructor)->tree = constructor->function.tree;
    } else {
        FunctionKind kind = node->function.record->kind;
        inner.function = function_of(walk, node);
        inner.function->tree = node->function.tree;
        inner.function->is_expression = node->kind == NODE_FUNCTION && kind <= FUNCTION_ARROW;
        inner.receiver = kind == FUNCTION_ARROW ? walk->receiver : inner.function;
    }
    ast_visit_children(node, visit, &inner);
}

void source_file_outline(SourceFile *file, const void *stack_limit)
{
    size_t count = file->syntax->functions.count;
    file->functions = ARENA_NEW_ARRAY(&file->arena, SourceFunction, count);
    for (size_t index = 0; index < count; index++)
        file->functions[index].anchor = file->functions[index].class_anchor = NO_ANCHOR;
    file->functions->tree = file->parsed.tree.root;
    Walk walk = {file, stack_limit, file->functions};
    NODE_LIST_FOR_EACH (statement, file->parsed.tree.root->body)
        visit(statement, &walk);
}
