#include "runtime/types/type_fold.h"

enum {
    UNLIKE_OBJECT_LIMIT = 6, // More than these give way to what they share.
    RECORD_KEY_COUNT = 12,   // So many optional keys for one type of value make a record.
};

typedef VECTOR(FoldedType) FoldedTypes;

static TypeClass *named_or_above(TypeClass *class)
{
    while (class && !*class->name)
        class = class->base;
    return class;
}

// Classes fold together if this is the same for both. An anonymous class, such as a mixin, cannot stand for others.
static TypeClass *topmost_named(TypeClass *class)
{
    TypeClass *top = class;
    for (; class; class = class->base)
        top = *class->name ? class : top;
    return top;
}

static void fold_instance(TypeTable *table, const Type *type, HashMap *families, FoldedTypes *members)
{
    HashEntry *family = hash_map_insert(families, (uintptr_t)topmost_named(type->class));
    if (!family->number) {
        VECTOR_PUSH(members, (FoldedType){.type = type});
        family->number = members->count;
        return;
    }
    FoldedType *folded = &members->items[family->number - 1];
    TypeClass *base = named_or_above(type_class_common_base(folded->type->class, type->class));
    folded->type = type_intern(table, &(Type){.kind = TYPE_INSTANCE, .class = base});
}

typedef struct {
    TypePart part;
    uint32_t objects; // How many have it.
} GroupField;

// Objects that fold into one.
typedef struct {
    VECTOR(GroupField) fields; // In the order first met.
    HashMap indices;           // From a name to its index, plus one.
    uint32_t objects;
    uint32_t required; // The count of fields that all have.
    const Type *element;
    bool truncated;
} Group;

static GroupField *find_group_field(const Group *group, const char *name)
{
    const HashEntry *entry = hash_map_find(&group->indices, (uintptr_t)name);
    return entry ? &group->fields.items[entry->number - 1] : NULL;
}

static bool resembles(const Group *group, const Type *object)
{
    uint32_t shared = 0;
    for (uint32_t index = 0; index < object->part_count; index++) {
        const GroupField *field = find_group_field(group, object->parts[index].name);
        shared += field && field->objects == group->objects;
    }
    return group->required == 0 || shared * 2 > MINIMUM(group->required, object->part_count);
}

static void add_to_group(TypeTable *table, Group *group, const Type *object)
{
    CLEANUP(memory_release) TypePart *parts = type_fields_in_order(object);
    group->objects++;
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
        group->required += ++field->objects == group->objects;
    }
}

static const Type *object_of_group(TypeTable *table, const Group *group, uint32_t least_objects)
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

static bool is_of_one_kind(const Type *type)
{
    return type && type_member(type, 0)->kind == type_member(type, type_member_count(type) - 1)->kind;
}

static const Type *record_of(TypeTable *table, const Type *element)
{
    return type_intern(table, &(Type){.kind = TYPE_RECORD, .element = element});
}

static FoldedType finish_group(TypeTable *table, const Group *group)
{
    const Type *object = object_of_group(table, group, 0);
    if (object->part_count - group->required >= RECORD_KEY_COUNT && group->required <= 1) {
        const Type *values = type_join_values(table, object);
        if (is_of_one_kind(values) && !object->truncated)
            return (FoldedType){.type = record_of(table, values)};
    }
    return (FoldedType){object, object_of_group(table, group, group->objects)};
}

typedef VECTOR(const Type *) Objects;

// Sorts the objects into at most `limit` groups. False if they need more.
static bool group_objects(TypeTable *table, const Objects *objects, size_t limit, FoldedTypes *members)
{
    Group groups[UNLIKE_OBJECT_LIMIT] = {0};
    size_t placed = 0;
    for (; placed < objects->count; placed++) {
        size_t index = 0;
        while (limit > 1 && index < limit && !resembles(&groups[index], objects->items[placed]))
            index++;
        if (index == limit)
            break;
        add_to_group(table, &groups[index], objects->items[placed]);
    }
    for (Group *group = groups; group < groups + limit && group->objects; group++) {
        if (placed == objects->count)
            VECTOR_PUSH(members, finish_group(table, group));
        VECTOR_FREE(&group->fields);
        hash_map_free(&group->indices);
    }
    return placed == objects->count;
}

static bool has_kind(const Type *type, TypeKind kind)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (type_member(type, index)->kind == kind)
            return true;
    }
    return false;
}

static bool has_kinds_of(const Type *type, const Type *other)
{
    for (uint32_t index = 0; index < type_member_count(other); index++) {
        if (!has_kind(type, type_member(other, index)->kind))
            return false;
    }
    return true;
}

// A map with few keys looks like any object, until a record with the same values shows what it is.
static const Type *absorb_into_record(TypeTable *table, const Type *record, Objects *objects)
{
    size_t kept = 0;
    const Type *element = record->element;
    VECTOR_FOR_EACH (object, objects) {
        const Type *values = type_join_values(table, *object);
        if (has_kinds_of(record->element, values) && !(*object)->truncated)
            element = type_join(table, element, values);
        else
            objects->items[kept++] = *object;
    }
    objects->count = kept;
    return record_of(table, element);
}

// Folds the objects and the record among the members of `type`.
static void fold_objects(TypeTable *table, const Type *type, FoldedTypes *members)
{
    Objects objects = {0};
    const Type *record = NULL;
    const Type *unseen = NULL;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (member->kind == TYPE_RECORD)
            record = member;
        else if (member->kind == TYPE_OBJECT && member->truncated && !member->part_count)
            unseen = member;
        else if (member->kind == TYPE_OBJECT)
            VECTOR_PUSH(&objects, member);
    }
    if (record)
        VECTOR_PUSH(members, (FoldedType){.type = absorb_into_record(table, record, &objects)});
    else if (unseen && !objects.count)
        VECTOR_PUSH(members, (FoldedType){unseen, unseen});
    if (objects.count == 1)
        VECTOR_PUSH(members, (FoldedType){objects.items[0], objects.items[0]});
    else if (!group_objects(table, &objects, UNLIKE_OBJECT_LIMIT, members))
        group_objects(table, &objects, 1, members);
    VECTOR_FREE(&objects);
}

static void fold_members(TypeTable *table, const Type *type, FoldedTypes *members)
{
    HashMap families = {0};
    bool folded_objects = false;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (member->kind == TYPE_OBJECT || member->kind == TYPE_RECORD) {
            if (!folded_objects)
                fold_objects(table, type, members);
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
