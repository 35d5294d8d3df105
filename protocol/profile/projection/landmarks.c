#include "protocol/profile/projection/landmarks.h"

#include "runtime/base/hash_map.h"

typedef struct {
    Landmarks *out;
    const void *stack_limit;
    const FunctionRecord *function;
    const Name *holder;
    bool is_in_head;
    bool is_too_deep;
} Walk;

static void visit(Node *node, void *context);

static Landmark *add(Walk *walk, const Node *node, const Name *name)
{
    VECTOR_PUSH(walk->out, (Landmark){walk->function, name, walk->holder, node->position, node->start, node->start,
                                      node->operation, .kind = node->kind, .is_in_head = walk->is_in_head});
    return &VECTOR_LAST(walk->out);
}

static const Node *last_operand(const Node *node)
{
    while (node && (node->kind == NODE_SEQUENCE || (node->kind == NODE_ASSIGN && node->operation == OPERATOR_NONE)))
        node = node->kind == NODE_ASSIGN ? node->assignment.value : node->list.items[node->list.count - 1];
    return node;
}

static ValueForm form_of(const Node *value)
{
    value = last_operand(value);
    switch (value ? value->kind : NODE_NULL) {
    case NODE_ARRAY:
        return VALUE_ARRAY;
    case NODE_OBJECT:
        return VALUE_OBJECT;
    case NODE_STRING:
    case NODE_TEMPLATE:
        return VALUE_STRING;
    case NODE_NUMBER:
        return VALUE_NUMBER;
    case NODE_TRUE:
    case NODE_FALSE:
        return VALUE_BOOLEAN;
    case NODE_NULL:
        return VALUE_NOTHING;
    case NODE_IDENTIFIER:
        return name_is(value->reference.name, "undefined") ? VALUE_NOTHING : VALUE_OPEN;
    default:
        return value->kind == NODE_UNARY && value->operation == OPERATOR_VOID ? VALUE_NOTHING : VALUE_OPEN;
    }
}

// `like` has the flags that the bindings inherit.
static void visit_target(Walk *walk, Node *target, Landmark like)
{
    const Name *name = NULL;
    switch (target->kind) {
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
        like = (Landmark){.argument = like.argument,
                          .is_parameter = like.is_parameter,
                          .is_declared = like.is_declared,
                          .is_rest = like.is_rest,
                          .is_destructured = true};
        NODE_LIST_FOR_EACH (element, target->list)
            visit_target(walk, element, like);
        return;
    case NODE_PROPERTY:
        if (!target->property.is_shorthand)
            visit(target->property.key, walk);
        visit_target(walk, target->property.value, like);
        return;
    case NODE_DEFAULT:
        like.has_default = true;
        visit_target(walk, target->assignment.target, like);
        visit(target->assignment.value, walk);
        return;
    case NODE_REST:
        like.is_rest |= !like.is_destructured;
        visit_target(walk, target->operand, like);
        return;
    case NODE_IDENTIFIER:
        name = target->reference.name;
        break;
    case NODE_MEMBER:
    case NODE_PRIVATE_MEMBER:
        visit(target->member.object, walk);
        name = target->kind == NODE_MEMBER ? target->member.name : target->member.key->reference.name;
        break;
    case NODE_INDEX:
        ast_visit_children(target, visit, walk);
        break;
    default:
        visit(target, walk);
        return;
    }
    Landmark *landmark = add(walk, target, name);
    like.function = walk->function;
    like.name = name;
    like.holder = walk->holder;
    like.offset = target->position;
    like.site_start = target->start;
    like.site_end = target->end;
    like.kind = target->kind;
    like.role = ROLE_BINDING;
    like.is_in_head = walk->is_in_head;
    *landmark = like;
}

static void visit_function(Walk *walk, const Node *node)
{
    const FunctionTree *tree = node->function.tree;
    Walk inner = {walk->out, walk->stack_limit, tree->record, walk->holder, .is_in_head = true};
    if (node->kind == NODE_FUNCTION_DECLARATION && !inner.holder)
        inner.holder = node->function.binding->reference.name;
    add(&inner, node, NULL)->kind = NODE_FUNCTION;
    if (node->kind == NODE_FUNCTION_DECLARATION)
        add(&inner, node->function.binding, node->function.binding->reference.name);
    for (uint32_t index = 0; index < tree->parameters.count; index++) {
        Landmark like = {.argument = (uint16_t)MINIMUM(index, UINT16_MAX), .is_parameter = true};
        visit_target(&inner, tree->parameters.items[index], like);
    }
    inner.is_in_head = false;
    NODE_LIST_FOR_EACH (statement, tree->body)
        visit(statement, &inner);
    walk->is_too_deep |= inner.is_too_deep;
}

static void visit_class_member(Walk *walk, const Node *class_node, const Node *member)
{
    const Node *key = member->property.key;
    Node *value = member->property.value;
    MemberKind kind = member->property.kind;
    if (kind != MEMBER_VALUE && kind != MEMBER_STATIC_BLOCK) {
        ast_visit_children(member, visit, walk);
        return;
    }
    const FunctionRecord *outer = walk->function;
    const FunctionTree *initializer = member->property.is_static ? class_node->class_literal.static_initializer
                                                                 : class_node->class_literal.instance_initializer;
    if (member->property.is_computed)
        visit(member->property.key, walk);
    walk->function = initializer->record;
    if (key && value) {
        const Name *name = key->kind == NODE_PRIVATE_NAME ? key->reference.name : key->string;
        Landmark *field = add(walk, key, member->property.is_computed ? NULL : name);
        field->kind = member->property.is_computed ? NODE_INDEX : NODE_MEMBER;
        field->role = ROLE_BINDING;
        field->site_end = key->end;
        field->value = form_of(value);
    }
    if (value)
        visit(value, walk);
    walk->function = outer;
}

static void visit_class(Walk *walk, const Node *node)
{
    const FunctionRecord *outer = walk->function;
    walk->function = node->class_literal.constructor->function.record;
    add(walk, node, NULL)->is_in_head = true;
    walk->function = outer;
    if (node->class_literal.binding)
        visit(node->class_literal.binding, walk);
    if (node->class_literal.heritage)
        visit(node->class_literal.heritage, walk);
    NODE_LIST_FOR_EACH (member, node->class_literal.members)
        visit_class_member(walk, node, member);
}

static void visit_exit(Walk *walk, const Node *node, Role role)
{
    Landmark *landmark = add(walk, node, NULL);
    landmark->role = role;
    landmark->value = node->kind == NODE_YIELD_STAR ? VALUE_OPEN : form_of(node->operand);
    landmark->value_offset = node->operand ? last_operand(node->operand)->position : node->position;
    if (role == ROLE_RETURN && walk->function->has_expression_body)
        landmark->site_start = landmark->site_end = function_return_position(walk->function);
    ast_visit_children(node, visit, walk);
}

// `cov_1a().s[3]++`, as coverage tools put before each statement.
static bool is_counter(const Node *update)
{
    const Node *node = update->operand;
    if (node->kind != NODE_INDEX || node->member.key->kind != NODE_NUMBER)
        return false;
    while (ast_chain_operand(node))
        node = ast_chain_operand(node);
    return node->kind == NODE_IDENTIFIER && text_find(node->reference.name->text, text_from_ascii("cov_"), 0) == 0;
}

// `exports.a = exports.b = void 0`, by which compilers announce a module's exports.
static bool is_announcement(const Node *assignment)
{
    const Node *target = assignment->assignment.target;
    const Node *value = last_operand(assignment);
    return target->kind == NODE_MEMBER && target->member.object->kind == NODE_IDENTIFIER &&
           name_is(target->member.object->reference.name, "exports") && value->kind == NODE_UNARY &&
           value->operation == OPERATOR_VOID;
}

// As `__awaiter` is, and not `__webpack_modules__`, which holds the program.
static bool is_named_like_helper(const Node *target)
{
    Text name = target->kind == NODE_IDENTIFIER ? target->reference.name->text : (Text){0};
    return name.length > 2 && text_at(name, 0) == '_' && text_at(name, 1) == '_' &&
           text_at(name, name.length - 1) != '_';
}

static void visit_assignment(Walk *walk, Node *node)
{
    Node *value = node->assignment.value;
    bool is_plain = node->operation == OPERATOR_NONE;
    const Name *holder = walk->holder;
    if (!holder && node->kind == NODE_DECLARATOR && is_named_like_helper(node->assignment.target))
        walk->holder = node->assignment.target->reference.name;
    if (!value) {
        visit(node->assignment.target, walk);
    } else if (node->kind != NODE_ASSIGN || !is_announcement(node)) {
        visit_target(
            walk, node->assignment.target,
            (Landmark){.value = is_plain ? form_of(value) : VALUE_OPEN, .is_declared = node->kind != NODE_ASSIGN});
        if (!is_plain)
            add(walk, node, NULL);
        visit(value, walk);
    }
    walk->holder = holder;
}

static void visit_for_each(Walk *walk, const Node *node)
{
    Node *target = node->for_each.target;
    add(walk, node, NULL);
    if (target->kind == NODE_DECLARATION)
        target = target->declaration.declarators.items[0]->assignment.target;
    visit_target(walk, target, (Landmark){0});
    visit(node->for_each.subject, walk);
    visit(node->for_each.body, walk);
}

// An operator's landmark comes after its first operand, as it does in the text.
static void visit_infix(Walk *walk, const Node *node)
{
    visit(ast_chain_operand(node) ?: node->call.callee, walk);
    if (node->kind == NODE_MEMBER) {
        add(walk, node, node->member.name);
    } else if (node->kind == NODE_CALL || node->kind == NODE_NEW) {
        add(walk, node, NULL)->role = ROLE_CALL;
        NODE_LIST_FOR_EACH (argument, node->call.arguments)
            visit(argument, walk);
    } else if (node->kind == NODE_PRIVATE_MEMBER) {
        add(walk, node, node->member.key->reference.name);
    } else {
        add(walk, node, NULL)->role = node->kind == NODE_TAGGED_TEMPLATE ? ROLE_CALL : ROLE_NONE;
        visit(node->kind == NODE_INDEX ? node->member.key : node->binary.right, walk);
    }
}

static void visit_template(Walk *walk, const Node *node)
{
    for (uint32_t index = 0; index < node->template_literal.strings.count; index++) {
        const Node *piece = node->template_literal.strings.items[index];
        if (piece->template_string.cooked && piece->template_string.cooked->text.length)
            add(walk, piece, piece->template_string.cooked);
        if (index < node->template_literal.expressions.count)
            visit(node->template_literal.expressions.items[index], walk);
    }
}

static void visit(Node *node, void *context)
{
    Walk *walk = context;
    if ((walk->is_too_deep |= stack_is_exhausted(walk->stack_limit)))
        return;
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_PRIVATE_NAME:
        add(walk, node, node->reference.name);
        break;
    case NODE_STRING:
        add(walk, node, node->string);
        break;
    case NODE_NUMBER:
        add(walk, node, NULL)->detail = hash_word((uint64_t)(int64_t)MINIMUM(node->number * 16, 1e18));
        break;
    case NODE_TEMPLATE:
        visit_template(walk, node);
        break;
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        visit_function(walk, node);
        break;
    case NODE_CLASS:
        visit_class(walk, node);
        break;
    case NODE_CLASS_DECLARATION:
        visit(node->assignment.value, walk);
        break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
    case NODE_CALL:
    case NODE_NEW:
    case NODE_TAGGED_TEMPLATE:
    case NODE_BINARY:
    case NODE_LOGICAL:
        visit_infix(walk, node);
        break;
    case NODE_ASSIGN:
    case NODE_DECLARATOR:
        visit_assignment(walk, node);
        break;
    case NODE_UPDATE:
        if (!is_counter(node)) {
            visit_target(walk, node->operand, (Landmark){0});
            add(walk, node, NULL);
        }
        break;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
        visit_for_each(walk, node);
        break;
    case NODE_RETURN:
        visit_exit(walk, node, ROLE_RETURN);
        break;
    case NODE_THROW:
        visit_exit(walk, node, ROLE_THROW);
        break;
    case NODE_YIELD:
    case NODE_YIELD_STAR:
        visit_exit(walk, node, ROLE_YIELD);
        break;
    case NODE_IMPORT:
        break;
    default:
        add(walk, node, NULL)->role = node->kind == NODE_SUPER_CALL ? ROLE_CALL : ROLE_NONE;
        FALLTHROUGH;
    // Compilers add and remove these freely.
    case NODE_BLOCK:
    case NODE_DECLARATION:
    case NODE_EMPTY:
    case NODE_EXPORT:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_OPTIONAL_CHAIN:
    case NODE_PROPERTY:
    case NODE_SEQUENCE:
        ast_visit_children(node, visit, walk);
    }
}

bool landmarks_collect(Landmarks *landmarks, const ParsedFile *file)
{
    Walk walk = {landmarks, parsed_file_stack_limit(), file->tree.root->record};
    NODE_LIST_FOR_EACH (statement, file->tree.root->body)
        visit(statement, &walk);
    return !walk.is_too_deep;
}

uint32_t landmark_key(const Landmark *landmark)
{
    uint64_t identity = landmark->name ? landmark->name->hash : (uint64_t)landmark->detail << 8 | landmark->kind;
    return hash_word(identity << 4 | (landmark->name != NULL) << 3 | landmark->role) ?: 1;
}
