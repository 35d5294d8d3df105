#include "runtime/types/profile_model.h"
#include "tests/unit/unit.h"

enum { LENGTH = 200 };

// As docs/profile-format.md defines it.
static uint32_t hash_by_definition(Text source, uint32_t start, uint32_t end)
{
    uint32_t hash = 1;
    for (uint32_t index = start; index < end; index++)
        hash = text_at(source, index) == '\r' ? hash : hash * 16777619U + text_at(source, index);
    return hash;
}

static void spans_in_any_order_have_the_hash_of_their_text(void **state)
{
    unsigned seed = 1;
    char units[LENGTH];
    for (size_t index = 0; index < LENGTH; index++)
        units[index] = (char)(rand_r(&seed) % 9 ? rand_r(&seed) : '\r');
    Text source = text_from_latin1(units, LENGTH);
    HashedSpans later = {0};
    uint32_t start = 0;
    for (int round = 0; round < 20000; round++) {
        start = (start + LENGTH - (uint32_t)rand_r(&seed) % 12) % LENGTH; // Mostly backwards, so that spans nest.
        uint32_t end = start + (uint32_t)rand_r(&seed) % (round % 4 ? 8 : LENGTH);
        end = MINIMUM(end, LENGTH);
        assert_int_equal(profile_text_hash(&later, source, start, end), hash_by_definition(source, start, end));
    }
    VECTOR_FREE(&later);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(spans_in_any_order_have_the_hash_of_their_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
