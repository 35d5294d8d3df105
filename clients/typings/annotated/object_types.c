// object_types.c: the members of object types, interfaces and classes.
#include "clients/typings/annotated/stated.h"

static void add_index_signature(Resolver *resolver, StatedObject *object, TypeScope scope, const TypeNode *member)
{
    const Stated *keys = stated_resolve(resolver, scope, member->key);
    LazyType *type = lazy_type(resolver, scope, member->type);
    object->refuses_primitives |= (keys->whole_kinds & KIND_BIT(TYPE_STRING)) != 0;
    object->has_more_keys = true;
    if (!keys->is_bound && keys->whole_kinds & KIND_BIT(TYPE_STRING))
        object->by_string = type;
    if (!keys->is_bound && keys->whole_kinds & KIND_BIT(TYPE_NUMBER))
        object->by_number = type;
}

static void add_named(Resolver *resolver, StatedObject *object, TypeScope scope, const TypeNode *member)
{
    const char *key = resolver_key(resolver, member->name);
    const TypeNode *node = member->kind == TYPE_NODE_GETTER ? member->type->type : member->type;
    LazyType *type = lazy_type(resolver, scope, member->kind == TYPE_NODE_SETTER ? NULL : node);
    StatedField *known = (StatedField *)stated_field(object, key);
    if (*key == '#')
        return;
    if (!known)
        LIST_PUSH(RESOLVER_ARENA(resolver), &object->fields, (StatedField){key, type, member->is_optional});
    else if (member->kind == TYPE_NODE_METHOD) // An overload.
        known->type = lazy_of(
            resolver, stated_intersection(resolver, lazy_force(resolver, known->type), lazy_force(resolver, type)));
}

static StatedObject read_members(Resolver *resolver, TypeScope scope, const TypeNode *node, bool is_class)
{
    StatedObject object = {0};
    for (uint32_t index = 0; index < node->items.count; index++) {
        const TypeNode *member = node->items.items[index];
        if (member->is_static || (is_class && member->name && name_is(member->name, "constructor")))
            continue;
        if (member->kind == TYPE_NODE_FUNCTION) {
            object.is_callable = true;
            LIST_PUSH(RESOLVER_ARENA(resolver), &object.signatures, (LazyType){member, scope});
        } else if (member->kind == TYPE_NODE_INDEX_SIGNATURE) {
            add_index_signature(resolver, &object, scope, member);
        } else if (member->name && member->kind != TYPE_NODE_MAPPED) {
            add_named(resolver, &object, scope, member);
        } else {
            object.has_more_keys = true;
        }
    }
    return object;
}

const Stated *stated_of_members(Resolver *resolver, TypeScope scope, const TypeNode *object)
{
    if (object->items.count == 1 && object->items.items[0]->kind == TYPE_NODE_MAPPED)
        return stated_mapped(resolver, scope, object->items.items[0]);
    StatedObject members = read_members(resolver, scope, object, false);
    return stated_of_object(resolver, &members);
}

static StatedObject read_class_body(Resolver *resolver, TypeScope scope, const Node *class)
{
    StatedObject object = {0};
    NODE_LIST_FOR_EACH (member, class->class_literal.members) {
        const Node *key = member->property.key;
        MemberKind kind = member->property.kind;
        if (member->property.is_static || member->property.is_computed || kind == MEMBER_CONSTRUCTOR || !key ||
            key->kind != NODE_STRING)
            continue;
        const Annotation *annotation = type_file_annotation(scope.file, ANNOTATION_BINDING, key->start);
        StatedField field = {resolver_key(resolver, key->string),
                             kind == MEMBER_METHOD ? lazy_of(resolver, stated_global(resolver, "Function", NULL))
                                                   : lazy_type(resolver, scope, annotation ? annotation->type : NULL),
                             annotation && annotation->is_optional};
        if (!stated_field(&object, field.key))
            LIST_PUSH(RESOLVER_ARENA(resolver), &object.fields, field);
    }
    return object;
}

// The tree has no type arguments for it, so the base's parameters stand for their constraints. NULL if it has none.
static const Stated *base_in_code(Resolver *resolver, TypeFile *file, const Node *class)
{
    const Node *heritage = class->class_literal.heritage;
    if (!heritage || heritage->kind != NODE_IDENTIFIER)
        return NULL;
    Symbol symbol = symbol_named(&resolver->files, file, heritage->reference.name, heritage->start);
    if (symbol.is_global)
        return stated_global(resolver, resolver_key(resolver, heritage->reference.name), (LazyType *[2]){0});
    return stated_of_symbol(resolver, symbol, (TypeScope){0}, (TypeNodeList){0});
}

const Stated *stated_of_class(Resolver *resolver, TypeScope scope, const TypeNode *class)
{
    const HashEntry *code = class->type ? NULL : hash_map_find(&scope.file->classes, class->end + 1ULL);
    if (!class->type && !code)
        return &stated_unresolved;
    StatedObject own =
        code ? read_class_body(resolver, scope, code->pointer) : read_members(resolver, scope, class->type, true);
    own.class_name = resolver_key(resolver, class->name);
    own.has_more_keys = true; // Abstract members and parameter properties are not in the tree.
    const Stated *stated = stated_of_object(resolver, &own);
    const Stated *base = code         ? base_in_code(resolver, scope.file, code->pointer)
                         : class->key ? stated_resolve(resolver, scope, class->key)
                                      : NULL;
    return base && !base->allows_anything ? stated_intersection(resolver, stated, base) : stated;
}
