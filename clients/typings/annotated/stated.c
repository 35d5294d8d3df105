// stated.c: builds Stated types, and combines them.
#include "clients/typings/annotated/stated.h"

enum { PRODUCT_LIMIT = 64, UNION_LIMIT = 1024, AWAIT_LIMIT = 8 };

const Stated stated_any = {.allows_anything = true, .is_any = true};
const Stated stated_unknown = {.allows_anything = true};
const Stated stated_unresolved = {.allows_anything = true, .is_unresolved = true};
const Stated stated_never = {0};

const char *resolver_key(Resolver *resolver, const Name *name)
{
    return type_table_name(&resolver->files.project->profile->types, name_to_string(RESOLVER_ARENA(resolver), name));
}

Stated *stated_copy(Resolver *resolver, const Stated *stated)
{
    return arena_copy(RESOLVER_ARENA(resolver), stated, sizeof *stated);
}

const Stated *stated_of_kinds(Resolver *resolver, uint32_t kinds)
{
    return stated_copy(resolver, &(Stated){kinds, kinds});
}

const Stated *stated_literal(Resolver *resolver, TypeKind kind, const char *key)
{
    Stated *stated = stated_copy(resolver, &(Stated){KIND_BIT(kind)});
    LIST_PUSH(RESOLVER_ARENA(resolver), &stated->literals, key);
    return stated;
}

const Stated *stated_of_object(Resolver *resolver, const StatedObject *object)
{
    Stated *stated = stated_copy(resolver, &stated_never);
    LIST_PUSH(RESOLVER_ARENA(resolver), &stated->objects, arena_copy(RESOLVER_ARENA(resolver), object, sizeof *object));
    return stated;
}

const Stated *stated_as_bound(Resolver *resolver, const Stated *stated)
{
    Stated *bound = stated_copy(resolver, stated);
    bound->is_bound = true;
    return bound;
}

const Stated *stated_or_undefined(Resolver *resolver, const Stated *stated, bool is_optional)
{
    if (!is_optional)
        return stated;
    Stated *wider = stated_copy(resolver, stated);
    wider->kinds |= KIND_BIT(TYPE_UNDEFINED);
    wider->whole_kinds |= KIND_BIT(TYPE_UNDEFINED);
    return wider;
}

LazyType *lazy_of(Resolver *resolver, const Stated *stated)
{
    return arena_copy(RESOLVER_ARENA(resolver), &(LazyType){.value = stated}, sizeof(LazyType));
}

static bool has_object(const Stated *stated, const StatedObject *object)
{
    VECTOR_FOR_EACH (known, &stated->objects) {
        if (*known == object)
            return true;
    }
    return false;
}

void stated_add(Resolver *resolver, Stated *into, const Stated *other)
{
    if (into->objects.count + other->objects.count > UNION_LIMIT)
        other = &stated_unresolved;
    into->kinds |= other->kinds;
    into->whole_kinds |= other->whole_kinds;
    into->allows_anything |= other->allows_anything;
    into->is_any |= other->is_any;
    into->is_void |= other->is_void;
    into->is_unresolved |= other->is_unresolved;
    into->is_bound |= other->is_bound;
    if (into->literals.count + other->literals.count > UNION_LIMIT) {
        into->whole_kinds = into->kinds;
        into->is_bound = true;
    } else {
        VECTOR_FOR_EACH (literal, &other->literals)
            LIST_PUSH(RESOLVER_ARENA(resolver), &into->literals, *literal);
    }
    VECTOR_FOR_EACH (object, &other->objects) {
        if (!has_object(into, *object))
            LIST_PUSH(RESOLVER_ARENA(resolver), &into->objects, *object);
    }
}

const StatedField *stated_field(const StatedObject *object, const char *key)
{
    VECTOR_FOR_EACH (field, &object->fields) {
        if (field->key == key)
            return field;
    }
    return NULL;
}

static const StatedObject *merge(Resolver *resolver, const StatedObject *a, const StatedObject *b)
{
    Arena *arena = RESOLVER_ARENA(resolver);
    StatedObject *both = arena_copy(arena, a->containers || !b->containers ? a : b, sizeof *a);
    memset(&both->fields, 0, sizeof both->fields);
    memset(&both->signatures, 0, sizeof both->signatures);
    for (int side = 0; side < 2; side++) {
        const StatedObject *object = side ? b : a;
        VECTOR_FOR_EACH (field, &object->fields) {
            if (!side || !stated_field(a, field->key))
                LIST_PUSH(arena, &both->fields, *field);
        }
        VECTOR_FOR_EACH (signature, &object->signatures) {
            if (both->signatures.count < UNION_LIMIT)
                LIST_PUSH(arena, &both->signatures, *signature);
        }
    }
    both->by_string = a->by_string ?: b->by_string;
    both->by_number = a->by_number ?: b->by_number;
    both->class_name = a->class_name ?: b->class_name;
    both->is_callable = a->is_callable || b->is_callable;
    both->is_builtin = a->is_builtin || b->is_builtin;
    both->refuses_primitives = a->refuses_primitives || b->refuses_primitives;
    both->has_more_keys = a->has_more_keys || b->has_more_keys;
    return both;
}

// A primitive with an object type beside it is a brand, which is the primitive at run time.
static uint32_t branded_kinds(const Stated *primitives, const Stated *brand)
{
    uint32_t kinds = primitives->allows_anything ? PRIMITIVE_KINDS : primitives->kinds;
    return brand->objects.count ? kinds & ~NULLISH_KINDS : 0;
}

const Stated *stated_intersection(Resolver *resolver, const Stated *a, const Stated *b)
{
    if (a->is_any || b->is_any)
        return &stated_any;
    if (a->is_void || b->is_void || a->objects.count * b->objects.count > PRODUCT_LIMIT)
        return &stated_unresolved;
    Stated *both = stated_copy(resolver, a->allows_anything ? b : b->allows_anything ? a : &stated_never);
    both->kinds |= (a->kinds & b->kinds) | branded_kinds(a, b) | branded_kinds(b, a);
    both->whole_kinds = both->kinds;
    both->is_unresolved = a->is_unresolved || b->is_unresolved;
    both->is_bound = a->is_bound || b->is_bound || a->allows_anything || b->allows_anything || both->kinds;
    for (size_t index = 0; !a->allows_anything && !b->allows_anything && index < a->objects.count; index++) {
        VECTOR_FOR_EACH (other, &b->objects)
            LIST_PUSH(RESOLVER_ARENA(resolver), &both->objects, merge(resolver, a->objects.items[index], *other));
    }
    return both;
}

const Stated *stated_under_key(Resolver *resolver, const StatedObject *object, const char *key)
{
    const StatedField *field = stated_field(object, key);
    if (field)
        return stated_or_undefined(resolver, lazy_force(resolver, field->type), field->is_optional);
    bool is_index = *key && !key[strspn(key, "0123456789")];
    if (is_index && object->containers & KIND_BIT(TYPE_ARRAY))
        return stated_at_index(resolver, object, (uint32_t)strtoul(key, NULL, 10));
    LazyType *indexed = is_index && object->by_number ? object->by_number : object->by_string;
    return indexed ? lazy_force(resolver, indexed) : NULL;
}

const Stated *stated_at_index(Resolver *resolver, const StatedObject *object, uint32_t index)
{
    if (index < object->items.count) {
        const StatedField *item = &object->items.items[index];
        return stated_or_undefined(resolver, lazy_force(resolver, item->type), item->is_optional);
    }
    if (!object->is_tuple)
        return object->element ? lazy_force(resolver, object->element) : NULL;
    Stated *all = stated_copy(resolver, &stated_never);
    for (uint32_t at = 0; at < object->items.count; at++)
        stated_add(resolver, all, stated_at_index(resolver, object, at));
    if (object->has_rest)
        stated_add(resolver, all, lazy_force(resolver, object->element));
    return all;
}

static const Stated *await_at_most(Resolver *resolver, const Stated *stated, unsigned times)
{
    if (!times)
        return &stated_unresolved;
    Stated plain = *stated;
    plain.objects.count = 0;
    Stated *result = stated_copy(resolver, &stated_never);
    stated_add(resolver, result, &plain);
    const char *then = type_table_name(&resolver->files.project->profile->types, "then");
    unsigned promises = 0;
    VECTOR_FOR_EACH (object, &stated->objects) {
        if (!stated_field(*object, then))
            LIST_PUSH(RESOLVER_ARENA(resolver), &result->objects, *object);
        else if ((*object)->containers == KIND_BIT(TYPE_PROMISE) && ++promises <= 2)
            stated_add(resolver, result, await_at_most(resolver, lazy_force(resolver, (*object)->element), times - 1));
        else
            return &stated_unresolved;
    }
    return result;
}

const Stated *stated_awaited(Resolver *resolver, const Stated *stated)
{
    return await_at_most(resolver, stated, AWAIT_LIMIT);
}
