// Seeded random types: the printer's text is TypeScript, and says what the type says.
#include "tests/unit/unit.h"

#include "runtime/base/lossless.h"
#include "runtime/syntax/parsed_file.h"
#include "runtime/types/type_cluster.h"
#include "runtime/types/type_text.h"
#include "tests/unit/types/random_type.h"

enum { ROUNDS = 2000, DEPTH = 3, NO_LIMIT = 1 << 24, PART_LIMIT = 3 };

static const char *name_of(TypeTable *table, const TypeNode *node)
{
    CLEANUP(buffer_free) Buffer name = {0};
    lossless_append(&name, node->name->text);
    return type_table_name(table, buffer_string(&name));
}

static bool is_named(TypeTable *table, const TypeNode *node, const char *name)
{
    return node->kind == TYPE_NODE_REFERENCE && strcmp(name_of(table, node), name) == 0;
}

// The kind of value that a name like `string` or `Map` stands for. Any other name is a class's.
static TypeKind kind_named(TypeTable *table, const TypeNode *node)
{
    static const char *const names[TYPE_KIND_COUNT] = {
        [TYPE_RECORD] = "Record",   [TYPE_MAP] = "Map",           [TYPE_SET] = "Set",
        [TYPE_PROMISE] = "Promise", [TYPE_FUNCTION] = "Function", [TYPE_UNDEFINED] = "void"};
    for (TypeKind kind = 0; kind < TYPE_KIND_COUNT; kind++) {
        if (is_named(table, node, type_kind_names[kind]) || (names[kind] && is_named(table, node, names[kind])))
            return kind;
    }
    return TYPE_INSTANCE;
}

static const Type *read_type(TypeTable *table, const TypeNode *node);

static const Type *read_reference(TypeTable *table, const TypeNode *node)
{
    if (is_named(table, node, "unknown"))
        return NULL;
    Type type = {.kind = kind_named(table, node)};
    type.class = type.kind == TYPE_INSTANCE ? class_named(table, name_of(table, node)) : NULL;
    type.key = type.kind == TYPE_MAP ? read_type(table, node->items.items[0]) : NULL;
    type.element = node->items.count ? read_type(table, node->items.items[node->items.count - 1]) : NULL;
    return type_intern(table, &type);
}

// An object or a tuple.
static const Type *read_parts(TypeTable *table, const TypeNode *node)
{
    TypePart parts[PART_LIMIT];
    Type type = {.kind = node->kind == TYPE_NODE_TUPLE ? TYPE_ARRAY : TYPE_OBJECT, .parts = parts};
    for (uint32_t index = 0; index < node->items.count; index++) {
        const TypeNode *item = node->items.items[index];
        const Type *value = read_type(table, item->type);
        assert_false(item->is_optional);
        if (item->kind != TYPE_NODE_PROPERTY)
            type.element = type_join(table, type.element, value);
        if (item->kind == TYPE_NODE_INDEX_SIGNATURE)
            continue;
        assert_true(type.part_count < PART_LIMIT);
        parts[type.part_count++] =
            type.kind == TYPE_ARRAY ? (TypePart){.type = value} : (TypePart){name_of(table, item), value, index};
    }
    if (type.kind == TYPE_OBJECT)
        type_sort_fields(parts, type.part_count);
    return type_intern(table, &type);
}

static const Type *read_type(TypeTable *table, const TypeNode *node)
{
    const Type *members = NULL;
    switch (node->kind) {
    case TYPE_NODE_UNION:
        for (uint32_t index = 0; index < node->items.count; index++)
            members = type_join(table, members, read_type(table, node->items.items[index]));
        return members;
    case TYPE_NODE_ARRAY:
        return type_intern(table, &(Type){.kind = TYPE_ARRAY, .element = read_type(table, node->type)});
    case TYPE_NODE_TYPEOF:
        return type_intern(table, &(Type){.kind = TYPE_CONSTRUCTOR, .class = read_type(table, node->type)->class});
    case TYPE_NODE_TUPLE:
    case TYPE_NODE_OBJECT:
        return read_parts(table, node);
    default:
        assert_int_equal(node->kind, TYPE_NODE_REFERENCE);
        return read_reference(table, node);
    }
}

static bool covers(TypeTable *table, const TypeNode *node, const Type *type);

// Each key of the object is listed or falls under the index signature, and no required key is missing.
static bool covers_object(TypeTable *table, const TypeNode *node, const Type *object)
{
    uint32_t listed = 0;
    bool is_open = false;
    for (uint32_t index = 0; index < node->items.count; index++) {
        const TypeNode *item = node->items.items[index];
        if (item->kind == TYPE_NODE_INDEX_SIGNATURE) {
            is_open = covers(table, item->type, type_join_values(table, object));
            continue;
        }
        const TypePart *field = type_find_field(object, name_of(table, item));
        if (field ? !covers(table, item->type, field->type) : !item->is_optional)
            return false;
        listed += field != NULL;
    }
    return is_open || (listed == object->part_count && !type_is_open(object));
}

static bool covers_by_name(TypeTable *table, const TypeNode *node, const Type *member)
{
    TypeKind kind = kind_named(table, node);
    if (kind == TYPE_OBJECT)
        return !(kinds_of(member) & (PRIMITIVE_KINDS | NULLISH_KINDS));
    if (kind == TYPE_RECORD && member->kind == TYPE_OBJECT)
        return covers(table, node->items.items[1], type_join_values(table, member));
    if (kind != member->kind)
        return false;
    if (kind == TYPE_INSTANCE) {
        TypeClass *class = class_named(table, name_of(table, node));
        return type_class_common_base(class, member->class) == class;
    }
    return !node->items.count || (covers(table, node->items.items[0], member->key) &&
                                  covers(table, node->items.items[node->items.count - 1], member->element));
}

static bool covers_member(TypeTable *table, const TypeNode *node, const Type *member)
{
    uint32_t index = 0;
    switch (node->kind) {
    case TYPE_NODE_UNION:
        while (index < node->items.count && !covers_member(table, node->items.items[index], member))
            index++;
        return index < node->items.count;
    case TYPE_NODE_TUPLE:
        if (member->kind != TYPE_ARRAY || member->part_count != node->items.count)
            return false;
        while (index < member->part_count && covers(table, node->items.items[index]->type, member->parts[index].type))
            index++;
        return index == member->part_count;
    case TYPE_NODE_ARRAY:
        return member->kind == TYPE_ARRAY && covers(table, node->type, member->element);
    case TYPE_NODE_TYPEOF:
        return read_type(table, node) == member;
    case TYPE_NODE_OBJECT:
        return member->kind == TYPE_OBJECT && covers_object(table, node, member);
    default:
        return is_named(table, node, "unknown") || covers_by_name(table, node, member);
    }
}

// Whether every value of `type` is one of the written type. An object of which nothing was seen is no evidence.
static bool covers(TypeTable *table, const TypeNode *node, const Type *type)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (!type_is_unseen_object(member) && !covers_member(table, node, member))
            return false;
    }
    return true;
}

static bool is_same(TypeTable *table, const TypeNode *node, const Type *type)
{
    return read_type(table, node) == type;
}

static void assert_texts(bool is_exact, size_t limit, bool (*holds)(TypeTable *, const TypeNode *, const Type *))
{
    for (unsigned seed = 1; seed <= ROUNDS; seed++) {
        CLEANUP(profile_free) Profile profile = {0};
        Random random = {&profile.types, seed, is_exact};
        const Type *type = random_type(&random, DEPTH);
        // Every tenth union has enough objects to be summed up as one.
        for (unsigned count = is_exact || seed % 10 ? 0 : 20; count; count--)
            type = type_join(random.table, type, random_with_fields(&random, (Type){.kind = TYPE_OBJECT}, 0));
        CLEANUP(buffer_free) Buffer line = {0};
        buffer_append_string(&line, "type T = ");
        type_text_append(&line, &profile, type, limit);
        CLEANUP(text_free) Text source = lossless_decode(buffer_string(&line));
        TypeScript parsed;
        ParseError error;
        if (!typescript_read(&parsed, source, TYPESCRIPT_DECLARATIONS, parsed_file_stack_limit(), &error))
            fail_msg("seed %u does not parse: %s", seed, line.bytes);
        assert_int_equal(parsed.declarations.count, 1);
        if (!holds(random.table, parsed.declarations.items[0]->type, type))
            fail_msg("seed %u reads back as another type: %s", seed, line.bytes);
        typescript_free(&parsed);
    }
}

static void a_type_with_nothing_to_cluster_reads_back_as_itself(void **state)
{
    assert_texts(true, NO_LIMIT, is_same);
}

static void a_clustered_type_reads_back_as_one_that_covers_it(void **state)
{
    assert_texts(false, NO_LIMIT, covers);
}

static void a_shortened_text_still_covers_its_type(void **state)
{
    assert_texts(false, SITE_TEXT_LIMIT, covers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_type_with_nothing_to_cluster_reads_back_as_itself),
        cmocka_unit_test(a_clustered_type_reads_back_as_one_that_covers_it),
        cmocka_unit_test(a_shortened_text_still_covers_its_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
