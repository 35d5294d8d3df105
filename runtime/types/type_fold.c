#include "runtime/types/type_fold.h"

#include "runtime/types/type_cluster.h"

typedef VECTOR(FoldedType) FoldedTypes;

static void fold_instance(TypeTable *table, const Type *type, HashMap *families, FoldedTypes *members)
{
    HashEntry *family = hash_map_insert(families, (uintptr_t)cluster_family(type->class, NULL));
    if (!family->number) {
        VECTOR_PUSH(members, (FoldedType){.type = type});
        family->number = members->count;
        return;
    }
    FoldedType *folded = &members->items[family->number - 1];
    TypeClass *base = cluster_classes(folded->type->class, type->class, NULL);
    folded->type = type_intern(table, &(Type){.kind = TYPE_INSTANCE, .class = base});
}

// Folds the objects and the record among the members of `type`, of which `first` is one.
static void fold_objects(TypeTable *table, const Type *type, const Type *first, FoldedTypes *members)
{
    CLEANUP(union_objects_free) UnionObjects found = union_objects_of(table, type, CLUSTER_BY_KEYS);
    CLEANUP(clusters_free) Clusters clusters = clusters_of(table, &found, CLUSTER_BY_KEYS);
    for (const Cluster *cluster = clusters.items; cluster < clusters.items + clusters.count; cluster++)
        VECTOR_PUSH(members, (FoldedType){cluster->all, cluster->required});
    Type record = {.kind = TYPE_RECORD, .element = found.has_any_values ? NULL : found.values};
    if (found.has_record)
        VECTOR_PUSH(members, (FoldedType){.type = type_intern(table, &record)});
    else if (!clusters.count) // An object of which nothing is known shows only where there is no other.
        VECTOR_PUSH(members, (FoldedType){first, first});
}

static void fold_members(TypeTable *table, const Type *type, FoldedTypes *members)
{
    HashMap families = {0};
    bool folded_objects = false;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (member->kind == TYPE_OBJECT || member->kind == TYPE_RECORD) {
            if (!folded_objects)
                fold_objects(table, type, member, members);
            folded_objects = true;
        } else if (member->kind == TYPE_INSTANCE && member != type) {
            fold_instance(table, member, &families, members);
        } else {
            VECTOR_PUSH(members, (FoldedType){.type = member});
        }
    }
    hash_map_free(&families);
}

const FoldedType *type_fold(TypeTable *table, const Type *type)
{
    HashEntry *entry = hash_map_insert(&table->folds, (uintptr_t)type);
    if (!entry->pointer) {
        FoldedTypes members = {0};
        fold_members(table, type, &members);
        VECTOR_PUSH(&members, (FoldedType){0});
        entry->pointer = arena_copy(&table->arena, members.items, members.count * sizeof(FoldedType));
        VECTOR_FREE(&members);
    }
    return entry->pointer;
}
