#include "runtime/base/hash_map.h"
#include "tests/unit/unit.h"

static void random_changes_agree_with_a_plain_array(void **state)
{
    enum { KEYS = 200 };
    uint64_t expected[KEYS + 1] = {0};
    HashMap map = {0};
    for (uint64_t step = 1; step <= 20000; step++) {
        uint64_t key = hash_word(step) % KEYS + 1;
        expected[key] = hash_word(~step) % 3 ? step : 0;
        if (expected[key])
            hash_map_insert(&map, key)->number = step;
        else
            hash_map_remove(&map, key);
        uint64_t other = hash_word(step << 20) % KEYS + 1;
        const HashEntry *found = hash_map_find(&map, other);
        assert_int_equal(found ? found->number : 0, expected[other]);
    }
    hash_map_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_changes_agree_with_a_plain_array)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
