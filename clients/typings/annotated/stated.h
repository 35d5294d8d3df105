// stated.h: what a written type allows, in the terms that a profile can speak to.
//
//   - A Stated is never narrower than TypeScript's type. What cannot be worked out widens it, so a value that it
//     refuses is one that the written type refuses.
//   - The types inside a structure are resolved when they are asked for, so a type may contain itself.
//   - All of it lives in the TypeFiles' arena, and keys are interned in the profile's table.
#pragma once

#include "clients/typings/annotated/type_files.h"
#include "clients/typings/inference/form.h"

typedef struct Stated Stated;
typedef struct Substitution Substitution;

// Where a type is written, and what the type parameters there stand for.
typedef struct {
    TypeFile *file;
    const Substitution *substitutions;
} TypeScope;

typedef struct {
    const TypeNode *node; // NULL for a type that was left out.
    TypeScope scope;
    const Stated *value;
} LazyType;

struct Substitution {
    const Name *name;
    LazyType *type;
    const Substitution *outer;
};

typedef struct {
    const char *key; // NULL for an item of a tuple.
    LazyType *type;
    bool is_optional;
    bool is_builtin; // It stands for the members of a built-in class.
} StatedField;

// One kind of object. Any LazyType here may be NULL.
typedef struct {
    ARENA_LIST(StatedField) fields;
    ARENA_LIST(LazyType) signatures; // Each a FUNCTION.
    ARENA_LIST(StatedField) items;   // Of a tuple, up to any rest.
    LazyType *by_string;             // Its index signatures.
    LazyType *by_number;
    LazyType *key; // Of the containers.
    LazyType *element;
    LazyType *returned;     // By a generator.
    const char *class_name; // Whose instances have it.
    uint32_t containers;    // The kinds of container that have it, as bits.
    bool is_tuple;
    bool has_rest;
    bool is_callable;
    bool is_builtin;
    bool is_iterable;
    bool refuses_primitives;
    bool has_more_keys; // Than `fields` lists.
} StatedObject;

// A union. All zero is `never`.
struct Stated {
    uint32_t kinds;                    // The primitives that it allows some of, as bits.
    uint32_t whole_kinds;              // Those of them that `literals` does not list.
    ARENA_LIST(const char *) literals; // Strings and numbers, as keys.
    ARENA_LIST(const StatedObject *) objects;
    bool allows_anything;
    bool is_any;        // Which, unlike `unknown`, swallows what it is intersected with.
    bool is_void;       // A caller must not look at it, so it allows anything too.
    bool is_unresolved; // In whole, if it allows anything, or else in part.
    bool is_bound;      // The true type may be narrower, as a type parameter is than its constraint.
};

typedef struct {
    TypeFiles files;
    HashMap resolved; // From a declaration without type parameters.
    unsigned depth;
    unsigned steps;
} Resolver;

#define RESOLVER_ARENA(resolver) (&(resolver)->files.arena)

extern const Stated stated_any, stated_unknown, stated_unresolved, stated_never;

// stated.c: building and combining.
const char *resolver_key(Resolver *resolver, const Name *name);
Stated *stated_copy(Resolver *resolver, const Stated *stated);
const Stated *stated_of_kinds(Resolver *resolver, uint32_t kinds);
const Stated *stated_literal(Resolver *resolver, TypeKind kind, const char *key);
const Stated *stated_of_object(Resolver *resolver, const StatedObject *object);
const Stated *stated_as_bound(Resolver *resolver, const Stated *stated);
const Stated *stated_or_undefined(Resolver *resolver, const Stated *stated, bool is_optional);
// `into` must be the caller's own, and not a copy.
void stated_add(Resolver *resolver, Stated *into, const Stated *other);
// Where both have a key, the first one's type is kept.
const Stated *stated_intersection(Resolver *resolver, const Stated *a, const Stated *b);
const StatedField *stated_field(const StatedObject *object, const char *key);
// What an object has under a key or, for a tuple or an array, at an index. NULL if it does not say.
const Stated *stated_under_key(Resolver *resolver, const StatedObject *object, const char *key);
const Stated *stated_at_index(Resolver *resolver, const StatedObject *object, uint32_t index);
const Stated *stated_awaited(Resolver *resolver, const Stated *stated);
LazyType *lazy_of(Resolver *resolver, const Stated *stated);

// resolve.c: from syntax.
const Stated *stated_resolve(Resolver *resolver, TypeScope scope, const TypeNode *node);
LazyType *lazy_type(Resolver *resolver, TypeScope scope, const TypeNode *node);
const Stated *lazy_force(Resolver *resolver, LazyType *type);
TypeScope scope_with(Resolver *resolver, TypeScope scope, const Name *name, LazyType *type);
// With each of `owner`'s type parameters standing for its constraint.
TypeScope scope_with_constraints(Resolver *resolver, TypeScope scope, const TypeNode *owner);
// The type that a symbol declares. `arguments` are written in `scope`.
const Stated *stated_of_symbol(Resolver *resolver, Symbol symbol, TypeScope scope, TypeNodeList arguments);

// object_types.c: the members of an OBJECT, and of the instances of a CLASS.
const Stated *stated_of_members(Resolver *resolver, TypeScope scope, const TypeNode *object);
const Stated *stated_of_class(Resolver *resolver, TypeScope scope, const TypeNode *class);

// operators.c: types made from others.
const Stated *stated_keys(Resolver *resolver, const Stated *stated);
const Stated *stated_indexed(Resolver *resolver, const Stated *owner, const Stated *keys);
const Stated *stated_mapped(Resolver *resolver, TypeScope scope, const TypeNode *mapped);
// NULL if `name` is none of TypeScript's utility types. `arguments` has two entries, of which any may be NULL.
const Stated *stated_utility(Resolver *resolver, const char *name, LazyType *const *arguments);

// global_types.c: keywords, and the types of TypeScript's library. NULL for any other name.
const Stated *stated_global(Resolver *resolver, const char *name, LazyType *const *arguments);
bool class_name_is_global(const char *name);
