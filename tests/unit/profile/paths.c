#include "tests/unit/unit.h"

#include "runtime/base/memory.h"
#include "runtime/base/paths.h"

static void assert_new_string(char *actual, const char *expected)
{
    assert_string_equal(actual, expected);
    free(actual);
}

static void two_stars_match_any_number_of_segments(void **state)
{
    assert_true(path_matches_glob("**/x.js", "x.js"));
    assert_true(path_matches_glob("**/x.js", "a/b/x.js"));
    assert_true(path_matches_glob("**", "../a/.hidden/x.js"));
    assert_true(path_matches_glob("**/node_modules/**", "a/node_modules/b/node_modules/c.js"));
    assert_true(path_matches_glob("src/**/t/*.js", "src/t/u/t/a.js"));
    assert_false(path_matches_glob("**/x.js", "a/x.js/y"));
}

static void one_star_stays_within_a_segment(void **state)
{
    assert_true(path_matches_glob("src/*.js", "src/a.js"));
    assert_false(path_matches_glob("src/*.js", "src/lib/a.js"));
    assert_false(path_matches_glob("*.js", "src/a.js"));
}

static void paths_resolve_without_the_file_system(void **state)
{
    assert_new_string(path_resolve("/a/b", "../c/./d/"), "/a/c/d");
    assert_new_string(path_resolve("/a", "/x//y"), "/x/y");
    assert_new_string(path_resolve("/a", "../../.."), "/");
    assert_string_equal(path_below("/a", "/a/b.js"), "b.js");
    assert_string_equal(path_below("/", "/b.js"), "b.js");
    assert_null(path_below("/a", "/ab/c.js"));
}

static void file_urls_escape_what_a_path_may_hold(void **state)
{
    assert_new_string(path_to_folder_url("/my app/#1/é"), "file:///my%20app/%231/%C3%A9/");
    assert_new_string(path_to_folder_url("/"), "file:///");
    assert_new_string(path_from_url("file:///my%20app/%C3%A9%.js?v=1"), "/my app/é%.js");
    assert_null(path_from_url("node:fs"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_stars_match_any_number_of_segments),
        cmocka_unit_test(one_star_stays_within_a_segment),
        cmocka_unit_test(paths_resolve_without_the_file_system),
        cmocka_unit_test(file_urls_escape_what_a_path_may_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
