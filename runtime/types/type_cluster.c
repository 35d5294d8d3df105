#include "runtime/types/type_cluster.h"

enum { RECORD_KEY_COUNT = 12 }; // So many optional keys for one kind of value make a record.

typedef struct {
    TypePart part;
    uint32_t objects; // How many have it.
} GroupField;

// A cluster in the making.
typedef struct {
    TypeList objects;
    VECTOR(GroupField) fields; // In the order first met.
    HashMap indices;           // From a name to its index, plus one.
    uint32_t required;         // The count of fields that all have.
    const Type *element;
    bool truncated;
} Group;

static int compare_sizes(const void *a, const void *b)
{
    const Type *left = *(const Type *const *)a;
    const Type *right = *(const Type *const *)b;
    return COMPARE_NUMBERS(left->part_count, right->part_count) ?: type_compare(left, right);
}

// A map with few keys looks like any object, until a record with such values, or the source, shows what it is.
static void absorb_into_record(TypeTable *table, UnionObjects *found, ClusterRule rule)
{
    uint32_t kinds = kinds_of(found->values) | NULLISH_KINDS;
    size_t kept = 0;
    VECTOR_FOR_EACH (object, &found->objects) {
        const Type *values = type_join_values(table, *object);
        if (rule == CLUSTER_AS_RECORD || !(kinds_of(values) & ~kinds || (*object)->truncated))
            found->values = type_join(table, found->values, values);
        else
            found->objects.items[kept++] = *object;
    }
    found->objects.count = kept;
    found->has_record = true;
}

UnionObjects union_objects_of(TypeTable *table, const Type *type, ClusterRule rule)
{
    UnionObjects found = {0};
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (member->kind == TYPE_RECORD) {
            found.has_record = true;
            found.values = member->element;
        } else if (member->kind == TYPE_OBJECT && !type_is_unseen_object(member)) {
            VECTOR_PUSH(&found.objects, member);
        }
    }
    if (found.has_record || (found.objects.count && rule == CLUSTER_AS_RECORD))
        absorb_into_record(table, &found, rule);
    if (found.objects.count > 1)
        qsort(found.objects.items, found.objects.count, sizeof(const Type *), compare_sizes);
    return found;
}

void union_objects_free(UnionObjects *found)
{
    VECTOR_FREE(&found->objects);
}

// An object belongs if it brings no new key, or if the two share most of the keys that the smaller always has.
bool cluster_admits(KeyOverlap overlap)
{
    return !overlap.required || overlap.known == overlap.keys ||
           2 * overlap.shared > MINIMUM(overlap.required, overlap.keys);
}

static GroupField *find_group_field(const Group *group, const char *name)
{
    const HashEntry *entry = hash_map_find(&group->indices, (uintptr_t)name);
    return entry ? &group->fields.items[entry->number - 1] : NULL;
}

static bool group_admits(const Group *group, const Type *object)
{
    KeyOverlap overlap = {.keys = object->part_count, .required = group->required};
    for (uint32_t index = 0; index < object->part_count; index++) {
        const GroupField *field = find_group_field(group, object->parts[index].name);
        overlap.known += field != NULL;
        overlap.shared += field && field->objects == group->objects.count;
    }
    return cluster_admits(overlap);
}

static void add_to_group(TypeTable *table, Group *group, const Type *object)
{
    CLEANUP(memory_release) TypePart *parts = type_fields_in_order(object);
    VECTOR_PUSH(&group->objects, object);
    group->required = 0;
    group->truncated |= object->truncated;
    group->element = type_join(table, group->element, object->element);
    for (uint32_t index = 0; index < object->part_count; index++) {
        GroupField *field = find_group_field(group, parts[index].name);
        if (!field) {
            VECTOR_PUSH(&group->fields, (GroupField){{parts[index].name, NULL, (uint32_t)group->fields.count}});
            hash_map_insert(&group->indices, (uintptr_t)parts[index].name)->number = group->fields.count;
            field = &VECTOR_LAST(&group->fields);
        }
        field->part.type = type_join(table, field->part.type, parts[index].type);
        group->required += ++field->objects == group->objects.count;
    }
}

static const Type *object_of_group(TypeTable *table, const Group *group, size_t least_objects)
{
    CLEANUP(memory_release) TypePart *parts = NEW_ARRAY(TypePart, group->fields.count + 1);
    Type object = {.kind = TYPE_OBJECT, .truncated = group->truncated, .parts = parts, .element = group->element};
    VECTOR_FOR_EACH (field, &group->fields) {
        if (field->objects >= least_objects) {
            parts[object.part_count] = field->part;
            parts[object.part_count].position = object.part_count;
            object.part_count++;
        }
    }
    type_sort_fields(parts, object.part_count);
    return type_intern(table, &object);
}

static void group_free(Group *group)
{
    VECTOR_FREE(&group->objects);
    VECTOR_FREE(&group->fields);
    hash_map_free(&group->indices);
    *group = (Group){0};
}

// False if the objects need more than CLUSTER_LIMIT groups.
static bool sort_into_groups(TypeTable *table, const TypeList *objects, Group *groups)
{
    VECTOR_FOR_EACH (object, objects) {
        size_t index = 0;
        while (index < CLUSTER_LIMIT && !group_admits(&groups[index], *object))
            index++;
        if (index == CLUSTER_LIMIT)
            return false;
        add_to_group(table, &groups[index], *object);
    }
    return true;
}

// Moves a group into the record if its keys look like data. `all` has its fields.
static bool take_as_record(TypeTable *table, const Group *group, const Type *all, bool is_summary, UnionObjects *found)
{
    bool has_no_shape = is_summary && !group->required;
    if (!has_no_shape && (group->required > 1 || all->part_count - group->required < RECORD_KEY_COUNT))
        return false;
    const Type *values = type_join_values(table, all);
    bool is_of_one_kind = !all->truncated && __builtin_popcount(kinds_of(values) & ~NULLISH_KINDS) == 1;
    if (is_of_one_kind)
        found->values = type_join(table, found->values, values);
    else if (has_no_shape)
        found->has_any_values = true;
    else
        return false;
    found->has_record = true;
    return true;
}

Clusters clusters_of(TypeTable *table, UnionObjects *found, ClusterRule rule)
{
    Clusters clusters = {0};
    if (found->objects.count == 1) { // The usual case, which needs no counting of keys.
        const Type *only = found->objects.items[0];
        clusters.items[clusters.count++] = (Cluster){.all = only, .required = only};
        VECTOR_PUSH(&clusters.items[0].objects, only);
        return clusters;
    }
    Group groups[CLUSTER_LIMIT] = {0};
    clusters.is_summary = rule != CLUSTER_AS_ONE && !sort_into_groups(table, &found->objects, groups);
    if (clusters.is_summary || rule == CLUSTER_AS_ONE) {
        for (size_t index = 0; index < CLUSTER_LIMIT; index++)
            group_free(&groups[index]);
        VECTOR_FOR_EACH (object, &found->objects)
            add_to_group(table, &groups[0], *object);
    }
    for (Group *group = groups; group < groups + CLUSTER_LIMIT && group->objects.count; group++) {
        const Type *all = object_of_group(table, group, 0);
        if (rule == CLUSTER_AS_ONE || !take_as_record(table, group, all, clusters.is_summary, found)) {
            clusters.items[clusters.count++] =
                (Cluster){group->objects, all, object_of_group(table, group, group->objects.count)};
            group->objects = (TypeList){0};
        }
        group_free(group);
    }
    return clusters;
}

void clusters_free(Clusters *clusters)
{
    for (size_t index = 0; index < clusters->count; index++)
        VECTOR_FREE(&clusters->items[index].objects);
}

// An anonymous class, such as a mixin, cannot stand for others.
static bool can_stand_for_others(const TypeClass *class, const ClassNames *names)
{
    return *class->name && (!names || names->can_name(names->context, class));
}

TypeClass *cluster_classes(TypeClass *a, TypeClass *b, const ClassNames *names)
{
    TypeClass *base = type_class_common_base(a, b);
    while (a != b && base && !can_stand_for_others(base, names))
        base = base->base;
    return base;
}

TypeClass *cluster_family(TypeClass *class, const ClassNames *names)
{
    TypeClass *top = class;
    for (; class; class = class->base)
        top = can_stand_for_others(class, names) ? class : top;
    return top;
}
