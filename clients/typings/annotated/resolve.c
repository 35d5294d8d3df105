// resolve.c: from a type's syntax to what it allows.
#include "clients/typings/annotated/stated.h"

// Types can compute without end. Past these limits the rest is unresolved.
enum { DEPTH_LIMIT = 48, STEP_LIMIT = 4000 };

LazyType *lazy_type(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    return arena_copy(RESOLVER_ARENA(resolver), &(LazyType){node, scope}, sizeof(LazyType));
}

const Stated *lazy_force(Resolver *resolver, LazyType *type)
{
    if (!type)
        return &stated_any;
    if (!type->value) {
        type->value = &stated_unresolved; // For a type that is defined as itself.
        type->value = stated_resolve(resolver, type->scope, type->node);
    }
    return type->value;
}

TypeScope scope_with(Resolver *resolver, TypeScope scope, const Name *name, LazyType *type)
{
    Substitution added = {name, type, scope.substitutions};
    return (TypeScope){scope.file, arena_copy(RESOLVER_ARENA(resolver), &added, sizeof added)};
}

static const Stated *constraint_of(Resolver *resolver, TypeScope scope, const TypeNode *parameter)
{
    const Stated *constraint = parameter->key ? stated_resolve(resolver, scope, parameter->key) : &stated_unknown;
    return stated_as_bound(resolver, constraint->is_any ? &stated_unknown : constraint);
}

TypeScope scope_with_constraints(Resolver *resolver, TypeScope scope, const TypeNode *owner)
{
    TypeNodeList parameters = owner->type_parameters;
    for (uint32_t index = 0; index < parameters.count; index++)
        scope = scope_with(resolver, scope, parameters.items[index]->name, lazy_of(resolver, &stated_unresolved));
    for (uint32_t index = 0; index < parameters.count; index++) {
        const TypeNode *parameter = parameters.items[index];
        scope =
            scope_with(resolver, scope, parameter->name, lazy_of(resolver, constraint_of(resolver, scope, parameter)));
    }
    return scope;
}

// The scope inside a declaration, for the arguments that a reference gives it.
static TypeScope instantiate(Resolver *resolver, TypeFile *file, const TypeNode *declaration, TypeScope outside,
                             TypeNodeList arguments)
{
    TypeScope scope = {file};
    for (uint32_t index = 0; index < declaration->type_parameters.count; index++) {
        const TypeNode *parameter = declaration->type_parameters.items[index];
        if (index < arguments.count)
            scope = scope_with(resolver, scope, parameter->name, lazy_type(resolver, outside, arguments.items[index]));
        else if (parameter->type && outside.file)
            scope = scope_with(resolver, scope, parameter->name, lazy_type(resolver, scope, parameter->type));
    }
    return scope;
}

// Only a member that has no initializer is sure to be a number.
static const Stated *of_enum_member(Resolver *resolver, TypeScope scope, const TypeNode *member)
{
    if (member->type)
        return stated_resolve(resolver, scope, member->type);
    bool is_computed =
        text_find(text_slice(scope.file->text, member->start, member->end), text_from_ascii("="), 0) >= 0;
    uint32_t kinds = KIND_BIT(TYPE_NUMBER) | (is_computed ? KIND_BIT(TYPE_STRING) : 0);
    return stated_as_bound(resolver, stated_of_kinds(resolver, kinds));
}

static const Stated *of_enum(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    Stated *all = stated_copy(resolver, node->items.count ? &stated_never : &stated_unresolved);
    for (uint32_t index = 0; index < node->items.count; index++)
        stated_add(resolver, all, of_enum_member(resolver, scope, node->items.items[index]));
    return all;
}

static const Stated *of_interface(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    const Stated *stated = stated_of_members(resolver, scope, node->type);
    for (uint32_t index = 0; index < node->items.count; index++)
        stated = stated_intersection(resolver, stated, stated_resolve(resolver, scope, node->items.items[index]));
    return stated;
}

// NULL for a declaration of no type.
static const Stated *of_declaration(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    switch (node->kind) {
    case TYPE_NODE_ALIAS:
        return stated_resolve(resolver, scope, node->type);
    case TYPE_NODE_INTERFACE:
        return of_interface(resolver, scope, node);
    case TYPE_NODE_CLASS:
        return stated_of_class(resolver, scope, node);
    case TYPE_NODE_ENUM:
        return of_enum(resolver, scope, node);
    case TYPE_NODE_PROPERTY:
        return of_enum_member(resolver, scope, node);
    case TYPE_NODE_TYPE_PARAMETER:
        return constraint_of(resolver, scope, node);
    default:
        return NULL;
    }
}

static bool enter(Resolver *resolver)
{
    resolver->steps = resolver->depth ? resolver->steps + 1 : 0;
    if (resolver->depth >= DEPTH_LIMIT || resolver->steps > STEP_LIMIT)
        return false;
    resolver->depth++;
    return true;
}

static const Stated *of_declarations(Resolver *resolver, Symbol symbol, TypeScope outside, TypeNodeList arguments)
{
    const Stated *merged = NULL;
    VECTOR_FOR_EACH (node, &symbol.nodes) {
        const Stated *stated =
            of_declaration(resolver, instantiate(resolver, symbol.file, *node, outside, arguments), *node);
        if (merged && stated && (*node)->kind == TYPE_NODE_ENUM) {
            Stated *both = stated_copy(resolver, &stated_never);
            stated_add(resolver, both, merged);
            stated_add(resolver, both, stated);
            merged = both;
        } else if (stated) {
            merged = merged ? stated_intersection(resolver, merged, stated) : stated;
        }
    }
    return merged ?: &stated_unresolved;
}

const Stated *stated_of_symbol(Resolver *resolver, Symbol symbol, TypeScope scope, TypeNodeList arguments)
{
    if (!symbol.nodes.count)
        return &stated_unresolved;
    bool is_plain = true;
    VECTOR_FOR_EACH (node, &symbol.nodes)
        is_plain &= !(*node)->type_parameters.count;
    uint64_t key = (uintptr_t)symbol.nodes.items[0];
    const HashEntry *known = is_plain ? hash_map_find(&resolver->resolved, key) : NULL;
    if (known)
        return known->pointer;
    if (!enter(resolver))
        return &stated_unresolved;
    if (is_plain)
        hash_map_insert(&resolver->resolved, key)->pointer = (void *)&stated_unresolved;
    const Stated *stated = of_declarations(resolver, symbol, scope, arguments);
    if (is_plain)
        hash_map_insert(&resolver->resolved, key)->pointer = (void *)stated;
    resolver->depth--;
    return stated;
}

static const Stated *of_reference(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    for (const Substitution *given = scope.substitutions; given && !node->key; given = given->outer) {
        if (name_equals(given->name, node->name))
            return lazy_force(resolver, given->type);
    }
    Symbol symbol = symbol_of(&resolver->files, scope.file, node);
    if (!symbol.is_global)
        return stated_of_symbol(resolver, symbol, scope, node->items);
    LazyType *arguments[2] = {0};
    for (uint32_t index = 0; index < MINIMUM(node->items.count, COUNT_OF(arguments)); index++)
        arguments[index] = lazy_type(resolver, scope, node->items.items[index]);
    const char *name = resolver_key(resolver, node->name);
    return stated_global(resolver, name, arguments) ?: stated_utility(resolver, name, arguments) ?: &stated_unresolved;
}

static const Stated *array_of(Resolver *resolver, LazyType *element)
{
    return stated_global(resolver, "Array", (LazyType *[2]){element});
}

static const Stated *of_tuple(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    StatedObject tuple = *array_of(resolver, NULL)->objects.items[0];
    Stated *rest = stated_copy(resolver, &stated_never);
    tuple.is_tuple = true;
    tuple.element = lazy_of(resolver, rest);
    for (uint32_t index = 0; index < node->items.count; index++) {
        const TypeNode *item = node->items.items[index];
        tuple.has_rest |= item->is_rest;
        if (!tuple.has_rest) {
            LIST_PUSH(RESOLVER_ARENA(resolver), &tuple.items,
                      (StatedField){NULL, lazy_type(resolver, scope, item->type), item->is_optional});
            continue;
        }
        const Stated *type = stated_resolve(resolver, scope, item->type);
        const Stated *number = stated_of_kinds(resolver, KIND_BIT(TYPE_NUMBER));
        stated_add(resolver, rest, item->is_rest ? stated_indexed(resolver, type, number) : type);
    }
    return stated_of_object(resolver, &tuple);
}

static TypeScope with_inferred(Resolver *resolver, TypeScope scope, const TypeNode *node, unsigned depth)
{
    if (!node || depth > DEPTH_LIMIT)
        return scope;
    if (node->kind == TYPE_NODE_INFER)
        scope = scope_with(resolver, scope, node->name, lazy_of(resolver, &stated_unresolved));
    for (uint32_t index = 0; index < node->items.count; index++)
        scope = with_inferred(resolver, scope, node->items.items[index], depth + 1);
    return with_inferred(resolver, with_inferred(resolver, scope, node->key, depth + 1), node->type, depth + 1);
}

// The test is not decided, so it may be either branch.
static const Stated *of_conditional(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    Stated *either = stated_copy(resolver, &(Stated){.is_bound = true});
    stated_add(resolver, either,
               stated_resolve(resolver, with_inferred(resolver, scope, node->key, 0), node->items.items[0]));
    stated_add(resolver, either, stated_resolve(resolver, scope, node->items.items[1]));
    either->is_unresolved |= either->allows_anything;
    return either;
}

static const Stated *of_joined(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    Stated *all = stated_copy(resolver, &stated_never);
    const Stated *common = NULL;
    for (uint32_t index = 0; index < node->items.count; index++) {
        const Stated *item = stated_resolve(resolver, scope, node->items.items[index]);
        if (node->kind == TYPE_NODE_UNION)
            stated_add(resolver, all, item);
        else
            common = common ? stated_intersection(resolver, common, item) : item;
    }
    return common ?: all;
}

static const Stated *of_number(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    CLEANUP(buffer_free) Buffer digits = {0};
    buffer_append_text(&digits, text_slice(scope.file->text, node->start, node->end));
    const char *key = buffer_string(&digits);
    // Only a plain integer is spelt as its key is.
    if (key[strspn(key, "0123456789")])
        return stated_as_bound(resolver, stated_of_kinds(resolver, KIND_BIT(TYPE_NUMBER)));
    return stated_literal(resolver, TYPE_NUMBER, type_table_name(&resolver->files.project->profile->types, key));
}

static const Stated *of_function(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    StatedObject function = {.is_callable = true};
    LIST_PUSH(RESOLVER_ARENA(resolver), &function.signatures, (LazyType){node, scope});
    return stated_of_object(resolver, &function);
}

static const Stated *of_node(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    switch (node->kind) {
    case TYPE_NODE_REFERENCE:
        return of_reference(resolver, scope, node);
    case TYPE_NODE_STRING:
        return stated_literal(resolver, TYPE_STRING, resolver_key(resolver, node->name));
    case TYPE_NODE_NUMBER:
        return of_number(resolver, scope, node);
    case TYPE_NODE_BIGINT:
        return stated_of_kinds(resolver, KIND_BIT(TYPE_BIGINT));
    case TYPE_NODE_TEMPLATE:
        return stated_as_bound(resolver, stated_of_kinds(resolver, KIND_BIT(TYPE_STRING)));
    case TYPE_NODE_UNION:
    case TYPE_NODE_INTERSECTION:
        return of_joined(resolver, scope, node);
    case TYPE_NODE_ARRAY:
        return array_of(resolver, lazy_type(resolver, scope, node->type));
    case TYPE_NODE_TUPLE:
        return of_tuple(resolver, scope, node);
    case TYPE_NODE_INDEXED:
        return stated_indexed(resolver, stated_resolve(resolver, scope, node->type),
                              stated_resolve(resolver, scope, node->key));
    case TYPE_NODE_KEYOF:
        return stated_keys(resolver, stated_resolve(resolver, scope, node->type));
    case TYPE_NODE_CONDITIONAL:
        return of_conditional(resolver, scope, node);
    case TYPE_NODE_PREDICATE:
        return node->is_assertion ? stated_global(resolver, "void", NULL)
                                  : stated_of_kinds(resolver, KIND_BIT(TYPE_BOOLEAN));
    case TYPE_NODE_OBJECT:
        return stated_of_members(resolver, scope, node);
    case TYPE_NODE_FUNCTION:
        return of_function(resolver, scope, node);
    default:
        return &stated_unresolved;
    }
}

const Stated *stated_resolve(Resolver *resolver, TypeScope scope, const TypeNode *node)
{
    if (!node)
        return &stated_any;
    if (!enter(resolver))
        return &stated_unresolved;
    const Stated *stated = of_node(resolver, scope, node);
    resolver->depth--;
    return stated;
}
