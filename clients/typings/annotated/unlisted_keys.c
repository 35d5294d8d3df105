// unlisted_keys.c: the keys that an object may have though its sample lacks them.
//
// A sample lists a plain object's own enumerable keys, and none of an array's. So a key is only called missing if
// nothing in the recorded code could have put it there in another way.
#include "clients/typings/annotated/claim.h"

#include "clients/typings/source/uses.h"

typedef struct {
    Checker *checker;
    const SourceFile *file;
    const void *stack_limit;
    bool is_in_constructor;
} Scan;

static void note_key(const Scan *scan, const Name *key, KeyUse use)
{
    hash_map_insert(&scan->checker->key_uses, (uintptr_t)resolver_key(&scan->checker->resolver, key))->number |= use;
}

// The keys of an object literal, or of the one that a variable holds, with those that are assigned to the variable.
static void note_keys_of(const Scan *scan, const Node *node, KeyUse use)
{
    const Variable *variable = variable_of(node);
    VECTOR_FOR_EACH (mention, &uses_of_variable(scan->file, variable)->all) {
        if (use_outer_kind(*mention) == NODE_MEMBER && use_outer_kind((*mention)->outer) == NODE_ASSIGN)
            note_key(scan, (*mention)->outer->node->member.name, use);
    }
    const Use *declarator = variable ? variable_initializer(scan->file, variable) : NULL;
    node = declarator ? declarator->node->assignment.value : node;
    for (uint32_t index = 0; node->kind == NODE_OBJECT && index < node->list.count; index++) {
        const Node *property = node->list.items[index];
        if (property->kind == NODE_PROPERTY && property->property.key->kind == NODE_STRING)
            note_key(scan, property->property.key->string, use);
    }
}

static void note_call(const Scan *scan, const Node *call)
{
    const Node *callee = call->call.callee;
    NodeList arguments = call->call.arguments;
    const Name *name = callee->kind == NODE_MEMBER       ? callee->member.name
                       : callee->kind == NODE_IDENTIFIER ? callee->reference.name
                                                         : NULL;
    if (!name)
        return;
    // Projects wrap Object.defineProperty in helpers, which tend to keep its verb and its order of arguments.
    if (text_find(name->text, text_from_ascii("efine"), 0) >= 0 && arguments.count > 1 &&
        arguments.items[1]->kind == NODE_STRING)
        note_key(scan, arguments.items[1]->string, KEY_HIDDEN);
    bool is_create =
        name_is(name, "create") && callee->kind == NODE_MEMBER && node_is_named(callee->member.object, "Object");
    bool hides = is_create || name_is(name, "setPrototypeOf") || name_is(name, "defineProperties");
    for (uint32_t index = !is_create; (hides || name_is(name, "assign")) && index < arguments.count; index++)
        note_keys_of(scan, arguments.items[index], hides ? KEY_HIDDEN : KEY_ASSIGNED);
}

static void visit(Node *node, void *context)
{
    Scan scan = *(Scan *)context;
    if (stack_is_exhausted(scan.stack_limit))
        return;
    if (node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION)
        scan.is_in_constructor = function_is_class_constructor(node->function.record);
    if (node->kind == NODE_CALL)
        note_call(&scan, node);
    if (node->kind == NODE_PROPERTY && node->property.kind == MEMBER_PROTOTYPE)
        note_keys_of(&scan, node->property.value, KEY_HIDDEN);
    const Node *target = node->kind == NODE_ASSIGN ? node->assignment.target : NULL;
    if (target && target->kind == NODE_MEMBER && !(scan.is_in_constructor && node_is_own_field(target)))
        note_key(&scan, target->member.name, KEY_ASSIGNED);
    ast_visit_children(node, visit, &scan);
}

bool key_is_used(Checker *checker, const char *key, unsigned uses)
{
    for (size_t index = 0; !checker->has_key_uses && index < checker->project->profile->scripts.count; index++) {
        Module *module = &checker->project->modules[index];
        if (!module_is_recorded(module) || !module_source(module))
            continue;
        Scan scan = {checker, module->source, parsed_file_stack_limit()};
        NODE_LIST_FOR_EACH (statement, module->source->parsed.tree.root->body)
            visit(statement, &scan);
    }
    checker->has_key_uses = true;
    const HashEntry *entry = hash_map_find(&checker->key_uses, (uintptr_t)key);
    return entry && entry->number & uses;
}
