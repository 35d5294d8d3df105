#include "runtime/base/unicode.h"
#include "tests/unit/unit.h"

static bool has_property(const char *expression, uint32_t code_point)
{
    UnicodeProperty property;
    assert_true(unicode_find_property(expression, &property));
    return unicode_inversion_list_contains(property.boundaries, property.boundary_count, code_point);
}

static void identifiers_follow_unicode_17(void **state)
{
    assert_true(unicode_is_identifier_start('$'));
    assert_true(unicode_is_identifier_start(0x16EA0)); // Beria Erfe.
    assert_false(unicode_is_identifier_start('1'));
    assert_false(unicode_is_identifier_start(0x200D));
    assert_true(unicode_is_identifier_continue(0x200D));
    assert_false(unicode_is_identifier_continue(0x1F600));
}

static void a_property_answers_to_each_of_its_names(void **state)
{
    const char *names[] = {"Lu", "Uppercase_Letter", "gc=Lu", "General_Category=Uppercase_Letter", "Upper"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_true(has_property(names[index], 'Q'));
        assert_false(has_property(names[index], 'q'));
    }
    assert_true(has_property("Script_Extensions=Grek", 0x342));
    assert_false(has_property("Script=Greek", 0x342));
}

static void loose_property_names_are_refused(void **state)
{
    const char *names[] = {"", "lu", "Greek", "sc", "sc=", "gc=ASCII", "ASCII=Y", "Uppercase Letter", "gc=gc=Lu"};
    UnicodeProperty property;
    for (size_t index = 0; index < COUNT_OF(names); index++)
        assert_false(unicode_find_property(names[index], &property));
}

static void only_folding_joins_the_kelvin_sign_to_k(void **state)
{
    assert_int_equal(unicode_case_canonical(UNICODE_CASE_FOLDING, 0x212A), 'K');
    assert_int_equal(unicode_case_canonical(UNICODE_CASE_LEGACY, 0x212A), 0x212A);
}

static void a_case_cycle_has_one_canonical_character(void **state)
{
    for (UnicodeCaseRule rule = UNICODE_CASE_LEGACY; rule <= UNICODE_CASE_FOLDING; rule++) {
        const UnicodeCaseLink *end;
        const UnicodeCaseLink *link = unicode_case_links_from(rule, 0, &end);
        assert_true(end - link > 2000);
        for (; link < end; link++)
            assert_int_equal(unicode_case_canonical(rule, link->code_point), unicode_case_canonical(rule, link->next));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identifiers_follow_unicode_17),
        cmocka_unit_test(a_property_answers_to_each_of_its_names),
        cmocka_unit_test(loose_property_names_are_refused),
        cmocka_unit_test(only_folding_joins_the_kelvin_sign_to_k),
        cmocka_unit_test(a_case_cycle_has_one_canonical_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
