#include "clients/typings/source/uses.h"

#include "clients/typings/source/doc_comment.h"
#include "runtime/base/pairing.h"

const Variable *variable_of(const Node *node)
{
    return node && node->kind == NODE_IDENTIFIER ? node->reference.variable : NULL;
}

bool node_is_named(const Node *node, const char *name)
{
    return node->kind == NODE_IDENTIFIER && name_is(node->reference.name, name);
}

bool node_is_undefined(const Node *node)
{
    return node_is_named(node, "undefined") || (node->kind == NODE_UNARY && node->operation == OPERATOR_VOID);
}

bool node_is_own_field(const Node *node)
{
    return (node->kind == NODE_MEMBER || node->kind == NODE_PRIVATE_MEMBER) && node->member.object->kind == NODE_THIS;
}

const Name *member_name(const Node *node)
{
    return node->kind == NODE_MEMBER ? node->member.name : node->member.key->reference.name;
}

NodeKind use_outer_kind(const Use *use)
{
    return use->outer ? use->outer->node->kind : NODE_EMPTY;
}

int use_argument(const Use *use)
{
    if ((use_outer_kind(use) != NODE_CALL && use_outer_kind(use) != NODE_NEW) || use->outer->node->has_spread)
        return -1;
    const NodeList *arguments = &use->outer->node->call.arguments;
    for (uint32_t index = 0; index < arguments->count; index++) {
        if (arguments->items[index] == use->node)
            return (int)index;
    }
    return -1;
}

static uint64_t field_key(const Node *class_node, const Node *field)
{
    return key_mix((uintptr_t)class_node, (uintptr_t)member_name(field));
}

static bool is_written(const Use *use)
{
    NodeKind kind = use_outer_kind(use);
    if (kind == NODE_ASSIGN || kind == NODE_DECLARATOR)
        return use->outer->node->assignment.target == use->node;
    return kind == NODE_UPDATE || kind == NODE_ARRAY_PATTERN ||
           (kind == NODE_PROPERTY && use_outer_kind(use->outer) == NODE_OBJECT_PATTERN);
}

void uses_note(SourceFile *file, const Use *use, const Node *class_node)
{
    const Node *node = use->node;
    const Variable *variable = variable_of(node);
    if (node->kind == NODE_CALL || node->kind == NODE_NEW)
        hash_map_insert(&file->calls, node->position + 1ULL)->pointer = (void *)node;
    if (!variable && !(class_node && node_is_own_field(node)))
        return;
    HashEntry *entry = hash_map_insert(&file->uses, variable ? (uintptr_t)variable : field_key(class_node, node));
    Uses *uses = entry->pointer = entry->pointer ?: ARENA_NEW(&file->arena, Uses);
    if (variable && node->start == variable->position && !uses->declaration) {
        uses->declaration = use;
        return;
    }
    uses->is_reassigned |= is_written(use);
    LIST_PUSH(&file->arena, &uses->all, use);
}

static const Uses *find_uses(const SourceFile *file, uint64_t key)
{
    static const Uses none;
    const HashEntry *entry = key ? hash_map_find(&file->uses, key) : NULL;
    return entry ? entry->pointer : &none;
}

const Uses *uses_of_variable(const SourceFile *file, const Variable *variable)
{
    return find_uses(file, (uintptr_t)variable);
}

const Uses *uses_of_field(const SourceFile *file, const Use *field)
{
    const Use *around = field;
    while (around && around->node->kind != NODE_CLASS)
        around = around->outer;
    return find_uses(file, around ? field_key(around->node, field->node) : 0);
}

const Node *source_call_at(const SourceFile *file, uint32_t position)
{
    const HashEntry *entry = hash_map_find(&file->calls, position + 1ULL);
    return entry ? entry->pointer : NULL;
}

const Use *variable_initializer(const SourceFile *file, const Variable *variable)
{
    const Uses *uses = uses_of_variable(file, variable);
    const Use *declaration = uses->declaration;
    bool has_value =
        declaration && use_outer_kind(declaration) == NODE_DECLARATOR && declaration->outer->node->assignment.value;
    return has_value && !uses->is_reassigned ? declaration->outer : NULL;
}

const SourceFunction *variable_owner(const SourceFile *file, const Variable *variable)
{
    return &file->functions[variable->scope->function->index];
}

int variable_argument(const SourceFile *file, const Variable *variable)
{
    if (!variable || variable->kind != VARIABLE_PARAMETER)
        return -1;
    const FunctionTree *tree = variable_owner(file, variable)->tree;
    for (uint32_t index = 0; tree && index < MINIMUM(tree->record->parameter_count, tree->parameters.count); index++) {
        if (variable_of(parameter_target(tree->parameters.items[index])) == variable)
            return (int)index;
    }
    return -1;
}
