// Seeded random types: the join obeys the laws that make a profile independent of the order of its samples.
#include "tests/unit/unit.h"

#include "tests/unit/types/random_type.h"

enum { ROUNDS = 3000, DEPTH = 3 };

typedef const Type *Join(TypeTable *table, const Type *a, const Type *b);

// Equal types of one table are one pointer.
static void assert_laws(TypeTable *table, Join *join, const Type *a, const Type *b, const Type *c)
{
    const Type *both = join(table, a, b);
    assert_ptr_equal(both, join(table, b, a));
    assert_ptr_equal(join(table, both, c), join(table, a, join(table, b, c)));
    assert_ptr_equal(join(table, both, both), both);
    assert_ptr_equal(join(table, both, a), both);
}

static void the_join_is_associative_commutative_and_idempotent(void **state)
{
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        CLEANUP(type_table_free) TypeTable table = {0};
        Random random = {&table, seed};
        const Type *types[3];
        for (size_t index = 0; index < COUNT_OF(types); index++)
            types[index] = random_type_or_none(&random, DEPTH);
        assert_laws(&table, type_join, types[0], types[1], types[2]);
        assert_ptr_equal(type_join_all(&table, types, COUNT_OF(types)),
                         type_join(&table, type_join(&table, types[0], types[1]), types[2]));
    }
}

static void so_are_both_joins_of_objects_with_index_signatures(void **state)
{
    unsigned joined_signatures = 0;
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        CLEANUP(type_table_free) TypeTable table = {0};
        Random random = {&table, seed};
        const Type *objects[3];
        for (size_t index = 0; index < COUNT_OF(objects); index++)
            objects[index] = random_with_fields(&random, (Type){.kind = TYPE_OBJECT}, 1);
        assert_laws(&table, type_join, objects[0], objects[1], objects[2]);
        assert_laws(&table, type_join_fields, objects[0], objects[1], objects[2]);
        const Type *both = type_join(&table, objects[0], objects[1]);
        if (both->kind == TYPE_OBJECT && objects[0]->element && objects[1]->element) {
            assert_ptr_equal(both->element, type_join(&table, objects[0]->element, objects[1]->element));
            joined_signatures++;
        }
    }
    assert_true(joined_signatures > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_join_is_associative_commutative_and_idempotent),
        cmocka_unit_test(so_are_both_joins_of_objects_with_index_signatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
